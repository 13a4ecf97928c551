import type { Cell, CellBox } from '../../world/cell-grid.js'
import { plus, type Vector } from '../../world/lattice.js'
import { MoveTable } from '../../world/move-table.js'
import { IRREGULAR } from './cell-flags.js'
import { type Face, faceOf, keepsClear } from './faces.js'
import { WalkableGrid } from './walkable-grid.js'

/** Beside the bits of the moves: the body cannot stand here at all. */
const STANDING = 1 << 29

/** A cell near a round body, and the moves that it bars if it is solid, or if one of its sides is a thin wall. */
interface NearbyCell extends Required<Omit<Cell, 'floor'>> {
  readonly barredBySide: readonly number[]
  readonly barred: number
}

/** A floor of hexagons, voxels or stretched squares. Nothing jumps here, and a cell's steps are found when first asked for. */
export class LatticeGrid extends WalkableGrid {
  readonly #table = this.floor.derived(MoveTable)
  readonly halfLengths = Float64Array.from(this.#table.moves, ({ length }) => length / 2)
  readonly #sideMoves = this.#table.sideMoves.reduce((moves, move) => moves | (1 << move), 0)
  /** By the parity of the body's line. */
  readonly #stencils: NearbyCell[][] = []
  /** By cell, for a round body: 0 until known, then 1 if it does not fit and 2 if it does. */
  readonly #fitting = new Uint8Array(this.body.radius > 0 ? this.grid.length : 0)

  fits(cell: number): boolean {
    if (!this.isOpen(cell)) return false
    if (this.body.radius === 0) return true
    this.#fitting[cell] ||= this.#barredAt(cell) & STANDING ? 1 : 2
    return this.#fitting[cell] === 2
  }

  offsetsFrom(cell: number): Int32Array {
    return this.#table.offsetsFrom(cell)
  }

  joinsOf(cell: number): number {
    const isRegular = this.body.radius === 0 && (this.cells[cell] & IRREGULAR) === 0
    return isRegular ? this.#sideMoves : this.movesFrom(cell) & this.movesInto(cell)
  }

  protected mark(box: CellBox): void {
    this.grid.forEachRow(box, (first, end) => {
      this.cells.fill(0, first, end)
      this.#fitting.fill(0, first, end)
    })
    this.markOddities(box, (cell, flags) => {
      this.cells[cell] |= flags
    })
  }

  protected keepingRadius(cell: number, moves: number): number {
    return moves & ~this.#barredAt(cell)
  }

  #barredAt(cell: number): number {
    const { grid, floor } = this
    // A body wider than the map would need a stencil larger than it.
    if (this.body.radius * floor.frame.cellSize > Math.min(floor.frame.bounds.width, floor.frame.bounds.height))
      return -1
    const parity = this.#table.parityOf(cell)
    this.#stencils[parity] ??= this.#stencilAt(parity)
    const { column, row, layer = 0 } = grid.cellOf(cell)
    const isNearSides = (this.cells[cell] & IRREGULAR) !== 0
    let barred = 0
    for (const near of this.#stencils[parity]) {
      const other = grid.indexOfCell({ column: column + near.column, row: row + near.row, layer: layer + near.layer })
      if (other < 0 || this.filter.blocked[grid.terrain[other]] === 1) barred |= near.barred
      else if (isNearSides) {
        for (const [side, moves] of near.barredBySide.entries())
          if (floor.boundaries.isWall(other, side)) barred |= moves
      }
    }
    return barred
  }

  /** The cells that can get in the way of a body, by their distance from it. */
  #stencilAt(parity: number): NearbyCell[] {
    const { frame } = this.floor
    const { lattice } = frame
    const { margin } = this
    const from = lattice.centerOf({ column: parity, row: parity })
    const barredBy = (face: Face): number => {
      const bars = (to: Vector): boolean => !keepsClear(frame, [face], from, to, this.body.radius)
      if (bars(from)) return -1
      return this.#table.moves.reduce((moves, { vector }, move) => moves | (+bars(plus(from, vector)) << move), 0)
    }
    const stencil: NearbyCell[] = []
    const depth = lattice.kind === 'voxel' ? margin : 0
    for (let layer = -depth; layer <= depth; layer++) {
      for (let row = -margin; row <= margin; row++) {
        for (let column = -margin; column <= margin; column++) {
          const center = lattice.centerOf({ column: column + parity, row: row + parity, layer })
          const barredBySide = lattice.sides.map((normal) => barredBy(faceOf(frame, center, normal)))
          const barred = barredBySide.reduce((all, moves) => all | moves)
          if (barred !== 0) stencil.push({ column, row, layer, barredBySide, barred })
        }
      }
    }
    return stencil
  }
}
