import { type Bounds, ringAround, widened } from '../../geometry/bounds.js'
import type { Outline } from '../../geometry/outline.js'
import type { Point } from '../../geometry/point.js'
import { outlineOfRings, subtract } from '../../geometry/polygons/overlay.js'
import { ringsOfOutline } from '../../picture/trace/rings.js'

/** The rectangle round some bounds, with a margin that is a share of their longer side. */
export function frameRound(bounds: Bounds, share: number): Point[] {
  const { left, top, right, bottom } = bounds
  return ringAround(widened(bounds, share * Math.max(right - left, bottom - top)))
}

/** Rings round all that lies in any of the outlines: those of what is left of a larger frame, but for the frame. */
export function unionOf(outlines: readonly Outline[], bounds: Bounds): Point[][] {
  const frame = frameRound(bounds, 1)
  return ringsOfOutline(subtract([outlineOfRings([frame])], outlines)).filter(
    ([{ x }]) => x !== frame[0].x && x !== frame[1].x,
  )
}
