/** A route as a body follows it, one walk at a time. */
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Path } from '../../../search/core/search.js'

/** Numbers for each waypoint: x, y, the side on which its corner must stay (1 is left, 0 no corner), and the way left after it. */
export const STRIDE = 4
export const SIDE = 2
export const REST = 3

export interface WaypointPath {
  /** The first is where the walk began. */
  readonly waypoints: Float64Array
  /** The link to take at the end, where it comes out, and the path from there. */
  readonly link: { readonly id: number; readonly to: Point; readonly onward: WaypointPath } | undefined
}

/** With `isByCorners`, the course's turning points are corners of walls, which the body must keep off. */
export function waypointPathOf({ points, legs }: Pick<Path, 'points' | 'legs'>, isByCorners: boolean): WaypointPath {
  let link: WaypointPath['link']
  let [end, rest] = [points.length - 1, 0]
  const walkFrom = (start: number): WaypointPath => {
    const waypoints = new Float64Array(STRIDE * Math.max(2, end - start + 1))
    for (let at = waypoints.length / STRIDE - 1; at >= 0; at--) {
      const index = Math.min(end, start + at)
      const [before, point, after] = [points[index - 1], points[index], points[index + 1]]
      if (index < end) rest += distanceBetween(point, after)
      const isCorner = isByCorners && index > start && index < end
      const turn = isCorner
        ? (point.x - before.x) * (after.y - point.y) - (point.y - before.y) * (after.x - point.x)
        : 0
      waypoints.set([point.x, point.y, Math.sign(turn), rest], STRIDE * at)
    }
    return { waypoints, link }
  }
  for (const leg of legs.toReversed()) {
    if (leg.link === undefined) continue
    link = { id: leg.link, to: points[leg.end], onward: walkFrom(leg.end) }
    end = leg.start
  }
  return walkFrom(0)
}
