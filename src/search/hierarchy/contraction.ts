/**
 * Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008).
 *
 * Nodes are removed one by one, the least important first, and a shortcut replaces each cheapest route that led through
 * a removed node. A cheapest route then only climbs in rank and descends again, which a search can follow quickly.
 */
import { grown, IntList } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import { Adjacency, type ArcList } from './adjacency.js'
import type { Hierarchy } from './hierarchy.js'
import { WitnessSearch } from './witness-search.js'

/** How many neighbors weigh as much as one level. Favoring low levels spreads the contraction evenly over the map. */
const LEVEL_WEIGHT = 3

/** The hierarchy seldom has more arcs than this for each of the graph's. */
const ARCS_PER_EDGE = 5

/** Which nodes may be removed, and how hard to look for witnesses. */
interface Limits {
  readonly degree: number
  /** Shortcuts added for each arc removed. */
  readonly growth: number
  /** Arcs that one witness search may scan beyond routes of two arcs. */
  readonly scan: number
}

/** Removing only the cheap nodes takes time in line with the graph's size, and leaves a sparse core. */
const THRIFTY: Limits = { degree: 14, growth: 2, scan: 0 }

/** Looking for witnesses from the first takes longer, and leaves fewer shortcuts to store. */
const SPARING: Limits = { ...THRIFTY, scan: 200 }

/** If the core is then at most this many times too large, it is worth the work to get it down to size. */
const WITHIN_REACH = 4
const GENEROUS: Limits = { degree: 48, growth: 3, scan: 300 }

/** Where the graph is as thin as a maze, climbing costs less than a table does, so such nodes go even from a small core. */
const FREE: Limits = { degree: 5, growth: 1.5, scan: 100 }
const SMALLEST_CORE = 32

export interface ContractionAim {
  readonly coreSize: number
  /** The largest core that is worth extra work to reach. */
  readonly tableSize: number
  /** Whether to spend time on saving memory. */
  readonly isLean: boolean
}

/** Contracts until `coreSize` nodes are left, or until going on would make the graph dense. */
export function contract(graph: ArcList, aim: ContractionAim): Hierarchy {
  const hierarchy = new Contraction(graph).run(aim)
  return aim.isLean ? trimmed(hierarchy) : hierarchy
}

/** A copy without the spare room that contracting left. It lowers the memory that is kept, and raises the peak. */
function trimmed(hierarchy: Hierarchy): Hierarchy {
  const { others, costs, parts } = hierarchy
  return { ...hierarchy, others: others.slice(), costs: costs.slice(), parts: parts.slice() }
}

class Contraction {
  private readonly outgoing: Adjacency
  private readonly incoming: Adjacency
  private readonly witnesses: WitnessSearch
  /** The longest chain of removed nodes below each node. */
  private readonly levels: Int32Array
  private readonly ranks: Int32Array
  private readonly bounds: Int32Array
  private others: Int32Array
  private costs: Float64Array
  private parts: Int32Array
  private arcCount = 0
  private removed = 0
  /** Pairs of an arc in and an arc out, as places in the node's lists. */
  private readonly shortcuts = new IntList()

  constructor(private readonly graph: ArcList) {
    const { nodeCount, tails, heads, costs, symmetric } = graph
    const { forward, back } = graph.labels ?? { forward: heads, back: tails }
    const outDegrees = new Int32Array(nodeCount)
    const inDegrees = symmetric ? outDegrees : new Int32Array(nodeCount)
    for (const tail of tails) outDegrees[tail]++
    for (const head of heads) inDegrees[head]++
    this.outgoing = new Adjacency(outDegrees)
    this.incoming = symmetric ? this.outgoing : new Adjacency(inDegrees)
    for (let arc = 0; arc < tails.length; arc++) {
      if (tails[arc] !== heads[arc]) this.connect(tails[arc], heads[arc], costs[arc], ~back[arc], ~forward[arc])
    }
    this.witnesses = new WitnessSearch(this.outgoing, this.incoming)
    // Pages that are never written cost nothing, while growing by copies would double the peak.
    this.others = new Int32Array(ARCS_PER_EDGE * tails.length + 1)
    this.costs = new Float64Array(this.others.length)
    this.parts = new Int32Array(2 * this.others.length)
    this.levels = new Int32Array(nodeCount)
    this.ranks = new Int32Array(nodeCount).fill(-1)
    this.bounds = new Int32Array(2 * nodeCount + 1)
  }

  run({ coreSize, tableSize, isLean }: ContractionAim): Hierarchy {
    const { ranks, bounds } = this
    this.removeNodes(ranks.length - coreSize, isLean ? SPARING : THRIFTY)
    if (ranks.length - this.removed <= WITHIN_REACH * tableSize) this.removeNodes(ranks.length - coreSize, GENEROUS)
    if (ranks.length - this.removed <= tableSize) this.removeNodes(ranks.length - SMALLEST_CORE, FREE)
    const firstCoreRank = this.removed
    const coreNodes = ranks.map((_, node) => node).filter((node) => ranks[node] < 0)
    coreNodes.sort((a, b) => this.graph.localityOf(a) - this.graph.localityOf(b))
    for (const [offset, node] of coreNodes.entries()) this.settle(node, firstCoreRank + offset)
    const { arcCount, others } = this
    for (let arc = 0; arc < arcCount; arc++) others[arc] = ranks[others[arc]]
    return {
      symmetric: this.graph.symmetric,
      firstCoreRank,
      coreNodes,
      ranks,
      bounds,
      others: others.subarray(0, arcCount),
      costs: this.costs.subarray(0, arcCount),
      parts: this.parts.subarray(0, 2 * arcCount),
    }
  }

  /** Removes nodes until `most` are gone. A node's priority is brought up to date only when it comes up. */
  private removeNodes(most: number, limits: Limits): void {
    const { levels, outgoing, incoming } = this
    const queue = new MinHeap()
    const degreeOf = (node: number): number => (outgoing.degreeOf(node) + incoming.degreeOf(node)) / 2
    const priorityOf = (node: number): number => degreeOf(node) + LEVEL_WEIGHT * levels[node]
    for (let node = 0; node < levels.length; node++) if (this.ranks[node] < 0) queue.push(node, priorityOf(node))
    while (this.removed < most && queue.size > 0) {
      const queuedAt = queue.topKey
      const node = queue.pop()
      if (degreeOf(node) > limits.degree) continue
      if (priorityOf(node) > queuedAt) queue.push(node, priorityOf(node))
      else if (this.findShortcuts(node, limits.scan) <= limits.growth) this.remove(node, this.removed++)
    }
  }

  /** Lists the shortcuts that removing a node would need, and returns how many they are for each arc that would go. */
  private findShortcuts(node: number, scanLimit: number): number {
    const { outgoing, incoming, witnesses, shortcuts } = this
    const { symmetric } = this.graph
    const outStart = outgoing.starts[node]
    shortcuts.length = 0
    for (let offset = 0; offset < incoming.degreeOf(node); offset++) {
      const arcIn = incoming.starts[node] + offset
      const firstOut = symmetric ? outStart + offset + 1 : outStart
      witnesses.run(incoming.others[arcIn], node, incoming.costs[arcIn], firstOut, scanLimit)
      for (let at = 0; at < witnesses.unwitnessed.length; at++) {
        shortcuts.push(offset)
        shortcuts.push(witnesses.unwitnessed.items[at] - outStart)
      }
    }
    const removed = outgoing.degreeOf(node) + (symmetric ? 0 : incoming.degreeOf(node))
    return shortcuts.length / 2 / Math.max(1, removed)
  }

  /** Gives a node its rank, and copies its arcs into the hierarchy. */
  private settle(node: number, rank: number): void {
    this.ranks[node] = rank
    this.freeze(this.outgoing, node)
    this.bounds[2 * rank + 1] = this.arcCount
    if (!this.graph.symmetric) this.freeze(this.incoming, node)
    this.bounds[2 * rank + 2] = this.arcCount
  }

  /** Takes a node out and adds the shortcuts that were just found for it. */
  private remove(node: number, rank: number): void {
    const { outgoing, incoming, shortcuts, bounds } = this
    const { symmetric } = this.graph
    this.settle(node, rank)
    const firstOut = bounds[2 * rank]
    const firstIn = symmetric ? firstOut : bounds[2 * rank + 1]
    this.detach(node, outgoing, incoming)
    if (!symmetric) this.detach(node, incoming, outgoing)

    for (let at = 0; at < shortcuts.length; at += 2) {
      const arcIn = firstIn + shortcuts.items[at]
      const arcOut = firstOut + shortcuts.items[at + 1]
      this.connect(this.others[arcIn], this.others[arcOut], this.costs[arcIn] + this.costs[arcOut], arcIn, arcOut)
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
    side.clear(node)
  }

  private freeze(side: Adjacency, node: number): void {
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
  }
}
