import { describe, expect, it } from 'vitest'
import * as grid from '../../src/grid.js'
import { findRoute, flowField, graphFromWorld, prepare, reachFrom, startSearch, World } from '../../src/index.js'
import { at, errorOf, routeOn, trace, worldOf } from '../support/ascii.js'
import { mockPool } from '../workers/mock-pool.js'

const RING = '...../.###./.....'
const [START, GOAL] = [at(0, 0), at(4, 0)]
const ROUND = '0,0 0,2 4,2 4,0'

describe('blocked', () => {
  it('leads round the cells, for one query', () => {
    const world = worldOf(RING)
    expect(trace(findRoute(world, START, GOAL, { blocked: [at(2, 0)] }))).toBe(ROUND)
    expect(trace(findRoute(world, START, GOAL))).toBe('0,0 4,0')
  })

  it("takes the unit's own cell, duplicates, walls, points off the map and places", () => {
    const world = worldOf(RING)
    world.addPlace('Guard', at(2, 0))
    const blocked = [at(0.2, -0.3), at(2, 1), at(-9, 40), 'Guard', 'Guard']
    expect(trace(findRoute(world, START, GOAL, { blocked }))).toBe(ROUND)
    expect(trace(findRoute(world, START, GOAL))).toBe('0,0 4,0')
  })

  it("leaves all of a large unit's own cells open", () => {
    const blocked = [at(0, 0), at(1, 0), at(0, 1), at(1, 1)]
    const footprint = { columns: 2, rows: 2 }
    expect(routeOn('..../....', at(2, 0), { footprint, blocked }).cost).toBe(2)
    expect(routeOn('..../....', at(2, 0), { footprint, blocked: [...blocked, at(2, 1)] }).cost).toBe(null)
  })

  it('names a blocked goal, and gets near it with closest or within', () => {
    const blocked = [GOAL]
    expect(routeOn(RING, GOAL, { blocked })).toMatchObject({
      reason: 'goal-blocked',
      message: 'The goal (4, 0) is in one of the cells in blocked.',
    })
    expect(routeOn(RING, GOAL, { blocked, closest: true })).toMatchObject({ status: 'partial', cost: 3 })
    expect(routeOn(RING, GOAL, { blocked, within: 1 })).toMatchObject({ status: 'found', cost: 3 })
    expect(routeOn(RING, [GOAL, at(4, 2)], { blocked }).goalIndex).toBe(1)
  })

  it('tells whether a tower would shut the way', () => {
    expect(routeOn(RING, GOAL, { blocked: [at(2, 0), at(2, 2)] })).toMatchObject({
      reason: 'no-connection',
      message: 'No way that this query leaves open leads from the start (0, 0) to the goal (4, 0).',
    })
  })

  it.each([{}, { closest: true }, { movement: 'any-angle' }])(
    'stays shut to a unit that breaks walls, with %o',
    (more) => {
      expect(routeOn('.#...', GOAL, { costs: { wall: 2 }, blocked: [at(3, 0)], ...more }).status).not.toBe('found')
    },
  )

  it('takes a link where a blocked cell shuts the step beside it', () => {
    const world = worldOf('../#.')
    world.addLink({ kind: 'jump', from: START, to: at(1, 1), cost: 9 })
    const route = findRoute(world, START, at(1, 1), { cutCorners: true, blocked: [at(1, 0)] })
    expect(route).toMatchObject({ cost: 9, legs: [{ mode: 'jump' }] })
  })

  it('runs on jump points, and on the hierarchy where its route is clear', () => {
    const world = World.fromCallback({ columns: 200, rows: 200 }, ({ column, row }) => +(column === 100 && row < 150))
    const find = (blocked) => findRoute(world, START, at(199, 0), { blocked })
    expect(find([at(100, 150)]).expanded).toBeLessThan(60)
    prepare(world)
    expect(find([at(5, 190)])).toEqual(find([]))
    expect(find([at(100, 150)]).cost).toBeCloseTo(find([]).cost + 2)
  })

  it('is read once, so that the list may change while a search is under way', () => {
    const blocked = [at(2, 0)]
    const world = worldOf(RING)
    const search = startSearch(world, START, GOAL, { blocked })
    blocked[0].y = 2
    world.setTerrain(at(2, 1), 'water')
    expect(search.step(Infinity).points).toContainEqual(at(0, 2))
  })

  it('limits a range of movement and a flow field', () => {
    const blocked = [START, at(2, 0)]
    const reach = reachFrom(worldOf(RING), START, { blocked, maxCost: 2 })
    expect(reach.spots.map(({ position }) => position)).toEqual([START, at(1, 0), at(0, 1), at(0, 2)])
    expect(flowField(worldOf(RING), GOAL, { blocked }).routeFrom(START).reason).toBe('start-blocked')
  })

  it("works in a world of 'wayfolk/grid'", () => {
    const world = grid.World.fromRows(RING.split('/'))
    expect(trace(grid.findRoute(world, START, GOAL, { blocked: [at(2, 0)], closest: true }))).toBe(ROUND)
  })
})

describe('extraCost', () => {
  const toll =
    (cost) =>
    ({ column, row }) =>
      column === 2 && row === 0 ? cost : 0

  it('is paid on entering a cell, or avoided', () => {
    expect(routeOn(RING, GOAL, { extraCost: toll(3) })).toMatchObject({ cost: 7, length: 4 })
    expect(trace(routeOn(RING, GOAL, { extraCost: toll(5) }))).toBe(ROUND)
    expect(routeOn('.....', GOAL, { extraCost: ({ x }) => (x === 0 ? Infinity : 1) }).cost).toBe(8)
  })

  it('counts in a straightened route', () => {
    expect(routeOn('...../.....', at(4, 1), { smooth: true, extraCost: ({ x }) => +(x === 4) }).cost).toBeCloseTo(
      Math.sqrt(17) + 1,
    )
  })

  it('is asked once for a cell, with its column, row and center', () => {
    const asked = []
    const extraCost = (cell) => asked.push(cell) && 0
    findRoute(worldOf('...', { cellSize: 10 }), at(5, 5), at(25, 5), { extraCost, smooth: true })
    expect(asked).toContainEqual({ column: 1, row: 0, x: 15, y: 5 })
    expect(new Set(asked.map(({ x }) => x)).size).toBe(asked.length)
  })

  it('shuts a cell with Infinity', () => {
    const extraCost = toll(Infinity)
    expect(routeOn('.....', GOAL, { extraCost }).reason).toBe('no-connection')
    expect(routeOn('.....', at(2, 0), { extraCost }).message).toBe(
      'The goal (2, 0) is in a cell whose extraCost is Infinity.',
    )
    expect(trace(routeOn('.....', GOAL, { extraCost, closest: true }))).toBe('0,0 1,0')
    const wide = findRoute(worldOf('...../...../.....'), at(1, 1), at(3, 1), {
      radius: 1,
      extraCost: ({ x }) => (x === 2 ? Infinity : 0),
    })
    expect(wide.reason).toBe('no-connection')
  })

  it('may ask for other routes, and may throw', () => {
    const world = worldOf(RING)
    const extraCost = (cell) =>
      findRoute(world, at(4, 2), cell).cost +
      findRoute(world, START, at(0, 2), { blocked: [at(0, 1)], closest: true }).cost
    expect(findRoute(world, at(3, 0), GOAL, { extraCost, blocked: [at(1, 0)] }).cost).toBe(1 + 2 + 10)
    expect(findRoute(world, at(3, 0), at(4, 1), { extraCost: () => findRoute(world, at(4, 2), GOAL).cost }).cost).toBe(
      6,
    )
    expect(errorOf(() => findRoute(world, START, GOAL, { extraCost: toll(-1), blocked: [at(0, 1)] })).code).toBe(
      'invalid-cost',
    )
    expect(findRoute(world, START, at(0, 2)).cost).toBe(2)
    expect(findRoute(world, START, at(0, 2), { blocked: [GOAL], closest: true }).cost).toBe(2)
  })

  it.each([-1, Number.NaN, undefined, '2', true, 1e300])('refuses %o, and names the cell', (cost) => {
    expect(errorOf(() => routeOn('.....', GOAL, { extraCost: toll(cost) }))).toMatchObject({
      code: 'invalid-cost',
      message: expect.stringMatching(/^extraCost gave .+ for the cell at \(2, 0\)\. Return a number/),
    })
  })
})

it.each([
  [{ blocked: at(1, 0) }, 'blocked must be a list of points, not an object.'],
  [{ blocked: [GOAL, null] }, 'blocked[1] must be a point { x, y }'],
  [{ blocked: [{ column: 1, row: 0 }] }, 'world.centerOf(cell)'],
  [{ blocked: ['Inn'] }, 'This world has no place "Inn"'],
  [{ extraCost: 3 }, 'extraCost must be a function, not 3.'],
  [{ extraCost: () => 0, movement: 'any-angle' }, "extraCost needs grid movement, not 'any-angle'."],
])('%o is refused', (options, message) => {
  expect(() => routeOn(RING, GOAL, options)).toThrow(message)
})

it('a graph says what to use instead', () => {
  expect(() => findRoute(graphFromWorld(worldOf(RING)), START, GOAL, { blocked: [GOAL] })).toThrow(
    'Give its edges a terrain',
  )
})

it('a pool takes blocked, as it was at the call, and refuses extraCost', async () => {
  const { pool } = mockPool(worldOf(RING))
  const blocked = [{ ...at(2, 0), floor: () => 'a method of a vector' }]
  const route = pool.findRoute(START, GOAL, { blocked })
  blocked[0].y = 2
  expect(trace(await route)).toBe(ROUND)
  await expect(pool.findRoute(START, GOAL, { extraCost: () => 0 })).rejects.toThrow(
    'extraCost is a function, which cannot be sent to a worker',
  )
})
