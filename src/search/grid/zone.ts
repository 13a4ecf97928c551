import type { Point } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import type { Zone } from '../nav-query.js'
import { TOUCH_TOLERANCE } from './clearance.js'
import { isInSight } from './sight.js'

/** Zones of up to this many cells are always listed. */
const SMALL_ZONE = 121

/** Listing takes about size^1.5 steps along lines of sight. A* takes as long as this many for each squared cell of distance. */
const SIGHT_STEPS_PER_AREA = 5

/**
 * The cells whose centers are within a distance of a point on the map and have it in sight, and its own cell.
 * Without a `start` to weigh the work against, it is always listed.
 */
export function zoneAround(floor: Floor, point: Point, distance: number, start: number | undefined): Zone {
  const { grid, frame } = floor
  const own = floor.indexAt(point)
  const center = frame.toGrid(point)
  const reach = distance / frame.cellSize + TOUCH_TOLERANCE
  const box = grid.widen(
    {
      left: Math.min(grid.columnOf(own), Math.ceil(center.x - reach)),
      top: Math.min(grid.rowOf(own), Math.ceil(center.y - reach)),
      right: Math.max(grid.columnOf(own), Math.floor(center.x + reach)),
      bottom: Math.max(grid.rowOf(own), Math.floor(center.y + reach)),
    },
    0,
  )
  const size = (box.right - box.left + 1) * (box.bottom - box.top + 1)
  const squaredDistanceOf = (cell: number): number =>
    (grid.columnOf(cell) - center.x) ** 2 + (grid.rowOf(cell) - center.y) ** 2
  return {
    box,
    isWorthListing:
      start === undefined || size <= SMALL_ZONE || size ** 1.5 <= SIGHT_STEPS_PER_AREA * squaredDistanceOf(start),
    contains: (cell) => cell === own || (squaredDistanceOf(cell) <= reach ** 2 && isInSight(floor, cell, point)),
    some(test) {
      for (let row = box.top; row <= box.bottom; row++) {
        for (let column = box.left; column <= box.right; column++) if (test(grid.indexOf(column, row))) return true
      }
      return false
    },
  }
}
