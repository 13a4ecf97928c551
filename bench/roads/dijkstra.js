import { pop, push } from '../harness/heap.js'

export const lengthOf = ({ xs, ys }, a, b) => Math.sqrt((xs[a] - xs[b]) ** 2 + (ys[a] - ys[b]) ** 2)

/** The cost of the cheapest route between two nodes of a city, or Infinity. */
export function cheapestCost(city, from, to) {
  const { firstExit, exits } = city
  const best = new Float64Array(city.xs.length).fill(Infinity)
  const heap = [{ node: from, cost: 0 }]
  best[from] = 0
  while (heap.length > 0) {
    const { node, cost } = pop(heap, precedes)
    if (node === to) return cost
    if (cost > best[node]) continue
    for (let exit = firstExit[node]; exit < firstExit[node + 1]; exit++) {
      const next = exits[exit]
      const nextCost = cost + lengthOf(city, node, next)
      if (nextCost >= best[next]) continue
      best[next] = nextCost
      push(heap, { node: next, cost: nextCost }, precedes)
    }
  }
  return Infinity
}

const precedes = (a, b) => a.cost < b.cost
