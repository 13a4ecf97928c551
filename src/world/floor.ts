import { Derivable } from '../base/derivable.js'
import { type Bounds, boundsHold, boundsOfPoints, overlapOf, ringAround, widened } from '../geometry/bounds.js'
import type { Point, PointLike } from '../geometry/point.js'
import type { Artwork, ArtworkCorners } from './artwork-types.js'
import { Boundaries } from './boundaries.js'
import type { Cell, CellBox, CellGrid } from './cell-grid.js'
import { CELLS, ChangeLog, PAINT, SIDES } from './change-log.js'
import type { Frame } from './frame.js'
import type { Shapes } from './shapes.js'
import { OUTSIDE, type TerrainTable, WALL } from './terrain.js'

/** One grid of a world, with what other folders have derived from it. */
export class Floor extends Derivable {
  /** Present once the floor has polygons. Its cells then only approximate the walls. */
  shapes: Shapes | undefined
  /** Its corners are positions on the lattice. */
  declare artwork?: Readonly<Artwork & { corners: ArtworkCorners }>
  /** The middles of the doors that its plan draws, as positions on the lattice. They change no route. */
  declare doors?: readonly Point[]
  /** A floor's own until it joins a world, and then the world's. */
  changes: ChangeLog
  readonly boundaries: Boundaries

  constructor(
    /** `undefined` for the one floor of a plain world. */
    readonly name: string | undefined,
    readonly grid: CellGrid,
    readonly frame: Frame,
    readonly terrains: TerrainTable,
    boundaries?: Boundaries,
  ) {
    super()
    this.changes = new ChangeLog(0, terrains)
    this.boundaries =
      boundaries ??
      new Boundaries(grid, frame.lattice, (cell) => this.changes.add(SIDES, grid, grid.boxAround(cell, 0)))
  }

  /** The rectangle that holds all cells. */
  get bounds(): Bounds {
    const { x, y, width, height } = this.frame.bounds
    return { left: x, top: y, right: x + width, bottom: y + height }
  }

  /** The cells as they would be without any polygon. */
  get painted(): CellGrid {
    return this.shapes?.painted ?? this.grid
  }

  /** Whether its cells are upright squares, and not hexagons, voxels or stretched. */
  get isSquare(): boolean {
    return this.frame.lattice.kind === 'square' && this.frame.axes === undefined
  }

  /** Whether its cells are squares, upright or turned. That is all that a search of cells needs. */
  get hasSquareCells(): boolean {
    return this.frame.lattice.kind === 'square' && !this.frame.isStretched
  }

  /** Paints the block of cells between two corners, under any polygons, and returns how many cells changed. */
  fill(corner: Cell, opposite: Cell, id: number): number {
    const changed = this.painted.fill(corner, opposite, id)
    if (changed > 0) this.repainted(this.grid.boxBetween(corner, opposite))
    return changed
  }

  /** Call this after writing straight into `painted`. */
  repainted(box: CellBox): void {
    this.changes.add(this.shapes === undefined ? PAINT | CELLS : PAINT, this.grid, box)
    this.shapes?.show(box)
  }

  /** The index of the cell that holds a point, or -1 off the map. */
  indexAt(point: PointLike): number {
    const { frame, grid } = this
    if (!this.isSquare) return grid.indexOfCell(frame.cellAt(point))
    const column = frame.columnAt(point)
    const row = frame.rowAt(point)
    if (grid.contains(column, row)) return grid.indexOf(column | 0, row | 0)
    // A polygon's far edges belong to it, so they belong to the last cells.
    if (!this.shapes?.hasArea || !this.contains(point)) return -1
    return grid.indexOf(Math.max(0, Math.min(grid.columns - 1, column)), Math.max(0, Math.min(grid.rows - 1, row)))
  }

  /** Whether a point is on the map. The map of a floor made from polygons is the least rectangle round them. */
  contains(point: PointLike): boolean {
    const area = this.shapes?.area
    return area === undefined ? this.indexAt(point) >= 0 : boundsHold(area.bounds, point.x, point.y)
  }

  /** The id of the terrain at a point. It follows polygons exactly, where the cells do not. */
  terrainAt(point: PointLike): number {
    const index = this.indexAt(point)
    if (index < 0) return OUTSIDE
    return this.shapes?.isWall(point.x, point.y, index) ? WALL : this.painted.terrain[index]
  }

  centerAt(index: number): Point {
    return this.labeled(this.frame.centerOf(this.grid.cellOf(index)))
  }

  /** Adds this floor's name, if it has one, to a new point or cell. */
  labeled<Spot extends { floor?: string }>(spot: Spot): Spot {
    if (this.name !== undefined) spot.floor = this.name
    return spot
  }
}

/** A box of cells that covers the part of some bounds that is on the map, and at least one cell. */
export function cellsUnder(floor: Floor, bounds: Bounds): CellBox {
  const { grid, frame } = floor
  const cells = ringAround(overlapOf(bounds, floor.bounds)).map((point) => {
    const { column, row } = frame.cellAt(point)
    return { x: Math.max(0, Math.min(grid.columns - 1, column)), y: Math.max(0, Math.min(grid.rows - 1, row)) }
  })
  return grid.widen(boundsOfPoints(cells), 1)
}

/** Bounds that hold a box of cells, with a little to spare. */
export function boundsOfCells(floor: Floor, box: CellBox): Bounds {
  const { frame } = floor
  const centers = boundsOfPoints(ringAround(box).map(({ x, y }) => frame.lattice.centerOf({ column: x, row: y })))
  const spare = frame.lattice.kind === 'hex' ? 1.1 : 0.51
  return boundsOfPoints(ringAround(widened(centers, spare)).map(({ x, y }) => frame.fromGrid(x, y)))
}
