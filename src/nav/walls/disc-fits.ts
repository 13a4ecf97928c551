import type { Point } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import type { QueryFilter } from '../query-filter.js'
import { wallsOf } from './floor-walls.js'

/** In cells. For a larger disc, asking the walls is quicker than looking at every cell under it. */
const LARGEST_LOCAL = 4
/** In cells. It is no more than the walls' own tolerance, so that what fits here fits there too. */
const ROUNDING = 1e-12

/** Whether a disc with a radius above 0 keeps clear of all walls. On plain cells, an edit does not make it slow. */
export function discFits(floor: Floor, filter: QueryFilter, point: Point, radius: number): boolean {
  const { grid, frame } = floor
  const reach = radius / frame.cellSize - ROUNDING
  const isOfCellsAlone = floor.isSquare && floor.boundaries.count === 0 && floor.shapes === undefined
  if (!isOfCellsAlone || reach > LARGEST_LOCAL || reach <= 0) {
    const index = wallsOf(floor, filter)
    const { x, y } = point
    return index.isFree(x, y) && index.isClear(x, y, x, y, radius - 2 * index.tolerance)
  }
  const { x, y } = frame.toGrid(point)
  if (!grid.contains(Math.round(x), Math.round(y))) return false
  for (let row = Math.round(y - reach); row <= Math.round(y + reach); row++) {
    for (let column = Math.round(x - reach); column <= Math.round(x + reach); column++) {
      if (grid.contains(column, row) && !filter.blocked[grid.terrain[grid.indexOf(column, row)]]) continue
      const squared = Math.max(0, Math.abs(x - column) - 0.5) ** 2 + Math.max(0, Math.abs(y - row) - 0.5) ** 2
      if (squared < reach * reach) return false
    }
  }
  return true
}
