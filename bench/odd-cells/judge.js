import { isSameCost, runCost } from '../grid/judge.js'

/** Walks a route over a scene's graph. Returns what is wrong with it, or `undefined` if it is valid and optimal. */
export function faultOf(graph, query, { status, points, legs, cost: claimedCost }) {
  if (status !== 'found') return 'no route'
  const { nodeOf } = graph
  if (nodeOf(points[0]) !== nodeOf(query.from) || nodeOf(points.at(-1)) !== nodeOf(query.to)) {
    return 'the route has other ends than the query'
  }
  let cost = 0
  for (const { start, end, mode } of legs) {
    const costOf = mode === 'walk' ? walkCost : linkCost
    for (let at = start; at < end; at++) cost += costOf(graph, points[at], points[at + 1])
  }
  if (!isSameCost(cost, claimedCost)) return `it claims a cost of ${claimedCost}, but its steps cost ${cost}`
  return isSameCost(cost, query.cost) ? undefined : `it costs ${cost}, and the optimum is ${query.cost}`
}

const walkCost = (graph, from, to) => (from.floor === to.floor ? runCost(graph.costOfStep, from, to) : Infinity)

function linkCost({ linksAt, nodeOf }, from, to) {
  return Math.min(...linksAt(nodeOf(from)).flatMap(([next, cost]) => (next === nodeOf(to) ? cost : [])))
}
