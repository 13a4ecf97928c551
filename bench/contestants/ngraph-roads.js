import createGraph from 'ngraph.graph'
import { aStar, nba } from 'ngraph.path'

function distance(a, b) {
  const dx = a.data.x - b.data.x
  const dy = a.data.y - b.data.y
  return Math.sqrt(dx * dx + dy * dy)
}

// Lengths come from the positions, because a number on each link would add to its memory.
const OPTIONS = { distance, heuristic: distance }

export function setUp({ xs, ys, ends }) {
  const graph = createGraph()
  for (let node = 0; node < xs.length; node++) graph.addNode(node, { x: xs[node], y: ys[node] })
  for (let at = 0; at < ends.length; at += 2) graph.addLink(ends[at], ends[at + 1])
  const finderOf = (finder) => ({
    find: ({ from, to }) => finder.find(from, to),
    read: (nodes) => ({ nodes: nodes.map(({ id }) => id).reverse() }),
  })
  return { 'ngraph.path A*': finderOf(aStar(graph, OPTIONS)), 'ngraph.path NBA*': finderOf(nba(graph, OPTIONS)) }
}
