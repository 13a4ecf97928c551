/**
 * Finds the pens of what is laid over a plan, such as the outlines and hatching of departments. Walls stop at the
 * doorways, and these run across them.
 */
import { getOrAdd } from '../../base/maps.js'
import type { Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import { between } from '../../geometry/vectors.js'
import type { Figure, Stroke } from './linework.js'
import { indexStrokes } from './stroke-index.js'
import type { Swing } from './swings.js'

/** In meters: how near a line comes to a hinge or to the middle of a doorway. */
const TOUCH = 0.2
const FEWEST_CROSSED = 3

const penOf = ({ color, width }: Figure): string => `${color} ${width.toFixed(1)}`

/** Gives the test of a stroke. Where no pen stops at most doors, the walls themselves run across, and none is an overlay. */
export function overlayTest(
  strokes: readonly Stroke[],
  swings: readonly Swing[],
  meter: number,
): (stroke: Stroke) => boolean {
  const [near, reach] = [indexStrokes(strokes), TOUCH * meter]
  const pensAt = (point: Point): Set<string> =>
    new Set(
      near(point, reach)
        .filter(({ a, b }) => squaredDistanceToSegment(point.x, point.y, a, b) < reach * reach)
        .map(({ figure }) => penOf(figure)),
    )
  const counts = new Map<string, { stops: number; crossings: number }>()
  const countOf = (pen: string): { stops: number; crossings: number } =>
    getOrAdd(counts, pen, () => ({ stops: 0, crossings: 0 }))
  for (const { hinge, ends, spokes } of swings) {
    const across = pensAt(between(hinge, ends[spokes[0].length > 0 ? 1 : 0], 0.5))
    for (const pen of across) countOf(pen).crossings++
    for (const pen of pensAt(hinge)) if (!across.has(pen)) countOf(pen).stops++
  }
  // Frames in the usual door's own pen stop at the doors whatever the walls do.
  const doorPen = swings.length > 0 ? penOf(swings[swings.length >> 1].arc[0].figure) : ''
  const hasWallPen = [...counts].some(([pen, { stops }]) => pen !== doorPen && 2 * stops > swings.length)
  return ({ figure }) => {
    if (!hasWallPen || figure.role !== undefined || figure.isFilled) return false
    const { stops, crossings } = countOf(penOf(figure))
    return crossings >= FEWEST_CROSSED && crossings > stops
  }
}
