export const lengthOf = ({ xs, ys }, a, b) => Math.sqrt((xs[a] - xs[b]) ** 2 + (ys[a] - ys[b]) ** 2)

/** The cost of the cheapest route between two nodes of a city, or Infinity. */
export function cheapestCost(city, from, to) {
  const { firstExit, exits } = city
  const best = new Float64Array(city.xs.length).fill(Infinity)
  const heap = [{ node: from, cost: 0 }]
  best[from] = 0
  while (heap.length > 0) {
    const { node, cost } = pop(heap)
    if (node === to) return cost
    if (cost > best[node]) continue
    for (let exit = firstExit[node]; exit < firstExit[node + 1]; exit++) {
      const next = exits[exit]
      const nextCost = cost + lengthOf(city, node, next)
      if (nextCost >= best[next]) continue
      best[next] = nextCost
      push(heap, { node: next, cost: nextCost })
    }
  }
  return Infinity
}

function push(heap, entry) {
  let hole = heap.length
  for (; hole > 0 && heap[(hole - 1) >> 1].cost > entry.cost; hole = (hole - 1) >> 1) heap[hole] = heap[(hole - 1) >> 1]
  heap[hole] = entry
}

function pop(heap) {
  const [top] = heap
  const last = heap.pop()
  let hole = 0
  for (let child = 1; child < heap.length; child = 2 * hole + 1) {
    if (child + 1 < heap.length && heap[child + 1].cost < heap[child].cost) child++
    if (heap[child].cost >= last.cost) break
    heap[hole] = heap[child]
    hole = child
  }
  if (heap.length > 0) heap[hole] = last
  return top
}
