/** A route as a body follows it, one walk at a time. */
import { type Bounds, segmentMeets, widened } from '../../../geometry/bounds.js'
import { orient } from '../../../geometry/orient.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { WallIndex } from '../../../geometry/wall-index.js'
import { wallsOf } from '../../../nav/walls/floor-walls.js'
import type { Path } from '../../../search/core/search.js'
import type { CornerPoint } from '../../../search/mesh/path-builder.js'
import type { Link } from '../../../world/links.js'
import type { CrowdFilter } from '../crowd-filter.js'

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
  { world, filter }: Pick<CrowdFilter, 'world' | 'filter'>,
): WaypointPath {
  let link: WaypointPath['link']
  let [end, rest] = [points.length - 1, 0]
  const walkFrom = (start: number): WaypointPath => {
    const turns = turnsOf(points.slice(start, end + 1), wallsOf(world.state.floorOf(points[start]), filter))
    const waypoints = new Float64Array(STRIDE * Math.max(2, turns.length))
    for (let at = waypoints.length / STRIDE - 1; at >= 0; at--) {
      const { x, y, side = 0 } = turns[at] ?? turns[0]
      if (at + 1 < turns.length) rest += distanceBetween(turns[at], turns[at + 1])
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

/** Leaves out the corners that only push a body aside, such as a door's other post. To aim at both would slow a queue. */
function turnsOf(points: readonly CornerPoint[], walls: WallIndex): CornerPoint[] {
  const turns = [points[0]]
  for (let apex = 0; apex < points.length - 1; ) {
    const [from, next] = [points[apex], nextTurn(points, apex)]
    apex = next > apex + 1 && walls.sees(from.x, from.y, points[next].x, points[next].y) ? next : apex + 1
    turns.push(points[apex])
  }
  return turns
}

/** The funnel algorithm: the corner on one side that a later point lies behind, or else the next point that is no corner. */
function nextTurn(points: readonly CornerPoint[], apex: number): number {
  const { x, y } = points[apex]
  /** By side, right and then left: the corner that narrows the way most. */
  const tightest = [-1, -1]
  const isBehind = (at: number, side: number): boolean => {
    const corner = points[tightest[+(side > 0)]]
    return corner !== undefined && side * orient(x, y, corner.x, corner.y, points[at].x, points[at].y) > 0
  }
  for (let at = apex + 1; ; at++) {
    const { side = 0 } = points[at]
    for (const other of [-1, 1]) if (other !== side && isBehind(at, other)) return tightest[+(other > 0)]
    if (side === 0) return at
    if (!isBehind(at, side)) tightest[+(side > 0)] = at
  }
}

/** Where a body comes to that goes on by the waypoints from the place `at`, for some distance or to their end. */
export function pointAhead({ waypoints }: WaypointPath, at: number, from: Point, distance: number): Point {
  let [{ x, y }, left] = [from, distance]
  for (let next = at; next < waypoints.length && left > 0; next += STRIDE) {
    const length = Math.hypot(waypoints[next] - x, waypoints[next + 1] - y)
    const share = Math.min(1, left / length)
    x += share * (waypoints[next] - x)
    y += share * (waypoints[next + 1] - y)
    left -= length
  }
  return { x, y }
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
  const near = widened(bounds, margin)
  let [ax, ay] = [x, y]
  for (let next = at; next < waypoints.length; next += STRIDE) {
    if (segmentMeets(ax, ay, waypoints[next], waypoints[next + 1], near)) return true
    ax = waypoints[next]
    ay = waypoints[next + 1]
  }
  return false
}
