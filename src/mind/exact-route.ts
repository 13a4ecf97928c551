import type { Point } from '../geometry/point.js'
import type { Query } from '../route/options.js'
import { Plan } from '../route/plan.js'
import { MeshQuery } from '../route/queries/mesh-query.js'
import { navQueryOf } from '../route/queries/nav-query-of.js'
import { locateGoals } from '../route/queries/node-query-of.js'
import type { Route } from '../route/route.js'
import type { World } from '../world/world.js'
import { withGaits } from './mind-route.js'
import type { Species } from './species.js'

/** The logical best route for a species. If that swims farther than it can, the best that keeps dry. */
export function exactRoute(
  world: World,
  species: Species,
  query: Query,
  { from, goals }: { from: Point; goals: readonly Point[] },
): Route {
  const { state, metersPerUnit } = world
  const find = (asked: Query): Route => {
    // Only a tactical unit keeps this route if the districts show one, so only for it are the terrains weighed.
    const nav = species.tactical || state.keepsToCells ? navQueryOf(world, asked) : new MeshQuery(state, asked, 1)
    return new Plan(nav, nav.locate(from, 'The start'), locateGoals(nav, goals)).run()
  }
  const route = find(query)
  const { swim, waters } = species
  if (
    route.cost === null ||
    !swim ||
    withGaits(world, species, route, false).longestSwim * metersPerUnit <= swim.distance
  )
    return route
  const dry = waters.filter((name) => state.terrains.find(name) !== undefined).map((name) => [name, Infinity] as const)
  return find({ ...query, costChanges: [...query.costChanges, ...dry] })
}
