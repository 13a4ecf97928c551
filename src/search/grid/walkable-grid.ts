import type { CellGrid } from '../../world/cell-grid.js'
import type { CellBox } from '../../world/edit-log.js'
import type { GridSize } from '../../world/read-cells.js'
import { CLEAR_SOUTH_EAST, CLEAR_SOUTH_WEST } from './cell-flags.js'
import { closeNearObstacles, closeUnderFootprint, type Obstacles, reachOfRadius, TOUCH_TOLERANCE } from './clearance.js'
import { REPAIR_MARGIN, Regions } from './regions.js'

/** What decides where a unit can stand. */
export interface Body {
  /** In cells. 0 for any body that fits in one cell. */
  readonly radius: number
  readonly footprint: Readonly<GridSize>
  /** Whether a body with a radius steps diagonally. */
  readonly diagonal: boolean
}

/** Data derived from a standing room that can be repaired box by box. */
export interface Repairable {
  repair(box: CellBox): void
}

/** The keys of derived data. Those of jump lines and move masks have the step rule added. */
export const DERIVED = { jumpLines: 0, moveMasks: 3, halfCells: 6 } as const

/** The cells on which one kind of unit can stand, and what searches derive from them. */
export class WalkableGrid {
  /** The flags of each cell. */
  readonly cells: Uint8Array
  readonly regions: Regions
  /** What `prepare` built, by its kind. Any edit drops it. */
  readonly prepared = new Map<number | string, unknown>()
  private readonly repairables = new Map<number, Repairable>()
  private readonly obstacles: Obstacles
  private readonly reach: Int32Array
  /** In cells: how far from an edit the flags can change. */
  private readonly margin: number
  private version: number

  constructor(
    readonly grid: CellGrid,
    readonly blocked: Uint8Array,
    readonly body: Body,
  ) {
    this.cells = new Uint8Array(grid.length)
    this.obstacles = { shape: grid, ids: grid.terrain, solid: blocked }
    this.reach = reachOfRadius(body.radius, 0.5)
    this.margin = Math.max(body.footprint.columns, body.footprint.rows) - 1 + (body.radius > 0 ? this.reach[0] + 2 : 0)
    this.version = grid.edits.version
    this.markCells(grid.wholeBox())
    this.regions = new Regions(grid, this.cells)
  }

  get isPrepared(): boolean {
    return this.prepared.size > 0 && this.version === this.grid.edits.version
  }

  /** Applies the edits since the last use. Returns `false` if there were so many that a new room is cheaper. */
  catchUp(): boolean {
    const { grid } = this
    if (this.version === grid.edits.version) return true
    const edits = grid.edits.since(this.version, this.margin + REPAIR_MARGIN)
    if (edits === undefined) return false
    for (const edit of edits) {
      const box = grid.widen(edit, this.margin)
      this.markCells(box)
      this.regions.repair(box)
      for (const data of this.repairables.values()) data.repair(box)
    }
    this.prepared.clear()
    this.version = grid.edits.version
    return true
  }

  /** The data kept under a key, made on first use and repaired from then on. */
  derived<Data extends Repairable>(key: number, create: () => Data): Data {
    let data = this.repairables.get(key) as Data | undefined
    if (data === undefined) {
      data = create()
      this.repairables.set(key, data)
    }
    return data
  }

  private markCells(box: CellBox): void {
    const { grid, cells, blocked, body } = this
    const { terrain } = grid
    for (let row = box.top; row <= box.bottom; row++) {
      const last = grid.indexOf(box.right, row)
      for (let cell = grid.indexOf(box.left, row); cell <= last; cell++) cells[cell] = blocked[terrain[cell]] ^ 1
    }
    if (body.footprint.columns * body.footprint.rows > 1)
      closeUnderFootprint(this.obstacles, body.footprint, box, cells)
    if (body.radius === 0) return
    closeNearObstacles(this.obstacles, this.reach, box, cells)
    if (body.diagonal) this.markDiagonals(box)
  }

  private markDiagonals(box: CellBox): void {
    const { grid, cells } = this
    const { stride } = grid
    // The steps from the cells just above and beside the box end inside it.
    const starts = grid.widen(box, 1)
    for (let row = starts.top; row <= box.bottom; row++) {
      for (let column = starts.left; column <= starts.right; column++) {
        const cell = grid.indexOf(column, row)
        if (cells[cell] === 0) continue
        let flags = cells[cell] & ~(CLEAR_SOUTH_EAST | CLEAR_SOUTH_WEST)
        if (cells[cell + stride + 1] && this.isDiagonalClear(column, row, 1)) flags |= CLEAR_SOUTH_EAST
        if (cells[cell + stride - 1] && this.isDiagonalClear(column, row, -1)) flags |= CLEAR_SOUTH_WEST
        cells[cell] = flags
      }
    }
  }

  /** Whether the step down and to one side is clear, given that the body fits at both ends. */
  private isDiagonalClear(column: number, row: number, side: number): boolean {
    const { grid, cells, body } = this
    const cell = grid.indexOf(column, row)
    if (cells[cell + side] && cells[cell + grid.stride]) return true
    // A footprint sweeps two cells that it covers at neither end.
    const { columns, rows } = body.footprint
    if (this.isBlocked(side > 0 ? column + columns : column - 1, row)) return false
    if (this.isBlocked(side > 0 ? column : column + columns - 1, row + rows)) return false
    // Only a corner level with the step's middle can be nearer to it than to both ends, and only at this one distance.
    const across = Math.ceil((body.radius - TOUCH_TOLERANCE) / Math.SQRT2) - 1
    const cornerColumn = side > 0 ? column : column - 1
    return (
      !this.isCornerBlocked(cornerColumn + across * side, row - across) &&
      !this.isCornerBlocked(cornerColumn - across * side, row + across)
    )
  }

  /** Whether any of the four cells round a cell's lower right corner is blocked. */
  private isCornerBlocked(column: number, row: number): boolean {
    return (
      this.isBlocked(column, row) ||
      this.isBlocked(column + 1, row) ||
      this.isBlocked(column, row + 1) ||
      this.isBlocked(column + 1, row + 1)
    )
  }

  isBlocked(column: number, row: number): boolean {
    const { grid } = this
    return !grid.contains(column, row) || this.blocked[grid.terrain[grid.indexOf(column, row)]] === 1
  }
}
