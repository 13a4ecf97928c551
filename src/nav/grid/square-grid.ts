import { hypot } from '../../base/math.js'
import type { CellBox, CellGrid } from '../../world/cell-grid.js'
import { SQUARES } from '../../world/lattice.js'
import { GROUND, WALL } from '../../world/terrain.js'
import { costRange } from '../query-filter.js'
import { type Body, ONE_CELL } from '../travel.js'
import { IRREGULAR, ODD, OPEN } from './cell-flags.js'
import { closeNearObstacles, closeUnderFootprint, reachOfRadius, TOUCH_TOLERANCE } from './clearance.js'
import { atWallEnds, JumpLines } from './jump-lines.js'
import {
  COLUMN_STEP,
  CUT_CORNERS,
  HALF_LENGTHS,
  ORTHOGONAL,
  openNeighbors,
  passableDirections,
  ROW_STEP,
  SOUTH,
  STRAIGHT_MOVES,
  stepOffsets,
} from './steps.js'
import { type MaskedCells, WalkableGrid } from './walkable-grid.js'

/** On a floor up to this size, packing the lines takes longer than one search without them, so that waits for a second. */
const MOST_UNPACKED_CELLS = 1 << 14

/**
 * A floor of squares. Nearly all of its cells are regular: their open neighbors alone tell which steps are
 * clear, and all of those cost the same. The others are flagged as odd, so each costs only the searches that meet it.
 */
export class SquareGrid extends WalkableGrid {
  readonly halfLengths = HALF_LENGTHS
  readonly offsets = stepOffsets(this.grid.stride)
  /** How regular cells are left. A wide body keeps so far from a wall that it can mostly cut the corners that it leaves. */
  readonly rule = cutsOwnCorners(this.body) ? CUT_CORNERS : this.body.rule
  /** Whether searches scan packed lines. That never changes a route. */
  wantsLines = this.grid.length > MOST_UNPACKED_CELLS
  private lines: JumpLines | undefined = undefined

  get jumpLines(): JumpLines | undefined {
    if (this.wantsLines) this.lines ??= new JumpLines(this, atWallEnds(this.rule === CUT_CORNERS))
    return this.lines
  }

  fits(cell: number): boolean {
    return this.cells[cell] !== 0
  }

  offsetsFrom(): Int32Array {
    return this.offsets
  }

  override movesFrom(cell: number): number {
    const moves = this.cells[cell] & IRREGULAR ? super.movesFrom(cell) : -1
    if (moves >= 0 && this.masked === undefined) return moves
    return moves & passableDirections(this.rule, openNeighbors(this.cells, cell, this.grid.stride))
  }

  joinsOf(cell: number): number {
    return this.cells[cell] & IRREGULAR ? this.movesFrom(cell) & this.movesInto(cell) : STRAIGHT_MOVES
  }

  override markGoal(cell: number): void {
    this.jumpLines?.mark([cell])
    super.markGoal(cell)
  }

  override unmarkGoal(cell: number): void {
    this.lines?.unmark()
    super.unmarkGoal(cell)
    this.wantsLines = true
  }

  /** For a body of one cell: closes some cells until `unmask`, and for `scans` makes the stops that walls there would. */
  mask(cells: readonly number[], scans: boolean): this {
    if (scans) this.jumpLines?.mark(cells, this.rule === CUT_CORNERS ? 0 : 1)
    const flags = cells.map((cell) => this.cells[cell])
    for (const cell of cells) this.cells[cell] = 0
    this.masked = { cells, flags }
    return this
  }

  unmask(): void {
    const { cells, flags } = this.masked as MaskedCells
    for (let at = 0; at < cells.length; at++) this.cells[cells[at]] = flags[at]
    this.lines?.unmark()
    this.masked = undefined
  }

  protected mark(box: CellBox): void {
    const { grid, cells, body, filter } = this
    this.#markOpen(box)
    this.markOddities(box, (cell, flags) => {
      if (cells[cell] !== 0) cells[cell] |= flags
    })
    const { lowest, highest } = costRange(filter, grid.counts)
    // A cell is odd if any of its four blocks of 2 × 2 cells is.
    const blocks = { ...box, left: box.left - 1, top: box.top - 1 }
    if (lowest < highest) grid.forEachRow(blocks, (first, end) => this.#markBorders(first, end))
    if (body.radius > 0 && body.rule !== ORTHOGONAL)
      grid.forEachRow(blocks, (first, end) => this.#markSqueezes(first, end))
    this.lines?.repair(grid.widen(box, 1))
  }

  protected keepingRadius(cell: number, moves: number): number {
    let kept = 0
    for (let move = 0; move < 8; move++) {
      if (moves & (1 << move) && this.fits(cell + this.offsets[move]) && this.#passesCorners(cell, move))
        kept |= 1 << move
    }
    return kept
  }

  #markOpen(box: CellBox): void {
    const { grid, cells, body, margin } = this
    const { terrain } = grid
    const { blocked } = this.filter
    copyOpen(grid, box, blocked, cells)
    if (margin === 1) return
    const obstacles = { shape: grid, ids: terrain, solid: blocked }
    if (body.footprint !== ONE_CELL) closeUnderFootprint(obstacles, body.footprint, box, cells)
    if (body.radius > 0) closeNearObstacles(obstacles, reachOfRadius(body.radius), box, cells)
    for (const sided of this.floor.boundaries.cellsIn(grid.widen(box, margin))) {
      const walls = [0, 1, 2, 3].filter((side) => this.floor.boundaries.isWall(sided, side))
      grid.forEachRow(grid.boxAround(sided, margin), (first, end) => {
        for (let cell = first; cell < end; cell++) {
          if (cells[cell] === 0) continue
          if (!this.isOpen(cell) || walls.some((side) => this.#isTooNear(cell, sided, side))) cells[cell] = 0
        }
      })
    }
  }

  /** Whether the body on one cell reaches over a side of another. */
  #isTooNear(cell: number, sided: number, side: number): boolean {
    const { grid } = this
    const { x, y } = SQUARES.sides[side]
    const columns = Math.abs(grid.columnOf(sided) + x / 2 - grid.columnOf(cell)) - Math.abs(y) / 2
    const rows = Math.abs(grid.rowOf(sided) + y / 2 - grid.rowOf(cell)) - Math.abs(x) / 2
    return hypot(Math.max(0, columns), Math.max(0, rows)) < this.body.radius - TOUCH_TOLERANCE
  }

  /** Flags the blocks that hold two costs, of those whose top left cells are a row's. */
  #markBorders(first: number, end: number): void {
    const { cells } = this
    const { terrain, stride } = this.grid
    const { classes } = this.filter
    for (let cell = first, left = 0; cell <= end; cell++) {
      // An open cell's class beside its complement. A union of several has a bit in both halves only if they differ.
      const upper = ((classes[terrain[cell]] * 0x101) ^ 0xff00) & -(cells[cell] & OPEN)
      const right = upper | (((classes[terrain[cell + stride]] * 0x101) ^ 0xff00) & -(cells[cell + stride] & OPEN))
      if (cell > first && (left | right) & ((left | right) >> 8)) this.#markBlock(cell - 1, ODD)
      left = right
    }
  }

  /** The same for the blocks whose diagonal a wide body takes otherwise than `rule` says. */
  #markSqueezes(first: number, end: number): void {
    const { cells } = this
    const { stride } = this.grid
    for (let cell = first; cell < end; cell++) {
      const falling = cells[cell] & cells[cell + stride + 1] & OPEN
      if (falling === (cells[cell + 1] & cells[cell + stride] & OPEN)) continue
      const from = cell + 1 - falling
      const move = SOUTH + 1 - 2 * falling
      const beside = cell + falling
      const below = from + stride
      const isClear = this.isOpen(beside) && this.isOpen(below) && this.#passesCorners(from, move)
      if (isClear !== (this.rule === CUT_CORNERS && (cells[beside] | cells[below]) !== 0))
        this.#markBlock(cell, ODD | IRREGULAR)
    }
  }

  #markBlock(topLeft: number, flags: number): void {
    const { cells } = this
    for (let corner = 0; corner < 4; corner++) {
      const cell = topLeft + (corner & 1) + (corner >> 1) * this.grid.stride
      if (cells[cell] !== 0) cells[cell] |= flags
    }
  }

  /**
   * Whether a round body that fits at both ends of a move fits between them. Only a corner level with the move's middle
   * can be nearer to it than to both ends, and only at one distance.
   */
  #passesCorners(cell: number, move: number): boolean {
    const columnStep = COLUMN_STEP[move]
    const rowStep = ROW_STEP[move]
    const reach = this.body.radius - TOUCH_TOLERANCE
    const across = move & 1 ? Math.ceil(reach / Math.SQRT2) - 1 : Math.ceil(reach - 0.5) - 0.5
    const x = this.grid.columnOf(cell) + (columnStep - 1) / 2
    const y = this.grid.rowOf(cell) + (rowStep - 1) / 2
    return (
      !this.#isWallCorner(x + across * rowStep, y - across * columnStep) &&
      !this.#isWallCorner(x - across * rowStep, y + across * columnStep)
    )
  }

  /** Whether a wall touches a cell's lower right corner. */
  #isWallCorner(column: number, row: number): boolean {
    const { grid, floor } = this
    if (!grid.contains(column, row) || !grid.contains(column + 1, row + 1)) return true
    const cell = grid.indexOf(column, row)
    const { blocked } = this.filter
    // Clockwise round the corner, each cell shares with the next the side that follows its place.
    for (let place = 0; place < 4; place++) {
      const other = cell + (((place + 1) >> 1) & 1) + (place >> 1) * grid.stride
      if (blocked[grid.terrain[other]] === 1) return true
      if (floor.boundaries.count > 0 && floor.boundaries.isWall(other, (place + 1) & 3)) return true
    }
    return false
  }
}

/** Flags the cells of a box that are not blocked, and clears all other flags. */
function copyOpen(grid: CellGrid, box: CellBox, blocked: Uint8Array, cells: Uint8Array): void {
  const { terrain } = grid
  const [from, to] = [new DataView(terrain.buffer), new DataView(cells.buffer)]
  // Most cells are wall or ground, whose ids differ in the bit that says which. Those go four at a time.
  const otherBits = blocked[WALL] === 1 && blocked[GROUND] === 0 ? 0xfcfcfcfc | 0 : -1
  for (let row = box.top; row <= box.bottom; row++) {
    const end = grid.indexOf(box.right, row) + 1
    let cell = grid.indexOf(box.left, row)
    for (; cell + 4 <= end; cell += 4) {
      const ids = from.getInt32(cell, true)
      if (ids & otherBits || ids & (ids >> 1) & 0x01010101) break
      to.setInt32(cell, (ids >> 1) & 0x01010101, true)
    }
    for (; cell < end; cell++) cells[cell] = blocked[terrain[cell]] ^ OPEN
  }
}

/** `bodyOn` rounds any radius from √2 up to 1.5, which closes just the square of cells round a wall, and is too wide to cut that square's corners. */
function cutsOwnCorners({ radius, rule, footprint }: Body): boolean {
  return radius > 0 && radius !== 1.5 && rule !== ORTHOGONAL && footprint === ONE_CELL
}
