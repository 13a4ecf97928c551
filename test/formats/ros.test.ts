import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { findRoute, type World } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'
import { loadWorld } from '../../src/node/index.js'
import { scratchFolder } from '../node/scratch.js'
import { expectRefusal, rowsOf, WAYS_TO_SAVE } from './helpers.js'

const KEYS = {
  image: 'a.pgm',
  resolution: 0.5,
  origin: '[-1, 2, 0]',
  negate: 0,
  occupied_thresh: 0.65,
  free_thresh: 0.196,
}
const yamlOf = (changes = {}) =>
  Object.entries({ ...KEYS, ...changes })
    .map(([key, value]) => (value === undefined ? '' : `${key}: ${value}\n`))
    .join('')
const grays = (...levels: number[]) => `P2 ${levels.length} 1 255 ${levels.join(' ')}\n`
const read = (changes: object, picture: string | Uint8Array) =>
  readWorld(yamlOf(changes), { files: { 'a.pgm': picture } })
const namesOf = (world: World) =>
  Array.from({ length: world.size.columns }, (_, column) => world.terrainAt(world.centerOf({ column, row: 0 })))
const rgba = (...pixels: number[][]) =>
  sharp(Uint8Array.from(pixels.flat()), { raw: { width: pixels.length, height: 1, channels: 4 } })
    .png()
    .toBuffer()

test.each(WAYS_TO_SAVE)('a map saved %s is in meters, with y up', async (_, save) => {
  const world = await readWorld(save(yamlOf()), { files: { 'a.pgm': 'P2 2 2 255 0 205 254 254\n' } })
  expect(rowsOf(world)).toEqual(['#u', '..'])
  expect([world.centerOf({ column: 0, row: 1 }), world.metersPerUnit]).toEqual([{ x: -0.75, y: 2.25 }, 1])
})

test('unknown space blocks until it is given a cost', async () => {
  const world = await read({}, grays(254, 205, 254))
  const [from, to] = [0, 2].map((column) => world.centerOf({ column, row: 0 }))
  expect(findRoute(world, from, to).status).toBe('unreachable')
  expect(findRoute(world, from, to, { costs: { unknown: 3 } }).cost).toBe(2)
  expect(world.notes).toEqual([])
})

test('gray 205 is free under free_thresh 0.25, with a note', async () => {
  const world = await read({ free_thresh: 0.25 }, grays(205))
  expect([rowsOf(world), world.notes]).toEqual([['.'], [expect.stringMatching(/unknown space.*read as free/)]])
})

test.each([
  [{}, [89, 90, 205, 206], ['wall', 'unknown', 'unknown', 'ground']],
  [{ occupied_thresh: 1, free_thresh: 0 }, [0, 255], ['unknown', 'unknown']],
  [{ negate: 1 }, [0, 128, 255], ['ground', 'unknown', 'wall']],
  [{ negate: 'true' }, [0], ['ground']],
  [{ negate: 'No', resolution: '"5e-2"' }, [0], ['wall']],
  [{ mode: 'Scale' }, [0, 128, 255], ['wall', 'occupancy 67', 'ground']],
  [{ mode: 'raw', negate: 1 }, [0, 40, 100, 101], ['ground', 'occupancy 40', 'wall', 'unknown']],
])('with %j, the grays %j are %j', async (changes, levels, names) => {
  expect(namesOf(await read(changes, grays(...levels)))).toEqual(names)
})

test('a color counts by the mean of its channels, and alpha by the mode', async () => {
  expect(namesOf(await read({}, await rgba([0, 255, 0, 255], [205, 205, 205, 255])))).toEqual(['wall', 'unknown'])
  const clear = await rgba([255, 255, 255, 0], [255, 255, 255, 254], [0, 0, 0, 255])
  expect(namesOf(await read({}, clear))).toEqual(['unknown', 'ground', 'wall'])
  expect(namesOf(await read({ mode: 'scale' }, clear))).toEqual(['unknown', 'unknown', 'wall'])
})

test('a yaw is ignored, with a note', async () => {
  const world = await read({ origin: '[1, 2, 0.5]' }, grays(0))
  expect([world.origin, world.notes]).toEqual([{ x: 1, y: 2 }, [expect.stringMatching(/yaw of 0.5/)]])
})

test.each([
  [{ free_thresh: undefined }, 'broken-file', /no "free_thresh"/],
  [{ resolution: '0,05' }, 'broken-file', /line 2: "resolution" must be .*"0,05"/],
  [{ origin: '[0, 0]' }, 'broken-file', /three numbers/],
  [{ occupied_thresh: 65 }, 'broken-file', /from 0 to 1/],
  [{ mode: 'binary' }, 'broken-file', /trinary, scale or raw/],
  [{ origin: '[0, 0' }, 'broken-file', /line \d: The YAML is broken/],
  [{ origin: '['.repeat(20_000) }, 'broken-file', /The YAML is broken/],
  [{ image: 'b.pgm' }, 'cannot-read', /b\.pgm/],
])('fault %# is refused', (changes, code, message) => expectRefusal(read(changes, grays(0)), code, message))

test("a picture that is not at the robot's path is looked for beside the YAML", async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'a.pgm'), grays(0, 254))
  writeFileSync(join(folder, 'map.yaml'), yamlOf({ image: join(folder, 'robot', 'a.pgm') }))
  const world = await loadWorld(join(folder, 'map.yaml'))
  expect([rowsOf(world), world.notes]).toEqual([['#.'], [expect.stringMatching(/beside the YAML/)]])
})

test.each([`# ${'x'.repeat(5000)}\n`, '# A line of the license.\n'.repeat(400)])(
  'long comments may come first (%#)',
  async (comment) => {
    expect(rowsOf(await readWorld(comment + yamlOf(), { files: { 'a.pgm': grays(0, 254) } }))).toEqual(['#.'])
  },
)
