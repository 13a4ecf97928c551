/** A body's way through a link, on which it is out of everyone's way. */
import { distanceBetween, lengthOf, type Point } from '../../../geometry/point.js'
import { AWAY } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import { MOST_SECONDS_HELD } from '../jams/progress.js'
import type { Roadmap } from '../jams/roadmap.js'
import { JamSurroundings } from '../jams/surroundings.js'
import type { Member, Transit } from '../member.js'
import type { CrowdPlanner } from './crowd-planner.js'
import { endOf, type WaypointPath } from './path.js'

/** In radii: a spot is vacant if no other's rim is this near. Bodies that only touch do not count. */
const VACANT = 0.95
/** In radii: how far from a link's end a body comes out at once, and how much farther for each second that it has waited. */
const FIRST_REACH = 4
const WIDENING = 4
/** In seconds: how often one who finds no room looks again. */
const RETRY_INTERVAL = 0.25
const MOST_NODES = 600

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
  const until = time + (slowness * link.cost) / bodies.speeds[member.slot]
  member.transit = { link, to, since: time, until, triesAt: until, walls }
  crowdState.table.noteLink(member, 'link-entered', link.id)
  crowdState.traceWallsAround(member, to)
  bodies.grounds[member.slot] = AWAY
  bodies.velocities.fill(0, 2 * member.slot, 2 * member.slot + 2)
  return true
}

/** The link's end may have been built on meanwhile, or be taken. Says whether there was room to come out. */
export function comeOut(crowdState: CrowdState, roadmap: Roadmap, member: Member, transit: Transit): boolean {
  const { link, to, until, walls } = transit
  const { bodies, time } = crowdState
  const entrance = crowdState.positionOf(member)
  crowdState.setDownAmong(member, to, walls)
  if (bodies.grounds[member.slot] !== AWAY) {
    const isOverdue = time - until > MOST_SECONDS_HELD
    // A landing between two links may have room for only one. Who just passes over it squeezes by.
    const { path, slot } = member
    const squeezes =
      isOverdue && path?.link !== undefined && distanceBetween(to, endOf(path)) <= FIRST_REACH * bodies.radii[slot]
    const spot =
      roomNear(crowdState, roadmap, member, time - until) ?? (squeezes ? crowdState.positionOf(member) : undefined)
    crowdState.put(member, spot === undefined ? entrance : to, spot)
    if (spot === undefined) {
      transit.triesAt = time + RETRY_INTERVAL
      if (member.state === 'moving' && isOverdue) crowdState.setState(member, 'waiting')
      return false
    }
  }
  member.transit = undefined
  crowdState.table.noteLink(member, 'link-left', link.id)
  member.progress.begin(time)
  return true
}

/** The nearest spot that it could walk to, and where it overlaps nobody. It looks farther the longer it has `waited`. */
function roomNear(crowdState: CrowdState, roadmap: Roadmap, member: Member, waited: number): Point | undefined {
  const start = crowdState.positionOf(member)
  const radius = crowdState.bodies.radii[member.slot]
  const isVacant = (spot: Point): boolean => crowdState.membersNear(member, VACANT * radius, spot).length === 0
  if (isVacant(start)) return start
  const way = roadmap.find(new JamSurroundings(crowdState, member), start, {
    mostCost: Infinity,
    mostNodes: MOST_NODES,
    estimate: () => 0,
    endFrom: (spot) => (isVacant(spot) ? spot : undefined),
  })
  return way && lengthOf(way) <= (FIRST_REACH + WIDENING * waited) * radius ? way.at(-1) : undefined
}
