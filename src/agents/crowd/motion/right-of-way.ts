/**
 * Who goes first: of two bodies, the one with less way left. It lends its rank to those it comes close to, so that they in
 * turn can clear their way (after Okumura et al. 2022, "Priority inheritance with backtracking").
 */
import { grown } from '../../../base/arrays.js'
import { spreadShare } from '../../../base/even-spread.js'
import { square } from '../../../base/math.js'
import { type Bodies, isFixed } from '../bodies.js'
import { DISTANCE, type Encounters, MEASURES, TOUCH } from './encounters.js'

/** As a share of the distance at which two touch: within it, a rank is lent. */
const LENDING = 1.25
/** In widths of way left: what it counts for to be right ahead of another. It outweighs what a loan loses on its way. */
const AHEAD = 6
/** In widths of way left: the range over which right of way changes hands at full speed. A sudden change would be a jerk. */
const DOUBT = 2
/** As a share of its speed: how fast a lent rank worsens. If it ended at once, two bodies would take turns at every step. */
const FORGETTING = 0.6
/** As shares of its speed: below the first a body is stuck, and above the second it is free again. */
const STUCK = 0.05
const FREE = 0.7
/** As a share of its speed: the most that the rank improves of a body that is stuck in oncoming traffic. */
const IMPATIENCE = 1

export class RightOfWay {
  /** By slot. The lower goes first. */
  private ranks = new Float64Array(0)

  constructor(private readonly bodies: Bodies) {}

  settle({ count, slots, measures }: Encounters, seconds: number): void {
    this.rank(seconds)
    for (let at = 0; at < count; at++) {
      const distance = measures[MEASURES * at + DISTANCE]
      const a = slots[2 * at]
      const b = slots[2 * at + 1]
      if (distance >= LENDING * measures[MEASURES * at + TOUCH]) continue
      if (this.ranks[a] < this.ranks[b]) this.lend(a, b, distance)
      else this.lend(b, a, distance)
    }
  }

  /**
   * From 0 if b goes first to 1 if a does. (nx, ny) is the direction from a to b. Between like ranks, the one goes first who
   * is ahead in the way that both go.
   */
  precedence(a: number, b: number, nx: number, ny: number): number {
    const { preferredVelocities, speeds, radii, momenta, tiers } = this.bodies
    if (this.ranks[a] === Infinity) return 0
    if (tiers[a] !== tiers[b] && Number.isFinite(this.ranks[b])) return +(tiers[a] > tiers[b])
    const lead = (this.ranks[b] - this.ranks[a]) / (radii[a] + radii[b])
    const along =
      (preferredVelocities[2 * a] + preferredVelocities[2 * b]) * nx +
      (preferredVelocities[2 * a + 1] + preferredVelocities[2 * b + 1]) * ny
    const behind = (AHEAD * along) / (speeds[a] + speeds[b] || 1)
    // The slower they go, the less they can afford to be in doubt.
    const doubt = DOUBT * Math.max(Number.EPSILON, Math.min(momenta[a], momenta[b]))
    return Math.min(1, Math.max(0, 0.5 + (lead - behind) / doubt))
  }

  private rank(seconds: number): void {
    const { count, remaining, loans, claims, speeds } = this.bodies
    if (this.ranks.length < count) this.ranks = grown(this.ranks, count)
    for (let slot = 0; slot < count; slot++) {
      if (remaining[slot] < 0) {
        this.ranks[slot] = isFixed(this.bodies, slot) ? -Infinity : Infinity
        loans[slot] = 0
        claims[slot] = 0
        continue
      }
      this.ranks[slot] = remaining[slot] - Math.max(loans[slot], claims[slot])
      loans[slot] = Math.max(0, loans[slot] - FORGETTING * speeds[slot] * seconds)
      if (claims[slot] > 0 || this.bodies.cautions[slot] > 0) this.claim(slot, seconds)
    }
  }

  /** Each body's claim grows at a rate of its own, so in any stalemate one comes to outrank all the others. */
  private claim(slot: number, seconds: number): void {
    const { claims, cautions, velocities, preferredVelocities, speeds, ids } = this.bodies
    const vx = velocities[2 * slot]
    const vy = velocities[2 * slot + 1]
    const speed = speeds[slot]
    if (vx * vx + vy * vy < square(STUCK * speed))
      claims[slot] += IMPATIENCE * cautions[slot] * spreadShare(ids[slot]) * speed * seconds
    else if (vx * preferredVelocities[2 * slot] + vy * preferredVelocities[2 * slot + 1] > FREE * speed * speed)
      claims[slot] = Math.max(0, claims[slot] - FORGETTING * speed * seconds)
  }

  /** A rank worsens by the distance that it is handed over, so it cannot go round in a ring. */
  private lend(from: number, to: number, distance: number): void {
    const { loans, remaining } = this.bodies
    if (remaining[from] >= 0) loans[to] = Math.max(loans[to], remaining[to] - this.ranks[from] - distance)
  }
}
