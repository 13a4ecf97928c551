import type { Point } from '../geometry/point.js'
import type { Query } from '../route/options.js'
import { MeshQuery } from '../route/queries/mesh-query.js'
import { navQueryOf } from '../route/queries/nav-query-of.js'
import type { Route } from '../route/route.js'
import { routeInSlices } from '../route/route-in-slices.js'
import type { World } from '../world/world.js'
import { gaitIfAble } from './mind-route.js'
import type { Species } from './species.js'
import { counted, type Thought } from './work.js'

/** The logical best route for a species. If that swims farther than it can, the best that keeps dry. */
export function* exactRoute(
  world: World,
  species: Species,
  query: Query,
  { from, goals }: { from: Point; goals: readonly Point[] },
): Thought<Route> {
  const { state } = world
  const find = (asked: Query): Thought<Route> => counted(routeInSlices(navQueryOf(world, asked), from, goals))
  const route = yield* find(query)
  const { swim, waters } = species
  if (route.cost === null || !swim || gaitIfAble(world, species, route, false) !== undefined) return route
  const dry = waters.filter((name) => state.terrains.find(name) !== undefined).map((name) => [name, Infinity] as const)
  return yield* find({ ...query, costChanges: [...query.costChanges, ...dry] })
}

/** The turning points of the shortest walk between two points of one floor. It takes no link. */
export function* exactWay({ state }: World, query: Query, from: Point, to: Point): Thought<Point[] | undefined> {
  const barredLinks = [...state.links.byId.keys()].flatMap((id) => [id, ~id])
  const { status, points } = yield* counted(
    routeInSlices(new MeshQuery(state, { ...query, barredLinks }, 1), from, [to]),
  )
  return status === 'found' ? points.slice(1, -1).map(({ x, y }) => ({ x, y })) : undefined
}
