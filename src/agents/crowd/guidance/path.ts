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

/**
 * Numbers for each waypoint: x, y, the side on which its corner must stay (1 is left, 0 no corner), the way left after it, and the
 * widest berth that there is room for, or 0 until that is asked.
 */
export const STRIDE = 5
export const SIDE = 2
export const ONWARD = 3
export const ROOM = 4

export const pointOf = (waypoints: Float64Array, at: number): Point => ({ x: waypoints[at], y: waypoints[at + 1] })

export interface WaypointPath {
  /** The first is where the walk began. */
  readonly waypoints: Float64Array
  /** Whether its turning points are corners of walls, which the body must keep off. */
  readonly isByCorners: boolean
  /** Whether it goes round other bodies, and so is not the shortest. */
  readonly isDetour: boolean
  /** The link to take at the end, where it comes out, and the path from there. */
  readonly link: { readonly taken: Link; readonly to: Point; readonly onward: WaypointPath } | undefined
}

/** A path, and the place in it of the next waypoint. */
export interface PathPlace {
  readonly path: WaypointPath
  at: number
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
    return { waypoints, isByCorners, isDetour: false, link }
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

/** A path by some points, and from there by the waypoints of another from the place `at`, if it has any left. */
export function splicedPath(points: readonly Point[], onward?: WaypointPath, at = Infinity): WaypointPath {
  const tail = onward?.waypoints.subarray(at) ?? []
  const waypoints = new Float64Array(STRIDE * points.length + tail.length)
  waypoints.set(tail, STRIDE * points.length)
  let rest = onward?.waypoints.at(ONWARD - STRIDE) ?? 0
  for (let place = STRIDE * (points.length - 1); place >= 0; place -= STRIDE) {
    const { x, y } = points[place / STRIDE]
    const next = place + STRIDE
    if (next < waypoints.length)
      rest = waypoints[next + ONWARD] + distanceBetween({ x, y }, { x: waypoints[next], y: waypoints[next + 1] })
    waypoints.set([x, y, 0, rest], place)
  }
  return { waypoints, isByCorners: onward?.isByCorners ?? true, link: onward?.link, isDetour: onward !== undefined }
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

export const endOf = ({ waypoints }: WaypointPath): Point => pointOf(waypoints, waypoints.length - STRIDE)

export function pointsLeft({ path: { waypoints }, at }: PathPlace): Point[] {
  return Array.from({ length: (waypoints.length - at) / STRIDE }, (_, next) => pointOf(waypoints, at + STRIDE * next))
}

export function wayLeft(from: Point, { path: { waypoints }, at }: PathPlace): number {
  return distanceBetween(from, pointOf(waypoints, at)) + waypoints[at + ONWARD]
}
