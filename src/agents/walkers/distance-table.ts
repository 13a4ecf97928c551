/**
 * The cost from any cell to the nearest of some goal cells, other walkers aside.
 *
 * It is an A* from the goals toward the first cell asked about, which goes on whenever a cell is asked about that it has
 * not settled (Reverse Resumable A*: Silver, "Cooperative Pathfinding", 2005). Every answer is exact, and memory is
 * handed out in pages as the search comes to them.
 */
import { resized } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import type { Point } from '../../geometry/point.js'
import { measure, Steps } from '../../nav/search-graph.js'
import type { CellGraph } from './cell-graph.js'

const PAGE_BITS = 4
const PAGE_SIZE = 1 << PAGE_BITS
/** Small, because a thousand tables may each hold what they do not use. */
const GROWTH = 1.25
/** In cells, and as a share of the cost so far: the least that a step counts, so that free ground still slopes. */
const LEAST_STEP = 1e-9
const LEAST_RISE = 1e-13

const steps = new Steps()

export class DistanceTable {
  /** Where each page starts in `costs` and `settled`. Those not handed out share the first, which stays blank. */
  private readonly pages = new Map<number, number>()
  private costs = new Float64Array(4 * PAGE_SIZE).fill(Infinity)
  private settled = new Uint8Array(4 * PAGE_SIZE)
  private readonly open = new MinHeap()
  private readonly aim: Point

  constructor(
    private readonly cellGraph: CellGraph,
    goals: Iterable<number>,
    firstAsked: number,
  ) {
    this.aim = cellGraph.graph.positionOf(firstAsked)
    for (const goal of goals) this.offer(goal, 0)
  }

  /** In world units, or `Infinity` if no way leads to a goal. */
  costAt(node: number): number {
    const slot = this.slotOf(node)
    if (this.settled[slot] === 1) return this.costs[slot]
    while (this.open.size > 0) if (this.settleNext() === node) return this.costs[this.slotOf(node)]
    return Infinity
  }

  /** Whether the search has come to a cell, so that an edit there may change its answers. */
  hasSeen(node: number): boolean {
    return this.costs[this.slotOf(node)] < Infinity
  }

  private settleNext(): number {
    const node = this.open.pop()
    const slot = this.slotOf(node)
    if (this.settled[slot] === 1) return node
    this.settled[slot] = 1
    const cost = this.costs[slot]
    const least = Math.max(LEAST_STEP * this.cellGraph.world.cellSize, LEAST_RISE * cost)
    steps.count = 0
    this.cellGraph.graph.stepsInto(node, steps)
    for (let at = 0; at < steps.count; at++) this.offer(steps.nodes[at], cost + Math.max(least, steps.costs[at]))
    return node
  }

  private offer(node: number, cost: number): void {
    let slot = this.slotOf(node)
    if (slot < PAGE_SIZE) slot = this.addPage(node)
    if (cost >= this.costs[slot] || this.settled[slot] === 1) return
    this.costs[slot] = cost
    const { aim } = this
    const { graph, leastRate } = this.cellGraph
    const { x, y, z = 0 } = graph.positionOf(node)
    const distance = measure(graph.metric, Math.abs(x - aim.x), Math.abs(y - aim.y), Math.abs(z - (aim.z ?? 0)))
    this.open.push(node, cost + leastRate * distance)
  }

  private slotOf(node: number): number {
    return (this.pages.get(node >> PAGE_BITS) ?? 0) + (node & (PAGE_SIZE - 1))
  }

  /** Returns the node's slot. */
  private addPage(node: number): number {
    const start = (this.pages.size + 1) * PAGE_SIZE
    if (start + PAGE_SIZE > this.costs.length) {
      const length = Math.ceil(start * GROWTH) + PAGE_SIZE
      this.costs = resized(this.costs, length).fill(Infinity, start)
      this.settled = resized(this.settled, length)
    }
    this.pages.set(node >> PAGE_BITS, start)
    return this.slotOf(node)
  }
}
