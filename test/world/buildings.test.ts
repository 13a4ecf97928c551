import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { writeWorld } from '../../src/formats/index.js'
import { artworkOf, findRoute, linkFloors, Mind, setArtwork, World } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'
import { soak } from '../support/depth.js'

const on = (floor: string, x: number, y = 0) => ({ x, y, floor })
const textOf = async (world: World) => new TextDecoder().decode((await writeWorld(world)).bytes)
const metersOf = (world: World, from: string, to: string) => findRoute(world, from, to).cost * world.metersPerUnit

/** A corridor of 11 cells, with stairs at one end and an office at the other. */
function corridor(metersPerUnit?: number, options = {}): World {
  const world = World.fromRows(['...........'], { metersPerUnit, ...options })
  world.addPlace('Stairs', world.centerOf({ column: 0, row: 0 }))
  world.addPlace('Office', world.centerOf({ column: 10, row: 0 }))
  return world
}

describe('a scale for each floor', () => {
  test.each([
    {},
    { yAxis: 'up', origin: { x: 7, y: -3 } },
    { hex: 'odd-rows' },
    { axes: { column: { x: 0, y: 1 }, row: { x: -2, y: 0 } } },
  ])('lengths are right on each: %j', (frame) => {
    const world = World.fromFloors({ a: corridor(1), b: corridor(0.25, frame) })
    expect(metersOf(world, 'Stairs (a)', 'Office (a)')).toBeCloseTo(10)
    expect(metersOf(world, 'Stairs (b)', 'Office (b)')).toBeCloseTo(2.5)
    expect(world.notes).toEqual([expect.stringMatching(/"b".*multiplied by 0.25/)])
  })

  test('a body fits by its size in meters', () => {
    const world = World.fromFloors({ a: corridor(1), b: corridor(0.25) })
    const fits = (floor: string) =>
      findRoute(world, `Stairs (${floor})`, `Office (${floor})`, { radius: 0.3 }).status === 'found'
    expect([fits('a'), fits('b')]).toEqual([true, false])
  })

  test('places, links and obstacles are stretched with their floor', () => {
    const small = corridor(2)
    small.addPlace('Desk', { x: 3.25, y: 0.125 })
    small.addLink({ kind: 'door', from: 'Stairs', to: 'Office', meters: 3 })
    small.addObstacle([on('b', 5, -1), on('b', 6, -1), on('b', 6, 1), on('b', 5, 1)])
    const world = World.fromFloors({ a: corridor(1), b: small })
    expect(world.locate('Desk')).toEqual(on('b', 6.5, 0.25))
    expect(world.links[0].cost).toBe(3)
    expect([9, 11].map((x) => world.terrainAt(on('b', x)))).toEqual(['ground', 'wall'])
  })

  test('a floor without a scale keeps its coordinates', () => {
    const world = World.fromFloors({ a: corridor(0.5), b: corridor().extractFloor() })
    expect(world.locate('Office (b)')).toEqual(on('b', 10))
  })

  const floors = (first: object, second: object) => [
    { name: 'a', file: 'a.txt', ...first },
    { name: 'b', file: 'a.txt', ...second },
  ]
  const places = [{ name: 'End', position: on('b', 4) }]
  const files = { 'a.txt': '.....\n.....\n' }

  test("a world file's points are in their floor's own units", async () => {
    const document = { metersPerUnit: 1, floors: floors({ metersPerUnit: 2 }, { options: { scale: 0.5 } }), places }
    const world = await readWorld(JSON.stringify(document), { files })
    expect([world.metersPerUnit, world.cellSize, world.locate('End')]).toEqual([1, 2, on('b', 2)])
    expect(world.cellAt('End').column).toBe(4)
  })

  test.each([1, 2])('a file of version %i keeps one scale, and says so', async (version) => {
    const document = { version, floors: floors({ options: { scale: 2 } }, { options: { scale: 0.5 } }), places }
    const world = await readWorld(JSON.stringify(document), { files })
    expect([world.locate('End'), world.cellAt('End').column]).toEqual([on('b', 4), 4])
    expect(world.notes.join()).toMatch(/"version": 3/)
  })
})

describe("a link's cost", () => {
  test('may be in meters or seconds', () => {
    const world = corridor(0.5)
    const id = world.addLink({ kind: 'door', from: 'Stairs', to: 'Office', meters: 2 })
    expect(world.links[0].cost).toBe(4)
    world.updateLink(id, { seconds: 10 })
    expect(world.links[0].cost).toBeCloseTo(26)
  })

  test.each([
    [{ meters: 1, cost: 1 }, /meters or cost/],
    [{ seconds: -1 }, /seconds must be/],
  ])('is refused as %j', (fields, message) => {
    expect(() => corridor().addLink({ kind: 'door', from: 'Stairs', to: 'Office', ...fields })).toThrow(message)
  })
})

describe('one name on several floors', () => {
  const building = () => World.fromFloors({ a: corridor(), b: corridor() })

  test('is ambiguous where one point is needed', () => {
    const message = 'The place "Office" is on the floors "a", "b". Add the floor, as in "Office (a)".'
    expect(() => findRoute(building(), on('a', 0), 'Office')).toThrow(
      expect.objectContaining({ code: 'ambiguous-place', message }),
    )
  })

  test('is added and removed floor by floor', () => {
    const world = building()
    world.removePlace('Office (a)')
    expect(world.locate('Office')).toEqual(on('b', 10))
    expect(() => world.addPlace('Office', on('b', 3))).toThrow(/already/)
    world.addPlace('Office', on('a', 3))
    expect(world.locate('Office (a)')).toEqual(on('a', 3))
  })

  test('a mind finds the nearest of a kind', () => {
    const world = building()
    for (const floor of world.floors) world.addPlace('WC', on(floor, 5), { kind: 'toilets' })
    const [{ place, route }] = new Mind(world).nearest(on('b', 0), { kind: 'toilets' })
    expect([place, route.points.at(-1).floor]).toEqual(['WC', 'b'])
  })

  test('needs version 3, and survives the file', async () => {
    const text = await textOf(building())
    expect(JSON.parse(text).version).toBe(3)
    expect((await readWorld(text)).places).toEqual(building().places)
  })

  test('an older file may still give that name to a place of its own', async () => {
    const floors = ['a', 'b'].map((name) => ({ name, file: 'floor.json' }))
    const document = { version: 2, floors, places: [{ name: 'Office', position: on('a', 2) }] }
    const world = await readWorld(JSON.stringify(document), { files: { 'floor.json': await textOf(corridor()) } })
    expect(['Office', 'Office (b)'].map((name) => world.locate(name))).toEqual([on('a', 2), on('b', 10)])
    expect(world.places.filter(({ name }) => name.startsWith('Office'))).toHaveLength(3)
  })
})

describe('linkFloors', () => {
  const flightsOf = (world) => world.links.map(({ from, to }) => `${from.floor} ${to.floor}`).sort()

  test('floors lie in the order that their names say, though an object lists numbers first', () => {
    const world = World.fromFloors({ B2: corridor(), B1: corridor(), G: corridor(), 1: corridor(), Roof: corridor() })
    expect(linkFloors(world).notes).toEqual([])
    expect(flightsOf(world)).toEqual(['1 Roof', 'B1 G', 'B2 B1', 'G 1'])
  })

  test('it says which order it took if the names do not tell', () => {
    const world = World.fromFloors({ Crypt: corridor(), 1: corridor(), 2: corridor() })
    expect(linkFloors(world).notes).toEqual([expect.stringContaining('"1", "2", "Crypt"')])
  })

  test('a repeated label is joined to the one over it, however each plan numbered them', () => {
    const floorWith = (stairs) => {
      const world = World.fromRows(['.'.repeat(30)])
      for (const [name, x] of Object.entries(stairs)) world.addPlace(name, { x, y: 0 })
      return world
    }
    const world = World.fromFloors({ 1: floorWith({ Stairs: 0, 'Stairs 2': 29 }), 2: floorWith({ Stairs: 28 }) })
    linkFloors(world)
    expect(world.links.map(({ from, to }) => [from.x, to.x])).toEqual([[29, 28]])
  })

  function tower(): World {
    const world = World.fromFloors({ a: corridor(), b: corridor(), c: corridor() })
    for (const [index, name] of ['E 1', 'e1', 'E1'].entries())
      world.addPlace(name, on('abc'[index], 5), { kind: 'lift' })
    world.addPlace('Back stairs', on('b', 8))
    return world
  }

  test('joins stairs floor by floor, and a lift between any two', () => {
    const world = tower()
    const { notes } = linkFloors(world, { stairsSeconds: 10 })
    const links = world.links.map(
      ({ kind, from, to, cost }) => `${kind} ${from.floor}${to.floor} ${Math.round(cost / 1.3)}`,
    )
    expect(links).toEqual(['stairs ab 10', 'stairs bc 10', 'lift ab 35', 'lift ac 40', 'lift bc 35'])
    expect(notes).toEqual([expect.stringContaining('"Back stairs"')])
    expect(linkFloors(world).links).toEqual([])
  })

  test("joins room numbers that differ only in their floor's", () => {
    const world = World.fromFloors({ 'level 1': World.fromRows(['....']), 'level 2': World.fromRows(['....']) })
    const names = { 'level 1': ['1900', '1904', 'Lift 1', '1001'], 'level 2': ['2900', '2905', 'Lift 2', '1001'] }
    for (const [floor, own] of Object.entries(names))
      for (const [x, name] of own.entries()) world.addPlace(name, on(floor, x), { kind: 'lift' })
    linkFloors(world)
    expect(world.links.map(({ from, to }) => `${from.x} to ${to.x}`)).toEqual(['0 to 0', '3 to 3'])
  })

  test('works from a world file', async () => {
    const document = { ...JSON.parse(await textOf(tower())), linkFloors: { waitSeconds: 0 } }
    const world = await readWorld(JSON.stringify(document))
    expect(metersOf(world, 'Office (a)', 'Office (c)')).toBeCloseTo(5 + 10 * 1.3 + 5)
  })

  test('needs floors', () => expect(() => linkFloors(corridor())).toThrow(/only one floor/))
})

describe('artwork', () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="25" height="10"><rect width="9" height="9"/></svg>'
  const corners = (left: number, top: number, right: number, bottom: number) => ({
    topLeft: { x: left, y: top },
    topRight: { x: right, y: top },
    bottomLeft: { x: left, y: bottom },
  })

  test('a picture keeps it only if asked, with how it was read', async () => {
    expect(artworkOf(await readWorld(svg))).toBeUndefined()
    const world = await readWorld(svg, { artwork: true, cellSize: 4, name: 'plans/hall.svg' })
    expect(artworkOf(world)).toMatchObject({
      mediaType: 'image/svg+xml',
      corners: corners(-0.5, -0.5, 24.5, 9.5),
      source: { file: 'hall.svg', options: { cellSize: 4 } },
    })
  })

  soak(
    'a plan keeps its own file',
    async () => {
      const bytes = readFileSync(new URL('../../examples/building/ground.png', import.meta.url))
      expect(Buffer.from(artworkOf(await readWorld(bytes, { plan: true })).bytes).equals(bytes)).toBe(true)
    },
    120_000,
  )

  test('a picture that browsers cannot show becomes a PNG', async () => {
    const { mediaType, bytes } = artworkOf(await readWorld('P2 2 1 255 0 200\n', { artwork: true }))
    expect(mediaType).toBe('image/png')
    expect((await readWorld(bytes)).terrainAt({ x: 0, y: 0 })).toBe('wall')
    expect((await readWorld(bytes)).terrainAt({ x: 1, y: 0 })).toBe('ground')
  })

  test('follows its floor into a building, a file and out again', async () => {
    const upper = await readWorld(svg, { artwork: true, scale: 2, yAxis: 'up' })
    const text = await textOf(World.fromFloors({ a: World.fromRows(['.']), b: upper }))
    const world = await readWorld(text)
    expect(artworkOf(world)).toBeUndefined()
    expect(artworkOf(world.extractFloor('b'))).toEqual({ ...artworkOf(upper), corners: corners(-1, 19, 49, -1) })
    expect(JSON.parse(await textOf(await readWorld(text, { artwork: false }))).version).toBe(1)
  })

  test.each([
    [{ mediaType: 'text/html' }, /mediaType/],
    [{ bytes: 'text' }, /Uint8Array/],
    [{ corners: corners(0, 0, 5, 0) }, /one line/],
  ])('is refused with %j', (fields, message) => {
    const artwork = { mediaType: 'image/png', bytes: Uint8Array.of(1), ...fields }
    expect(() => setArtwork(corridor(), artwork as never)).toThrow(message)
  })
})
