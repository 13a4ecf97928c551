import type { QueryFilter } from '../../nav/query-filter.js'
import { type Metric, measure } from '../../nav/search-graph.js'
import type { GraphObserver, GraphStore } from '../../world/graph-store.js'

/** Rates are rounded down to 8 significant bits, which loses under 1% and leaves few different ones to count. */
const GRADE_SHIFT = 16
/** Rates are kept within what 32 bits hold, and what cannot overflow when multiplied by a distance. */
const HIGHEST_RATE = 1e30
const LOWEST_RATE = 1e-30

const rateBox = new Float32Array(1)
const rateBits = new Int32Array(rateBox.buffer)

/** How many edges of one terrain have each grade of rate. */
interface RateTally {
  readonly counts: Map<number, number>
  /** -1 when it must be looked for again. */
  lowest: number
}

/**
 * The least that any edge costs for each unit of its length, which scales a heuristic so that it never overestimates.
 * It counts edges by their rate, so it recovers when a cheap edge goes, without a look at the others.
 */
export class EdgeRates implements GraphObserver {
  private readonly tallies = new Map<number, RateTally>()

  constructor(
    private readonly store: GraphStore,
    private readonly metric: Metric,
  ) {
    for (let edge = 0; edge < store.edges.slotCount; edge++) if (store.edges.isUsed(edge)) this.countEdge(edge, 1)
    store.observers.push(this)
  }

  least(filter: QueryFilter): number {
    let least = Infinity
    for (const [terrain, tally] of this.tallies) {
      if (filter.blocked[terrain] === 1) continue
      if (tally.lowest < 0) tally.lowest = [...tally.counts.keys()].reduce((a, b) => Math.min(a, b))
      least = Math.min(least, rateOf(tally.lowest) * filter.costs[terrain])
    }
    return least === Infinity ? 0 : least
  }

  countEdge(edge: number, change: 1 | -1): void {
    const { edges } = this.store
    const length = this.lengthOf(edge)
    if (length === 0 || edges.costs[edge] === Infinity) return
    const grade = gradeOf(edges.costs[edge] / length)
    const terrain = edges.terrains[edge]
    const tally: RateTally = this.tallies.get(terrain) ?? { counts: new Map(), lowest: -1 }
    this.tallies.set(terrain, tally)
    const count = (tally.counts.get(grade) ?? 0) + change
    if (count > 0) tally.counts.set(grade, count)
    else tally.counts.delete(grade)
    if (grade < tally.lowest || (grade === tally.lowest && count === 0)) tally.lowest = -1
    if (tally.counts.size === 0) this.tallies.delete(terrain)
  }

  private lengthOf(edge: number): number {
    const { edges, nodes } = this.store
    const { positions } = nodes
    const a = 3 * edges.tailOf(edge)
    const b = 3 * edges.headOf(edge)
    const along = (axis: number): number => Math.abs(positions[a + axis] - positions[b + axis])
    return measure(this.metric, along(0), along(1), along(2))
  }
}

/** The leading bits of a positive float rise with its value. */
function gradeOf(rate: number): number {
  if (rate < LOWEST_RATE) return 0
  rateBox[0] = Math.min(rate, HIGHEST_RATE)
  return (rateBox[0] > rate ? rateBits[0] - 1 : rateBits[0]) >> GRADE_SHIFT
}

function rateOf(grade: number): number {
  rateBits[0] = grade << GRADE_SHIFT
  return rateBox[0]
}
