import type { Point } from '../../geometry/point.js'
import type { CellGrid } from '../../world/cell-grid.js'
import type { Floor } from '../../world/floor.js'
import { plus } from '../../world/lattice.js'
import { WALL } from '../../world/terrain.js'
import type { Prices } from '../prices.js'
import { walkLattice } from '../spaces/lattice-walk.js'

/** In cells: how far to each side of a segment its terrain is looked up. */
const ASIDE = 1e-6

/** The cells that price a walk. Polygons play no part in that, unless the query may cross walls. */
export function pricedCells(floor: Floor, { blocked }: Prices): CellGrid {
  return blocked[WALL] ? floor.painted : floor.grid
}

/** The mean cost of the terrain along a free segment. Where it runs along an edge, the cheaper side counts. */
export function costAlong(floor: Floor, prices: Prices, from: Point, to: Point): number {
  const { frame } = floor
  const { costs } = prices
  const grid = pricedCells(floor, prices)
  const [start, end] = [frame.toGrid(from), frame.toGrid(to)]
  const way = plus(end, start, -1)
  const length = Math.hypot(way.x, way.y)
  if (length === 0) return 0
  const aside = { x: -way.y / length, y: way.x / length, z: 0 }
  let [walked, total] = [0, 0]
  const visit = (_: number, share: number): void => {
    const middle = plus(start, way, walked + share / 2)
    const cells = [ASIDE, -ASIDE].map((by) => grid.indexOfCell(frame.lattice.cellAt(plus(middle, aside, by))))
    const cost = Math.min(...cells.map((cell) => (cell < 0 ? Infinity : costs[grid.terrain[cell]])))
    // Only a piece of no real length, at a corner, can have walls on both sides.
    if (cost < Infinity) total += share * cost
    walked += share
  }
  walkLattice(floor, start, end, { mayEnter: () => true, mayCross: () => true, mayGraze: true, visit })
  return total
}
