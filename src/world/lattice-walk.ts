import { hypot } from '../base/math.js'
import type { GridShape } from './cell-grid.js'
import type { Floor } from './floor.js'
import { dot, EAST_SIDE, NORTH_SIDE, plus, SOUTH_SIDE, type Vector, WEST_SIDE } from './lattice.js'

/** In cells. A segment that passes this near to a corner goes through it. */
const CORNER_TOLERANCE = 1e-7

export interface WalkRules {
  /** Whether the segment may enter a cell, given by its index (-1 off the map). */
  mayEnter(cell: number): boolean
  /** Whether it may leave a cell by a side. */
  mayCross(cell: number, side: number): boolean
  /** Whether it may pass a corner round which only some of the ways are open, or run along a side. */
  readonly mayGraze: boolean
  /** Hears of each cell that the segment runs through, with the share of its length that lies there. */
  visit?(cell: number, share: number): void
}

/** Follows a segment between two positions on any lattice from cell to cell, and says whether it came to the end. */
export function walkLattice({ grid, frame }: Floor, from: Vector, to: Vector, rules: WalkRules): boolean {
  const { lattice } = frame
  if (lattice.kind === 'square') return walkSquares(grid, from, to, rules)
  const way = plus(to, from, -1)
  const tolerance = CORNER_TOLERANCE / Math.max(1, Math.sqrt(dot(way, way)))
  const ahead = [...lattice.sides.keys()].filter((side) => dot(way, lattice.sides[side]) > CORNER_TOLERANCE)
  const indexOf = (center: Vector): number => grid.indexOfCell(lattice.cellAt(center))
  /** The share of the segment after which it leaves the cell round a center by a side. */
  const leavesAt = (center: Vector, side: number): number =>
    (0.5 + dot(center, lattice.sides[side]) - dot(from, lattice.sides[side])) / dot(way, lattice.sides[side])

  let isGrazing = false
  /** Collects the cells in which the segment goes on. At a corner, several sides are crossed in one spot. */
  const cross = (center: Vector, share: number, onward: Vector[]): void => {
    const sides = ahead.filter((side) => leavesAt(center, side) <= share + tolerance)
    if (sides.length === 0 && !onward.some((other) => indexOf(other) === indexOf(center))) onward.push(center)
    for (const side of sides) {
      const next = lattice.centerOf(lattice.cellAt(plus(center, lattice.sides[side])))
      if (rules.mayCross(indexOf(center), side) && rules.mayEnter(indexOf(next))) cross(next, share, onward)
      else isGrazing = true
    }
  }

  // A segment that runs along a side of two hexagons is in both.
  let centers = [lattice.centerOf(lattice.cellAt(from))]
  for (let entered = 0; centers.length > 0 && (rules.mayGraze || !isGrazing); ) {
    let left = 1
    for (const side of ahead) left = Math.min(left, leavesAt(centers[0], side))
    const isLast = left >= 1 - tolerance
    rules.visit?.(indexOf(centers[0]), (isLast ? 1 : left) - entered)
    if (isLast) return true
    const onward: Vector[] = []
    for (const center of centers) cross(center, left, onward)
    isGrazing ||= onward.length > 1
    centers = onward
    entered = left
  }
  return false
}

/** The same on squares, where it needs no vectors (Amanatides and Woo, 1987). */
function walkSquares(grid: GridShape, from: Vector, to: Vector, rules: WalkRules): boolean {
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)]
  const [columnStep, across] = to.x > from.x ? [1, EAST_SIDE] : [-1, WEST_SIDE]
  const [rowStep, down] = to.y > from.y ? [1, SOUTH_SIDE] : [-1, NORTH_SIDE]
  const tolerance = CORNER_TOLERANCE / Math.max(1, hypot(width, height))
  const indexOf = (column: number, row: number): number => (grid.contains(column, row) ? grid.indexOf(column, row) : -1)
  const mayStep = (cell: number, side: number, next: number): boolean =>
    rules.mayCross(cell, side) && rules.mayEnter(next)
  let [column, row] = [Math.round(from.x), Math.round(from.y)]
  for (let entered = 0; ; ) {
    const atColumnEdge = width > CORNER_TOLERANCE ? ((column - from.x) * columnStep + 0.5) / width : Infinity
    const atRowEdge = height > CORNER_TOLERANCE ? ((row - from.y) * rowStep + 0.5) / height : Infinity
    const left = Math.min(atColumnEdge, atRowEdge)
    const isLast = left >= 1 - tolerance
    const cell = indexOf(column, row)
    rules.visit?.(cell, (isLast ? 1 : left) - entered)
    if (isLast) return true
    const crossesColumn = atColumnEdge <= left + tolerance
    const crossesRow = atRowEdge <= left + tolerance
    const beside = indexOf(column + columnStep, row)
    const below = indexOf(column, row + rowStep)
    if (crossesColumn) column += columnStep
    if (crossesRow) row += rowStep
    const next = indexOf(column, row)
    if (crossesColumn && crossesRow) {
      const isOpenBeside = mayStep(cell, across, beside) && mayStep(beside, down, next)
      const isOpenBelow = mayStep(cell, down, below) && mayStep(below, across, next)
      if (rules.mayGraze ? !isOpenBeside && !isOpenBelow : !isOpenBeside || !isOpenBelow) return false
    } else if (!mayStep(cell, crossesColumn ? across : down, next)) return false
    entered = left
  }
}

/** In cells: how far a point is drawn toward its cell's center, so that one on an edge counts as in that cell. */
const INWARD = 1e-8

/** The position on the lattice of a point on the map, clear of its cell's edges. */
export function positionInCell({ frame }: Floor, point: { x: number; y: number; z?: number }): Vector {
  const position = frame.toGrid(point)
  return plus(position, plus(frame.lattice.centerOf(frame.cellAt(point)), position, -1), INWARD)
}
