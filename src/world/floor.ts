import { type Bounds, boundsHold } from '../geometry/bounds.js'
import type { Point, PointLike } from '../geometry/point.js'
import { Boundaries } from './boundaries.js'
import type { CellGrid } from './cell-grid.js'
import type { Frame } from './frame.js'
import type { Shapes } from './shapes.js'
import { OUTSIDE, type TerrainTable, WALL } from './terrain.js'

/** One grid of a world, with what other folders have derived from it. */
export class Floor {
  /** Present once the floor has polygons. Its cells then only approximate the walls. */
  shapes: Shapes | undefined
  private readonly cache = new Map<unknown, unknown>()

  constructor(
    /** `undefined` for the one floor of a plain world. */
    readonly name: string | undefined,
    readonly grid: CellGrid,
    readonly frame: Frame,
    readonly terrains: TerrainTable,
    readonly boundaries = new Boundaries(grid, frame.lattice),
  ) {}

  /** The rectangle that holds all cells. */
  get bounds(): Bounds {
    const { x, y, width, height } = this.frame.bounds
    return { left: x, top: y, right: x + width, bottom: y + height }
  }

  /** The cells as they would be without any polygon. */
  get painted(): CellGrid {
    return this.shapes?.painted ?? this.grid
  }

  /** Whether it is a flat grid of upright squares with no thin walls, on which the tuned searches run. */
  get isPlain(): boolean {
    return this.frame.lattice.kind === 'square' && this.frame.axes === undefined && this.boundaries.count === 0
  }

  /** The index of the cell that holds a point, or -1 off the map. */
  indexAt(point: PointLike): number {
    const { frame, grid } = this
    if (frame.lattice.kind !== 'square' || frame.axes !== undefined) return grid.indexOfCell(frame.cellAt(point))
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

  /** This floor's one instance of a class, made on first use. The instance keeps itself right through `grid.edits`. */
  derived<Data>(kind: new (floor: Floor) => Data): Data {
    let data = this.cache.get(kind) as Data | undefined
    if (data === undefined) {
      data = new kind(this)
      this.cache.set(kind, data)
    }
    return data
  }
}
