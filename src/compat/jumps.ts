/**
 * Jump point search (Harabor and Grastien, 2011) for the two things that `findRoute` does not offer: squeezing between
 * two walls, and counting steps. It scans the same packed lines as the tuned search.
 *
 * The pruning holds for any cost of a diagonal step between one and two straight ones, so it is exact for both.
 */

import { nextSetBit, previousSetBit } from '../base/bits.js'
import type { Point } from '../geometry/point.js'
import { ComponentGraph } from '../nav/component-graph.js'
import type { JumpLines } from '../nav/grid/jump-lines.js'
import type { SquareGrid } from '../nav/grid/square-grid.js'
import {
  COLUMN_STEP,
  directionBetween,
  directionBit,
  EAST,
  NO_DIRECTION,
  openNeighbors,
  ROW_STEP,
  SOUTH,
} from '../nav/grid/steps.js'
import { navGraphFor } from '../nav/nav-graph.js'
import type { Steps } from '../nav/search-graph.js'
import { readQuery, TRAVEL_OPTIONS } from '../route/options.js'
import { successorTable } from '../search/grid/successors.js'
import type { CellGrid } from '../world/cell-grid.js'
import type { World } from '../world/world.js'
import { sidesNeeded } from './diagonal-movement.js'
import { type GridTrip, openCost, type StepSource, searchSteps } from './step-search.js'

/** The turning points of the best path with diagonal steps, or none. Both ends must be open. */
export function findJumps(world: World, trip: GridTrip): Point[] {
  const needed = sidesNeeded(trip.rule)
  const query = readQuery({ cutCorners: needed < 2 }, TRAVEL_OPTIONS, 'findPath')
  const graph = navGraphFor(world.state, query)
  const squares = graph.gridAt(0) as SquareGrid
  const jumps = new Jumps(squares, trip)
  const goal = jumps.nodeOf(trip.goal)
  // A squeeze can lead from one component into another.
  if (needed > 0 && !graph.derived(ComponentGraph).mayReach(jumps.nodeOf(trip.start), goal)) return []
  squares.markGoal(goal)
  const path = searchSteps(jumps, trip)
  squares.unmarkGoal(goal)
  // The next search that is in vain is then refused at once.
  if (path.length === 0) graph.derived(ComponentGraph).settle()
  return path
}

class Jumps implements StepSource {
  readonly isLocal = true
  readonly nodeCount: number
  private readonly grid: CellGrid
  private readonly cells: Uint8Array
  private readonly successors: Uint8Array
  private readonly sidesNeeded: number
  private readonly goal: number
  private readonly lines: JumpLines

  constructor(
    squares: SquareGrid,
    private readonly trip: GridTrip,
  ) {
    this.grid = squares.grid
    this.cells = squares.cells
    this.nodeCount = squares.grid.length
    squares.wantsLines = true
    this.lines = squares.jumpLines as JumpLines
    this.successors = successorTable(squares.rule)
    this.sidesNeeded = sidesNeeded(trip.rule)
    this.goal = this.nodeOf(trip.goal)
  }

  nodeOf({ x, y }: Point): number {
    return this.grid.indexOf(x, y)
  }

  positionOf(cell: number): Point {
    return { x: this.grid.columnOf(cell), y: this.grid.rowOf(cell) }
  }

  stepsFrom(cell: number, parent: number, steps: Steps): void {
    const here = this.positionOf(cell)
    const arrival = parent < 0 ? NO_DIRECTION : directionBetween(this.grid.stride, parent, cell)
    const open = openNeighbors(this.cells, cell, this.grid.stride)
    const directions = this.sidesNeeded > 0 ? this.successors[(arrival << 8) | open] : squeezing(arrival, open)
    for (let direction = 0; direction < 8; direction++) {
      if ((directions & (1 << direction)) === 0) continue
      const stop = direction & 1 ? this.sweep(cell, direction) : this.scan(cell, direction)
      if (stop >= 0) steps.add(stop, openCost(this.trip, here, this.positionOf(stop)))
    }
  }

  /** The next cell in a straight line at which a path may turn or end, or -1 if a wall comes first. */
  private scan(cell: number, direction: number): number {
    const { rows, columns } = this.lines
    let stop: number
    if (direction & 2) stop = direction === EAST ? nextSetBit(rows.forward, cell) : previousSetBit(rows.backward, cell)
    else {
      const { stride } = this.grid
      const from = (cell % stride) * columns.lineLength + ((cell / stride) | 0)
      const to = direction === SOUTH ? nextSetBit(columns.forward, from) : previousSetBit(columns.backward, from)
      stop = cell + (to - from) * stride
    }
    return this.cells[stop] === 0 ? -1 : stop
  }

  /** The same along a diagonal. */
  private sweep(from: number, direction: number): number {
    const { cells } = this
    const columnStep = COLUMN_STEP[direction]
    const rowOffset = ROW_STEP[direction] * this.grid.stride
    for (let cell = from; ; ) {
      const openSides = (cells[cell + columnStep] & 1) + (cells[cell + rowOffset] & 1)
      cell += columnStep + rowOffset
      if (cells[cell] === 0 || openSides < this.sidesNeeded) return -1
      if (cell === this.goal || openSides < 2) return cell
      if (this.scan(cell, direction - 1) >= 0 || this.scan(cell, (direction + 1) & 7) >= 0) return cell
    }
  }
}

/** The directions to try when any open neighbor can be reached: straight on, and round a wall that is being passed. */
function squeezing(arrival: number, open: number): number {
  if (arrival === NO_DIRECTION) return open
  const isDiagonal = arrival & 1
  let directions = directionBit(arrival)
  for (let side = -1; side <= 1; side += 2) {
    if (isDiagonal) directions |= directionBit(arrival + side)
    const wall = arrival + (2 + isDiagonal) * side
    if ((open & directionBit(wall)) === 0) directions |= directionBit(wall - side)
  }
  return directions & open
}
