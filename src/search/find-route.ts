import { WayfolkError } from '../base/errors.js'
import { checkPoint, type Point } from '../geometry/point.js'
import { checkWorld, type World } from '../world/world.js'
import { prepareSearch } from './grid/choose-search.js'
import { GridTerritory } from './grid/grid-territory.js'
import {
  type Query,
  ROUTE_OPTIONS,
  type RouteOptions,
  readQuery,
  TRAVEL_OPTIONS,
  type TravelOptions,
} from './options.js'
import { Plan } from './plan.js'
import type { Route } from './route.js'

/**
 * Finds the cheapest route to a goal, or to the cheapest to reach of a list of goals.
 * A goal that cannot be reached is a result, not an error: look at the route's `status`.
 */
export function findRoute(world: World, from: Point, to: Point | readonly Point[], options: RouteOptions = {}): Route {
  checkWorld(world, 'findRoute')
  const query = readQuery(options, ROUTE_OPTIONS, 'findRoute')
  checkPoint(from, 'The start')
  const goals = Array.isArray(to)
    ? Array.from(to, (goal, at) => checkPoint(goal, `Goal ${at}`))
    : [checkPoint(to, 'The goal')]
  const plan = new Plan(territoryOf(world, query), from, goals)
  const steps = plan.steps()
  let step = steps.next()
  while (!step.done) step = steps.next(step.value.advance(plan.budgetLeft))
  return step.value
}

/**
 * Spends time now so that later queries with the same travel options are faster. It never changes a route's cost.
 * An edit drops the preparation: queries stay right and run unprepared until it is called again.
 */
export function prepare(world: World, options: TravelOptions = {}): void {
  checkWorld(world, 'prepare')
  prepareSearch(territoryOf(world, readQuery(options, TRAVEL_OPTIONS, 'prepare')))
}

function territoryOf(world: World, query: Query): GridTerritory {
  if (query.movement === 'any-angle') {
    throw new WayfolkError('unsupported', "This version has no 'any-angle' movement. Use 'diagonal' with smooth: true.")
  }
  return new GridTerritory(world.floor, query)
}
