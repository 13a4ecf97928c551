import { WayfolkError } from '../base/errors.js'
import { BaseWorld, listFloors } from './base-world.js'
import type { Cell } from './cell-grid.js'
import type { CellValue, GridSize } from './read-cells.js'
import {
  stateFromCallback,
  stateFromMatrix,
  stateFromRows,
  stateFromVoxels,
  type WorldOptions,
} from './state-from-cells.js'
import type { PolygonTables } from './world-state.js'

const NO_TABLES: PolygonTables = () => {
  const refuse = (): never => {
    throw new WayfolkError(
      'unsupported',
      "Obstacles and districts are polygons. Use the World of 'wayfolk', not of 'wayfolk/grid'.",
    )
  }
  const empty = { list: () => [], add: refuse, update: refuse, remove: refuse, follow() {}, take() {} }
  return {
    obstacles: { ...empty, byId: new Map(), nextId: 0, place: refuse, move: refuse },
    districts: { ...empty, version: 0, ringVersion: 0 },
  }
}

/**
 * A map of cells to find routes in, without the code for polygons. It works wherever the `World` of `wayfolk` does,
 * but `addObstacle` and `addDistrict` throw.
 */
export class GridWorld extends BaseWorld {
  /** A world from rows of text, one character a cell: `.` and space are ground, `#` is wall, others by the legend. */
  static fromRows(rows: string | readonly string[], options: WorldOptions = {}): GridWorld {
    return new GridWorld(stateFromRows(rows, options, NO_TABLES), options.metersPerUnit)
  }

  /** A world from `matrix[row][column]`: 0 is ground, 1 is wall, others by the legend. Rows may be typed arrays. */
  static fromMatrix(matrix: readonly ArrayLike<CellValue>[], options: WorldOptions = {}): GridWorld {
    return new GridWorld(stateFromMatrix(matrix, options, NO_TABLES), options.metersPerUnit)
  }

  /** A voxel world from `layers[layer][row][column]`. Each layer is a matrix or rows of text, and z counts layers. */
  static fromVoxels(
    layers: readonly (readonly ArrayLike<CellValue>[] | string)[],
    options: WorldOptions = {},
  ): GridWorld {
    return new GridWorld(stateFromVoxels(layers, options, NO_TABLES), options.metersPerUnit)
  }

  /**
   * A world from a function that is asked once for each cell. It gives a terrain's name, or what a matrix holds.
   * A size with `layers` makes voxels.
   */
  static fromCallback(size: GridSize, valueAt: (cell: Cell) => CellValue, options: WorldOptions = {}): GridWorld {
    return new GridWorld(stateFromCallback(size, valueAt, options, NO_TABLES), options.metersPerUnit)
  }

  /** A world of named floors, each copied from a flat world. Join them with `addLink`. */
  static fromFloors(floors: Readonly<Record<string, GridWorld>>): GridWorld {
    const parts = listFloors(floors)
    // A floor from `wayfolk` may bring obstacles, and then the means to hold them too.
    const tables = parts.map(([, { state }]) => state.tables).find((own) => own !== NO_TABLES)
    return GridWorld.join(parts, tables ?? NO_TABLES)
  }
}
