import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { lengthOf, type Point } from '../geometry/point.js'
import { findRoute } from '../route/find-route.js'
import type { RouteOptions } from '../route/options.js'
import { COST_TOLERANCE } from '../search/core/search.js'
import { CellSteps, listedSteps } from './cell-steps.js'
import { isCell, isIndex, noSuchCell, numberOf } from './coordinates.js'
import { checkDiagonalMovement, DiagonalMovement } from './diagonal-movement.js'
import { pathByFirstMeeting } from './first-meeting.js'
import { checkSize, type Grid, hasPlainCells, hasPlainSteps } from './grid.js'
import { findJumps } from './jumps.js'
import { worldOf } from './shared-worlds.js'
import { type GridTrip, searchSteps } from './step-search.js'
import type { Walls } from './walls.js'

/** What programs can tell the finders of PathFinding.js apart by, beside their speed. */
export interface Habits {
  /** The fewest steps come before the least length. */
  readonly countsSteps?: boolean
  /** A search from both ends leaves a blocked goal, as all leave a blocked start. */
  readonly startsAtBothEnds?: boolean
  /** A goal that is no cell has no path, instead of being an error, as long as its row exists. */
  readonly missesStrayGoal?: boolean
  /** From a cell to itself the path is empty. */
  readonly skipsEmptyTrip?: boolean
}

/**
 * Up to this size a `World` takes longer to build than a plain search takes to run, and many programs make a grid for
 * each search. The size alone decides, so that a path never depends on what was asked before.
 */
export const MOST_CELLS_WITHOUT_WORLD = 2 ** 14

const ORTHOGONAL: RouteOptions = { movement: 'orthogonal' }
const CUTTING_CORNERS: RouteOptions = { cutCorners: true }
const AVOIDING_CORNERS: RouteOptions = {}

/** Every cell of the best path, or none. */
export function findPath(grid: Grid, from: Point, to: Point, movement: unknown, habits: Habits): number[][] {
  if (typeof grid?.getNeighbors !== 'function') {
    throw new WayfolkError(
      'invalid-argument',
      `findPath takes four coordinates and then a Grid, not ${describe(grid)}.`,
    )
  }
  const rule = checkDiagonalMovement(movement)
  const start = { x: numberOf(from.x), y: numberOf(from.y) }
  const goal = { x: numberOf(to.x), y: numberOf(to.y) }
  if (!isCell(grid, start.x, start.y)) throw noSuchCell(grid, 'The start', from.x, from.y)
  if (!isCell(grid, goal.x, goal.y)) {
    if (habits.missesStrayGoal && isIndex(goal.y, grid.height)) return []
    throw noSuchCell(grid, 'The goal', to.x, to.y)
  }
  // Adding 0 turns -0, as rounding gives it, into 0.
  if (start.x === goal.x && start.y === goal.y) return habits.skipsEmptyTrip ? [] : [[start.x + 0, start.y + 0]]
  const trip = { start, goal, rule, countsSteps: habits.countsSteps === true }
  if (!hasPlainSteps(grid) || !hasPlainCells(grid)) return askGrid(grid, trip).map(({ x, y }) => [x, y])
  const walls = grid.currentWalls()
  if (walls.isBlocked(goal.x, goal.y) && !habits.startsAtBothEnds) return []
  const corners = findCorners(walls, trip)
  return cellsAlong(habits.startsAtBothEnds && trip.countsSteps ? noLongerThanMeeting(corners, walls, trip) : corners)
}

/** Two breadth-first searches may meet on a path with a step more than the fewest, which can then be the shorter one. */
function noLongerThanMeeting(fewestSteps: readonly Point[], walls: Walls, trip: GridTrip): readonly Point[] {
  if (trip.rule === DiagonalMovement.Never) return fewestSteps
  const limit = lengthOf(fewestSteps) * (1 - COST_TOLERANCE)
  if (lengthOf(findCorners(walls, { ...trip, countsSteps: false })) >= limit) return fewestSteps
  const met = pathByFirstMeeting(walls, trip)
  return met.length > 0 && lengthOf(met) < limit ? met : fewestSteps
}

function findCorners(ofGrid: Walls, trip: GridTrip): readonly Point[] {
  const { start, goal, rule, countsSteps } = trip
  const walls = ofGrid.copy()
  // Opening an end also frees the diagonal steps round it, but no shortest path takes those.
  walls.setBlocked(goal.x, goal.y, false)
  if (walls.width * walls.height <= MOST_CELLS_WITHOUT_WORLD) return searchSteps(new CellSteps(walls, trip), trip)
  walls.setBlocked(start.x, start.y, false)
  const world = worldOf(walls)
  if (rule === DiagonalMovement.Never) return findRoute(world, start, goal, ORTHOGONAL).points
  if (rule === DiagonalMovement.Always || countsSteps) return findJumps(world, trip)
  return findRoute(
    world,
    start,
    goal,
    rule === DiagonalMovement.IfAtMostOneObstacle ? CUTTING_CORNERS : AVOIDING_CORNERS,
  ).points
}

/** Every cell of the path on a grid with methods of the user's own. */
function askGrid(grid: Grid, trip: GridTrip): Point[] {
  const size = checkSize(grid.width, grid.height)
  if (!hasPlainSteps(grid)) return searchSteps(listedSteps(grid, size, trip), trip)
  const isBlocked = (x: number, y: number): boolean => !grid.isWalkableAt(x, y)
  return searchSteps(new CellSteps({ width: size.width, height: size.height, isBlocked }, trip), trip)
}

/** Fills in the straight and diagonal runs between corners. */
function cellsAlong(corners: readonly Point[]): number[][] {
  if (corners.length === 0) return []
  let x = corners[0].x | 0
  let y = corners[0].y | 0
  const path = [[x, y]]
  for (const corner of corners) {
    const columnStep = Math.sign(corner.x - x) | 0
    const rowStep = Math.sign(corner.y - y) | 0
    while (x !== corner.x || y !== corner.y) {
      x += columnStep
      y += rowStep
      path.push([x, y])
    }
  }
  return path
}
