/**
 * Turns the heading, once a step. Each of the four sensors turns it away from the wall that it meets, the more the nearer
 * that is, as in Braitenberg's vehicles (1984). In a passage nothing else does: they keep the body in the middle and take it
 * round the bends, and the waypoints only tell how far it has come. An agent takes a bearing to set off along an arrow, to
 * go to the goal, and to set off again if it has strayed from its passage.
 */

import { square, tan } from '../../../base/math.js'
import { squaredGap } from '../../../geometry/segment.js'
import type { SwarmLeg } from './explorer.js'
import { Groping } from './groping.js'
import { gapBetween, type MarkedWaypoint } from './marker.js'
import { type Build, FRONT_LEFT, FRONT_RIGHT, type Senses, SIDE_LEFT, SIDE_RIGHT } from './senses.js'

/** In radii: the tightest circle that an agent turns on if it has the room. Under 1, it cannot orbit a spot that it aims at. */
const TURNING_RADIUS = 0.85
/** As shares of the sharpest turn: what a front and a side sensor push at a nearness of 1. Together they damp a swerve. */
const FRONT_PUSH = 1.4
const SIDE_PUSH = 1.7
/** Likewise, toward the freer side: the push of a wall that both front sensors meet, in whose face theirs would cancel. */
const HEAD_ON_PUSH = 5.5
/** A wall ahead counts as head-on by how much nearer it is than this share of the nearer side's. */
const CORNER_SHARE = 0.5
/** As a share of the sharpest turn: the pull of a bearing that lies square to the side. */
const PULL = 1.3
/** By what share an agent's side sensors may differ in their push. Agents then walk beside each other. */
const WIDEST_LANE = 0.3
/** On a bearing, an agent heeds its sensors by this share, so that it enters a door. Within `HOMING` radii of its aim, ever less. */
const HEED = 0.3
const HOMING = 3
/** In clearances of a waypoint: from how near it counts as passed, with a bearing and without. */
const PASSING = 0.65
const PASSING_FREELY = 0.9
/** Likewise: from how near a look is as good as from the spot. One who gets no nearer looks from within `PASSING`. */
const ON_THE_SPOT = 0.3
/** In radii: a fork of three gaps that each let a body through leaves it more room than this. */
const LEAST_ROOM = 0.1
/** In clearances of a junction: how far from its middle an agent keeps the arrow's bearing. By then it faces into the passage. */
const SETTING_OFF = 0.45
/** In clearances: an agent has strayed once it is this far off the middle line, or has gone this far without getting on. */
const FARTHEST_STRAY = 1.2
const LONGEST_DETOUR = 2
/** The cosine of the angle within which an agent that sets off is on its course. */
const ON_COURSE = 0.9
/** In radians: an agent that has turned so far for one waypoint is circling it, and heads straight for it. */
const MOST_TURNING = 4.5
/** In radii: an agent that has tried to go this far on a bearing without getting nearer by a stride is wedged in a gap. */
const PATIENCE = 10

export class Steering {
  /** The unit heading for the next step, and how far that goes. Only a step onto the goal or a tight spot is shorter than the speed. */
  headingX = 0.5
  headingY = 0.5
  stride: number
  /** Whether it keeps a bearing. Otherwise the sensors alone steer. */
  hasBearing = false
  private way: readonly MarkedWaypoint[] = []
  private next = 0
  private endsAt: SwarmLeg['endsAt'] = 'lookout'
  private isUntried = false
  /** Whether it has strayed on the way to its target. It then keeps its bearing all the way there. */
  private isAstray = false
  /** While it is wedged on a way that it cannot give up. */
  private groping: Groping | undefined = undefined
  /** The stretch that it is on. Its numbers are read in every step, and waypoints come in too many shapes for that. */
  private readonly previous = { x: 0.5, y: 0.5, clearance: 0.5 }
  private readonly target = { x: 0.5, y: 0.5, clearance: 0.5 }
  /** The circle that it keeps its bearing in. */
  private readonly origin = { x: 0.5, y: 0.5, clearance: 0.5 }
  /** For the target: how far it has turned, how near it has come, and how far it has tried to go since. */
  private turned = 0.5
  private nearest = Infinity
  private futile = 0.5
  private lastX = 0.5
  private lastY = 0.5
  private readonly sharpest: number

  /** `lane` is from -1 to 1. */
  constructor(
    private readonly build: Build,
    /** Where its way ends. */
    public end: MarkedWaypoint,
    private readonly lane: number,
    /** How far the lines that it senses may be from the walls. */
    private readonly tolerance: number,
  ) {
    this.stride = build.speed
    this.sharpest = tan(build.speed / (TURNING_RADIUS * build.radius))
    copy(end, this.target)
  }

  get isStuck(): boolean {
    return this.isUntried && this.isWedged
  }

  private get isWedged(): boolean {
    return this.hasBearing && this.futile > PATIENCE * this.build.radius
  }

  /** From so near the target, no gap that is too narrow can lie between. */
  private get surelyThere(): number {
    return this.roomAt(this.target)
  }

  private roomAt({ clearance }: MarkedWaypoint): number {
    const { radius } = this.build
    return Math.max(LEAST_ROOM * radius, clearance - radius - this.tolerance)
  }

  /** Drops the waypoints that are left, and counts them. */
  giveUp(): number {
    const left = this.way.length - this.next
    this.way = []
    copy(this.previous, this.target)
    return left
  }

  take({ way, setsOff, endsAt, isUntried }: SwarmLeg): void {
    this.way = way
    this.end = way[way.length - 1]
    this.endsAt = endsAt
    this.isUntried = isUntried
    this.stride = this.build.speed
    this.aimAt(0)
    if (setsOff)
      this.setOff(
        this.previous.x,
        this.previous.y,
        endsAt === 'goal' ? Infinity : SETTING_OFF * this.previous.clearance,
      )
  }

  /** Whether it has come so near to the way's end that it can look round there. */
  isAtEnd({ x, y, headingX, headingY }: Senses): boolean {
    const { way, target } = this
    const { radius, speed } = this.build
    while (this.next < way.length) {
      const dx = target.x - x
      const dy = target.y - y
      const squared = dx * dx + dy * dy
      if (this.next === way.length - 1) {
        if (this.endsAt === 'goal') return this.stride < speed
        if (this.endsAt === 'junction') return squared <= square(Math.min(this.surelyThere, PASSING * target.clearance))
        const isLeaving = dx * headingX + dy * headingY < 0
        return squared <= square(Math.max(radius, (isLeaving ? PASSING : ON_THE_SPOT) * target.clearance))
      }
      const passing = this.hasBearing
        ? Math.max(speed, Math.min(target.clearance - radius, PASSING * target.clearance))
        : Math.max(speed, PASSING_FREELY * target.clearance)
      if (squared > passing * passing || this.groping !== undefined) return false
      if (this.endsAt === 'origin' && way[this.next].isSpent === false) way[this.next].isSpent = true
      this.aimAt(this.next + 1)
    }
    return true
  }

  steer(senses: Senses): void {
    if (this.isWedged && !this.isUntried) {
      this.grope(senses)
      return
    }
    const { x, y } = senses
    const distance = Math.sqrt(square(this.target.x - x) + square(this.target.y - y))
    this.noteProgress(senses, distance)
    if (!this.hasBearing && this.hasStrayed(senses)) {
      this.setOff(x, y, 0)
      this.isAstray = true
    }
    if (this.hasBearing) this.keepBearing(senses, distance)
    else this.turn(senses, this.pushOf(senses.nearness))
  }

  /** Makes for the nearest waypoint that is left, since the next may lie in a gap that is too narrow. */
  private grope(senses: Senses): void {
    const { way, build } = this
    let nearest = this.next
    for (let at = nearest + 1; at < way.length; at++)
      if (gapBetween(senses, way[at]) <= gapBetween(senses, way[nearest])) nearest = at
    this.groping ??= new Groping(build)
    const { x, y } = this.groping.headingFrom(senses, way[nearest])
    this.headingX = x
    this.headingY = y
    const isThere = gapBetween(senses, way[nearest]) <= Math.max(build.speed, this.roomAt(way[nearest]))
    if (!isThere || this.next === way.length - 1) return
    copy(way[nearest], this.target)
    this.aimAt(Math.min(nearest + 1, way.length - 1))
    this.isAstray = true
  }

  private keepBearing(senses: Senses, distance: number): void {
    const { x, y, headingX, headingY } = senses
    const { radius, speed } = this.build
    const { target, previous, origin } = this
    const toX = distance > 0 ? (target.x - x) / distance : headingX
    const toY = distance > 0 ? (target.y - y) / distance : headingY
    const sine = headingX * toY - headingY * toX
    const cosine = headingX * toX + headingY * toY
    const heed = HEED * Math.min(1, distance / (HOMING * radius))
    this.turn(senses, PULL * (cosine > 0 ? sine : sine < 0 ? -1 : 1) + heed * this.pushOf(senses.nearness))
    const isAway = square(x - origin.x) + square(y - origin.y) > square(origin.clearance)
    if (isAway && !this.isAstray && cosine > ON_COURSE && this.futile === 0) this.hasBearing = false

    // Where there is no room for a curve, it turns on the spot.
    const isExact = this.endsAt === 'goal' || (this.endsAt === 'junction' && this.surelyThere < speed)
    const isLanding = isExact && this.next === this.way.length - 1 && distance < 2 * radius
    if (isLanding) this.stride = Math.min(speed, distance)
    const room = Math.min(target.clearance, previous.clearance) - radius
    const stray = this.squaredStray(x + speed * this.headingX, y + speed * this.headingY)
    if (!isLanding && room > 0 && stray <= room * room && Math.abs(this.turned) < MOST_TURNING) return
    this.headingX = toX
    this.headingY = toY
  }

  /** What the sensors make of the walls: a turn to the left, as a share of the sharpest. */
  private pushOf(nearness: Float64Array): number {
    const lane = WIDEST_LANE * this.lane
    const push =
      FRONT_PUSH * (nearness[FRONT_RIGHT] - nearness[FRONT_LEFT]) +
      SIDE_PUSH * ((1 + lane) * nearness[SIDE_RIGHT] - (1 - lane) * nearness[SIDE_LEFT])
    const beside = Math.max(nearness[SIDE_LEFT], nearness[SIDE_RIGHT])
    const headOn = Math.max(0, Math.min(nearness[FRONT_LEFT], nearness[FRONT_RIGHT]) - CORNER_SHARE * beside)
    return push + (push < 0 ? -HEAD_ON_PUSH : HEAD_ON_PUSH) * headOn
  }

  private turn({ headingX, headingY }: Senses, share: number): void {
    const turn = this.sharpest * Math.max(-1, Math.min(1, share))
    const scale = 1 / Math.sqrt(1 + turn * turn)
    this.turned += turn
    this.headingX = (headingX - turn * headingY) * scale
    this.headingY = (headingY + turn * headingX) * scale
  }

  /** An agent that gets no nearer counts the steps that it takes, and those that a wall in front of it stops. */
  private noteProgress({ x, y, nearness }: Senses, distance: number): void {
    const { speed } = this.build
    if (distance < this.nearest - speed / 2) {
      this.nearest = distance
      this.futile = 0
    } else if (nearness[FRONT_LEFT] + nearness[FRONT_RIGHT] > 0) this.futile += speed
    else this.futile += Math.sqrt(square(x - this.lastX) + square(y - this.lastY))
    this.lastX = x
    this.lastY = y
  }

  /** Whether it has gone into a side opening, or turned back. */
  private hasStrayed({ x, y }: Senses): boolean {
    const clearance = Math.max(this.target.clearance, this.previous.clearance)
    return this.futile > LONGEST_DETOUR * clearance || this.squaredStray(x, y) > square(FARTHEST_STRAY * clearance)
  }

  private squaredStray(x: number, y: number): number {
    const { previous, target } = this
    return squaredGap(x - previous.x, y - previous.y, target.x - previous.x, target.y - previous.y)
  }

  private setOff(x: number, y: number, distance: number): void {
    this.hasBearing = true
    this.origin.x = x
    this.origin.y = y
    this.origin.clearance = distance
    this.countAnew()
  }

  private aimAt(next: number): void {
    this.next = next
    this.isAstray = false
    this.groping = undefined
    copy(this.target, this.previous)
    copy(this.way[next], this.target)
    this.countAnew()
    // The sensors would take it past the middle of a junction that it only just fits into.
    if (this.endsAt === 'junction' && next === this.way.length - 1 && this.surelyThere < this.build.radius)
      this.hasBearing = this.isAstray = true
  }

  private countAnew(): void {
    this.turned = 0
    this.nearest = Infinity
    this.futile = 0
  }
}

function copy({ x, y, clearance }: MarkedWaypoint, into: { x: number; y: number; clearance: number }): void {
  into.x = x
  into.y = y
  into.clearance = clearance
}
