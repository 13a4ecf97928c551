import { checkOptionNames } from '../base/check.js'
import { ForestSearch } from '../search/classic/depth-first.js'
import { ROUTE_OPTIONS, type RouteOptions, readQuery, TRAVEL_OPTIONS, type TravelOptions } from './options.js'
import { checkNavigable, type Endpoint, type Navigable, nodeQueryOf } from './queries/node-query-of.js'
import type { Route } from './route.js'
import type { SearchEvent } from './search-run.js'
import { startSearch } from './stepping.js'

/** A node that a search reached, as the search left it. */
export interface Visit extends Omit<SearchEvent, 'type'> {
  /** Whether its steps were tried. If not, it was still on the frontier. */
  expanded: boolean
}

/** A route, and all that its search explored. A visit's `number` is its index. */
export interface SearchRecord {
  /** What `findRoute` gives. */
  route: Route
  /** In the order in which the nodes were first reached. */
  visits: Visit[]
}

/** The events of this many nodes are held at a time. */
const NODES_PER_STEP = 4096

/** Runs `findRoute` and records what it explores, to read or to draw. */
export function recordSearch(
  map: Navigable,
  from: Endpoint,
  to: Endpoint | readonly Endpoint[],
  options: RouteOptions = {},
): SearchRecord {
  checkOptionNames(options, ROUTE_OPTIONS, 'recordSearch')
  const visits: Visit[] = []
  const onEvent = ({ type, ...visit }: SearchEvent): void => {
    const known: Visit | undefined = visits[visit.number]
    // A second search that opens a node again leaves it to the first, so that parents never form a circle.
    if (known === undefined || (type === 'improved' && !known.expanded))
      visits[visit.number] = { ...visit, expanded: false }
    if (type === 'expanded') visits[visit.number].expanded = true
  }
  const search = startSearch(checkNavigable(map, 'recordSearch'), from, to, { ...options, onEvent })
  let route: Route | undefined
  while (route === undefined) route = search.step(NODES_PER_STEP)
  return { route, visits }
}

/**
 * Searches a whole map depth first, starting anew from each node that no earlier tree has reached. Returns the trees,
 * each as its visits in the order they were made. Numbers run on from tree to tree.
 */
export function depthFirstForest(map: Navigable, options: TravelOptions = {}): Visit[][] {
  checkNavigable(map, 'depthFirstForest')
  const nodeQuery = nodeQueryOf(map, readQuery(options, TRAVEL_OPTIONS, 'depthFirstForest'))
  const { graph, stores } = nodeQuery
  const search = new ForestSearch({ graph, stores, starts: [], isGoal: () => false })
  const { store } = search
  const trees: Visit[][] = []
  for (let root = 0; root < graph.nodeCount; root++) {
    if (!graph.fits(root) || store.find(root) >= 0) continue
    const tree: Visit[] = []
    let number = store.count
    search.plant(root)
    search.advance(Infinity)
    for (; number < store.count; number++) {
      const node = store.nodes[number]
      const parent = store.parents[number] < 0 ? null : store.parents[number]
      const visit = { position: graph.positionOf(node), number, parent, cost: store.costs[number], expanded: true }
      tree.push(nodeQuery.idOf === undefined ? visit : { ...visit, node: nodeQuery.idOf(node) })
    }
    trees.push(tree)
  }
  search.release()
  return trees
}
