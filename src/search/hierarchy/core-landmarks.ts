import { BucketQueue } from '../../base/bucket-queue.js'
import { MinHeap } from '../../base/min-heap.js'
import { COST_TOLERANCE } from '../core/search.js'
import type { Climb } from './climb.js'
import { type Core, floodCore, type LowerBounds, type Meeting } from './core.js'
import { boundOf, type Hierarchy, IN, OUT, type Side, stepOf } from './hierarchy.js'

export const LANDMARK_COUNT = 24
const CHOSEN_COUNT = 3

/** As a share of the median arc's cost. Narrow enough that few nodes are expanded twice. */
const BUCKET_WIDTH = 1 / 64
const SAMPLED_ARCS = 101

/** A value for each core node that no arc raises by more than its cost: the cost from a landmark, or minus that to it. */
interface Potential {
  readonly heights: Float64Array
  /** For the query at hand: the height of the goal, and how far that is above the start. */
  atGoal: number
  rise: number
}

/**
 * A* with landmarks across a core that is too large for a table (Bauer and others, 2010).
 * The rise in a potential that is still needed to reach the goal is a lower bound on the cost.
 */
export class CoreLandmarks implements Core {
  /** Two for each landmark: from it, and to it. */
  readonly potentials: Potential[] = []
  /** The potentials that rise most in the query at hand. Only they are read during its search. */
  private readonly chosen: Potential[] = []
  /** By core node: its estimate, and its cost when it was last expanded. */
  private readonly estimates: Float64Array
  private readonly expandedAt: Float64Array
  private readonly queue = new BucketQueue()
  private readonly bucketWidth: number

  /** `known` holds the heights of each potential, if they were measured before. */
  constructor(
    private readonly hierarchy: Hierarchy,
    known?: readonly Float64Array[],
  ) {
    const size = hierarchy.coreNodes.length
    this.estimates = new Float64Array(size)
    this.expandedAt = new Float64Array(size)
    this.bucketWidth = BUCKET_WIDTH * medianArcCost(hierarchy)
    if (known === undefined) this.placeLandmarks(size)
    else this.potentials = known.map((heights) => ({ heights, atGoal: 0, rise: 0 }))
  }

  cross(fromStart: Climb, fromGoal: Climb, meeting: Meeting, limit: number, lowerBounds?: LowerBounds): number {
    const { hierarchy, queue, estimates, expandedAt } = this
    const { bounds, others, costs: arcCosts, firstCoreRank } = hierarchy
    const { costs, entries } = fromStart
    queue.reset(this.bucketWidth, this.choosePotentials(fromStart, fromGoal))
    for (let at = 0; at < entries.length; at++) {
      const rank = entries.items[at]
      this.open(rank - firstCoreRank, lowerBounds)
      queue.push(rank, costs[rank] + estimates[rank - firstCoreRank])
    }
    let expanded = 0
    for (let rank = queue.pop(); rank >= 0 && queue.floor < meeting.cost; rank = queue.pop()) {
      const costHere = costs[rank]
      if (costHere === expandedAt[rank - firstCoreRank]) continue
      if ((costHere + estimates[rank - firstCoreRank]) * (1 + COST_TOLERANCE) >= meeting.cost) continue
      if (expanded++ >= limit) return Infinity
      expandedAt[rank - firstCoreRank] = costHere
      if (costHere + fromGoal.costs[rank] < meeting.cost) {
        meeting.cost = costHere + fromGoal.costs[rank]
        meeting.rank = rank
      }
      const bound = boundOf(hierarchy, rank, OUT)
      for (let arc = bounds[bound], end = bounds[bound + 1]; arc < end; arc++) {
        const other = others[arc]
        const cost = costHere + arcCosts[arc]
        if (cost >= costs[other]) continue
        if (costs[other] === Infinity) {
          entries.push(other)
          this.open(other - firstCoreRank, lowerBounds)
        }
        costs[other] = cost
        fromStart.steps[other] = stepOf(arc, OUT)
        fromStart.parents[other] = rank
        queue.push(other, cost + estimates[other - firstCoreRank])
      }
    }
    return expanded
  }

  private placeLandmarks(size: number): void {
    const toNearest = this.floodLargestPart(size)
    for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
      const farthest = toNearest.indexOf(highestFinite(toNearest))
      const from = this.flood(farthest, OUT)
      this.addPotential(from, 1)
      this.addPotential(this.hierarchy.symmetric ? from : this.flood(farthest, IN), -1)
      for (let node = 0; node < size; node++) {
        if (from[node] < Infinity && (landmark === 0 || from[node] < toNearest[node])) toNearest[node] = from[node]
      }
    }
  }

  /** Sets up a node that this query reaches for the first time. */
  private open(node: number, lowerBounds: LowerBounds | undefined): void {
    const { chosen } = this
    this.expandedAt[node] = -1
    this.estimates[node] = Math.max(
      lowerBounds?.toGoal(this.hierarchy.coreNodes[node]) ?? 0,
      chosen[0].atGoal - chosen[0].heights[node],
      chosen[1].atGoal - chosen[1].heights[node],
      chosen[2].atGoal - chosen[2].heights[node],
    )
  }

  /** Returns the greatest rise, which no route's cost is below. */
  private choosePotentials(fromStart: Climb, fromGoal: Climb): number {
    for (const potential of this.potentials) {
      potential.atGoal = this.lowestOverEntries(fromGoal, potential.heights, 1)
      potential.rise = potential.atGoal + this.lowestOverEntries(fromStart, potential.heights, -1)
    }
    let greatest = 0
    for (let at = 0; at < CHOSEN_COUNT; at++) {
      let best = this.potentials[0]
      for (const potential of this.potentials) if (potential.rise > best.rise) best = potential
      greatest = Math.max(greatest, best.rise)
      best.rise = -Infinity
      this.chosen[at] = best
    }
    return greatest
  }

  /** The lowest, over a climb's core nodes, of the node's cost plus `sign` times its height. */
  private lowestOverEntries({ entries, costs }: Climb, heights: Float64Array, sign: number): number {
    const { firstCoreRank } = this.hierarchy
    let lowest = Infinity
    for (let at = 0; at < entries.length; at++) {
      const rank = entries.items[at]
      const value = costs[rank] + sign * heights[rank - firstCoreRank]
      if (value < lowest) lowest = value
    }
    return lowest
  }

  private flood(source: number, side: Side): Float64Array {
    const costs = new Float64Array(this.estimates.length).fill(Infinity)
    floodCore(this.hierarchy, source, side, { costs, arcs: new Int32Array(costs.length), heap: new MinHeap() })
    return costs
  }

  /** The costs from whichever of a few evenly spread nodes reaches the most others. */
  private floodLargestPart(size: number): Float64Array {
    const reachOf = (costs: Float64Array): number => costs.reduce((count, cost) => count + +(cost < Infinity), 0)
    let best = this.flood(size >> 1, OUT)
    for (let tries = 0; tries < LANDMARK_COUNT && reachOf(best) < size / 2; tries++) {
      const costs = this.flood(Math.floor((tries * size) / LANDMARK_COUNT), OUT)
      if (reachOf(costs) > reachOf(best)) best = costs
    }
    return best
  }

  /** Nodes that the landmark does not reach get the highest cost that occurs, which keeps the bound valid. */
  private addPotential(costs: Float64Array, sign: number): void {
    const highest = highestFinite(costs)
    this.potentials.push({ heights: costs.map((cost) => sign * Math.min(cost, highest)), atGoal: 0, rise: 0 })
  }
}

function highestFinite(costs: Float64Array): number {
  let highest = 0
  for (const cost of costs) if (cost > highest && cost < Infinity) highest = cost
  return highest
}

function medianArcCost({ bounds, costs, firstCoreRank }: Hierarchy): number {
  const arcs = costs.subarray(bounds[2 * firstCoreRank]).filter((cost) => cost > 0)
  if (arcs.length === 0) return 1
  const sample = Float64Array.from(
    { length: SAMPLED_ARCS },
    (_, at) => arcs[Math.floor((at * arcs.length) / SAMPLED_ARCS)],
  )
  return sample.sort()[SAMPLED_ARCS >> 1]
}
