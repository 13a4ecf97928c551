import { haveSameItems } from '../../../base/arrays.js'
import { squaredHypot } from '../../../base/math.js'
import type { Bounds } from '../../../geometry/bounds.js'
import type { QueryFilter } from '../../../nav/query-filter.js'
import { type FloorWalls, wallsOf } from '../../../nav/walls/floor-walls.js'
import type { CellBox } from '../../../world/cell-grid.js'
import type { Floor } from '../../../world/floor.js'
import { WORK, work } from '../../work.js'

/** Measures the way to the nearest wall. */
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

/** Asks the floor's exact walls, which may have any shape. */
export class EdgeProbe implements Probe {
  hitX = Number.NaN
  hitY = Number.NaN
  private known: FloorWalls | undefined = undefined
  /** Of those walls, when it last caught up. */
  private version = 0

  constructor(
    private readonly floor: Floor,
    private readonly filter: QueryFilter,
  ) {}

  get walls(): FloorWalls {
    if (this.known === undefined) {
      this.known = wallsOf(this.floor, this.filter)
      this.version = this.known.version
    }
    work.done += WORK.probe
    return this.known
  }

  /** Where the walls that it has asked have moved since the last call. A slanted one moves in all its length, by rounding. */
  catchUp(): Bounds[] {
    const { known, version, floor } = this
    this.known = undefined
    return known === undefined
      ? []
      : ((this.walls === known ? known.changesSince(version) : undefined) ?? [floor.bounds])
  }

  nearest(x: number, y: number, limit: number): number {
    const { walls } = this
    // The nearest wall is no farther than the last one hit, so one look is enough.
    const reach = Math.min(limit, Math.sqrt(squaredHypot(x - this.hitX, y - this.hitY)) + walls.tolerance) || limit
    if (walls.nearestEdge(x, y, limit, reach) < 0) return limit
    this.hitX = walls.hitX
    this.hitY = walls.hitY
    return walls.distance
  }
}

/** In cells: more than any limit that the radar gives. */
const LONGEST_RUN = 20
/** How many cells are read at once. */
const STRETCH = 64
const UNREAD = 0
const BLOCKED = 1

/** Several times as fast among plain upright squares. Each cell knows how far its row is free to the left and to the right. */
export class CellProbe implements Probe {
  hitX = Number.NaN
  hitY = Number.NaN
  /** By cell: `BLOCKED` plus the free cells from it to the wall, itself included. */
  private readonly lefts: Uint8Array
  private readonly rights: Uint8Array
  /** The outer corner of the first cell, and the y from one row to the next. */
  private readonly firstX: number
  private readonly firstY: number
  private readonly rowStep: number

  /** `blocked` is by terrain id. */
  constructor(
    private readonly floor: Floor,
    private readonly blocked: Uint8Array,
  ) {
    const { grid, frame, bounds } = floor
    this.lefts = new Uint8Array(grid.length)
    this.rights = new Uint8Array(grid.length)
    this.firstX = bounds.left
    this.firstY = frame.yAxis === 'up' ? bounds.bottom : bounds.top
    this.rowStep = frame.yAxis === 'up' ? -frame.cellSize : frame.cellSize
  }

  /** Whether its answers hold in a box, which they do without thin walls and polygons. */
  serves(box: CellBox): boolean {
    const { grid, painted, boundaries } = this.floor
    let isPlain = boundaries.cellsIn(box).length === 0
    if (painted === grid) return isPlain
    grid.forEachRow(box, (first, end) => {
      isPlain &&= haveSameItems(grid.terrain.subarray(first, end), painted.terrain.subarray(first, end))
    })
    return isPlain
  }

  /** After the cells of a box were painted. */
  forget(box: CellBox): void {
    const { grid } = this.floor
    const { left, right } = grid.widen(box, LONGEST_RUN)
    grid.forEachRow({ ...box, left, right }, (first, end) => this.lefts.fill(UNREAD, first, end))
  }

  /** In cells: how far a cell's center is from the nearest wall in its row. */
  gapAt(cell: number): number {
    if (this.lefts[cell] === UNREAD) this.read(cell)
    return Math.max(0, Math.min(this.lefts[cell], this.rights[cell]) - BLOCKED - 0.5)
  }

  nearest(x: number, y: number, limit: number, tooNear = 0): number {
    const { lefts, rights } = this
    const { stride, columns, rows } = this.floor.grid
    const size = this.floor.frame.cellSize
    const u = (x - this.firstX) / size
    const v = (y - this.firstY) / this.rowStep
    const column = Math.max(-1, Math.min(columns, Math.floor(u))) | 0
    const row = Math.max(-1, Math.min(rows, Math.floor(v))) | 0
    const start = (row + 1) * stride + column + 1
    const toLeft = u - column - 1
    const toRight = column - u
    const most = (limit / size) * (limit / size)
    let least = this.gapAt(start) === 0 ? 0 : most
    const enough = (tooNear / size) * (tooNear / size)
    let bestX = 0
    let bestY = 0
    work.done += 2 * WORK.node
    // Rows are tried outward, up and then down. The grid's border ends each sweep.
    for (let step = -1; step <= 1; step += 2) {
      let cell = step < 0 ? start : start + stride
      let dy = step < 0 ? 0 : row + 1 - v
      for (let next = step < 0 ? row - v : dy + 1; dy * dy < least; dy = next, next += step, cell += step * stride) {
        if (lefts[cell] === UNREAD) this.read(cell)
        const left = lefts[cell] - BLOCKED + toLeft
        const right = rights[cell] - BLOCKED + toRight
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

  /** Reads the stretch that holds a cell. It may span rows, as the grid's border ends each run. */
  private read(cell: number): void {
    const { lefts, rights, blocked } = this
    const { terrain } = this.floor.painted
    const first = cell - (cell % STRETCH)
    const last = Math.min(terrain.length, first + STRETCH) - 1
    for (let at = Math.max(0, first - LONGEST_RUN), run = 0; at <= last; at++) {
      run = blocked[terrain[at]] === 1 ? 0 : Math.min(LONGEST_RUN, run + 1)
      if (at >= first) lefts[at] = BLOCKED + run
    }
    for (let at = Math.min(terrain.length - 1, last + LONGEST_RUN), run = 0; at >= first; at--) {
      run = blocked[terrain[at]] === 1 ? 0 : Math.min(LONGEST_RUN, run + 1)
      if (at <= last) rights[at] = BLOCKED + run
    }
  }
}
