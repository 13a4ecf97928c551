import type { Bounds } from '../../../geometry/bounds.js'
import type { Point } from '../../../geometry/point.js'
import { type CellBox, GridShape } from '../../../world/cell-grid.js'
import type { Floor } from '../../../world/floor.js'
import type { SpeciesFilter } from '../../species-filter.js'

/** In meters. Closer radar points would find little more for a small animal, at a square of the cost. */
const FINEST_SPACING = 0.1
/** Radar points that are not cell centers move apart until a floor has at most this many, which bounds time and memory. */
const MOST_POINTS = 400_000
/** A share of the radius that is left to rounding, so that a gap exactly as wide as the body is open. */
const ROUNDING = 1e-9
/** In spacings. Farther walls are not measured, so a gap of more than twice this is open ground. */
export const RADAR_RANGE = 8

/** The zone of a node at which the body does not fit. */
export const NO_ZONE = 0
/** A node owns its links to the east, south, southeast and southwest, one bit each in this order. */
export const WAYS = 4

/** The radar points of a floor, called nodes, and what is known of each. They are cell centers if the body fits a cell. */
export class RadarLattice {
  readonly isOnCells: boolean
  /** In world units, as are the positions and the clearances. */
  readonly spacing: number
  readonly radius: number
  /** In square world units: the ground that one node stands for. */
  readonly share: number
  readonly shape: GridShape
  /** The index distance to the other end of each link. */
  readonly offsets: Int32Array
  /** Where each node stands. Near a wall that can be a little off its spot. */
  readonly xs: Float64Array
  readonly ys: Float64Array
  /** The distance to the nearest wall, up to the radar's range. */
  readonly clearances: Float32Array
  readonly zones: Int32Array
  /** The links along which the body can walk, straight or nearly so. */
  readonly links: Uint8Array
  private readonly bounds: Bounds

  constructor(
    readonly floor: Floor,
    { radius, metersPerUnit }: SpeciesFilter,
  ) {
    const { frame, grid, bounds } = floor
    const { width, height } = frame.bounds
    const finest = FINEST_SPACING / metersPerUnit
    const fitsCell = radius <= frame.lattice.halfSide * frame.cellSize * (1 + ROUNDING)
    const areCellsCoarse = frame.cellSize >= finest || grid.length <= MOST_POINTS
    this.bounds = bounds
    this.isOnCells = !floor.shapes?.hasArea && fitsCell && areCellsCoarse
    this.spacing = this.isOnCells ? frame.cellSize : Math.max(radius, finest, Math.sqrt((width * height) / MOST_POINTS))
    this.radius = Math.max(radius * (1 - ROUNDING), this.spacing * ROUNDING)
    this.shape = this.isOnCells
      ? grid
      : new GridShape(Math.ceil(width / this.spacing), Math.ceil(height / this.spacing))
    const { length, stride } = this.shape
    const [first, east, south] = [this.spotOf(0, 0), this.spotOf(2, 0), this.spotOf(0, 2)]
    this.share = Math.abs((east.x - first.x) * (south.y - first.y) - (east.y - first.y) * (south.x - first.x)) / 4
    this.offsets = Int32Array.of(1, stride, stride + 1, stride - 1)
    this.xs = new Float64Array(length)
    this.ys = new Float64Array(length)
    this.clearances = new Float32Array(length)
    this.zones = new Int32Array(length)
    this.links = new Uint8Array(length)
  }

  spotOf(column: number, row: number): Point {
    if (this.isOnCells) return this.floor.frame.centerOf({ column, row })
    const { left, top, right, bottom } = this.bounds
    const { columns, rows } = this.shape
    return { x: left + ((column + 0.5) * (right - left)) / columns, y: top + ((row + 0.5) * (bottom - top)) / rows }
  }

  pointOf(node: number): Point {
    return this.floor.labeled<Point>({ x: this.xs[node], y: this.ys[node] })
  }

  /** The node whose spot is nearest to a point, which may be off the map. */
  nodeAt(x: number, y: number): number {
    const { shape, bounds } = this
    const { frame } = this.floor
    let column = ((x - bounds.left) / (bounds.right - bounds.left)) * shape.columns
    let row = ((y - bounds.top) / (bounds.bottom - bounds.top)) * shape.rows
    if (this.isOnCells && (frame.lattice.kind === 'hex' || frame.axes !== undefined)) {
      ;({ column, row } = frame.cellAt({ x, y }))
    } else if (this.isOnCells && frame.yAxis === 'up') row = shape.rows - row
    return shape.indexOf(
      Math.max(0, Math.min(shape.columns - 1, column)) | 0,
      Math.max(0, Math.min(shape.rows - 1, row)) | 0,
    )
  }

  /** A box that holds every node that stands within some bounds. */
  boxRound({ left, top, right, bottom }: Bounds): CellBox {
    const { shape } = this
    const a = this.nodeAt(left, top)
    const b = this.nodeAt(right, top)
    const c = this.nodeAt(left, bottom)
    const d = this.nodeAt(right, bottom)
    const columns = [shape.columnOf(a), shape.columnOf(b), shape.columnOf(c), shape.columnOf(d)]
    return shape.widen(
      {
        left: Math.min(...columns),
        top: shape.rowOf(Math.min(a, b, c, d)),
        right: Math.max(...columns),
        bottom: shape.rowOf(Math.max(a, b, c, d)),
      },
      1,
    )
  }
}
