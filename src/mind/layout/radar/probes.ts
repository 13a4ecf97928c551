import type { WallIndex } from '../../../geometry/wall-index.js'
import type { CellBox } from '../../../world/edit-log.js'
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
    const { lefts, rights } = this
    const grid = this.floor.painted
    const { terrain } = grid
    const { left, right } = grid.widen(box, LONGEST_RUN)
    for (let row = box.top; row <= box.bottom; row++) {
      const first = grid.indexOf(left, row)
      const last = grid.indexOf(right, row)
      for (let cell = first; cell <= last; cell++) {
        lefts[cell] = blocked[terrain[cell]] === 1 ? 0 : Math.min(LONGEST_RUN, lefts[cell - 1] + 1)
      }
      for (let cell = last; cell >= first; cell--) {
        rights[cell] = lefts[cell] === 0 ? 0 : Math.min(LONGEST_RUN, rights[cell + 1] + 1)
      }
    }
  }

  /** As `nearest`, from the center of a cell and in cells. In a wall it is -0.5, so that it falls evenly across a wall's face. */
  fromCenter(cell: number, limit: number): number {
    const { lefts, rights, stride } = this
    if (lefts[cell] === 0) return -0.5
    // Distances are doubled to be whole numbers.
    const along = Math.min(2 * limit, 2 * Math.min(lefts[cell], rights[cell]) - 1)
    let least = along * along
    for (let across = 1, up = cell - stride, down = cell + stride; across * across < least; across += 2) {
      const run = Math.min(Math.min(lefts[up], rights[up]), Math.min(lefts[down], rights[down]))
      const gap = run === 0 ? 0 : 2 * run - 1
      least = Math.min(least, gap * gap + across * across)
      up -= stride
      down += stride
    }
    return Math.sqrt(least) / 2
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
