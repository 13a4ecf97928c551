import { Plan } from '../route/plan.js'
import { meshQueryOf } from '../route/queries/nav-query-of.js'
import { locateGoals } from '../route/queries/node-query-of.js'
import type { Route } from '../route/route.js'
import type { World } from '../world/world.js'
import { queryOfSpecies } from './abilities.js'
import type { PlanRequest } from './planner.js'
import type { Species } from './species.js'

/** A route's length leaves out terrains and links, so here all ground that the species can enter costs 1, and links nothing. */
export function shortestRoute(world: World, species: Species, { from, goals, closest }: PlanRequest): Route {
  const query = queryOfSpecies(world, species)
  const own = new Map(query.costChanges.map(([name, cost]) => [name, cost]))
  const costChanges = [
    ...world.links.map(({ kind }) => [kind, 0] as const),
    ...world.terrains.map(({ name, cost }) => [name, (own.get(name) ?? cost) < Infinity ? 1 : Infinity] as const),
  ]
  const nav = meshQueryOf(world.state, { ...query, costChanges, closest })
  return new Plan(nav, nav.locate(from, 'The start'), locateGoals(nav, goals)).run()
}
