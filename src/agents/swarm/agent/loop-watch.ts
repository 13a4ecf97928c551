import { square, squaredHypot } from '../../../base/math.js'
import { squaredGap } from '../../../geometry/segment.js'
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
  private squaredAway = Infinity
  private hasLeft = false
  private looks = 0
  private looksInPlace = 0

  closesAt(lookout: Lookout, way: readonly MarkedWaypoint[]): boolean {
    const { spot } = this
    for (let at = 0; spot !== undefined && at < way.length; at++) {
      const { x, y } = way[at]
      if (!this.hasLeft) {
        this.hasLeft = squaredHypot(x - spot.x, y - spot.y) > this.squaredAway
        continue
      }
      const before = way[Math.max(0, at - 1)]
      if (squaredGap(spot.x - x, spot.y - y, before.x - x, before.y - y) < square(BACK * spot.clearance)) return true
    }
    this.looks++
    this.looksInPlace = this.hasLeft ? 0 : this.looksInPlace + 1
    if (this.looksInPlace > MOST_LOOKS_IN_PLACE) return true
    if ((this.looks & (this.looks - 1)) === 0) {
      this.spot = lookout
      this.squaredAway = square(AWAY * gapBetween(lookout, lookout.gate.left))
      this.hasLeft = false
    }
    return false
  }
}
