/** Gives each member that needs one a path: the shortest, or the next stretch of its mind's way. */

import { hypot } from '../../../base/math.js'
import { WORK_PER_MICROSECOND, type Work } from '../../../base/work.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Mind } from '../../../mind/mind.js'
import type { Goal } from '../../goal.js'
import { isFixed } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import { CrowdFooting } from '../footing.js'
import { Track } from '../jams/track.js'
import type { Member } from '../member.js'
import { pointInReach } from './homes.js'
import { ONWARD, pointsLeft, STRIDE, splicedPath, type WaypointPath, wayLeft, waypointPathOf } from './path.js'
import { PlanQueue } from './plan-queue.js'
import { Router } from './router.js'

/** How long a mind thinks between two looks at the budget. */
const WORK_PER_THOUGHT = 100 * WORK_PER_MICROSECOND
/** As shares of the way to a goal: a move of it that is not worth a new plan, and one that is not worth giving up a detour. */
const SLIGHT = 0.1
const MODERATE = 0.6
/** In seconds: how long one whose detours come to nothing keeps to the shortest way, so that it asks for room instead. */
const CIRCLING_PAUSE = 6

export class CrowdPlanner {
  readonly queue = new PlanQueue((member, router) => this.serve(member, router))

  constructor(private readonly crowdState: CrowdState) {}

  /** It keeps the path that it has until there is a new one. */
  replan(member: Member): void {
    if (member.goal === undefined) return
    if (member.state !== 'waiting') member.state = 'moving'
    if (member.path === undefined && member.state === 'moving') this.queue.hurry(member)
    else this.queue.request(member)
  }

  /** Has a mind add its next stretch to its path, so that a detour can lead beyond this one. Says whether it has one. */
  lookAhead(member: Member): boolean {
    if (member.journey?.status !== 'walking' || member.path?.link !== undefined) return false
    member.wantsStretch = true
    this.queue.request(member)
    return true
  }

  /** Whether its path leads to where its goal was, and a new one is due. */
  isOutdated(member: Member): boolean {
    const { goal, pathGoal } = member
    return goal !== undefined && !goal.equals(pathGoal) && !this.journeyServes(member, goal)
  }

  /** Whether a goal lies where another does, but for so many radii or a slight share of the distance to it. */
  isNear({ slot }: Member, goal: Goal, other: Goal | undefined, radii = 0): boolean {
    const { positions, radii: own } = this.crowdState.bodies
    const distanceTo = ({ x, y }: Point): number => hypot(x - positions[2 * slot], y - positions[2 * slot + 1])
    return differsByAtMost(goal, other, (point) => Math.max(radii * own[slot], SLIGHT * distanceTo(point)))
  }

  /** The same, but for a moderate share of what is left of its path. */
  isAlike(member: Member, goal: Goal, other: Goal | undefined): boolean {
    const { path, at } = member
    const left = path === undefined ? 0 : wayLeft(this.crowdState.positionOf(member), { path, at })
    return differsByAtMost(goal, other, () => MODERATE * left)
  }

  take(member: Member, path: WaypointPath): void {
    const { crowdState } = this
    const { path: old, at, progress, yielding } = member
    if (old !== undefined) {
      progress.changePath(path.waypoints[ONWARD] - wayLeft(crowdState.positionOf(member), { path: old, at }))
      if (old.isDetour && !path.isDetour)
        progress.detoursAt = progress.isCircling ? crowdState.time + CIRCLING_PAUSE : 0
    } else if (yielding === undefined) {
      progress.begin(crowdState.time)
      crowdState.setState(member, 'moving')
    }
    member.path = path
    member.at = STRIDE
    member.forgetStretch()
    member.wantsStretch = false
  }

  /** One who is on a link plans when it comes out. */
  private *serve(member: Member, router: Router): Work<void> {
    const { goal } = router
    if (member.transit !== undefined) {
      member.path = undefined
      return
    }
    const path = member.buriedAmong === undefined ? yield* this.pathFor(member, router) : undefined
    if (path !== undefined && (this.keepsDetour(member, goal, path) || this.refuses(member, goal, path))) return
    member.pathGoal = member.journey === undefined ? goal : member.journeyGoal
    if (path === undefined) this.crowdState.halt(member, 'waiting')
    else this.take(member, path)
  }

  /** The shortest way to a goal that has moved would only lead it back to what it is going round. */
  private keepsDetour(member: Member, goal: Goal, shortest: WaypointPath): boolean {
    const { crowdState } = this
    const { path, pathGoal, progress } = member
    if (!path?.isDetour || member.wantsStretch || progress.slowChecks > 1 || goal.equals(pathGoal)) return false
    if (!this.isAlike(member, goal, pathGoal)) return false
    if (this.isNear(member, goal, pathGoal) || crowdState.fixedCount === 0) return true
    const track = new Track(
      crowdState,
      member,
      { path: shortest, at: STRIDE },
      shortest.waypoints[ONWARD] - member.within,
    )
    return track.blockers().some(({ slot }) => isFixed(crowdState.bodies, slot))
  }

  /** Notes a new path to its old goal, and says whether it keeps to the old path all the same. */
  private refuses(member: Member, goal: Goal, path: WaypointPath): boolean {
    const { crowdState } = this
    const { path: old, at } = member
    if (old === undefined || old.isDetour || member.journey !== undefined || !goal.equals(member.pathGoal)) return false
    const longer = path.waypoints[ONWARD] - wayLeft(crowdState.positionOf(member), { path: old, at })
    return !member.persistence.accepts(crowdState.time, longer / crowdState.bodies.radii[member.slot])
  }

  private *pathFor(member: Member, router: Router): Work<WaypointPath | undefined> {
    const { crowdState } = this
    const { goal } = router
    const { mind, barredLinks } = member
    const from = crowdState.positionOf(member)
    const exact = (barred?: readonly number[]): Router => new Router(crowdState.footingOf(member), goal, false, barred)
    const isThere = goal === member.goal && pointInReach(member, from) !== undefined
    if (mind !== undefined && !isThere && !member.takesShortest) {
      const stretch = yield* this.nextStretch(member, mind, exact())
      if (stretch !== undefined) return stretch
    }
    member.journey = undefined
    if (isThere) return splicedPath([from, from])
    const byOtherLinks = barredLinks.length > 0 ? yield* exact(barredLinks).pathFrom(from) : undefined
    const path = byOtherLinks ?? (yield* router.pathFrom(from))
    const isExact = router.footing.radius === crowdState.bodies.radii[member.slot]
    return path ?? (isExact ? undefined : yield* exact().pathFrom(from))
  }

  /** `undefined` if the mind knows no way, though its body may have one. */
  private *nextStretch(member: Member, mind: Mind, router: Router): Work<WaypointPath | undefined> {
    const { crowdState } = this
    const { goal, footing } = router
    let { journey } = member
    if (journey?.status !== 'walking' && member.wantsStretch && goal.equals(member.journeyGoal)) return undefined
    const goesOn = journey !== undefined && member.wantsStretch && this.journeyServes(member, goal)
    if (journey === undefined || !goesOn) {
      // A mind plans for its species' width, which may be more than this body's.
      const radius = Math.max(footing.radius, mind.species.width / 2 / crowdState.world.metersPerUnit)
      const from = new CrowdFooting(footing.crowdFilter, radius).beside(crowdState.positionOf(member))
      const spots = yield* router.findSpots()
      // The spot nearest to a goal in a wall may lie on the wall's far side.
      const isAside = router.looksAcross || (goal.within > 0 && !goal.points.every((point) => spots.includes(point)))
      const other = from && isAside ? yield* router.approach(from) : undefined
      if (other !== undefined) spots.push(other)
      if (from === undefined || spots.length === 0) return undefined
      // The member keeps it from now on, so that its thinking outlasts an edit.
      journey = mind.journey(from, spots)
      Object.assign(member, { journey, journeyGoal: goal, wantsStretch: true, pathJourney: undefined })
    }
    let stretch = journey.advance(WORK_PER_THOUGHT)
    for (; stretch === undefined; stretch = journey.advance(WORK_PER_THOUGHT)) yield 0
    const isStuck = journey.status !== 'walking' && journey.status !== 'found' && stretch.length === 0
    if (isStuck && goal.equals(member.journeyGoal)) return undefined
    const path = waypointPathOf(stretch, false, member.crowdFilter)
    const before: Point[] =
      member.pathJourney === journey && member.path ? pointsLeft({ path: member.path, at: member.at }) : []
    member.pathJourney = journey
    return before.length > 0 && member.path?.link === undefined
      ? { ...splicedPath([crowdState.positionOf(member), ...before], path, STRIDE), isDetour: false }
      : path
  }

  /** A mind's plan is dear, so it keeps one for as long as that leads nearly to its goal. */
  private journeyServes(member: Member, goal: Goal): boolean {
    return member.journey?.status === 'walking' && this.isNear(member, goal, member.journeyGoal)
  }
}

function differsByAtMost({ points }: Goal, other: Goal | undefined, mostAt: (point: Point) => number): boolean {
  if (other?.points.length !== points.length) return false
  return points.every(
    (point, at) => point.floor === other.points[at].floor && distanceBetween(point, other.points[at]) <= mostAt(point),
  )
}
