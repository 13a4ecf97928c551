import type { Cell } from '../../world/cell-grid.js'
import type { Floor } from '../../world/floor.js'
import type { Vector } from '../../world/lattice.js'

/**
 * Whether `test` holds for any cell of a block that covers all centers within `reach` of the box between two positions.
 * The block is cut to the map and `border` cells beyond, where the index is -1.
 */
export function someCellAround(
  { grid, frame: { lattice } }: Floor,
  [a, b]: readonly [Vector, Vector],
  { reach, border }: { reach: number; border: 0 | 1 },
  test: (index: number, cell: Cell) => boolean,
): boolean {
  const cornerOf = (pick: (...values: number[]) => number, margin: number): Cell =>
    lattice.cellAt({ x: pick(a.x, b.x) + margin, y: pick(a.y, b.y) + margin, z: pick(a.z, b.z) + margin })
  // The lines of a hex grid are shifted against each other.
  const margin = lattice.kind === 'hex' ? reach + 1 : reach
  const low = cornerOf(Math.min, -margin)
  const high = cornerOf(Math.max, margin)
  const lastLayer = Math.min(grid.layers - 1 + border, high.layer ?? 0)
  for (let layer = Math.max(-border, low.layer ?? 0); layer <= (grid.layers > 0 ? lastLayer : 0); layer++) {
    for (let row = Math.max(-border, low.row); row <= Math.min(grid.rows - 1 + border, high.row); row++) {
      for (
        let column = Math.max(-border, low.column);
        column <= Math.min(grid.columns - 1 + border, high.column);
        column++
      ) {
        const cell = { column, row, layer }
        if (test(grid.indexOfCell(cell), cell)) return true
      }
    }
  }
  return false
}
