import type { Cell, CellBox, GridShape } from './cell-grid.js'
import type { Floor } from './floor.js'
import type { Vector } from './lattice.js'

/** A box of cells with its layers, which on a flat floor are both 0. */
export interface CellBlock extends CellBox {
  readonly firstLayer: number
  readonly lastLayer: number
}

/** A block that covers all centers within `reach` of the box between two positions, cut to the map and `border` cells beyond. */
export function blockAround(
  { grid, frame: { lattice } }: Floor,
  [a, b]: readonly [Vector, Vector],
  reach: number,
  border: 0 | 1,
): CellBlock {
  const cornerOf = (pick: (...values: number[]) => number, margin: number): Cell =>
    lattice.cellAt({ x: pick(a.x, b.x) + margin, y: pick(a.y, b.y) + margin, z: pick(a.z, b.z) + margin })
  // The lines of a hex grid are shifted against each other.
  const margin = lattice.kind === 'hex' ? reach + 1 : reach
  const low = cornerOf(Math.min, -margin)
  const high = cornerOf(Math.max, margin)
  return {
    left: Math.max(-border, low.column) + 0,
    top: Math.max(-border, low.row) + 0,
    right: Math.min(grid.columns - 1 + border, high.column),
    bottom: Math.min(grid.rows - 1 + border, high.row),
    firstLayer: Math.max(-border, low.layer ?? 0) + 0,
    lastLayer: grid.layers > 0 ? Math.min(grid.layers - 1 + border, high.layer ?? 0) : 0,
  }
}

/** Whether `test` holds for any cell of a block. Off the map, the index is -1. */
export function someCellIn(grid: GridShape, block: CellBlock, test: (index: number, cell: Cell) => boolean): boolean {
  for (let layer = block.firstLayer; layer <= block.lastLayer; layer++) {
    for (let row = block.top; row <= block.bottom; row++) {
      for (let column = block.left; column <= block.right; column++) {
        const cell = { column, row, layer }
        if (test(grid.indexOfCell(cell), cell)) return true
      }
    }
  }
  return false
}
