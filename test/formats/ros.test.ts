import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { directions, findRoute, type World } from '../../src/index.js'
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

test("a saver's gray is unknown under any free_thresh, unless it is to be read literally", async () => {
  const [yaml, files] = [yamlOf({ free_thresh: 0.25 }), { 'a.pgm': grays(204, 205, 206) }]
  expect(rowsOf(await readWorld(yaml, { files }))).toEqual(['.u.'])
  expect(rowsOf(await readWorld(yaml, { files, unknownGray: false }))).toEqual(['...'])
})

test.each([
  [{}, [89, 90, 205, 206], ['wall', 'unknown', 'unknown', 'ground']],
  [{ occupied_thresh: 1, free_thresh: 0 }, [0, 1, 254, 255], ['wall', 'unknown', 'unknown', 'ground']],
  [{ occupied_thresh: 0.4, free_thresh: 0.2 }, [153, 154, 203, 204], ['wall', 'unknown', 'unknown', 'ground']],
  [{ mode: 'scale', free_thresh: 0.25 }, [205], ['ground']],
  [{ negate: 1 }, [0, 128, 205], ['ground', 'unknown', 'wall']],
  [{ negate: 'true' }, [0], ['ground']],
  [{ negate: 'No', resolution: '"5e-2"' }, [0], ['wall']],
  [{ mode: 'Scale' }, [0, 128, 255], ['wall', 'occupancy 67', 'ground']],
  [{ mode: 'raw', negate: 1 }, [0, 40, 100, 101], ['ground', 'occupancy 40', 'wall', 'unknown']],
])('with %j, the grays %j are %j', async (changes, levels, names) => {
  expect(namesOf(await read(changes, grays(...levels)))).toEqual(names)
})

test('a color counts by its luma, and any transparency is unknown but in raw mode', async () => {
  const colors = await rgba([255, 255, 0, 255], [0, 255, 0, 255], [255, 0, 0, 255])
  expect(namesOf(await read({}, colors))).toEqual(['ground', 'unknown', 'wall'])
  const clear = await rgba([0, 0, 0, 0], [255, 255, 255, 254], [0, 0, 0, 255], [255, 255, 255, 255])
  for (const mode of ['trinary', 'scale']) {
    expect(namesOf(await read({ mode }, clear))).toEqual(['unknown', 'unknown', 'wall', 'ground'])
  }
  expect(namesOf(await read({ mode: 'raw' }, await rgba([100, 100, 100, 128])))).toEqual(['wall'])
})

test('a yaw turns the map counterclockwise round its lower left corner', async () => {
  const world = await read({ origin: `[1, 2, ${Math.PI / 2}]` }, 'P2 3 2 255 254 254 254 254 0 254\n')
  const [from, to] = [2.25, 3.25].map((y) => ({ x: 0.75, y }))
  expect([world.terrainAt({ x: 0.75, y: 2.75 }), world.terrainAt({ x: 0.25, y: 2.75 })]).toEqual(['wall', 'ground'])
  const route = findRoute(world, from, to)
  expect(route.length).toBeCloseTo(2)
  expect(directions(world, route).flatMap((step) => (step.kind === 'turn' ? step.side : []))).toEqual([
    'right',
    'right',
  ])
  expect(findRoute(world, from, to, { movement: 'any-angle' }).length).toBeCloseTo(0.5 + Math.SQRT1_2)
})

test.each([0, 0.6])('a body of radius %d takes the same cells, with as little work, under any yaw', async (radius) => {
  const [width, height] = [40, 20]
  const shades = Array.from({ length: width * height }, (_, at) => (at % width === 20 && at < 12 * width ? 0 : 254))
  const routeUnder = async (yaw: number) => {
    const world = await read({ origin: `[1, 2, ${yaw}]` }, `P2 ${width} ${height} 255 ${shades.join(' ')}\n`)
    const [from, to] = [5, 34].map((column) => world.centerOf({ column, row: 5 }))
    const { points, length, expanded } = findRoute(world, from, to, { radius })
    return [points.map((point) => world.cellAt(point)), length.toFixed(9), expanded]
  }
  for (const yaw of [0.6, Math.PI / 2, -3]) expect(await routeUnder(yaw)).toEqual(await routeUnder(0))
})

test.each(['-nan', 'nan', '.nan', '-.NaN'])('a yaw of %s is 0', async (yaw) => {
  const world = await read({ origin: `[1, 2, ${yaw}]` }, grays(0))
  expect([world.origin, world.notes]).toEqual([{ x: 1, y: 2 }, [expect.stringMatching(/read as 0/)]])
})

test.each([
  [{ free_thresh: undefined }, 'broken-file', /no "free_thresh"/],
  [{ resolution: '0,05' }, 'broken-file', /line 2: "resolution" must be .*"0,05"/],
  [{ origin: '[0, 0]' }, 'broken-file', /three numbers/],
  [{ origin: '[-nan, 0, 0]' }, 'broken-file', /three numbers/],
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
