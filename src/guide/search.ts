import type { SearchGraph } from '../nav/search-graph.js'
import { BestFirstSearch, type Estimate } from '../search/core/best-first.js'
import { NodeStores } from '../search/core/node-store.js'
import type { World } from '../world/world.js'

/** All that A* asks of a graph that it crosses forward. */
export type ForwardGraph = Pick<SearchGraph, 'nodeCount' | 'stepsFrom'>

/** The nodes of the cheapest path, if there is one, and how many were expanded. */
export function cheapestPath(
  world: World,
  graph: ForwardGraph,
  start: number,
  isGoal: (node: number) => boolean,
  estimate: Estimate,
): { nodes: number[] | undefined; expanded: number } {
  const stores = world.state.derived(NodeStores)
  const search = new BestFirstSearch({ graph: graph as SearchGraph, stores, starts: [start], isGoal }, estimate)
  const path = search.advance(Infinity) === 'found' ? search.nodePath() : undefined
  const nodes = path && Array.from(path.items.subarray(0, path.length))
  search.release()
  return { nodes, expanded: search.expanded }
}
