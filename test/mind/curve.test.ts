import { describe, expect, test } from 'vitest'
import { distanceBetween, lengthOf } from '../../src/geometry/point.js'
import { squaredDistanceToSegment } from '../../src/geometry/segment.js'
import { findRoute, World } from '../../src/index.js'
import { aimAt } from '../../src/mind/curve/aims.js'
import { Footing } from '../../src/mind/curve/footing.js'
import { roundTurns } from '../../src/mind/curve/turns.js'
import { walkedLine } from '../../src/mind/curve/walked-line.js'
import { atOnce } from '../../src/mind/work.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { readQuery, TRAVEL_OPTIONS } from '../../src/route/options.js'
import { IS_QUICK } from '../support/depth.js'
import { forSeeds } from '../support/random.js'

const at = (x, y) => ({ x, y })
const ring = (...coordinates) => coordinates.flatMap((x, index) => (index % 2 ? [] : at(x, coordinates[index + 1])))
const box = (left, top, right, bottom) => ring(left, top, right, top, right, bottom, left, bottom)
const hall = (width, height, ...obstacles) => World.fromPolygons([box(0, 0, width, height)], { obstacles })

function opening(a, b) {
  const position = at((a.x + b.x) / 2, (a.y + b.y) / 2)
  return { position, kind: 'doorway', jambs: [a, b], width: distanceBetween(a, b), tortuous: [false, false] }
}

/** Every line that a test gets has been checked: its ends, and its distance from the walls. */
function walk(world, from, to, { radius = 0.25, via = [], mayCross = undefined } = {}) {
  const query = readQuery({ movement: 'any-angle', radius }, TRAVEL_OPTIONS, '')
  const physique = { radius, metersPerUnit: world.metersPerUnit, key: String(radius), query }
  const line = atOnce(walkedLine(world, physique, { from, via: via.map(aimAt), to, mayCross }))
  if (line === undefined) return undefined
  expect([line.points[0], line.points.at(-1)]).toEqual([from, to])
  const index = wallsOf(world.state.floorOf(from))
  const isClear = ([a, b]) => index.sees(a.x, a.y, b.x, b.y) && index.isClear(a.x, a.y, b.x, b.y, radius - 1e-6)
  expect(stepsOf(line.points).filter((step) => !isClear(step))).toEqual([])
  return line
}

const stepsOf = (points) => points.slice(1).map((point, index) => [points[index], point])
const gapTo = ({ points }, { x, y }) =>
  Math.sqrt(Math.min(...stepsOf(points).map(([a, b]) => squaredDistanceToSegment(x, y, a, b))))

function yAt({ points }, x) {
  const [a, b] = stepsOf(points).find(([start, end]) => start.x <= x && end.x > x)
  return a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x)
}

function sharpestDegrees({ points }) {
  const angles = stepsOf(points).map(([a, b]) => Math.atan2(b.y - a.y, b.x - a.x))
  return (Math.max(...stepsOf(angles).map(([a, b]) => Math.acos(Math.cos(b - a)))) * 180) / Math.PI
}

/** A corridor 3 m wide, with its inner corner at (9, 3). */
const bentCorridor = (scale = 1) =>
  World.fromPolygons([ring(...[0, 0, 12, 0, 12, 12, 9, 12, 9, 3, 0, 3].map((value) => value * scale))], {
    metersPerUnit: 1 / scale,
  })

describe('aiming', () => {
  const twoWalls = hall(15, 10, box(5, 0, 5.2, 4), box(5, 6, 5.2, 10), box(10, 0, 10.2, 4), box(10, 6, 10.2, 10))
  const doors = [opening(at(5.1, 4), at(5.1, 6)), opening(at(10.1, 4), at(10.1, 6))]

  test('a goal in plain view is walked to in one step', () => {
    expect(walk(twoWalls, at(1, 5), at(14, 5), { via: doors })).toEqual({ points: [at(1, 5), at(14, 5)], aimedAt: [] })
  })

  test('the walker heads for the last focal point that it sees', () => {
    expect(walk(twoWalls, at(1, 5), at(12, 9), { via: doors }).aimedAt).toEqual([doors[1]])
    expect(walk(twoWalls, at(3, 1), at(12, 9), { via: doors }).aimedAt).toEqual(doors)
  })

  test('a focal point at which the body does not fit is passed over', () => {
    const via = [opening(at(5.1, 0), at(5.1, 2)), ...doors]
    expect(walk(twoWalls, at(3, 1), at(12, 9), { via }).aimedAt).toEqual(doors)
  })

  test('the focal points decide on which side of a block it passes', () => {
    const world = hall(12, 10, box(4, 2, 8, 6))
    expect(yAt(walk(world, at(1, 3), at(11, 3)), 6)).toBeLessThan(2)
    expect(yAt(walk(world, at(1, 3), at(11, 3), { via: [opening(at(6, 6), at(6, 10))] }), 6)).toBeGreaterThan(6)
  })

  test('a goal just behind a corner is worth no way round the far side', () => {
    const via = [opening(at(6, 5), at(6, 8))]
    expect(yAt(walk(hall(12, 8, box(5.5, 3.9, 6.5, 5)), at(1, 4), at(11, 4), { via }), 6)).toBeLessThan(3.9)
  })

  test('a wide opening is crossed on the side of the walk', () => {
    const world = hall(12, 14, box(6, 0, 6.2, 4), box(6, 10, 6.2, 14))
    const crossing = yAt(walk(world, at(1, 2), at(11, 2), { via: [opening(at(6.1, 4), at(6.1, 10))] }), 6.1)
    expect(crossing).toBeGreaterThan(4.5)
    expect(crossing).toBeLessThan(6)
  })

  test('no shortcut or curve enters shunned ground', () => {
    const mayCross = (a, b) => squaredDistanceToSegment(6, 2, a, b) > 4
    const line = walk(hall(12, 10), at(1, 2), at(11, 2), { via: [opening(at(6, 4), at(6, 10))], mayCross })
    expect(gapTo(line, at(6, 2))).toBeGreaterThan(2)
  })

  test('a walk to where one stands is one point', () => {
    expect(walk(hall(4, 4), at(1, 1), at(1, 1)).points).toEqual([at(1, 1)])
  })
})

describe('the shape of the line', () => {
  test('a turn starts early and has no kink', () => {
    const line = walk(bentCorridor(), at(1, 1.5), at(10.5, 11))
    expect(line.points[1].x).toBeLessThan(8)
    expect(sharpestDegrees(line)).toBeLessThan(15)
    expect(line.points.length).toBeLessThan(16)
  })

  test('a walker keeps its lane round a corner', () => {
    const [inner, outer] = [0.5, 2.5].map((gap) => walk(bentCorridor(), at(4, 3 - gap), at(9 + gap, 8)))
    expect(gapTo(inner, at(9, 3))).toBeGreaterThan(0.45)
    expect(gapTo(outer, at(9, 3))).toBeGreaterThan(gapTo(inner, at(9, 3)) + 0.7)
  })

  test('a turn after a door does not overshoot into a hook', () => {
    const world = hall(12, 9, box(0, 4, 3, 4.2), box(3.9, 4, 12, 4.2))
    const { points } = walk(world, at(3.45, 1), at(11, 5.5), { via: [opening(at(3, 4.1), at(3.9, 4.1))] })
    expect(Math.min(...points.map(({ x }) => x))).toBeGreaterThan(3.15)
  })

  test('a column gets a berth, but no lane', () => {
    const gap = gapTo(walk(hall(12, 8, box(5.8, 3.4, 6.2, 3.7)), at(1, 4), at(11, 4)), at(6, 3.7))
    expect(gap).toBeGreaterThan(0.55)
    expect(gap).toBeLessThan(0.8)
  })

  test('a long walk leaves the wall that it starts and ends beside', () => {
    expect(yAt(walk(hall(20, 10), at(1, 0.25), at(19, 0.25)), 10)).toBeGreaterThan(0.55)
  })

  test('the units of the world make no difference', () => {
    const [inMeters, inPixels] = [1, 64].map((scale) =>
      walk(bentCorridor(scale), at(scale, scale), at(11 * scale, 11 * scale), { radius: scale / 4 }),
    )
    expect(lengthOf(inPixels.points) / 64).toBeCloseTo(lengthOf(inMeters.points), 6)
  })
})

describe('tight spots', () => {
  const withGap = (width) => hall(10, 10, box(4, 0, 6, 5), box(4, 5 + width, 6, 10))

  test('a gap of just the width of the body is passed, and a narrower one is not', () => {
    expect(yAt(walk(withGap(0.5), at(1, 1), at(9, 9)), 5)).toBeCloseTo(5.25, 5)
    expect(walk(withGap(0.49), at(1, 1), at(9, 9))).toBeUndefined()
  })

  test('so is a slanted gap between two corners', () => {
    const world = hall(10, 10, box(0, 0, 5, 5), box(5.3, 5.4, 10, 10))
    expect(gapTo(walk(world, at(1, 9), at(9, 1)), at(5.15, 5.2))).toBeLessThan(1e-3)
  })

  test('a link is no way to walk', () => {
    const world = withGap(0.3)
    world.addLink({ kind: 'jump', from: at(1, 1), to: at(9, 9) })
    expect(walk(world, at(1, 1), at(9, 9))).toBeUndefined()
  })

  test('points carry their floor', () => {
    const world = World.fromFloors({ ground: hall(3, 3), upper: withGap(1) })
    const { points } = walk(world, { ...at(1, 1), floor: 'upper' }, { ...at(9, 9), floor: 'upper' })
    expect(new Set(points.map(({ floor }) => floor))).toEqual(new Set(['upper']))
  })
})

test('among random walls and focal points, it arrives exactly when the body can, and always alike', () => {
  let arrivals = 0
  forSeeds(120, (random) => {
    const spot = () => at(12 * random.next(), 12 * random.next())
    const sliver = ({ x, y }) => [0, 1, 2].map(() => at(x + 4 * random.next(), y + 4 * random.next()))
    const world = random.chance(0.5)
      ? World.fromCallback({ columns: 12, rows: 12 }, () => (random.chance(0.2) ? 1 : 0))
      : hall(12, 12, ...Array.from({ length: 10 }, () => sliver(spot())))
    const radius = random.pick([0, 0.02, 0.25, 0.25, 0.5])
    const travel = { movement: 'any-angle', radius }
    const [from, to] = [spot(), spot()].map((end) => findRoute(world, end, end, { ...travel, closest: true }).points[0])
    const via = Array.from({ length: random.between(0, 3) }, () => opening(spot(), spot()))
    const line = walk(world, from, to, { radius, via })
    expect(line !== undefined).toBe(findRoute(world, from, to, travel).status === 'found')
    expect(walk(world, from, to, { radius, via })).toEqual(line)
    if (line !== undefined) arrivals++
  })
  if (!IS_QUICK) expect(arrivals).toBeGreaterThan(60)
})

test('turns that have slid onto each other are rounded as one', () => {
  const footing = new Footing(wallsOf(hall(20, 20).state.floors[0]), 0.25, 1, undefined)
  const turns = [at(10, 10), at(8, 7), at(3, 7)]
  const rounded = (points) => atOnce(roundTurns(footing, points))
  for (const repeated of turns.keys())
    expect(rounded(turns.toSpliced(repeated, 0, { ...turns[repeated] }))).toEqual(rounded(turns))
})
