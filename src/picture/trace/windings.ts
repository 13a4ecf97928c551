import { orient } from '../../geometry/orient.js'
import { firstAtLeast } from '../../geometry/polygons/windings.js'

/**
 * How often closed chains wind around each of many points. The points are sorted into rows of equal y, so that an edge
 * costs one binary search for each row that it passes. A point on an edge may count as on either side.
 */
export class Windings {
  private readonly rowYs: Float64Array
  private readonly rowStarts: Int32Array
  /** The points' numbers, by row and then by x. */
  private readonly order: Int32Array
  /** By place in `order`: how much the winding number changes from the point before in the row. */
  private readonly changes: Int32Array

  constructor(
    private readonly xs: ArrayLike<number>,
    ys: Float64Array | readonly number[],
  ) {
    this.rowYs = Float64Array.from(new Set(ys)).sort()
    const rowStarts = new Int32Array(this.rowYs.length + 1)
    const rows = new Int32Array(ys.length)
    for (let point = 0; point < ys.length; point++) {
      rows[point] = firstAtLeast(this.rowYs, ys[point])
      rowStarts[rows[point]]++
    }
    for (let row = 1; row < rowStarts.length; row++) rowStarts[row] += rowStarts[row - 1]
    const order = new Int32Array(ys.length)
    for (let point = ys.length - 1; point >= 0; point--) order[--rowStarts[rows[point]]] = point
    for (let row = 0; row < this.rowYs.length; row++) {
      const points = order.subarray(rowStarts[row], rowStarts[row + 1])
      if (points.some((point, at) => at > 0 && xs[point] < xs[points[at - 1]])) points.sort((a, b) => xs[a] - xs[b])
    }
    this.rowStarts = rowStarts
    this.order = order
    this.changes = new Int32Array(ys.length)
  }

  /** A chain adds `weight` to the points that it encloses on its left. */
  addEdge(ax: number, ay: number, bx: number, by: number, weight: number): void {
    if (ay > by) this.addEdge(bx, by, ax, ay, -weight)
    if (ay >= by) return
    const { xs, rowYs, rowStarts, order } = this
    for (let row = firstAtLeast(rowYs, ay); row < rowYs.length && rowYs[row] < by; row++) {
      let low = rowStarts[row]
      for (let high = rowStarts[row + 1]; low < high; ) {
        const middle = (low + high) >> 1
        if (orient(ax, ay, bx, by, xs[order[middle]], rowYs[row]) > 0) low = middle + 1
        else high = middle
      }
      if (low < rowStarts[row + 1]) this.changes[low] -= weight
    }
  }

  /** By point. */
  totals(): Int32Array {
    const { rowStarts, order, changes } = this
    const totals = new Int32Array(order.length)
    for (let row = 0; row < this.rowYs.length; row++) {
      let total = 0
      for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++) {
        total += changes[at]
        totals[order[at]] = total
      }
    }
    return totals
  }
}
