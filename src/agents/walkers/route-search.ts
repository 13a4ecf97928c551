/**
 * Jump point search for a walker's route. How it goes on in a later step follows from its tree and the world alone:
 * it takes nothing from `prepare`, and `resume` makes its queue and its estimates anew.
 */
import { Pool } from '../../base/pool.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { NodeStore } from '../../search/core/node-store.js'
import { gridProblemOf } from '../../search/grid/grid-planner.js'
import { bucketWidthOf, EXPANDED, type GridProblem } from '../../search/grid/grid-search.js'
import { JumpPointSearch } from '../../search/grid/jump-point-search.js'
import { OpenGroundBounds } from '../../search/grid/open-ground-bounds.js'

export class WalkerRouteSearch extends JumpPointSearch {
  declare readonly store: NodeStore
  declare arrivals: number[]
  declare bound: number

  static begin(graph: NavGraph, start: number, goals: readonly number[]): WalkerRouteSearch {
    const search = graph.state.derived(RouteSearches).take()
    search.begin(problemOf(graph, start, goals), 0)
    // Its job asks the components.
    search.doubtAt = Infinity
    return search
  }

  resume(): void {
    const { store, queue } = this
    const { graph, start, goals } = this.problem
    this.problem = problemOf(graph, start, goals)
    this.enter(graph.levelOf(start))
    const totalOf = (entry: number): number => store.costs[entry] + store.estimates[entry]
    const open: number[] = []
    for (let entry = 0; entry < store.count; entry++)
      if ((store.marks[entry] & EXPANDED) === 0 && totalOf(entry) < this.bound) open.push(entry)
    const least = open.reduce((least, entry) => Math.min(least, totalOf(entry)), Infinity)
    queue.reset(bucketWidthOf(graph), least < Infinity ? least : 0)
    for (const entry of open) queue.push(entry, totalOf(entry))
  }
}

class RouteSearches extends Pool<WalkerRouteSearch> {
  constructor() {
    super(() => new WalkerRouteSearch(this))
  }
}

function problemOf(graph: NavGraph, start: number, goals: readonly number[]): GridProblem {
  return gridProblemOf(graph, graph.derived(OpenGroundBounds), start, goals, [], {
    fewestTurns: false,
    watcher: undefined,
  })
}
