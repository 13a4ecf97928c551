import assert from 'node:assert/strict'
import { describe, expect, test } from 'vitest'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { distanceBetween } from '../../src/geometry/point.js'
import * as grid from '../../src/grid.js'
import {
  castRay,
  clearanceAt,
  findRoute,
  lineOfSight,
  nearestWall,
  prepare,
  reachFrom,
  World,
} from '../../src/index.js'
import { at, errorOf } from '../support/ascii.js'
import { randomPoint } from '../support/changing-world.js'
import { assertClose } from '../support/check-route.js'
import { IS_QUICK, soak } from '../support/depth.js'
import { rectangle } from '../support/polygon-model.js'
import { forSeeds } from '../support/random.js'
import { RIVER, randomRivers, riverWorld } from '../support/rivers.js'
import { mockPool } from '../workers/mock-pool.js'

const BANKS = '...~~..#./...~~..#./...~~..#.'
const [archer, target] = [at(0, 1), at(6, 1)]
const EAST = at(1, 0)

describe('a river', () => {
  test('blocks walking but not sight', () => {
    const world = riverWorld(BANKS)
    expect(findRoute(world, archer, target).status).toBe('unreachable')
    expect([target, at(8, 1)].map((to) => lineOfSight(world, archer, to))).toEqual([true, false])
    expect([nearestWall(world, at(2, 1)).distance, clearanceAt(world, at(3, 1))]).toEqual([0.5, 0])
    world.addObstacle(rectangle(3.2, 0.8, 3.6, 1.2))
    expect([archer, at(0, -0.4)].map((from) => lineOfSight(world, from, target))).toEqual([false, true])
  })

  test('stops only a ray that forbids it, or that stands for a body', () => {
    const world = riverWorld(BANKS)
    const rangeOf = (options) => castRay(world, archer, EAST, options).distance
    expect([{}, { forbid: ['river'] }, { seeThrough: false }].map(rangeOf)).toEqual([6.5, 2.5, 2.5])
    expect(rangeOf({ seeThrough: false, costs: { river: 2 } })).toBe(6.5)
    expect(castRay(world, at(3, 1), EAST).distance).toBe(3.5)
    expect(() => rangeOf({ seeThrough: 'no' })).toThrow(/seeThrough must be/)
  })

  test.each(['orthogonal', 'diagonal', 'any-angle'])('is shot across with %s movement', (movement) => {
    const route = findRoute(riverWorld(BANKS), archer, target, { movement, within: 4 })
    expect([route.cost, route.points.at(-1)]).toEqual([2, at(2, 1)])
    expect(findRoute(riverWorld(BANKS), archer, at(8, 1), { movement, within: 7 }).status).toBe('unreachable')
  })

  test("is shot across in voxels, and in 'wayfolk/grid'", () => {
    const legend = { '~': RIVER }
    const voxels = World.fromVoxels([['..~.'], ['..~.']], { legend })
    expect(findRoute(voxels, { x: 0, y: 0, z: 0 }, { x: 3, y: 0, z: 0 }, { within: 2 }).cost).toBe(1)
    expect(grid.findRoute(grid.World.fromRows(['..~.'], { legend }), at(0, 0), at(3, 0), { within: 2 }).cost).toBe(1)
  })

  test('keeps its flag while it is frozen over, and in copies', () => {
    const world = riverWorld(BANKS, { cellSize: 2 })
    world.defineTerrain({ name: 'river', cost: 2 })
    expect(findRoute(world, at(1, 1), at(13, 1)).status).toBe('found')
    world.defineTerrain({ name: 'river', blocked: true })
    const floors = World.fromFloors({ a: world, b: riverWorld('~') })
    for (const copy of [world, world.inCells(), floors, floors.extractFloor('a')])
      expect(copy.terrains.at(-1)).toEqual({ name: 'river', cost: Infinity, seeThrough: true })
  })

  test.each([
    [/seeThrough of terrain "~" must be/, () => riverWorld('~', { legend: { '~': { seeThrough: 1 } } })],
    [/"wall" always blocks and hides/, () => riverWorld('.').defineTerrain({ name: 'wall', seeThrough: true })],
    [/two values of seeThrough/, () => riverWorld('~', { legend: { '~': RIVER, w: { ...RIVER, seeThrough: false } } })],
    [
      /seeThrough of true on floor "a" but false on floor "b"/,
      () =>
        World.fromFloors({
          a: riverWorld('~'),
          b: riverWorld('~', { legend: { '~': { ...RIVER, seeThrough: false } } }),
        }),
    ],
  ])('is refused with %s', (message, call) => expect(errorOf(call).message).toMatch(message))

  test('follows edits into a pool', async () => {
    const world = riverWorld(BANKS)
    const { pool } = mockPool(world)
    for (const seeThrough of [true, false, true]) {
      world.defineTerrain({ name: 'river', seeThrough })
      expect((await pool.findRoute(archer, target, { within: 4 })).status).toBe(seeThrough ? 'found' : 'unreachable')
    }
    await pool.close()
  })
})

describe('files', () => {
  const bytes = (text) => new TextEncoder().encode(text)
  const tiled = {
    type: 'map',
    orientation: 'orthogonal',
    ...{ width: 3, height: 1, tilewidth: 1, tileheight: 1, tilesets: [] },
    layers: [{ type: 'tilelayer', name: 'water', width: 3, height: 1, data: [0, 1, 0] }],
  }
  const [white, blue] = [
    [255, 255, 255, 255],
    [0, 0, 255, 255],
  ]

  test.each([
    ['text', '.~.\n', { legend: { '~': RIVER } }],
    ['CSV', '0,2,0\n0,2,0\n', { legend: { 2: RIVER } }],
    ['a JSON matrix', '[[0,2,0]]', { legend: { 2: RIVER } }],
    ['Moving AI', 'type octile\nheight 1\nwidth 3\nmap\n.W.\n', { legend: { W: RIVER } }],
    ['Tiled', JSON.stringify(tiled), { legend: { water: RIVER }, walls: 'none' }],
    [
      'a picture',
      { width: 3, height: 1, data: Uint8ClampedArray.of(...white, ...blue, ...white) },
      { colors: { '#0000ff': RIVER } },
    ],
    ['a world file', JSON.stringify({ format: 'wayfolk-world', legend: { '~': RIVER }, rows: ['.~.'] }), {}],
  ])('the legend of %s makes a river', async (_, source, options) => {
    const world = await readWorld(typeof source === 'string' ? bytes(source) : source, options)
    const [from, to] = [0, 2].map((column) => world.centerOf({ column, row: 0 }))
    expect([lineOfSight(world, from, to), findRoute(world, from, to).status]).toEqual([true, 'unreachable'])
  })

  test("a tile map's legend keeps a height too", async () => {
    const world = await readWorld(bytes(JSON.stringify(tiled)), { legend: { water: { height: 2 } }, walls: 'none' })
    expect(world.terrains.at(-1)).toEqual({ name: 'water', cost: 1, height: 2 })
  })

  test('only a world with such terrain needs version 2', async () => {
    const versionOf = async (world) => JSON.parse(new TextDecoder().decode((await writeWorld(world)).bytes)).version
    expect([await versionOf(riverWorld('.~')), await versionOf(World.fromRows(['.#']))]).toEqual([2, 1])
  })

  test('a world file keeps the flag, on any terrain', async () => {
    const world = riverWorld(BANKS)
    world.defineTerrain({ name: 'ground', seeThrough: true })
    world.defineTerrain({ name: 'ford', cost: 2, height: 3, seeThrough: true })
    world.defineTerrain({ name: 'rock', blocked: true })
    expect((await readWorld((await writeWorld(world)).bytes)).terrains).toEqual(world.terrains)
  })
})

describe('through edits, on squares, hexagons and polygons', () => {
  const anyPoint = (world, random, floor) => {
    const point = randomPoint(world, random)
    const shift = () => random.pick([0, 0.5, random.next() - 0.5])
    return { x: point.x + shift(), y: point.y + shift(), floor: floor ?? point.floor }
  }

  soak('views and rays are those of a world whose rivers are dry', () => {
    let across = 0
    forSeeds(60, (random) => {
      const { world, dry, edit } = randomRivers(random)
      for (let count = 0; count < 40; count++) {
        if (count % 8 === 7) edit()
        const from = anyPoint(world, random)
        const to = anyPoint(world, random, from.floor)
        const way = at(random.next() - 0.5, random.next() - 0.5)
        assert.equal(lineOfSight(world, from, to), lineOfSight(dry, from, to))
        assertClose(castRay(world, from, way).distance, castRay(dry, from, way).distance, 'the ray')
        const shore = castRay(dry, from, way, { forbid: ['river'] }).distance
        assertClose(castRay(world, from, way, { seeThrough: false }).distance, shore, 'the ray of a body')
        across += Number(shore < castRay(world, from, way).distance)
      }
    })
    assert.ok(across > 100)
  })

  soak('within ends at the cheapest of all spots that are in range and in sight', () => {
    let across = 0
    forSeeds(80, (random) => {
      const { world, dry, edit } = randomRivers(random)
      if (random.chance(0.3)) prepare(world)
      for (let round = 0; round < 4; round++, edit()) {
        const [from, to] = [0, 1].map(() => randomPoint(world, random))
        const within = random.pick([2.1, 4.1, 7.1])
        const isInRange = (point) => distanceBetween(point, to) <= within + 1e-9 && lineOfSight(dry, point, to)
        const costs = (options) => reachFrom(world, from, options).spots.filter(({ position }) => isInRange(position))
        for (const movement of ['orthogonal', 'diagonal']) {
          const algorithm = random.pick(['auto', 'auto', 'a-star', 'bidirectional'])
          const route = findRoute(world, from, to, { movement, within, algorithm })
          const [cheapest] = costs({ movement })
          assert.equal(route.status === 'found', cheapest !== undefined)
          if (cheapest !== undefined) assertClose(route.cost, cheapest.cost, 'the cost')
        }
        const radius = random.pick([0, 0.3])
        const route = findRoute(world, from, to, { movement: 'any-angle', within, radius })
        const [byCells] = costs({ radius, movement: 'diagonal' })
        if (byCells !== undefined) assert.ok(route.status === 'found' && route.cost <= byCells.cost + 1e-9)
        if (route.status !== 'found') continue
        const end = route.points.at(-1)
        assert.ok(distanceBetween(end, to) <= within + 1e-9)
        // An end on a shadow's edge may round to either side of it.
        const beside = [-1e-7, 0, 1e-7].flatMap((x) =>
          [-1e-7, 0, 1e-7].map((y) => ({ ...end, x: end.x + x, y: end.y + y })),
        )
        assert.ok(beside.some((point) => lineOfSight(dry, point, to)))
        across += Number(findRoute(world, from, to).status !== 'found')
      }
    })
    if (!IS_QUICK) assert.ok(across > 30)
  })
})
