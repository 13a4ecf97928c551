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

/**
 * Joins a search's waypoints by their open ways, and keeps only the cells at which the route turns.
 *
 * Whether a route turns is too random for a processor to predict, so each possible corner is written down, and kept
 * or overwritten by arithmetic. They go into the list's own spare room.
 */
export function cornersOf(waypoints: IntList, stride: number, rule: StepRule): CellRoute {
  const count = waypoints.length
  const items = waypoints.reserve(5 * count + 2)
  const diagonalMask = rule === ORTHOGONAL ? 0 : -1
  let y = (items[0] / stride) | 0
  let x = items[0] - y * stride
  let end = count
  /** The last step, as column step + 4 × row step. */
  let heading = 0
  let straightSteps = 0
  let diagonalSteps = 0
  for (let at = 1; at < count; at++) {
    const nextY = (items[at] / stride) | 0
    const nextX = items[at] - nextY * stride
    const rowStep = sign(nextY - y)
    const columnStep = sign(nextX - x) & diagonalMask
    const rows = Math.imul(nextY - y, rowStep)
    const surplus = Math.imul(nextX - x, columnStep) - rows
    const firstRun = rows + (surplus & (surplus >> 31) & diagonalMask)
    items[end] = x
    items[end + 1] = y
    const firstTurn = (columnStep + 4 * rowStep - heading) & isNonZero(firstRun)
    end += 2 & isNonZero(firstTurn)
    heading += firstTurn
    x += Math.imul(firstRun, columnStep)
    y += Math.imul(firstRun, rowStep)

    const secondRun = Math.abs(nextX - x + nextY - y)
    items[end] = x
    items[end + 1] = y
    const secondTurn = (sign(nextX - x) + 4 * sign(nextY - y) - heading) & isNonZero(secondRun)
    end += 2 & isNonZero(secondTurn)
    heading += secondTurn
    diagonalSteps += firstRun & diagonalMask
    straightSteps += secondRun + (firstRun & ~diagonalMask)
    x = nextX
    y = nextY
  }
  items[end] = x
  items[end + 1] = y
  return { corners: pointsFrom(items, count, end + 2), length: straightSteps + diagonalSteps * Math.SQRT2 }
}

/** Turns pairs of coordinates that count the border into columns and rows. */
function pointsFrom(coordinates: Int32Array, start: number, end: number): Point[] {
  const points = new Array<Point>((end - start) >> 1)
  for (let at = 0; at < points.length; at++) {
    points[at] = { x: coordinates[start + 2 * at] - 1, y: coordinates[start + 2 * at + 1] - 1 }
  }
  return points
}

/** Every cell of straight and diagonal runs. */
export function cellsOfRuns(corners: readonly Point[]): Point[] {
  const cells = [corners[0]]
  for (const corner of corners) {
    for (let { x, y } = cells[cells.length - 1]; x !== corner.x || y !== corner.y; cells.push({ x, y })) {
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

/** `Math.sign` for integers, which keeps the result one. */
function sign(value: number): number {
  return (value >> 31) | ((0 - value) >>> 31)
}

/** All bits set, or none for 0. */
function isNonZero(value: number): number {
  return (value | (0 - value)) >> 31
}
