import { isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import type { Cell } from '../world/cell-grid.js'
import { cellsOfWalk, cellsTouching } from '../world/touched-cells.js'
import { checkWorld, type World } from '../world/world.js'
import type { Route } from './route.js'

/**
 * Every cell that a route runs through, in order. Of two cells along whose side it runs, it is in the cheaper.
 * A link adds only its two ends. Empty if there is no route.
 */
export function routeCells(world: World, route: Route): Cell[] {
  const { state } = checkWorld(world, 'routeCells')
  const { points, linkEnds } = readRoute(route, 'routeCells')
  const walks: Point[][] = []
  points.forEach((given, at) => {
    const point = world.locate(given)
    if (cellsTouching(state.floorOf(point), point).length === 0)
      throw new WayfolkError('invalid-argument', 'The route leaves this world: it belongs to another.')
    if (at === 0 || linkEnds.has(at)) walks.push([])
    walks[walks.length - 1].push(point)
  })
  return walks.flatMap((walk) => {
    const floor = state.floorOf(walk[0])
    return cellsOfWalk(floor, walk).map((cell) => floor.labeled(floor.grid.cellOf(cell)))
  })
}

/**
 * The point at a distance along a route, in world units. It stops at the ends, and a link takes no distance.
 * `undefined` if there is no route.
 */
export function pointAlong(route: Route, distance: number): Point | undefined {
  const { points, linkEnds } = readRoute(route, 'pointAlong')
  if (typeof distance !== 'number' || Number.isNaN(distance)) {
    throw new WayfolkError(
      'invalid-argument',
      `The distance along a route must be a number, not ${describe(distance)}.`,
    )
  }
  let left = distance
  for (let at = 1; at < points.length; at++) {
    const from = points[at - 1]
    const to = points[at]
    if (left <= 0) return { ...from }
    const length = linkEnds.has(at) ? 0 : distanceBetween(from, to)
    if (left < length) {
      const between = (a: number, b = 0): number => a + ((b - a) * left) / length
      const point = { ...from, x: between(from.x, to.x), y: between(from.y, to.y) }
      return from.z === undefined ? point : { ...point, z: between(from.z, to.z) }
    }
    left -= length
  }
  return points.length > 0 ? { ...points[points.length - 1] } : undefined
}

/** A route's points, and the indices of those that a link leads to. */
function readRoute(route: Route, owner: string): { points: Point[]; linkEnds: Set<number> } {
  if (!isRecord(route) || !Array.isArray(route.points) || !Array.isArray(route.legs)) {
    throw new WayfolkError('invalid-argument', `${owner} needs a Route, not ${describe(route)}.`)
  }
  return {
    points: route.points,
    linkEnds: new Set(route.legs.flatMap(({ link, end }) => (link === undefined ? [] : end))),
  }
}
