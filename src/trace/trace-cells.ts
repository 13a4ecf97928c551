import type { Point } from '../geometry/point.js'
import { edgesOfRings } from '../geometry/polygons/rings.js'
import type { CornerRings } from '../picture/trace/rings.js'
import { CellScanner } from '../world/cell-scanner.js'
import type { Floor } from '../world/floor.js'
import { plus } from '../world/lattice.js'

/**
 * Pins the corners where passages and walls are both one cell wide, which is where no four cells nearby are alike.
 * There every cell is meant, and a step is no artifact of the grid.
 */
export function pinFineDetail({ xs, ys, pinned }: CornerRings, { grid, frame, terrains, shapes }: Floor): void {
  if (frame.lattice.kind !== 'square' || shapes?.hasArea) return
  const { columns, rows, stride, terrain } = grid
  const blocked = Uint8Array.from(terrains.costs, (cost) => (cost === Infinity ? 1 : 0))
  const isNearBlock = new Uint8Array(grid.length)
  for (let row = 0; row < rows - 1; row++) {
    for (let cell = grid.indexOf(0, row), end = cell + columns - 1; cell < end; cell++) {
      const above = blocked[terrain[cell]] + blocked[terrain[cell + 1]]
      if ((above + blocked[terrain[cell + stride]] + blocked[terrain[cell + stride + 1]]) % 4 !== 0) continue
      for (let near = cell - stride; near <= cell + stride; near += stride) {
        isNearBlock[near - 1] = isNearBlock[near] = isNearBlock[near + 1] = 1
      }
    }
  }
  for (let corner = 0; corner < xs.length; corner++) {
    const { x, y } = frame.toGrid({ x: xs[corner], y: ys[corner] })
    if (!isNearBlock[grid.indexOf(Math.floor(x), Math.floor(y))]) pinned[corner] = 1
  }
}

/** For each cell, row by row: 1 if the rings enclose its center. */
export function cellsInside(rings: readonly Point[][], { grid, frame }: Floor): Uint8Array {
  const { columns, rows } = grid
  const cells = new Uint8Array(columns * rows)
  const shape = { columns, rows, indexOf: (column: number, row: number) => row * columns + column }
  new CellScanner(shape, frame).scan(edgesOfRings(rings), (cell) => {
    cells[cell] = 1
  })
  return cells
}

/** Those of the marked cells that have a side on an unmarked cell, a thin wall or the map's edge. */
export function borderOf(marked: Uint8Array, { grid, frame: { lattice }, boundaries }: Floor): Uint8Array {
  const { columns } = grid
  const isMarked = (column: number, row: number): boolean =>
    grid.contains(column, row) && marked[row * columns + column] === 1
  const isSurrounded = (column: number, row: number): boolean => {
    if (lattice.kind === 'square') {
      return (
        isMarked(column - 1, row) && isMarked(column + 1, row) && isMarked(column, row - 1) && isMarked(column, row + 1)
      )
    }
    const center = lattice.centerOf({ column, row })
    return lattice.sides
      .map((side) => lattice.cellAt(plus(center, side)))
      .every((cell) => isMarked(cell.column, cell.row))
  }
  return marked.map((mark, cell) => {
    if (mark === 0) return 0
    const [column, row] = [cell % columns, Math.floor(cell / columns)]
    const hasThinWall =
      boundaries.count > 0 && lattice.sides.some((_, side) => boundaries.isWall(grid.indexOf(column, row), side))
    return hasThinWall || !isSurrounded(column, row) ? 1 : 0
  })
}
