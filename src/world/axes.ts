import { invalidOption, isRecord } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { hypot, square } from '../base/math.js'
import { checkPoint, type PointLike } from '../geometry/point.js'

/** Where one cell along a row and one cell down a column lead, in world units. */
export interface Axes {
  /** From a cell to the one in the next column. */
  readonly column: { readonly x: number; readonly y: number }
  /** From a cell to the one in the next row. */
  readonly row: { readonly x: number; readonly y: number }
}

/** A cell may be this many times as long as it is wide. Past that, its two axes are as good as parallel. */
const GREATEST_STRETCH = 1000
/** As a share of a side: what rounding leaves in the axes of a turned square. */
const SQUARE_TOLERANCE = 1e-14

export function checkAxes(axes: unknown): Axes {
  if (!isRecord(axes)) throw invalidOption('axes', '{ column: { x, y }, row: { x, y } }', axes)
  const copyOf = ({ x, y }: PointLike): Axes['row'] => Object.freeze({ x, y })
  const checked = {
    column: copyOf(checkPoint(axes.column, 'axes.column')),
    row: copyOf(checkPoint(axes.row, 'axes.row')),
  }
  const narrowest = narrowestWidthOf(checked)
  if (narrowest > 0 && narrowest < Infinity && Math.abs(areaOf(checked)) / square(narrowest) <= GREATEST_STRETCH) {
    return Object.freeze(checked)
  }
  throw new WayfolkError('invalid-option', 'The two axes must point in different directions, and neither may be zero.')
}

/** The signed area of a cell. */
export function areaOf({ column, row }: Axes): number {
  return column.x * row.y - column.y * row.x
}

/** The least world distance that one unit on the lattice can stand for, in any direction. */
export function narrowestWidthOf(axes: Axes): number {
  const { column, row } = axes
  const widest = (hypot(column.x + row.y, column.y - row.x) + hypot(column.x - row.y, column.y + row.x)) / 2
  return Math.abs(areaOf(axes)) / widest
}

/** Whether the cells are squares, however they are turned or mirrored. */
export function makesSquares({ column, row }: Axes): boolean {
  const [along, down] = [hypot(column.x, column.y), hypot(row.x, row.y)]
  const slant = (column.x * row.x + column.y * row.y) / along
  return Math.max(Math.abs(along - down), Math.abs(slant)) <= SQUARE_TOLERANCE * along
}

/** The side of the cells, if the axes make ordinary upright ones. */
export function uprightSideOf({ column, row }: Axes): number | undefined {
  return column.y === 0 && row.x === 0 && column.x === row.y && row.y > 0 ? row.y : undefined
}
