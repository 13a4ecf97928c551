/**
 * Keeps a column wide at a corner. If all its bodies aimed right beside that, they would be squeezed into single file. So each
 * gives the corner a wider berth than its neighbor on the inside does, and they go round on concentric arcs.
 */
import { grown } from '../../../base/arrays.js'
import { squaredHypot } from '../../../base/math.js'
import { type Bodies, PERSON } from '../bodies.js'
import { DISTANCE, type Encounters, MEASURES } from './encounters.js'
import { DISC_GAIT, PERSON_GAIT } from './gait.js'

/** In widths: the distance up to which a neighbor counts. */
const REACH = 2.5
/** The cosine of the widest angle between two who go the same way. */
const SAME_WAY = 0.7
/** In seconds: how long a body takes to widen its berth, and to narrow it. */
const WIDENING = 0.1
const NARROWING = 1
/** As a share of its speed: a slower body narrows its berth, as a wall may be what slows it. */
const BRISK = 0.2

export class Breadth {
  /** By slot: the berth that its neighbors call for. */
  private wanted = new Float64Array(0)

  constructor(private readonly bodies: Bodies) {}

  /** Brings `berths` up to date for the next step. */
  keep({ count, slots, measures }: Encounters, seconds: number): void {
    const { sides, radii, kinds, berths, preferredVelocities: wishes } = this.bodies
    if (this.wanted.length < this.bodies.count) this.wanted = grown(this.wanted, this.bodies.count)
    const wanted = this.wanted.fill(0, 0, this.bodies.count)
    for (let at = 0; at < count; at++) {
      const a = slots[2 * at]
      const b = slots[2 * at + 1]
      if (sides[a] * sides[b] <= 0) continue
      const width = radii[a] + radii[b]
      if (measures[MEASURES * at + DISTANCE] > REACH * width) continue
      const aSquared = squaredHypot(wishes[2 * a], wishes[2 * a + 1])
      const bSquared = squaredHypot(wishes[2 * b], wishes[2 * b + 1])
      const along = wishes[2 * a] * wishes[2 * b] + wishes[2 * a + 1] * wishes[2 * b + 1]
      if (along <= 0 || along * along < SAME_WAY * SAME_WAY * aSquared * bSquared) continue
      const x = wishes[2 * a] + wishes[2 * b]
      const y = wishes[2 * a + 1] + wishes[2 * b + 1]
      const inward =
        (sides[a] * (measures[MEASURES * at + 1] * x - measures[MEASURES * at] * y)) / Math.sqrt(x * x + y * y)
      const outer = inward > 0 ? a : b
      const { spread } = kinds[outer] === PERSON ? PERSON_GAIT : DISC_GAIT
      wanted[outer] = Math.max(wanted[outer], berths[a + b - outer] + spread * width * inward * inward)
    }
    this.ease(seconds)
  }

  private ease(seconds: number): void {
    const { count, berths, momenta } = this.bodies
    for (let slot = 0; slot < count; slot++) {
      const change = this.wanted[slot] * Math.min(1, momenta[slot] / BRISK) - berths[slot]
      berths[slot] += (change * seconds) / (change > 0 ? WIDENING : NARROWING)
    }
  }
}
