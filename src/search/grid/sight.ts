import type { Point } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import { seesOnFloor } from '../spaces/line-of-sight.js'
import { walkSegment } from './segments.js'

/**
 * Whether a point on the map is in sight from a cell's center. Terrains that block in the world block the view, except
 * in the cells at the two ends. The view may graze a corner, but not slip between two cells that touch at one.
 */
export function isInSight(floor: Floor, cell: number, point: Point): boolean {
  if (floor.shapes !== undefined) return seesOnFloor(floor, point, floor.centerAt(cell))
  const { grid, terrains, frame } = floor
  const end = floor.indexAt(point)
  const isClear = (column: number, row: number): boolean => {
    const index = grid.indexOf(column, row)
    return index === cell || index === end || terrains.costs[grid.terrain[index]] < Infinity
  }
  const target = frame.toGrid(point)
  // A point on its cell's edge is drawn in a little, so that the walk starts in that cell and not in a neighbor.
  const inward = 1e-7
  target.x += (grid.columnOf(end) - target.x) * inward
  target.y += (grid.rowOf(end) - target.y) * inward
  return walkSegment(
    target,
    { x: grid.columnOf(cell), y: grid.rowOf(cell) },
    {
      cell: isClear,
      corner: (column, row, columnStep, rowStep) => isClear(column + columnStep, row) || isClear(column, row + rowStep),
    },
  )
}
