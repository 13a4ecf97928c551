import { pop, push } from '../harness/heap.js'

const isCheaper = (a, b) => a.cost < b.cost

/** Dijkstra's algorithm on a scene's graph, as a function of two points. */
export function cheapestCostOn(graph) {
  const best = new Float64Array(graph.size)
  return (from, to) => {
    const [start, goal] = [from, to].map(graph.nodeOf)
    const heap = [{ node: start, cost: 0 }]
    best.fill(Infinity)
    best[start] = 0
    while (heap.length > 0) {
      const { node, cost } = pop(heap, isCheaper)
      if (node === goal) return cost
      if (cost > best[node]) continue
      graph.forEachArc(node, (next, arcCost) => {
        if (cost + arcCost >= best[next]) return
        best[next] = cost + arcCost
        push(heap, { node: next, cost: best[next] }, isCheaper)
      })
    }
    return Infinity
  }
}

/** The nodes of each component, and each node's index in that list, which is -1 for a blocked one. */
export function componentsOf(graph) {
  const labels = new Int32Array(graph.size).fill(-1)
  const components = []
  for (let first = 0; first < graph.size; first++) {
    if (labels[first] >= 0 || !graph.isOpen(first)) continue
    const nodes = []
    const reach = (node) => {
      if (labels[node] >= 0) return
      labels[node] = components.length
      nodes.push(node)
    }
    reach(first)
    for (const node of nodes) graph.forEachArc(node, reach)
    components.push(nodes)
  }
  return { labels, components }
}
