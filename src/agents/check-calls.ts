/** Checks of what crowds, walkers and explorers are all given. */
import { checkDistance, checkPositive, invalidOption } from '../base/check.js'
import { formatNumber } from '../base/describe.js'

/** In seconds. A longer step is most likely given in milliseconds. */
const LONGEST_STEP = 3600
/** In cells a second. It bounds the work of a step. */
export const HIGHEST_SPEED = 1000
/** A quotient's rounding lies beyond these digits. */
const EXACT_DIGITS = 14
/** In moves. Ten tenths of a second make one move, however their sum was rounded. */
export const ROUNDING = 1e-9

export function checkStep(seconds: number): void {
  if (checkDistance(seconds, 'seconds') > LONGEST_STEP)
    throw invalidOption('seconds', `at most ${LONGEST_STEP}`, seconds)
}

/** A speed in world units as cells a second. The default is one. */
export function readCellSpeed(speed: number | undefined, cellSize: number): number {
  return speed === undefined ? 1 : readInCells(speed, cellSize, HIGHEST_SPEED, 'speed')
}

/** World units as a number of cells, rounded so that 0.15 in cells of 0.05 is exactly 3. */
export function readInCells(units: number, cellSize: number, mostCells: number, name: string): number {
  const cells = Number((checkPositive(units, name) / cellSize).toPrecision(EXACT_DIGITS))
  if (cells <= mostCells) return cells
  throw invalidOption(name, `at most ${formatNumber(mostCells * cellSize)}, which is ${mostCells} cells`, units)
}
