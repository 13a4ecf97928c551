/**
 * Jump point search (Harabor and Grastien, 2011) for the two things that `findRoute` does not offer: squeezing between
 * two walls, and counting steps. It scans the same packed lines as the tuned search.
 *
 * The pruning holds for any cost of a diagonal step between one and two straight ones, so it is exact for both.
 */
import { nextSetBit, previousSetBit } from '../base/bits.js'
import type { Point } from '../geometry/point.js'
import { GridQuery } from '../search/grid/grid-query.js'
import { JumpLines } from '../search/grid/jump-lines.js'
import {
  COLUMN_STEP,
  CUT_CORNERS,
  directionBit,
  EAST,
  NO_DIRECTION,
  ROW_STEP,
  SOUTH,
  stepOffsets,
} from '../search/grid/steps.js'
import { successorTable } from '../search/grid/successors.js'
import { DERIVED } from '../search/grid/walkable-grid.js'
import { readQuery, TRAVEL_OPTIONS } from '../search/options.js'
import type { Steps } from '../search/search-graph.js'
import type { CellGrid } from '../world/cell-grid.js'
import type { World } from '../world/world.js'
import { sidesNeeded } from './diagonal-movement.js'
import { type GridTrip, openCost, type StepSource, searchSteps } from './step-search.js'

/** The directions by `3 * (row step + 1) + column step + 1`. */
const DIRECTION_OF_STEP = [7, 0, 1, 6, NO_DIRECTION, 2, 5, 4, 3]

/** The turning points of the best path with diagonal steps, or none. Both ends must be open. */
export function findJumps(world: World, trip: GridTrip): Point[] {
  const needed = sidesNeeded(trip.rule)
  const query = readQuery({ cutCorners: needed < 2 }, TRAVEL_OPTIONS, 'findPath')
  const nodeQuery = new GridQuery(world.state, world.state.floors[0], query)
  const { room, rule } = nodeQuery
  const lines = room.derived(DERIVED.jumpLines + rule, () => new JumpLines(room, rule === CUT_CORNERS))
  const jumps = new Jumps(nodeQuery, lines, trip)
  const goal = jumps.nodeOf(trip.goal)
  // A squeeze can lead from one connected part into another.
  if (needed > 0 && !nodeQuery.mayReach(jumps.nodeOf(trip.start), goal)) return []
  lines.markGoals([goal])
  try {
    return searchSteps(jumps, trip)
  } finally {
    lines.unmarkGoals([goal])
  }
}

class Jumps implements StepSource {
  readonly isLocal = true
  readonly nodeCount: number
  private readonly grid: CellGrid
  private readonly cells: Uint8Array
  private readonly offsets: Int32Array
  private readonly successors: Uint8Array
  private readonly sidesNeeded: number
  private readonly goal: number

  constructor(
    { room, rule }: GridQuery,
    private readonly lines: JumpLines,
    private readonly trip: GridTrip,
  ) {
    this.grid = room.grid
    this.cells = room.cells
    this.nodeCount = room.grid.length
    this.offsets = stepOffsets(room.grid.stride)
    this.successors = successorTable(rule)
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
    const before = parent < 0 ? here : this.positionOf(parent)
    const arrival = DIRECTION_OF_STEP[3 * Math.sign(here.y - before.y) + Math.sign(here.x - before.x) + 4]
    let open = 0
    for (let direction = 0; direction < 8; direction++) {
      open |= (this.cells[cell + this.offsets[direction]] & 1) << direction
    }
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
