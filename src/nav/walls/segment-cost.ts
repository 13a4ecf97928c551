import type { Point } from '../../geometry/point.js'
import type { CellGrid } from '../../world/cell-grid.js'
import type { Floor } from '../../world/floor.js'
import { plus } from '../../world/lattice.js'
import { walkLattice } from '../../world/lattice-walk.js'
import { OUTSIDE, WALL } from '../../world/terrain.js'
import type { QueryFilter } from '../query-filter.js'

/** In cells: how far to each side of a segment its terrain is looked up. */
const ASIDE = 1e-6

/** The cells that price a walk. Polygons play no part in that, unless the query may cross walls. */
export function pricedCells(floor: Floor, { blocked }: QueryFilter): CellGrid {
  return blocked[WALL] ? floor.painted : floor.grid
}

/** The mean cost of the terrain along a free segment. */
export function costAlong(floor: Floor, filter: QueryFilter, from: Point, to: Point): number {
  let total = 0
  visitTerrains(floor, filter, [from, to], (terrain, share) => {
    // Only a piece of no real length, at a corner, can have walls on both sides.
    if (!filter.blocked[terrain]) total += share * filter.costs[terrain]
  })
  return total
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
  const length = Math.hypot(way.x, way.y)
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
