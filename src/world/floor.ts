import type { Point } from '../geometry/point.js'
import type { CellGrid } from './cell-grid.js'
import type { Frame } from './frame.js'
import type { TerrainTable } from './terrain.js'

/** One grid of a world, with what other folders have derived from it. */
export class Floor {
  private readonly cache = new Map<unknown, unknown>()

  constructor(
    readonly grid: CellGrid,
    readonly frame: Frame,
    readonly terrains: TerrainTable,
  ) {}

  /** The index of the cell that holds a point, or -1 off the map. */
  indexAt(point: Point): number {
    const column = this.frame.columnAt(point)
    const row = this.frame.rowAt(point)
    return this.grid.contains(column, row) ? this.grid.indexOf(column | 0, row | 0) : -1
  }

  centerAt(index: number): Point {
    return this.frame.centerOf(this.grid.columnOf(index), this.grid.rowOf(index))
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
