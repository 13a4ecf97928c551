import type { Query } from '../options.js'

/** Which steps a unit may take on a square grid. */
export const ORTHOGONAL = 0
export const DIAGONAL = 1
export const CUT_CORNERS = 2
export type StepRule = typeof ORTHOGONAL | typeof DIAGONAL | typeof CUT_CORNERS

export function stepRuleOf(query: Query): StepRule {
  if (query.movement === 'orthogonal') return ORTHOGONAL
  return query.cutCorners && query.radius === 0 ? CUT_CORNERS : DIAGONAL
}

/** Directions run clockwise from north, so the odd ones are diagonal and turning is adding. */
export const NORTH = 0
export const EAST = 2
export const SOUTH = 4
export const WEST = 6
/** The direction in which a search's start was entered. */
export const NO_DIRECTION = 8

export const COLUMN_STEP = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1)
export const ROW_STEP = Int8Array.of(-1, -1, 0, 1, 1, 1, 0, -1)

/** The index offset of a step in each direction. */
export function stepOffsets(stride: number): Int32Array {
  return Int32Array.from(COLUMN_STEP, (columnStep, direction) => columnStep + ROW_STEP[direction] * stride)
}

/** The one-bit set of a direction that may have been turned past north. */
export function directionBit(direction: number): number {
  return 1 << (direction & 7)
}

/** The directions in which a small unit can step, given a bit for each open neighbor. */
export function passableDirections(rule: StepRule, open: number): number {
  const sideBefore = open << 1
  const sideAfter = (open >> 1) | (open << 7)
  const diagonals = rule === ORTHOGONAL ? 0 : rule === CUT_CORNERS ? sideBefore | sideAfter : sideBefore & sideAfter
  return open & (0b01010101 | diagonals)
}

/** The directions in which a shortest route may go on across open ground, by the direction that it came in. */
export function naturalDirections(rule: StepRule): Uint8Array {
  return Uint8Array.from({ length: NO_DIRECTION + 1 }, (_, arrival) => {
    if (arrival === NO_DIRECTION) return rule === ORTHOGONAL ? 0b01010101 : 0b11111111
    const spreads = rule === ORTHOGONAL ? arrival % 4 === 0 : arrival % 2 === 1
    const turn = spreads ? (rule === ORTHOGONAL ? 2 : 1) : 0
    return directionBit(arrival) | directionBit(arrival + turn) | directionBit(arrival - turn)
  })
}

/**
 * √2 rounded to 36 binary places. Sums of it are exact, so equally long routes compare as equal in whatever order
 * their steps were added. A route's reported length uses the true √2.
 */
export const DIAGONAL_LENGTH = Math.round(Math.SQRT2 * 2 ** 36) / 2 ** 36

/** What one diagonal step saves over two straight ones. */
export function diagonalSaving(rule: StepRule): number {
  return rule === ORTHOGONAL ? 0 : 2 - DIAGONAL_LENGTH
}

/** The length of the shortest route across open ground, for distances in columns and rows that are not negative. */
export function openDistance(columns: number, rows: number, saving: number): number {
  const difference = columns - rows
  return columns + rows - saving * (rows + (difference & (difference >> 31)))
}
