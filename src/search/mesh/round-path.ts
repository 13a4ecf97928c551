import { cos } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { angleOn, bendsRound } from '../../geometry/rim.js'
import type { DiscMesh } from '../../nav/mesh/disc-mesh.js'
import type { Floor } from '../../world/floor.js'
import type { Path } from '../core/search.js'
import { PathBuilder } from './path-builder.js'
import type { MeshSearchOptions, OffMeshLink } from './site.js'

/** In radians: the sharpest bend of the segments that stand for an arc. They are then 0.26% longer than it. */
const LARGEST_BEND = Math.PI / 18

/** A corner that a route goes round, or with side 0 a point that it goes to. Both ends of a link have it as `link`. */
export interface MeshWaypoint {
  readonly graph: DiscMesh
  readonly floor: Floor
  readonly point: Point
  readonly side: number
  readonly link: OffMeshLink | undefined
}

/** Each arc becomes segments that touch it from outside, so that they keep the radius too. */
export function pathAlong(waypoints: readonly MeshWaypoint[], { rate, isByCorners }: MeshSearchOptions): Path {
  const builder = new PathBuilder(waypoints[0].point, waypoints[0].floor, rate, waypoints[0].graph.tolerance)
  for (let at = 1; at < waypoints.length; at++) {
    const { graph, point, side, link } = waypoints[at]
    if (side === 0 || graph.radius === 0) builder.walkTo(point.x, point.y)
    else if (isByCorners) builder.pass(point, side)
    else goRound(builder, waypoints[at - 1], waypoints[at], waypoints[at + 1])
    if (link !== undefined) builder.take(link.link, link.cost, waypoints[++at].point, waypoints[at].floor)
  }
  return builder.finish()
}

function goRound(
  builder: PathBuilder,
  before: MeshWaypoint,
  { graph, point, side }: MeshWaypoint,
  after: MeshWaypoint,
): void {
  graph.aim(point.x - before.point.x, point.y - before.point.y, before.side, side)
  const arc = { x: point.x, y: point.y, dx: side * graph.dy, dy: -side * graph.dx, span: 0 }
  graph.aim(after.point.x - point.x, after.point.y - point.y, side, after.side)
  const [towardX, towardY] = [side * graph.dy, -side * graph.dx]
  const turn = side > 0 ? angleOn(arc, towardX, towardY) : angleOn({ dx: towardX, dy: towardY }, arc.dx, arc.dy)
  const hasRoom = graph.isAlone(point, graph.radius * (1 + 1 / cos(LARGEST_BEND / 2)))
  const rim = hasRoom ? undefined : graph.rim
  for (const { x, y } of bendsRound(arc, graph.radius, [0, side * Math.max(0, turn)], LARGEST_BEND, rim))
    builder.walkTo(x, y)
}
