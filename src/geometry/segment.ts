import { squaredHypot } from '../base/math.js'
import { segmentMeets } from './bounds.js'
import type { Point } from './point.js'

/** The squared distance from (x, y) to the segment from the origin to (dx, dy). */
export function squaredGap(x: number, y: number, dx: number, dy: number): number {
  const along = x * dx + y * dy
  if (along <= 0) return x * x + y * y
  const squaredLength = dx * dx + dy * dy
  if (along >= squaredLength) return (x - dx) * (x - dx) + (y - dy) * (y - dy)
  const across = x * dy - y * dx
  return (across * across) / squaredLength
}

/** The same to the segment from `a` to `b`. */
export function squaredDistanceToSegment(x: number, y: number, a: Point, b: Point): number {
  return squaredGap(x - a.x, y - a.y, b.x - a.x, b.y - a.y)
}

/** How far along a segment, from 0 to 1, it comes nearest to a point. */
export function shareNearest(a: Point, b: Point, { x, y }: Point): number {
  const along = ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / squaredHypot(b.x - a.x, b.y - a.y)
  return along > 0 ? Math.min(1, along) : 0
}

/** The point that lies `share` along a segment, on its floor. At either end and beyond, it is that end itself. */
export function pointBetween(a: Point, b: Point, share: number): Point {
  if (share >= 1) return b
  return share <= 0 ? a : { ...b, x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) }
}

/** Whether the segment meets the closed square with this center and half side. */
export function segmentMeetsSquare(a: Point, b: Point, x: number, y: number, halfSide: number): boolean {
  const square = { left: -halfSide, top: -halfSide, right: halfSide, bottom: halfSide }
  return segmentMeets(a.x - x, a.y - y, b.x - x, b.y - y, square)
}

/** The distance from the segment to the square with this center and half side. */
export function segmentDistanceToSquare(a: Point, b: Point, x: number, y: number, halfSide: number): number {
  if (segmentMeetsSquare(a, b, x, y, halfSide)) return 0
  const fromEnd = (end: Point): number =>
    squaredHypot(Math.max(0, Math.abs(end.x - x) - halfSide), Math.max(0, Math.abs(end.y - y) - halfSide))
  return Math.sqrt(
    Math.min(
      fromEnd(a),
      fromEnd(b),
      squaredDistanceToSegment(x - halfSide, y - halfSide, a, b),
      squaredDistanceToSegment(x + halfSide, y - halfSide, a, b),
      squaredDistanceToSegment(x - halfSide, y + halfSide, a, b),
      squaredDistanceToSegment(x + halfSide, y + halfSide, a, b),
    ),
  )
}

/** Whether `test` holds for every cell whose center is within `reach` columns and rows of the segment. */
export function everyCellNear(
  from: Point,
  to: Point,
  reach: number,
  test: (column: number, row: number) => boolean,
): boolean {
  const top = Math.min(from.y, to.y)
  const bottom = Math.max(from.y, to.y)
  const xAt = (y: number, whenLevel: number): number =>
    top === bottom
      ? whenLevel
      : from.x + ((to.x - from.x) * (Math.max(top, Math.min(bottom, y)) - from.y)) / (to.y - from.y)
  for (let row = Math.ceil(top - reach); row <= bottom + reach; row++) {
    const a = xAt(row - reach, from.x)
    const b = xAt(row + reach, to.x)
    const last = Math.max(a, b) + reach
    for (let column = Math.ceil(Math.min(a, b) - reach); column <= last; column++) if (!test(column, row)) return false
  }
  return true
}
