import { describe, expect, test } from 'vitest'
import { findRoute, pointAlong, prepare, routeCells, WayfolkError, World } from '../../src/index.js'
import { at, errorOf, routeOn, trace, worldOf } from '../support/ascii.js'

const EXACT = ['auto', 'a-star', 'dijkstra', 'bidirectional', 'jump-point']
const WIDE_DOOR = '......../......../......../###..###/......../......../........'

describe('the route', () => {
  test('is plain data with turning points only', () => {
    expect(routeOn('...../####.', at(4, 1))).toEqual({
      status: 'found',
      points: [at(0, 0), at(4, 0), at(4, 1)],
      legs: [{ start: 0, end: 2, mode: 'walk' }],
      length: 5,
      cost: 5,
      goalIndex: 0,
      startMoved: false,
      expanded: expect.any(Number),
    })
  })

  test('is the same when asked twice, and shares nothing with the caller', () => {
    const world = worldOf('..../.#../....')
    const from = { x: 0, y: 0, z: 9 }
    const first = findRoute(world, from, at(3, 2))
    const copy = structuredClone(first)
    first.points[0].x = 99
    expect(findRoute(world, from, at(3, 2))).toEqual(copy)
    expect(from.x).toBe(0)
    expect(copy.length).toBeCloseTo(4.414, 3)
  })

  test.each(EXACT)('is one point from the start to itself, by %s', (algorithm) => {
    expect(routeOn('../..', at(0, 0), { algorithm })).toMatchObject({ status: 'found', points: [at(0, 0)], length: 0 })
  })

  test.each(EXACT)('is the shortest by %s', (algorithm) => {
    expect(routeOn('.#.../...#./.....', at(4, 1), { algorithm }).length).toBeCloseTo(6.414, 3)
  })

  test('starts at the center of the cell that holds the start', () => {
    expect(trace(findRoute(worldOf('...'), at(0.3, 0.4), at(2, 0)))).toBe('0,0 2,0')
  })

  test('is in world units', () => {
    const world = worldOf('.~./#.#', { cellSize: 32 })
    expect(findRoute(world, at(20, 20), at(70, 5))).toMatchObject({
      points: [at(16, 16), at(80, 16)],
      length: 64,
      cost: 128,
    })
    const upward = worldOf('../#.', { cellSize: 0.5, origin: at(-1, 2), yAxis: 'up' })
    expect(trace(findRoute(upward, at(-0.9, 2.9), at(-0.1, 2.1)))).toBe('-0.75,2.75 -0.25,2.75 -0.25,2.25')
  })
})

describe('no route', () => {
  test('a goal off the map is named with the size of the map', () => {
    expect(routeOn('...../####.', at(1, 4))).toMatchObject({
      status: 'unreachable',
      reason: 'goal-outside',
      message: 'The goal (1, 4) is outside the map, which is 5 × 2 cells.',
      points: [],
      length: null,
      cost: null,
    })
  })

  test.each([
    ['#..', at(2, 0), {}, 'start-blocked'],
    ['..#', at(2, 0), {}, 'goal-blocked'],
    ['..~', at(2, 0), { forbid: ['water'] }, 'goal-blocked'],
    ['.#/#.', at(1, 1), { cutCorners: true }, 'no-connection'],
    ['...', at(1e300, 0), {}, 'goal-outside'],
    ['...', [], { closest: true }, 'no-goal'],
    ['##', at(1, 0), { closest: true }, 'start-blocked'],
    ['...', at(2, 0), { radius: 1e9 }, 'start-blocked'],
    ['...', at(2, 0), { footprint: { columns: 1e9, rows: 1e9 } }, 'start-blocked'],
  ])('%s to %j with %j is %s', (rows, to, options, reason) => {
    expect(routeOn(rows, to, options)).toMatchObject({ status: 'unreachable', reason })
  })

  test('another part of the map is refused without a search, also after edits', () => {
    const world = World.fromCallback({ columns: 99, rows: 99 }, ({ column }) => column === 50)
    const cross = () => findRoute(world, at(0, 0), at(98, 98))
    expect(cross()).toMatchObject({ reason: 'no-connection', expanded: 0 })
    world.setTerrain(at(50, 50), 'ground')
    expect(cross().status).toBe('found')
    world.setTerrain(at(50, 50), 'wall')
    expect(cross().reason).toBe('no-connection')
    expect(cross()).toMatchObject({ reason: 'no-connection', expanded: 0 })
  })

  test('smoothing and following it do nothing', () => {
    const world = worldOf('.#.')
    const route = findRoute(world, at(0, 0), at(2, 0), { smooth: true, fewestTurns: true })
    expect([route.points, routeCells(world, route), pointAlong(route, 1)]).toEqual([[], [], undefined])
  })
})

describe('options', () => {
  test('cutCorners passes one blocked side cell', () => {
    expect(trace(routeOn('.#/..', at(1, 1)))).toBe('0,0 0,1 1,1')
    expect(trace(routeOn('.#/..', at(1, 1), { cutCorners: true }))).toBe('0,0 1,1')
  })

  test('costs and forbid hold for one query only', () => {
    const world = worldOf('.~./...')
    const cost = (options) => findRoute(world, at(0, 0), at(2, 0), options).cost
    expect(cost({ costs: { water: 0.5 } })).toBe(1.5)
    expect(cost({ forbid: ['water'] })).toBe(4)
    expect(cost({})).toBeCloseTo(2 * Math.SQRT2)
    expect(routeOn('.#.', at(2, 0), { costs: { wall: 9 } }).cost).toBe(10)
  })

  test('of a list of goals, the cheapest to reach is taken', () => {
    expect(routeOn('.#./.#./...', [at(2, 0), at(9, 9), at(2, 2)])).toMatchObject({ goalIndex: 2, length: 4 })
  })

  test('closest moves a blocked start, and stops short of a blocked goal', () => {
    expect(routeOn('#..', at(2, 0), { closest: true })).toMatchObject({
      status: 'found',
      startMoved: true,
      points: [at(1, 0), at(2, 0)],
    })
    expect(routeOn('..#', at(2, 0), { closest: true })).toMatchObject({
      status: 'partial',
      reason: 'goal-blocked',
      points: [at(0, 0), at(1, 0)],
    })
    expect(trace(routeOn('.../...', at(1e300, 1e300), { closest: true })).endsWith('2,1')).toBe(true)
  })

  test('closest moves a start inside a wall to the side from which the goal can be reached', () => {
    const from = (x) => findRoute(worldOf('..#..'), at(2, 0), at(x, 0), { closest: true })
    expect([trace(from(0)), trace(from(4))]).toEqual(['1,0 0,0', '3,0 4,0'])
  })

  test('within stops near a goal that may be blocked, but not behind a wall', () => {
    expect(routeOn('....#', at(4, 0), { within: 2 })).toMatchObject({ status: 'found', length: 2 })
    expect(trace(routeOn('.#./.#./...', at(2, 0), { within: 2 }))).toBe('0,0 0,2 2,2')
    expect(routeOn('..~~.', at(4, 0), { within: 3, forbid: ['water'] })).toMatchObject({ status: 'found', length: 1 })
  })

  test('a door two cells wide passes a 2 × 2 footprint, but on the grid no radius of 0.6', () => {
    const through = (options, rows = WIDE_DOOR) => findRoute(worldOf(rows), at(1, 1), at(1, 5), options)
    expect(through({ footprint: { columns: 2, rows: 2 } }).status).toBe('found')
    expect(through({ footprint: { columns: 3, rows: 1 } }).reason).toBe('too-narrow')
    expect(through({ radius: 0.5 }).status).toBe('found')
    expect(through({ radius: 0.6 })).toMatchObject({
      reason: 'too-narrow',
      message: expect.stringMatching(/any-angle/),
    })
    expect(through({ radius: 1.1 }).message).not.toMatch(/any-angle/)
    expect(through({ radius: 0.6 }, WIDE_DOOR.replace('#..#', '#.##')).message).not.toMatch(/any-angle/)
  })

  test('smooth straightens, but not through a wall or dearer ground', () => {
    expect(trace(routeOn('...../...../.....', at(4, 1), { smooth: true }))).toBe('0,0 4,1')
    expect(trace(routeOn('.#./.#./...', at(2, 2), { smooth: true }))).toBe('0,0 0,2 2,2')
    expect(routeOn('=====/~~~~=/~~~~=', at(4, 2), { smooth: true }).cost).toBeLessThan(3)
  })

  test('fewestTurns takes the cheapest route with one turn', () => {
    const route = routeOn('...#/..../....', at(3, 2), { movement: 'orthogonal', fewestTurns: true })
    expect([route.length, trace(route)]).toEqual([5, '0,0 0,2 3,2'])
  })

  test('budget stops the search', () => {
    const route = routeOn('.#.../.#.#./...#.', at(4, 2), { budget: 2 })
    expect(route).toMatchObject({ status: 'over-budget', reason: 'over-budget', expanded: 2, points: [], cost: null })
  })
})

test('an edit after prepare gives no stale route', () => {
  const world = worldOf('...../.###./.....')
  const cost = () => findRoute(world, at(0, 0), at(4, 0)).cost
  prepare(world)
  expect(cost()).toBe(4)
  world.setTerrain(at(2, 0), 'wall')
  expect(cost()).toBe(8)
  world.setTerrain(at(2, 0), 'water')
  prepare(world)
  expect(cost()).toBe(6)
  world.defineTerrain({ name: 'water', cost: 30 })
  expect(cost()).toBe(8)
})

test.each([1e-12, 1e18])('a cost of %d gives the right route, prepared and not', (cost) => {
  const world = worldOf('.~./...', { legend: { '~': { cost } } })
  const expected = cost < 1 ? '0,0 2,0' : '0,0 1,1 2,0'
  expect(trace(findRoute(world, at(0, 0), at(2, 0)))).toBe(expected)
  prepare(world)
  expect(trace(findRoute(world, at(0, 0), at(2, 0)))).toBe(expected)
})

test('a route is followed by cell and by distance', () => {
  const world = worldOf('...../...../#....', { cellSize: 0.1 })
  const route = findRoute(world, at(0, 0), at(0.25, 0.25))
  expect(routeCells(world, route)).toEqual([0, 1, 2].map((step) => ({ column: step, row: step })))
  const bent = routeOn('...../####.', at(4, 1))
  expect([-1, 2.5, 4.5, Infinity].map((distance) => pointAlong(bent, distance))).toEqual([
    at(0, 0),
    at(2.5, 0),
    at(4, 0.5),
    at(4, 1),
  ])
})

test.each([
  [at(NaN, 0), {}, 'invalid-point', /NaN/],
  [[at(0, 0), { column: 1, row: 0 }], {}, 'invalid-point', /Goal 1.*centerOf/],
  [at(1, 0), { diagonal: true }, 'unknown-option', /"diagonal"/],
  [at(1, 0), { movement: 'hex' }, 'invalid-option', /movement.*"hex"/],
  [at(1, 0), { radius: -1 }, 'invalid-option', /radius/],
  [at(1, 0), { within: NaN }, 'invalid-option', /within.*NaN/],
  [at(1, 0), { budget: 1.5 }, 'invalid-option', /budget/],
  [at(1, 0), { smooth: 'yes' }, 'invalid-option', /smooth/],
  [at(1, 0), { footprint: { columns: 0, rows: 1 } }, 'invalid-option', /footprint.columns/],
  [at(1, 0), { costs: { water: -1 } }, 'invalid-cost', /"water" is negative/],
  [at(1, 0), { costs: { water: 1e39 } }, 'invalid-cost', /1e\+39/],
  [at(1, 0), { costs: { water: 1e-308 } }, 'invalid-cost', /1e-308/],
  [at(1, 0), { forbid: ['lava'] }, 'unknown-terrain', /"lava"/],
  [at(1, 0), { forbid: 'water' }, 'invalid-option', /forbid/],
])('misuse throws: to %j with %j', (to, options, code, message) => {
  const error = errorOf(() => routeOn('..', to, options))
  expect(error).toBeInstanceOf(WayfolkError)
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
})
