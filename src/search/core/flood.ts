import { MinHeap } from '../../base/min-heap.js'

/** Node n has the arcs from `bounds[2n]` to `bounds[2n + 1]` leading out, and from there to `bounds[2n + 2]` in. */
export interface PackedArcs {
  readonly bounds: Int32Array
  readonly others: Int32Array
  readonly costs: Float64Array
}

/** By node, counted from `first`: its cost, which must be `Infinity` before, and the arc by which it was reached. */
interface Flooded {
  readonly first: number
  readonly costs: Float64Array
  readonly arcs?: Int32Array
}

/** Dijkstra's algorithm over a still graph, for building tables. Returns the nodes that it reached, nearest first. */
export function flood(graph: PackedArcs, source: number, along: 'out' | 'both', flooded: Flooded): number[] {
  const { bounds, others, costs: arcCosts } = graph
  const { first, costs, arcs } = flooded
  const [heap, reached] = [new MinHeap(), [] as number[]]
  costs[source] = 0
  for (heap.push(source, 0); heap.size > 0; ) {
    const costHere = heap.topKey
    const node = heap.pop()
    if (costHere > costs[node]) continue
    reached.push(node)
    const bound = 2 * (first + node)
    for (let arc = bounds[bound], end = bounds[bound + (along === 'out' ? 1 : 2)]; arc < end; arc++) {
      const other = others[arc] - first
      const cost = costHere + arcCosts[arc]
      if (cost >= costs[other]) continue
      costs[other] = cost
      if (arcs !== undefined) arcs[other] = arc
      heap.push(other, cost)
    }
  }
  return reached
}
