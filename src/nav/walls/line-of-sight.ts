import type { Point, Where } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import { dot, plus } from '../../world/lattice.js'
import { positionInCell, walkLattice } from '../../world/lattice-walk.js'
import { isOnCellSide } from '../../world/touched-cells.js'
import { checkWorld, type World } from '../../world/world.js'
import { sightFilterOf, wallsOf } from './floor-walls.js'

/** Shares of a view's length that differ by less than this differ only by rounding. */
const SAME_SHARE = 1e-9
/** Of the rest of a view: a step that is long enough to be told from the side that it crosses, and no longer. */
const STEP_OUT = 1e-4

/**
 * Whether two points see each other. Thin walls, polygons and blocked terrain that is not `seeThrough` hide. The view
 * may graze a corner or run along a wall, but not slip between two walls that touch. Points off the map or on different
 * floors see nothing.
 *
 * A point in a wall is not hidden by its own cell, so a wall can itself be seen. A point in a polygon wall is seen only
 * if that wall ends within the point's cell.
 */
export function lineOfSight(world: World, from: Where, to: Where): boolean {
  const { state } = checkWorld(world, 'lineOfSight')
  const [a, b] = [state.locate(from, 'The first point'), state.locate(to, 'The second point')]
  if (a.floor !== b.floor) return false
  const floor = state.floorOf(a)
  // A point on a side is in two cells, which a walk from cell to cell cannot allow for.
  if (floor.grid.layers === 0 && (isOnCellSide(floor, a) || isOnCellSide(floor, b))) return seesPastOutline(floor, a, b)
  return floor.contains(a) && floor.contains(b) && seesOnFloor(floor, a, b)
}

/** For two points on the map. */
export function seesOnFloor(floor: Floor, from: Point, to: Point): boolean {
  return floor.shapes === undefined ? seesPastCells(floor, from, to) : seesPastOutline(floor, from, to)
}

/** It needs nothing built, so it stays fast on a map that changes all the time. */
export function seesPastCells(floor: Floor, from: Point, to: Point): boolean {
  const { painted, terrains, boundaries } = floor
  const last = floor.indexAt(to)
  return walkLattice(floor, positionInCell(floor, from), positionInCell(floor, to), {
    mayEnter: (cell) => cell >= 0 && (cell === last || !terrains.hides(painted.terrain[cell])),
    mayCross: (cell, side) => !boundaries.isWall(cell, side),
    mayGraze: true,
  })
}

function seesPastOutline(floor: Floor, from: Point, to: Point): boolean {
  const index = wallsOf(floor, sightFilterOf(floor))
  const isFromFree = index.isFree(from.x, from.y)
  const isToFree = index.isFree(to.x, to.y)
  if (isFromFree && isToFree) return index.sees(from.x, from.y, to.x, to.y)
  if ((!isFromFree && !floor.contains(from)) || (!isToFree && !floor.contains(to))) return false
  const first = isFromFree ? 0 : shareInOwnCell(floor, from, to)
  const last = isToFree ? 1 : 1 - shareInOwnCell(floor, to, from)
  const pointAt = (share: number): Point => ({
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
  })
  const [a, b] = [pointAt(first), pointAt(last)]
  if (first < last - SAME_SHARE && !(index.isFree(a.x, a.y) && index.sees(a.x, a.y, b.x, b.y))) return false
  // What is left is the step out of a wall's cell, which a thin wall or two touching cells can shut.
  const mayStepOut = (inWall: Point, other: Point, share: number): boolean =>
    share >= 1 - SAME_SHARE || seesPastCells(floor, inWall, pointPast(inWall, other, share))
  return (isFromFree || mayStepOut(from, to, first)) && (isToFree || mayStepOut(to, from, 1 - last))
}

function pointPast(from: Point, to: Point, share: number): Point {
  const past = share + (1 - share) * STEP_OUT
  return { x: from.x + (to.x - from.x) * past, y: from.y + (to.y - from.y) * past }
}

/** How much of the way from one point to another lies in the first one's cell. */
function shareInOwnCell({ frame }: Floor, from: Point, to: Point): number {
  const { lattice } = frame
  const start = frame.toGrid(from)
  const way = plus(frame.toGrid(to), start, -1)
  const fromCenter = plus(start, lattice.centerOf(frame.cellAt(from)), -1)
  const ahead = lattice.sides.filter((side) => dot(way, side) > 0)
  return Math.min(1, ...ahead.map((side) => (0.5 - dot(fromCenter, side)) / dot(way, side)))
}
