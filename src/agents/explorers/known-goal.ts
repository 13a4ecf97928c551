import { distanceBetween, type Point } from '../../geometry/point.js'
import { TOUCH_TOLERANCE } from '../../nav/grid/clearance.js'
import { positionInCell, walkLattice } from '../../world/lattice-walk.js'
import type { Goal } from '../goal.js'
import type { OccupancyGrid } from './occupancy-grid.js'

/** An explorer's goal, judged by its occupancy grid alone. */
export class KnownGoal {
  /** Without those that lie off the map. */
  private readonly ends: { point: Point; node: number }[]
  private readonly within: number

  constructor(
    private readonly occupancyGrid: OccupancyGrid,
    { points, within }: Goal,
  ) {
    this.within = within
    this.ends = points
      .map((point) => ({ point, node: occupancyGrid.layout.graph.nodeAt(point) }))
      .filter(({ node }) => node >= 0)
  }

  /** What to head for: each goal's cell or, once that is known to be blocked, the cells beside it that are near enough. */
  get nodes(): Set<number> {
    const { occupancyGrid } = this
    const { layout } = occupancyGrid
    const nodes = new Set<number>()
    for (const { point, node } of this.ends) {
      nodes.add(node)
      if (this.within === 0 || occupancyGrid.isOpen(node)) continue
      const level = layout.levelOf(node)
      for (const side of level.floor.frame.lattice.sides.keys()) {
        const beside = layout.across(level, node, side)
        if (beside >= 0 && !occupancyGrid.isClosed(node, side) && this.isNear(beside, point)) nodes.add(beside)
      }
    }
    return nodes
  }

  isMetAt(node: number): boolean {
    return this.ends.some(
      (end) =>
        end.node === node || (this.within > 0 && this.isNear(node, end.point) && this.isInSight(node, end.point)),
    )
  }

  private isNear(node: number, point: Point): boolean {
    const { layout } = this.occupancyGrid
    const position = layout.graph.positionOf(node)
    const reach = this.within + TOUCH_TOLERANCE * layout.unit
    return position.floor === point.floor && distanceBetween(position, point) <= reach
  }

  /** Only across cells and sides that are known to be open, or else it would stop behind a wall that it has yet to find. */
  private isInSight(node: number, point: Point): boolean {
    const { occupancyGrid } = this
    const { floor, first } = occupancyGrid.layout.levelOf(node)
    const last = floor.indexAt(point)
    return walkLattice(
      floor,
      positionInCell(floor, occupancyGrid.layout.graph.positionOf(node)),
      positionInCell(floor, point),
      {
        mayEnter: (cell) =>
          cell === last || (cell >= 0 && occupancyGrid.isKnown(first + cell) && occupancyGrid.isOpen(first + cell)),
        mayCross: (cell, side) =>
          !occupancyGrid.isClosed(first + cell, side) &&
          (floor.boundaries.count === 0 || occupancyGrid.isSideKnown(first + cell, side)),
        mayGraze: true,
      },
    )
  }
}
