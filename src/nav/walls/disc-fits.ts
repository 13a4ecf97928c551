import type { Point } from '../../geometry/point.js'
import type { WallIndex } from '../../geometry/wall-index.js'

/** In the walls' tolerances: how much nearer than its radius rounding may have left a body that leans on a wall. */
const LEANING = 2

/** Whether a disc keeps clear of all walls, but for `slack` of their tolerances. */
export function discFits(walls: WallIndex, point: Point, radius: number, slack = LEANING): boolean {
  return walls.isFree(point.x, point.y) && discPasses(walls, point, point, radius, slack)
}

/** The same along a straight step from a free point. */
export function discPasses(walls: WallIndex, a: Point, b: Point, radius: number, slack: number): boolean {
  const needed = radius - slack * walls.tolerance
  return needed > 0 ? walls.isClear(a.x, a.y, b.x, b.y, needed) : walls.sees(a.x, a.y, b.x, b.y)
}
