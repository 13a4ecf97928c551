import type { Bounds } from './bounds.js'

/** In buckets: the margin round the bounds. No simple fraction, so that walls seldom lie on a bucket's side. */
const MARGIN = 0.0137

/** Squares of one size that cover some bounds, row by row. */
export class BucketGrid {
  /** The lowest x and y of the first bucket. */
  readonly left: number
  readonly top: number
  readonly columns: number
  readonly rows: number
  private readonly perUnit: number

  constructor(
    { left, top, right, bottom }: Bounds,
    readonly size: number,
  ) {
    this.perUnit = 1 / size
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
