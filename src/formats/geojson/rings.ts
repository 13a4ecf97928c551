import type { Outline } from '../../geometry/outline.js'
import type { Point } from '../../geometry/point.js'
import { outlineOfRings, subtract } from '../../geometry/polygons/overlay.js'
import { type Bounds, boundsOf } from '../../geometry/polygons/rings.js'
import { ringsOf } from '../../picture/trace/rings.js'

export function boundsOfPoints(points: readonly Point[]): Bounds {
  const coords = new Float64Array(2 * points.length)
  points.forEach(({ x, y }, at) => {
    coords[2 * at] = x
    coords[2 * at + 1] = y
  })
  return boundsOf(coords)
}

/** The rectangle round some bounds, with a margin that is a share of their longer side. */
export function frameRound({ left, top, right, bottom }: Bounds, share: number): Point[] {
  const margin = share * Math.max(right - left, bottom - top)
  return [
    { x: left - margin, y: top - margin },
    { x: right + margin, y: top - margin },
    { x: right + margin, y: bottom + margin },
    { x: left - margin, y: bottom + margin },
  ]
}

export function ringsOfOutline(outline: Outline): Point[][] {
  const { xs, ys, firsts } = ringsOf(outline)
  return firsts.slice(1).map((end, ring) => {
    const first = firsts[ring]
    return Array.from({ length: end - first }, (_, at) => ({ x: xs[first + at], y: ys[first + at] }))
  })
}

/** Rings round all that lies in any of the outlines: those of what is left of a larger frame, but for the frame. */
export function unionOf(outlines: readonly Outline[], bounds: Bounds): Point[][] {
  const frame = frameRound(bounds, 1)
  return ringsOfOutline(subtract([outlineOfRings([frame])], outlines)).filter(
    ([{ x }]) => x !== frame[0].x && x !== frame[1].x,
  )
}
