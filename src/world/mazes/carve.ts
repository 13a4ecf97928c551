/**
 * Wilson's algorithm: from each cell that is not yet in the maze, walk at random until the maze is met, and carve the
 * walk without its loops. Every spanning tree of the grid is equally likely.
 * D. B. Wilson, "Generating random spanning trees more quickly than the cover time", 1996.
 */
import { pickFrom, type Random } from '../../base/random.js'

/** A maze as blocks, row by row. Its cells have an odd column and an odd row, and between them are walls or gaps. */
export interface Blocks {
  across: number
  down: number
  isOpen: Uint8Array
}

export function carvePerfectMaze(columns: number, rows: number, random: Random): Blocks {
  const [across, down] = [2 * columns + 1, 2 * rows + 1]
  const blocks = { across, down, isOpen: new Uint8Array(across * down) }
  const { isOpen } = blocks
  // Only the last step out of each cell is kept, which erases the loops.
  const lastSteps = new Int32Array(isOpen.length)
  // Walks end soonest at a root in the middle.
  isOpen[(rows | 1) * across + (columns | 1)] = 1
  for (const first of cellsOf(blocks)) {
    for (let cell = first; !isOpen[cell]; cell += 2 * lastSteps[cell])
      lastSteps[cell] = pickFrom(stepsFrom(blocks, cell), random)
    for (let cell = first; !isOpen[cell]; cell += 2 * lastSteps[cell]) isOpen[cell] = isOpen[cell + lastSteps[cell]] = 1
  }
  return blocks
}

/** Opens a share of the dead ends, drawn at random, each through one of its walls. */
export function openDeadEnds(blocks: Blocks, share: number, random: Random): void {
  const { isOpen } = blocks
  const isDeadEnd = (cell: number): boolean =>
    stepsFrom(blocks, cell).filter((step) => isOpen[cell + step]).length === 1
  const deadEnds = [...cellsOf(blocks)].filter(isDeadEnd)
  let wanted = Math.round(share * deadEnds.length)
  for (let left = deadEnds.length; left > 0 && wanted > 0; left--) {
    const drawn = Math.floor(random() * left)
    const cell = deadEnds[drawn]
    deadEnds[drawn] = deadEnds[left - 1]
    const walls = stepsFrom(blocks, cell).filter((step) => !isOpen[cell + step])
    if (!isDeadEnd(cell) || walls.length === 0) continue
    const step = pickFrom(walls, random)
    wanted -= isDeadEnd(cell + 2 * step) ? 2 : 1
    isOpen[cell + step] = 1
  }
}

function* cellsOf({ across, down }: Blocks): Generator<number> {
  for (let row = 1; row < down; row += 2) for (let column = 1; column < across; column += 2) yield row * across + column
}

/** The steps of one block that lead toward another cell. */
function stepsFrom({ across, down }: Blocks, cell: number): number[] {
  const steps: number[] = []
  if (cell % across > 1) steps.push(-1)
  if (cell % across < across - 2) steps.push(1)
  if (cell > 2 * across) steps.push(-across)
  if (cell < (down - 2) * across) steps.push(across)
  return steps
}
