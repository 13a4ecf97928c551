import assert from 'node:assert/strict'
import { test } from 'vitest'
import { Graph } from '../../src/index.js'
import { soak } from '../support/depth.js'

function pair(options) {
  const graph = new Graph(options)
  graph.addEdge(graph.addNode({ id: 'a' }), graph.addNode({ position: { x: 3, y: 4 }, data: ['key'] }))
  return graph
}

test('automatic ids count from 0, pass given ones, and are never used again', () => {
  const graph = new Graph()
  assert.deepEqual([graph.addNode(), graph.addNode({ id: '1' }), graph.addNode()], [0, '1', 1])
  graph.removeNode(1)
  assert.deepEqual([graph.addNode(), graph.addNode({ id: 7 }), graph.addNode()], [2, 7, 8])
  assert.deepEqual([graph.hasNode(1), graph.hasNode('1'), graph.hasNode(3), graph.nodeCount], [false, true, false, 5])
})

test('a default cost follows a moved node, and a given one stays', () => {
  const graph = pair()
  assert.deepEqual(graph.edge(0, 'a'), { from: 0, to: 'a', cost: 5, terrain: 'ground', costIsLength: true })
  graph.updateNode(0, { position: { x: 3, y: 4, z: 12 } })
  assert.deepEqual(graph.node(0), { id: 0, position: { x: 3, y: 4, z: 12 }, data: ['key'] })
  assert.equal(graph.edge('a', 0).cost, 13)
  graph.updateEdge('a', 0, { cost: 0 })
  graph.updateNode(0, { position: { x: 1, y: 0 } })
  assert.equal(graph.edge('a', 0).cost, 0)
  graph.updateEdge('a', 0, { cost: null })
  assert.equal(graph.edge('a', 0).cost, 1)
})

test.each([
  ['invalid-cost', /between 0 and 0 is negative \(-1\)/, (graph) => graph.addEdge(0, 0, { cost: -1 })],
  ['invalid-cost', /NaN/, (graph) => graph.updateEdge('a', 0, { cost: NaN, terrain: 'wall' })],
  ['unknown-terrain', /"lava"/, (graph) => graph.updateEdge('a', 0, { cost: 1, terrain: 'lava' })],
  ['unknown-node', /no node "b"/, (graph) => graph.addEdge('a', 'b')],
  ['unknown-node', /a number and a text/, (graph) => graph.removeNode('0')],
  ['unknown-edge', /between "a" and "a"/, (graph) => graph.removeEdge('a', 'a')],
  ['duplicate', /between 0 and "a"/, (graph) => graph.addEdge(0, 'a')],
  ['duplicate', /node "a"/, (graph) => graph.addNode({ id: 'a' })],
  ['invalid-argument', /NaN/, (graph) => graph.addNode({ id: NaN })],
  ['invalid-point', /node 1/, (graph) => graph.addNode({ position: { x: 1 } })],
  ['invalid-point', /node 0/, (graph) => graph.updateNode(0, { data: 1, position: { x: 1, y: 1, z: NaN } })],
  ['unknown-option', /"weight"/, (graph) => graph.addEdge(0, 0, { weight: 1 })],
])('%s (%s) changes nothing', (code, message, misuse) => {
  const graph = pair()
  const contents = () => [graph.nodes(), graph.edges(), graph.version]
  const before = contents()
  assert.throws(() => misuse(graph), { code, message })
  assert.deepEqual(contents(), before)
  assert.equal(graph.addNode(), 1)
})

test('an adjacency matrix comes back as it went in', () => {
  const matrix = [
    [2, 0, Infinity],
    [Infinity, Infinity, 7],
    [1, 3, Infinity],
  ]
  assert.deepEqual(Graph.fromMatrix(matrix, { directed: true }).toMatrix(), matrix)
  assert.equal(Graph.fromMatrix(matrix, { directed: true, noEdge: 0 }).edgeCount, 4)
  const graph = pair()
  assert.deepEqual(Graph.fromMatrix(graph.toMatrix(), { nodes: graph.nodes() }).nodes(), graph.nodes())
  assert.throws(() => Graph.fromMatrix(matrix), /matrix\[0\]\[1\] differs.*directed: true/)
  assert.throws(() => Graph.fromMatrix([[1, 2], [2]]), /row 1/)
  assert.throws(() => Graph.fromMatrix([[-1]]), /matrix\[0\]\[0\] is negative/)
})

soak.each([false, true])('a hub takes and loses 100,000 edges (directed: %s)', (directed) => {
  const graph = new Graph({ directed })
  const hub = graph.addNode()
  for (let x = 1; x <= 100_000; x++) graph.addEdge(hub, graph.addNode({ position: { x, y: 0 } }))
  for (let id = 100_000; id > 0; id -= 2) graph.removeNode(id)
  assert.deepEqual([graph.edgeCount, graph.edge(hub, 77_777).cost], [50_000, 77_777])
  graph.removeNode(hub)
  assert.equal(graph.edgeCount, 0)
})
