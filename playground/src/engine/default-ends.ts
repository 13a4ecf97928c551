import { findRoute, nearestFreeSpot, type Point, type World } from 'wayfolk'
import type { Ends } from './protocol.js'

/** As a share of the map's size: how far inside opposite corners the ends are sought, until two are connected. */
const INSETS = [0.04, 0.15, 0.3, 0.4]

/** The places named start and goal, or else open spots that are far apart and, if that is easy to find, connected. */
export function defaultEnds(world: World): Ends {
  const named = (name: string): Point | undefined =>
    world.places.find((place) => place.name.toLowerCase() === name)?.position
  const [start, goal] = [named('start'), named('goal')]
  if (start !== undefined && goal !== undefined) return { start, goals: [goal] }
  const pairAt = (inset: number): [Point, Point] => [
    start ?? openSpot(world, inset, world.floors.at(0)),
    goal ?? openSpot(world, 1 - inset, world.floors.at(-1)),
  ]
  for (const inset of INSETS) {
    const [from, to] = pairAt(inset)
    if (findRoute(world, from, to).status === 'found') return { start: from, goals: [to] }
  }
  // A spot may lie inside a drawn chair, so the longest of these trips is taken.
  const trips = INSETS.map(pairAt).map(([from, to]) => ({
    from,
    to,
    route: findRoute(world, from, to, { closest: true }),
  }))
  const reach = ({ route }: (typeof trips)[number]): number => route.length ?? 0
  const { from, to, route } = trips.reduce((best, trip) => (reach(trip) > reach(best) ? trip : best), trips[1])
  const { points } = route
  return { start: points.at(0) ?? from, goals: [points.length > 1 ? points[points.length - 1] : to] }
}

/** Near the point that lies `share` of the way along a floor's diagonal. */
function openSpot(world: World, share: number, floor: string | undefined): Point {
  const { columns, rows, layers } = world.sizeOf(floor)
  const along = (count: number): number => Math.floor(share * count)
  const point = world.centerOf({ column: along(columns), row: along(rows), layer: layers && along(layers), floor })
  if (world.polygonsOf(floor).length > 0)
    return nearestFreeSpot(world, point, { radius: 0.45 * world.cellSize }) ?? point
  return findRoute(world, point, point, { closest: true }).points.at(0) ?? point
}
