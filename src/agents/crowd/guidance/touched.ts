/** Whom an edit concerns. */
import { boundsHold } from '../../../geometry/bounds.js'
import type { Edits } from '../crowd-filter.js'
import type { CrowdState } from '../crowd-state.js'
import { GOAL_REACH } from '../footing.js'
import type { Member } from '../member.js'
import { passesNear, STRIDE } from './path.js'

/** In radii: a wall farther than this from a path leaves it open, though the body passes beside the corners. */
const PATH_MARGIN = 2.2

/** Whether a wall has moved so near to its goal that the spot to stand on may be another. */
export function isGoalTouched(crowdState: CrowdState, member: Member, { walls }: Edits): boolean {
  return isNearGoal(crowdState, member, walls)
}

/** Whether other spots may now have its goal in sight. */
export function isViewTouched(crowdState: CrowdState, member: Member, { views }: Edits): boolean {
  return member.within > 0 && isNearGoal(crowdState, member, views)
}

function isNearGoal({ world }: CrowdState, { goal, routeRadius }: Member, byLevel: Edits['walls']): boolean {
  if (goal === undefined) return false
  const { state } = world
  const margin = Math.max(goal.within, GOAL_REACH * routeRadius) + routeRadius
  return goal.points.some((point) =>
    byLevel[state.floors.indexOf(state.floorOf(point))].some((bounds) => boundsHold(bounds, point.x, point.y, margin)),
  )
}

/** Whether what is left of its path passes near an edit, or takes a link that has changed. */
export function isWayTouched({ world, bodies }: CrowdState, member: Member, { ways }: Edits): boolean {
  const { state } = world
  const margin = PATH_MARGIN * member.routeRadius
  let { path, at } = member
  let start = member.transit?.to
  while (path !== undefined) {
    const level = start ? state.floors.indexOf(state.floorOf(start)) : member.level
    const x = start?.x ?? bodies.positions[2 * member.slot]
    const y = start?.y ?? bodies.positions[2 * member.slot + 1]
    for (const bounds of ways[level]) if (passesNear(path, at, x, y, bounds, margin)) return true
    const { link } = path
    if (link !== undefined && state.links.byId.get(link.taken.id) !== link.taken) return true
    path = link?.onward
    start = link?.to
    at = STRIDE
  }
  return false
}
