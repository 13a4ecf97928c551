/**
 * The unprepared search on a graph: bidirectional A* with balanced potentials (Ikeda and others, 1994). It is exact.
 *
 * Each half is steered by half the difference between the estimates to its far end and to its near one. The two keys of
 * a node then add up to the cost of the route through it, so the search ends when the lowest two reach the best cost.
 * A node that offers no choice is expanded at once, without an estimate or a turn in the queue.
 */
import type { IntList } from '../../base/arrays.js'
import type { Pool } from '../../base/pool.js'
import { NONE } from '../../world/edge-table.js'
import type { GraphStore } from '../../world/graph-store.js'
import type { Search, SearchState, Watcher } from '../core/search.js'
import { isPassage } from './passages.js'
import type { TwoWayLabels } from './two-way-labels.js'

/** Every 64th expansion queues even passages, so that a long corridor is not followed far in the wrong direction. */
const QUEUE_ALL_MASK = 63

/** What edges cost in one query, and who watches it. */
interface GraphSearchOptions {
  /** By terrain id. */
  readonly factors: Float64Array
  /** No edge costs less than this for each unit of its length. */
  readonly leastRate: number
  readonly watcher: Watcher | undefined
}

export class TwoWaySearch implements Search {
  expanded = 0
  private readonly labels: TwoWayLabels
  /** The start's position, and the low and the high corner of the box round the goals. */
  private readonly ends = new Float64Array(9)
  private bestCost = Infinity
  private meeting = NONE

  constructor(
    private readonly store: GraphStore,
    private readonly options: GraphSearchOptions,
    private readonly pool: Pool<TwoWayLabels>,
    start: number,
    goals: readonly number[],
  ) {
    this.labels = pool.take()
    this.labels.reset(store.nodes.slotCount)
    this.measureEnds(start, goals)
    this.seed(2 * start)
    for (const goal of goals) this.seed(2 * goal + 1)
  }

  advance(limit: number): SearchState {
    const { passages, queues, isOpen } = this.labels
    const [fromStart, fromGoal] = queues
    for (;;) {
      if (passages.length === 0 && fromStart.topKey + fromGoal.topKey >= this.bestCost)
        return this.meeting === NONE ? 'exhausted' : 'found'
      if (this.expanded >= limit) return 'running'
      // The half with the smaller frontier grows more cheaply, and ends the search soon if it is shut in.
      const label =
        passages.length > 0 ? passages.pop() : (fromStart.size <= fromGoal.size ? fromStart : fromGoal).pop()
      if (isOpen[label] === 1) this.expand(label)
    }
  }

  nodePath(): IntList {
    const { nodePath, parents } = this.labels
    nodePath.length = 0
    for (let label = 2 * this.meeting; label !== NONE; label = parents[label]) nodePath.push(label >> 1)
    nodePath.reverse()
    for (let label = parents[2 * this.meeting + 1]; label !== NONE; label = parents[label]) nodePath.push(label >> 1)
    return nodePath
  }

  release(): void {
    this.pool.give(this.labels)
  }

  private seed(label: number): void {
    if (this.labels.costs[label] === 0) return
    this.options.watcher?.note('opened', label >> 1, NONE, 0)
    this.labels.costs[label] = 0
    this.labels.touched.push(label)
    this.open(label, NONE)
    this.enqueue(label)
  }

  private expand(label: number): void {
    const { edges } = this.store
    const { arcs, costs: edgeCosts, terrains } = edges
    const { factors, watcher } = this.options
    const { costs, isOpen, touched, passages } = this.labels
    const side = label & 1
    const costHere = costs[label]
    const skipsQueue = (++this.expanded & QUEUE_ALL_MASK) !== 0
    isOpen[label] = 0
    watcher?.note('expanded', label >> 1, this.labels.parents[label] >> 1, costHere)
    for (let arc = (side === 0 ? edges.firstOut : edges.firstIn)[label >> 1]; arc !== NONE; arc = arcs[2 * arc + 1]) {
      const other = 2 * arcs[2 * arc] + side
      // A blocked edge costs Infinity, or NaN if it is also free, and neither passes the comparison.
      const cost = costHere + edgeCosts[arc >> 1] * factors[terrains[arc >> 1]]
      if (!(cost < costs[other])) continue
      watcher?.note(costs[other] === Infinity ? 'opened' : 'improved', other >> 1, label >> 1, cost)
      if (costs[other] === Infinity) touched.push(other)
      costs[other] = cost
      this.open(other, label)
      if (skipsQueue && isPassage(edges, other >> 1)) passages.push(other)
      else this.enqueue(other)
    }
  }

  private open(label: number, parent: number): void {
    const { costs, parents, isOpen } = this.labels
    parents[label] = parent
    isOpen[label] = 1
    const through = costs[label] + costs[label ^ 1]
    if (through >= this.bestCost) return
    this.bestCost = through
    this.meeting = label >> 1
  }

  private enqueue(label: number): void {
    const { ends, labels } = this
    const { positions } = this.store.nodes
    const at = 3 * (label >> 1)
    const x = positions[at]
    const y = positions[at + 1]
    const z = positions[at + 2]
    const toStart = lengthOf(x - ends[0], y - ends[1], z - ends[2])
    const toGoal = lengthOf(gap(x, ends[3], ends[6]), gap(y, ends[4], ends[7]), gap(z, ends[5], ends[8]))
    const side = label & 1
    labels.queues[side].push(label, labels.costs[label] + (0.5 - side) * this.options.leastRate * (toGoal - toStart))
  }

  private measureEnds(start: number, goals: readonly number[]): void {
    const { ends } = this
    const { positions } = this.store.nodes
    ends.fill(Infinity, 3, 6).fill(-Infinity, 6)
    for (let axis = 0; axis < 3; axis++) {
      ends[axis] = positions[3 * start + axis]
      for (const goal of goals) {
        ends[3 + axis] = Math.min(ends[3 + axis], positions[3 * goal + axis])
        ends[6 + axis] = Math.max(ends[6 + axis], positions[3 * goal + axis])
      }
    }
  }
}

function lengthOf(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z)
}

/** How far a value lies outside a range, without a branch. */
function gap(value: number, low: number, high: number): number {
  const below = low - value
  const above = value - high
  return (below + Math.abs(below) + (above + Math.abs(above))) / 2
}
