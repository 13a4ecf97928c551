/**
 * Each body takes the velocity nearest to its aim that closes no gap faster than in a set time, so a queue carries no
 * pressure. The time gap is that of Tordeux, Chraibi and Seyfried 2016, "Collision-free speed model for pedestrian dynamics",
 * here kept to every neighbor. The one with right of way may also shove gently, and the other backs off, which loosens a jam.
 */
import { grown } from '../../../base/arrays.js'
import { exp, hypot } from '../../../base/math.js'
import { AWAY, type Bodies, type BodyWalls, isFixed, PERSON, STEERED } from '../bodies.js'
import { agilityOf } from './dodges.js'
import { DISTANCE, type Encounters, MEASURES, TOUCH } from './encounters.js'
import { DISC_GAIT, PERSON_GAIT } from './gait.js'
import { HalfPlanes } from './half-planes.js'
import type { RightOfWay } from './right-of-way.js'
import type { WallSlider } from './wall-slider.js'

/** In seconds: the least time gap, even to one who is drawing away. It is two of the longest steps, as both may close it. */
const SAFE_TIME_GAP = 0.1
/** As a share of its speed: how fast a body shoves. */
const SHOVE = 0.45
/** As a share of the shover's speed: one who means to get out of the way this fast is not shoved, unless it is stuck. */
const LEAVING = 0.3
/** As a share of the distance at which two touch: one who overlaps another by this much neither shoves nor is shoved. */
const MOST_SQUEEZE = 0.025
/** In the same unit: how far one sinks into a fixed body. Without that, it would never get to the end of a gap of exactly its width. */
const GIVE = 0.001
/** In seconds: how long it takes to begin and to end a retreat. */
const EASING = 0.15
/** As a share of its speed: a slower retreat is over. */
const NEGLIGIBLE = 1e-3
/** As a share of its speed: a slower body may set off in any direction. */
const STILL = 0.05

export class Headway {
  /** By slot: the first of its limits. */
  private firsts = new Int32Array(0)
  /** The limits on a body's velocity are a linked list. Each is a direction and the most speed along it. */
  private nexts = new Int32Array(0)
  private limits = new Float64Array(0)
  private limitCount = 0
  private easing = 0.5
  private seconds = 0.5
  private readonly planes = new HalfPlanes()

  constructor(
    private readonly bodies: Bodies,
    private readonly rightOfWay: RightOfWay,
    private readonly slider: WallSlider,
  ) {}

  /** Cuts `aims` down to what the neighbors allow. */
  keep(encounters: Encounters, aims: Float64Array, grounds: readonly BodyWalls[], seconds: number): void {
    const { count, slots, measures } = encounters
    const { kinds, speeds, retreats } = this.bodies
    this.begin(count, seconds)
    for (let at = 0; at < count; at++) {
      const touch = measures[MEASURES * at + TOUCH]
      const gap = measures[MEASURES * at + DISTANCE] - touch
      for (let side = 0; side < 2; side++) {
        const slot = slots[2 * at + side]
        const { timeGap, standoff } = kinds[slot] === PERSON ? PERSON_GAIT : DISC_GAIT
        if (gap < timeGap * speeds[slot] + standoff * touch && kinds[slot] !== STEERED) this.heed(encounters, at, side)
      }
    }
    for (let slot = 0; slot < this.bodies.count; slot++)
      if (this.firsts[slot] >= 0 || retreats[2 * slot] !== 0 || retreats[2 * slot + 1] !== 0)
        this.obey(slot, aims, grounds, seconds)
  }

  private begin(count: number, seconds: number): void {
    const { bodies } = this
    if (this.firsts.length < bodies.count) this.firsts = grown(this.firsts, bodies.count)
    if (this.nexts.length < 2 * count) {
      this.nexts = grown(this.nexts, 2 * count)
      this.limits = grown(this.limits, 6 * count)
    }
    this.limitCount = 0
    this.seconds = seconds
    this.easing = 1 - exp(-seconds / EASING)
    this.firsts.fill(-1, 0, bodies.count)
  }

  /** Adds the limit that an encounter puts on its first (0) or second (1) body. */
  private heed({ slots, measures }: Encounters, at: number, side: number): void {
    const { kinds, speeds, velocities, preferredVelocities, remaining, retreats, squeezes } = this.bodies
    const slot = slots[2 * at + side]
    const other = slots[2 * at + 1 - side]
    const nx = (1 - 2 * side) * measures[MEASURES * at]
    const ny = (1 - 2 * side) * measures[MEASURES * at + 1]
    const touch = measures[MEASURES * at + TOUCH]
    const gap = measures[MEASURES * at + DISTANCE] - touch
    const gait = kinds[slot] === PERSON ? PERSON_GAIT : DISC_GAIT
    const drawingAway = Math.max(0, velocities[2 * other] * nx + velocities[2 * other + 1] * ny)
    const leastLimit = (gap - gait.standoff * touch) / gait.timeGap + gait.trust * drawingAway
    if (gap >= gait.standoff * touch && Math.min(gap / SAFE_TIME_GAP, leastLimit) >= speeds[slot]) return
    if (isFixed(this.bodies, other) && velocities[2 * other] === 0 && velocities[2 * other + 1] === 0) {
      // It is met like a wall, or a body would creep through a gap beside it.
      this.addLimit(slot, nx, ny, (gap + GIVE * touch) / this.seconds)
      return
    }
    const precedence = this.rightOfWay.precedence(slot, other, nx, ny)
    const standoff = remaining[slot] < 0 || remaining[other] < 0 ? 0 : (1 - precedence) * gait.standoff * touch
    let limit = Math.min(gap / SAFE_TIME_GAP, (gap - standoff) / gait.timeGap + gait.trust * drawingAway)
    if (precedence > 0) {
      const leaving =
        remaining[other] < 0
          ? 0
          : Math.max(0, preferredVelocities[2 * other] * nx + preferredVelocities[2 * other + 1] * ny)
      const ease = Math.max(0, 1 - Math.max(squeezes[slot], squeezes[other]) / MOST_SQUEEZE)
      limit +=
        SHOVE * precedence * ease * Math.max(0, speeds[slot] - (leaving * agilityOf(this.bodies, other)) / LEAVING)
    }
    if (standoff > 0 && gap < standoff) {
      const retreat = (1 - precedence) * this.easing * gait.retreat * speeds[slot] * (1 - Math.max(0, gap) / standoff)
      retreats[2 * slot] -= retreat * nx
      retreats[2 * slot + 1] -= retreat * ny
    }
    this.addLimit(slot, nx, ny, limit)
  }

  private addLimit(slot: number, nx: number, ny: number, limit: number): void {
    if (limit >= this.bodies.speeds[slot]) return
    const place = this.limitCount++
    this.limits[3 * place] = nx
    this.limits[3 * place + 1] = ny
    this.limits[3 * place + 2] = Math.max(0, limit)
    this.nexts[place] = this.firsts[slot]
    this.firsts[slot] = place
  }

  private obey(slot: number, aims: Float64Array, grounds: readonly BodyWalls[], seconds: number): void {
    const { planes, limits, nexts } = this
    const { retreats, speeds, velocities, grounds: groundOf } = this.bodies
    const backX = retreats[2 * slot]
    const backY = retreats[2 * slot + 1]
    planes.clear()
    // Otherwise the wall would turn a move that misses a neighbor into one that hits it.
    if (groundOf[slot] !== AWAY) this.slider.limit(slot, grounds[groundOf[slot]].walls, seconds, planes)
    // A body that is cut off stops before it backs away. Otherwise it would bounce between its neighbors.
    const speed = hypot(velocities[2 * slot], velocities[2 * slot + 1])
    if (speed > STILL * speeds[slot]) planes.add(-velocities[2 * slot] / speed, -velocities[2 * slot + 1] / speed, 0)
    for (let place = this.firsts[slot]; place >= 0; place = nexts[place])
      planes.add(limits[3 * place], limits[3 * place + 1], limits[3 * place + 2])
    planes.project(aims[2 * slot], aims[2 * slot + 1])
    const isRetreating = Math.abs(backX) + Math.abs(backY) > NEGLIGIBLE * this.easing * speeds[slot]
    if (isRetreating) {
      // It is added to what the limits leave of the aim, as the aim would otherwise outweigh it.
      const x = planes.x + backX
      const y = planes.y + backY
      const scale = speeds[slot] / (Math.max(speeds[slot], Math.sqrt(x * x + y * y)) || 1)
      planes.project(scale * x, scale * y)
    }
    retreats[2 * slot] = isRetreating ? (1 - this.easing) * backX : 0
    retreats[2 * slot + 1] = isRetreating ? (1 - this.easing) * backY : 0
    aims[2 * slot] = planes.x
    aims[2 * slot + 1] = planes.y
  }
}
