import type { IntList } from '../../base/arrays.js'
import type { Point } from '../../geometry/point.js'
import type { CellGrid } from '../../world/cell-grid.js'
import { ORTHOGONAL, type StepRule } from './steps.js'

/** A route on a grid, in cells. */
export interface CellRoute {
  /** Columns (`x`) and rows (`y`) of the start, each turn, and the end. */
  corners: Point[]
  length: number
}

/** Joins a search's waypoints by their open ways, and keeps only the cells at which the route turns. */
export function cornersOf(waypoints: IntList, stride: number, rule: StepRule): CellRoute {
  const { items, length } = waypoints
  let y = ((items[0] / stride) | 0) - 1
  let x = items[0] - (y + 1) * stride - 1
  const corners: Point[] = []
  /** The index offset of the last step. A turn changes it. */
  let heading = 0
  let straightSteps = 0
  let diagonalSteps = 0
  for (let at = 1; at < length; at++) {
    const nextY = ((items[at] / stride) | 0) - 1
    const nextX = items[at] - (nextY + 1) * stride - 1
    while (x !== nextX || y !== nextY) {
      const rowStep = sign(nextY - y)
      const columnStep = rule === ORTHOGONAL && rowStep !== 0 ? 0 : sign(nextX - x)
      const columns = (nextX - x) * columnStep
      const rows = (nextY - y) * rowStep
      const isDiagonal = (columnStep & rowStep) !== 0
      const steps = isDiagonal ? Math.min(columns, rows) : columns + rows
      if (isDiagonal) diagonalSteps += steps
      else straightSteps += steps
      if (columnStep + 3 * rowStep !== heading) corners.push({ x, y })
      heading = columnStep + 3 * rowStep
      x += steps * columnStep
      y += steps * rowStep
    }
  }
  corners.push({ x, y })
  return { corners, length: straightSteps + diagonalSteps * Math.SQRT2 }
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

/** `Math.sign` for integers, which keeps the result one. */
function sign(value: number): number {
  return (value >> 31) | (-value >>> 31)
}
