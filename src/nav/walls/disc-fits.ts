import type { Point } from '../../geometry/point.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import type { Floor } from '../../world/floor.js'
import { blockAround, someCellIn } from '../../world/nearby-cells.js'
import type { QueryFilter } from '../query-filter.js'

/** In the walls' tolerances: how much nearer than its radius rounding may have left a body that leans on a wall. */
const LEANING = 2
/** In cells. For a wider disc, the walls are quicker to ask than the cells. */
const WIDEST_BY_CELLS = 4

/** Whether a disc keeps clear of all walls, but for `slack` of their tolerances. */
export function discFits(walls: WallIndex, point: Point, radius: number, slack = LEANING): boolean {
  return walls.isFree(point.x, point.y) && discPasses(walls, point, point, radius, slack)
}

/** The same along a straight step from a free point. */
export function discPasses(walls: WallIndex, a: Point, b: Point, radius: number, slack: number): boolean {
  const needed = radius - slack * walls.tolerance
  return needed > 0 ? walls.isClear(a.x, a.y, b.x, b.y, needed) : walls.sees(a.x, a.y, b.x, b.y)
}

/** `true` proves that a disc fits, and needs no walls to be traced. */
export function hasOpenCellsRound(floor: Floor, { blocked }: QueryFilter, point: Point, radius: number): boolean {
  const { grid, frame, shapes, boundaries } = floor
  const reach = radius / frame.cellSize
  if (!floor.isSquare || shapes !== undefined || boundaries.count > 0 || reach > WIDEST_BY_CELLS) return false
  if (!floor.contains(point)) return false
  const position = frame.toGrid(point)
  const block = blockAround(floor, [position, position], reach, 1)
  return !someCellIn(grid, block, (cell) => cell < 0 || blocked[grid.terrain[cell]] === 1)
}
