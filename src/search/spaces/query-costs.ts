/** Sorts a query's costs into those for terrains and those for links. */
import type { Floor } from '../../world/floor.js'
import type { Link } from '../../world/links.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import { PriceBook, type Prices } from '../prices.js'

/** It is stored with the first floor, since all floors share their terrains. */
class WorldPriceBook extends PriceBook {
  constructor(floor: Floor) {
    super(floor.terrains)
  }
}

export function pricesOn(state: WorldState, query: Query): Prices {
  return state.floors[0].derived(WorldPriceBook).pricesFor(withoutLinkCosts(query, state).costChanges)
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
