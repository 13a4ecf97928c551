import { checkChoice, checkPositive } from '../base/check.js'
import { checkPoint, type Point } from '../geometry/point.js'

/** A cell of a grid. Row 0 is on top. */
export interface Cell {
  column: number
  row: number
}

/** Where a grid lies in world units. */
export interface FrameOptions {
  /** The side of a cell in world units. Default 1. */
  cellSize?: number
  /** The outer corner of the first cell. Default (0, 0) with a `cellSize`, and (-0.5, -0.5) without one. */
  origin?: Point
  /** With `'up'`, the origin is the lower left corner and row 0 has the highest y. Default `'down'`. */
  yAxis?: 'down' | 'up'
}

/** In cells. It puts a point on a cell's edge into that cell even when 0.15 / 0.05 comes out just under 3. */
const EDGE_TOLERANCE = 1e-9

/** Converts between world units and grid positions, in which cell centers are whole numbers. */
export class Frame {
  readonly cellSize: number
  readonly origin: Readonly<Point>
  readonly yAxis: 'down' | 'up'
  /** Whether a cell's center is its column and row. */
  readonly isIdentity: boolean

  constructor(
    private readonly rows: number,
    { cellSize, origin, yAxis = 'down' }: FrameOptions,
  ) {
    this.cellSize = cellSize === undefined ? 1 : checkPositive(cellSize, 'cellSize')
    const corner = cellSize === undefined ? -0.5 : 0
    const { x, y } = origin === undefined ? { x: corner, y: corner } : checkPoint(origin, 'origin')
    this.origin = Object.freeze({ x, y })
    this.yAxis = checkChoice(yAxis, ['down', 'up'], 'yAxis')
    this.isIdentity = this.cellSize === 1 && x === -0.5 && y === -0.5 && yAxis === 'down'
  }

  columnAt(point: Point): number {
    return Math.floor((point.x - this.origin.x) / this.cellSize + EDGE_TOLERANCE)
  }

  rowAt(point: Point): number {
    return this.flip(Math.floor((point.y - this.origin.y) / this.cellSize + EDGE_TOLERANCE))
  }

  /** The point as a fractional column (`x`) and row (`y`). */
  toGrid(point: Point): Point {
    const { origin, cellSize } = this
    return { x: (point.x - origin.x) / cellSize - 0.5, y: this.flip((point.y - origin.y) / cellSize - 0.5) }
  }

  centerOf(column: number, row: number): Point {
    if (this.isIdentity) return { x: column, y: row }
    const { origin, cellSize } = this
    return { x: origin.x + (column + 0.5) * cellSize, y: origin.y + (this.flip(row) + 0.5) * cellSize }
  }

  private flip(row: number): number {
    return this.yAxis === 'up' ? this.rows - 1 - row : row
  }
}
