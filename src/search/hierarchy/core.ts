import type { MinHeap } from '../../base/min-heap.js'
import type { Climb } from './climb.js'
import type { Hierarchy } from './hierarchy.js'

/** Where the best route so far passes from the start's climb to the goal's, and its cost. */
export interface Meeting {
  rank: number
  cost: number
}

/** What a route costs at least from the start to a node of the original graph, and from there to the goal. */
export interface LowerBounds {
  fromStart(node: number): number
  toGoal(node: number): number
}

/** A way to cross the nodes that were not contracted. */
export interface Core {
  /**
   * If a route through the core beats the meeting, carries the start's climb on to where that route leaves the core and
   * moves the meeting there. Returns how many nodes it expanded, or `Infinity` if that would be more than `limit`.
   */
  cross(fromStart: Climb, fromGoal: Climb, meeting: Meeting, limit: number, bounds?: LowerBounds): number
}

/**
 * Dijkstra's algorithm over the whole core, whose nodes are numbered from its first rank. `costs` must hold `Infinity`.
 * `arcs` gets the arc by which each node was reached.
 */
export function floodCore(
  hierarchy: Hierarchy,
  source: number,
  along: 'out' | 'both',
  { costs, arcs, heap }: { costs: Float64Array; arcs: Int32Array; heap: MinHeap },
): void {
  const { bounds, others, costs: arcCosts, firstCoreRank } = hierarchy
  costs[source] = 0
  heap.push(source, 0)
  while (heap.size > 0) {
    const costHere = heap.topKey
    const node = heap.pop()
    if (costHere > costs[node]) continue
    const bound = 2 * (firstCoreRank + node)
    for (let arc = bounds[bound], end = bounds[bound + (along === 'out' ? 1 : 2)]; arc < end; arc++) {
      const other = others[arc] - firstCoreRank
      const cost = costHere + arcCosts[arc]
      if (cost >= costs[other]) continue
      costs[other] = cost
      arcs[other] = arc
      heap.push(other, cost)
    }
  }
}
