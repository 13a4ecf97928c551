/** Straight segments on a grid. Positions are in cells, and cell centers are whole numbers. */
import type { Point } from '../../geometry/point.js'

/** In cells. A segment that passes this near to a corner goes through it. */
const CORNER_TOLERANCE = 1e-9

export interface SegmentVisitor {
  /** The segment runs through this cell for this share of its length. Return `false` to stop. */
  cell(column: number, row: number, share: number): boolean
  /** It leaves a cell through a corner, diagonally to the cell these steps away. Return `false` to stop. */
  corner(column: number, row: number, columnStep: number, rowStep: number): boolean
}

/** Visits the cells along a segment in order (Amanatides and Woo, 1987), and says whether it came to the end. */
export function walkSegment(from: Point, to: Point, visitor: SegmentVisitor): boolean {
  const width = Math.abs(to.x - from.x)
  const height = Math.abs(to.y - from.y)
  const columnStep = to.x > from.x ? 1 : -1
  const rowStep = to.y > from.y ? 1 : -1
  const tolerance = CORNER_TOLERANCE / Math.max(1, width, height)
  let column = Math.round(from.x)
  let row = Math.round(from.y)
  for (let entered = 0; ; ) {
    const atColumnEdge = width === 0 ? Infinity : ((column - from.x) * columnStep + 0.5) / width
    const atRowEdge = height === 0 ? Infinity : ((row - from.y) * rowStep + 0.5) / height
    const left = Math.min(atColumnEdge, atRowEdge)
    if (left >= 1 - tolerance) return visitor.cell(column, row, 1 - entered)
    if (!visitor.cell(column, row, left - entered)) return false
    const crossesColumn = atColumnEdge <= left + tolerance
    const crossesRow = atRowEdge <= left + tolerance
    if (crossesColumn && crossesRow && !visitor.corner(column, row, columnStep, rowStep)) return false
    if (crossesColumn) column += columnStep
    if (crossesRow) row += rowStep
    entered = left
  }
}

/** Whether `test` holds for every cell whose center is within `reach` columns and rows of the segment. */
export function everyCellNear(
  from: Point,
  to: Point,
  reach: number,
  test: (column: number, row: number) => boolean,
): boolean {
  const top = Math.min(from.y, to.y)
  const bottom = Math.max(from.y, to.y)
  const xAt = (y: number, whenLevel: number): number =>
    top === bottom
      ? whenLevel
      : from.x + ((to.x - from.x) * (Math.max(top, Math.min(bottom, y)) - from.y)) / (to.y - from.y)
  for (let row = Math.ceil(top - reach); row <= bottom + reach; row++) {
    const a = xAt(row - reach, from.x)
    const b = xAt(row + reach, to.x)
    const last = Math.max(a, b) + reach
    for (let column = Math.ceil(Math.min(a, b) - reach); column <= last; column++) if (!test(column, row)) return false
  }
  return true
}
