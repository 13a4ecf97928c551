import assert from 'node:assert/strict'
import { test } from 'vitest'
import { findRoute, Graph, prepare } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { soak } from '../support/depth.js'
import { distance, GraphModel } from '../support/graph-model.js'
import { forSeeds } from '../support/random.js'

const EXACT = [
  {},
  { algorithm: 'dijkstra' },
  { algorithm: 'bidirectional' },
  { algorithm: 'a-star' },
  ...['manhattan', 'octile', 'euclidean'].map((heuristic) => ({ algorithm: 'a-star', heuristic })),
]
const INEXACT = [
  { algorithm: 'breadth-first' },
  { algorithm: 'wavefront' },
  { algorithm: 'depth-first' },
  { algorithm: 'depth-limited', maxDepth: 100 },
]
const TRAVELERS = [{}, {}, { forbid: ['slide'] }, { costs: { road: 5, ground: 0.5 }, forbid: ['mud'] }]

function smallModel(random) {
  const nodeCount = random.between(1, 30)
  return new GraphModel(random, nodeCount, random.between(nodeCount >> 1, 3 * nodeCount))
}

test('under edits, exact searches match Floyd–Warshall, prepared or not, and the others give valid routes', () => {
  forSeeds(120, (random) => {
    const model = smallModel(random)
    const travel = random.pick(TRAVELERS)
    for (let round = 0; round < 8; round++) {
      for (let edits = random.between(0, 3); edits > 0; edits--) model.edit()
      if (random.chance(0.4)) prepare(model.graph, travel)
      const cheapest = model.floydWarshall(travel)
      const from = model.anyNode()
      const goals = Array.from({ length: random.pick([1, 1, 3]) }, () => model.anyNode())
      const least = Math.min(...goals.map((goal) => cheapest(from, goal)))
      for (const method of [...EXACT, ...INEXACT]) {
        const route = findRoute(model.graph, from, goals, { ...travel, ...method })
        assert.equal(route.status, least < Infinity ? 'found' : 'unreachable')
        if (least === Infinity) continue
        model.assertValid(route, from, travel)
        assert.equal(route.nodes.at(-1), goals[route.goalIndex])
        if (EXACT.includes(method)) assertClose(route.cost, least)
      }
    }
  })
})

test('closest and within end on the right node', () => {
  forSeeds(150, (random) => {
    const model = smallModel(random)
    model.edit()
    if (random.chance(0.5)) prepare(model.graph)
    const cheapest = model.floydWarshall()
    const [from, to] = [model.anyNode(), model.anyNode()]
    const gapOf = (id) => distance(model.positions.get(id), model.positions.get(to))
    const reachable = model.ids.filter((id) => cheapest(from, id) < Infinity)

    const closest = findRoute(model.graph, from, to, { closest: true })
    model.assertValid(closest, from)
    assert.equal(closest.status, reachable.includes(to) ? 'found' : 'partial')
    assertClose(gapOf(closest.nodes.at(-1)), Math.min(...reachable.map(gapOf)))

    const near = reachable.filter((id) => gapOf(id) <= 3.5)
    const within = findRoute(model.graph, from, to, { within: 3.5 })
    if (near.length === 0) assert.equal(within.status, 'unreachable')
    else assertClose(within.cost, Math.min(...near.map((id) => cheapest(from, id))))
  })
})

test('a point stands for the nearest node, however nodes come, go and move', () => {
  forSeeds(3, (random) => {
    const model = new GraphModel(random, 300, 0)
    for (let round = 0; round < 400; round++) {
      model.edit()
      const point = { x: 16 * random.next() - 2, y: 16 * random.next() - 2, z: random.between(0, 3) }
      const least = Math.min(...[...model.positions.values()].map((position) => distance(position, point)))
      assertClose(distance(findRoute(model.graph, point, point).points[0], point), least)
    }
  })
})

test('a graph lists what was put in it, also once a hub has made it keep an index', () => {
  forSeeds(20, (random) => {
    const model = new GraphModel(random, 60, 60)
    const hub = model.anyNode()
    for (const id of model.ids) if (random.chance(0.7)) model.addEdge(hub, id)
    for (let edits = 0; edits < 300; edits++) model.edit()
    const { graph } = model
    assert.deepEqual(new Set(graph.nodes().map(({ id }) => id)), new Set(model.ids))
    assert.deepEqual([graph.edgeCount, graph.edges().length], [model.edges.length, model.edges.length])
    for (const id of model.ids) {
      const leaving = model.edges.filter(({ from, to }) => from === id || (!graph.directed && to === id))
      const ends = leaving.map(({ from, to }) => (from === id ? to : from))
      assert.deepEqual(
        graph.edgesFrom(id).map(({ to }) => to),
        ends,
      )
      assert(ends.every((to) => graph.hasEdge(id, to)))
    }
  })
})

/** Streets with gaps and, if directed, one-way stretches. `tangles` adds edges that resist contraction. */
function town(random, directed, side, tangles) {
  const graph = new Graph({ directed })
  const join = (from, to) => {
    if (graph.hasEdge(from, to)) return
    graph.addEdge(from, to, { cost: random.chance(0.02) ? 0 : random.pick([1, 1 + 4 * random.next()]) })
  }
  for (let id = 0; id < side * side; id++) {
    graph.addNode({ position: { x: id % side, y: Math.floor(id / side) } })
    for (const other of [id % side > 0 ? id - 1 : -1, id - side]) {
      if (other < 0 || random.chance(0.25)) continue
      if (random.chance(0.85)) join(id, other)
      if (random.chance(0.85)) join(other, id)
    }
  }
  for (let count = 0; count < tangles; count++)
    join(random.between(0, side * side - 1), random.between(0, side * side - 1))
  return graph
}

soak.each([
  ['an undirected town', false, 0],
  ['a directed town', true, 0],
  ['an undirected tangle, whose core needs landmarks,', false, 9000],
  ['a directed tangle, whose core needs landmarks,', true, 18000],
])('preparing %s never changes a cost', (_, directed, tangles) => {
  forSeeds(1, (random) => {
    const graph = town(random, directed, 55, tangles)
    const anyNode = () => random.between(0, graph.nodeCount - 1)
    const queries = Array.from({ length: 50 }, () => [
      anyNode(),
      random.chance(0.7) ? anyNode() : [anyNode(), anyNode()],
    ])
    const before = queries.map(([from, to]) => findRoute(graph, from, to))
    prepare(graph)
    queries.forEach(([from, to], at) => {
      const expected = findRoute(graph, from, to, { algorithm: 'dijkstra' })
      for (const route of [before[at], findRoute(graph, from, to)]) {
        assert.equal(route.status, expected.status)
        if (route.status !== 'found') continue
        assertClose(route.cost, expected.cost)
        assert.deepEqual([route.nodes[0], route.nodes.at(-1)], [from, [to].flat()[route.goalIndex]])
        assert(route.nodes.slice(1).every((id, step) => graph.hasEdge(route.nodes[step], id)))
      }
    })
  })
})

soak('a corridor of a million nodes overflows no stack', { timeout: 60_000 }, () => {
  const last = 999_999
  const graph = new Graph()
  for (let x = 0; x <= last; x++) {
    graph.addNode({ position: { x, y: 0 } })
    if (x > 0) graph.addEdge(x - 1, x)
  }
  for (const method of [...EXACT.slice(0, 4), ...INEXACT.slice(0, 3), { algorithm: 'depth-limited', maxDepth: last }]) {
    assert.equal(findRoute(graph, 0, last, method).cost, last)
  }
  assert(findRoute(graph, 500_000, 500_010).expanded < 300)
  prepare(graph)
  assert.equal(findRoute(graph, last, 0).nodes.length, last + 1)
})
