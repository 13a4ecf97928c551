/** The places at which the search for a disc's route pauses, and the geometry of going from one to the next. */
import type { MeshLocation } from '../../geometry/mesh/locator.js'
import type { Point } from '../../geometry/point.js'
import { angleOn } from '../../geometry/rim.js'
import type { CornerArc } from '../../nav/mesh/corner-arc.js'
import type { FreeSite, MeshFloor, OffMeshLink, Site } from './site.js'

/** In tolerances. Circles this near to touching do touch. */
const TOUCHING = 8

/** A site to walk to: a goal, or the near end of a link. */
export interface MeshTarget {
  readonly site: FreeSite
  readonly offMeshLink: OffMeshLink | undefined
}

/** A goal that is an area. */
export interface Target {
  /** The straight ways on from a stop that may be the last of a shortest route. */
  approachesFrom(stop: Stop): { heading: Heading; end: Point }[]
  /** `undefined` unless the point lies in the area. */
  locationAt(point: Point): MeshLocation | undefined
  /** Makes the site at which a route ends in the area. */
  siteAt(point: Point): Site
}

/** The end of a straight piece of a route, at (x, y). */
export interface Stop {
  readonly key: number
  readonly parent: Stop | undefined
  readonly level: MeshFloor
  readonly x: number
  readonly y: number
  /** In world units walked. */
  readonly cost: number
  /** Where the straight piece left the parent's circle, as a point and as an angle on its arc. */
  readonly departure: Point
  readonly exitAngle: number
  /** One of these four says what the stop is. At a `site`, a walk begins. */
  readonly site: FreeSite | undefined
  readonly destination: MeshTarget | undefined
  readonly zone: Target | undefined
  readonly corner: number
  /** What the route turns round here. */
  readonly center: Point
  /** 1 if the corner lies to the left, -1 if to the right, and 0 without one. */
  readonly side: number
  /** Where on the corner's arc the stop is, and on which free piece of it. */
  readonly angle: number
  readonly piece: number
}

/** A way to leave a stop: round its corner to `departure`, and then straight on in the unit direction (dx, dy). */
export interface Heading {
  readonly dx: number
  readonly dy: number
  readonly departure: Point
  readonly exitAngle: number
}

/** The angle on an arc at which a disc that has the corner on one side moves in a direction. */
export function turnToward(arc: CornerArc, side: number, { dx, dy }: { dx: number; dy: number }): number {
  return angleOn(arc, side * dy, -side * dx)
}

/** The free piece of an arc that holds an angle, or -1. */
export function pieceAt({ free }: CornerArc, angle: number, slack: number): number {
  for (let at = 0; at < free.length; at += 2) {
    if (angle >= free[at] - slack && angle <= free[at + 1] + slack) return at
  }
  return -1
}

/** `undefined` if the disc cannot go on round the stop's corner until it faces that way. */
export function headingAlong(stop: Stop, dx: number, dy: number): Heading | undefined {
  const { side, center, level, corner } = stop
  if (side === 0) return { dx, dy, departure: center, exitAngle: 0 }
  const arc = level.room.arcOf(corner)
  const slack = level.room.angleTolerance
  if (!arc.hasWallsOn(side, dx, dy, slack)) return undefined
  const exitAngle = angleOn(arc, side * dy, -side * dx)
  if (side * (exitAngle - stop.angle) < -slack || pieceAt(arc, exitAngle, slack) !== stop.piece) return undefined
  const offset = side * level.room.radius
  return { dx, dy, departure: { x: center.x + offset * dy, y: center.y - offset * dx }, exitAngle }
}

/** The straight way from a stop to a point. */
export function headingTo(stop: Stop, to: Point): Heading | undefined {
  if (stop.side === 0 && to.x === stop.x && to.y === stop.y) return headingAlong(stop, 1, 0)
  return aim(stop, to, 0) ? headingAlong(stop, aimed.dx, aimed.dy) : undefined
}

/** The tangent from a stop to the circle round a corner that is to lie on one side. */
export function headingRound(stop: Stop, arc: CornerArc, side: number): Heading | undefined {
  if (!aim(stop, arc, side) || !arc.hasWallsOn(side, aimed.dx, aimed.dy, stop.level.room.angleTolerance))
    return undefined
  return headingAlong(stop, aimed.dx, aimed.dy)
}

/** The unit direction that `aim` found last. Most are turned down at once, so they are not worth an object each. */
const aimed = { dx: 0.5, dy: 0.5 }

function aim(stop: Stop, to: Point, side: number): boolean {
  const { radius, tolerance } = stop.level.room
  const x = to.x - stop.center.x
  const y = to.y - stop.center.y
  const distance = Math.sqrt(x * x + y * y)
  const shift = (side - stop.side) * radius
  const gap = distance - Math.abs(shift)
  if (distance === 0 || gap < -TOUCHING * tolerance) return false
  const isTouching = shift !== 0 && gap < TOUCHING * tolerance
  const sine = isTouching ? Math.sign(shift) : shift / distance
  const cosine = isTouching ? 0 : Math.sqrt(gap * (distance + Math.abs(shift))) / distance
  aimed.dx = (cosine * x + sine * y) / distance
  aimed.dy = (cosine * y - sine * x) / distance
  return true
}

/** Whether all that could follow a stop at a corner follows an earlier one there at no more cost. */
export function dominates(earlier: Stop, stop: Stop): boolean {
  if (earlier.piece !== stop.piece) return false
  const { radius, tolerance, angleTolerance } = stop.level.room
  const turn = stop.angle - earlier.angle
  const saving = stop.cost - earlier.cost - radius * Math.abs(turn)
  // A route that would have to turn back is not followed, so it must be truly shorter to rule this one out.
  const goesOn = earlier.side === stop.side && stop.side * turn >= 0
  return goesOn ? saving >= -tolerance : saving > TOUCHING * tolerance + radius * angleTolerance
}
