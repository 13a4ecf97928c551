/** Ways that leave the shortest route for no reason. */
import { mostBy } from '../../base/arrays.js'
import { pickFrom, type Random } from '../../base/random.js'
import { distanceBetween } from '../../geometry/point.js'
import type { CellGraph } from '../cell-graph.js'
import type { DistanceTable } from './distance-table.js'
import { Trail } from './trail.js'
import type { Walker } from './walker.js'

/** At `wander: 1`, the moves that a walker may ramble for each one that brings it nearer than ever. */
const LEISURE_PER_MOVE = 1.5
/** In moves. Shorter rambles look like jitter. */
const SHORTEST_RAMBLE = 3
const LONGEST_RAMBLE = 8
/** The share of a ramble's moves that go as straight on as they can. */
const STEADINESS = 0.7
/** A ramble takes no step that costs this many times the cheapest, so it keeps out of costly ground. */
const DEAREST_STEP = 1.8

/** A ramble, if the walker has earned one. Only coming nearer than ever earns any, so the rambles come to an end. */
export function ramble(walker: Walker, table: DistanceTable, random: Random): Trail | undefined {
  const { cellGraph } = walker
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
