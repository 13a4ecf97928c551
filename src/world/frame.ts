import { checkChoice, checkPositive } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { boundsOfPoints, ringAround } from '../geometry/bounds.js'
import { checkPoint, heightOf, type Point, type PointLike } from '../geometry/point.js'
import { type Axes, areaOf, checkAxes, makesSquares, narrowestWidthOf, uprightSideOf } from './axes.js'
import type { Cell, GridShape } from './cell-grid.js'
import { HEX_LAYOUTS, type HexLayout, hexagons, type Lattice, SQUARES, type Vector, VOXELS } from './lattice.js'

/** Where a grid lies in world units. */
export interface FrameOptions {
  /** The distance between neighboring cells' centers, in world units. Default 1. */
  cellSize?: number
  /** The outer corner of the first cell. Default (0, 0) with a `cellSize`; without one, that cell is centered there. */
  origin?: PointLike
  /** With `'up'`, the origin is the lower left corner and row 0 has the highest y. Default `'down'`. */
  yAxis?: 'down' | 'up'
  /** Makes the cells hexagons, and says which lines are shifted by half a cell. Default: squares. */
  hex?: HexLayout
  /** In place of `cellSize`, for cells that are stretched or turned, as on an isometric map. Default: none. */
  axes?: Axes
}

/** In cells. It puts a point on a cell's edge into that cell even when 0.15 / 0.05 comes out just under 3. */
const EDGE_TOLERANCE = 1e-9

/** Converts between world units and positions on a grid's lattice. */
export class Frame {
  readonly lattice: Lattice
  /** With `axes`, the least world distance that one unit on the lattice can stand for. */
  readonly cellSize: number
  /** Only if the cells are stretched or turned. */
  readonly axes: Axes | undefined
  /** Whether lengths on the lattice depend on their direction. Squares that are only turned keep theirs. */
  readonly isStretched: boolean
  /** It has a `z` only for voxels. */
  readonly origin: Readonly<Point>
  readonly yAxis: 'down' | 'up'
  /** The rectangle that holds all cells, in world units. */
  readonly bounds: Readonly<{ x: number; y: number; width: number; height: number }>
  /** Whether a cell's center is its column and row. */
  readonly isIdentity: boolean
  /** The world position of the lattice's own origin, before any flip, and the lattice's highest y. */
  private readonly offset: Vector
  private readonly lastY: number

  constructor(shape: GridShape, options: FrameOptions) {
    const { cellSize, axes, origin, yAxis = 'down', hex } = withSizeOfAxes(options, shape)
    this.axes = axes
    this.isStretched = axes !== undefined && (hex !== undefined || !makesSquares(axes))
    if (hex !== undefined && shape.layers > 0)
      throw new WayfolkError('unsupported', 'Voxels are cubes, so they take no hex.')
    this.lattice =
      hex === undefined ? (shape.layers > 0 ? VOXELS : SQUARES) : hexagons(checkChoice(hex, HEX_LAYOUTS, 'hex'))
    const { halfSize } = this.lattice
    const size = cellSize === undefined ? 1 : checkPositive(cellSize, 'cellSize')
    const standard = cellSize === undefined ? { x: -halfSize.x, y: -halfSize.y, z: -0.5 } : { x: 0, y: 0, z: 0 }
    const { x, y } = origin === undefined ? standard : checkPoint(origin, 'origin')
    const z = shape.layers > 0 && origin?.z !== undefined ? heightOf(origin, 'origin') : standard.z
    const farthest = this.lattice.farthestCenter(shape.columns, shape.rows)
    this.cellSize = size
    this.origin = Object.freeze(shape.layers > 0 ? { x, y, z } : { x, y })
    this.yAxis = checkChoice(yAxis, ['down', 'up'], 'yAxis')
    this.bounds = { x, y, width: (farthest.x + 2 * halfSize.x) * size, height: (farthest.y + 2 * halfSize.y) * size }
    this.isIdentity =
      hex === undefined &&
      axes === undefined &&
      size === 1 &&
      x === -0.5 &&
      y === -0.5 &&
      z === -0.5 &&
      yAxis === 'down'
    this.offset = { x: halfSize.x, y: halfSize.y, z: 0.5 }
    this.lastY = farthest.y
    if (axes !== undefined) this.bounds = this.boundsOfTurned(farthest)
  }

  /** For upright squares and voxels. */
  columnAt(point: PointLike): number {
    return Math.floor((point.x - this.origin.x) / this.cellSize + EDGE_TOLERANCE)
  }

  /** For upright squares and voxels. */
  rowAt(point: PointLike): number {
    return this.flip(Math.floor((point.y - this.origin.y) / this.cellSize + EDGE_TOLERANCE))
  }

  cellAt(point: PointLike): Cell {
    const { lattice } = this
    if (lattice.kind === 'hex' || this.axes !== undefined) {
      const { x, y } = this.toGrid(point)
      return lattice.cellAt({ x: x + EDGE_TOLERANCE, y: y + EDGE_TOLERANCE, z: 0 })
    }
    const cell = { column: this.columnAt(point), row: this.rowAt(point) }
    return lattice.kind === 'square'
      ? cell
      : { ...cell, layer: Math.floor(this.toGrid(point).z + 0.5 + EDGE_TOLERANCE) }
  }

  /** The point's position on the lattice. For squares that is a fractional column (`x`) and row (`y`). */
  toGrid(point: PointLike): Vector {
    const { origin, cellSize, offset, axes } = this
    if (axes !== undefined) {
      const [dx, dy] = [(point.x - origin.x) / areaOf(axes), (point.y - origin.y) / areaOf(axes)]
      return {
        x: dx * axes.row.y - dy * axes.row.x - offset.x,
        y: dy * axes.column.x - dx * axes.column.y - offset.y,
        z: 0,
      }
    }
    return {
      x: (point.x - origin.x) / cellSize - offset.x,
      y: this.flip((point.y - origin.y) / cellSize - offset.y),
      z: origin.z === undefined ? 0 : ((point.z ?? 0) - origin.z) / cellSize - offset.z,
    }
  }

  /** The point at a position on the lattice. */
  fromGrid(x: number, y: number, z = 0): Point {
    const { origin, cellSize, offset, axes } = this
    if (axes !== undefined) {
      const [along, down] = [x + offset.x, y + offset.y]
      return {
        x: origin.x + along * axes.column.x + down * axes.row.x,
        y: origin.y + along * axes.column.y + down * axes.row.y,
      }
    }
    if (this.isIdentity) return origin.z === undefined ? { x, y } : { x, y, z }
    const flat = { x: origin.x + (x + offset.x) * cellSize, y: origin.y + (this.flip(y) + offset.y) * cellSize }
    return origin.z === undefined ? flat : { ...flat, z: origin.z + (z + offset.z) * cellSize }
  }

  centerOf(cell: Cell): Point {
    const { x, y, z } = this.lattice.centerOf(cell)
    return this.fromGrid(x, y, z)
  }

  /** A vector on the lattice as long and as turned as it is in the world, in units of `cellSize`. */
  stretch(vector: Vector): Vector {
    const { axes, cellSize } = this
    if (axes === undefined) return vector
    const { x, y } = vector
    return {
      x: (x * axes.column.x + y * axes.row.x) / cellSize,
      y: (x * axes.column.y + y * axes.row.y) / cellSize,
      z: 0,
    }
  }

  private boundsOfTurned(farthest: Point): Frame['bounds'] {
    const { x: dx, y: dy } = this.offset
    const corners = ringAround({ left: -dx, top: -dy, right: farthest.x + dx, bottom: farthest.y + dy })
    const { left, top, right, bottom } = boundsOfPoints(corners.map(({ x, y }) => this.fromGrid(x, y)))
    return { x: left, y: top, width: right - left, height: bottom - top }
  }

  private flip(y: number): number {
    return this.yAxis === 'up' ? this.lastY - y : y
  }
}

/** Fills in the cell size that `axes` stand for, and drops them if they only make ordinary cells. */
function withSizeOfAxes(options: FrameOptions, shape: GridShape): FrameOptions {
  if (options.axes === undefined) return options
  if (options.cellSize !== undefined || shape.layers > 0) {
    throw new WayfolkError('invalid-option', 'Give axes or cellSize, not both. axes are for flat worlds.')
  }
  const axes = checkAxes(options.axes)
  const side = options.yAxis === 'up' ? undefined : uprightSideOf(axes)
  return { ...options, cellSize: side ?? narrowestWidthOf(axes), axes: side === undefined ? axes : undefined }
}
