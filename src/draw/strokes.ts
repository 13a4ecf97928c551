// Figures made of strokes, as the `ends` of a `SegmentsShape`.

import { hypot } from '../base/math.js'
import type { Point } from '../geometry/point.js'
import { between } from '../geometry/vectors.js'
import { COLORS } from './colors.js'
import { widthOfText } from './font.js'
import type { Color, Drawing, Shape } from './shapes.js'

/** A line that runs far off the page gets longer dashes, not more. */
const MOST_DASHES = 500

/** No shape at all if there are no strokes. */
export function segments(ends: number[], width: number, color: Color, label?: string): Shape[] {
  return ends.length === 0 ? [] : [{ kind: 'segments', ends, width, color, label }]
}

export function dashes(a: Point, b: Point, period: number): number[] {
  const count = Math.min(MOST_DASHES, Math.ceil(hypot(b.x - a.x, b.y - a.y) / period))
  return Array.from({ length: count }, (_, dash) => {
    const [start, end] = [between(a, b, (dash + 0.3) / count), between(a, b, (dash + 0.7) / count)]
    return [start.x, start.y, end.x, end.y]
  }).flat()
}

/** Two barbs at the tip of an arrow. */
export function arrowhead(tail: Point, tip: Point, size: number): number[] {
  const length = hypot(tip.x - tail.x, tip.y - tail.y)
  if (length === 0) return []
  const [x, y] = [((tail.x - tip.x) * size) / length, ((tail.y - tip.y) * size) / length]
  return [0.6, -0.6].flatMap((spread) => [tip.x, tip.y, tip.x + x - spread * y, tip.y + y + spread * x])
}

/** A name, moved as far as it takes to stay on the page. */
export function label(
  text: string,
  center: Point,
  height: number,
  page: Drawing['bounds'],
  color: Color = COLORS.ink,
): Shape {
  const inside = (value: number, start: number, length: number, size: number): number =>
    Math.max(start + size / 2, Math.min(value, start + length - size / 2))
  const x = inside(center.x, page.x, page.width, Math.min(page.width, widthOfText(text, height) + height))
  const y = inside(center.y, page.y, page.height, Math.min(page.height, 1.6 * height))
  return { kind: 'text', text, center: { x, y }, height, color, halo: COLORS.halo }
}
