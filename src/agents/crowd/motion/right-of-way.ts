/**
 * Who goes first: of two bodies, the one with less way left. It lends its rank to those it comes close to, so that they in
 * turn can clear their way (after Okumura et al. 2022, "Priority inheritance with backtracking").
 */
import { grown } from '../../../base/arrays.js'
import { type Bodies, STEERED } from '../bodies.js'
import { DISTANCE, type Encounters, MEASURES, TOUCH } from './encounters.js'

/** As a share of the distance at which two touch: within it, a rank is lent. */
const LENDING = 1.25
/** As a share of its speed: how fast a lent rank worsens. If it ended at once, two bodies would take turns at every step. */
const FORGETTING = 0.6

export class RightOfWay {
  /** By slot. The lower goes first. */
  private ranks = new Float64Array(0)

  constructor(private readonly bodies: Bodies) {}

  settle({ count, slots, measures }: Encounters, seconds: number): void {
    this.rank(seconds)
    for (let at = 0; at < count; at++) {
      const distance = measures[MEASURES * at + DISTANCE]
      if (distance >= LENDING * measures[MEASURES * at + TOUCH]) continue
      const a = slots[2 * at]
      const b = slots[2 * at + 1]
      if (this.precedes(a, b)) this.lend(a, b, distance)
      else this.lend(b, a, distance)
    }
  }

  precedes(a: number, b: number): boolean {
    const { ranks } = this
    return ranks[a] < ranks[b] || (ranks[a] === ranks[b] && this.bodies.ids[a] < this.bodies.ids[b])
  }

  private rank(seconds: number): void {
    const { count, remaining, lentRanks, kinds, speeds } = this.bodies
    if (this.ranks.length < count) this.ranks = grown(this.ranks, count)
    for (let slot = 0; slot < count; slot++) {
      const own = kinds[slot] === STEERED ? -1 : remaining[slot] < 0 ? Infinity : remaining[slot]
      const isLent = lentRanks[slot] > 0 && lentRanks[slot] < remaining[slot]
      this.ranks[slot] = isLent ? lentRanks[slot] : own
      lentRanks[slot] = isLent ? lentRanks[slot] + FORGETTING * speeds[slot] * seconds : 0
    }
  }

  /** A rank worsens by the distance that it is handed over, so it cannot go round in a ring. */
  private lend(from: number, to: number, distance: number): void {
    const { lentRanks, remaining } = this.bodies
    const rank = this.ranks[from] + distance
    if (remaining[from] >= 0 && (lentRanks[to] === 0 || rank < lentRanks[to])) lentRanks[to] = rank
  }
}
