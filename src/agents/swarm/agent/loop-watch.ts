import { square } from '../../../base/math.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import { gapBetween, type Lookout, type MarkedWaypoint } from './marker.js'

/** In clearances of the remembered spot: how far the agent must have gone, and how near it must then come. */
const AWAY = 1.5
const BACK = 0.5
/** Each look gains a fifth of the clearance or more. After this many in one place, the agent is getting nowhere. */
const MOST_LOOKS_IN_PLACE = 64

/**
 * Notices an agent going round a ring whose way in it has not taken for a junction. It remembers one spot, and moves that
 * on ever more seldom (Brent, 1980).
 */
export class LoopWatch {
  private spot: Lookout | undefined = undefined
  private hasLeft = false
  private looks = 0
  private looksInPlace = 0

  closesAt(lookout: Lookout, way: readonly MarkedWaypoint[]): boolean {
    const { spot } = this
    for (let at = 0; spot !== undefined && at < way.length; at++) {
      const squaredGap = squaredDistanceToSegment(spot.x, spot.y, way[Math.max(0, at - 1)], way[at])
      if (this.hasLeft && squaredGap < square(BACK * spot.clearance)) return true
      this.hasLeft ||= gapBetween(way[at], spot) > AWAY * gapBetween(spot, spot.gate.left)
    }
    this.looks++
    this.looksInPlace = this.hasLeft ? 0 : this.looksInPlace + 1
    if (this.looksInPlace > MOST_LOOKS_IN_PLACE) return true
    if ((this.looks & (this.looks - 1)) === 0) {
      this.spot = lookout
      this.hasLeft = false
    }
    return false
  }
}
