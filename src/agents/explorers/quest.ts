import { distanceBetween, type Point } from '../../geometry/point.js'
import { TOUCH_TOLERANCE } from '../../search/grid/clearance.js'
import { positionInCell, walkLattice } from '../../search/spaces/lattice-walk.js'
import type { Chart } from './chart.js'

/** An explorer's goal, judged by its chart alone. */
export class Quest {
  /** Without those that lie off the map. */
  private readonly ends: { point: Point; node: number }[]

  constructor(
    private readonly chart: Chart,
    points: readonly Point[],
    private readonly within: number,
  ) {
    this.ends = points.map((point) => ({ point, node: chart.outline.nodeAt(point) })).filter(({ node }) => node >= 0)
  }

  /** What to head for: each goal's cell or, once that is known to be blocked, the cells beside it that are near enough. */
  get nodes(): Set<number> {
    const { chart } = this
    const { outline } = chart
    const nodes = new Set<number>()
    for (const { point, node } of this.ends) {
      nodes.add(node)
      if (this.within === 0 || chart.isOpen(node)) continue
      const level = outline.levelOf(node)
      for (const side of level.floor.frame.lattice.sides.keys()) {
        const beside = outline.across(level, node, side)
        if (beside >= 0 && !chart.isClosed(node, side) && this.isNear(beside, point)) nodes.add(beside)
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
    const { outline } = this.chart
    const position = outline.positionOf(node)
    const reach = this.within + TOUCH_TOLERANCE * outline.unit
    return position.floor === point.floor && distanceBetween(position, point) <= reach
  }

  /** Only across cells and sides that are known to be open, or else it would stop behind a wall that it has yet to find. */
  private isInSight(node: number, point: Point): boolean {
    const { chart } = this
    const { floor, first } = chart.outline.levelOf(node)
    const last = floor.indexAt(point)
    return walkLattice(floor, positionInCell(floor, chart.outline.positionOf(node)), positionInCell(floor, point), {
      mayEnter: (cell) => cell === last || (cell >= 0 && chart.isKnown(first + cell) && chart.isOpen(first + cell)),
      mayCross: (cell, side) =>
        !chart.isClosed(first + cell, side) && (floor.boundaries.count === 0 || chart.isSideKnown(first + cell, side)),
      mayGraze: true,
    })
  }
}
