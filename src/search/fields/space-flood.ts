/**
 * Dijkstra's algorithm (1959) from many sources, on any space and along or against its steps. It is exact.
 *
 * Its memory is handed out in pages as the flood comes to them, so a small flood on a huge map stays small.
 */
import { grown, IntList } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import { COST_TOLERANCE } from '../search.js'
import { type SearchGraph, Steps } from '../search-graph.js'
import type { Flood } from './flood.js'

const PAGE_BITS = 7
const PAGE_SIZE = 1 << PAGE_BITS

export class SpaceFlood implements Flood {
  /** The nodes that it came to, cheapest first. */
  readonly nodes = new IntList()
  /** Where each page starts in `costs` and `parents`. Those not handed out share the first, which stays blank. */
  private readonly pages: Int32Array
  private costs = new Float64Array(4 * PAGE_SIZE).fill(Infinity)
  private parents = new Int32Array(4 * PAGE_SIZE)
  private slotsInUse = PAGE_SIZE

  /** The sources must fit. Going `'backward'` gives the costs to them, not from them. */
  constructor(space: SearchGraph, sources: readonly number[], way: 'forward' | 'backward', maxCost = Infinity) {
    this.pages = new Int32Array((space.nodeCount >> PAGE_BITS) + 1)
    // Ten steps of 0.1 are within a cost of 1, however their sum was rounded.
    const limit = maxCost * (1 + COST_TOLERANCE)
    const heap = new MinHeap()
    const steps = new Steps()
    for (const source of new Set(sources)) {
      this.record(source, 0, -1)
      heap.push(source, 0)
    }
    while (heap.size > 0) {
      const costSoFar = heap.topKey
      const node = heap.pop()
      if (costSoFar > this.costOf(node)) continue
      this.nodes.push(node)
      steps.count = 0
      if (way === 'forward') space.stepsFrom(node, steps)
      else space.stepsInto(node, steps)
      for (let at = 0; at < steps.count; at++) {
        const next = steps.nodes[at]
        const cost = costSoFar + steps.costs[at]
        if (cost > limit || cost >= this.costOf(next)) continue
        this.record(next, cost, node)
        heap.push(next, cost)
      }
    }
  }

  get expanded(): number {
    return this.nodes.length
  }

  costOf(node: number): number {
    return this.costs[this.slotOf(node)]
  }

  parentOf(node: number): number {
    return this.parents[this.slotOf(node)]
  }

  private slotOf(node: number): number {
    return this.pages[node >> PAGE_BITS] + (node & (PAGE_SIZE - 1))
  }

  private record(node: number, cost: number, parent: number): void {
    if (this.pages[node >> PAGE_BITS] === 0) this.pages[node >> PAGE_BITS] = this.newPage()
    const slot = this.slotOf(node)
    this.costs[slot] = cost
    this.parents[slot] = parent
  }

  private newPage(): number {
    const start = this.slotsInUse
    if (start === this.costs.length) {
      this.costs = grown(this.costs).fill(Infinity, start)
      this.parents = grown(this.parents)
    }
    this.slotsInUse += PAGE_SIZE
    return start
  }
}
