import { IRREGULAR, LINK_END, ODD, OPEN } from '../nav/grid/cell-flags.js'
import { CUT_CORNERS, ORTHOGONAL, type StepRule } from '../nav/grid/steps.js'
import { WalkableGrid } from '../nav/grid/walkable-grid.js'
import type { QueryFilter } from '../nav/query-filter.js'
import type { Body } from '../nav/travel.js'
import type { CellBox } from '../world/cell-grid.js'
import { MoveTable } from '../world/move-table.js'
import type { Physics } from './physics.js'

/** Every foothold may have links, and its neighbors do not tell its steps. */
const FOOTHOLD = OPEN | ODD | IRREGULAR | LINK_END
/** Beside the usual flags: the body stands, and does not hang on a ladder. */
const GROUNDED = 32

/** A move of the lattice that can be walked, as columns, rows of voxels and cells up. */
export interface Stride {
  readonly move: number
  readonly dx: number
  readonly dy: number
  readonly rise: number
}

/** The cells of one floor in which a body stands or holds on to a ladder, and the walks between them. */
export class Footholds extends WalkableGrid {
  readonly #table = this.floor.derived(MoveTable)
  readonly halfLengths = Float64Array.from(this.#table.moves, ({ length }) => length / 2)
  readonly strides: readonly Stride[]
  /** The air is shut as a query's blocked cells are, so that straightening a walk keeps to the footholds. */
  override masked = { cells: [], flags: [] }

  constructor(
    readonly physics: Physics,
    filter: QueryFilter,
    body: Body,
    readonly rule: StepRule,
    /** Hears of the columns in which moves may have changed. */
    private readonly onChange: (columns: CellBox) => void,
  ) {
    super(physics.floor, filter, body, '')
    const inVoxels = this.grid.layers > 0
    this.strides = this.#table.moves
      .map(({ vector: { x, y, z } }, move) => ({ move, dx: x, dy: inVoxels ? y : 0, rise: inVoxels ? z : 0 - y }))
      .filter(({ dx, dy, rise }) => {
        const axes = Math.abs(dx) + Math.abs(dy)
        return axes === 1 ? rise === 0 || physics.mobility.steps : axes === 2 && rise === 0 && rule !== ORTHOGONAL
      })
  }

  fits(cell: number): boolean {
    return (this.cells[cell] & OPEN) !== 0
  }

  offsetsFrom(cell: number): Int32Array {
    return this.#table.offsetsFrom(cell)
  }

  joinsOf(cell: number): number {
    return this.movesFrom(cell) & this.movesInto(cell)
  }

  override movesFrom(cell: number): number {
    let moves = 0
    for (const { move, dx, dy, rise } of this.strides) if (this.canWalk(cell, dx, dy, rise)) moves |= 1 << move
    return moves
  }

  override movesInto(cell: number): number {
    const offsets = this.offsetsFrom(cell)
    let moves = 0
    for (const { move, dx, dy, rise } of this.strides) {
      const other = cell + offsets[move]
      if (this.fits(other) && this.canWalk(other, -dx, -dy, -rise)) moves |= 1 << move
    }
    return moves
  }

  /** For a stride from a foothold. Going from one ladder to the next is a climb. */
  canWalk(cell: number, dx: number, dy: number, rise: number): boolean {
    const { physics } = this
    const { up, across } = physics
    const next = cell + dx + dy * across + rise * up
    if (!this.fits(next)) return false
    if (rise !== 0) {
      const [lower, upper] = rise > 0 ? [cell, next] : [next, cell]
      const isStep = physics.bars(upper - up) && physics.stopsFallFrom(upper) && physics.stopsFallFrom(lower)
      const isOpen = physics.canRise(lower) && (rise > 0 || physics.canSink(lower + up))
      return isStep && isOpen && physics.canCross(rise > 0 ? cell + up : cell, dx, dy)
    }
    if (dx === 0 || dy === 0)
      return ((this.cells[cell] | this.cells[next]) & GROUNDED) !== 0 && physics.canCross(cell, dx, dy)
    const byColumn = this.canWalk(cell, dx, 0, 0) && this.canWalk(cell + dx, 0, dy, 0)
    const byRow = this.canWalk(cell, 0, dy, 0) && this.canWalk(cell + dy * across, dx, 0, 0)
    return this.rule === CUT_CORNERS ? byColumn || byRow : byColumn && byRow
  }

  /** Those of an edit's own columns, in which a foothold may have gone, and the footholds that a jump joins with them. */
  override forEachTouched(box: CellBox, visit: (cell: number) => void): void {
    const { grid, physics } = this
    grid.forEachRow(this.#columnsOf(box), (first, end) => {
      for (let cell = first; cell < end; cell++) visit(cell)
    })
    grid.forEachRow(this.#columnsOf(grid.widen(box, physics.flights.reach)), (first, end) => {
      for (let cell = first; cell < end; cell++) if (this.fits(cell)) visit(cell)
    })
  }

  protected mark(box: CellBox): void {
    const { cells, grid, physics } = this
    physics.hasSides = this.floor.boundaries.count > 0
    grid.forEachRow(this.#columnsOf(box), (first, end) => {
      cells.fill(0, first, end)
      physics.forEachFoothold(first, end, (cell) => {
        cells[cell] = physics.isOnGround(cell) ? FOOTHOLD | GROUNDED : FOOTHOLD
      })
    })
    this.onChange(this.#columnsOf(grid.widen(box, physics.flights.reach)))
  }

  protected keepingRadius(_: number, moves: number): number {
    return moves
  }

  /** A fall or a ladder can be of any length. A box of voxels reaches through all layers as it is. */
  #columnsOf(box: CellBox): CellBox {
    return this.grid.layers > 0 ? box : { ...box, top: 0, bottom: this.grid.rows - 1 }
  }
}
