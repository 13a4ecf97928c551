/**
 * A point's way may graze a corner without turning there, as along the line of a wall. A body on that way meets the
 * corner head-on and has no side to slide to, so it is given one.
 */

import { cos, sin } from '../../../base/math.js'
import type { WallIndex } from '../../../geometry/wall-index.js'

/** In radii: how near a wall counts as touched. */
const TOUCHING = 1.05
/** The sine of the widest angle that counts as head-on. At a wider one the body slides off by itself. */
const HEAD_ON = 0.02
/** In radii: how far past the corner, and to each side, to feel for the wall. */
const FEELER = 0.1

/** For a body at (x, y) that heads along the unit vector (dx, dy): 1 to step toward (-dy, dx), -1 the other way, or 0. */
export function sidestepAt(walls: WallIndex, x: number, y: number, dx: number, dy: number, radius: number): number {
  if (walls.nearestEdge(x, y, TOUCHING * radius) < 0) return 0
  const { hitX, hitY } = walls
  const ahead = (hitX - x) * dx + (hitY - y) * dy
  if (Math.abs((hitX - x) * dy - (hitY - y) * dx) >= HEAD_ON * ahead) return 0
  const roomOn = (side: number): number => {
    const feltX = hitX + FEELER * radius * (dx - side * dy)
    const feltY = hitY + FEELER * radius * (dy + side * dx)
    if (!walls.isFree(feltX, feltY)) return 0
    return walls.nearestEdge(feltX, feltY, radius) < 0 ? radius : walls.distance
  }
  const [one, other] = [roomOn(1), roomOn(-1)]
  if (one === 0 && other === 0) return 0
  return one >= other ? 1 : -1
}

/** In radians: the headings, beside its own, that a body tries before it counts as wedged. */
const WIDEST_TRY = 1.1
/** As a share of its radius: a body a little thinner is not stopped by a wall that it only leans on. */
const THINNER = 1 - 1e-4

/** Whether walls stop a body at (x, y) whichever way it tries to go on, as in a gap that is too narrow. */
export function isWedged(walls: WallIndex, x: number, y: number, heading: number, radius: number): boolean {
  return [heading - WIDEST_TRY, heading, heading + WIDEST_TRY].every(
    (angle) =>
      !walls.isClear(x, y, x + FEELER * radius * cos(angle), y + FEELER * radius * sin(angle), THINNER * radius),
  )
}
