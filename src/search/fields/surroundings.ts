/** What a flood over a whole square floor needs to know of each cell. One sweep finds it faster than asking cell by cell. */
import { moveMasksOf } from '../grid/choose-search.js'
import type { GridQuery } from '../grid/grid-query.js'
import { PLAIN } from '../grid/move-masks.js'
import {
  COLUMN_STEP,
  DIAGONAL,
  directionBit,
  NO_DIRECTION,
  naturalDirections,
  ORTHOGONAL,
  ROW_STEP,
  type StepRule,
} from '../grid/steps.js'

export const MOVES = 0xff

/** Set where the neighbors that count are all of the cell's own terrain, so that `onwardTable` holds. */
export const PRUNABLE = PLAIN

/** A window is nine bits that say which cells of a 3 × 3 block are open, column by column. */
const FULL_WINDOW = 0x1ff
const windowBit = (columnStep: number, rowStep: number): number => 1 << (3 * (1 - columnStep) + rowStep + 1)

/** For each open cell: the directions in which a unit can step, one bit each, and `PRUNABLE`. */
export function surroundingsOf(nodeQuery: GridQuery): Uint16Array {
  const { cells, grid, body } = nodeQuery.room
  const surroundings = new Uint16Array(grid.length)
  if (body.radius === 0) {
    sweep(cells, grid.terrain, grid.stride, windowTable(nodeQuery.rule), surroundings)
    return surroundings
  }
  // The neighbors alone do not tell where a wide body can step.
  const moves = moveMasksOf(nodeQuery)
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] !== 0) surroundings[cell] = moves.at(cell)
  return surroundings
}

/** An open cell's terrain id beside its complement. The union of several has a bit in both halves only if they differ. */
const signature = (open: number, id: number): number => (id | ((id ^ 0xff) << 8)) & -open

function sweep(
  cells: Uint8Array,
  terrain: Uint8Array,
  stride: number,
  table: Uint16Array,
  surroundings: Uint16Array,
): void {
  let window = 0
  let left = 0
  let middle = 0
  for (let ahead = stride, end = cells.length - stride; ahead < end; ahead++) {
    const above = cells[ahead - stride] & 1
    const level = cells[ahead] & 1
    const below = cells[ahead + stride] & 1
    const right =
      signature(above, terrain[ahead - stride]) |
      signature(level, terrain[ahead]) |
      signature(below, terrain[ahead + stride])
    const union = left | middle | right
    window = ((window << 3) | above | (level << 1) | (below << 2)) & FULL_WINDOW
    surroundings[ahead - 1] = table[window] & (union & (union >> 8) ? MOVES : MOVES | PRUNABLE)
    left = middle
    middle = right
  }
}

/** The surroundings of a cell of uniform ground, by its window. */
function windowTable(rule: StepRule): Uint16Array {
  const sidesNeeded = rule === ORTHOGONAL ? Infinity : rule === DIAGONAL ? 2 : 1
  return new Uint16Array(FULL_WINDOW + 1).map((_, window) => {
    const openAt = (columnStep: number, rowStep: number): number => (window & windowBit(columnStep, rowStep) ? 1 : 0)
    let found = rule === DIAGONAL || window === FULL_WINDOW ? PRUNABLE : 0
    for (let direction = 0; direction < NO_DIRECTION; direction++) {
      const isClear =
        direction % 2 === 0 || openAt(COLUMN_STEP[direction], 0) + openAt(0, ROW_STEP[direction]) >= sidesNeeded
      if (isClear) found |= openAt(COLUMN_STEP[direction], ROW_STEP[direction]) << direction
    }
    return found
  })
}

/** The directions in which a shortest route may leave a prunable cell, at `(arrival << 8) | moves`. */
export function onwardTable(rule: StepRule): Uint8Array {
  const natural = naturalDirections(rule)
  return new Uint8Array((NO_DIRECTION + 1) << 8).map((_, key) => {
    const arrival = key >> 8
    const moves = key & MOVES
    if (rule !== DIAGONAL || arrival % 2 === 1) return natural[arrival] & moves
    // A wall just passed on one side forces the turn around its corner.
    const forced = (side: number): number =>
      moves & directionBit(arrival + 3 * side) ? 0 : directionBit(arrival + side) | directionBit(arrival + 2 * side)
    return (natural[arrival] | forced(1) | forced(-1)) & moves
  })
}
