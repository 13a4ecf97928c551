import { lengthOf } from './dijkstra.js'

const ROUNDING = 1e-9

const isClose = (cost, other) => Math.abs(cost - other) <= ROUNDING * other

export const contestantInput = ({ xs, ys, ends }, firstQuery) => ({ xs, ys, ends, firstQuery })

/** Follows an answer road by road. Returns what is wrong with it, or `undefined` if it is valid and optimal. */
export function faultOf(city, query, { nodes, claimedCost }) {
  if (!nodes?.length) return 'no route'
  if (nodes[0] !== query.from || nodes.at(-1) !== query.to) return 'the route has other ends than the query'
  let cost = 0
  for (let at = 1; at < nodes.length; at++) {
    const [a, b] = [nodes[at - 1], nodes[at]]
    if (!city.exits.subarray(city.firstExit[a], city.firstExit[a + 1]).includes(b)) return `no road from ${a} to ${b}`
    cost += lengthOf(city, a, b)
  }
  if (claimedCost !== undefined && !isClose(claimedCost, cost)) {
    return `it claims a cost of ${claimedCost}, but its roads cost ${cost}`
  }
  return isClose(cost, query.cost) ? undefined : `it costs ${cost}, and the optimum is ${query.cost}`
}
