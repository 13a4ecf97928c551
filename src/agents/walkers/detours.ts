/** Ways that leave the shortest route for a while: round walkers who stand, or for no reason. */
import { MinHeap } from '../../base/min-heap.js'
import { pickFrom, type Random } from '../../base/random.js'
import { distanceBetween } from '../../geometry/point.js'
import type { CellGraph } from './cell-graph.js'
import type { Destination } from './destination.js'
import type { Occupancy } from './occupancy.js'
import { Trail } from './trail.js'
import type { Walker } from './walker.js'

/** In cells. It bounds what a jam costs, in which everybody looks for a way round. */
const MOST_EXPANDED = 2048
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

/** The cheapest way to a vacant goal cell past all who stand still. */
export function wayRound(
  walker: Walker,
  goal: Destination,
  cellGraph: CellGraph,
  occupancy: Occupancy,
): Trail | undefined {
  return wayPast(walker, goal, cellGraph, (cell) => occupancy.at(cell)?.previous === cell, Infinity)
}

/** A way past a slower walker just ahead and the cells that it will walk meanwhile, if one is hardly longer. */
export function overtake(
  walker: Walker,
  goal: Destination,
  cellGraph: CellGraph,
  occupancy: Occupancy,
): Trail | undefined {
  const slower = occupancy.at(downhill(walker, walker.node, cellGraph))
  if (slower === undefined || slower.speed >= walker.speed) return undefined
  const lane = [slower.node]
  const length = Math.min(LONGEST_LANE, (OVERTAKING * walker.speed) / (walker.speed - slower.speed))
  while (lane.length < length) lane.push(downhill(slower, lane[lane.length - 1], cellGraph))
  const isTaken = (cell: number): boolean => lane.includes(cell) && !goal.cells.has(cell)
  return wayPast(walker, goal, cellGraph, isTaken, OVERTAKING * cellGraph.world.cellSize)
}

/** The neighbor that is nearest to a walker's aim, or the cell itself if none is nearer. */
function downhill(walker: Walker, node: number, cellGraph: CellGraph): number {
  return cellGraph
    .neighborsOf(node)
    .reduce((best, cell) => (walker.costAt(cell) < walker.costAt(best) ? cell : best), node)
}

/** An A* round taken cells, whose estimates are the costs without walkers. It accepts `mostExtra` above those. */
function wayPast(
  walker: Walker,
  goal: Destination,
  cellGraph: CellGraph,
  isTaken: (cell: number) => boolean,
  mostExtra: number,
): Trail | undefined {
  const mostCost = goal.costAt(walker.node) + mostExtra
  if (goal.cells.size <= MOST_EXPANDED && [...goal.cells].every(isTaken)) return undefined
  const reached = new Map([[walker.node, { cost: 0, parent: -1 }]])
  const expanded = new Set<number>()
  const open = new MinHeap()
  open.push(walker.node, 0)
  while (open.size > 0 && open.topKey <= mostCost && expanded.size < MOST_EXPANDED) {
    const node = open.pop()
    if (expanded.has(node)) continue
    expanded.add(node)
    if (goal.cells.has(node)) {
      const cells: number[] = []
      for (let cell = node; cell >= 0; cell = reached.get(cell)?.parent ?? -1) cells.push(cell)
      return new Trail(cellGraph, cells.reverse())
    }
    const { nodes, costs, count } = cellGraph.stepsFrom(node)
    for (let at = 0; at < count; at++) {
      const cell = nodes[at]
      const cost = (reached.get(node)?.cost ?? 0) + costs[at]
      if (isTaken(cell) || cost >= (reached.get(cell)?.cost ?? Infinity) || goal.costAt(cell) === Infinity) continue
      reached.set(cell, { cost, parent: node })
      open.push(cell, cost + goal.costAt(cell))
    }
  }
  return undefined
}

/** A ramble, if the walker has earned one. Only coming nearer than ever earns any, so the rambles come to an end. */
export function ramble(walker: Walker, goal: Destination, cellGraph: CellGraph, random: Random): Trail | undefined {
  const cost = goal.costAt(walker.node)
  if (cost >= walker.leastCost) return undefined
  walker.leastCost = cost
  walker.leisure += walker.wander * LEISURE_PER_MOVE
  walker.rambleLength ||= SHORTEST_RAMBLE + Math.floor(random() * (LONGEST_RAMBLE - SHORTEST_RAMBLE + 1))
  if (walker.leisure < walker.rambleLength) return undefined
  const cells = [walker.node]
  while (cells.length <= walker.rambleLength) {
    const next = stroll(cells, walker.previous, goal, cellGraph, random)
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
  goal: Destination,
  cellGraph: CellGraph,
  random: Random,
): number | undefined {
  const here = cells[cells.length - 1]
  const { nodes, costs, count } = cellGraph.stepsFrom(here)
  const walks = [...nodes.subarray(0, count).keys()].filter((at) => cellGraph.touch(here, nodes[at]))
  const dearest = DEAREST_STEP * Math.min(...walks.map((at) => costs[at]))
  const onward = walks
    .filter((at) => costs[at] <= dearest)
    .map((at) => nodes[at])
    .filter((cell) => cell !== cameFrom && !cells.includes(cell) && goal.costAt(cell) < Infinity)
  if (onward.length === 0) return undefined
  if (cells.length === 1 || random() >= STEADINESS) return pickFrom(onward, random)
  const { nodeQuery } = cellGraph
  const [before, middle] = [cells[cells.length - 2], here].map((cell) => nodeQuery.positionOf(cell))
  const straightness = (cell: number): number => {
    const after = nodeQuery.positionOf(cell)
    return distanceBetween(before, after) / (distanceBetween(before, middle) + distanceBetween(middle, after))
  }
  return onward.reduce((best, cell) => (straightness(cell) > straightness(best) ? cell : best))
}
