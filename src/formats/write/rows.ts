import type { CellGrid } from '../../world/cell-grid.js'
import { cellBytes } from '../world-file/packed-cells.js'

/** A grid as text, layer after layer. `symbols` holds an ASCII character for each terrain id. */
export function rowsOfGrid(grid: CellGrid, symbols: readonly string[]): string[] {
  const codes = symbols.map((symbol) => symbol.charCodeAt(0))
  const text = new TextDecoder().decode(cellBytes(grid, codes))
  const { columns } = grid
  return Array.from({ length: text.length / columns }, (_, row) => text.slice(row * columns, (row + 1) * columns))
}
