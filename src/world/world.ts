import { BaseWorld, type FloorList, listFloors } from './base-world.js'
import type { Cell } from './cell-grid.js'
import type { PolygonLike } from './obstacles.js'
import { POLYGON_TABLES } from './polygon-tables.js'
import type { CellValue, GridSize } from './read-cells.js'
import { type PolygonOptions, readPolygons } from './read-polygons.js'
import {
  stateFromCallback,
  stateFromMatrix,
  stateFromRows,
  stateFromVoxels,
  type WorldOptions,
} from './state-from-cells.js'
import type { WorldState } from './world-state.js'

export { type Boundary, checkWorld, type PlaceOptions } from './base-world.js'
export type { Place } from './place-key.js'
export type { WorldOptions }

/**
 * A map to find routes in. It can be edited at any time, and queries never change it.
 * With several floors, `size`, `cellSize`, `origin`, `yAxis`, `kind` and `polygons` are those of the first.
 */
export class World extends BaseWorld {
  /** A world from rows of text, one character a cell: `.` and space are ground, `#` is wall, others by the legend. */
  static fromRows(rows: string | readonly string[], options: WorldOptions = {}): World {
    return new World(stateFromRows(rows, options, POLYGON_TABLES), options.metersPerUnit)
  }

  /** A world from `matrix[row][column]`: 0 is ground, 1 is wall, others by the legend. Rows may be typed arrays. */
  static fromMatrix(matrix: readonly ArrayLike<CellValue>[], options: WorldOptions = {}): World {
    return new World(stateFromMatrix(matrix, options, POLYGON_TABLES), options.metersPerUnit)
  }

  /** A voxel world from `layers[layer][row][column]`. Each layer is a matrix or rows of text, and z counts layers. */
  static fromVoxels(layers: readonly (readonly ArrayLike<CellValue>[] | string)[], options: WorldOptions = {}): World {
    return new World(stateFromVoxels(layers, options, POLYGON_TABLES), options.metersPerUnit)
  }

  /**
   * A world from a function that is asked once for each cell. It gives a terrain's name, or what a matrix holds.
   * A size with `layers` makes voxels.
   */
  static fromCallback(size: GridSize, valueAt: (cell: Cell) => CellValue, options: WorldOptions = {}): World {
    return new World(stateFromCallback(size, valueAt, options, POLYGON_TABLES), options.metersPerUnit)
  }

  /**
   * A world whose ground is what lies inside an odd number of the rings: outer rings, holes, islands in holes. The
   * rings may run either way, touch and cross. Their edges can be walked on. A ring with fewer than 3 points is
   * refused.
   *
   * Coordinates may reach ±1e15. Corners keep their exact coordinates, and only crossings are rounded. To close the
   * cracks that rounding leaves between shapes, a corner is joined to any corner or edge within about 4e-15 of the
   * map's largest coordinate. If the crossings do not settle, that distance is widened, up to 65,536 times.
   */
  static fromPolygons(rings: PolygonLike, options: PolygonOptions = {}): World {
    return new World(readPolygons(rings, options), options.metersPerUnit)
  }

  /**
   * A world of named floors, each copied from a flat world. Join them with `addLink` or `linkFloors`. It has the first
   * floor's scale, and a floor of another scale is stretched to match.
   *
   * A terrain must have the same cost, `height` and `seeThrough` on every floor. Obstacles get new ids from 0, floor by
   * floor. If several floors have a district `'Hall'`, those become `'Hall (ground)'`, `'Hall (first)'` and so on.
   */
  static fromFloors(floors: Readonly<Record<string, World>>): World {
    return World.fromFloorList(listFloors(floors))
  }

  /** @internal */
  static fromFloorList(parts: FloorList, metersPerUnit?: number): World {
    return World.join(parts, POLYGON_TABLES, metersPerUnit)
  }

  /** @internal */
  static fromState(state: WorldState, metersPerUnit: number | undefined): World {
    return new World(state, metersPerUnit)
  }
}
