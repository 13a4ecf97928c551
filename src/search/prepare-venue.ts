// No venue has a method for this, since a bundler keeps every method: programs that never prepare would carry it all.
import { AnyAngleVenue } from './any-angle/any-angle-venue.js'
import { prepareTautSearch } from './any-angle/taut-search.js'
import { WeightedVenue } from './any-angle/weighted-venue.js'
import { GraphTerritory } from './graph/graph-territory.js'
import { PreparedGraph } from './graph/prepared-graph.js'
import { prepareSearch } from './grid/choose-search.js'
import { GridTerritory } from './grid/grid-territory.js'
import type { Venue } from './territory.js'

/** Builds what makes later queries faster, if there is anything to build and it is not there yet. */
export function prepareVenue(venue: Venue): void {
  if (venue instanceof GridTerritory) prepareSearch(venue)
  else if (venue instanceof GraphTerritory) {
    const { store, derived, prices } = venue
    derived.prepare(prices, () => new PreparedGraph(store, prices.costs))
  } else if (venue instanceof AnyAngleVenue) {
    for (const level of venue.allLevels()) {
      if (venue.isTautOn(level)) prepareTautSearch(level.plane)
      else level.room.prepare()
    }
    if (venue instanceof WeightedVenue) prepareVenue(venue.gridTerritory())
  }
}
