import type { Pool } from '../../base/pool.js'
import type { ExtraCost } from '../../nav/extra-cost.js'
import { BestFirstSearch } from '../core/best-first.js'
import type { NodeStore } from '../core/node-store.js'
import type { Search, Watcher, Zone } from '../core/search.js'
import type { Problem } from '../core/tree-search.js'
import { BidirectionalSearch } from './bidirectional.js'
import { BreadthFirstSearch } from './breadth-first.js'
import { DepthFirstSearch } from './depth-first.js'
import { type Algorithm, estimateTo, type Heuristic, type RatedGraph } from './estimate.js'
import { Wavefront } from './wavefront.js'

/** How a classic search goes about its work. */
export interface ClassicOptions {
  readonly algorithm: Algorithm
  readonly heuristic: Heuristic | undefined
  readonly maxDepth: number
  readonly fewestTurns: boolean
  readonly watcher: Watcher | undefined
  readonly extraCost: ExtraCost | undefined
}

/** Starts the classic search that a query names. `'auto'` and `'jump-point'` get A*. */
export function chooseClassic(
  map: RatedGraph & { query: ClassicOptions; stores: Pool<NodeStore> },
  start: number,
  goals: readonly number[],
  zones: readonly Zone[],
): Search {
  const { graph, query, stores } = map
  const { algorithm, heuristic, maxDepth, fewestTurns, watcher, extraCost } = query
  const listed = new Set(goals)
  const isGoal = (node: number): boolean => listed.has(node) || zones.some((zone) => zone.contains(node))
  const problem: Problem = { graph, stores, starts: [start], isGoal, watcher, extraCost }
  if (algorithm === 'breadth-first') return new BreadthFirstSearch(problem)
  if (algorithm === 'wavefront') return new Wavefront(problem)
  if (algorithm === 'depth-first' || algorithm === 'depth-limited') return new DepthFirstSearch(problem, maxDepth)
  if (algorithm === 'dijkstra') return new BestFirstSearch(problem, undefined, fewestTurns)
  if (algorithm === 'bidirectional' && !fewestTurns && zones.length === 0)
    return new BidirectionalSearch(problem, goals)
  return new BestFirstSearch(problem, estimateTo(map, goals, zones, heuristic), fewestTurns)
}
