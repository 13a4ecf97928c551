import { expect, test } from 'vitest'
import { findRoute, nearestFreeSpot, prepare, World } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { forSeeds } from '../support/random.js'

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

test('a search round a pillar stays out of a dead end that holds neither of its ends', () => {
  const zigzags = Array.from({ length: 10 }, () => ['#..######', '##.######', '#..######', '#.#######']).flat()
  const world = World.fromRows(['.........', '....#....', '.........', '#.#######', ...zigzags])
  const options = { movement: 'any-angle', algorithm: 'dijkstra' } as const
  const past = findRoute(world, { x: 0, y: 1 }, { x: 8, y: 1 }, options)
  expect(past.length).toBeCloseTo(1 + 2 * Math.hypot(3.5, 0.5), 9)
  expect(past.expanded).toBeLessThanOrEqual(6) // the pillar's corners and the mouth's
  expect(findRoute(world, { x: 0, y: 0 }, { x: 1, y: 43 }, options).status).toBe('found')
})

test('a disc that comes into range on its way round a corner stops there', () => {
  const world = World.fromRows(['.....', '.....', '.####', '.....'])
  const goal = { x: 0, y: 0 }
  const { points } = findRoute(world, { x: 4, y: 3 }, goal, { movement: 'any-angle', radius: 0.4, within: 2.7 })
  expect(Math.hypot(points.at(-1).x, points.at(-1).y)).toBeCloseTo(2.7, 9)
})

test('at UTM coordinates, `closest` leads a disc somewhere from any valid start', () => {
  const spot = (x, y) => ({ x: 500_000 + x, y: 9_000_000 + y })
  forSeeds(5, (random) => {
    const slab = () => {
      const [x, y, turn] = [3 + 6 * random.next(), 8 * random.next(), 7 * random.next()]
      return [0, 0.3, Math.PI, Math.PI + 0.3].map((by) => spot(x + Math.cos(turn + by), y + Math.sin(turn + by)))
    }
    const obstacles = Array.from({ length: 8 }, slab)
    const world = World.fromPolygons([spot(0, 0), spot(10, 0), spot(10, 8), spot(0, 8)], { obstacles })
    for (let count = 0; count < 20; count++) {
      const goal = spot(10 * random.next(), 8 * random.next())
      expect(findRoute(world, spot(0.5, 0.5), goal, { radius: 0.1, closest: true }).status).not.toBe('unreachable')
    }
  })
})

soak('`prepare` changes no cost of a route with `within`', () => {
  forSeeds(6, (random) => {
    const rows = Array.from({ length: 10 }, () =>
      Array.from({ length: 60 }, () => (random.chance(0.1) ? '#' : '.')).join(''),
    )
    const [plain, prepared] = [World.fromRows(rows), World.fromRows(rows)]
    prepare(prepared, { movement: 'any-angle' })
    for (let count = 0; count < 150; count++) {
      const [from, to] = [0, 1].map(() => ({ x: 59 * random.next(), y: 9 * random.next() }))
      const options = { movement: 'any-angle', within: 6 * random.next() }
      expect(findRoute(prepared, from, to, options).cost ?? -1).toBeCloseTo(
        findRoute(plain, from, to, options).cost ?? -1,
        9,
      )
    }
  })
})
