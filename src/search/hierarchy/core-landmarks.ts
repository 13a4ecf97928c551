import { MinHeap } from '../../base/min-heap.js'
import type { Climb } from './climb.js'
import { type Core, floodCore, type LowerBounds, type Meeting } from './core.js'
import { boundOf, type Hierarchy, IN, OUT, type Side, stepOf } from './hierarchy.js'

const LANDMARK_COUNT = 16
/** Each landmark gives two potentials: the cost from it, and minus the cost to it. */
const POTENTIAL_COUNT = 2 * LANDMARK_COUNT
const CHOSEN_COUNT = 4

/** Estimates are raised by this share, so that of equally promising nodes the one nearest to the goal comes first. */
const TIE_BREAK = 2 ** -40

/**
 * A* with landmarks across a core that is too large for a table (Bauer and others, 2010).
 *
 * No arc raises a potential by more than its cost, so the rise still needed to reach the goal is a lower bound.
 */
export class CoreLandmarks implements Core {
  /** Each core node's potentials lie side by side. */
  private readonly potentials: Float64Array
  /** For this query: each potential's height at the goal, and its rise from the start. */
  private readonly atGoal = new Float64Array(POTENTIAL_COUNT)
  private readonly rises = new Float64Array(POTENTIAL_COUNT)
  /** The potentials that rise most. Only these are read during the search. */
  private readonly chosen = new Int32Array(CHOSEN_COUNT)
  /** By core node: the key it was last queued with. */
  private readonly keys: Float64Array
  private lowerBounds: LowerBounds | undefined = undefined
  private readonly heap = new MinHeap()

  constructor(private readonly hierarchy: Hierarchy) {
    const size = hierarchy.ranks.length - hierarchy.firstCoreRank
    this.potentials = new Float64Array(size * POTENTIAL_COUNT)
    this.keys = new Float64Array(size)
    const toNearest = this.floodLargestPart(size)
    for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
      const farthest = toNearest.indexOf(highestFinite(toNearest))
      const from = this.flood(farthest, OUT)
      this.store(2 * landmark, from, 1)
      this.store(2 * landmark + 1, hierarchy.symmetric ? from : this.flood(farthest, IN), -1)
      from.forEach((cost, node) => {
        if (cost < Infinity && (landmark === 0 || cost < toNearest[node])) toNearest[node] = cost
      })
    }
  }

  cross(fromStart: Climb, fromGoal: Climb, meeting: Meeting, limit: number, lowerBounds?: LowerBounds): number {
    const { hierarchy, heap, keys } = this
    const { bounds, others, costs: arcCosts, firstCoreRank } = hierarchy
    const { costs, entries } = fromStart
    this.lowerBounds = lowerBounds
    this.choosePotentials(fromStart, fromGoal)
    heap.size = 0
    for (let at = 0; at < entries.length; at++) this.offer(entries.items[at], fromStart, fromGoal, meeting)
    let expanded = 0
    while (heap.topKey < meeting.cost) {
      const key = heap.topKey
      const rank = heap.pop()
      if (key !== keys[rank - firstCoreRank]) continue
      if (expanded++ >= limit) return Infinity
      const costHere = costs[rank]
      const bound = boundOf(hierarchy, rank, OUT)
      for (let arc = bounds[bound], end = bounds[bound + 1]; arc < end; arc++) {
        const other = others[arc]
        const cost = costHere + arcCosts[arc]
        if (cost >= costs[other]) continue
        fromStart.improve(other, cost, stepOf(arc, OUT), rank)
        this.offer(other, fromStart, fromGoal, meeting)
      }
    }
    return expanded
  }

  /** Queues a node whose cost from the start has just been set. */
  private offer(rank: number, fromStart: Climb, fromGoal: Climb, meeting: Meeting): void {
    const { potentials, atGoal, chosen } = this
    const node = rank - this.hierarchy.firstCoreRank
    const cost = fromStart.costs[rank]
    if (cost + fromGoal.costs[rank] < meeting.cost) {
      meeting.cost = cost + fromGoal.costs[rank]
      meeting.rank = rank
    }
    let estimate = this.lowerBounds?.toGoal(this.hierarchy.coreNodes[node]) ?? 0
    for (let at = 0; at < chosen.length; at++) {
      const rise = atGoal[chosen[at]] - potentials[node * POTENTIAL_COUNT + chosen[at]]
      if (rise > estimate) estimate = rise
    }
    const key = cost + estimate * (1 + TIE_BREAK)
    this.keys[node] = key
    if (key < meeting.cost) this.heap.push(rank, key)
  }

  private choosePotentials(fromStart: Climb, fromGoal: Climb): void {
    const { atGoal, rises, chosen } = this
    this.lowestOverEntries(fromGoal, 1, atGoal)
    this.lowestOverEntries(fromStart, -1, rises)
    for (let potential = 0; potential < POTENTIAL_COUNT; potential++) rises[potential] += atGoal[potential]
    for (let at = 0; at < chosen.length; at++) {
      let best = 0
      for (let potential = 1; potential < POTENTIAL_COUNT; potential++)
        if (rises[potential] > rises[best]) best = potential
      chosen[at] = best
      rises[best] = -Infinity
    }
  }

  /** For each potential, the lowest over a climb's core nodes of the node's cost plus `sign` times its potential. */
  private lowestOverEntries({ entries, costs }: Climb, sign: number, lowest: Float64Array): void {
    const { potentials } = this
    lowest.fill(Infinity)
    for (let at = 0; at < entries.length; at++) {
      const cost = costs[entries.items[at]]
      const first = (entries.items[at] - this.hierarchy.firstCoreRank) * POTENTIAL_COUNT
      for (let potential = 0; potential < POTENTIAL_COUNT; potential++) {
        const value = cost + sign * potentials[first + potential]
        if (value < lowest[potential]) lowest[potential] = value
      }
    }
  }

  private flood(source: number, side: Side): Float64Array {
    const costs = new Float64Array(this.keys.length).fill(Infinity)
    floodCore(this.hierarchy, source, side, { costs, arcs: new Int32Array(costs.length), heap: this.heap })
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
  private store(potential: number, costs: Float64Array, sign: number): void {
    const highest = highestFinite(costs)
    costs.forEach((cost, node) => {
      this.potentials[node * POTENTIAL_COUNT + potential] = sign * Math.min(cost, highest)
    })
  }
}

function highestFinite(costs: Float64Array): number {
  return costs.reduce((highest, cost) => (cost > highest && cost < Infinity ? cost : highest), 0)
}
