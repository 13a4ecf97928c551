import { IntList } from '../../base/arrays.js'
import { bitSet, lowestBit } from '../../base/bits.js'
import { boundOf, type Hierarchy, IN, OUT, type Side, stepOf } from './hierarchy.js'

/**
 * One half of a query: the costs from its seeds to every node above them, up to the core.
 * Arcs only lead up, so it takes the nodes in order of rank from a bit set and needs no heap.
 */
export class Climb {
  /** By rank. `Infinity` where the climb has not come. */
  readonly costs: Float64Array
  /** The nodes below the core that were reached, and the core nodes. */
  readonly below = new IntList()
  readonly entries = new IntList()
  /** For each node reached, the step that led there and the node it came from. For a seed, -1 and the seed's tag. */
  readonly steps: Int32Array
  readonly parents: Int32Array
  private readonly waiting: Int32Array
  /** One bit for each word of `waiting` that is not 0. */
  private readonly waitingWords: Int32Array

  constructor(
    private readonly hierarchy: Hierarchy,
    private readonly side: Side,
  ) {
    const { firstCoreRank } = hierarchy
    const nodeCount = hierarchy.ranks.length
    this.costs = new Float64Array(nodeCount).fill(Infinity)
    this.steps = new Int32Array(nodeCount)
    this.parents = new Int32Array(nodeCount)
    this.waiting = bitSet(firstCoreRank)
    this.waitingWords = bitSet(firstCoreRank >> 5)
  }

  reset(): void {
    const { costs, below, entries, waiting } = this
    while (below.length > 0) {
      const rank = below.pop()
      costs[rank] = Infinity
      waiting[rank >> 5] = 0
      this.waitingWords[rank >> 10] = 0
    }
    while (entries.length > 0) costs[entries.pop()] = Infinity
  }

  /** Lets the climb start at a node of the original graph. `tag` is handed back for the seed that a route uses. */
  seed(node: number, cost: number, tag: number): void {
    const rank = this.hierarchy.ranks[node]
    if (cost < this.costs[rank]) this.improve(rank, cost, -1, tag)
  }

  /** Returns how many nodes it expanded, or `Infinity` if that would have been more than `limit`. */
  run(limit: number): number {
    const { waiting, waitingWords } = this
    let expanded = 0
    for (let group = 0; group < waitingWords.length; group++) {
      while (waitingWords[group] !== 0) {
        const index = (group << 5) + lowestBit(waitingWords[group])
        while (waiting[index] !== 0) {
          if (expanded++ >= limit) return Infinity
          const word = waiting[index]
          waiting[index] = word & (word - 1)
          this.expand((index << 5) + lowestBit(word))
        }
        waitingWords[group] &= ~(1 << index)
      }
    }
    return expanded
  }

  private expand(rank: number): void {
    const { hierarchy, costs, side } = this
    const { bounds, others, costs: arcCosts } = hierarchy
    const costHere = costs[rank]
    // A node that is cheaper to reach from above lies on no cheapest route that climbs through it.
    const facing = boundOf(hierarchy, rank, side === OUT ? IN : OUT)
    for (let arc = bounds[facing], end = bounds[facing + 1]; arc < end; arc++) {
      if (costs[others[arc]] + arcCosts[arc] < costHere) return
    }
    const bound = boundOf(hierarchy, rank, side)
    for (let arc = bounds[bound], end = bounds[bound + 1]; arc < end; arc++) {
      const cost = costHere + arcCosts[arc]
      if (cost < costs[others[arc]]) this.improve(others[arc], cost, stepOf(arc, side), rank)
    }
  }

  private improve(rank: number, cost: number, step: number, parent: number): void {
    if (this.costs[rank] === Infinity) {
      if (rank >= this.hierarchy.firstCoreRank) this.entries.push(rank)
      else {
        this.below.push(rank)
        this.waiting[rank >> 5] |= 1 << rank
        this.waitingWords[rank >> 10] |= 1 << (rank >> 5)
      }
    }
    this.costs[rank] = cost
    this.steps[rank] = step
    this.parents[rank] = parent
  }
}
