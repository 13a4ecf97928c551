import { expect, test } from 'vitest'
import { findRoute, nearestFreeSpot, World } from '../../src/index.js'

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

test('a radius that fits nowhere leaves smaller ones their spots', () => {
  const world = World.fromRows(['.....', '.###.', '.....'])
  for (const x of [0, 4]) expect(nearestFreeSpot(world, { x, y: 0 }, { radius: 0.9 })).toBeUndefined()
  expect(nearestFreeSpot(world, { x: 2, y: 0.8 }, { radius: 0.25 })).toEqual({ x: 2, y: 0.25 })
})
