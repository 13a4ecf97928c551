import { describe, expect, test } from 'vitest'
import { findRoute, nearestFreeSpot, prepare, World } from '../../src/index.js'
import { at, errorOf, trace, worldOf } from '../support/ascii.js'
import { rectangle } from '../support/polygon-model.js'
import { ANY_ANGLE } from './check-route.js'

describe.each([
  ['unprepared', false],
  ['prepared', true],
])('%s', (_, isPrepared) => {
  function route(map, from, to, options = {}) {
    const world = typeof map === 'string' ? worldOf(map) : map
    if (isPrepared) prepare(world, { ...ANY_ANGLE, radius: options.radius })
    return findRoute(world, from, to, { ...ANY_ANGLE, ...options })
  }

  test('a goal in plain sight takes exactly two points', () => {
    expect(trace(route('...../...../#....', at(0, 0), at(4, 1.7)))).toBe('0,0 4,1.7')
  })

  test.each([0, 0.2])('a goal a hair from the start is still the end, for a radius of %d', (radius) => {
    const [from, to] = [at(1 - 1e-12, 0), at(1, 0)]
    expect(route('...', from, to, { radius }).points).toEqual([from, to])
  })

  test('a start that is the goal takes one point', () => {
    expect(route('..', at(0.2, 0.1), at(0.2, 0.1))).toMatchObject({
      status: 'found',
      points: [at(0.2, 0.1)],
      length: 0,
    })
  })

  test.each([
    ["on a wall's edge", '.../.#./...', at(0.5, 0.75), at(2, 1), '0.5,0.75 0.5,0.5 1.5,0.5 2,1'],
    ['on a corner', '.../.#./...', at(0.5, 0.5), at(2, 1), '0.5,0.5 1.5,0.5 2,1'],
    ["on the map's corner", '.../.#./...', at(-0.5, -0.5), at(2, 1), '-0.5,-0.5 1.5,0.5 2,1'],
    ['in line with many corners', '......./.#.#.#.', at(0, 0.5), at(6, 1), '0,0.5 5.5,0.5 6,1'],
    ['in line with corners along a diagonal', '.#../..../.#.#/....', at(0, 0), at(3, 3), '0,0 3,3'],
  ])('a start %s gets the shortest route', (_, rows, from, to, expected) => {
    expect(trace(route(rows, from, to))).toBe(expected)
  })

  test('nothing slips between walls that touch at a corner', () => {
    expect(route('.#/#.', at(0, 0), at(1, 1)).reason).toBe('no-connection')
    const world = World.fromPolygons([rectangle(0, 0, 2, 2)], {
      obstacles: [rectangle(1, 0, 2, 1), rectangle(0, 1, 1, 2)],
    })
    expect(route(world, at(0.5, 0.5), at(1.5, 1.5)).reason).toBe('no-connection')
  })

  describe('a door two cells wide', () => {
    const rows = '......../......../......../###..###/......../......../........'
    const [from, to] = [at(1, 1), at(6, 5)]

    test.each([0.6, 1])('lets a radius of %d pass', (radius) => {
      expect(route(rows, from, to, { radius }).status).toBe('found')
    })

    test('stops a body that is any wider', () => {
      expect(route(rows, from, to, { radius: 1.000001 }).reason).toBe('too-narrow')
    })

    test('is too narrow for a radius of 0.6 on the grid, with a hint', () => {
      const onGrid = route(rows, from, to, { radius: 0.6, movement: 'diagonal' })
      expect(onGrid).toMatchObject({ reason: 'too-narrow', message: expect.stringContaining('any-angle') })
    })
  })

  test('a slanted gap exactly as wide as the body lets it pass', () => {
    const world = World.fromPolygons([rectangle(-20, -20, 23, 24)], {
      obstacles: [rectangle(-20, -20, 0, 0), rectangle(3, 4, 23, 24)],
    })
    expect(route(world, at(10, -3), at(-3, 15), { radius: 2.5 }).status).toBe('found')
    expect(route(world, at(10, -3), at(-3, 15), { radius: 2.500001 }).reason).toBe('too-narrow')
  })

  test('with closest, a goal nearer to a wall than the radius gives the nearest spot where the body fits', () => {
    const ask = (closest) => route('....#/....#/....#', at(1, 1), at(3.4, 1.2), { radius: 0.75, closest })
    expect(ask(false).reason).toBe('goal-blocked')
    expect(ask(true)).toMatchObject({
      status: 'partial',
      points: [at(1, 1), at(expect.closeTo(2.75, 8), expect.closeTo(1.2, 8))],
    })
  })

  test('with closest, a blocked start moves to the edge of its wall', () => {
    const moved = route('#..', at(0, 0), at(2, 0), { closest: true })
    expect(moved).toMatchObject({ status: 'found', startMoved: true, length: expect.closeTo(1.5, 8) })
  })

  test('within stops short of a goal, even a blocked one', () => {
    for (const rows of ['.....', '....#']) {
      expect(route(rows, at(0, 0), at(4, 0), { within: 1.25 })).toMatchObject({
        status: 'found',
        length: expect.closeTo(2.75, 8),
      })
    }
  })

  test('costs and forbid decide what is wall', () => {
    const [rows, from, to] = ['.~./...', at(0, 0), at(2, 0)]
    expect(trace(route(rows, from, to, { forbid: ['water'] }))).toBe('0,0 0.5,0.5 1.5,0.5 2,0')
    expect(route(rows, from, to, { costs: { water: 2, ground: 2 } })).toMatchObject({ points: [from, to], cost: 4 })
  })
})

test('a world of polygons moves at any angle by default', () => {
  const world = World.fromPolygons([rectangle(0, 0, 10, 10), rectangle(4, 1, 6, 6)])
  expect(trace(findRoute(world, at(1, 5), at(9, 5)))).toBe('1,5 4,6 6,6 9,5')
})

test.each([
  ['two points', [at(1, 1), at(2, 2)]],
  ['a NaN', [at(1, 1), at(2, NaN), at(1, 2)]],
])('a ring with %s is refused by name', (_, ring) => {
  const error = errorOf(() => World.fromPolygons([rectangle(0, 0, 4, 4), ring]))
  expect(error).toMatchObject({ name: 'WayfolkError', message: expect.stringMatching(/ring 1|rings\[1\]/i) })
})

test('nearestFreeSpot keeps a point that fits, and gives nothing where no spot does', () => {
  expect(nearestFreeSpot(worldOf('../..'), at(0.3, 0.4), { radius: 0.5 })).toEqual(at(0.3, 0.4))
  expect(nearestFreeSpot(worldOf('../..'), at(0.3, 0.4), { radius: 1.01 })).toBeUndefined()
  expect(nearestFreeSpot(worldOf('##'), at(0, 0))).toBeUndefined()
})
