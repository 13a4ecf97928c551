import type { Pool } from '../../base/pool.js'
import type { Zone } from '../nav-query.js'
import type { Query } from '../options.js'
import type { Search } from '../search.js'
import type { SearchGraph } from '../search-graph.js'
import { BestFirstSearch } from './best-first.js'
import { BidirectionalSearch } from './bidirectional.js'
import { BreadthFirstSearch } from './breadth-first.js'
import { DepthFirstSearch } from './depth-first.js'
import { estimateTo, estimateToZones } from './estimate.js'
import type { NodeStore } from './node-store.js'
import type { Problem } from './tree-search.js'
import { Wavefront } from './wavefront.js'

/** Starts the classic search that a query names. `'auto'` and `'jump-point'` get A*. */
export function chooseClassic(
  space: SearchGraph & { readonly query: Query; readonly stores: Pool<NodeStore> },
  start: number,
  goals: readonly number[],
  zones: readonly Zone[],
): Search {
  const { algorithm, heuristic, maxDepth, fewestTurns, watcher } = space.query
  const listed = new Set(goals)
  const isGoal = (node: number): boolean => listed.has(node) || zones.some((zone) => zone.contains(node))
  const problem: Problem = { space, stores: space.stores, starts: [start], isGoal, watcher }
  if (algorithm === 'breadth-first') return new BreadthFirstSearch(problem)
  if (algorithm === 'wavefront') return new Wavefront(problem)
  if (algorithm === 'depth-first' || algorithm === 'depth-limited') return new DepthFirstSearch(problem, maxDepth)
  if (algorithm === 'dijkstra') return new BestFirstSearch(problem, undefined, fewestTurns)
  if (zones.length > 0) return new BestFirstSearch(problem, estimateToZones(space, goals, zones), fewestTurns)
  if (algorithm === 'bidirectional' && !fewestTurns) return new BidirectionalSearch(problem, goals)
  return new BestFirstSearch(problem, estimateTo(space, goals, heuristic), fewestTurns)
}
