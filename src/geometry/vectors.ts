// Points as vectors in the plane. Results have no `z` and no `floor`.
import { leastBy, mostBy } from '../base/arrays.js'
import { atan2, squaredHypot } from '../base/math.js'
import { distanceBetween, type Point } from './point.js'

/** The direction from `a` to `b`, of length 1, or 0 if they coincide. */
export function headingOf(a: Point, b: Point): Point {
  const length = distanceBetween(a, b) || 1
  return { x: (b.x - a.x) / length, y: (b.y - a.y) / length }
}

export function offset(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y }
}

export function moved(point: Point, direction: Point, by: number): Point {
  return { x: point.x + direction.x * by, y: point.y + direction.y * by }
}

/** The point that lies `share` of the way from `a` to `b`. */
export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }
}

/** Positive if `b` points to the left of `a`. */
export function cross(a: Point, b: Point): number {
  return a.x * b.y - a.y * b.x
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y
}

export function leftOf({ x, y }: Point): Point {
  return { x: -y, y: x }
}

/** In radians: how far the heading changes at `corner`. */
export function angleAt(before: Point, corner: Point, after: Point): number {
  const [arriving, leaving] = [offset(before, corner), offset(corner, after)]
  return atan2(Math.abs(cross(arriving, leaving)), dot(arriving, leaving))
}

export function nearestTo<Spot extends Point>(from: Point, spots: readonly Spot[]): Spot {
  return leastBy(spots, ({ x, y }) => squaredHypot(x - from.x, y - from.y))
}

/** The two ends of points that lie along a line. */
export function farEndsOf<Spot extends Point>(spots: readonly Spot[]): [Spot, Spot] {
  const farthestFrom = (from: Point): Spot => mostBy(spots, ({ x, y }) => squaredHypot(x - from.x, y - from.y))
  const first = farthestFrom(spots[0])
  return [first, farthestFrom(first)]
}
