import type { GridShape } from '../../world/cell-grid.js'
import type { CellBox } from '../../world/edit-log.js'

/** Visits the rows of some boxes in the order of a patch's cells. A box of voxels reaches through all layers. */
export function forEachRow(
  grid: GridShape,
  boxes: readonly CellBox[],
  visit: (first: number, length: number) => void,
): void {
  for (const { left, top, right, bottom } of boxes) {
    for (let layer = 0; layer < Math.max(1, grid.layers); layer++) {
      for (let row = top; row <= bottom; row++) visit(grid.indexOfCell({ column: left, row, layer }), right - left + 1)
    }
  }
}
