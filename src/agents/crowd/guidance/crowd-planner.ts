/** Gives each member that needs one a path: the shortest, or the next stretch of its mind's way. */
import { WORK_PER_MICROSECOND, type Work } from '../../../base/work.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Mind } from '../../../mind/mind.js'
import type { Goal } from '../../goal.js'
import type { CrowdState } from '../crowd-state.js'
import { CrowdFooting } from '../footing.js'
import type { Member } from '../member.js'
import { pointInReach } from './homes.js'
import { pointsLeft, REST, STRIDE, splicedPath, type WaypointPath, wayLeft, waypointPathOf } from './path.js'
import { PlanQueue } from './plan-queue.js'
import { Router } from './router.js'

/** How long a mind thinks between two looks at the budget. */
const WORK_PER_THOUGHT = 100 * WORK_PER_MICROSECOND
/** As shares of the way to a goal: a move of it that is not worth a new plan, and one that is not worth giving up a detour. */
const SLIGHT = 0.1
const MODERATE = 0.3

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

  /** Whether a goal lies where another does, but for so many radii or a share of the way to it. */
  isNear({ slot }: Member, { points }: Goal, other: Goal | undefined, radii = 0, share = SLIGHT): boolean {
    if (other?.points.length !== points.length) return false
    const { positions, radii: own } = this.crowdState.bodies
    return points.every((point, at) => {
      const way = Math.sqrt((point.x - positions[2 * slot]) ** 2 + (point.y - positions[2 * slot + 1]) ** 2)
      const before = other.points[at]
      return point.floor === before.floor && distanceBetween(point, before) <= Math.max(radii * own[slot], share * way)
    })
  }

  take(member: Member, path: WaypointPath): void {
    const { crowdState } = this
    const { path: old, at, progress, yielding } = member
    if (old !== undefined) {
      progress.changePath(path.waypoints[REST] - wayLeft(crowdState.positionOf(member), { path: old, at }))
      if (old.isDetour && !path.isDetour) progress.detoursAt = 0
    } else if (yielding === undefined) {
      progress.begin(crowdState.time)
      crowdState.setState(member, 'moving')
    }
    member.path = path
    member.at = STRIDE
    member.wantsStretch = false
  }

  /** One who is on a link plans when it comes out. */
  private *serve(member: Member, router: Router): Work<void> {
    const { goal } = router
    if (member.transit !== undefined) {
      member.path = undefined
      return
    }
    if (this.keepsDetour(member, goal)) return
    const path = member.buriedAmong === undefined ? yield* this.pathFor(member, router) : undefined
    if (path !== undefined && this.holdsOut(member, goal, path)) return
    member.pathGoal = member.journey === undefined ? goal : member.journeyGoal
    if (path === undefined) this.crowdState.halt(member, 'waiting')
    else this.take(member, path)
  }

  /** The shortest way to a goal that has moved would only lead it back to what it is going round. */
  private keepsDetour(member: Member, goal: Goal): boolean {
    const { path, pathGoal, progress } = member
    if (!path?.isDetour || member.wantsStretch || progress.slowChecks > 0 || goal.equals(pathGoal)) return false
    return this.isNear(member, goal, pathGoal, 0, MODERATE)
  }

  private holdsOut(member: Member, goal: Goal, path: WaypointPath): boolean {
    const { crowdState } = this
    const { path: old, at } = member
    if (old === undefined || old.isDetour || member.journey !== undefined || !goal.equals(member.pathGoal)) return false
    const longer = path.waypoints[REST] - wayLeft(crowdState.positionOf(member), { path: old, at })
    return !member.resolve.accepts(crowdState.time, longer / crowdState.bodies.radii[member.slot])
  }

  private *pathFor(member: Member, router: Router): Work<WaypointPath | undefined> {
    const { crowdState } = this
    const { goal } = router
    const { mind, barredLinks } = member
    const from = crowdState.positionOf(member)
    const exact = (barred?: readonly number[]): Router => new Router(crowdState.footingOf(member), goal, false, barred)
    const isThere = goal === member.goal && pointInReach(member, from) !== undefined
    if (mind !== undefined && !isThere && !member.needsMap) {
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
      const isAside = goal.within > 0 && !goal.points.every((point) => spots.includes(point))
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
