/**
 * Looks along passages one cell wide, where pushing alone would drive a walker into a dead end or past its goal for ever.
 * There one backs out to a junction and draws the other after it (the swap rule of Okumura, "Improving LaCAM for
 * Scalable Eventually Optimal Multi-Agent Pathfinding", 2023). It is a rule of thumb, with no guarantee.
 */
import type { Occupancy } from './occupancy.js'
import { UNDECIDED, type Walker } from './walker.js'

const JUNCTION = -1
const DEAD_END = -2
const LOOP = -3

export class Passages {
  constructor(private readonly occupancy: Occupancy) {}

  /** The walker that this one must let out, or let in first, before it takes the cell that it wants. */
  partnerOf(walker: Walker, wanted: number): Walker | undefined {
    const { node } = walker
    const ahead = this.occupancy.at(wanted, walker.layers)
    const partner =
      ahead?.next === UNDECIDED && !ahead.isHeld && this.mustSwap(walker, ahead, node, wanted)
        ? ahead
        : this.followerOf(walker, wanted)
    return partner !== undefined && this.endOf(walker, wanted, node, true) === JUNCTION ? partner : undefined
  }

  /** Whether it would have to get past the walker on a cell, in a passage that has no junction at either end. */
  isHopeless(walker: Walker, wanted: number): boolean {
    const ahead = this.occupancy.at(wanted, walker.layers)
    return (
      ahead !== undefined &&
      this.mustSwap(walker, ahead, walker.node, wanted) &&
      this.endOf(walker, wanted, walker.node, false) === DEAD_END &&
      this.endOf(walker, walker.node, wanted, false) === DEAD_END
    )
  }

  /** A neighbor that would come in after it and then have to get past. */
  private followerOf(walker: Walker, wanted: number): Walker | undefined {
    if (this.onward(walker, walker.node, wanted, true) === JUNCTION) return undefined
    for (const cell of walker.cellGraph.neighborsOf(walker.node)) {
      const other = cell === wanted ? undefined : this.occupancy.at(cell, walker.layers)
      if (other?.aim !== undefined && !other.isHeld && this.mustSwap(other, walker, walker.node, wanted)) return other
    }
    return undefined
  }

  /** Plays through pushing the other on, from `behind` into `ahead`, and sees whether that ever parts them. */
  private mustSwap(pusher: Walker, pushed: Walker, behind: number, ahead: number): boolean {
    while (pusher.costAt(ahead) < pusher.costAt(behind)) {
      const onward = this.onward(pushed, behind, ahead, true)
      if (onward === JUNCTION) return false
      if (onward === DEAD_END) return pushed.aim === undefined || pushed.costAt(behind) < pushed.costAt(ahead)
      behind = ahead
      ahead = onward
    }
    // Two who head for the same cell gain nothing by changing places, and would do so for ever.
    if (pushed.costAt(behind) === 0) return false
    return pusher.costAt(behind) === 0 && pushed.costAt(behind) < pushed.costAt(ahead)
  }

  /** How the passage ends that leads from one cell through the next. */
  private endOf(walker: Walker, from: number, through: number, skipsTaken: boolean): number {
    const seen = new Set([from])
    let [behind, ahead] = [from, through]
    while (ahead >= 0) {
      if (seen.has(ahead)) return LOOP
      seen.add(ahead)
      ;[behind, ahead] = [ahead, this.onward(walker, behind, ahead, skipsTaken)]
    }
    return ahead
  }

  /** The only cell that follows on two for a walker, or else `JUNCTION` or `DEAD_END`. A niche whose owner is in it is taken. */
  private onward({ cellGraph, layers }: Walker, behind: number, ahead: number, skipsTaken: boolean): number {
    let onward = DEAD_END
    for (const cell of cellGraph.neighborsOf(ahead)) {
      if (cell === behind) continue
      if (skipsTaken && this.occupancy.at(cell, layers)?.endsAt(cell) && cellGraph.neighborsOf(cell).length === 1)
        continue
      if (onward !== DEAD_END) return JUNCTION
      onward = cell
    }
    return onward
  }
}
