import { distanceBetween } from '../../geometry/point.js'
import { everyCellNear, segmentDistanceToSquare, segmentMeetsSquare } from '../../geometry/segment.js'
import { IRREGULAR } from '../../nav/grid/cell-flags.js'
import { TOUCH_TOLERANCE } from '../../nav/grid/clearance.js'
import { facesAround, keepsClear } from '../../nav/grid/faces.js'
import { CUT_CORNERS } from '../../nav/grid/steps.js'
import type { WalkableGrid } from '../../nav/grid/walkable-grid.js'
import { ONE_CELL } from '../../nav/travel.js'
import type { Vector } from '../../world/lattice.js'
import { walkLattice } from '../../world/lattice-walk.js'

/** Prices straight segments between the centers of cells for one body. Everything is in cells. */
export class SegmentPricer {
  /** `radius` is the true one: a body that fits in a cell still keeps it from the corners that a segment passes. */
  constructor(
    private readonly walkable: WalkableGrid,
    private readonly costs: Float64Array,
    private readonly radius: number,
    /** What entering a cell adds. */
    private readonly extraAt: (cell: number) => number,
  ) {}

  /** The cost of one of a route's own steps. */
  costOfStep(from: Vector, to: Vector): number {
    const { grid, frame } = this.walkable.floor
    const left = grid.indexOfCell(frame.lattice.cellAt(from))
    const entered = grid.indexOfCell(frame.lattice.cellAt(to))
    const sum = this.costs[grid.terrain[left]] + this.costs[grid.terrain[entered]]
    return (this.#lengthBetween(from, to) * sum) / 2 + this.extraAt(entered)
  }

  costOfSteps(centers: readonly Vector[]): number {
    return centers.reduce((cost, center, at) => (at === 0 ? 0 : cost + this.costOfStep(centers[at - 1], center)), 0)
  }

  /** Each cell's cost times the length that lies in it, or `Infinity` if the body cannot take the segment. */
  costIfClear(from: Vector, to: Vector): number {
    const { floor, body, cells, masked } = this.walkable
    const { terrain } = floor.grid
    let meanCost = 0
    let extra: number | undefined
    const isClear = walkLattice(floor, from, to, {
      mayEnter: (cell) =>
        cell >= 0 && this.costs[terrain[cell]] < Infinity && (masked === undefined || cells[cell] !== 0),
      mayCross: (cell, side) =>
        (cells[cell] !== 0 && (cells[cell] & IRREGULAR) === 0) ||
        (floor.boundaries.closedSidesOf(cell) & (1 << side)) === 0,
      mayGraze: body.rule === CUT_CORNERS && floor.frame.lattice.kind !== 'hex',
      visit: (cell, share) => {
        meanCost += share * this.costs[terrain[cell]]
        // The first cell is not entered.
        extra = extra === undefined ? 0 : extra + this.extraAt(cell)
      },
    })
    return isClear && this.#keepsRadius(from, to) && this.#fitsFootprint(from, to)
      ? meanCost * this.#lengthBetween(from, to) + (extra ?? 0)
      : Infinity
  }

  #keepsRadius(from: Vector, to: Vector): boolean {
    const { radius } = this
    const { floor, filter, grid } = this.walkable
    if (radius === 0) return true
    const isClearOf = (ends: readonly [Vector, Vector], reach: number): boolean =>
      keepsClear(floor.frame, facesAround(floor, filter.blocked, ends, reach), from, to, radius)
    if (!floor.isSquare) return isClearOf([from, to], radius)
    return everyCellNear(from, to, radius + 0.5, (x, y) => {
      const cell = grid.indexOf(x, y)
      if (!grid.contains(x, y) || filter.blocked[grid.terrain[cell]])
        return segmentDistanceToSquare(from, to, x, y, 0.5) >= radius - TOUCH_TOLERANCE
      const center = { x, y, z: 0 }
      return floor.boundaries.closedSidesOf(cell) === 0 || isClearOf([center, center], 0)
    })
  }

  /** The footprint slides along as a rectangle. It must overlap no blocked cell, and keeps to the cells near a closed side. */
  #fitsFootprint(from: Vector, to: Vector): boolean {
    const { walkable } = this
    const { grid, body, floor, margin } = walkable
    if (body.footprint === ONE_CELL) return true
    const reach = 1 - TOUCH_TOLERANCE
    return everyCellNear(from, to, reach, (column, row) => {
      const cell = grid.indexOf(column, row)
      const isNearSide =
        (walkable.cells[cell] & IRREGULAR) !== 0 && floor.boundaries.cellsIn(grid.boxAround(cell, margin)).length > 0
      return (walkable.fits(cell) && !isNearSide) || !segmentMeetsSquare(from, to, column, row, reach)
    })
  }

  #lengthBetween(from: Vector, to: Vector): number {
    const { frame } = this.walkable.floor
    return distanceBetween(frame.stretch(from), frame.stretch(to))
  }
}
