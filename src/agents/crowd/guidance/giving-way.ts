/**
 * The way out of a stalemate. Backing straight off from another fails where a passage bends, so the one without right of way
 * goes ahead on the other's path for a while. Each further stalemate makes that longer, until they meet where there is room.
 */
import type { CrowdState } from '../crowd-state.js'
import type { Member } from '../member.js'
import { pointAhead, STRIDE, type WaypointPath } from './path.js'

/** In checks: how long both must have been held up. */
const PATIENCE = 3
/** And how long, if they seem to go the same way but have different goals. */
const LONG_PATIENCE = 40
/** In the two bodies' radii: how far one goes back the first time. */
const FIRST_RETREAT = 3
const MOST_DOUBLINGS = 5
/** In the same unit: how far on their ways are compared. */
const FORESIGHT = 3

/** To be called for a member that is held up. Says whether it now gives way. */
export function giveWay(crowdState: CrowdState, member: Member, time: number): boolean {
  const { bodies, table } = crowdState
  const { slot } = member
  if (member.heldChecks < PATIENCE) return false
  const other = table.find(bodies.opponents[slot] - 1)
  const lead = other?.retreat ?? other
  if (other === undefined || lead?.path === undefined || other.retreat?.from === member) return false
  if (other.retreat === undefined && other.heldChecks < PATIENCE - 1) return false
  const mayQueue = member.heldChecks < LONG_PATIENCE || member.goal?.equals(other.goal)
  if (mayQueue && goSameWay(crowdState, member, other)) return false
  const way =
    FIRST_RETREAT * (bodies.radii[slot] + bodies.radii[other.slot]) * 2 ** Math.min(MOST_DOUBLINGS, member.retreats++)
  const speed = Math.min(bodies.speeds[slot], bodies.speeds[other.slot])
  if (speed === 0) return false
  // It stands ahead of the other, and so may be past the corner that the other aims at.
  const { waypoints } = lead.path
  const { x, y } = crowdState.positionOf(member)
  const next = lead.at + STRIDE
  const isPast = next < waypoints.length && crowdState.wallsOf(member).sees(x, y, waypoints[next], waypoints[next + 1])
  member.retreat = { from: other, path: lead.path, at: isPast ? next : lead.at, until: time + way / speed }
  return true
}

/** Two who make for one door from either side face each other too, but they only queue. */
function goSameWay(crowdState: CrowdState, one: Member, other: Member): boolean {
  const { radii } = crowdState.bodies
  const [from, otherFrom] = [crowdState.positionOf(one), crowdState.positionOf(other)]
  const [x, y] = [(from.x + otherFrom.x) / 2, (from.y + otherFrom.y) / 2]
  const reach = FORESIGHT * (radii[one.slot] + radii[other.slot])
  const [a, b] = [one, other].map((member) => {
    const { path, at } = member.retreat ?? member
    return pointAhead(path as WaypointPath, at, member === one ? from : otherFrom, reach)
  })
  return (a.x - x) * (b.x - x) + (a.y - y) * (b.y - y) > 0
}
