/** A route as a body follows it, one walk at a time. */
import type { Bounds } from '../../../geometry/bounds.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Path } from '../../../search/core/search.js'
import type { CornerPoint } from '../../../search/mesh/path-builder.js'
import type { Link } from '../../../world/links.js'
import type { World } from '../../../world/world.js'

/** Numbers for each waypoint: x, y, the side on which its corner must stay (1 is left, 0 no corner), and the way left after it. */
export const STRIDE = 4
export const SIDE = 2
export const REST = 3

export interface WaypointPath {
  /** The first is where the walk began. */
  readonly waypoints: Float64Array
  /** Whether its turning points are corners of walls, which the body must keep off. */
  readonly isByCorners: boolean
  /** The link to take at the end, where it comes out, and the path from there. */
  readonly link: { readonly taken: Link; readonly to: Point; readonly onward: WaypointPath } | undefined
}

export function waypointPathOf(
  { points, legs }: Pick<Path, 'points' | 'legs'>,
  isByCorners: boolean,
  world: World,
): WaypointPath {
  let link: WaypointPath['link']
  let [end, rest] = [points.length - 1, 0]
  const walkFrom = (start: number): WaypointPath => {
    const waypoints = new Float64Array(STRIDE * Math.max(2, end - start + 1))
    for (let at = waypoints.length / STRIDE - 1; at >= 0; at--) {
      const index = Math.min(end, start + at)
      const { x, y, side = 0 }: CornerPoint = points[index]
      if (index < end) rest += distanceBetween(points[index], points[index + 1])
      waypoints.set([x, y, side, rest], STRIDE * at)
    }
    return { waypoints, isByCorners, link }
  }
  for (const leg of legs.toReversed()) {
    if (leg.link === undefined) continue
    link = { taken: world.state.links.byId.get(leg.link) as Link, to: points[leg.end], onward: walkFrom(leg.end) }
    end = leg.start
  }
  return walkFrom(0)
}

/** Whether a body at (x, y), which goes on by the waypoints from the place `at`, comes within `margin` of some bounds. */
export function passesNear(
  { waypoints }: WaypointPath,
  at: number,
  x: number,
  y: number,
  bounds: Bounds,
  margin: number,
): boolean {
  const [middleX, middleY] = [(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2]
  const [halfWidth, halfHeight] = [bounds.right - middleX + margin, bounds.bottom - middleY + margin]
  let [ax, ay] = [x - middleX, y - middleY]
  for (let next = at; next < waypoints.length; next += STRIDE) {
    const bx = waypoints[next] - middleX
    const by = waypoints[next + 1] - middleY
    const isApart =
      Math.abs(ax + bx) > 2 * halfWidth + Math.abs(bx - ax) ||
      Math.abs(ay + by) > 2 * halfHeight + Math.abs(by - ay) ||
      Math.abs(ax * by - ay * bx) > halfWidth * Math.abs(by - ay) + halfHeight * Math.abs(bx - ax)
    if (!isApart) return true
    ax = bx
    ay = by
  }
  return false
}
