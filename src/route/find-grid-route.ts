import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Where } from '../geometry/point.js'
import { BaseWorld, notAMap } from '../world/base-world.js'
import type { GridWorld } from '../world/grid-world.js'
import { type Query, ROUTE_OPTIONS, type RouteOptions, readQuery, refuseCoordinates } from './options.js'
import { Plan } from './plan.js'
import { CellQuery } from './queries/cell-query.js'
import { locateGoals } from './queries/node-query-of.js'
import { stateForRoute, withCells } from './query-cells.js'
import type { Route } from './route.js'

/** The options of `findRoute` for grid movement. */
export interface GridRouteOptions
  extends Omit<RouteOptions, 'movement' | 'canPass' | 'algorithm' | 'heuristic' | 'maxDepth'> {
  /** `'orthogonal'` has 4 neighbors and `'diagonal'` 8; in voxels, 6 and 26. Hexagons always have 6. Default `'diagonal'`. */
  movement?: 'orthogonal' | 'diagonal'
}

/**
 * Finds the cheapest route from cell to cell, to a goal or to the cheapest to reach of a list of goals. It is the route
 * that the `findRoute` of `wayfolk` gives. A goal that cannot be reached is a result: look at the route's `status`.
 */
export function findGridRoute(
  world: GridWorld,
  from: Where,
  to: Where | readonly Where[],
  options: GridRouteOptions = {},
): Route {
  refuseCoordinates(from, options)
  if (!(world instanceof BaseWorld)) throw notAMap(world, "The findRoute of 'wayfolk/grid'", 'a World')
  const query = withCells(world, readQuery(options, ROUTE_OPTIONS, 'findRoute'), options, from)
  const leftOut = leftOutOf(world, query)
  if (leftOut !== undefined) {
    throw new WayfolkError('unsupported', `${leftOut} is not in 'wayfolk/grid'. Use the findRoute of 'wayfolk'.`)
  }
  const nav = new CellQuery(stateForRoute(world.state, query), query)
  const route = new Plan(nav, nav.locate(from, 'The start'), locateGoals(nav, to)).run()
  query.blocked?.release()
  return route
}

/** What a query needs beside the tuned search on cells. */
function leftOutOf(
  { state: { floors }, queryOf }: GridWorld,
  { movement, algorithm, canPass, within }: Query,
): string | undefined {
  if (queryOf) return 'Gravity'
  if (movement === 'any-angle') return 'Any-angle movement'
  if (algorithm !== 'auto' && algorithm !== 'jump-point') return `The algorithm ${describe(algorithm)}`
  if (canPass) return 'canPass'
  if (floors.some(({ shapes }) => shapes?.hasArea)) return 'A world of polygons'
  return within > 0 && floors.some(({ shapes }) => shapes) ? 'Sight past obstacles, which within needs,' : undefined
}
