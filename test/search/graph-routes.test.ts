import assert from 'node:assert/strict'
import { test } from 'vitest'
import { findRoute, Graph, graphFromWorld, prepare, recordSearch, startSearch, World } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'

/** A chain through the given positions, with the ids a, b, c, … */
function chain(positions, options) {
  const graph = new Graph(options)
  const ids = positions.map(([x, y], at) => graph.addNode({ id: String.fromCharCode(97 + at), position: { x, y } }))
  for (let at = 1; at < ids.length; at++) graph.addEdge(ids[at - 1], ids[at])
  return graph
}

const corner = (options) =>
  chain(
    [
      [0, 0],
      [3, 0],
      [3, 4],
    ],
    options,
  )
const openGround = () => graphFromWorld(World.fromRows(Array(30).fill('.'.repeat(30))))

test('one-way edges lead one way', () => {
  const graph = corner({ directed: true })
  assert.deepEqual(findRoute(graph, 'a', 'c').nodes, ['a', 'b', 'c'])
  const back = findRoute(graph, 'c', 'a')
  assert.deepEqual([back.status, back.reason, back.points], ['unreachable', 'no-connection', []])
  assert.match(back.message, /"c".*"a"/)
})

test('an id means its own node, even where another has the same position', () => {
  const graph = chain([
    [0, 0],
    [0, 0],
    [0, 0],
  ])
  assert.deepEqual(findRoute(graph, 'c', 'b').nodes, ['c', 'b'])
})

test('terrain sets the speed for one query', () => {
  const graph = corner()
  graph.defineTerrain({ name: 'water', cost: 2 })
  graph.addEdge('a', 'c', { terrain: 'water' })
  prepare(graph)
  assert.equal(findRoute(graph, 'a', 'c', { speeds: { water: 5 } }).cost, 1)
  assert.equal(findRoute(graph, 'a', 'c', { forbid: ['ground'] }).cost, 10)
  assert.equal(findRoute(graph, 'a', 'c').cost, 7)
})

test('smoothing drops nodes where canPass allows, at the mean rate of what it replaces', () => {
  const graph = corner()
  graph.updateEdge('a', 'b', { cost: 10 })
  const route = findRoute(graph, 'a', 'c', { smooth: true, canPass: () => true })
  assert.deepEqual([route.nodes, route.length, route.cost], [['a', 'c'], 5, 10])
  assert.equal(findRoute(graph, 'a', 'c', { smooth: true, canPass: () => false }).cost, 14)
})

test('misuse is named', () => {
  const graph = corner()
  assert.throws(() => findRoute(graph, 'a', 'z'), { code: 'unknown-node', message: /"z"/ })
  assert.throws(() => findRoute(graph, 'a', 'c', { smooth: true }), /canPass/)
  assert.throws(() => findRoute(graph, 'a', 'c', { forbid: ['lava'] }), /graph has no terrain "lava"/)
  for (const options of [{ radius: 1 }, { footprint: { columns: 2, rows: 2 } }, { fewestTurns: true }]) {
    const message = new RegExp(Object.keys(options)[0])
    assert.throws(() => findRoute(graph, 'a', 'c', options), { code: 'unsupported', message })
  }
})

test('an empty graph has no routes', () => {
  const graph = new Graph()
  prepare(graph)
  assert.equal(findRoute(graph, { x: 0, y: 0 }, { x: 1, y: 1 }, { closest: true }).reason, 'start-outside')
})

test.each([false, true])('a budget is kept, and stepping gives the same route (prepared: %s)', (prepared) => {
  const graph = openGround()
  if (prepared) prepare(graph)
  const route = findRoute(graph, 31, 700)
  assert.deepEqual(findRoute(graph, 31, 700, { budget: route.expanded }), route)
  const short = findRoute(graph, 31, 700, { budget: route.expanded - 1 })
  assert.deepEqual([short.status, short.expanded], ['over-budget', route.expanded - 1])
  const searches = [startSearch(graph, 31, 700), startSearch(graph, 5, 880)]
  for (let steps = 0; steps < 2000; steps++) for (const search of searches) search.step(1)
  assert.deepEqual(searches[0].route, route)
})

test('a watched search shows every node of its route', () => {
  const { route, visits } = recordSearch(openGround(), 31, 700)
  assert(route.nodes.every((id) => visits.some(({ node }) => node === id)))
})

test('the heuristic recovers when a free edge is removed', () => {
  const graph = openGround()
  const { expanded } = findRoute(graph, 31, 700)
  graph.addEdge(30, 701, { cost: 0 })
  assert.equal(findRoute(graph, 31, 700).cost, 2)
  graph.removeEdge(30, 701)
  assert.equal(findRoute(graph, 31, 700).expanded, expanded)
})

test("a graph of a world's free cells has the world's costs", () => {
  const rows = ['..~.', '.#~.', '..~.']
  const options = { legend: { '~': { name: 'water', cost: 3 } } }
  const oneWay = World.fromRows(rows, options)
  oneWay.setBoundary({ x: 1, y: 0 }, { x: 0, y: 0 }, 'one-way')
  const worlds = [
    World.fromRows(rows, { ...options, cellSize: 32 }),
    World.fromRows(rows, { ...options, hex: 'odd-rows' }),
    World.fromVoxels([rows, rows], options),
    oneWay,
  ]
  for (const world of worlds) {
    for (const travel of [{}, { costs: { water: 0.5 } }]) {
      const graph = graphFromWorld(world, travel)
      assert.deepEqual([graph.nodeCount, graph.directed], [world.kind === 'voxel' ? 22 : 11, world === oneWay])
      for (const from of graph.nodes()) {
        for (const to of graph.nodes()) {
          assertClose(findRoute(graph, from.id, to.id).cost, findRoute(world, from.data, to.data, travel).cost)
        }
      }
    }
  }
})
