import { WayfolkError } from './errors.js'

/** The most cells in a world, or pixels in a picture. */
export const MAX_CELLS = 1 << 26

/** The most bytes in a file, or in what it decompresses to. */
export const MAX_FILE_BYTES = 512 * (1 << 20)

/** The most levels of nesting in a map file. */
export const MAX_NESTING = 100

/** The most terrains in a world: a cell is one byte, and one value marks the outside. */
export const MAX_TERRAINS = 255

/** The range of a terrain's cost, beside 0 and Infinity. Within it, no sum or quotient of costs can overflow. */
export const MIN_COST = 1e-12
export const MAX_COST = 1e18

/** Refuses a size past the limit. Call it before allocating anything of that size. */
export function checkCellCount(sides: readonly number[], what = 'The map'): void {
  const cells = sides.reduce((product, side) => product * side, 1)
  if (cells <= MAX_CELLS) return
  throw new WayfolkError(
    'too-large',
    `${what} is ${sides.join(' × ')} cells, past the limit of ${MAX_CELLS} (8192 × 8192). Crop it or scale it down.`,
  )
}

/** The most agents in one simulation. */
const MAX_AGENTS = 1_000_000

export function checkAgentCount(count: number): number {
  if (count <= MAX_AGENTS) return count
  throw new WayfolkError('too-large', `${count} agents are past the limit of ${MAX_AGENTS} in one simulation.`)
}
