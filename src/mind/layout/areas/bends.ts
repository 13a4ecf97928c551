/**
 * Puts points along a path of nodes so that each sees the next. The path is split where it strays farthest from the
 * straight line, as in Douglas and Peucker's simplification, and the point is moved out to the middle of the way.
 */
import type { Point } from '../../../geometry/point.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import type { Radar } from '../radar/radar.js'
import type { CrossLine } from './focal-point.js'
import type { AreaGround } from './ground.js'

/** In nodes: how far a bend moves from the corner that causes it, where the way is wide. */
const FARTHEST_MOVE = 4

/** The nodes at which to turn between two points, of which the first sees the path's start and the second its end. */
export function bendsAlong(ground: AreaGround, from: Point, path: readonly number[], to: Point): number[] {
  const { radar } = ground
  const bends: number[] = []
  const split = (start: Point, first: number, last: number, end: Point): void => {
    if (first > last || ground.sees(start, end)) return
    let farthest = first
    for (let at = first, most = -1; at <= last; at++) {
      const { x, y } = radar.pointOf(path[at])
      const gap = squaredDistanceToSegment(x, y, start, end)
      if (gap <= most) continue
      most = gap
      farthest = at
    }
    const seesNode = (point: Point, at: number): boolean => ground.sees(point, radar.pointOf(path[at]))
    const moved = towardMiddle(ground, path[farthest])
    const spot = radar.pointOf(moved)
    const keepsSight =
      (farthest === first ? ground.sees(start, spot) : seesNode(spot, farthest - 1)) &&
      (farthest === last ? ground.sees(spot, end) : seesNode(spot, farthest + 1))
    const bend = keepsSight ? moved : path[farthest]
    split(start, first, farthest - 1, radar.pointOf(bend))
    bends.push(bend)
    split(radar.pointOf(bend), farthest + 1, last, end)
  }
  split(from, 0, path.length - 1, to)
  for (let at = bends.length - 1; at >= 0; at--) {
    const before = at === 0 ? from : radar.pointOf(bends[at - 1])
    const after = at === bends.length - 1 ? to : radar.pointOf(bends[at + 1])
    if (ground.sees(before, after)) bends.splice(at, 1)
  }
  return bends
}

/** The line through a bend from its nearest wall, or across its free disc if no wall is in range. */
export function lineOfBend(radar: Radar, node: number): CrossLine {
  const position = radar.pointOf(node)
  const { x, y } = position
  const { probe } = radar.tileOf(node).nodes.get()
  const room = radar.clearanceOf(node)
  const limit = 1.001 * room
  const [dx, dy] = probe.nearest(x, y, limit) < limit ? [probe.hitX - x, probe.hitY - y] : [room, 0]
  const at = (side: number): Point => ({ ...position, x: x + side * dx, y: y + side * dy })
  return { position, kind: 'bend', jambs: [at(1), at(-1)] }
}

function towardMiddle(ground: AreaGround, start: number): number {
  const { radar } = ground
  let node = start
  for (let moves = 0; moves < FARTHEST_MOVE; moves++) {
    // A small gain means that the step goes along the way and not across it.
    const least = radar.clearanceOf(node) + radar.lattice.spacing / 4
    const next = ground.bestNeighbor(node, (other) =>
      radar.clearanceOf(other) > least ? radar.clearanceOf(other) : -Infinity,
    )
    if (next < 0) break
    node = next
  }
  return node
}
