import { BucketQueue } from '../../base/bucket-queue.js'
import { flood } from '../core/flood.js'
import { LandmarkBounds, Landmarks, placeLandmarks } from '../core/landmarks.js'
import { CLEARLY_MORE } from '../core/search.js'
import type { Climb } from './climb.js'
import type { Core, LowerBounds, Meeting } from './core.js'
import { boundOf, type Hierarchy, OUT, stepOf } from './hierarchy.js'

export const CORE_LANDMARK_COUNT = 16
/** How many of the landmarks' bounds a search reads. */
const BOUNDS_USED = 6

/** As a share of the median arc's cost. Narrow enough that few nodes are expanded twice. */
const BUCKET_WIDTH = 1 / 64
const SAMPLED_ARCS = 101

/** A* with landmarks across a core that is too large for a table (Bauer and others, 2010). */
export class CoreLandmarks implements Core {
  /** By core node: its estimate, and its cost when it was last expanded. */
  private readonly estimates: Float64Array
  private readonly expandedAt: Float64Array
  private readonly queue = new BucketQueue()
  private readonly bucketWidth: number

  constructor(
    private readonly hierarchy: Hierarchy,
    readonly landmarks = measureCoreLandmarks(hierarchy),
  ) {
    this.estimates = new Float64Array(hierarchy.coreNodes.length)
    this.expandedAt = new Float64Array(hierarchy.coreNodes.length)
    this.bucketWidth = BUCKET_WIDTH * medianArcCost(hierarchy)
  }

  cross(fromStart: Climb, fromGoal: Climb, meeting: Meeting, limit: number, lowerBounds?: LowerBounds): number {
    const { hierarchy, queue, estimates, expandedAt } = this
    const { bounds, others, costs: arcCosts, firstCoreRank, coreNodes } = hierarchy
    const { costs, entries } = fromStart
    const toGoal = new LandmarkBounds(this.landmarks)
    for (const rank of fromGoal.entries.view()) toGoal.addExit(rank - firstCoreRank, fromGoal.costs[rank])
    toGoal.choose(entries.items[0] - firstCoreRank, BOUNDS_USED)
    const open = (node: number): void => {
      expandedAt[node] = -1
      estimates[node] = toGoal.raise(lowerBounds?.toGoal(coreNodes[node]) ?? 0, node)
    }
    const totalOf = (rank: number): number => costs[rank] + estimates[rank - firstCoreRank]
    for (const rank of entries.view()) open(rank - firstCoreRank)
    const hopeful = entries.view().filter((rank) => totalOf(rank) < meeting.cost)
    const least = hopeful.reduce((least, rank) => Math.min(least, totalOf(rank)), Number.MAX_VALUE)
    queue.reset(this.bucketWidth, least)
    for (const rank of hopeful) queue.push(rank, totalOf(rank))
    let expanded = 0
    for (let rank = queue.pop(); rank >= 0 && queue.floor < meeting.cost; rank = queue.pop()) {
      const costHere = costs[rank]
      if (costHere === expandedAt[rank - firstCoreRank] || totalOf(rank) * CLEARLY_MORE >= meeting.cost) continue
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
          open(other - firstCoreRank)
        }
        costs[other] = cost
        fromStart.steps[other] = stepOf(arc, OUT)
        fromStart.parents[other] = rank
        if (totalOf(other) < meeting.cost) queue.push(other, totalOf(other))
      }
    }
    return expanded
  }
}

/** They lie in the first part of the core that holds half of it, or else in the largest. */
function measureCoreLandmarks(hierarchy: Hierarchy): Landmarks {
  const size = hierarchy.coreNodes.length
  const costs = new Float64Array(size)
  const spread = (from: number): number[] =>
    flood(hierarchy, from, 'both', { first: hierarchy.firstCoreRank, costs: costs.fill(Infinity) })
  let part: number[] = []
  for (let tries = 0; tries < CORE_LANDMARK_COUNT && part.length < size / 2; tries++) {
    const reached = spread(Math.floor((tries * size) / CORE_LANDMARK_COUNT))
    if (reached.length > part.length) part = reached.sort((a, b) => a - b)
  }
  const landmarks = new Landmarks(size, CORE_LANDMARK_COUNT, 64)
  placeLandmarks(landmarks, part, (from) => {
    spread(from)
    return costs
  })
  return landmarks
}

function medianArcCost({ bounds, costs, firstCoreRank }: Hierarchy): number {
  const arcs = costs.subarray(bounds[2 * firstCoreRank]).filter((cost) => cost > 0)
  if (arcs.length === 0) return 1
  const sampleAt = (_: number, at: number): number => arcs[Math.floor((at * arcs.length) / SAMPLED_ARCS)]
  return new Float64Array(SAMPLED_ARCS).map(sampleAt).sort()[SAMPLED_ARCS >> 1]
}
