// No query has a method for this, since a bundler keeps every method: programs that never prepare would carry it all.

import { PreparedGraph } from '../search/graph/prepared-graph.js'
import { prepareGrid } from '../search/grid/prepare-grid.js'
import { prepareGraph } from '../search/mesh/corner-landmarks.js'
import { GraphQuery } from './queries/graph-query.js'
import { GridQuery } from './queries/grid-query.js'
import { MeshQuery } from './queries/mesh-query.js'
import type { NavQuery } from './queries/nav-query.js'
import { WeightedMeshQuery } from './queries/weighted-mesh-query.js'

/** Builds what makes later queries faster, if there is anything to build and it is not there yet. */
export function prepareQuery(nav: NavQuery): void {
  if (nav.prepare) nav.prepare()
  else if (nav instanceof GridQuery) prepareGrid(nav.graph)
  else if (nav instanceof GraphQuery) {
    const { store, derived, filter } = nav
    derived.prepare(filter, () => new PreparedGraph(store, filter.costs))
  } else if (nav instanceof MeshQuery) {
    for (const floor of nav.state.floors) prepareGraph(nav.graphOf(floor))
    if (nav instanceof WeightedMeshQuery) prepareQuery(nav.gridNavQuery())
  }
}
