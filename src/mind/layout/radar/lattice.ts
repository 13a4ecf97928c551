import type { Bounds } from '../../../geometry/bounds.js'
import type { Point } from '../../../geometry/point.js'
import { type CellBox, GridShape } from '../../../world/cell-grid.js'
import type { Floor } from '../../../world/floor.js'
import type { SpeciesFilter } from '../../abilities.js'

/** In meters. Closer radar points would find little more for a small animal, at a square of the cost. */
const FINEST_SPACING = 0.1
/** Radar points that are not cell centers move apart until a floor has at most this many, which bounds time and memory. */
const MOST_POINTS = 400_000
/** A share of the radius that is left to rounding, so that a gap exactly as wide as the body is open. */
const ROUNDING = 1e-9
/** In spacings. Farther walls are not measured, so a gap of more than twice this is open ground. */
export const RADAR_RANGE = 8
/** In nodes, as a power of two. A tile is what is built at once, and about the size of an area on open ground. */
export const TILE_BITS = 5
export const TILE_SIDE = 1 << TILE_BITS
export const TILE_NODES = TILE_SIDE * TILE_SIDE

export function fitsCell({ frame }: Floor, radius: number): boolean {
  return radius <= frame.lattice.halfSide * frame.cellSize * (1 + ROUNDING)
}

/** A node owns its links to the east, south, southeast and southwest, one bit each in this order. */
export const WAYS = 4

export function wayOffsets(stride: number): number[] {
  return [1, stride, stride + 1, stride - 1]
}

/** By way: what is added to a slot to get the other end of its link, if that is in the same tile. */
export const SLOT_OFFSETS = /* @__PURE__ */ wayOffsets(TILE_SIDE)

/**
 * The spots of a floor's radar points, called nodes. They are cell centers if the body fits a cell. A node's number holds
 * its row in the high bits and its column in the low ones. A link's number is its node times `WAYS`, plus its way.
 */
export class RadarLattice {
  readonly isOnCells: boolean
  /** In world units. */
  readonly spacing: number
  readonly radius: number
  /** In square world units: the ground that one node stands for. */
  readonly share: number
  readonly shape: GridShape
  /** By way: what is added to a node to get the other end of its link. */
  readonly offsets: readonly number[]
  private readonly columnBits: number
  private readonly bounds: Bounds

  constructor(
    readonly floor: Floor,
    { radius, metersPerUnit }: SpeciesFilter,
  ) {
    const { frame, grid, bounds } = floor
    const { width, height } = frame.bounds
    const finest = FINEST_SPACING / metersPerUnit
    const areCellsCoarse = frame.cellSize >= finest || grid.length <= MOST_POINTS
    this.bounds = bounds
    this.isOnCells = !floor.shapes?.hasArea && fitsCell(floor, radius) && areCellsCoarse
    this.spacing = this.isOnCells ? frame.cellSize : Math.max(radius, finest, Math.sqrt((width * height) / MOST_POINTS))
    this.radius = Math.max(radius * (1 - ROUNDING), this.spacing * ROUNDING)
    this.shape = this.isOnCells
      ? grid
      : new GridShape(Math.ceil(width / this.spacing), Math.ceil(height / this.spacing))
    const [first, east, south] = [this.spotOf(0, 0), this.spotOf(2, 0), this.spotOf(0, 2)]
    this.share = Math.abs((east.x - first.x) * (south.y - first.y) - (east.y - first.y) * (south.x - first.x)) / 4
    // With room to spare, a step off either side of the map ends on no node.
    this.columnBits = 32 - Math.clz32(this.shape.columns + TILE_SIDE)
    this.offsets = wayOffsets(1 << this.columnBits)
  }

  nodeOf(column: number, row: number): number {
    return (row << this.columnBits) + column
  }

  columnOf(node: number): number {
    return node & ((1 << this.columnBits) - 1)
  }

  rowOf(node: number): number {
    return node >> this.columnBits
  }

  /** A node's place in the arrays of its tile. */
  slotOf(node: number): number {
    return ((this.rowOf(node) & (TILE_SIDE - 1)) << TILE_BITS) | (node & (TILE_SIDE - 1))
  }

  endsOf(link: number): [owner: number, other: number] {
    const owner = Math.floor(link / WAYS)
    return [owner, owner + this.offsets[link % WAYS]]
  }

  spotOf(column: number, row: number): Point {
    if (this.isOnCells) return this.floor.frame.centerOf({ column, row })
    const { left, top, right, bottom } = this.bounds
    const { columns, rows } = this.shape
    return { x: left + ((column + 0.5) * (right - left)) / columns, y: top + ((row + 0.5) * (bottom - top)) / rows }
  }

  /** The node whose spot is nearest to a point, which may be off the map. */
  nodeAt(x: number, y: number): number {
    const { shape, bounds, floor } = this
    let column = ((x - bounds.left) / (bounds.right - bounds.left)) * shape.columns
    let row = ((y - bounds.top) / (bounds.bottom - bounds.top)) * shape.rows
    if (this.isOnCells && !floor.isSquare) ({ column, row } = floor.frame.cellAt({ x, y }))
    else if (this.isOnCells && floor.frame.yAxis === 'up') row = shape.rows - row
    return this.nodeOf(
      Math.max(0, Math.min(shape.columns - 1, column)) | 0,
      Math.max(0, Math.min(shape.rows - 1, row)) | 0,
    )
  }

  /** The least box that holds some nodes, with a margin. */
  boxOf(nodes: Iterable<number>, margin: number): CellBox {
    const box = { left: Infinity, top: Infinity, right: -1, bottom: -1 }
    for (const node of nodes) {
      box.left = Math.min(box.left, this.columnOf(node))
      box.right = Math.max(box.right, this.columnOf(node))
      box.top = Math.min(box.top, this.rowOf(node))
      box.bottom = Math.max(box.bottom, this.rowOf(node))
    }
    return this.shape.widen(box, margin)
  }

  /** A box that holds every node that stands within some bounds, with a margin. */
  boxRound({ left, top, right, bottom }: Bounds, margin: number): CellBox {
    const corners = [
      this.nodeAt(left, top),
      this.nodeAt(right, top),
      this.nodeAt(left, bottom),
      this.nodeAt(right, bottom),
    ]
    return this.boxOf(corners, 1 + margin)
  }
}
