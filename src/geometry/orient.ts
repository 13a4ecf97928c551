import { exactCross } from './exact-cross.js'

/** Below this share of its terms, rounding could have changed the sign of a cross product. */
const DOUBTFUL = 4e-16

/**
 * The cross product of b − a and c − a, with its exact sign: positive if c lies on the side toward which x turns to y.
 * The code calls that side left, whichever way y points on a screen.
 */
export function orient(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  const plus = (bx - ax) * (cy - ay)
  const minus = (by - ay) * (cx - ax)
  const cross = plus - minus
  return Math.abs(cross) >= DOUBTFUL * Math.abs(plus + minus) ? cross : exactCross(ax, ay, bx, by, cx, cy)
}

/** The same for three vertices of a list of x and y. */
export function orientVertices(coords: Float64Array, a: number, b: number, c: number): number {
  return orient(coords[2 * a], coords[2 * a + 1], coords[2 * b], coords[2 * b + 1], coords[2 * c], coords[2 * c + 1])
}
