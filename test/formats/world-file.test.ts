import { readFileSync } from 'node:fs'
import { deflateSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import * as z from 'zod'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { worldFile } from '../../src/formats/world-file/schema.js'
import { findRoute, World } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { soak } from '../support/depth.js'
import { RandomLattice } from '../support/lattice-model.js'
import { randomSource } from '../support/random.js'
import { expectRefusal, rowsOf, WAYS_TO_SAVE } from './helpers.js'

const HOUSE = new URL('../fixtures/samples/house.wayfolk.json', import.meta.url)
const SCHEMA = JSON.parse(readFileSync(new URL('../../schema/world.schema.json', import.meta.url), 'utf8'))
const shippedSchema = z.fromJSONSchema(SCHEMA)

const read = (document: object, options = {}) => readWorld(JSON.stringify(document, null, 1), options)
const textOf = async (world: World) => new TextDecoder().decode((await writeWorld(world)).bytes)
const packed = (bytes: Uint8Array) => deflateSync(bytes).toString('base64')

/** All that a world holds, in a form that can be compared. */
function contentOf(world: World) {
  const { floors, links, wallRule } = world.state
  const { terrains, places, notes, metersPerUnit } = world
  return {
    floors: floors.map(({ name, grid, frame: { lattice, ...frame } }) => ({
      name,
      size: world.sizeOf(name),
      cells: Buffer.from(grid.terrain).toString('hex'),
      frame: { ...frame, kind: lattice.kind, hex: lattice.hex },
    })),
    boundaries: world.boundaries.map((boundary) => JSON.stringify(boundary)).sort(),
    links: { list: world.links, kinds: [...links.kinds], priced: [...links.priced].sort(), nextId: links.nextId },
    rest: { terrains, places, notes, metersPerUnit, wallRule },
  }
}

async function expectRoundTrip(world: World): Promise<string> {
  const text = await textOf(world)
  expect(contentOf(await readWorld(text))).toEqual(contentOf(world))
  expect(shippedSchema.safeParse(JSON.parse(text)).error).toBeUndefined()
  return text
}

describe('nothing is lost', () => {
  soak('of random worlds of every kind', async () => {
    for (let seed = 0; seed < 150; seed++) {
      const random = randomSource(seed)
      const { world, centers } = new RandomLattice(random)
      const ends = () => ({ from: random.pick(centers), to: random.pick(centers) })
      for (let count = random.between(0, 4); count > 0; count--) {
        const cost = random.pick([undefined, Infinity, 0.1])
        const id = world.addLink({ kind: random.pick(['lift', 'rope', 'ferry']), ...ends(), cost })
        if (random.chance(0.4)) world.removeLink(id)
        world.addPlace(`${random.pick(['', 'Café "A" ', 'nodes'])}${count}`, random.pick(centers))
        const name = random.pick(['ground', 'lava', 'marsh', '7', '__proto__', '#'])
        world.defineTerrain({ name, cost: random.pick([0, 1, 1 / 3, Infinity]) })
        world.setTerrain(random.pick(centers), name)
      }
      // With more terrains than letters, the cells are packed.
      if (random.chance(0.2)) for (let at = 0; at < 60; at++) world.defineTerrain({ name: `t${at}`, cost: at })
      if (random.chance(0.3)) world.metersPerUnit = random.next() + 0.01
      if (random.chance(0.3)) world.notes.push('A doubt.')
      if (random.chance(0.3)) world.state.wallRule = 'Dark is wall.'
      await expectRoundTrip(world)
    }
  })

  test.each([
    { axes: { column: { x: 32, y: 16 }, row: { x: -32, y: 16 } }, origin: { x: 96, y: 0 } },
    { axes: { column: { x: 32, y: 0 }, row: { x: 0, y: 16 } }, hex: 'odd-columns' as const },
    { origin: { x: 0.1, y: -7 } },
    { hex: 'even-rows' as const },
    { yAxis: 'up' as const },
  ])('of the frame %j', async (options) => {
    const world = World.fromRows(['..#', '...'], options)
    world.setBoundary(world.centerOf({ column: 0, row: 0 }), world.centerOf({ column: 0, row: 1 }), 'one-way')
    await expectRoundTrip(world)
    await expectRoundTrip(World.fromFloors({ only: world }))
  })

  test('of a large world, which is compact', async () => {
    const world = World.fromCallback({ columns: 400, rows: 300 }, ({ column, row }) => column % 40 === 0 && row > 9)
    expect((await expectRoundTrip(world)).length).toBeLessThan(2000)
  })
})

test('a small world is written as a picture in text', async () => {
  const world = World.fromRows(['.~', '#.'], { legend: { '~': { name: 'water', cost: 3 } } })
  expect(await textOf(world)).toBe(`{
  "format": "wayfolk-world",
  "version": 1,
  "metersPerUnit": 1,
  "terrains": [
    {"name":"water","cost":3}
  ],
  "legend": {"w":"water"},
  "rows": [
    ".w",
    "#."
  ]
}
`)
})

test('the shipped schema is the one that the reader checks by', () => {
  expect(SCHEMA).toEqual(z.toJSONSchema(worldFile))
  expect(shippedSchema.safeParse(JSON.parse(readFileSync(HOUSE, 'utf8'))).success).toBe(true)
  expect(shippedSchema.safeParse({ rows: ['.'], colour: 1 }).success).toBe(false)
})

describe('written by hand', () => {
  test.each(WAYS_TO_SAVE)('and saved %s', async (_, save) => {
    expect(rowsOf(await readWorld(save('{\n"rows": [".#",\n".."]\n}\n')))).toEqual(['.#', '..'])
  })

  test('it joins files as floors, each read by its own options', async () => {
    const house = await loadWorld(HOUSE)
    expect(house.floors).toEqual(['ground', 'attic', 'cellar'])
    expect(findRoute(house, 'Hall', 'Bed').cost).toBe(7)
    expect(house.terrainAt({ x: 3, y: 0, floor: 'cellar' })).toBe('wall')
  })

  test('floors keep their order, and take terrains and the scale from the joining file', async () => {
    const floors = ['2', '1'].map((name) => ({ name, file: 'a.txt', cellSize: 10 }))
    const document = { metersPerUnit: 2, terrains: [{ name: 'ice', cost: 5 }], legend: { i: 'ice' }, floors }
    const world = await read(document, { files: { 'a.txt': '.i' } })
    expect([world.floors, world.metersPerUnit, world.notes]).toEqual([['2', '1'], 2, []])
    expect(findRoute(world, { x: 5, y: 5 }, { x: 15, y: 5 }).cost).toBe(30)
  })

  const rows = ['..']
  const link = { kind: 'door', from: { x: 0, y: 0 }, to: { x: 1, y: 0 } }
  const cells = { columns: 2, rows: 1, deflated: packed(Uint8Array.of(1, 1)) }
  const huge = { ...cells, columns: 8000, rows: 8000 }
  test.each([
    [{ format: 'wayfolk-world', version: 4, future: 1 }, 'unsupported', /version 4.*Update wayfolk/],
    [{ rows, celSize: 2 }, 'broken-file', /line 5: In celSize: There is no such key/],
    [{ rows, links: [{ ...link, to: { x: 1, y: 0, flor: 'a' } }] }, 'broken-file', /links\[0\]\.to\.flor: There is no/],
    [{ rows, links: [{ ...link, kind: undefined }] }, 'broken-file', /links\[0\]\.kind: This is missing/],
    [{ rows, links: [{ ...link, to: [1, 0] }] }, 'broken-file', /an object in braces or text, not a list/],
    [{ rows, links: [{ ...link, to: 'Roof' }] }, 'unknown-place', /links\[0\].*"Roof"/],
    [{ rows, links: [link, { ...link, id: 0 }] }, 'duplicate', /must rise/],
    [{ rows, boundaries: [{ ...link, kind: 'wall', to: { x: 2, y: 0 } }] }, 'invalid-point', /outside the map/],
    [{ rows, places: [{ name: 'A', position: { x: 0, y: 0, floor: 'top' } }] }, 'unknown-floor', /no "floors"/],
    [{ rows: ['.?'] }, 'unknown-terrain', /In rows: .*"\?"/],
    [{ rows, file: 'a.txt' }, 'broken-file', /just one of/],
    [{ cellSize: 2, floors: [{ name: 'a', rows }] }, 'broken-file', /cellSize.*each floor/],
    [{ floors: ['a', 'a'].map((name) => ({ name, rows })) }, 'duplicate', /floor "a"/],
    [{ file: 'a.txt', options: { treshold: 1 } }, 'broken-file', /"treshold"/],
    [{ file: 'missing.png' }, 'cannot-read', /missing\.png/],
    [{ file: 'self.json' }, 'too-large', /circle/],
    [{ floors: ['a', 'b'].map((name) => ({ name, cells: huge })) }, 'too-large', /past the limit/],
    [{ cells: { ...cells, rows: 2 } }, 'broken-file', /only 2/],
    [{ cells: { ...cells, deflated: packed(new Uint8Array(2 ** 22)) } }, 'broken-file', /holds more/],
    [{ cells: { ...cells, deflated: cells.deflated.replace(/....$/, 'AAA=') } }, 'broken-file', /damaged/],
    [{ cells: { ...cells, deflated: packed(Uint8Array.of(1, 2)) } }, 'unknown-terrain', /number 2/],
  ])('fault %# is refused by name', (document, code, message) =>
    expectRefusal(read(document, { files: { 'a.txt': '..', 'self.json': '{"file":"self.json"}' } }), code, message),
  )

  test('its cells cannot be moved from under its places', () =>
    expectRefusal(read({ rows }, { cellSize: 2 }), 'invalid-option', /Leave out cellSize/))
})

test('other JSON is told apart', async () => {
  await expectRefusal(readWorld('{"nodes": []}'), 'unknown-format', /readGraph/)
  await expectRefusal(readWorld('{"name": "x"}'), 'unknown-format', /no map.*"name"/)
  await expectRefusal(readWorld('// mine\n{"rows": ["."]}'), 'broken-file', /line 1.*comment/)
  await expectRefusal(readWorld(`{"a":${'['.repeat(101)}${']'.repeat(101)}}`), 'too-large', /100 levels/)
  await expectRefusal(readWorld(`{"a":${'['.repeat(100_000)}`), 'broken-file', /JSON is broken/)
})

test('a thin wall is kept in the last cells under polygons, whose centers lie off the map', async () => {
  const corners = [0, 3.2].flatMap((x) => (x === 0 ? [2, 0] : [0, 2]).map((y) => ({ x, y })))
  const world = World.fromPolygons(corners, { cellSize: 1 })
  world.setBoundary({ x: 2.5, y: 0.5 }, { x: 3.1, y: 0.5 }, 'wall')
  expect(world.contains(world.boundaries[0].to)).toBe(false)
  expect((await readWorld((await writeWorld(world)).bytes)).boundaries).toEqual(world.boundaries)
})
