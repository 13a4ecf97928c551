import createGraph from 'ngraph.graph'
import { aStar, nba } from 'ngraph.path'
import { stepCost } from '../grid/steps.js'

// Links are undirected, so half of the eight directions make them all.
const EARLIER_NEIGHBORS = [
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
]

const OPTIONS = {
  distance: (_from, _to, link) => link.data,
  heuristic(a, b) {
    const dx = Math.abs(a.data.x - b.data.x)
    const dy = Math.abs(a.data.y - b.data.y)
    return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy)
  },
}

export function setUp({ map }) {
  const idOf = (x, y) => y * map.columns + x
  const graph = createGraph()
  for (let y = 0; y < map.rows; y++) {
    for (let x = 0; x < map.columns; x++) {
      if (map.costs[idOf(x, y)] === 0) continue
      graph.addNode(idOf(x, y), { x, y })
      for (const [dx, dy] of EARLIER_NEIGHBORS) {
        const cost = stepCost(map, x, y, dx, dy)
        if (cost < Infinity) graph.addLink(idOf(x, y), idOf(x + dx, y + dy), cost)
      }
    }
  }
  const finderOf = (finder) => ({
    find: ({ from, to }) => finder.find(idOf(from.x, from.y), idOf(to.x, to.y)),
    read: (nodes) => ({ points: nodes.map((node) => node.data).reverse() }),
  })
  return { 'ngraph.path A*': finderOf(aStar(graph, OPTIONS)), 'ngraph.path NBA*': finderOf(nba(graph, OPTIONS)) }
}
