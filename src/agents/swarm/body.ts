import { atan2, cos, sin } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { gapBetween, type Marker, type MarkerDraft } from './agent/marker.js'
import { type Senses, type SonarRing, WHISKER_ANGLES } from './agent/senses.js'
import type { Arena } from './arena.js'
import { toPrecision } from './sonar.js'

/** In radii: how far the four steering sensors reach from the body's center. */
const WHISKER_LENGTH = 3.5
const WHISKER_COSINES = WHISKER_ANGLES.map(cos)
const WHISKER_SINES = WHISKER_ANGLES.map(sin)
/** A body in a corner is pushed out of each wall in turn. */
const MOST_PUSHES = 4
/** As a share of the radius: how far from a wall a push leaves the body, so that rounding does not leave it inside. */
const PUSH_MARGIN = 1e-5

/** In radii: how far off a body measures the nearest wall, so that it need not test for a touch in the next steps. */
const LEEWAY_REACH = 6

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
  readonly nearness = new Float64Array(WHISKER_ANGLES.length)
  private eye: Point
  private range = 0
  /** How far the body can move without touching a wall, as last measured. */
  private leeway = 0

  constructor(
    private readonly arena: Arena,
    start: Point,
    angle: number,
  ) {
    this.x = start.x
    this.y = start.y
    this.eye = start
    this.headingX = cos(angle)
    this.headingY = sin(angle)
  }

  lookRound(from: Point, range: number, count: number): SonarRing {
    this.turnEyeTo(from)
    this.range = Math.min(range, this.arena.build.reach)
    return this.arena.look(from.x, from.y, this.range, count)
  }

  turnEyeTo(point: Point): void {
    if (gapBetween(point, this) > this.arena.build.radius * (1 + PUSH_MARGIN))
      throw new Error('An agent can only look from inside its own body.')
    this.eye = point
  }

  goalInSight(): Point | undefined {
    const { goal, walls } = this.arena
    const { eye } = this
    return gapBetween(eye, goal) <= this.range && walls.sees(eye.x, eye.y, goal.x, goal.y) ? goal : undefined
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
    const { walls, build } = this.arena
    const { x, y, headingX, headingY, nearness } = this
    const length = WHISKER_LENGTH * build.radius
    const isInOpen = this.leeway + build.radius >= length
    for (let at = 0; at < nearness.length; at++) {
      const dx = headingX * WHISKER_COSINES[at] - headingY * WHISKER_SINES[at]
      const dy = headingY * WHISKER_COSINES[at] + headingX * WHISKER_SINES[at]
      nearness[at] = isInOpen || walls.cast(x, y, dx, dy, length) < 0 ? 0 : toPrecision(1 - walls.distance / length, 1)
    }
  }

  /** Slides along a wall that it would enter. A step is shorter than the radius, so it cannot jump one. */
  move(headingX: number, headingY: number, stride: number): void {
    const { walls, build } = this.arena
    this.headingX = headingX
    this.headingY = headingY
    let x = this.x + stride * headingX
    let y = this.y + stride * headingY
    this.leeway -= stride
    if (this.leeway <= 0) {
      const limit = LEEWAY_REACH * build.radius
      this.leeway = (walls.nearestEdge(x, y, limit) < 0 ? limit : walls.distance) - build.radius
    }
    for (let pushes = 0; this.leeway <= 0 && walls.nearestEdge(x, y, build.radius) >= 0; pushes++) {
      if (pushes === MOST_PUSHES) return
      const push = (build.radius * (1 + PUSH_MARGIN)) / walls.distance - 1
      x += toPrecision(push * (x - walls.hitX), build.radius)
      y += toPrecision(push * (y - walls.hitY), build.radius)
    }
    this.x = x
    this.y = y
  }

  readings(): SensorReading[] {
    this.feel()
    const { x, y } = this
    const heading = atan2(this.headingY, this.headingX)
    return WHISKER_ANGLES.map((angle, at) => {
      const length = (1 - this.nearness[at]) * WHISKER_LENGTH * this.arena.build.radius
      const to = { x: x + length * cos(heading + angle), y: y + length * sin(heading + angle) }
      return { from: { x, y }, to, hit: this.nearness[at] > 0 }
    })
  }
}
