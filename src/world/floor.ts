import type { Point, PointLike } from '../geometry/point.js'
import { Boundaries } from './boundaries.js'
import { CellGrid } from './cell-grid.js'
import type { Frame } from './frame.js'
import type { Shapes } from './shapes.js'
import type { TerrainTable } from './terrain.js'

/** One grid of a world, with what other folders have derived from it. */
export class Floor {
  readonly boundaries: Boundaries
  /** Present once the floor has polygons. Its cells then only approximate the walls. */
  shapes: Shapes | undefined
  private readonly cache = new Map<unknown, unknown>()

  constructor(
    /** `undefined` for the one floor of a plain world. */
    readonly name: string | undefined,
    readonly grid: CellGrid,
    readonly frame: Frame,
    readonly terrains: TerrainTable,
  ) {
    this.boundaries = new Boundaries(grid, frame.lattice)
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
    return grid.contains(column, row) ? grid.indexOf(column | 0, row | 0) : -1
  }

  centerAt(index: number): Point {
    return this.labeled(this.frame.centerOf(this.grid.cellOf(index)))
  }

  /** Adds this floor's name, if it has one, to a new point or cell. */
  labeled<Spot extends { floor?: string }>(spot: Spot): Spot {
    if (this.name !== undefined) spot.floor = this.name
    return spot
  }

  /** A copy that belongs to another world, whose terrains include all of this one's. */
  copyAs(name: string | undefined, terrains: TerrainTable, frame = this.frame): Floor {
    const { columns, rows, layers, terrain } = this.grid
    const ids = this.terrains.names.map((terrainName, id) => (id === 0 ? 0 : terrains.idOf(terrainName)))
    const grid = new CellGrid(columns, rows, layers)
    for (let index = 0; index < terrain.length; index++) grid.terrain[index] = ids[terrain[index]]
    grid.countTerrains()
    const copy = new Floor(name, grid, frame, terrains)
    for (const { from, to, kind } of this.boundaries.list()) copy.boundaries.set(from, to, kind)
    return copy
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
