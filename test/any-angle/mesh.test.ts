import { expect, test } from 'vitest'
import { exactDelaunay } from '../../src/geometry/mesh/exact-delaunay.js'
import { orientVertices } from '../../src/geometry/orient.js'
import { findRoute, nearestFreeSpot, World } from '../../src/index.js'

test('the exact triangulation covers its frame without a fold, on points that are nearly in line or the same', () => {
  const turned = Array.from({ length: 144 }, (_, at) => [(at % 12) * 0.1, Math.floor(at / 12) * 0.1]).flatMap(
    ([x, y]) => [x * Math.cos(0.3) - y * Math.sin(0.3), x * Math.sin(0.3) + y * Math.cos(0.3)],
  )
  const coords = Float64Array.from([...turned, 1e-17, 0, 0, 1e-17, 2, 2, -4, -4, 4, -4, 4, 4, -4, 4])
  const { origins, twins } = exactDelaunay(coords)
  let area = 0
  for (let edge = 0; edge < origins.length; edge += 3) {
    const doubleArea = orientVertices(coords, origins[edge], origins[edge + 1], origins[edge + 2])
    expect(doubleArea).toBeGreaterThan(0)
    area += doubleArea / 2
  }
  expect(area).toBeCloseTo(64, 9)
  expect(new Set(origins).size).toBe(coords.length / 2)
  expect(twins.every((twin, edge) => twin < 0 || twins[twin] === edge)).toBe(true)
})

test('a world far smaller than one unit has the same routes', () => {
  const world = World.fromRows(['.....', '.###.', '.....'], { cellSize: 1e-17 })
  const ends = [world.centerOf({ column: 0, row: 0 }), world.centerOf({ column: 4, row: 2 })]
  const route = findRoute(world, ...ends, { movement: 'any-angle' })
  expect(route.length / 1e-17).toBeCloseTo(Math.hypot(3.5, 0.5) + Math.hypot(0.5, 1.5), 9)
})

test('a start on an edge goes past corners that are in line with it but for rounding', () => {
  const world = World.fromRows(['...#..', '#..#..', '......', '...#..'], { hex: 'odd-rows' })
  const [from, to] = [
    { x: 5.25, y: 3.0310889132455356 },
    { x: 0.9999999999999999, y: 2.598076211353316 },
  ]
  const { length } = findRoute(world, from, to, { movement: 'any-angle' })
  expect(length).toBeLessThan(4.6)
  expect(findRoute(world, to, from, { movement: 'any-angle' }).length).toBeCloseTo(length, 9)
})

test('grid movement says when only the cell of a free point is blocked by a polygon', () => {
  const triangle = [
    { x: 0, y: 0 },
    { x: 8, y: 0 },
    { x: 0, y: 8 },
  ]
  const world = World.fromPolygons([triangle], { cellSize: 1 })
  const route = findRoute(world, { x: 3.1, y: 4.1 }, { x: 1, y: 1 }, { movement: 'diagonal' })
  expect(route.message).toMatch(/in a cell that a polygon partly covers/)
})

test('a search round a pillar stays out of a dead end that holds neither of its ends', () => {
  const zigzags = Array.from({ length: 10 }, () => ['#..######', '##.######', '#..######', '#.#######']).flat()
  const world = World.fromRows(['.........', '....#....', '.........', '#.#######', ...zigzags])
  const options = { movement: 'any-angle', algorithm: 'dijkstra' } as const
  const past = findRoute(world, { x: 0, y: 1 }, { x: 8, y: 1 }, options)
  expect(past.length).toBeCloseTo(1 + 2 * Math.hypot(3.5, 0.5), 9)
  expect(past.expanded).toBeLessThanOrEqual(6) // the pillar's corners and the mouth's
  expect(findRoute(world, { x: 0, y: 0 }, { x: 1, y: 43 }, options).status).toBe('found')
})

test('a radius that fits nowhere leaves smaller ones their spots', () => {
  const world = World.fromRows(['.....', '.###.', '.....'])
  for (const x of [0, 4]) expect(nearestFreeSpot(world, { x, y: 0 }, { radius: 0.9 })).toBeUndefined()
  expect(nearestFreeSpot(world, { x: 2, y: 0.8 }, { radius: 0.25 })).toEqual({ x: 2, y: 0.25 })
})
