import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { lengthOf, type Point } from '../geometry/point.js'
import { COST_TOLERANCE, NEGLIGIBLE } from '../search/core/search.js'
import { type BlockingGrid, CellSteps, countingBends, listedSteps } from './cell-steps.js'
import { isCell, isIndex, noSuchCell, numberOf } from './coordinates.js'
import { checkDiagonalMovement, DiagonalMovement } from './diagonal-movement.js'
import { findFewestBends } from './fewest-bends.js'
import { pathByFirstMeeting } from './first-meeting.js'
import { checkSize, type Grid, hasPlainCells, hasPlainSteps } from './grid.js'
import { type OwnEstimate, searchGuided } from './guided-search.js'
import { findJumps } from './jumps.js'
import { findOpenWay } from './open-way.js'
import { type GridTrip, searchSteps } from './step-search.js'
import { Util } from './util.js'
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
  /** The original's search is no plain A*, so an estimate only chooses among the best paths. */
  readonly estimateOnlyBreaksTies?: boolean
}

/**
 * Up to this size, packing the cells for jumps takes longer than a search by single steps, and many programs make a grid
 * for each search. The size alone decides, so that a path never depends on what was asked before.
 */
export const MOST_UNPACKED_CELLS = 1 << 10

/** Every cell of the best path, or of the one that the user's own estimate leads to, or none. */
export function findPath(
  grid: Grid,
  from: Point,
  to: Point,
  movement: unknown,
  habits: Habits,
  estimate?: OwnEstimate,
): number[][] {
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
  if (estimate === undefined) return bestPath(grid, trip, habits)
  const guided = guidedPath(grid, trip, habits, estimate)
  if (!habits.estimateOnlyBreaksTies) return guided
  const best = bestPath(grid, trip, habits)
  const isLonger = Util.pathLength(guided) > Util.pathLength(best) * (1 + NEGLIGIBLE)
  const bendsMore = rule === DiagonalMovement.Never && Util.compressPath(guided).length > Util.compressPath(best).length
  return isLonger || bendsMore ? best : guided
}

function bestPath(grid: Grid, trip: GridTrip, habits: Habits): number[][] {
  const isOrthogonal = trip.rule === DiagonalMovement.Never
  if (!hasPlainSteps(grid)) {
    const steps = listedSteps(grid, trip)
    return searchSteps(isOrthogonal ? countingBends(steps, trip) : steps, trip).map(pairOf)
  }
  if (!hasPlainCells(grid)) {
    const cells = askedCells(grid)
    return cellsAlong(isOrthogonal ? findFewestBends(cells, trip) : searchSteps(new CellSteps(cells, trip), trip))
  }
  const walls = grid.currentWalls()
  if (walls.isBlocked(trip.goal.x, trip.goal.y) && !habits.startsAtBothEnds) return []
  const corners = findCorners(walls, trip)
  return cellsAlong(habits.startsAtBothEnds && trip.countsSteps ? noLongerThanMeeting(corners, walls, trip) : corners)
}

function guidedPath(grid: Grid, trip: GridTrip, habits: Habits, estimate: OwnEstimate): number[][] {
  const steps = hasPlainSteps(grid)
    ? new CellSteps(hasPlainCells(grid) ? grid.currentWalls().copy() : askedCells(grid), trip)
    : listedSteps(grid, trip)
  return searchGuided(steps, trip, estimate, habits.startsAtBothEnds === true).map(pairOf)
}

const pairOf = ({ x, y }: Point): number[] => [x, y]

/** Two breadth-first searches may meet on a path with a step more than the fewest, which can then be the shorter one. */
function noLongerThanMeeting(fewestSteps: readonly Point[], walls: Walls, trip: GridTrip): readonly Point[] {
  if (trip.rule === DiagonalMovement.Never) return fewestSteps
  const limit = lengthOf(fewestSteps) * (1 - COST_TOLERANCE)
  if (lengthOf(findCorners(walls, { ...trip, countsSteps: false })) >= limit) return fewestSteps
  const met = pathByFirstMeeting(walls, trip)
  return met.length > 0 && lengthOf(met) < limit ? met : fewestSteps
}

function findCorners(ofGrid: Walls, trip: GridTrip): readonly Point[] {
  const { start, goal, rule } = trip
  const walls = ofGrid.copy()
  // Opening an end also frees the diagonal steps round it, but no shortest path takes those.
  walls.setBlocked(goal.x, goal.y, false)
  const openWay = findOpenWay(walls, trip)
  if (openWay !== undefined) return openWay
  if (rule === DiagonalMovement.Never) return findFewestBends(walls, trip)
  if (walls.width * walls.height <= MOST_UNPACKED_CELLS) return searchSteps(new CellSteps(walls, trip), trip)
  walls.setBlocked(start.x, start.y, false)
  return findJumps(walls, trip)
}

/** The cells of a grid with methods of the user's own. */
function askedCells(grid: Grid): BlockingGrid {
  return { ...checkSize(grid.width, grid.height), isBlocked: (x, y) => !grid.isWalkableAt(x, y) }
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
