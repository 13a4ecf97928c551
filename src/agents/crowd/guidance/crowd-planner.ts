/** Gives each member that needs one a path: the shortest, or the next stretch of its mind's way. */

import type { Archive, Transfer } from '../../../base/archive.js'
import { hypot } from '../../../base/math.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Mind } from '../../../mind/mind.js'
import type { Goal } from '../../goal.js'
import { isFixed } from '../bodies.js'
import type { Edits } from '../crowd-filter.js'
import type { CrowdState } from '../crowd-state.js'
import { CrowdFooting } from '../footing.js'
import { Track } from '../jams/track.js'
import type { Member } from '../member.js'
import { pointInReach } from './homes.js'
import { ONWARD, pointsLeft, STRIDE, splicedPath, type WaypointPath, wayLeft, waypointPathOf } from './path.js'
import { PlanQueue, type PlanTask, type TaskWorker } from './plan-queue.js'
import { Router } from './router.js'
import { Routers } from './routers.js'
import { Tariff } from './tariff.js'

/** How many strides a mind takes in one task, and their price. */
const STRIDES = 8
const WORK_OF_STRIDES = 100 * WORK_PER_MICROSECOND
/** As shares of the way to a goal: a move of it that is not worth a new plan, and one that is not worth giving up a detour. */
const SLIGHT = 0.1
const MODERATE = 0.6
/** In seconds: how long one whose detours come to nothing keeps to the shortest way, so that it asks for room instead. */
const CIRCLING_PAUSE = 6

export class CrowdPlanner implements TaskWorker {
  readonly queue = new PlanQueue(this, (member) => this.crowdState.positionOf(member))
  private readonly tariff: Tariff
  private readonly routers: Routers

  constructor(private readonly crowdState: CrowdState) {
    this.tariff = new Tariff(crowdState.world.state)
    this.routers = new Routers(this.tariff)
  }

  takeEdits(edits: Iterable<Edits>): void {
    this.queue.reset()
    this.routers.clear()
    for (const { walls } of edits) this.tariff.forget(walls)
  }

  transfer(archive: Archive, transferMember: Transfer<Member>): void {
    this.queue.transfer(archive, transferMember)
    this.routers.transfer(archive)
    this.tariff.transfer(archive)
  }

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

  begin(task: PlanTask, shares: boolean): number {
    const { member } = task
    if (!goesByMind(member)) return this.routers.begin(task, shares)
    const trip = member.journey?.walk.pendingTrip
    return trip === undefined ? WORK_OF_STRIDES : this.tariff.ofTrip('mind', member, trip.from, trip.goals)
  }

  workAhead(task: PlanTask, limit: number): void {
    if (goesByMind(task.member)) task.member.journey?.walk.thinkAhead(limit)
    else this.routers.workAhead(task, limit)
  }

  /** One who is on a link plans when it comes out. */
  finish(task: PlanTask): { isServed: boolean; surcharge: number } {
    const { member, goal } = task
    if (member.transit !== undefined) {
      member.path = undefined
      return { isServed: true, surcharge: 0 }
    }
    const path = member.buriedAmong === undefined ? this.pathFor(task) : undefined
    if (path === 'thinking') return { isServed: false, surcharge: 0 }
    const surcharge = member.journey === undefined ? this.routers.surchargeOf(task, path) : 0
    if (path === undefined || !(this.keepsDetour(member, goal, path) || this.refuses(member, goal, path))) {
      member.pathGoal = member.journey === undefined ? goal : member.journeyGoal
      if (path === undefined) this.crowdState.halt(member, 'waiting')
      else this.take(member, path)
    }
    return { isServed: true, surcharge }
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

  private pathFor(task: PlanTask): WaypointPath | 'thinking' | undefined {
    const { crowdState } = this
    const { member, goal, from } = task
    const { barredLinks } = member
    const here = crowdState.positionOf(member)
    const exact = (barred?: readonly number[]): Router => new Router(crowdState.footingOf(member), goal, false, barred)
    const isThere = goal === member.goal && pointInReach(member, here) !== undefined
    const stretch = goesByMind(member) && !isThere ? this.nextStretch(member, goal, exact) : undefined
    if (stretch !== undefined) return stretch
    member.journey = undefined
    if (isThere) return splicedPath([here, here])
    const path = (barredLinks.length > 0 ? exact(barredLinks).pathFrom(from) : undefined) ?? this.routers.pathOf(task)
    return path ?? (member.routeRadius === crowdState.bodies.radii[member.slot] ? undefined : exact().pathFrom(from))
  }

  /** `undefined` if the mind knows no way, though its body may have one. */
  private nextStretch(member: Member, goal: Goal, exact: () => Router): WaypointPath | 'thinking' | undefined {
    const { crowdState } = this
    const mind = member.mind as Mind
    let { journey } = member
    if (journey?.status !== 'walking' && member.wantsStretch && goal.equals(member.journeyGoal)) return undefined
    const goesOn = journey !== undefined && member.wantsStretch && this.journeyServes(member, goal)
    if (journey === undefined || !goesOn) {
      // A mind plans for its species' width, which may be more than this body's.
      const radius = Math.max(member.settings.radius, mind.species.width / 2 / crowdState.world.metersPerUnit)
      const from = new CrowdFooting(member.crowdFilter, radius).beside(crowdState.positionOf(member))
      const spots = from === undefined ? [] : exact().endsFrom(from)
      if (from === undefined || spots.length === 0) return undefined
      journey = mind.journeyOnBudget(from, spots)
      Object.assign(member, { journey, journeyGoal: goal, wantsStretch: true, pathJourney: undefined })
    }
    const stretch = journey.advance(STRIDES)
    if (stretch === undefined) return 'thinking'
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

function goesByMind({ mind, takesShortest }: Member): boolean {
  return mind !== undefined && !takesShortest
}

function differsByAtMost({ points }: Goal, other: Goal | undefined, mostAt: (point: Point) => number): boolean {
  if (other?.points.length !== points.length) return false
  return points.every(
    (point, at) => point.floor === other.points[at].floor && distanceBetween(point, other.points[at]) <= mostAt(point),
  )
}
