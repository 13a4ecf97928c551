import { IntList } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import type { Adjacency } from './adjacency.js'

/** Looks for routes that avoid a node and cost no more than those through it, which make shortcuts needless. */
export class WitnessSearch {
  /** After `run`: the arcs out of the avoided node whose ends have no witness. */
  readonly unwitnessed = new IntList()
  private readonly costs: Float64Array
  private readonly touched = new IntList()
  private readonly heap = new MinHeap()

  constructor(
    private readonly outgoing: Adjacency,
    private readonly incoming: Adjacency,
  ) {
    this.costs = new Float64Array(outgoing.starts.length).fill(Infinity)
  }

  /**
   * Checks the routes from `source` into `avoided`, at `costIn`, and out again by its arcs from `firstArc` on.
   * It gives up after scanning `scanLimit` arcs, which can only add a needless shortcut.
   */
  run(source: number, avoided: number, costIn: number, firstArc: number, scanLimit: number): void {
    const { outgoing, unwitnessed, costs, touched, heap } = this
    unwitnessed.length = 0
    for (let arc = firstArc; arc < outgoing.ends[avoided]; arc++) unwitnessed.push(arc)
    if (unwitnessed.length === 0) return
    // No cost is below this, so nothing is relaxed into the avoided node; NaN compares false with everything.
    costs[avoided] = NaN
    costs[source] = 0
    touched.push(source)
    heap.size = 0
    this.scan(source, Infinity)
    const bound = this.dropWitnessed(costIn)
    if (unwitnessed.length > 0 && heap.size > 0) {
      for (let scanned = 0; scanned < scanLimit && heap.topKey <= bound; ) {
        const key = heap.topKey
        const node = heap.pop()
        if (key === costs[node]) scanned += this.scan(node, bound)
      }
      this.dropWitnessed(costIn)
    }
    costs[avoided] = Infinity
    while (touched.length > 0) costs[touched.pop()] = Infinity
  }

  private scan(node: number, bound: number): number {
    const { costs, outgoing } = this
    const { others, costs: arcCosts } = outgoing
    const costHere = costs[node]
    for (let arc = outgoing.starts[node], end = outgoing.ends[node]; arc < end; arc++) {
      const other = others[arc]
      const cost = costHere + arcCosts[arc]
      if (!(cost < costs[other] && cost <= bound)) continue
      if (costs[other] === Infinity) this.touched.push(other)
      costs[other] = cost
      this.heap.push(other, cost)
    }
    return outgoing.degreeOf(node)
  }

  /** Keeps the targets that are not reached cheaply enough, even by one more arc. Returns the dearest one's cost. */
  private dropWitnessed(costIn: number): number {
    const { unwitnessed, outgoing } = this
    let kept = 0
    let dearest = 0
    for (let at = 0; at < unwitnessed.length; at++) {
      const arc = unwitnessed.items[at]
      const cost = costIn + outgoing.costs[arc]
      if (this.reaches(outgoing.others[arc], cost)) continue
      unwitnessed.items[kept++] = arc
      if (cost > dearest) dearest = cost
    }
    unwitnessed.length = kept
    return dearest
  }

  private reaches(target: number, cost: number): boolean {
    const { costs, incoming } = this
    if (costs[target] <= cost) return true
    const { others, costs: arcCosts } = incoming
    for (let arc = incoming.starts[target], end = incoming.ends[target]; arc < end; arc++) {
      if (costs[others[arc]] + arcCosts[arc] <= cost) return true
    }
    return false
  }
}
