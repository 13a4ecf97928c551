import { describe, expect, test } from 'vitest'
import { findNearest, findRoute, flowField, Graph, reachFrom, World } from '../../src/index.js'
import { at, errorOf, trace, worldOf } from '../support/ascii.js'

const orthogonal = { movement: 'orthogonal' }

test('a field leads to the nearest goal', () => {
  const field = flowField(worldOf('....../.####.'), [at(0, 1), at(5, 1)])
  expect([...field.costs]).toEqual([1, 2, 3, 3, 2, 1, 0, Infinity, Infinity, Infinity, Infinity, 0])
  expect(field.nextAt(at(3.2, 0.1))).toEqual(at(4, 0))
  expect(field.directionAt(at(2, 0))).toEqual(at(-1, 0))
  expect(trace(field.routeFrom(at(3, 0)))).toBe('3,0 5,0 5,1')
  expect(field.routeFrom(at(3, 0))).toMatchObject({ status: 'found', goalIndex: 1, cost: 3 })
  expect([field.costAt(at(0, 1)), field.nextAt(at(0, 1)), field.directionAt(at(0, 1))]).toEqual([
    0,
    undefined,
    undefined,
  ])
})

test('where no route leads, the cost is infinite and the route says why', () => {
  const world = worldOf('.#.')
  const field = flowField(world, at(0, 0))
  const reach = reachFrom(world, at(0, 0))
  for (const [x, start, goal] of [
    [1, 'start-blocked', 'goal-blocked'],
    [2, 'no-connection', 'no-connection'],
    [9, 'start-outside', 'goal-outside'],
  ]) {
    expect([field.costAt(at(x, 0)), field.nextAt(at(x, 0)), field.routeFrom(at(x, 0)).reason]).toEqual([
      Infinity,
      undefined,
      start,
    ])
    expect([reach.costAt(at(x, 0)), reach.routeTo(at(x, 0)).reason]).toEqual([Infinity, goal])
  }
  expect(flowField(world, []).routeFrom(at(0, 0)).reason).toBe('no-goal')
  expect(flowField(world, at(1, 0)).routeFrom(at(0, 0)).reason).toBe('goal-blocked')
  expect(reachFrom(world, at(1, 0)).spots).toEqual([])
})

test('an edit shows in the next answer, and leaves arrays that were handed out alone', () => {
  const world = worldOf('.../...')
  const goal = at(0, 0)
  const field = flowField(world, goal, orthogonal)
  const before = field.costs
  goal.x = 2
  world.setTerrain(at(1, 0), 'wall')
  expect([field.costAt(at(2, 0)), field.costs[2], before[2]]).toEqual([4, 4, 2])
})

test('each floor has its own costs, and the next point may be the far end of a link', () => {
  const world = World.fromFloors({ low: worldOf('..'), high: worldOf('./.') })
  world.addLink({ kind: 'lift', from: { x: 1, y: 0, floor: 'low' }, to: { x: 0, y: 0, floor: 'high' }, cost: 5 })
  const field = flowField(world, { x: 0, y: 1, floor: 'high' })
  expect([[...field.costs], [...field.costsOn('high')]]).toEqual([
    [7, 6, 1, 0],
    [1, 0],
  ])
  expect(field.nextAt(at(1, 0))).toEqual({ x: 0, y: 0, floor: 'high', link: world.links[0].id })
  expect(field.directionAt(at(1, 0))).toEqual(at(0, 0))
  expect(flowField(world, { x: 0, y: 1, floor: 'high' }, { forbid: ['lift'] }).costAt(at(0, 0))).toBe(Infinity)
})

test('one-way edges count toward a field’s goal and away from a reach’s start', () => {
  const graph = new Graph({ directed: true })
  for (const [x, id] of ['a', 'b', 'c'].entries()) graph.addNode({ id, position: at(x, 0) })
  graph.addEdge('a', 'b')
  graph.addEdge('b', 'c')
  const field = flowField(graph, 'b')
  const reach = reachFrom(graph, 'b')
  expect([...field.costs]).toEqual([1, 0, Infinity])
  expect(field.nextAt('a')).toMatchObject({ x: 1, y: 0, node: 'b' })
  expect(reach.spots.map(({ node, cost }) => `${node} ${cost}`)).toEqual(['b 0', 'c 1'])

  graph.removeNode('b')
  graph.addNode({ id: 'd' })
  expect([[...field.costs], reach.spots]).toEqual([[Infinity, Infinity, Infinity], []])
  expect([field.routeFrom('a').status, reach.routeTo('c').status]).toEqual(['unreachable', 'unreachable'])
  expect(errorOf(() => field.costAt('b')).code).toBe('unknown-node')
})

test('a reach lists the cells within a cost, cheapest first', () => {
  const reach = reachFrom(worldOf('.~./...'), at(0, 0), { maxCost: 2, ...orthogonal })
  expect(reach.spots.map(({ cost }) => cost)).toEqual([0, 1, 2, 2])
  expect(reach.spots[1]).toEqual({ position: at(0, 1), cell: { column: 0, row: 1 }, cost: 1 })
  expect(trace(reach.routeTo(at(1, 1)))).toBe('0,0 0,1 1,1')
  expect(reach.routeTo(at(2, 0))).toMatchObject({ status: 'unreachable', reason: 'too-deep' })
})

test('rounding does not push a cell out of reach', () => {
  expect(reachFrom(worldOf('.....', { cellSize: 0.1 }), at(0, 0), { maxCost: 0.3 }).spots).toHaveLength(4)
})

test('a long corridor does not overflow the stack', () => {
  const world = World.fromMatrix([new Uint8Array(200_000)])
  expect(flowField(world, at(0, 0)).routeFrom(at(199_999, 0)).cost).toBe(199_999)
  expect(reachFrom(world, at(0, 0)).routeTo(at(199_999, 0)).cost).toBe(199_999)
})

test('misuse is refused by name', () => {
  const world = worldOf('..')
  expect(errorOf(() => flowField({}, at(0, 0))).code).toBe('invalid-argument')
  expect(errorOf(() => flowField(world, [at(0, 0), at(NaN, 0)])).message).toMatch(/^Goal 1/)
  expect(errorOf(() => flowField(world, at(0, 0), { smooth: true })).code).toBe('unknown-option')
  expect(errorOf(() => flowField(world, at(0, 0), { forbid: ['fog'] })).code).toBe('unknown-terrain')
  expect(errorOf(() => flowField(world, at(0, 0)).costsOn('attic')).code).toBe('unknown-floor')
  expect(errorOf(() => flowField(new Graph(), 3)).code).toBe('unknown-node')
  for (const maxCost of [-1, NaN, '3'])
    expect(errorOf(() => reachFrom(world, at(0, 0), { maxCost })).message).toMatch(/^maxCost/)
})

describe('a free point in a cell that a polygon partly covers', () => {
  const box = (left: number, right: number) => [at(left, 0), at(right, 0), at(right, 10), at(left, 10)]
  const hallWith = (...obstacles: ReturnType<typeof box>[]) =>
    World.fromPolygons(box(0, 10), { obstacles, cellSize: 1 })
  const [near, far, beside] = [at(5.7, 0.5), at(0.5, 0.5), at(4.5, 0.5)]

  test('is a goal and a start, as it is to findRoute', () => {
    const world = hallWith(box(5.8, 5.9))
    expect(findRoute(world, far, near).status).toBe('found')
    expect([flowField(world, near).costAt(far), reachFrom(world, near).costAt(far)]).toEqual([4, 4])
    expect([flowField(world, far).costAt(near), reachFrom(world, far).routeTo(near).cost]).toEqual([4, 4])
    expect(findNearest(world, near, ({ position }) => position.x < 1).points).toEqual([beside, far])
    expect(flowField(world, far).nextAt(near)).toEqual(beside)
    expect(flowField(world, far).directionAt(near)).toEqual(at(-1, 0))
  })

  test('stays on its side of the wall, though a cell beyond is nearer', () => {
    expect(flowField(hallWith(box(5.8, 5.9)), near).costAt(at(6.5, 0.5))).toBe(Infinity)
  })

  test('stays a goal while a wall comes and goes', () => {
    const world = hallWith()
    const field = flowField(world, near)
    const wall = world.addObstacle(box(5.8, 5.9))
    expect(field.costAt(far)).toBe(4)
    world.moveObstacle(wall, at(-0.15, 0))
    expect(field.costAt(far)).toBe(Infinity)
    world.removeObstacle(wall)
    expect(field.costAt(far)).toBe(5)
  })

  test('keeps its cost whatever other queries block, and has none if its own list holds it', () => {
    const world = hallWith(box(5.8, 5.9))
    const reach = reachFrom(world, far, { maxCost: 9, blocked: [at(0.5, 9.5)] })
    expect(reachFrom(world, far, { maxCost: 9, blocked: [near] }).costAt(near)).toBe(Infinity)
    expect(reach.costAt(near)).toBe(4)
  })

  test('is blocked for a grid movement that was asked for', () => {
    expect(flowField(hallWith(box(5.8, 5.9)), near, orthogonal).costAt(far)).toBe(Infinity)
  })
})
