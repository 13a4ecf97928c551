/** Ways that leave the shortest route for a while: round walkers who stand, or for no reason. */

import { mostBy } from '../../base/arrays.js'
import { pickFrom, type Random } from '../../base/random.js'
import { distanceBetween } from '../../geometry/point.js'
import { BestFirstSearch } from '../../search/core/best-first.js'
import { NEGLIGIBLE, type SearchState } from '../../search/core/search.js'
import type { CellGraph } from '../cell-graph.js'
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
/** At `wander: 1`, the moves that a walker may ramble for each one that brings it nearer than ever. */
const LEISURE_PER_MOVE = 1.5
/** In moves. Shorter rambles look like jitter. */
const SHORTEST_RAMBLE = 3
const LONGEST_RAMBLE = 8
/** The share of a ramble's moves that go as straight on as they can. */
const STEADINESS = 0.7
/** A ramble takes no step that costs this many times the cheapest, so it keeps out of costly ground. */
const DEAREST_STEP = 1.8

/** Gives a walker that is held up a way round the others, if it finds one. */
export function* findDetour(walker: Walker, cellGraph: CellGraph, occupancy: Occupancy): WalkerJob {
  const { table, heldFor } = walker
  cellGraph.work++
  if (table === undefined || heldFor === 0 || walker.aim === undefined) return
  const isStanding = (cell: number): boolean => occupancy.at(cell)?.previous === cell
  if (heldFor < PATIENCE) return yield* overtake(walker, table, cellGraph, occupancy)
  walker.detour = undefined
  yield* goPast(walker, table, cellGraph, isStanding, Infinity)
}

/** Looks for a way past a slower walker just ahead and the cells that it will walk meanwhile, if one is hardly longer. */
function* overtake(walker: Walker, table: DistanceTable, cellGraph: CellGraph, occupancy: Occupancy): WalkerJob {
  const slower = occupancy.at(table.downhill(walker.node))
  if (slower === undefined || slower.speed >= walker.speed) return
  const lane = [slower.node]
  const length = Math.min(LONGEST_LANE, (OVERTAKING * walker.speed) / (walker.speed - slower.speed))
  for (let cell = slower.node; lane.length < length; lane.push(cell)) cell = slower.aim?.downhill(cell) ?? cell
  const isTaken = (cell: number): boolean => lane.includes(cell) && !table.goals.has(cell)
  yield* goPast(walker, table, cellGraph, isTaken, OVERTAKING * cellGraph.floorOf(walker.node).frame.cellSize)
}

/** An A* round taken cells, whose estimates are the costs without walkers. It accepts `mostExtra` above those. */
function* goPast(
  walker: Walker,
  table: DistanceTable,
  cellGraph: CellGraph,
  isTaken: (cell: number) => boolean,
  mostExtra: number,
): WalkerJob {
  const { node, goal } = walker
  const { goals } = table
  const { graph, stores } = cellGraph.nodeQuery
  const { cells } = goal as Destination
  if (cells.size <= MOST_EXPANDED && [...cells].every(isTaken)) return
  const isGoal = (cell: number): boolean => goals.has(cell)
  // Nobody needs to stand on the end of a leg, so that may be taken.
  const isBarred = (cell: number): boolean => isTaken(cell) && (cells.has(cell) || !isGoal(cell))
  const estimate = (cell: number): number => (isBarred(cell) ? Infinity : table.costAt(cell))
  const search = new BestFirstSearch({ graph, stores, starts: [node], isGoal }, estimate)
  const mostCost = (table.costAt(node) + mostExtra) * (1 + NEGLIGIBLE)
  try {
    let state: SearchState = 'running'
    while (state === 'running' && search.nextKey <= mostCost && search.expanded < MOST_EXPANDED) {
      state = search.advance(search.expanded + 1)
      cellGraph.work++
      if (search.expanded % SLICE === 0) yield
      if (walker.node !== node || walker.table?.goals !== goals) return
    }
    const way = state === 'found' ? [...search.nodePath().view()] : []
    if (way.length > 1) walker.detour = new Trail(cellGraph, way)
  } finally {
    search.release()
  }
}

/** A ramble, if the walker has earned one. Only coming nearer than ever earns any, so the rambles come to an end. */
export function ramble(walker: Walker, table: DistanceTable, cellGraph: CellGraph, random: Random): Trail | undefined {
  const cost = table.costAt(walker.node)
  if (cost >= walker.leastCost) return undefined
  walker.leastCost = cost
  walker.leisure += walker.wander * LEISURE_PER_MOVE
  walker.rambleLength ||= SHORTEST_RAMBLE + Math.floor(random() * (LONGEST_RAMBLE - SHORTEST_RAMBLE + 1))
  if (walker.leisure < walker.rambleLength) return undefined
  const cells = [walker.node]
  while (cells.length <= walker.rambleLength) {
    const next = stroll(cells, walker.previous, table, cellGraph, random)
    if (next === undefined) break
    cells.push(next)
  }
  walker.leisure -= walker.rambleLength
  walker.rambleLength = 0
  return cells.length > 1 ? new Trail(cellGraph, cells) : undefined
}

/** The next cell of a ramble, which takes no link and does not come back on itself. */
function stroll(
  cells: number[],
  cameFrom: number,
  table: DistanceTable,
  cellGraph: CellGraph,
  random: Random,
): number | undefined {
  const here = cells[cells.length - 1]
  const { nodes, costs, count } = cellGraph.stepsFrom(here)
  const walks = [...nodes.subarray(0, count).keys()].filter((at) => cellGraph.moveBetween(here, nodes[at]))
  const dearest = DEAREST_STEP * Math.min(...walks.map((at) => costs[at]))
  const onward = walks
    .filter((at) => costs[at] <= dearest)
    .map((at) => nodes[at])
    .filter((cell) => cell !== cameFrom && !cells.includes(cell) && table.costAt(cell) < Infinity)
  if (onward.length === 0) return undefined
  if (cells.length === 1 || random() >= STEADINESS) return pickFrom(onward, random)
  const { graph } = cellGraph
  const [before, middle] = [cells[cells.length - 2], here].map((cell) => graph.positionOf(cell))
  const straightness = (cell: number): number => {
    const after = graph.positionOf(cell)
    return distanceBetween(before, after) / (distanceBetween(before, middle) + distanceBetween(middle, after))
  }
  return mostBy(onward, straightness)
}
