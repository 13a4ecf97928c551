/** A body's way through a link, on which it is out of everyone's way. */
import { AWAY } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import type { Member, Transit } from '../member.js'
import type { CrowdPlanner } from './crowd-planner.js'
import type { WaypointPath } from './path.js'

/** Says whether the link is still open to it. */
export function goIn(
  crowdState: CrowdState,
  planner: CrowdPlanner,
  member: Member,
  { taken, to, onward }: NonNullable<WaypointPath['link']>,
): boolean {
  const { bodies, world, time } = crowdState
  const link = world.state.links.byId.get(taken.id)
  const { filter, rules } = member.crowdFilter
  if (!link || Math.min(filter.costOfLink(link, false), filter.costOfLink(link, true)) === Infinity) return false
  const slowness = rules.costChanges.find(([name, , isSpeed]) => isSpeed && name === link.kind)?.[1] ?? 1
  // What is being planned for it starts on this side, so it plans anew on the other.
  const mustPlan = planner.queue.has(member)
  planner.queue.withdraw(member)
  member.path = member.rest = member.plug = undefined
  planner.take(member, onward)
  if (mustPlan) member.path = undefined
  const walls = member.crowdFilter.wallsFromNow(world.state.floorOf(to))
  member.forgetStretch()
  member.transit = { link, to, since: time, until: time + (slowness * link.cost) / bodies.speeds[member.slot], walls }
  crowdState.table.noteLink(member, 'link-entered', link.id)
  crowdState.traceWallsAround(member, to)
  bodies.grounds[member.slot] = AWAY
  bodies.velocities.fill(0, 2 * member.slot, 2 * member.slot + 2)
  return true
}

/** The link's end may have been built on meanwhile. */
export function comeOut(crowdState: CrowdState, member: Member, { link, to, walls }: Transit): void {
  member.transit = undefined
  crowdState.table.noteLink(member, 'link-left', link.id)
  member.progress.begin(crowdState.time)
  crowdState.setDownAmong(member, to, walls)
}
