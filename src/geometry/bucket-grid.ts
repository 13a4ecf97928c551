import { type Bounds, clamped, largestCoordinateOf } from './bounds.js'

/** In buckets: the margin round the bounds. No simple fraction, so that walls seldom lie on a bucket's side. */
const MARGIN = 0.0137
/** Times the size of the coordinates: far above their rounding, and far below any real gap. */
const RELATIVE_TOLERANCE = 1e-12

/** Squares of one size that cover some bounds, row by row. */
export class BucketGrid {
  /** The lowest x and y of the first bucket. */
  readonly left: number
  readonly top: number
  readonly columns: number
  readonly rows: number
  readonly tolerance: number
  /** The run of buckets that `nextRun` found, both ends included. */
  firstBucket = 0
  lastBucket = 0
  private readonly sweep = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5, reach: 0.5, row: 0, rowStep: 1, rowsLeft: 0 }
  private readonly perUnit: number

  constructor(
    { left, top, right, bottom }: Bounds,
    readonly size: number,
  ) {
    this.perUnit = 1 / size
    this.tolerance =
      RELATIVE_TOLERANCE * Math.max(largestCoordinateOf({ left, top, right, bottom }), right - left, bottom - top)
    this.left = left - MARGIN * size
    this.top = top - MARGIN * size
    this.columns = Math.ceil((right - left) / size + 2 * MARGIN) | 0
    this.rows = Math.ceil((bottom - top) / size + 2 * MARGIN) | 0
  }

  /** The nearest column, for an x beyond the buckets too. */
  columnAt(x: number): number {
    const column = (x - this.left) * this.perUnit
    return column > 0 ? (column < this.columns ? column | 0 : this.columns - 1) : 0
  }

  rowAt(y: number): number {
    const row = (y - this.top) * this.perUnit
    return row > 0 ? (row < this.rows ? row | 0 : this.rows - 1) : 0
  }

  bucketAt(x: number, y: number): number {
    return this.rowAt(y) * this.columns + this.columnAt(x)
  }

  /** Begins a walk, from a toward b, over the buckets within `reach` of a segment. `nextRun` takes its steps. */
  beginSweep(ax: number, ay: number, bx: number, by: number, reach: number): void {
    const { sweep } = this
    const step = by < ay ? -1 : 1
    sweep.x = ax
    sweep.y = ay
    sweep.dx = bx - ax
    sweep.dy = by - ay
    sweep.reach = reach + this.tolerance
    sweep.rowStep = step
    sweep.row = this.rowAt(ay - step * sweep.reach)
    sweep.rowsLeft = (this.rowAt(by + step * sweep.reach) - sweep.row) * step + 1
  }

  /** Sets `firstBucket` and `lastBucket` to the sweep's buckets in its next row. `false` after the last row. */
  nextRun(): boolean {
    const { sweep } = this
    if (sweep.rowsLeft <= 0) return false
    const { x, y, dx, dy, reach, row } = sweep
    let oneX = x
    let otherX = x + dx
    if (dy !== 0 && dx !== 0) {
      const above = this.top + row * this.size - y
      oneX = x + dx * clamped((above - reach) / dy, 0, 1)
      otherX = x + dx * clamped((above + this.size + reach) / dy, 0, 1)
    }
    this.firstBucket = row * this.columns + this.columnAt(Math.min(oneX, otherX) - reach)
    this.lastBucket = row * this.columns + this.columnAt(Math.max(oneX, otherX) + reach)
    sweep.row += sweep.rowStep
    sweep.rowsLeft--
    return true
  }

  boundsAt(column: number, row: number): Bounds {
    const { left, top, size } = this
    const [x, y] = [left + column * size, top + row * size]
    return { left: x, top: y, right: x + size, bottom: y + size }
  }
}

/** Buckets whose content is made when it is first needed. */
export class Tiles extends BucketGrid {
  /** How many are not loaded yet. */
  missing = this.columns * this.rows
  private readonly isLoaded = new Uint8Array(this.missing)

  constructor(
    bounds: Bounds,
    size: number,
    private readonly loadTile: (tile: Bounds) => void,
  ) {
    super(bounds, size)
  }

  /** Whether all tiles that meet a box are loaded. */
  has({ left, top, right, bottom }: Bounds): boolean {
    return this.missing === 0 || !this.load(left, top, right, bottom, true)
  }

  /** Loads the tiles that meet a box, unless it `onlyAsks`, and says whether any was missing. */
  load(left: number, top: number, right: number, bottom: number, onlyAsks = false): boolean {
    const { missing, isLoaded, columns } = this
    if (missing === 0) return false
    const firstColumn = this.columnAt(left)
    const lastColumn = this.columnAt(right)
    for (let row = this.rowAt(top), lastRow = this.rowAt(bottom); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        if (isLoaded[row * columns + column] === 1) continue
        if (onlyAsks) return true
        isLoaded[row * columns + column] = 1
        this.missing--
        this.loadTile(this.boundsAt(column, row))
      }
    }
    return this.missing < missing
  }
}
