import type { Point } from '../../geometry/point.js'
import type { GridShape } from '../../world/cell-grid.js'

/** In cells. Distances closer than this are a tie. */
const TIE_TOLERANCE = 1e-9

/** A point farther from the map than this, in cells, is drawn in: beyond, rounding would hide which cell is nearest. */
const FARTHEST = 1e6

/**
 * The open, accepted cells whose centers are nearest to a position, all ties included, no farther than `limit` cells.
 * `accepts` is asked once for each run of open cells in a row.
 */
export function nearestCells(
  { shape, cells: open }: { shape: GridShape; cells: Uint8Array },
  position: Point,
  limit: number,
  accepts: (cell: number) => boolean,
): { cells: number[]; distance: number } {
  const { x, y } = drawnIn(position, shape)
  const firstColumn = Math.max(0, Math.min(shape.columns - 1, Math.round(x)))
  const firstRow = Math.max(0, Math.min(shape.rows - 1, Math.round(y)))
  let cells: number[] = []
  let nearest = limit

  /** Looks from the middle of a row to one side, and says whether any of that was near enough to matter. */
  const scan = (row: number, from: number, step: number): boolean => {
    const reach = Math.sqrt((nearest + TIE_TOLERANCE) ** 2 - (row - y) ** 2)
    let column = from
    for (; column >= 0 && column < shape.columns && Math.abs(column - x) <= reach; column += step) {
      const cell = shape.indexOf(column, row)
      if (open[cell] === 0) continue
      if (!accepts(cell)) {
        column += (step > 0 ? open.indexOf(0, cell) : open.lastIndexOf(0, cell)) - cell
        continue
      }
      const distance = Math.hypot(column - x, row - y)
      if (distance < nearest - TIE_TOLERANCE) cells = []
      nearest = Math.min(nearest, distance)
      cells.push(cell)
      return true
    }
    return column !== from
  }
  const scanRow = (row: number): boolean => {
    if (row < 0 || row >= shape.rows) return false
    const mattered = scan(row, firstColumn, -1)
    return scan(row, firstColumn + 1, 1) || mattered
  }

  scanRow(firstRow)
  for (let offset = 1, up = true, down = true; up || down; offset++) {
    up &&= scanRow(firstRow - offset)
    down &&= scanRow(firstRow + offset)
  }
  return { cells, distance: cells.length > 0 ? nearest : Infinity }
}

function drawnIn({ x, y }: Point, shape: GridShape): Point {
  const clamp = (value: number): number => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value))
  const scale = Math.min(1, (FARTHEST + shape.columns + shape.rows) / Math.max(Math.abs(clamp(x)), Math.abs(clamp(y))))
  return { x: clamp(x) * scale, y: clamp(y) * scale }
}
