import type { WallIndex } from '../../../geometry/wall-index.js'
import type { CellBox } from '../../../world/cell-grid.js'
import type { Floor } from '../../../world/floor.js'

/** Measures the way to the nearest wall. It gives the same answers whatever edits led to the walls. */
export interface Probe {
  /** The nearest point of a wall, left by `nearest` if it is nearer than the limit. */
  readonly hitX: number
  readonly hitY: number
  /**
   * The distance from a free point to the nearest wall, or `limit` if that is less. It may give 0 for any distance below
   * `tooNear`.
   */
  nearest(x: number, y: number, limit: number, tooNear?: number): number
}

/** For walls of any shape. */
export class EdgeProbe implements Probe {
  hitX = Number.NaN
  hitY = Number.NaN

  /** There is no index where there is no wall. */
  constructor(private readonly index: WallIndex | undefined) {}

  nearest(x: number, y: number, limit: number): number {
    const { index } = this
    if (index === undefined || index.nearestEdge(x, y, limit) < 0) return limit
    this.hitX = index.hitX
    this.hitY = index.hitY
    return index.distance
  }

  isClear(ax: number, ay: number, bx: number, by: number, radius: number): boolean {
    return this.index?.isClear(ax, ay, bx, by, radius) ?? true
  }
}

/** In cells: more than any limit that the radar gives. */
const LONGEST_RUN = 20

/** For upright squares. Each cell knows how far its row is free to the left and to the right. */
export class CellProbe implements Probe {
  hitX = Number.NaN
  hitY = Number.NaN
  private readonly lefts: Uint8Array
  private readonly rights: Uint8Array
  /** The square of twice the distance from its center to the nearer end of that run, a whole number. */
  private readonly squares: Uint16Array
  private readonly size: number
  private readonly stride: number
  private readonly columns: number
  private readonly rows: number
  /** The outer corner of the first cell, and the y from one row to the next. */
  private readonly firstX: number
  private readonly firstY: number
  private readonly rowStep: number

  constructor(private readonly floor: Floor) {
    const { grid, frame, bounds } = floor
    this.lefts = new Uint8Array(grid.length)
    this.rights = new Uint8Array(grid.length)
    this.squares = new Uint16Array(grid.length)
    this.size = frame.cellSize
    this.stride = grid.stride
    this.columns = grid.columns
    this.rows = grid.rows
    this.firstX = bounds.left
    this.firstY = frame.yAxis === 'up' ? bounds.bottom : bounds.top
    this.rowStep = frame.yAxis === 'up' ? -this.size : this.size
  }

  /** Catches up with the cells of a box. `blocked` is by terrain id. */
  read(box: CellBox, blocked: Uint8Array): void {
    const grid = this.floor.painted
    const { left, right } = grid.widen(box, LONGEST_RUN)
    for (let row = box.top; row <= box.bottom; row++)
      this.readRow(grid.indexOf(left, row), grid.indexOf(right, row), grid.terrain, blocked)
  }

  private readRow(first: number, last: number, terrain: Uint8Array, blocked: Uint8Array): void {
    const { lefts, rights, squares } = this
    for (let cell = first, run = lefts[first - 1]; cell <= last; cell++) {
      run = blocked[terrain[cell]] === 1 ? 0 : Math.min(LONGEST_RUN, run + 1)
      lefts[cell] = run
    }
    for (let cell = last, run = rights[last + 1]; cell >= first; cell--) {
      run = lefts[cell] === 0 ? 0 : Math.min(LONGEST_RUN, run + 1)
      rights[cell] = run
      const gap = Math.max(0, 2 * Math.min(lefts[cell], run) - 1)
      squares[cell] = gap * gap
    }
  }

  /** Whether a box has no free cell. */
  isSolid({ left, top, right, bottom }: CellBox): boolean {
    const { lefts } = this
    for (let row = top; row <= bottom; row++) {
      const first = this.floor.grid.indexOf(left, row)
      for (let cell = first; cell <= first + right - left; cell++) if (lefts[cell] !== 0) return false
    }
    return true
  }

  /**
   * As `nearest`, in cells, from the centers of `count` cells of a row, written to `rooms` from `at` on. In a wall it is
   * -0.5, so that it falls evenly across a wall's face.
   */
  fromCenters(first: number, count: number, limit: number, rooms: Float64Array, at: number): void {
    const { squares, stride } = this
    for (let step = 0; step < count; step++) {
      const cell = first + step
      let least = Math.min(4 * limit * limit, squares[cell])
      for (let across = 1, offset = stride; across * across < least; across += 2, offset += stride)
        least = Math.min(least, Math.min(squares[cell - offset], squares[cell + offset]) + across * across)
      rooms[at + step] = least === 0 ? -0.5 : Math.sqrt(least) / 2
    }
  }

  nearest(x: number, y: number, limit: number, tooNear = 0): number {
    const { lefts, rights, size, stride } = this
    const u = (x - this.firstX) / size
    const v = (y - this.firstY) / this.rowStep
    const column = Math.max(-1, Math.min(this.columns, Math.floor(u))) | 0
    const row = Math.max(-1, Math.min(this.rows, Math.floor(v))) | 0
    const start = (row + 1) * stride + column + 1
    const toLeft = u - column - 1
    const toRight = column - u
    const most = (limit / size) * (limit / size)
    let least = lefts[start] === 0 ? 0 : most
    const enough = (tooNear / size) * (tooNear / size)
    let bestX = 0
    let bestY = 0
    // Rows are tried outward, up and then down. The grid's border ends each sweep.
    for (let step = -1; step <= 1; step += 2) {
      let cell = step < 0 ? start : start + stride
      let dy = step < 0 ? 0 : row + 1 - v
      for (let next = step < 0 ? row - v : dy + 1; dy * dy < least; dy = next, next += step, cell += step * stride) {
        const left = lefts[cell] + toLeft
        const right = rights[cell] + toRight
        const gap = Math.max(0, Math.min(left, right))
        const squared = gap * gap + dy * dy
        if (squared >= least) continue
        if (squared < enough) return 0
        least = squared
        bestX = left <= right ? -gap : gap
        bestY = dy
      }
    }
    if (least >= most) return limit
    this.hitX = x + bestX * size
    this.hitY = y + bestY * this.rowStep
    return Math.sqrt(least) * size
  }
}
