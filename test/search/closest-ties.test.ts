import assert from 'node:assert/strict'
import { describe, test } from 'vitest'
import { findRoute, World } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { randomSource } from '../support/random.js'

const SIZE = 16
const CELL_SIZE = 0.05

/** Survey coordinates, at which a center is rounded by some hundred-millionths of a cell. */
const ORIGINS = [
  { x: 0, y: 0 },
  { x: 500_000.1, y: 5_400_000.3 },
  { x: -833_000.7, y: 9_000_000.9 },
]

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
]

const KINDS = {
  squares: {},
  'squares with a thin wall': { hasThinWall: true },
  'pointy hexagons': { hex: 'odd-rows' },
  'flat hexagons': { hex: 'even-columns' },
}

/** Open ground with one cell of wall, whose neighbors are all equally near to its center. */
function worldWithPillar({ hex, hasThinWall }, origin, pillar) {
  const isPillar = ({ column, row }) => column === pillar.column && row === pillar.row
  const world = World.fromCallback({ columns: SIZE, rows: SIZE }, isPillar, { hex, origin, cellSize: CELL_SIZE })
  if (hasThinWall)
    world.setBoundary(world.centerOf({ column: 0, row: 0 }), world.centerOf({ column: 1, row: 0 }), 'wall')
  return world
}

/** In cells: the cost between a cell and the best of the pillar's neighbors, found at the origin and without `closest`. */
function leastCost(kind, pillar, cell) {
  const world = worldWithPillar(kind, ORIGINS[0], pillar)
  const center = world.centerOf(pillar)
  const neighbors = [-1, 0, 1]
    .flatMap((right) =>
      [-1, 0, 1].map((down) => world.centerOf({ column: pillar.column + right, row: pillar.row + down })),
    )
    .filter(({ x, y }) => Math.abs(Math.hypot(x - center.x, y - center.y) - CELL_SIZE) < 1e-9)
  return findRoute(world, world.centerOf(cell), neighbors).cost / CELL_SIZE
}

describe.each(Object.keys(KINDS))('on %s, closest takes the cheapest of equally near cells', (name) => {
  describe.each(ORIGINS)('with the origin at $x, $y', (origin) => {
    test.each(['goal', 'start'])('for a blocked %s', (blocked) => {
      for (let at = 2; at < SIZE - 2; at++) {
        const pillar = { column: at, row: at }
        const world = worldWithPillar(KINDS[name], origin, pillar)
        for (const cell of [0, SIZE - 1].flatMap((edge) => [
          { column: edge, row: at },
          { column: at, row: edge },
        ])) {
          const ends = (blocked === 'goal' ? [cell, pillar] : [pillar, cell]).map((end) => world.centerOf(end))
          const { status, startMoved, cost } = findRoute(world, ...ends, { closest: true })
          assert.deepEqual([status, startMoved], blocked === 'goal' ? ['partial', false] : ['found', true])
          const [actual, least] = [cost / CELL_SIZE, leastCost(KINDS[name], pillar, cell)]
          assert.ok(
            Math.abs(actual - least) < 1e-4,
            `${JSON.stringify({ pillar, cell })} costs ${actual}, not ${least}`,
          )
        }
      }
    })
  })
})

test('closest weighs all goals on floors that cannot be reached, in whatever order they are listed', () => {
  const world = World.fromFloors({ low: World.fromRows(['........']), high: World.fromRows(['........']) })
  const [near, far] = [2, 7].map((x) => ({ x, y: 0, floor: 'high' }))
  for (const goals of [
    [near, far],
    [far, near],
  ]) {
    const route = findRoute(world, { x: 0, y: 0, floor: 'low' }, goals, { closest: true })
    assert.deepEqual([route.status, route.cost, goals[route.goalIndex]], ['partial', 2, near])
  }
})

soak.each(ORIGINS)('among polygons at %o, a disc gets as near to a blocked goal as it does at the origin', (origin) => {
  const random = randomSource(11)
  for (let room = 0; room < 12; room++) {
    const planks = Array.from({ length: 8 }, () => {
      const [x, y, turn] = [3 + 6 * random.next(), 8 * random.next(), 7 * random.next()]
      const [length, width] = [0.3 + 1.5 * random.next(), 0.05 + 0.4 * random.next()]
      return CORNERS.map(([along, across]) => ({
        x: x + along * length * Math.cos(turn) - across * width * Math.sin(turn),
        y: y + along * length * Math.sin(turn) + across * width * Math.cos(turn),
      }))
    })
    const outline = CORNERS.map(([x, y]) => ({ x: 5 + 5 * x, y: 4 + 4 * y }))
    const moved = ({ x, y }) => ({ x: origin.x + x, y: origin.y + y })
    const near = World.fromPolygons(outline, { obstacles: planks })
    const far = World.fromPolygons(outline.map(moved), { obstacles: planks.map((plank) => plank.map(moved)) })
    for (let query = 0; query < 100; query++) {
      const [from, to] = [
        { x: 0.5, y: 0.5 },
        { x: 10 * random.next(), y: 8 * random.next() },
      ]
      const options = { radius: 0.25, closest: true }
      const [expected, actual] = [findRoute(near, from, to, options), findRoute(far, moved(from), moved(to), options)]
      assert.equal(actual.status, expected.status)
      assert.ok(Math.abs(actual.length - expected.length) < 0.01, `${actual.length} in place of ${expected.length}`)
    }
  }
})
