import { larger } from '../../base/bits.js'
import { hypot } from '../../base/math.js'
import type { CellBox, GridShape } from '../../world/cell-grid.js'
import type { GridSize } from '../../world/read-cells.js'

/** In cells. A body that touches a wall fits, whatever rounding did to its radius. */
export const TOUCH_TOLERANCE = 1e-9

/** A per-cell array of ids, and which ids are solid. */
export interface SolidCells {
  shape: GridShape
  ids: Uint8Array
  solid: Uint8Array
}

/** The cells that one solid cell keeps a round body out of: for each distance in columns, up to how many rows away. */
export function reachOfRadius(radius: number): Int32Array {
  const tooNear = (columns: number, rows: number): boolean =>
    hypot(Math.max(0, columns - 0.5), Math.max(0, rows - 0.5)) < radius - TOUCH_TOLERANCE
  const reach: number[] = []
  let rows = Math.ceil(radius + 0.5)
  for (let columns = 0; columns === 0 || tooNear(columns, 0); columns++) {
    while (rows > 0 && !tooNear(columns, rows)) rows--
    reach.push(rows)
  }
  return Int32Array.from(reach)
}

/**
 * Zeroes the cells of a box that are within reach of an obstacle. The time does not grow with the radius. The loops have
 * no branch that depends on a cell, as scattered walls would make each one a wrong guess.
 */
export function closeNearObstacles(solids: SolidCells, reach: Int32Array, box: CellBox, cells: Uint8Array): void {
  const { shape, ids, solid } = solids
  const { left, top, right, bottom } = box
  const [first, last] = [Math.max(-1, left - reach.length), Math.min(shape.columns, right + reach.length)]
  // By the distance along a row to an obstacle: how many rows it closes, its own included.
  const rowsByGap = new Int32Array(last - first + 2 + reach.length).map((_, gap) => (reach[gap] ?? -1) + 1)
  for (const step of [1, -1]) {
    const rowsLeft = new Int32Array(last - first + 1)
    const start = step > 0 ? Math.max(-1, top - reach[0]) : Math.min(shape.rows, bottom + reach[0])
    for (let row = start; row !== (step > 0 ? bottom : top) + step; row += step) {
      const base = shape.indexOf(first, row)
      for (let at = 0, gap = reach.length; at < rowsLeft.length; at++) {
        gap = (gap + 1) & (solid[ids[base + at]] - 1)
        rowsLeft[at] = larger(rowsLeft[at] - 1, rowsByGap[gap])
      }
      for (let at = rowsLeft.length - 1, gap = reach.length; at >= 0; at--) {
        gap = (gap + 1) & (solid[ids[base + at]] - 1)
        rowsLeft[at] = larger(rowsLeft[at], rowsByGap[gap])
      }
      if (row < top || row > bottom) continue
      for (let at = left - first; at <= right - first; at++) cells[base + at] &= (rowsLeft[at] - 1) >> 31
    }
  }
}

/** Zeroes the cells of a box on which a footprint, placed by its top left cell, would cover an obstacle. */
export function closeUnderFootprint(obstacles: SolidCells, footprint: GridSize, box: CellBox, cells: Uint8Array): void {
  const { shape, ids, solid } = obstacles
  const right = Math.min(shape.columns - 1, box.right + footprint.columns - 1)
  const wideRowsBelow = new Int32Array(box.right - box.left + 1)
  for (let row = Math.min(shape.rows - 1, box.bottom + footprint.rows - 1); row >= box.top; row--) {
    const base = shape.indexOf(0, row)
    let freeToTheRight = 0
    for (let column = right; column >= box.left; column--) {
      freeToTheRight = solid[ids[base + column]] ? 0 : freeToTheRight + 1
      if (column > box.right) continue
      const offset = column - box.left
      wideRowsBelow[offset] = freeToTheRight >= footprint.columns ? wideRowsBelow[offset] + 1 : 0
      if (row <= box.bottom && wideRowsBelow[offset] < footprint.rows) cells[base + column] = 0
    }
  }
}
