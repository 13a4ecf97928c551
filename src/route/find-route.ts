import { invalidOption } from '../base/check.js'
import type { Point } from '../geometry/point.js'
import type { Zone } from '../search/core/search.js'
import { World } from '../world/world.js'
import { movedOffWall } from './beside-wall.js'
import type { Graph, GraphNode } from './graph.js'
import { NearestPlan } from './nearest-plan.js'
import {
  NEAREST_OPTIONS,
  type NearestOptions,
  ROUTE_OPTIONS,
  type RouteOptions,
  readQuery,
  refuseCoordinates,
  TRAVEL_OPTIONS,
  type TravelOptions,
} from './options.js'
import { Plan } from './plan.js'
import { prepareQuery } from './prepare-query.js'
import { navQueryOf } from './queries/nav-query-of.js'
import { checkNavigable, type Endpoint, locateGoals, type Navigable, nodeQueryOf } from './queries/node-query-of.js'
import { withCells } from './query-cells.js'
import type { Route } from './route.js'

/** Each try that fails takes in the obstacles that its route met. After so many, all are taken in. */
const MOST_HASTY_TRIES = 2

/**
 * Finds the cheapest route to a goal, or to the cheapest to reach of a list of goals.
 * A goal that cannot be reached is a result, not an error: look at the route's `status`.
 */
export function findRoute(
  map: Navigable,
  from: Endpoint,
  to: Endpoint | readonly Endpoint[],
  options: RouteOptions = {},
): Route {
  refuseCoordinates(from, options)
  const query = withCells(
    checkNavigable(map, 'findRoute'),
    readQuery(options, ROUTE_OPTIONS, 'findRoute'),
    options,
    from,
  )
  for (let tries = 0; ; tries++) {
    const nav = navQueryOf(map, query)
    if (tries < MOST_HASTY_TRIES) nav.hurry?.()
    const route = new Plan(nav, nav.locate(from, 'The start'), locateGoals(nav, to)).run()
    if (nav.confirms?.(route) === false) continue
    query.blocked?.release()
    return route
  }
}

/** Finds the route to the cheapest to reach of the cells or nodes that pass a test, with one search that spreads evenly by cost. */
export function findNearest(
  world: World,
  from: Endpoint,
  test: (cell: { position: Point; terrain: string }) => unknown,
  options?: NearestOptions,
): Route
/** The same on a graph, where the test is given each node. */
export function findNearest<Data>(
  graph: Graph<Data>,
  from: Endpoint,
  test: (node: GraphNode<Data>) => unknown,
  options?: NearestOptions,
): Route
export function findNearest(
  map: Navigable,
  from: Endpoint,
  test: (spot: never) => unknown,
  options: NearestOptions = {},
): Route {
  const query = withCells(
    checkNavigable(map, 'findNearest'),
    readQuery(options, NEAREST_OPTIONS, 'findNearest'),
    options,
    from,
  )
  const nodeQuery = nodeQueryOf(map, query)
  if (typeof test !== 'function') throw invalidOption('The test', 'a function', test)
  const spotAt = (node: number): unknown => {
    if (!(map instanceof World)) return map.node(nodeQuery.idOf?.(node) as string)
    const position = nodeQuery.positionOf(node)
    return { position, terrain: map.terrainAt(position) }
  }
  const passing: Zone = {
    isWorthListing: false,
    contains: (node) => Boolean(test(spotAt(node) as never)),
    some: () => true,
  }
  const start = movedOffWall(nodeQuery, nodeQuery.locate(from, 'The start'))
  const route = new NearestPlan(nodeQuery, start, passing).run()
  query.blocked?.release()
  return route
}

/**
 * Spends time now so that later queries with the same travel options are faster. It never changes a route's cost.
 * Queries stay right after an edit. On cells, those that it cannot affect stay fast too.
 */
export function prepare(map: Navigable, options: TravelOptions = {}): void {
  prepareQuery(navQueryOf(checkNavigable(map, 'prepare'), readQuery(options, TRAVEL_OPTIONS, 'prepare')))
}
