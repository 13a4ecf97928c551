/**
 * Turns the heading, once a step. It is drawn toward the way ahead, and each of the four sensors turns it away from the
 * wall that it meets: the nearer the hit, the more.
 */

import { hypot, square, squaredHypot, tan } from '../../../base/math.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import type { SwarmLeg } from './explorer.js'
import type { MarkedWaypoint } from './marker.js'
import { type Build, type Senses, WHISKER_ANGLES } from './senses.js'

/** In radii: the tightest circle that an agent turns on if it has the room. Under 1, it cannot orbit a spot that it aims at. */
const TURNING_RADIUS = 0.85
/** As shares of the sharpest turn: what the way pulls when it lies square to the side, and what a touching sensor pushes. */
const PULL = 1.1
const PUSH = 1
/** In radii: how far ahead an agent aims, and how far it keeps to its own side of the way. */
const LOOKAHEAD = 2.5
const WIDEST_LANE = 0.55
/** In radii: nearer than this to a spot that it must touch, an agent heeds its sensors and its lane ever less. */
const HOMING = 3
/** In radians: an agent that has turned so far for one waypoint is circling it, and heads straight for it. */
const MOST_TURNING = 4.5
/** In radii: an agent that has tried to go this far without getting nearer by a stride is wedged in a gap. */
const PATIENCE = 10
const SIDES = Float64Array.from(WHISKER_ANGLES, Math.sign)

export class Steering {
  /** The unit heading for the next step, and how far that goes. Only the step onto the goal is shorter than the speed. */
  headingX = 0.5
  headingY = 0.5
  stride: number
  private way: readonly MarkedWaypoint[] = []
  private next = 0
  private isLast = false
  private isUntried = false
  /** For the next waypoint: how far it has turned, how near it has come, and how far it has tried to go since. */
  private turned = 0
  private nearest = Infinity
  private futile = 0
  private readonly sharpest: number

  /** `lane` is from -1 to 1. Agents differ in it, so that they walk beside each other. */
  constructor(
    private readonly build: Build,
    private previous: MarkedWaypoint,
    private readonly lane: number,
  ) {
    this.stride = build.speed
    this.sharpest = tan(build.speed / (TURNING_RADIUS * build.radius))
  }

  get end(): MarkedWaypoint {
    return this.way[this.way.length - 1] ?? this.previous
  }

  get isStuck(): boolean {
    return this.isUntried && this.futile > PATIENCE * this.build.radius
  }

  /** Drops the waypoints that are left, and counts them. */
  giveUp(): number {
    const left = this.way.length - this.next
    this.way = []
    return left
  }

  take({ way, isLast, isUntried }: SwarmLeg): void {
    this.previous = this.end
    this.way = way
    this.next = 0
    this.isLast = isLast
    this.isUntried = isUntried
    this.aimAnew()
  }

  private aimAnew(): void {
    this.turned = 0
    this.nearest = Infinity
    this.futile = 0
  }

  /** Whether the way's end lies inside the body, so that the agent can look round from there. */
  isAtEnd({ x, y }: Senses): boolean {
    const { way, build } = this
    for (; this.next < way.length; this.previous = way[this.next++]) {
      const point = way[this.next]
      const squared = squaredHypot(point.x - x, point.y - y)
      if (this.next === way.length - 1) return this.isLast ? this.stride < build.speed : squared <= square(build.radius)
      const room = Math.min(point.clearance, way[this.next + 1].clearance) - build.radius
      // On the way back out of a gap that proved too narrow, the waypoints in it are passed over.
      const isPassedOver = !this.isUntried && this.futile > PATIENCE * build.radius
      const near = Math.max(build.speed, Math.min(room, LOOKAHEAD * build.radius))
      if (squared > near * near && !isPassedOver) return false
      this.aimAnew()
    }
    return true
  }

  steer({ x, y, headingX, headingY, nearness }: Senses): void {
    const { radius, speed } = this.build
    const target = this.way[this.next]
    const distance = hypot(target.x - x, target.y - y)
    this.futile = distance < this.nearest - speed ? 0 : this.futile + speed
    if (this.futile === 0) this.nearest = distance
    const toX = distance > 0 ? (target.x - x) / distance : headingX
    const toY = distance > 0 ? (target.y - y) / distance : headingY
    const room = Math.min(target.clearance, this.previous.clearance) - radius
    const isLanding = this.isLast && this.next === this.way.length - 1 && distance < 2 * radius
    if (isLanding && distance < speed) this.stride = distance

    const heed = Math.min(1, distance / (HOMING * radius))
    const aside =
      (heed * this.lane * Math.max(0, Math.min(room / 2, WIDEST_LANE * radius))) / Math.max(distance, radius)
    const sine = headingX * toY - headingY * toX
    let turn = headingX * toX + headingY * toY > 0 ? PULL * (sine + aside) : sine < 0 ? -PULL : PULL
    for (let at = 0; at < SIDES.length; at++) turn -= heed * PUSH * SIDES[at] * nearness[at] * nearness[at]
    turn = this.sharpest * Math.max(-1, Math.min(1, turn))
    this.turned += turn
    const scale = 1 / Math.sqrt(1 + turn * turn)
    this.headingX = (headingX - turn * headingY) * scale
    this.headingY = (headingY + turn * headingX) * scale

    // Where there is no room for a curve, it turns on the spot.
    const stray = squaredDistanceToSegment(x + speed * this.headingX, y + speed * this.headingY, this.previous, target)
    if (!isLanding && room > 0 && stray <= room * room && Math.abs(this.turned) < MOST_TURNING) return
    this.headingX = toX
    this.headingY = toY
  }
}
