/** An odd cell costs only the queries that come near it. These tests count expanded nodes, which no machine's speed affects. */
import assert from 'node:assert/strict'
import { describe, test } from 'vitest'
import { findRoute, flowField, prepare, reachFrom, World } from '../../src/index.js'
import { randomSource } from '../support/random.js'
import { drawBlocks, drawRooms } from '../support/random-building.js'

/** The most nodes that may be expanded, as multiples of what each comment names. */
const BOUNDS = {
  // The plain map: unprepared against unprepared, and prepared against prepared.
  'one teleport': { unprepared: 2, prepared: 4 },
  'one shut link': { unprepared: 2, prepared: 4 },
  'one thin wall': { unprepared: 2, prepared: 4 },
  'one one-way step': { unprepared: 2, prepared: 4 },
  'one cell of cost 3': { unprepared: 2, prepared: 4 },
  'one cell of cost 0.5': { unprepared: 2, prepared: 4 },
  'a far patch of cheap road': { unprepared: 2, prepared: 4 },
  'an unused second floor': { unprepared: 2, prepared: 4 },
  'many doors, thin walls and mud patches': { unprepared: 10, prepared: 20 },
  'five floors with stairs': { unprepared: 15, prepared: 30 },
  // Prepared, it has landmarks and no hierarchy, so its nodes are more and cheaper.
  'a radius of 1': { unprepared: 3, prepared: 8 },
  // The same map, prepared and not edited.
  'ten cells edited after prepare': 2,
  // A field that is made afresh.
  'a field after one far edit': 0.1,
  // The same hexagons, unprepared.
  'prepared hexagons': 0.7,
}

const SIZE = 160
const QUERIES = 40
const LEGEND = { mud: { cost: 3 }, road: { cost: 0.5 } }

/** The rooms' doors are wide enough for a radius of 1. */
const MAPS = {
  rooms: (random, names) => drawRooms(random, names, 16, () => random.between(3, 4)),
  blocks: (random, names) => drawBlocks(random, names, 250),
}

const several = (count, make) => Array.from({ length: count }, make)
const beside = ({ x, y }) => ({ x: x + 1, y })

/** A map of walls and ground, with seeded queries between cells that a radius of 1 can travel between. */
function plainMap(name) {
  const random = randomSource(1)
  const names = several(SIZE, () => new Array(SIZE).fill('ground'))
  MAPS[name](random, names)
  const build = (options) =>
    World.fromCallback({ columns: SIZE, rows: SIZE }, ({ column, row }) => names[row][column], {
      legend: LEGEND,
      ...options,
    })
  const middle = findRoute(build(), { x: 72, y: 72 }, { x: 72, y: 72 }, { radius: 1, closest: true }).points[0]
  const spots = reachFrom(build(), middle, { radius: 1 }).spots.map(({ position }) => position)
  assert.ok(spots.length > SIZE ** 2 / 3)
  // Spots of equal cost may be listed in any order.
  spots.sort((a, b) => a.y - b.y || a.x - b.x)
  const queries = several(QUERIES, () => [random.pick(spots), random.pick(spots)])
  return { build, spots, queries }
}

function paintGround(world, center, radius, terrain) {
  for (let y = center.y - radius; y <= center.y + radius; y++) {
    for (let x = center.x - radius; x <= center.x + radius; x++) {
      const isInside = Math.hypot(x - center.x, y - center.y) <= radius && world.contains({ x, y })
      if (isInside && world.terrainAt({ x, y }) === 'ground') world.setTerrain({ x, y }, terrain)
    }
  }
}

/** Each edits the plain world, or returns what differs from it. `spot` gives a random open cell. */
const VARIANTS = {
  'one teleport'({ world, spot }) {
    world.addLink({ kind: 'teleport', from: spot(), to: spot(), cost: 1 })
  },
  'one shut link'({ world, spot }) {
    world.addLink({ kind: 'teleport', from: spot(), to: spot(), cost: 1, open: false })
  },
  'one thin wall'({ world, spot }) {
    const at = spot()
    world.setBoundary(at, beside(at), 'wall')
  },
  'one one-way step'({ world, spot }) {
    const at = spot()
    world.setBoundary(at, beside(at), 'one-way')
  },
  'one cell of cost 3'({ world, spot }) {
    world.setTerrain(spot(), 'mud')
  },
  'one cell of cost 0.5'({ world, spot }) {
    world.setTerrain(spot(), 'road')
  },
  'a far patch of cheap road'({ world }) {
    paintGround(world, { x: SIZE - 7, y: SIZE - 7 }, 5, 'road')
    assert.ok(world.countCells('road') > 20)
  },
  'an unused second floor': ({ world }) => ({ world: World.fromFloors({ used: world, unused: world }) }),
  // As crowded as 100 doors, 300 thin walls and 30 patches on 512 × 512 cells.
  'many doors, thin walls and mud patches'({ world, spot }) {
    for (const [count, at] of several(40, spot).entries()) {
      world.setBoundary(at, beside(at), 'wall')
      if (count < 10) world.addLink({ kind: 'door', from: at, to: beside(at) })
    }
    for (const center of several(3, spot)) paintGround(world, center, 8, 'mud')
  },
  'five floors with stairs'({ world: flat, spot, random, queries }) {
    const floors = ['a', 'b', 'c', 'd', 'e']
    const world = World.fromFloors(Object.fromEntries(floors.map((floor) => [floor, flat])))
    for (let level = 1; level < floors.length; level++) {
      for (const at of several(4, spot)) {
        const [from, to] = [floors[level - 1], floors[level]].map((floor) => ({ ...at, floor }))
        world.addLink({ kind: 'stairs', from, to, cost: 5 })
      }
    }
    return { world, queries: queries.map((ends) => ends.map((end) => ({ ...end, floor: random.pick(floors) }))) }
  },
  'a radius of 1': () => ({ options: { radius: 1 } }),
}

/** The nodes that all the queries expand. Each must find a route. */
function workOf({ world, queries, options = {}, isPrepared = false }) {
  if (isPrepared) prepare(world, options)
  const routes = queries.map(([from, to]) => findRoute(world, from, to, options))
  assert.deepEqual(
    routes.filter(({ status }) => status !== 'found'),
    [],
  )
  return routes.reduce((sum, { expanded }) => sum + expanded, 0)
}

function assertWithin(bound, work, baseline) {
  const ratio = (work / baseline).toFixed(2)
  assert.ok(work <= bound * baseline, `${work} nodes are ${ratio} times ${baseline}, and the bound is ${bound}`)
}

describe.each(Object.keys(MAPS))('on a map of %s', (name) => {
  const { build, spots, queries } = plainMap(name)

  describe.each(['unprepared', 'prepared'])('%s', (state) => {
    const isPrepared = state === 'prepared'
    let plainWork = 0

    test.each(Object.keys(VARIANTS))('%s adds little work', (variant) => {
      plainWork ||= workOf({ world: build(), queries, isPrepared })
      const random = randomSource(2)
      const plain = { world: build(), queries, isPrepared }
      const changes = VARIANTS[variant]({ ...plain, random, spot: () => random.pick(spots) })
      assertWithin(BOUNDS[variant][state], workOf({ ...plain, ...changes }), plainWork)
    })
  })

  test('ten cells edited after prepare add little work', () => {
    const random = randomSource(3)
    const world = build()
    const before = workOf({ world, queries, isPrepared: true })
    for (let edits = 0; edits < 10; ) {
      const point = { x: random.between(0, SIZE - 1), y: random.between(0, SIZE - 1) }
      const isEnd = queries.flat().some(({ x, y }) => x === point.x && y === point.y)
      if (!isEnd && world.setTerrain(point, edits % 2 === 0 ? 'wall' : 'ground')) edits++
    }
    assertWithin(BOUNDS['ten cells edited after prepare'], workOf({ world, queries }), before)
  })

  test('a sealed goal among floors and links is refused without a search', () => {
    const random = randomSource(4)
    const { world } = VARIANTS['five floors with stairs']({
      world: build(),
      spot: () => random.pick(spots),
      random,
      queries,
    })
    const [from, goal] = [
      { ...queries[0][0], floor: 'a' },
      { ...queries[0][1], floor: 'd' },
    ]
    const near = (offset) => ({ ...goal, x: goal.x + offset, y: goal.y + offset })
    world.fillTerrain(near(-2), near(2), 'wall')
    world.fillTerrain(near(-1), near(1), 'ground')
    const door = world.addLink({ kind: 'door', from, to: goal, open: false })
    const outcome = (options) => {
      const { reason, expanded } = findRoute(world, from, goal, options)
      return { reason, expanded }
    }
    assert.deepEqual(outcome(), { reason: 'no-connection', expanded: 0 })
    world.updateLink(door, { open: true })
    assert.equal(findRoute(world, from, goal).status, 'found')
    assert.deepEqual(outcome({ forbid: ['door'] }), { reason: 'no-connection', expanded: 0 })
    world.removeLink(door)
    assert.deepEqual(outcome(), { reason: 'no-connection', expanded: 0 })
  })

  test('a field repairs only what an edit in the far corner changed', () => {
    const world = build()
    const byDiagonal = spots.toSorted((a, b) => a.x + a.y - (b.x + b.y))
    const [goal, corner, [from]] = [byDiagonal[0], byDiagonal.at(-1), queries[0]]
    const field = flowField(world, goal)
    assert.equal(field.routeFrom(from).status, 'found')
    for (const terrain of ['wall', 'ground']) {
      world.setTerrain(corner, terrain)
      const [kept, fresh] = [field.routeFrom(from), flowField(world, goal).routeFrom(from)]
      assert.deepEqual(kept.points, fresh.points)
      assertWithin(BOUNDS['a field after one far edit'], kept.expanded, fresh.expanded)
    }
  })

  test('prepare saves work on hexagons', () => {
    const world = build({ hex: 'odd-rows' })
    const onHexagons = queries.map((ends) => ends.map(({ x, y }) => world.centerOf({ column: x, row: y })))
    const unprepared = workOf({ world, queries: onHexagons })
    assertWithin(BOUNDS['prepared hexagons'], workOf({ world, queries: onHexagons, isPrepared: true }), unprepared)
  })
})
