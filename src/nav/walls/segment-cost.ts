import { hypot, tan } from '../../base/math.js'
import { boundsOfPoints } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { everyCellNear } from '../../geometry/segment.js'
import type { CellGrid } from '../../world/cell-grid.js'
import { cellsUnder, type Floor } from '../../world/floor.js'
import { dot, plus } from '../../world/lattice.js'
import { walkLattice } from '../../world/lattice-walk.js'
import { OUTSIDE, WALL } from '../../world/terrain.js'
import type { QueryFilter } from '../query-filter.js'

/** In cells: how far to each side of a segment its terrain is looked up. */
const ASIDE = 1e-6

/** The cells that price a walk. Polygons play no part in that, unless the query may cross walls. */
export function pricedCells(floor: Floor, { blocked }: QueryFilter): CellGrid {
  return blocked[WALL] ? floor.painted : floor.grid
}

/** The mean cost of the terrain along a free segment. It is quick where that is all of one `usual` cost. */
export function costAlong(floor: Floor, filter: QueryFilter, from: Point, to: Point, usual?: number): number {
  if (usual !== undefined && floor.frame.lattice.kind === 'square') {
    const { grid, frame } = floor
    const [{ terrain }, { costs }] = [pricedCells(floor, filter), filter]
    const isUsual = (column: number, row: number): boolean => {
      const cost = costs[terrain[grid.indexOf(column, row)]]
      return cost === usual || cost === Infinity
    }
    if (everyCellNear(frame.toGrid(from), frame.toGrid(to), 0.5 + ASIDE, isUsual)) return usual
  }
  let total = 0
  visitTerrains(floor, filter, [from, to], (terrain, share) => {
    // Only a piece of no real length, at a corner, can have walls on both sides.
    if (!filter.blocked[terrain]) total += share * filter.costs[terrain]
  })
  return total
}

/** Whether a segment meets no one-way step from its closed side. To touch one counts, or a route could turn on it and slip by. */
export function obeysOneWaySteps(floor: Floor, { blocked }: QueryFilter, from: Point, to: Point): boolean {
  const { grid, frame, boundaries, painted } = floor
  if (!boundaries.hasOneWaySteps) return true
  const { lattice } = frame
  const [start, end] = [frame.toGrid(from), frame.toGrid(to)]
  const halfSide = tan(Math.PI / lattice.sides.length) / 2
  const isObeyed = (step: number): boolean => {
    const [cell, side] = [step >> 3, step & 7]
    if (blocked[painted.terrain[cell]] || blocked[painted.terrain[boundaries.neighborOf(cell, side)]]) return true
    const outward = lattice.sides[side]
    const middle = plus(lattice.centerOf(grid.cellOf(cell)), outward, 0.5)
    const [before, after] = [start, end].map((point) => dot(plus(point, middle, -1), outward))
    if (before > ASIDE || after < -ASIDE || after <= before + ASIDE) return true
    const crossing = plus(start, plus(end, start, -1), Math.max(0, Math.min(1, before / (before - after))))
    return hypot(crossing.x - middle.x, crossing.y - middle.y) > halfSide + 2 * ASIDE
  }
  const obeysCell = (cell: number): boolean =>
    boundaries.closedSidesOf(cell) === 0 ||
    lattice.sides.every((_, side) => !boundaries.oneWaySides.has(8 * cell + side) || isObeyed(8 * cell + side))
  const box = cellsUnder(floor, boundsOfPoints([from, to]))
  if (lattice.kind !== 'square' || boundaries.count < box.right - box.left + box.bottom - box.top)
    return boundaries.cellsIn(box).every(obeysCell)
  return everyCellNear(start, end, 0.5 + ASIDE, (column, row) => obeysCell(grid.indexOf(column, row)))
}

/** Tells each terrain under a segment in turn, with its share of the length. Along an edge, the cheaper side counts. */
export function visitTerrains(
  floor: Floor,
  filter: QueryFilter,
  ends: readonly [Point, Point],
  hear: (terrain: number, share: number) => void,
): void {
  const { frame } = floor
  const grid = pricedCells(floor, filter)
  const [start, end] = ends.map((point) => frame.toGrid(point))
  const way = plus(end, start, -1)
  const length = hypot(way.x, way.y)
  if (length === 0) return
  const aside = { x: -way.y / length, y: way.x / length, z: 0 }
  let walked = 0
  const visit = (_: number, share: number): void => {
    const middle = plus(start, way, walked + share / 2)
    const [one, other] = [ASIDE, -ASIDE].map((by) => {
      const cell = grid.indexOfCell(frame.lattice.cellAt(plus(middle, aside, by)))
      return cell < 0 ? OUTSIDE : grid.terrain[cell]
    })
    hear(filter.costs[one] <= filter.costs[other] ? one : other, share)
    walked += share
  }
  walkLattice(floor, start, end, { mayEnter: () => true, mayCross: () => true, mayGraze: true, visit })
}
