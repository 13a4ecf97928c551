import { atan2, cos, hypot, sin, square, squaredHypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { gapBetween, type Marker, type MarkerDraft } from './agent/marker.js'
import { FRONT_LEFT, FRONT_RIGHT, type Senses, type SonarRing } from './agent/senses.js'
import type { Steering } from './agent/steering.js'
import type { Arena } from './arena.js'
import { SENSOR_ANGLES } from './sensors.js'

/** In radii: how far from the center the sensor head can be, which keeps it off a wall that the body touches. */
const EYE_REACH = 0.95
/** As a share of a step: a wall that leaves this much of it is only brushed. That is at an angle of up to 18°. */
const GLANCING = 0.95
/** A body in a corner is pushed out of each wall in turn. */
const MOST_PUSHES = 4
/** As a share of the radius: an overlap that is only rounding. It lets a body through a gap exactly as wide as itself. */
const ROUNDING = 1e-10

/** One of an agent's steering sensors. */
export interface SensorReading {
  /** The agent's center, in world units. */
  from: Point
  /** The wall that it meets, or the end of its reach. */
  to: Point
  /** Whether it meets a wall. */
  hit: boolean
}

/** An agent's body: the one thing that touches both the arena and the agent's mind. */
export class SwarmBody implements Senses {
  x: number
  y: number
  headingX: number
  headingY: number
  readonly nearness = new Float64Array(SENSOR_ANGLES.length)
  private readonly eye: Point
  private lookRange = 0
  /** How far the body can move without touching a wall, as last measured. */
  private leeway = -0.5
  /** Whether a wall stopped it, or took over half of its last step. */
  private isHeldUp = false

  constructor(
    private readonly arena: Arena,
    start: Point,
    angle: number,
  ) {
    this.x = start.x
    this.y = start.y
    this.eye = { x: start.x, y: start.y }
    this.headingX = cos(angle)
    this.headingY = sin(angle)
  }

  lookRound(about: Point, range: number, count: number): SonarRing {
    const { arena, eye } = this
    this.turnEyeTo(about)
    this.lookRange = Math.min(range + gapBetween(eye, about), arena.build.reach)
    return arena.look(eye.x, eye.y, this.lookRange, count)
  }

  turnEyeTo({ x, y }: Point): void {
    const { build, walls } = this.arena
    // A line may lie inside the body by as much as it strays from its wall.
    const share = Math.min(1, (EYE_REACH * (build.radius - walls.tolerance)) / hypot(x - this.x, y - this.y))
    this.eye.x = share < 1 ? this.x + share * (x - this.x) : x
    this.eye.y = share < 1 ? this.y + share * (y - this.y) : y
  }

  goalInSight(): Point | undefined {
    const { arena, eye } = this
    return arena.showsGoal(eye.x, eye.y, this.lookRange) ? arena.goal : undefined
  }

  markerAt(point: Point, test: (marker: Marker) => boolean): Marker | undefined {
    return this.arena.markerAt(this.eye, point, test)
  }

  putMarker(draft: MarkerDraft): Marker {
    return this.arena.putMarker(draft)
  }

  now(): number {
    return ++this.arena.clock
  }

  /** Reads the four sensors. */
  feel(): void {
    const { radius } = this.arena.build
    const { sensors } = this.arena
    const { nearness } = this
    const { inverseDistances, inverseRanges } = sensors
    sensors.read(this)
    // Single precision hides rounding that depends on a wall's far end.
    for (let at = 0; at < nearness.length; at++)
      nearness[at] = Math.fround(radius * (inverseDistances[at] - inverseRanges[at]))
    // The tip of a thin wall can slip between the sensors. The front ones feel it once it holds the body up.
    if (this.isHeldUp) nearness.fill(1, FRONT_LEFT, FRONT_RIGHT + 1)
  }

  /**
   * A body glances off a wall, and stops if it runs into one. Only on a bearing does it edge along the wall, as it must to
   * squeeze through a gap. A step is shorter than the radius, so it cannot jump a wall.
   */
  move({ headingX, headingY, stride, hasBearing }: Steering): void {
    const { walls, build, sensors } = this.arena
    const x = this.x + stride * headingX
    const y = this.y + stride * headingY
    this.headingX = headingX
    this.headingY = headingY
    if (this.leeway <= stride) this.leeway = sensors.clearanceAt(this) - walls.tolerance - build.radius
    this.leeway -= stride
    this.isHeldUp = false
    if (this.leeway <= 0) this.slideTo(x, y, GLANCING * stride, hasBearing)
    else {
      this.x = x
      this.y = y
    }
  }

  readings(): SensorReading[] {
    const { sensors } = this.arena
    const { x, y } = this
    const heading = atan2(this.headingY, this.headingX)
    sensors.read(this)
    return SENSOR_ANGLES.map((angle, at) => {
      const distance = 1 / sensors.inverseDistances[at]
      const to = { x: x + distance * cos(heading + angle), y: y + distance * sin(heading + angle) }
      return { from: { x, y }, to, hit: sensors.inverseDistances[at] > sensors.inverseRanges[at] }
    })
  }

  private slideTo(aimX: number, aimY: number, least: number, edgesOn: boolean): void {
    const { radius } = this.arena.build
    const { exact } = this.arena.walls
    let x = aimX
    let y = aimY
    this.isHeldUp = true
    for (let pushes = 0; exact.nearestEdge(x, y, radius * (1 - ROUNDING)) >= 0; pushes++) {
      if (pushes === MOST_PUSHES) return
      const push = radius / exact.distance - 1
      x += push * (x - exact.hitX)
      y += push * (y - exact.hitY)
    }
    this.isHeldUp = squaredHypot(x - this.x, y - this.y) < square(least)
    if (edgesOn) this.isHeldUp &&= squaredHypot(x - this.x, y - this.y) < square(least / 2)
    else if (this.isHeldUp) return
    this.x = x
    this.y = y
  }
}
