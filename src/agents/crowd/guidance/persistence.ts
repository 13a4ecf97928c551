/**
 * A body that always takes the shortest way can be sent to and fro for ever, by an obstacle that shuts each way just as it gets
 * there. So one that has lately been turned back keeps to its way for a while the next time, and for longer each time after.
 */
import type { Archive } from '../../../base/archive.js'

/** In radii: a way that is this much longer turns a body back. */
const SETBACK = 4
/** In seconds: how long it first holds out, at most, and for how long it remembers being turned back. */
const FIRST_HOLD = 4
const LONGEST_HOLD = 32
const MEMORY = 20

export class Persistence {
  private turnedAt = -Infinity
  private hold = 0
  /** Since when it has been refusing to turn, and when it last did so. */
  private refusedSince = 0
  private refusedAt = -Infinity

  /** Whether it gives up its path for one to the same goal that is so many of its radii longer. */
  accepts(time: number, longer: number): boolean {
    if (longer < SETBACK) return true
    if (time - Math.max(this.turnedAt, this.refusedAt) > MEMORY) this.hold = 0
    if (time - this.refusedAt > FIRST_HOLD) this.refusedSince = time
    if (time - this.refusedSince < this.hold) {
      this.refusedAt = time
      return false
    }
    this.turnedAt = time
    this.refusedAt = -Infinity
    this.hold = Math.min(LONGEST_HOLD, 2 * this.hold || FIRST_HOLD)
    return true
  }

  transfer(archive: Archive): void {
    if (!archive.flag(this.turnedAt > -Infinity)) return
    this.turnedAt = archive.number(this.turnedAt)
    this.hold = archive.number(this.hold)
    this.refusedSince = archive.number(this.refusedSince)
    this.refusedAt = archive.number(this.refusedAt)
  }
}
