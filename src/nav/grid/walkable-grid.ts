import type { CellBox, CellGrid } from '../../world/cell-grid.js'
import { CELLS, LINKS, SIDES } from '../../world/change-log.js'
import type { Floor } from '../../world/floor.js'
import { EAST_SIDE, LINE_PITCH, NORTH_SIDE, SOUTH_SIDE, WEST_SIDE } from '../../world/lattice.js'
import { MoveTable } from '../../world/move-table.js'
import type { WorldState } from '../../world/world-state.js'
import type { QueryFilter } from '../query-filter.js'
import { type Body, ONE_CELL } from '../travel.js'
import { GOAL, IRREGULAR, LINK_END, ODD } from './cell-flags.js'
import { Components } from './components.js'
import type { Doorways } from './doorways.js'
import { CUT_CORNERS, ORTHOGONAL } from './steps.js'

/** A cached mask has a bit for each move, and this one. */
const KNOWN = 1 << 30

/** Some cells, and the flags that they had. */
export interface MaskedCells {
  readonly cells: readonly number[]
  readonly flags: readonly number[]
}

/**
 * The cells of one floor on which one body can stand, and the steps that it can take between them. It is built on first
 * use, and repaired box by box from the world's `ChangeLog`.
 */
export abstract class WalkableGrid {
  readonly grid: CellGrid
  /** The flags of each cell. */
  readonly cells: Uint8Array
  readonly components = new Components(this)
  /** In cells: how far from an edit the cells that fit, or their steps, can change. */
  readonly margin: number
  /** Half the length of each move, in cells. */
  abstract readonly halfLengths: Float64Array
  /** Only where the body takes them. It is set before the first `catchUp`. */
  doorways: Doorways | undefined = undefined
  /** Only while a query's blocked cells are closed in `cells`. */
  masked: MaskedCells | undefined = undefined
  #masks: Int32Array | undefined
  #linkEnds: ReadonlySet<number> = new Set()
  private version = -1

  /** `key` is equal for grids of one floor that can stand in for each other. */
  constructor(
    readonly floor: Floor,
    readonly filter: QueryFilter,
    readonly body: Body,
    readonly key: string,
  ) {
    this.grid = floor.grid
    this.cells = new Uint8Array(floor.grid.length)
    const { radius, footprint } = body
    const reach = radius === 0 ? 0 : Math.ceil(floor.hasSquareCells ? radius + 1 : (radius + 2) / LINE_PITCH)
    this.margin = Math.max(footprint.columns, footprint.rows) + reach
  }

  abstract fits(cell: number): boolean
  /** The index offset of each move. */
  abstract offsetsFrom(cell: number): Int32Array
  /** Some moves that can be made both ways if they end where the body fits, and that join all that any such moves do. */
  abstract joinsOf(cell: number): number
  /** Sets the flags of a box anew. */
  protected abstract mark(box: CellBox): void
  /** Those of some moves on which a round body keeps its radius. */
  protected abstract keepingRadius(cell: number, moves: number): number

  /** Where `margin` does not tell: visits the cells whose steps an edit of a box may have changed. */
  forEachTouched?(box: CellBox, visit: (cell: number) => void): void

  /** A bit for each move that the body can make from a cell on which it fits. */
  movesFrom(cell: number): number {
    this.#masks ??= new Int32Array(this.grid.length)
    this.#masks[cell] ||= KNOWN | this.#findMoves(cell)
    return this.#masks[cell] ^ KNOWN
  }

  /** The moves to the neighbors from which the body can step here. */
  movesInto(cell: number): number {
    if ((this.cells[cell] & IRREGULAR) === 0 || !this.floor.boundaries.hasOneWaySteps) return this.movesFrom(cell)
    const { opposites } = this.floor.derived(MoveTable)
    let moves = 0
    this.offsetsFrom(cell).forEach((offset, move) => {
      if (this.fits(cell + offset)) moves |= ((this.movesFrom(cell + offset) >> opposites[move]) & 1) << move
    })
    return moves
  }

  /** Makes a search's goal stand out until `unmarkGoal`. */
  markGoal(cell: number): void {
    this.cells[cell] |= GOAL
  }

  unmarkGoal(cell: number): void {
    this.cells[cell] &= ~GOAL
  }

  catchUp({ changes, links }: WorldState): void {
    const { grid, version, margin, floor } = this
    if (version === changes.version) return
    this.version = changes.version
    const edits = version < 0 ? undefined : changes.boxesSince(version, CELLS | SIDES, grid, margin + 1)
    const boxes = edits?.map((box) => grid.widen(box, margin)) ?? [grid.wholeBox()]
    for (const box of boxes) this.#markAnew(box)
    this.components.repair(edits && boxes)
    if (this.doorways?.catchUp() || version < 0 || changes.hasChanged(version, LINKS)) {
      const ends = [...links.byId.values()].flatMap(({ from, to }) => [from, to])
      const cells = ends.filter((end) => end.floor === floor.name).map((end) => floor.indexAt(end))
      const before = this.#linkEnds
      const after = new Set([...cells, ...(this.doorways?.all ?? []).flatMap(({ from, to }) => [from, to])])
      this.#linkEnds = after
      for (const cell of [...before, ...after])
        if (before.has(cell) !== after.has(cell)) this.#markAnew(grid.boxAround(cell, 0))
    }
  }

  #markAnew(box: CellBox): void {
    if (this.#masks !== undefined) this.grid.forEachRow(box, (first, end) => this.#masks?.fill(0, first, end))
    this.mark(box)
  }

  /** Sets flags on the link ends in a box, and on the cells whose steps a closed side in or near it may bar. */
  protected markOddities(box: CellBox, set: (cell: number, flags: number) => void): void {
    const { grid, margin, floor } = this
    for (const cell of floor.boundaries.cellsIn(grid.widen(box, margin))) {
      const near = grid.boxAround(cell, margin)
      // A small body on squares feels a side only on the steps round its two corners.
      if (margin === 1 && floor.hasSquareCells) {
        const closed = floor.boundaries.closedSidesOf(cell)
        const { column, row } = grid.cellOf(cell)
        if (closed === 1 << NORTH_SIDE) near.bottom = row
        if (closed === 1 << SOUTH_SIDE) near.top = row
        if (closed === 1 << EAST_SIDE) near.left = column
        if (closed === 1 << WEST_SIDE) near.right = column
      }
      grid.forEachRow(near, (first, end) => {
        for (let other = first; other < end; other++) set(other, ODD | IRREGULAR)
      })
    }
    for (const cell of grid.cellsIn(box, this.#linkEnds)) set(cell, ODD | LINK_END)
  }

  /** Whether the footprint covers no blocked cell and straddles no closed side. */
  protected isOpen(cell: number): boolean {
    const { terrain } = this.grid
    const { blocked } = this.filter
    const { footprint } = this.body
    if (footprint === ONE_CELL || blocked[terrain[cell]] === 1) return blocked[terrain[cell]] === 0
    return this.#everyCovered(cell, (covered, column, row) => {
      const across = (+(column > 0) << WEST_SIDE) | (+(column < footprint.columns - 1) << EAST_SIDE)
      const down = (+(row > 0) << NORTH_SIDE) | (+(row < footprint.rows - 1) << SOUTH_SIDE)
      return blocked[terrain[covered]] === 0 && (this.floor.boundaries.closedSidesOf(covered) & (across | down)) === 0
    })
  }

  /** A diagonal needs all the ways round its corner, or with `cutCorners` one of them. */
  #findMoves(cell: number): number {
    const table = this.floor.derived(MoveTable)
    const { rule, radius } = this.body
    const offsets = table.offsetsFrom(cell)
    let open = 0
    for (let move = 0; move < offsets.length; move++) if (this.isOpen(cell + offsets[move])) open |= 1 << move
    const isIrregular = (this.cells[cell] & IRREGULAR) !== 0
    let moves = 0
    for (let move = 0; move < offsets.length; move++) {
      const { ways, wayMasks, mask } = table.moves[move]
      if (rule === ORTHOGONAL && ways[0].length > 1) continue
      const isFree = (way: readonly number[], at: number): boolean =>
        (open & wayMasks[at]) === wayMasks[at] && (!isIrregular || this.#mayCross(cell, way, table))
      if (rule === CUT_CORNERS ? ways.some(isFree) : isIrregular ? ways.every(isFree) : (open & mask) === mask)
        moves |= 1 << move
    }
    return radius > 0 ? this.keepingRadius(cell, moves) : moves
  }

  #mayCross(from: number, sides: readonly number[], table: MoveTable): boolean {
    const { boundaries } = this.floor
    let cell = from
    for (const side of sides) {
      if (!this.#everyCovered(cell, (covered) => (boundaries.closedSidesOf(covered) & (1 << side)) === 0)) return false
      cell += table.offsetsFrom(cell)[table.sideMoves[side]]
    }
    return true
  }

  #everyCovered(cell: number, test: (covered: number, column: number, row: number) => boolean): boolean {
    const { columns, rows } = this.body.footprint
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        if (!test(cell + row * this.grid.stride + column, column, row)) return false
      }
    }
    return true
  }
}
