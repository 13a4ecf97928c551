import { getOrAdd } from '../base/maps.js'
import { OPEN } from '../nav/grid/cell-flags.js'
import { atWallEnds, type FlaggedCells, JumpLines } from '../nav/grid/jump-lines.js'
import { GridShape } from '../world/cell-grid.js'
import type { Walls } from './walls.js'

/** Clones that have grown far apart, such as one for boats and one for carts, are each packed, up to this many. */
const MOST_KEPT = 4

/** Lines are repaired if at most one cell in this many differs. Past that, repairs cost about as much as new lines. */
const CELLS_PER_EDIT = 256
const FEWEST_EDITS = 16

/** A grid's cells in the form that jumps scan. */
export class PackedWalls implements FlaggedCells {
  readonly grid: GridShape
  readonly cells: Uint8Array
  /** By whether corners are cut. */
  private readonly lines = new Map<boolean, JumpLines>()

  constructor(private walls: Walls) {
    const grid = new GridShape(walls.width, walls.height)
    const cells = new Uint8Array(grid.length)
    for (const [y, row] of walls.rows.entries()) {
      for (let x = 0, cell = grid.indexOf(0, y); x < row.length; x++) cells[cell + x] = row[x] ^ OPEN
    }
    this.grid = grid
    this.cells = cells
  }

  linesFor(cutsCorners: boolean): JumpLines {
    return getOrAdd(this.lines, cutsCorners, () => new JumpLines(this, atWallEnds(cutsCorners)))
  }

  /** Takes on other walls of its family, unless they differ in too many cells. Returns whether it did. */
  follow(walls: Walls): boolean {
    const { width, height } = walls
    const edits = walls.differences(this.walls, Math.max(FEWEST_EDITS, (width * height) / CELLS_PER_EDIT))
    if (edits === undefined) return false
    for (const edit of edits) {
      const cell = this.grid.indexOf(edit % width, Math.floor(edit / width))
      this.cells[cell] ^= OPEN
      for (const lines of this.lines.values()) lines.repair(this.grid.boxAround(cell, 0))
    }
    this.walls = walls.copy()
    return true
  }
}

/** By family, the last used first. */
const packings = new WeakMap<object, PackedWalls[]>()

/** These walls, packed, until the next call. A grid and its clones share that: only the cells that differ are repaired. */
export function packedOf(walls: Walls): PackedWalls {
  const kept = getOrAdd(packings, walls.family, () => [])
  const at = kept.findIndex((packed) => packed.follow(walls))
  if (at === 0) return kept[0]
  kept.unshift(at < 0 ? new PackedWalls(walls.copy()) : kept.splice(at, 1)[0])
  kept.splice(MOST_KEPT)
  return kept[0]
}
