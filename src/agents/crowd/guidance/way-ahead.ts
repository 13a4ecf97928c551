/** What a game may read of the way that an agent has left. */
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { CrowdState } from '../crowd-state.js'
import type { Member } from '../member.js'
import { nearestOf } from './homes.js'
import { endOf, pointOf, SIDE, STRIDE, type WaypointPath, wayLeft } from './path.js'

/** The line of its center, from where it is. */
export function planOf(crowdState: CrowdState, member: Member): Point[] {
  const { state } = crowdState.world
  const points = [crowdState.positionOf(member)]
  const radius = crowdState.bodies.radii[member.slot]
  let [path, at, start] = [member.path, member.at, member.transit?.to]
  for (; path !== undefined; [path, at, start] = [path.link?.onward, STRIDE, path.link?.to]) {
    if (start !== undefined) points.push({ ...start })
    const floor = state.floorOf(points[points.length - 1])
    for (; at < path.waypoints.length; at += STRIDE) points.push(floor.labeled(besideCorner(path, at, radius)))
  }
  const unplanned = goalBeyondPath(member)
  return unplanned === undefined ? points : [...points, { ...unplanned }]
}

/** In world units. */
export function remainingOf(crowdState: CrowdState, member: Member): number {
  const { path, at, goal, home, transit, within } = member
  if (goal === undefined || home !== undefined) return 0
  if (path === undefined) return Infinity
  const unplanned = goalBeyondPath(member)
  const end = endOf(lastWalkOf(path))
  // A path may stop short of the goal, as at a river's bank. Only the part of it that lies in range is not walked.
  const shortBy = distanceBetween(end, nearestOf(member.pathGoal?.points ?? goal.points, end) ?? end)
  const beyond = unplanned === undefined ? Math.min(within, shortBy) : shortBy
  return Math.max(0, wayLeft(transit?.to ?? crowdState.positionOf(member), { path, at }) + beyond - within)
}

/** A mind draws its line a stretch at a time. */
function goalBeyondPath({ path, journey, goal }: Member): Point | undefined {
  if (path === undefined || goal === undefined || journey === undefined || journey.status === 'found') return undefined
  return nearestOf(goal.points, endOf(lastWalkOf(path)))
}

const lastWalkOf = (path: WaypointPath): WaypointPath => (path.link ? lastWalkOf(path.link.onward) : path)

/** A waypoint may be the corner of a wall, which the body passes on the outside of its turn. */
function besideCorner({ waypoints }: WaypointPath, at: number, radius: number): Point {
  const corner = pointOf(waypoints, at)
  const side = waypoints[at + SIDE]
  if (side === 0 || at + STRIDE >= waypoints.length) return corner
  const [before, after] = [pointOf(waypoints, at - STRIDE), pointOf(waypoints, at + STRIDE)]
  const [back, ahead] = [distanceBetween(before, corner) || 1, distanceBetween(corner, after) || 1]
  const dx = (corner.x - before.x) / back + (after.x - corner.x) / ahead
  const dy = (corner.y - before.y) / back + (after.y - corner.y) / ahead
  const scale = (side * radius) / (Math.sqrt(dx * dx + dy * dy) || 1)
  return { x: corner.x + scale * dy, y: corner.y - scale * dx }
}
