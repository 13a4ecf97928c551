import { sign } from '../../base/bits.js'
import type { Point } from '../../geometry/point.js'
import { ORTHOGONAL, type StepRule } from '../../nav/grid/steps.js'
import type { CellGrid } from '../../world/cell-grid.js'
import type { Vector } from '../../world/lattice.js'
import { bendOfOpenWay } from './open-way.js'

/** A route on a grid, in cells. */
export interface CellRoute {
  /** Columns (`x`) and rows (`y`) of the start, each turn, and the end. */
  corners: Point[]
  length: number
}

/** Joins a search's waypoints by their open ways, and keeps only the cells at which the route turns. */
export function cornersOf(items: Int32Array, stride: number, rule: StepRule): CellRoute {
  const { length } = items
  const corners = new Array<Point>(length)
  let count = 0
  let y = ((items[0] / stride) | 0) - 1
  let x = items[0] - (y + 1) * stride - 1
  /** The last step, as column step + 4 × row step. */
  let heading = 0
  let diagonalSteps = 0
  let columnsAndRows = 0
  for (let at = 1; at < length; at++) {
    let cell = items[at]
    let rows = ((cell / stride) | 0) - 1 - y
    let columns = cell - (y + rows + 1) * stride - 1 - x
    // One test for the three conditions is easier for the processor to predict.
    const unevenness = rule === ORTHOGONAL ? 1 : Math.abs(columns) - Math.abs(rows)
    if ((isNonZero(columns) & isNonZero(rows) & isNonZero(unevenness)) !== 0) {
      cell = bendOfOpenWay(stride, rule, (y + 1) * stride + x + 1, items[at--])
      rows = ((cell / stride) | 0) - 1 - y
      columns = cell - (y + rows + 1) * stride - 1 - x
    }
    const step = sign(columns) + 4 * sign(rows)
    if (step === 0) continue
    if (step !== heading) corners[count++] = { x, y }
    heading = step
    diagonalSteps += Math.abs(rows) & isNonZero(columns)
    columnsAndRows += Math.abs(columns) + Math.abs(rows)
    x += columns
    y += rows
  }
  corners[count++] = { x, y }
  corners.length = count
  return { corners, length: columnsAndRows - 2 * diagonalSteps + diagonalSteps * Math.SQRT2 }
}

/** Every cell of straight and diagonal runs. */
export function cellsOfRuns(corners: readonly Point[]): Vector[] {
  const cells = [{ ...corners[0], z: 0 }]
  for (const corner of corners) {
    for (let { x, y } = cells[cells.length - 1]; x !== corner.x || y !== corner.y; cells.push({ x, y, z: 0 })) {
      x += sign(corner.x - x)
      y += sign(corner.y - y)
    }
  }
  return cells
}

/** The cost in cells of straight and diagonal runs: each step's length times the mean of its two cells' costs. */
export function costOfRuns(corners: readonly Point[], grid: CellGrid, costs: Float64Array): number {
  let straight = 0
  let diagonal = 0
  for (let at = 1; at < corners.length; at++) {
    const from = corners[at - 1]
    const to = corners[at]
    const step = sign(to.x - from.x) + sign(to.y - from.y) * grid.stride
    let sum = 0
    for (let cell = grid.indexOf(from.x, from.y), end = grid.indexOf(to.x, to.y); cell !== end; cell += step) {
      sum += costs[grid.terrain[cell]] + costs[grid.terrain[cell + step]]
    }
    if (from.x === to.x || from.y === to.y) straight += sum
    else diagonal += sum
  }
  return (straight + diagonal * Math.SQRT2) / 2
}

/** All bits set, or none for 0. */
function isNonZero(value: number): number {
  return (value | (0 - value)) >> 31
}
