/** Sorts a query's costs into those for terrains and those for links. */
import type { Floor } from '../../world/floor.js'
import type { Link } from '../../world/links.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import { FilterCache, type QueryFilter } from '../query-filter.js'

/** It is stored with the first floor, since all floors share their terrains. */
class WorldFilterCache extends FilterCache {
  constructor(floor: Floor) {
    super(floor.terrains)
  }
}

export function filterOf(state: WorldState, query: Query): QueryFilter {
  return state.floors[0].derived(WorldFilterCache).filterFor(withoutLinkCosts(query, state).costChanges)
}

export function linkCostsOf({ costChanges }: Query): (link: Link) => number {
  const byKind = new Map(costChanges.flatMap(([name, cost, isSpeed]) => (isSpeed ? [] : [[name, cost]])))
  return (link) => byKind.get(link.kind) ?? link.cost
}

export function isBarred({ barredLinks }: Pick<Query, 'barredLinks'>, { id }: Link, isBack: boolean): boolean {
  return barredLinks?.includes(isBack ? ~id : id) ?? false
}

/** The query with only those costs that concern terrains. */
export function withoutLinkCosts(query: Query, { terrains, links }: WorldState): Query {
  if (query.costChanges.length === 0) return query
  return {
    ...query,
    costChanges: query.costChanges.filter(
      ([name, , isSpeed]) => isSpeed || terrains.find(name) !== undefined || !links.kinds.has(name),
    ),
  }
}
