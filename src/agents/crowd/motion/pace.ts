/**
 * How a body answers the throng in its lane. A person walks slower the more people are ahead, unless still more are behind,
 * and leans away from close neighbors. Every body in a column that meets oncoming traffic keeps to one hand: the warning
 * passes back from body to body, so lanes form before the streams touch.
 */
import { grown } from '../../../base/arrays.js'
import { hypot, square } from '../../../base/math.js'
import { type Bodies, PERSON } from '../bodies.js'
import { agilityOf } from './dodges.js'
import { DISTANCE, type Encounters, MEASURES } from './encounters.js'
import { DISC_GAIT, PERSON_GAIT, THRONG } from './gait.js'

/** In radii: from this near to its goal, a body minds the throng less and less. */
const LANDING = 4
/** How much of a warning is passed on, and in how many seconds a body takes in a warning or a change of pace. */
const RELAY = 0.95
const REACTION = 0.15
/** In seconds: how far back a body's momentum reaches. */
const MEMORY = 0.4
/** In bodies ahead: with fewer, a person starts more and more promptly. */
const LAST_OF_QUEUE = 0.1
/** In square widths: the ground over which a person feels the flow, weighted by nearness. */
const FLOW_AREA = (Math.PI / 2) * THRONG.flowAside * THRONG.flowAhead
/** As a share of its speed: that flow slows nobody to less. */
const LEAST_PACE = 0.1
/** In bodies ahead: from the first to the second, a warned body keeps more and more to its hand, up to 45 degrees. */
const THIN_TRAFFIC = 0.7
const THICK_TRAFFIC = 2

/** Numbers for each body: the direction of its wish, how full its lane is, its urge to turn, its warning, and the flow round it. */
const WIDTH = 7
const AHEAD = 2
const BEHIND = 3
const LEAN = 4
const WARNING = 5
const FLOW = 6

export class Pace {
  private views = new Float64Array(0)
  /** Of the encounter at hand, in widths: x and y from its first body to its second, their distance, and how clearly they see. */
  private readonly sighting = new Float64Array(4)
  /** The share of a change that a body takes in during this step. */
  private reaction = 0.5

  constructor(private readonly bodies: Bodies) {}

  /** Slows and turns `aims`. */
  adjust({ count, slots, measures }: Encounters, sights: Float64Array, aims: Float64Array, seconds: number): void {
    this.begin(seconds)
    const { sighting } = this
    const { radii, kinds, cautions } = this.bodies
    this.reaction = seconds / REACTION
    for (let at = 0; at < count; at++) {
      const a = slots[2 * at]
      const b = slots[2 * at + 1]
      const perWidth = 1 / (radii[a] + radii[b])
      const distance = measures[MEASURES * at + DISTANCE] * perWidth
      const x = distance * measures[MEASURES * at]
      const y = distance * measures[MEASURES * at + 1]
      const fade = Math.min(1, (sights[a] + sights[b]) * perWidth - distance)
      // Numbers go through an array, as each fraction that is passed to a call would be allocated.
      sighting[0] = x
      sighting[1] = y
      sighting[2] = distance
      sighting[3] = fade
      this.notice(a, b, 1)
      this.notice(b, a, -1)
    }
    for (let slot = 0; slot < this.bodies.count; slot++) {
      if (kinds[slot] === PERSON || this.views[WIDTH * slot + AHEAD] > 0) this.respond(slot, aims)
      else cautions[slot] = 0
    }
  }

  private begin(seconds: number): void {
    const { count, preferredVelocities, velocities, momenta } = this.bodies
    if (this.views.length < WIDTH * count) this.views = grown(this.views, WIDTH * count)
    const views = this.views.fill(0, 0, WIDTH * count)
    for (let slot = 0; slot < count; slot++) {
      const perSpeed = 1 / (hypot(preferredVelocities[2 * slot], preferredVelocities[2 * slot + 1]) || 1)
      views[WIDTH * slot] = preferredVelocities[2 * slot] * perSpeed
      views[WIDTH * slot + 1] = preferredVelocities[2 * slot + 1] * perSpeed
      const onward = velocities[2 * slot] * views[WIDTH * slot] + velocities[2 * slot + 1] * views[WIDTH * slot + 1]
      momenta[slot] += ((Math.min(1, Math.max(0, onward * perSpeed)) - momenta[slot]) * seconds) / MEMORY
    }
  }

  /** `sign` is 1 for the encounter's first body, and -1 for its second. */
  private notice(slot: number, other: number, sign: number): void {
    const { views, sighting } = this
    const x = sign * sighting[0]
    const y = sign * sighting[1]
    const at = WIDTH * slot
    const ahead = x * views[at] + y * views[at + 1]
    const aside = y * views[at] - x * views[at + 1]
    const isPerson = this.bodies.kinds[slot] === PERSON
    if (isPerson) this.feel(slot, other, ahead, aside)
    const { lane } = isPerson ? PERSON_GAIT : DISC_GAIT
    // Only people mind those behind. One test is far cheaper here than two, as neither can be predicted.
    if (+(Math.abs(aside) >= lane) | +(ahead <= (isPerson ? -Infinity : 0))) return
    const weight = (1 - square(aside / lane)) * Math.min(sighting[3], Math.abs(ahead))
    views[at + (ahead > 0 ? AHEAD : BEHIND)] += weight
    const { remaining, radii, straights, cautions } = this.bodies
    if (ahead <= 0 || remaining[other] < 0) return
    const along = views[at] * views[WIDTH * other] + views[at + 1] * views[WIDTH * other + 1]
    // Two who make for one door from either side face each other too, but each turns before it gets to the other.
    const isOncoming = along < 0 && ahead * (radii[slot] + radii[other]) < straights[slot]
    views[at + WARNING] = Math.max(views[at + WARNING], isOncoming ? -along : along * RELAY * cautions[other])
  }

  /** A person leans away from a close neighbor, and feels the flow round it. */
  private feel(slot: number, other: number, ahead: number, aside: number): void {
    const { views } = this
    const { velocities } = this.bodies
    const at = WIDTH * slot
    const distance = this.sighting[2]
    if (distance < THRONG.space && distance > 0) views[at + LEAN] -= (aside / distance) * (1 - distance / THRONG.space)
    const nearness = 1 - square(aside / THRONG.flowAside) - square(ahead / THRONG.flowAhead)
    if (nearness > 0)
      views[at + FLOW] += nearness * (velocities[2 * other] * views[at] + velocities[2 * other + 1] * views[at + 1])
  }

  private respond(slot: number, aims: Float64Array): void {
    const { remaining, radii, cautions, kinds, slowings } = this.bodies
    const { views } = this
    const at = WIDTH * slot
    const ahead = views[at + AHEAD]
    const isPerson = kinds[slot] === PERSON
    cautions[slot] = ahead === 0 ? 0 : cautions[slot] + (views[at + WARNING] - cautions[slot]) * this.reaction
    if (!isPerson && ahead <= THIN_TRAFFIC) return
    const heed = Math.min(1, Math.max(0, remaining[slot] / (LANDING * radii[slot]) - 0.5))
    const traffic = Math.min(1, Math.max(0, ahead - THIN_TRAFFIC) / (THICK_TRAFFIC - THIN_TRAFFIC))
    const lean = isPerson ? THRONG.lean * views[at + LEAN] * agilityOf(this.bodies, slot) : 0
    const x = aims[2 * slot]
    const y = aims[2 * slot + 1]
    const urge = heed * Math.max(-1, Math.min(1, lean - cautions[slot] * traffic))
    // On top of a dodge to the same side, a full turn would leave nothing of the way forward.
    const dodge = y * views[at] - x * views[at + 1]
    const turn = urge * dodge > 0 ? urge * Math.max(0, 1 - (2 * dodge * dodge) / (x * x + y * y)) : urge
    const pace = isPerson ? this.paceOf(slot) : 1
    slowings[slot] += (1 - pace - slowings[slot]) * this.reaction
    const scale = (1 - heed * slowings[slot]) / Math.sqrt(1 + turn * turn)
    aims[2 * slot] = scale * (x - turn * y)
    aims[2 * slot + 1] = scale * (y + turn * x)
  }

  /** As a share of a person's free speed. */
  private paceOf(slot: number): number {
    const { views } = this
    const { momenta, speeds } = this.bodies
    const ahead = views[WIDTH * slot + AHEAD]
    const load =
      Math.max(0, ahead - THRONG.urging * Math.max(0, views[WIDTH * slot + BEHIND] - ahead)) / THRONG.halfPace
    const pace = THRONG.slowest + (1 - THRONG.slowest) / (1 + square(load * load))
    const flow = Math.max(0, momenta[slot] + views[WIDTH * slot + FLOW] / (speeds[slot] || 1)) / FLOW_AREA
    const pickUp = THRONG.pickUp * Math.max(-1, 1 - square(square(flow / THRONG.capacity)))
    return Math.min(pace, Math.max(LEAST_PACE, momenta[slot] + pickUp) + Math.max(0, 1 - ahead / LAST_OF_QUEUE))
  }
}
