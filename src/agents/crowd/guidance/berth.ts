/** How wide of a corner a column may go. The passage there is measured by the largest disc that touches the corner. */
import { headingOf, moved } from '../../../geometry/vectors.js'
import type { WallIndex } from '../../../geometry/wall-index.js'
import { pointOf, ROOM, SIDE, STRIDE } from './path.js'

/** Each disc that is tried is this many times as wide as the last, up to so many radii. */
const WIDER = 1.4
const WIDEST = 40
/** As a share of a disc's radius: a wall that is nearer to its center is in it, and is not just the corner's own. */
const INSIDE = 0.9
/** In that disc's radii: how much of the passage a column takes. The rest is left to those who come the other way. */
const SHARE = 1.5

/** For the waypoint at the place `at`, which is a corner. The path keeps the answer. */
export function widestBerth(walls: WallIndex, waypoints: Float64Array, at: number, radius: number): number {
  if (waypoints[at + ROOM] > 0) return waypoints[at + ROOM]
  const [before, corner, after] = [at - STRIDE, at, at + STRIDE].map((place) => pointOf(waypoints, place))
  const along = headingOf(headingOf(corner, before), headingOf(corner, after))
  const outward = { x: waypoints[at + SIDE] * along.y, y: -waypoints[at + SIDE] * along.x }
  let room = radius
  for (let wider = WIDER * room; wider <= WIDEST * radius; wider *= WIDER) {
    const { x, y } = moved(corner, outward, wider)
    if (walls.nearestEdge(x, y, INSIDE * wider) >= 0) break
    room = wider
  }
  waypoints[at + ROOM] = Math.max(Number.MIN_VALUE, SHARE * (room - radius))
  return waypoints[at + ROOM]
}
