/** Straight segments on a grid. Positions are in cells, and cell centers are whole numbers. */
import type { Point } from '../../geometry/point.js'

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
