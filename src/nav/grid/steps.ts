/** Which steps a unit may take on a square grid. */
export const ORTHOGONAL = 0
export const DIAGONAL = 1
export const CUT_CORNERS = 2
export type StepRule = typeof ORTHOGONAL | typeof DIAGONAL | typeof CUT_CORNERS

/** Directions run clockwise from north, so the odd ones are diagonal and turning is adding. */
export const NORTH = 0
export const EAST = 2
export const SOUTH = 4
export const WEST = 6
/** The direction in which a search's start was entered. */
export const NO_DIRECTION = 8

export const STRAIGHT_MOVES = 0b01010101

export const COLUMN_STEP = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1)
export const ROW_STEP = Int8Array.of(-1, -1, 0, 1, 1, 1, 0, -1)

export const HALF_LENGTHS = Float64Array.from(COLUMN_STEP, (_, direction) => (direction & 1 ? Math.SQRT2 : 1) / 2)

/** The directions by `3 * (row step + 1) + column step + 1`. */
const DIRECTION_OF_STEP = [7, NORTH, 1, WEST, NO_DIRECTION, EAST, 5, SOUTH, 3]

/** The index offset of a step in each direction. */
export function stepOffsets(stride: number): Int32Array {
  return Int32Array.of(-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1)
}

/** A bit for each direction in which a cell's neighbor is open. */
export function openNeighbors(cells: Uint8Array, cell: number, stride: number): number {
  return (
    (cells[cell - stride] & 1) |
    ((cells[cell - stride + 1] & 1) << 1) |
    ((cells[cell + 1] & 1) << 2) |
    ((cells[cell + stride + 1] & 1) << 3) |
    ((cells[cell + stride] & 1) << 4) |
    ((cells[cell + stride - 1] & 1) << 5) |
    ((cells[cell - 1] & 1) << 6) |
    ((cells[cell - stride - 1] & 1) << 7)
  )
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
  return open & (STRAIGHT_MOVES | diagonals)
}

/** The directions in which a shortest route may go on across open ground, by the direction that it came in. */
export function naturalDirections(rule: StepRule): Uint8Array {
  return Uint8Array.from({ length: NO_DIRECTION + 1 }, (_, arrival) => {
    if (arrival === NO_DIRECTION) return rule === ORTHOGONAL ? STRAIGHT_MOVES : 0b11111111
    const spreads = rule === ORTHOGONAL ? arrival % 4 === 0 : arrival % 2 === 1
    const turn = spreads ? (rule === ORTHOGONAL ? 2 : 1) : 0
    return directionBit(arrival) | directionBit(arrival + turn) | directionBit(arrival - turn)
  })
}

/** The direction from one cell to another in line with it. */
export function directionBetween(stride: number, from: number, to: number): number {
  const rows = ((to / stride) | 0) - ((from / stride) | 0)
  return DIRECTION_OF_STEP[3 * Math.sign(rows) + Math.sign(to - from - rows * stride) + 4]
}

/** Two to the 36th. */
const DIAGONAL_SCALE = 0x10_0000_0000

/**
 * √2 rounded to 36 binary places. Sums of it are exact, so equally long routes compare as equal in whatever order
 * their steps were added. A route's reported length uses the true √2.
 */
export const DIAGONAL_LENGTH = Math.round(Math.SQRT2 * DIAGONAL_SCALE) / DIAGONAL_SCALE

/** What one diagonal step saves over two straight ones. */
export function diagonalSaving(rule: StepRule): number {
  return rule === ORTHOGONAL ? 0 : 2 - DIAGONAL_LENGTH
}

/** The length of the shortest route across open ground, for distances in columns and rows that are not negative. */
export function openDistance(columns: number, rows: number, saving: number): number {
  const difference = columns - rows
  return columns + rows - saving * (rows + (difference & (difference >> 31)))
}
