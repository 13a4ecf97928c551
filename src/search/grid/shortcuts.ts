import { distanceBetween, type Point } from '../../geometry/point.js'
import { segmentDistanceToSquare, segmentMeetsSquare } from '../../geometry/segment.js'
import { ONE_CELL } from '../options.js'
import type { ShortcutPricer } from '../smooth.js'
import { TOUCH_TOLERANCE } from './clearance.js'
import { everyCellNear, walkSegment } from './segments.js'
import type { WalkableGrid } from './walkable-grid.js'

/** Prices straight segments between cell centers for one kind of unit. Everything is in cells. */
export class Shortcuts implements ShortcutPricer<Point> {
  constructor(
    private readonly room: WalkableGrid,
    private readonly costs: Float64Array,
    private readonly radius: number,
    private readonly cutsCorners: boolean,
  ) {}

  costIfClear(from: Point, to: Point): number {
    const cost = this.costAlong(from, to, this.cutsCorners)
    return cost < Infinity && this.keepsRadius(from, to) && this.fitsFootprint(from, to) ? cost : Infinity
  }

  costOfStep(from: Point, to: Point): number {
    return this.costAlong(from, to, true)
  }

  /** Each cell's cost times the length that lies in it, which for a single step is the mean of its two cells. */
  private costAlong(from: Point, to: Point, mayGraze: boolean): number {
    const { room, costs } = this
    const { grid } = room
    let meanCost = 0
    const isClear = walkSegment(from, to, {
      cell(column, row, share) {
        meanCost += share * costs[grid.terrain[grid.indexOf(column, row)]]
        return meanCost < Infinity
      },
      corner(column, row, columnStep, rowStep) {
        const blockedSides = +room.isBlocked(column + columnStep, row) + +room.isBlocked(column, row + rowStep)
        return blockedSides <= (mayGraze ? 1 : 0)
      },
    })
    return isClear ? meanCost * distanceBetween(from, to) : Infinity
  }

  private keepsRadius(from: Point, to: Point): boolean {
    const { room, radius } = this
    if (radius === 0) return true
    const keepsClear = (column: number, row: number): boolean =>
      !room.isBlocked(column, row) || segmentDistanceToSquare(from, to, column, row, 0.5) >= radius - TOUCH_TOLERANCE
    return everyCellNear(from, to, radius + 0.5, keepsClear)
  }

  /** The footprint slides along as a rectangle, and must overlap no blocked cell. */
  private fitsFootprint(from: Point, to: Point): boolean {
    const { room } = this
    const { footprint } = room.body
    if (footprint === ONE_CELL) return true
    const reach = 1 - TOUCH_TOLERANCE
    return everyCellNear(from, to, reach, (column, row) => {
      if (room.cells[room.grid.indexOf(column, row)] !== 0) return true
      return !segmentMeetsSquare(from, to, column, row, reach)
    })
  }
}
