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
    Math.hypot(Math.max(0, columns - 0.5), Math.max(0, rows - 0.5)) < radius - TOUCH_TOLERANCE
  const reach: number[] = []
  let rows = Math.ceil(radius + 0.5)
  for (let columns = 0; columns === 0 || tooNear(columns, 0); columns++) {
    while (rows > 0 && !tooNear(columns, rows)) rows--
    reach.push(rows)
  }
  return Int32Array.from(reach)
}

/** Zeroes the cells of a box that are within reach of an obstacle. The time does not grow with the radius. */
export function closeNearObstacles(obstacles: SolidCells, reach: Int32Array, box: CellBox, cells: Uint8Array): void {
  const { shape } = obstacles
  const top = Math.max(-1, box.top - reach[0])
  const bottom = Math.min(shape.rows, box.bottom + reach[0])
  const gaps = new Int32Array(box.right - box.left + 1)
  const rowsLeft = new Int32Array(gaps.length)
  for (const step of [1, -1]) {
    rowsLeft.fill(-1)
    const end = step > 0 ? box.bottom + 1 : box.top - 1
    for (let row = step > 0 ? top : bottom; row !== end; row += step) {
      measureGaps(obstacles, row, box, reach.length, gaps)
      const first = row >= box.top && row <= box.bottom ? shape.indexOf(box.left, row) : -1
      for (let offset = 0; offset < gaps.length; offset++) {
        const gap = gaps[offset]
        const left = Math.max(rowsLeft[offset] - 1, gap < reach.length ? reach[gap] : -1)
        rowsLeft[offset] = left
        if (left >= 0 && first >= 0) cells[first + offset] = 0
      }
    }
  }
}

/** For each column of the box, the distance along a row to the nearest obstacle, or `far` and more if none is near. */
function measureGaps(solids: SolidCells, row: number, box: CellBox, far: number, gaps: Int32Array): void {
  const { shape, ids, solid } = solids
  const base = shape.indexOf(0, row)
  let gap = far
  for (let column = Math.max(-1, box.left - far); column <= box.right; column++) {
    gap = solid[ids[base + column]] ? 0 : gap + 1
    if (column >= box.left) gaps[column - box.left] = gap
  }
  gap = far
  for (let column = Math.min(shape.columns, box.right + far); column >= box.left; column--) {
    gap = solid[ids[base + column]] ? 0 : gap + 1
    if (column <= box.right && gap < gaps[column - box.left]) gaps[column - box.left] = gap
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
