import type { Point } from '../../geometry/point.js'
import { GridShape } from '../../world/cell-grid.js'
import type { CellBox } from '../../world/edit-log.js'
import { closeNearObstacles, reachOfRadius } from './clearance.js'
import { Regions } from './regions.js'
import type { WalkableGrid } from './walkable-grid.js'

const IS_SOLID = Uint8Array.of(0, 1)

/**
 * Where a round body fits on the lattice of cell centers, edge middles and corners. A way over that lattice proves that
 * any-angle movement would fit where grid movement does not, as through a door of an even number of cells.
 */
export class HalfCellRoom {
  private readonly shape: GridShape
  /** 1 for the lattice points that lie in or on a blocked cell. */
  private readonly walls: Uint8Array
  private readonly cells: Uint8Array
  private readonly reach: Int32Array
  private readonly regions: Regions

  /** `radius` is in cells. */
  constructor(
    private readonly room: WalkableGrid,
    radius: number,
  ) {
    // The map's edge falls on this shape's border.
    this.shape = new GridShape(2 * room.grid.columns - 1, 2 * room.grid.rows - 1)
    this.walls = new Uint8Array(this.shape.length).fill(1)
    this.cells = new Uint8Array(this.shape.length)
    this.reach = reachOfRadius(2 * radius, 0)
    this.mark(this.shape.wholeBox())
    this.regions = new Regions(this.shape, this.cells)
  }

  /** Whether the body can get from one cell to the other, each time from or to some spot in it. */
  connects(from: Point, to: Point): boolean {
    this.regions.settle()
    const starts = this.regionsIn(from)
    return this.regionsIn(to).some((region) => starts.includes(region))
  }

  /** The room's boxes already have a margin of its body's radius. */
  repair({ left, top, right, bottom }: CellBox): void {
    const box = this.shape.widen({ left: 2 * left, top: 2 * top, right: 2 * right, bottom: 2 * bottom }, 1)
    this.mark(box)
    this.regions.repair(box)
  }

  private regionsIn(cell: Point): number[] {
    const regions: number[] = []
    for (let row = 2 * cell.y - 1; row <= 2 * cell.y + 1; row++) {
      for (let column = 2 * cell.x - 1; column <= 2 * cell.x + 1; column++) {
        regions.push(this.regions.regionOf(this.shape.indexOf(column, row)))
      }
    }
    return regions.filter((region) => region !== 0)
  }

  private mark(box: CellBox): void {
    const { shape, walls, cells } = this
    const { grid, blocked } = this.room
    const { terrain } = grid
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
    closeNearObstacles({ shape, ids: walls, solid: IS_SOLID }, this.reach, box, cells)
  }
}
