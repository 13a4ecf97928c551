/**
 * Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008).
 *
 * Nodes are removed one by one, the least important first, and a shortcut replaces each cheapest route that led through
 * a removed node. A cheapest route then only climbs in rank and descends again, which a search can follow quickly.
 */
import { grown } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import { Adjacency, type ArcList } from './adjacency.js'
import { WitnessSearch } from './witness-search.js'

/** A contracted graph. Its nodes are numbered by rank, and each keeps only its arcs to higher ones. */
export interface Hierarchy {
  readonly symmetric: boolean
  /** The rank of each node of the original graph. */
  readonly ranks: Int32Array
  /** Rank r has the arcs from `bounds[2r]` to `bounds[2r + 1]` leading out, and from there to `bounds[2r + 2]` in. */
  readonly bounds: Int32Array
  /** The higher end of each arc, as a rank. */
  readonly others: Int32Array
  readonly costs: Float64Array
  /**
   * Two numbers an arc. For a shortcut: the arc between its middle and its lower end, then that between its middle and
   * its higher end. For an original arc: its lower and its higher end as nodes of the original graph, with all bits
   * flipped.
   */
  readonly parts: Int32Array
}

const T = globalThis as unknown as Record<string, number>
/** How many neighbors weigh as much as one level. Favoring low levels spreads the contraction evenly over the map. */
const LEVEL_WEIGHT = T.LEVEL ?? 1

export function contract(graph: ArcList): Hierarchy {
  return new Contraction(graph).run()
}

class Contraction {
  private readonly outgoing: Adjacency
  private readonly incoming: Adjacency
  private readonly witnesses: WitnessSearch
  /** The longest chain of removed nodes below each node. */
  private readonly levels: Int32Array
  private readonly ranks: Int32Array
  private readonly bounds: Int32Array
  private others = new Int32Array(1024)
  private costs = new Float64Array(1024)
  private parts = new Int32Array(2048)
  private arcCount = 0

  constructor(private readonly graph: ArcList) {
    const { nodeCount, tails, heads, costs, symmetric } = graph
    const outDegrees = new Int32Array(nodeCount)
    const inDegrees = symmetric ? outDegrees : new Int32Array(nodeCount)
    for (const tail of tails) outDegrees[tail]++
    for (const head of heads) inDegrees[head]++
    this.outgoing = new Adjacency(outDegrees)
    this.incoming = symmetric ? this.outgoing : new Adjacency(inDegrees)
    for (let arc = 0; arc < tails.length; arc++) {
      if (tails[arc] !== heads[arc]) this.connect(tails[arc], heads[arc], costs[arc], ~tails[arc], ~heads[arc])
    }
    this.witnesses = new WitnessSearch(this.outgoing, this.incoming)
    this.levels = new Int32Array(nodeCount)
    this.ranks = new Int32Array(nodeCount).fill(-1)
    this.bounds = new Int32Array(2 * nodeCount + 1)
  }

  run(): Hierarchy {
    const { ranks, bounds } = this
    const queue = new MinHeap()
    for (let node = 0; node < ranks.length; node++) queue.push(node, this.priorityOf(node))
    for (let rank = 0; rank < ranks.length; ) {
      const queuedAt = queue.topKey
      const node = queue.pop()
      const priority = this.priorityOf(node)
      if (priority > queuedAt && priority > queue.topKey) queue.push(node, priority)
      else this.remove(node, rank++)
    }
    const { arcCount } = this
    return {
      symmetric: this.graph.symmetric,
      ranks,
      bounds,
      others: this.others.subarray(0, arcCount).map((node) => ranks[node]),
      costs: this.costs.slice(0, arcCount),
      parts: this.parts.slice(0, 2 * arcCount),
    }
  }

  private priorityOf(node: number): number {
    return (this.outgoing.degreeOf(node) + this.incoming.degreeOf(node)) / 2 + LEVEL_WEIGHT * this.levels[node]
  }

  private remove(node: number, rank: number): void {
    const { outgoing, incoming, witnesses, bounds } = this
    const { symmetric } = this.graph
    this.ranks[node] = rank
    const firstOut = this.freeze(outgoing, node)
    bounds[2 * rank + 1] = this.arcCount
    const firstIn = symmetric ? firstOut : this.freeze(incoming, node)
    bounds[2 * rank + 2] = this.arcCount
    this.detach(node, outgoing, incoming)
    if (!symmetric) this.detach(node, incoming, outgoing)

    const outStart = outgoing.starts[node]
    for (let offset = 0; offset < incoming.degreeOf(node); offset++) {
      const arcIn = firstIn + offset
      const source = this.others[arcIn]
      witnesses.run(source, node, this.costs[arcIn], symmetric ? outStart + offset + 1 : outStart)
      for (let at = 0; at < witnesses.unwitnessed.length; at++) {
        const arcOut = firstOut + witnesses.unwitnessed.items[at] - outStart
        this.connect(source, this.others[arcOut], this.costs[arcIn] + this.costs[arcOut], arcIn, arcOut)
      }
    }
  }

  private connect(tail: number, head: number, cost: number, tailPart: number, headPart: number): void {
    this.outgoing.offer(tail, head, cost, tailPart, headPart)
    this.incoming.offer(head, tail, cost, headPart, tailPart)
  }

  /** Takes a node out of the lists of the neighbors on one side of it. */
  private detach(node: number, side: Adjacency, facing: Adjacency): void {
    const { levels } = this
    for (let arc = side.starts[node]; arc < side.ends[node]; arc++) {
      const neighbor = side.others[arc]
      facing.remove(neighbor, node)
      levels[neighbor] = Math.max(levels[neighbor], levels[node] + 1)
    }
  }

  /** Copies a node's arcs into the hierarchy, and returns where they start. */
  private freeze(side: Adjacency, node: number): number {
    const first = this.arcCount
    for (let arc = side.starts[node]; arc < side.ends[node]; arc++) {
      const frozen = this.arcCount++
      if (frozen === this.others.length) {
        this.others = grown(this.others)
        this.costs = grown(this.costs)
        this.parts = grown(this.parts)
      }
      this.others[frozen] = side.others[arc]
      this.costs[frozen] = side.costs[arc]
      this.parts[2 * frozen] = side.parts[2 * arc]
      this.parts[2 * frozen + 1] = side.parts[2 * arc + 1]
    }
    return first
  }
}

export const OUT = 0
export const IN = 1
export type Side = typeof OUT | typeof IN

/** The place in `bounds` at which a rank's arcs on one side start. They end at the next place. */
export function boundOf(hierarchy: Hierarchy, rank: number, side: Side): number {
  return hierarchy.symmetric ? 2 * rank : 2 * rank + side
}
