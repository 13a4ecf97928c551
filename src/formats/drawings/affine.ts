import { cos, hypot, sin } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'

/** `[a, b, c, d, e, f]` as in PDF and SVG: x becomes ax + cy + e, and y becomes bx + dy + f. */
export type Affine = ArrayLike<number>

export const UNMOVED: Affine = [1, 0, 0, 1, 0, 0]

export function applied(m: Affine, x: number, y: number): Point {
  return { x: m[0] * x + m[2] * y + m[4], y: m[1] * x + m[3] * y + m[5] }
}

/** What applies `inner` first. */
export function composed(outer: Affine, inner: Affine): Affine {
  const { x, y } = applied(outer, inner[4], inner[5])
  const turned = (at: number): number[] => [
    outer[0] * inner[at] + outer[2] * inner[at + 1],
    outer[1] * inner[at] + outer[3] * inner[at + 1],
  ]
  return [...turned(0), ...turned(2), x, y]
}

export function inverseOf(m: Affine): Affine {
  const area = m[0] * m[3] - m[1] * m[2]
  return composed([m[3] / area, -m[1] / area, -m[2] / area, m[0] / area, 0, 0], shiftBy(-m[4], -m[5]))
}

export const shiftBy = (x: number, y: number): Affine => [1, 0, 0, 1, x, y]

/** In radians, from x toward y. */
export const turnBy = (angle: number): Affine => [cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0]

/** By how much lengths grow, on average. */
export const zoomOf = (m: Affine): number => Math.sqrt(Math.abs(m[0] * m[3] - m[1] * m[2]))

/** By how much lengths along y grow. */
export const heightZoomOf = (m: Affine): number => hypot(m[2], m[3])
