import { type Bounds, boundsHold, boundsMeet, boundsOfPoints, clamped, widened } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { between } from '../../geometry/vectors.js'
import type { Polyline } from './linework.js'
import { sharesWithin } from './paint.js'

/** In the drawing's units: a line along the edge of the box is still seen. */
const SLACK = 0.5

/** The parts of lines within a box. A ring that is filled is pressed against its sides. */
export function clippedLines(lines: readonly Polyline[], clip: Bounds, isFilled: boolean): Polyline[] {
  const box = widened(clip, SLACK)
  const pressed = ({ x, y }: Point): Point => ({
    x: clamped(x, box.left, box.right),
    y: clamped(y, box.top, box.bottom),
  })
  return lines.flatMap((line) => {
    if (line.every(({ x, y }) => boundsHold(box, x, y))) return [line]
    if (!boundsMeet(box, boundsOfPoints(line))) return []
    if (isFilled) return [line.map(pressed)]
    return line.slice(1).flatMap((b, at) => {
      const shares = sharesWithin(line[at], b, box)
      return shares[0] < shares[1] ? [shares.map((share) => between(line[at], b, share))] : []
    })
  })
}
