/**
 * The cheapest costs between some sources and all the nodes around them, by Dijkstra's algorithm (1959). It is exact.
 *
 * After an edit it forgets only the costs that no longer have a step to rest on, and spreads again from there
 * (Ramalingam and Reps, 1996). Routes are read from the costs alone, so they do not depend on what was repaired.
 */

import { grown } from '../../base/arrays.js'
import type { BucketQueue } from '../../base/bucket-queue.js'
import { MinHeap } from '../../base/min-heap.js'
import { PAGE_SIZE, Pages } from '../../base/pages.js'
import { NO_DIRECTION } from '../../nav/grid/steps.js'
import { type SearchGraph, Steps } from '../../nav/search-graph.js'
import { COST_TOLERANCE } from './search.js'

/** From the sources, to them, or over every step in either direction. */
export type FieldDirection = 'forward' | 'backward' | 'both'

export interface FieldOptions {
  readonly direction: FieldDirection
  /** Hands out memory in pages as the field comes to them, so that a small field on a huge map stays small. */
  readonly isPaged?: boolean
  readonly maxCost?: number
}

/** A node's mark holds the direction that it was entered in, and this once it is expanded. */
export const FIELD_EXPANDED = 16

/** Two costs closer than this share of themselves are one, in whatever order their steps were added. */
const SAME_COST = 100 * COST_TOLERANCE

/** The costs of a paged field until it records one. */
const BLANK_PAGE = /* @__PURE__ */ new Float64Array(PAGE_SIZE).fill(Infinity)

export class DistanceField {
  /** Since the last `start` or `repair`. */
  expanded = 0
  /** By slot, which is the node unless the field is paged. In world units. */
  costs: Float64Array
  protected marks: Uint8Array
  protected readonly limit: number
  protected readonly queue: { push(node: number, cost: number): void; pop(): number }
  protected readonly pages: Pages | undefined
  protected sources: ReadonlySet<number> = new Set()
  /** Where a step was too cheap to show in the costs: the node that it came from. */
  protected readonly levelParents = new Map<number, number>()

  constructor(
    private readonly graph: SearchGraph,
    protected readonly options: FieldOptions,
    queue?: BucketQueue,
    private readonly heap = new MinHeap(),
    private readonly steps = new Steps(),
  ) {
    this.queue = queue ?? {
      push: (node, cost) => heap.push(node, cost + this.estimateAt(node)),
      pop: () => (heap.size > 0 ? heap.pop() : -1),
    }
    this.pages = options.isPaged ? new Pages() : undefined
    this.costs = options.isPaged ? BLANK_PAGE : new Float64Array(graph.nodeCount)
    this.marks = new Uint8Array(this.costs.length)
    // Ten steps of 0.1 are within a cost of 1, however their sum was rounded.
    this.limit = (options.maxCost ?? Infinity) * (1 + COST_TOLERANCE)
  }

  /** Starts over, and spreads to the end. */
  fill(sources: readonly number[]): this {
    this.start(sources).advance(Infinity)
    return this
  }

  /** Starts over, and leaves the spreading to `advance`. Sources that do not fit are left out for as long as they do not. */
  start(sources: readonly number[]): this {
    this.costs.fill(Infinity)
    this.pages?.clear()
    this.levelParents.clear()
    this.sources = new Set(sources)
    this.expanded = 0
    this.restart()
    for (const source of this.sources) if (this.graph.fits(source)) this.record(source, 0, NO_DIRECTION)
    return this
  }

  /** Spreads until `limit` nodes are expanded in all, and says whether it came to its end before that. */
  advance(limit: number): boolean {
    while (this.expanded < limit) {
      const node = this.queue.pop()
      if (node < 0) return true
      const slot = this.slotOf(node)
      if (this.marks[slot] & FIELD_EXPANDED) continue
      this.marks[slot] |= FIELD_EXPANDED
      this.expanded++
      this.expandSteps(node)
    }
    return false
  }

  /** Whether a node's cost and way can be read already. */
  isSettled(node: number): boolean {
    const slot = this.slotOf(node)
    return this.costs[slot] < Infinity && (this.marks[slot] & FIELD_EXPANDED) !== 0
  }

  /** `touched` holds both ends of every step that has changed. */
  repair(touched: ReadonlySet<number>): void {
    const unknown = this.forgetUnfounded(touched)
    if (unknown === undefined) return void this.fill([...this.sources])
    this.expanded = 0
    this.restart()
    for (const node of new Set([...touched, ...unknown])) this.relax(node)
    this.advance(Infinity)
  }

  /** `Infinity` where the field has not come. */
  costOf(node: number): number {
    return this.costs[this.slotOf(node)]
  }

  /** For a node that the field has come to: its neighbor on the way to a source, or -1 for a source. */
  parentOf(node: number): number {
    if (this.sources.has(node)) return -1
    const parent = this.cheaperParentOf(node)
    return parent >= 0 ? parent : (this.levelParents.get(node) ?? -1)
  }

  /** The nodes that it has come to, cheapest first, and the sources before all. */
  listNodes(): number[] {
    const nodes: number[] = []
    const span = this.pages === undefined ? this.graph.nodeCount : PAGE_SIZE
    for (const first of this.pages?.firstNodes() ?? [0])
      for (let node = first; node < first + span; node++) if (this.costOf(node) < Infinity) nodes.push(node)
    return nodes.sort((a, b) => this.costOf(a) - this.costOf(b) || +this.sources.has(b) - +this.sources.has(a))
  }

  /** Is called before anything is queued. */
  protected restart(): void {
    this.heap.size = 0
  }

  /** Steers the spreading as in A*. It must not fall by more than a step's cost from one node to the next. */
  protected estimateAt(_node: number): number {
    return 0
  }

  /** Gives a node the cost by its best known neighbor. */
  protected relax(node: number): void {
    if (!this.graph.fits(node)) return
    if (this.sources.has(node) && this.costOf(node) > 0) this.record(node, 0, NO_DIRECTION)
    const { nodes, costs, count } = this.stepsAt(node, false)
    for (let at = 0; at < count; at++) this.offer(node, nodes[at], this.costOf(nodes[at]), costs[at])
  }

  protected expandSteps(node: number): void {
    const own = this.costOf(node)
    const { nodes, costs, count } = this.stepsAt(node, true)
    for (let at = 0; at < count; at++) this.offer(nodes[at], node, own, costs[at])
  }

  protected slotOf(node: number): number {
    return this.pages === undefined ? node : this.pages.slotOf(node)
  }

  protected record(node: number, cost: number, arrival: number): void {
    const slot = this.pages === undefined ? node : this.pages.claim(node)
    const { length } = this.costs
    if (slot >= length) {
      this.costs = grown(this.costs, 4 * PAGE_SIZE).fill(Infinity, length)
      this.marks = grown(this.marks, 4 * PAGE_SIZE)
    }
    this.costs[slot] = cost
    this.marks[slot] = arrival
    this.queue.push(node, cost)
  }

  protected offer(node: number, parent: number, parentCost: number, stepCost: number): void {
    const cost = parentCost + stepCost
    if (cost > this.limit || cost * (1 + COST_TOLERANCE) >= this.costOf(node)) return
    if (stepCost <= 10 * SAME_COST * cost) this.levelParents.set(node, parent)
    this.record(node, cost, NO_DIRECTION)
  }

  /** The steps away from the sources, or those toward them. They are valid until the next call. */
  private stepsAt(node: number, isOnward: boolean): Steps {
    const { graph, steps } = this
    const { direction } = this.options
    steps.count = 0
    if (direction !== (isOnward ? 'backward' : 'forward')) graph.stepsFrom(node, steps)
    if (direction !== (isOnward ? 'forward' : 'backward')) graph.stepsInto(node, steps)
    return steps
  }

  /** Of the cheaper neighbors whose step accounts for a node's cost, the nearest, which keeps runs straight. Or -1. */
  private cheaperParentOf(node: number): number {
    const own = this.costOf(node)
    const { nodes, costs, count } = this.stepsAt(node, false)
    let best = -1
    for (let at = 0; at < count; at++) {
      const cost = this.costOf(nodes[at])
      if (cost >= own * (1 - SAME_COST) || cost + costs[at] > own * (1 + SAME_COST)) continue
      if (best < 0 || costs[at] < costs[best]) best = at
    }
    return best < 0 ? -1 : nodes[best]
  }

  /** Returns the nodes whose costs it forgot, or `undefined` once they are so many that starting over is quicker. */
  private forgetUnfounded(touched: ReadonlySet<number>): number[] | undefined {
    const { graph } = this
    const forgotten: number[] = []
    const doubted = new MinHeap()
    for (const node of touched) if (this.costOf(node) < Infinity) doubted.push(node, this.costOf(node))
    while (doubted.size > 0) {
      const node = doubted.pop()
      const cost = this.costOf(node)
      const fits = graph.fits(node)
      if (cost === Infinity || (fits && (this.sources.has(node) || this.cheaperParentOf(node) >= 0))) continue
      this.costs[this.slotOf(node)] = Infinity
      this.levelParents.delete(node)
      if (forgotten.push(node) > mostRepairedOf(graph)) return undefined
      if (!fits) continue
      const { nodes, costs, count } = this.stepsAt(node, true)
      for (let at = 0; at < count; at++) {
        const onward = this.costOf(nodes[at])
        if (onward < Infinity && cost + costs[at] <= onward * (1 + SAME_COST)) doubted.push(nodes[at], onward)
      }
    }
    return forgotten
  }
}

/** Repairing a node takes about as long as filling this many. */
const FILLS_PER_REPAIR = 24
const FEWEST_REPAIRED = 256

/** The most nodes that are worth repairing one by one. */
export function mostRepairedOf({ nodeCount }: SearchGraph): number {
  return Math.max(FEWEST_REPAIRED, nodeCount / FILLS_PER_REPAIR)
}
