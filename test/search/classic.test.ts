import { describe, expect, test } from 'vitest'
import { depthFirstForest, findNearest, findRoute, Graph, prepare, recordSearch, startSearch } from '../../src/index.js'
import { at, errorOf, routeOn, trace, worldOf } from '../support/ascii.js'

const ALL = [
  'auto',
  'a-star',
  'dijkstra',
  'bidirectional',
  'jump-point',
  'breadth-first',
  'wavefront',
  'depth-first',
  'depth-limited',
]
const WAVEFRONT = { algorithm: 'wavefront', movement: 'orthogonal' }

/** The numbers of a trace, laid out like the map. */
function numbering(world, { visits }) {
  const rows = Array.from({ length: world.size.rows }, () => new Array(world.size.columns).fill(' .'))
  for (const { position, number } of visits)
    rows[world.cellAt(position).row][world.cellAt(position).column] = `${number}`.padStart(2)
  return rows.map((row) => row.join(' '))
}

test.each(ALL)('%s finds a start that is the goal, ends on a sealed goal, and honors its budget', (algorithm) => {
  expect(routeOn('..', at(0, 0), { algorithm })).toMatchObject({ status: 'found', points: [at(0, 0)], length: 0 })
  expect(recordSearch(worldOf('..#.'), at(0, 0), at(3, 0), { algorithm }).route.status).toBe('unreachable')
  expect(routeOn('.#.../.#.#./...#.', at(4, 2), { algorithm, budget: 3 })).toMatchObject({
    status: 'over-budget',
    expanded: 3,
  })
})

describe('the wavefront', () => {
  test.each(['down', 'up'])('numbers each wave clockwise from north, with y %s', (yAxis) => {
    const world = worldOf('...../...../...../...../.....', { yAxis })
    expect(numbering(world, recordSearch(world, at(2, 2), world.centerOf({ column: 1, row: 1 }), WAVEFRONT))).toEqual([
      ' .  .  5  .  .',
      ' . 12  1  6  .',
      '11  4  0  2  7',
      ' . 10  3  8  .',
      ' .  .  9  .  .',
    ])
  })

  test('goes back along the lowest numbers', () => {
    expect(trace(findRoute(worldOf('.../.../...'), at(1, 1), at(2, 0), WAVEFRONT))).toBe('1,1 1,0 2,0')
  })

  test('shows all the water when the goal is sealed off', () => {
    const world = worldOf('..#./..#.')
    expect(numbering(world, recordSearch(world, at(0, 0), at(3, 0), WAVEFRONT))).toEqual([' 0  1  .  .', ' 2  3  .  .'])
  })
})

test('breadth-first takes the fewest steps, and the exact searches the lowest cost', () => {
  const options = { movement: 'orthogonal' }
  expect(routeOn('.~~./....', at(3, 0), { ...options, algorithm: 'breadth-first' })).toMatchObject({
    length: 3,
    cost: 7,
  })
  expect(routeOn('.~~./....', at(3, 0), { ...options, algorithm: 'bidirectional' })).toMatchObject({
    length: 5,
    cost: 5,
  })
})

test('speeds make the quickest route differ by traveler', () => {
  const route = (speeds) => routeOn('.~~./....', at(3, 0), { movement: 'orthogonal', speeds })
  expect(route({ water: 2 })).toMatchObject({ length: 3, cost: 2 })
  expect(route({ water: 0, ground: 2 })).toMatchObject({ length: 5, cost: 2.5 })
})

test('depth-limited says when the goal lies too deep', () => {
  expect([2, 3].map((maxDepth) => routeOn('....', at(3, 0), { maxDepth }).reason)).toEqual(['too-deep', undefined])
})

test("the user's heuristic steers A*", () => {
  const expanded = (heuristic) => routeOn('......../......../........', at(7, 0), { heuristic }).expanded
  expect(expanded((from, goal) => Math.abs(goal.x - from.x) + Math.abs(goal.y - from.y))).toBe(7)
  expect(expanded(() => 0)).toBeGreaterThan(14)
})

test.each([
  [{ heuristic: () => NaN }, /heuristic.*NaN/],
  [{ heuristic: 'octile', algorithm: 'dijkstra' }, /heuristic needs "a-star"/],
  [{ maxDepth: 3, algorithm: 'a-star' }, /maxDepth needs/],
  [{ fewestTurns: true, algorithm: 'depth-first' }, /fewestTurns needs/],
  [{ speeds: { water: -1 } }, /speed on "water"/],
  [{ canPass: () => true }, /for graphs/],
])('%j is refused', (options, message) => {
  expect(errorOf(() => routeOn('...', at(2, 0), options))).toMatchObject({
    code: 'invalid-option',
    message: expect.stringMatching(message),
  })
})

test('findNearest goes to the cheapest cell that passes a test', () => {
  const world = worldOf('.#=/.../..=')
  expect(trace(findNearest(world, at(0, 0), ({ terrain }) => terrain === 'road')).endsWith('2,2')).toBe(true)
  expect(findNearest(world, at(0, 0), ({ terrain }) => terrain === 'water')).toMatchObject({
    status: 'unreachable',
    reason: 'no-goal',
  })
})

test('a depth-first forest has a tree for each part, and goes deep before wide', () => {
  const world = worldOf('..#./..#.')
  const trees = depthFirstForest(world, { movement: 'orthogonal' })
  expect(trees.map((tree) => tree.map(({ parent }) => parent))).toEqual([
    [null, 0, 1, 2],
    [null, 4],
  ])
  expect(numbering(world, { visits: trees.flat() })).toEqual([' 0  1  .  4', ' 3  2  .  5'])
})

describe('stepping', () => {
  const MAZE = '.#.../.#.#./...#.'

  test.each(ALL)('%s expands one node a step, and tells of each', (algorithm) => {
    const world = worldOf(MAZE, { cellSize: 2 })
    prepare(world)
    const events = []
    const search = startSearch(world, at(1, 1), at(9, 5), { algorithm, onEvent: (event) => events.push(event) })
    for (let steps = 1; search.step() === undefined; steps++)
      expect([search.status, search.expanded]).toEqual(['running', steps])
    expect([search.status, search.route.cost]).toEqual(['done', expect.closeTo(20)])
    expect(events[0]).toEqual({ type: 'opened', position: at(1, 1), number: 0, parent: null, cost: 0 })
    expect(events.filter(({ type }) => type === 'expanded')).toHaveLength(search.route.expanded)
    expect(events.find(({ position }) => position.x === 1 && position.y === 5).cost).toBe(4)
  })

  test('a cheaper way to a node is told as an improvement', () => {
    const events = []
    startSearch(worldOf('.~~/...'), at(0, 0), at(2, 0), {
      algorithm: 'dijkstra',
      costs: { water: 1.2, ground: 0.1 },
      onEvent: (event) => events.push(event),
    }).step(Infinity)
    expect(events.filter(({ type }) => type === 'improved').map(({ position }) => position)).toEqual([at(2, 0)])
  })

  test('a step can be limited by time', () => {
    const search = startSearch(worldOf('.'.repeat(500)), at(0, 0), at(499, 0), { algorithm: 'dijkstra' })
    expect([search.step({ milliseconds: 0 }), search.expanded > 0]).toEqual([undefined, true])
    expect(search.step({ milliseconds: 60_000 }).length).toBe(499)
  })

  test('a canceled search gives no route', () => {
    const search = startSearch(worldOf(MAZE), at(0, 0), at(4, 2))
    search.step()
    search.cancel()
    expect([search.step(Infinity), search.status, search.route]).toEqual([undefined, 'canceled', undefined])
  })

  test("a throw in one of the user's functions cancels it, and leaves later queries right", () => {
    const world = worldOf('.....', { hex: 'odd-rows' })
    const search = startSearch(world, at(0, 0), at(4, 0), { heuristic: ({ x }) => (x === 2 ? NaN : 0) })
    expect(errorOf(() => search.step(9)).code).toBe('invalid-option')
    expect([search.status, search.step(9), findRoute(world, at(0, 0), at(4, 0)).length]).toEqual([
      'canceled',
      undefined,
      4,
    ])
  })

  test.each(['onEvent', 'onRestart'])('an edit from %s gives no stale route', (listener) => {
    const world = worldOf('...../.....')
    const search = startSearch(world, at(0, 0), at(4, 0), {
      [listener]: () => world.fillTerrain(at(2, 0), at(2, 1), 'wall'),
    })
    world.setTerrain(at(0, 1), 'water')
    expect([search.step(99), search.step(99).status]).toEqual([undefined, 'unreachable'])
  })

  test('a goal node that is removed makes it unreachable', () => {
    const graph = new Graph()
    graph.addEdge(graph.addNode({ id: 'a' }), graph.addNode({ id: 'b' }))
    const search = startSearch(graph, 'a', 'b')
    graph.removeNode('b')
    expect(search.step(9)).toMatchObject({ status: 'unreachable', message: expect.stringMatching(/"b".*removed/) })
  })

  test('it ends on a map that is edited before every step', () => {
    const world = worldOf(`${'.'.repeat(100)}/${'#'.repeat(100)}`)
    const search = startSearch(world, at(0, 0), at(99, 0), { algorithm: 'dijkstra' })
    const expanded: number[] = []
    for (let frame = 0; frame < 20 && search.status === 'running'; frame++) {
      world.setTerrain(at(0, 1), frame % 2 === 0 ? 'ground' : 'wall')
      search.step()
      expanded.push(search.expanded)
    }
    expect(expanded.slice(0, 10)).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 2, 4])
    expect(search.route?.length).toBe(99)
  })

  test('after an edit it starts over, from where it was first asked to', () => {
    const world = worldOf(MAZE)
    const sprite = at(0, 0)
    let restarts = 0
    const search = startSearch(world, sprite, at(4, 2), { onRestart: () => restarts++ })
    search.step(2)
    sprite.x = 4
    world.setTerrain(at(3, 2), 'ground')
    expect([trace(search.step(Infinity)), restarts]).toEqual(['0,0 0,2 4,2', 1])
  })
})
