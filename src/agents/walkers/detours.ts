/** Ways round walkers who stand, or who are slower. */
import { BestFirstSearch } from '../../search/core/best-first.js'
import { NEGLIGIBLE, type SearchState } from '../../search/core/search.js'
import type { Destination } from './destination.js'
import type { DistanceTable } from './distance-table.js'
import type { WalkerJob } from './job-queue.js'
import type { Occupancy } from './occupancy.js'
import { Trail } from './trail.js'
import { PATIENCE, type Walker } from './walker.js'

/** In cells. It bounds what a jam costs, in which everybody looks for a way round. */
const MOST_EXPANDED = 2048
/** In cells: how often that search can pause. */
const SLICE = 64
/** In cells: what a walker must gain on a slower one to be past it, and the most that it adds to its way for that. */
const OVERTAKING = 3
/** In cells: how far ahead the slower one's way is foreseen. */
const LONGEST_LANE = 24

/** What a way round others is to do. */
export interface DetourProblem {
  readonly start: number
  /** The costs without walkers, and the cells at which they were 0 when the search began. */
  readonly table: DistanceTable
  readonly ends: ReadonlySet<number>
  /** Those of the walker's goal. */
  readonly goalCells: ReadonlySet<number>
  /** The cells of a slower walker. Without them, it keeps off those on which others stand. */
  readonly lane: readonly number[] | undefined
  readonly mostCost: number
}

/** The search for a way round the others, for a walker that is held up. */
export function findDetour(walker: Walker, occupancy: Occupancy): DetourJob | undefined {
  const { node: start, table, heldFor, cellGraph } = walker
  cellGraph.meter.work++
  if (table === undefined || heldFor === 0 || walker.aim === undefined) return undefined
  const isOvertaking = heldFor < PATIENCE
  const lane = isOvertaking ? laneAhead(walker, table, occupancy) : undefined
  if (!isOvertaking) walker.detour = undefined
  else if (lane === undefined) return undefined
  const mostExtra = isOvertaking ? OVERTAKING * cellGraph.floorOf(start).frame.cellSize : Infinity
  const mostCost = (table.costAt(start) + mostExtra) * (1 + NEGLIGIBLE)
  const { cells: goalCells } = walker.goal as Destination
  const problem = { start, table, ends: table.goals, goalCells, lane, mostCost }
  if (goalCells.size <= MOST_EXPANDED && [...goalCells].every(takenTest(walker, occupancy, problem))) return undefined
  return new DetourJob(walker, occupancy, problem)
}

/** The cell of a slower walker just ahead, and those that it will walk while it is overtaken. */
function laneAhead(walker: Walker, table: DistanceTable, occupancy: Occupancy): number[] | undefined {
  const slower = occupancy.at(table.downhill(walker.node), walker.layers)
  if (slower === undefined || slower.speed >= walker.speed) return undefined
  const lane = [slower.node]
  const length = Math.min(LONGEST_LANE, (OVERTAKING * walker.speed) / (walker.speed - slower.speed))
  for (let cell = slower.node; lane.length < length; lane.push(cell)) cell = slower.aim?.downhill(cell) ?? cell
  return lane
}

function takenTest(walker: Walker, occupancy: Occupancy, { lane, ends }: DetourProblem): (cell: number) => boolean {
  if (lane === undefined) return (cell) => occupancy.someAt(cell, walker.layers, isStanding)
  // Or it would go to and fro for ever between two who hold, and overtake each by way of the other.
  return (cell) => (lane.includes(cell) && !ends.has(cell)) || occupancy.someAt(cell, walker.layers, isHeld)
}

const isHeld = (walker: Walker): boolean => walker.isHeld
const isStanding = (walker: Walker): boolean => walker.isHeld || walker.previous === walker.node

class WalkerDetourSearch extends BestFirstSearch {
  /** Makes the queue anew, so that how ties fall follows from the tree alone. */
  requeue(): void {
    const { heap, store } = this
    heap.size = 0
    for (let entry = 0; entry < store.count; entry++)
      if (store.marks[entry] === 0) heap.push(entry, store.costs[entry] + store.estimates[entry])
  }
}

/** An A* round taken cells, whose estimates are the costs without walkers. */
export class DetourJob implements WalkerJob {
  readonly search: WalkerDetourSearch

  constructor(
    private readonly walker: Walker,
    occupancy: Occupancy,
    readonly problem: DetourProblem,
  ) {
    const { start, table, ends, goalCells } = problem
    const { graph, stores } = walker.cellGraph.nodeQuery
    const isTaken = takenTest(walker, occupancy, problem)
    const isGoal = (cell: number): boolean => ends.has(cell)
    // Nobody needs to stand on the end of a leg, so that may be taken.
    const isBarred = (cell: number): boolean => isTaken(cell) && (goalCells.has(cell) || !isGoal(cell))
    const estimate = (cell: number): number => (isBarred(cell) ? Infinity : table.costAt(cell))
    this.search = new WalkerDetourSearch({ graph, stores, starts: [start], isGoal }, estimate)
  }

  resume(): void {
    this.search.requeue()
  }

  advance(): boolean {
    const { walker, search } = this
    const { start, ends, mostCost } = this.problem
    if (walker.node !== start || walker.table?.goals !== ends) return true
    let state: SearchState = 'running'
    for (
      let left = SLICE;
      state === 'running' && search.nextKey <= mostCost && search.expanded < MOST_EXPANDED;
      left--
    ) {
      if (left === 0) return false
      state = search.advance(search.expanded + 1)
      walker.cellGraph.meter.work++
    }
    const way = state === 'found' ? [...search.nodePath().view()] : []
    if (way.length > 1) walker.detour = new Trail(walker.cellGraph, way)
    return true
  }

  release(): void {
    this.search.release()
  }
}
