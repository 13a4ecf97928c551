import { describe, expect, test } from 'vitest'
import { IntList } from '../../src/base/arrays.js'
import { Rim } from '../../src/geometry/rim.js'
import { findRoute, nearestFreeSpot, World } from '../../src/index.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { rectangle } from '../support/polygon-model.js'

const at = (x, y) => ({ x, y })
const hall = () => World.fromPolygons([rectangle(0, 0, 20, 10), rectangle(8, 0, 12, 4)], { cellSize: 0.5 })

describe('a query that may cross polygon walls', () => {
  test('pays for them', () => {
    const route = findRoute(hall(), at(1, 1.25), at(19, 1.25), { costs: { wall: 1.1 } })
    expect(route.cost).toBeCloseTo(14 + 4 * 1.1, 9)
  })

  test('goes round them if that is cheaper', () => {
    const route = findRoute(hall(), at(1, 1), at(19, 1), { costs: { wall: 100 } })
    expect(route.length).toBeGreaterThan(19.23)
    expect(route.cost).toBeLessThan(20)
  })

  test('pays for an obstacle on cells', () => {
    const world = World.fromRows(['.....'])
    world.addObstacle(rectangle(1.5, -1, 2.5, 1))
    expect(findRoute(world, at(0, 0), at(4, 0), { movement: 'any-angle', costs: { wall: 3 } }).cost).toBeCloseTo(6, 9)
  })
})

describe('a point far off the map', () => {
  test.each([1e3, 1e9, 1e15, 1e18, 1e100, 1e300])('at %d has its nearest spot on the side that faces it', (far) => {
    const world = hall()
    expect(nearestFreeSpot(world, at(far, 5), { radius: 1 })).toEqual(at(19, 5))
    expect(nearestFreeSpot(world, at(3, far))).toEqual(at(3, 10))
    expect(findRoute(world, at(1, 1), at(far, 5), { closest: true }).points.at(-1)).toEqual(at(20, 5))
  })

  test('is told the bounds of the polygons, not of their cells', () => {
    const world = World.fromPolygons(rectangle(0, 0, 10, 7), { cellSize: 4 })
    expect(findRoute(world, at(1, 1), at(11, 1)).message).toContain('x from 0 to 10 and y from 0 to 7')
  })
})

test('a stretch that a near wall covers is settled without listing all walls within the radius', () => {
  const index = wallsOf(World.fromRows(['.#.#.#.#.', '.........', '#.#.#.#.#']).state.floors[0])
  const walls = new IntList()
  index.edgesNear(4, 1, 4, 1, 10, walls)
  expect(walls.length).toBeGreaterThan(30)
  let listings = 0
  const counting = Object.assign(Object.create(index), { edgesNear: () => listings++ })
  const rim = new Rim(counting, 1.4)
  for (const wall of walls.view()) expect(rim.freeOnStretch(rim.stretchOf(wall))).toEqual([])
  expect(listings).toBe(0)
})
