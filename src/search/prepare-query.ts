// No query has a method for this, since a bundler keeps every method: programs that never prepare would carry it all.
import { MeshQuery } from './any-angle/mesh-query.js'
import { prepareTautSearch } from './any-angle/taut-search.js'
import { WeightedMeshQuery } from './any-angle/weighted-mesh-query.js'
import { GraphQuery } from './graph/graph-query.js'
import { PreparedGraph } from './graph/prepared-graph.js'
import { prepareSearch } from './grid/choose-search.js'
import { GridQuery } from './grid/grid-query.js'
import type { NavQuery } from './nav-query.js'

/** Builds what makes later queries faster, if there is anything to build and it is not there yet. */
export function prepareQuery(nav: NavQuery): void {
  if (nav instanceof GridQuery) prepareSearch(nav)
  else if (nav instanceof GraphQuery) {
    const { store, derived, filter } = nav
    derived.prepare(filter, () => new PreparedGraph(store, filter.costs))
  } else if (nav instanceof MeshQuery) {
    for (const level of nav.allLevels()) {
      if (nav.isTautOn(level)) prepareTautSearch(level.navMesh)
      else level.room.prepare()
    }
    if (nav instanceof WeightedMeshQuery) prepareQuery(nav.gridNavQuery())
  }
}
