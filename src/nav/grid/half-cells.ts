import type { CellBox } from '../../world/cell-grid.js'
import { GridShape } from '../../world/cell-grid.js'
import { CELLS, SIDES } from '../../world/change-log.js'
import { closeNearObstacles, reachOfRadius } from './clearance.js'
import type { JoinedCells } from './components.js'
import { Components } from './components.js'
import { STRAIGHT_MOVES, stepOffsets } from './steps.js'
import type { WalkableGrid } from './walkable-grid.js'

const IS_SOLID = Uint8Array.of(0, 1)

/**
 * Where a round body fits on the lattice of square centers, edge middles and corners. A way over that lattice proves
 * that any-angle movement would fit where grid movement does not, as through a door of an even number of cells.
 */
export class HalfCells implements JoinedCells {
  /** The map's edge falls on its border. */
  readonly grid: GridShape
  /** 1 for the lattice points that lie in or on a wall. */
  private readonly walls: Uint8Array
  private readonly cells: Uint8Array
  private readonly offsets: Int32Array
  private readonly components = new Components(this)
  private version = -1

  constructor(private readonly walkable: WalkableGrid) {
    this.grid = new GridShape(2 * walkable.grid.columns - 1, 2 * walkable.grid.rows - 1)
    this.walls = new Uint8Array(this.grid.length).fill(1)
    this.cells = new Uint8Array(this.grid.length)
    this.offsets = stepOffsets(this.grid.stride)
  }

  fits(point: number): boolean {
    return this.cells[point] !== 0
  }

  offsetsFrom(): Int32Array {
    return this.offsets
  }

  joinsOf(): number {
    return STRAIGHT_MOVES
  }

  /** Whether the body can get from one cell to the other, each time from or to some spot in it. */
  connects(from: number, to: number): boolean {
    this.catchUp()
    const starts = this.componentsIn(from)
    return this.componentsIn(to).some((component) => component !== 0 && starts.includes(component))
  }

  private catchUp(): void {
    const { floor, margin } = this.walkable
    const edits =
      this.version < 0 ? undefined : floor.changes.boxesSince(this.version, CELLS | SIDES, floor.grid, margin)
    const boxes = edits?.map(({ left, top, right, bottom }) =>
      this.grid.widen({ left: 2 * left, top: 2 * top, right: 2 * right, bottom: 2 * bottom }, 2 * margin),
    )
    for (const box of boxes ?? [this.grid.wholeBox()]) this.mark(box)
    this.version = floor.changes.version
    this.components.repair(boxes)
    this.components.settle()
  }

  private componentsIn(cell: number): number[] {
    const { grid } = this.walkable
    const center = this.grid.indexOf(2 * grid.columnOf(cell), 2 * grid.rowOf(cell))
    return [0, ...this.offsets].map((offset) => this.components.of(center + offset))
  }

  private mark(box: CellBox): void {
    const { grid: shape, walls, cells } = this
    const { grid, floor, filter, body } = this.walkable
    const { terrain } = grid
    const { blocked } = filter
    for (let row = box.top; row <= box.bottom; row++) {
      const upper = grid.indexOf(0, row >> 1)
      const lower = grid.indexOf(0, (row + 1) >> 1)
      for (let column = box.left; column <= box.right; column++) {
        const left = column >> 1
        const right = (column + 1) >> 1
        const point = shape.indexOf(column, row)
        walls[point] =
          blocked[terrain[upper + left]] |
          blocked[terrain[upper + right]] |
          blocked[terrain[lower + left]] |
          blocked[terrain[lower + right]]
        cells[point] = 1
      }
    }
    for (const cell of floor.boundaries.closedSides.keys()) {
      const center = shape.indexOf(2 * grid.columnOf(cell), 2 * grid.rowOf(cell))
      for (let side = 0; side < 4; side++) {
        if (floor.boundaries.isWall(cell, side))
          for (const turn of [-1, 0, 1]) walls[center + this.offsets[(2 * side + turn) & 7]] = 1
      }
    }
    closeNearObstacles({ shape, ids: walls, solid: IS_SOLID }, reachOfRadius(2 * body.radius, 0), box, cells)
  }
}
