import type { Point, Where } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import { checkWorld, type World } from '../../world/world.js'
import { positionInCell, walkLattice } from './lattice-walk.js'

/**
 * Whether two points see each other. Blocked terrain and thin walls hide, but not in the two points' own cells, so a wall
 * can itself be seen. The view may graze a corner, but not slip between two cells that touch at one. Points off the map
 * or on different floors see nothing.
 */
export function lineOfSight(world: World, from: Where, to: Where): boolean {
  const { state } = checkWorld(world, 'lineOfSight')
  const [a, b] = [state.locate(from, 'The first point'), state.locate(to, 'The second point')]
  const floor = state.floorOf(a)
  return a.floor === b.floor && floor.indexAt(a) >= 0 && floor.indexAt(b) >= 0 && seesOnFloor(floor, a, b)
}

/** For two points on the map. */
export function seesOnFloor(floor: Floor, from: Point, to: Point): boolean {
  const { grid, terrains, boundaries } = floor
  const last = floor.indexAt(to)
  return walkLattice(floor, positionInCell(floor, from), positionInCell(floor, to), {
    mayEnter: (cell) => cell >= 0 && (cell === last || terrains.costs[grid.terrain[cell]] < Infinity),
    mayCross: (cell, side) => !boundaries.isWall(cell, side),
    mayGraze: true,
  })
}
