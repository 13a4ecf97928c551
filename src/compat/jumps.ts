/**
 * Jump point search (Harabor and Grastien, 2011) on the same packed lines as the library's own. It needs no `World`,
 * and can also squeeze between two walls and count steps.
 *
 * The pruning holds for any cost of a diagonal step between one and two straight ones, so it is exact for lengths and
 * for counted steps.
 */

import { nextSetBit, previousSetBit } from '../base/bits.js'
import type { Point } from '../geometry/point.js'
import type { FlaggedCells, JumpLines } from '../nav/grid/jump-lines.js'
import {
  COLUMN_STEP,
  CUT_CORNERS,
  DIAGONAL,
  directionBetween,
  directionBit,
  EAST,
  NO_DIRECTION,
  openNeighbors,
  ROW_STEP,
  SOUTH,
} from '../nav/grid/steps.js'
import type { Steps } from '../nav/search-graph.js'
import { successorTable } from '../search/grid/successors.js'
import type { GridShape } from '../world/cell-grid.js'
import { sidesNeeded } from './diagonal-movement.js'
import { packedOf } from './shared-lines.js'
import { type GridTrip, openCost, type StepSource, searchSteps } from './step-search.js'
import type { Walls } from './walls.js'

/** The turning points of the best path with diagonal steps, or none. Both ends must be open. */
export function findJumps(walls: Walls, trip: GridTrip): Point[] {
  const packed = packedOf(walls)
  const lines = packed.linesFor(sidesNeeded(trip.rule) < 2)
  const jumps = new Jumps(packed, lines, trip)
  const goal = jumps.nodeOf(trip.goal)
  lines.mark([goal])
  const path = searchSteps(jumps, trip)
  lines.unmark()
  return path
}

class Jumps implements StepSource {
  readonly isLocal = true
  readonly nodeCount: number
  private readonly grid: GridShape
  private readonly cells: Uint8Array
  private readonly successors: Uint8Array
  private readonly sidesNeeded: number
  private readonly goal: number

  constructor(
    { grid, cells }: FlaggedCells,
    private readonly lines: JumpLines,
    private readonly trip: GridTrip,
  ) {
    this.grid = grid
    this.cells = cells
    this.nodeCount = grid.length
    this.sidesNeeded = sidesNeeded(trip.rule)
    this.successors = successorTable(this.sidesNeeded < 2 ? CUT_CORNERS : DIAGONAL)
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
