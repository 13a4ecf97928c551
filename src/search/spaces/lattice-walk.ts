import type { Floor } from '../../world/floor.js'
import { dot, plus, type Vector } from '../../world/lattice.js'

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

/** In cells: how far a point is drawn toward its cell's center, so that one on an edge counts as in that cell. */
const INWARD = 1e-8

/** The position on the lattice of a point on the map, clear of its cell's edges. */
export function positionInCell({ frame }: Floor, point: { x: number; y: number; z?: number }): Vector {
  const position = frame.toGrid(point)
  return plus(position, plus(frame.lattice.centerOf(frame.cellAt(point)), position, -1), INWARD)
}
