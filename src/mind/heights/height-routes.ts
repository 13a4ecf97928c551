/** The exact routes of a species under gravity. */
import { distanceBetween, type Point } from '../../geometry/point.js'
import { pointBetween } from '../../geometry/segment.js'
import { FIRST_DERIVED_ID } from '../../gravity/gravity-links.js'
import { BlockedCells } from '../../nav/blocked-cells.js'
import { ONE_CELL } from '../../nav/travel.js'
import { Plan } from '../../route/plan.js'
import { locateGoals } from '../../route/queries/node-query-of.js'
import type { Route } from '../../route/route.js'
import type { Leg } from '../../search/core/search.js'
import type { World } from '../../world/world.js'
import { queryOfSpecies } from '../abilities.js'
import type { PlanRequest } from '../planner.js'
import type { Species } from '../species.js'
import { worldFor } from './species-mobility.js'

/** In cells. A longer segment would be looked up so coarsely that a district of one cell could be missed. */
const LONGEST_PIECE = 256

/** The cheapest, with no part of the body in the cells under the points of `shut`. */
export function routeUnderGravity(
  world: World,
  species: Species,
  { from, goals, closest }: Pick<PlanRequest, 'from' | 'goals' | 'closest'>,
  shut?: readonly Point[],
): Route {
  const blocked = shut && new BlockedCells(world.state, shut, from, ONE_CELL)
  const nav = worldFor(world, species).queryOf({ ...queryOfSpecies(world, species), closest, blocked })
  const route = new Plan(nav, nav.locate(from, 'The start'), locateGoals(nav, goals)).run()
  blocked?.release()
  return route
}

/** A route with its arcs and ladders as walks. Only the level's own links pass nothing between their ends. */
export function lineThroughAir({ state }: World, route: Route): Pick<Route, 'points' | 'legs'> {
  const points = route.points.slice(0, 1)
  const legs = route.legs.map(({ start, end, mode, link, arc }): Leg => {
    const first = points.length - 1
    const isPlaced = link !== undefined && link < FIRST_DERIVED_ID
    for (const point of (arc ?? route.points.slice(start, end + 1)).slice(1)) {
      const from = points[points.length - 1]
      const pieces = isPlaced ? 1 : distanceBetween(from, point) / state.floorOf(from).frame.cellSize / LONGEST_PIECE
      for (let piece = 1; piece < pieces; piece++) points.push(pointBetween(from, point, piece / pieces))
      points.push(point)
    }
    return { start: first, end: points.length - 1, mode, ...(isPlaced && { link }) }
  })
  return { points, legs }
}
