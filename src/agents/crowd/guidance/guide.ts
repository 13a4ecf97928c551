/** Gives each member a way, and notices when it has arrived or lost that way. */

import { WORK_PER_MICROSECOND, type Work } from '../../../base/work.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import type { Mind } from '../../../mind/mind.js'
import { seesOnFloor } from '../../../nav/walls/line-of-sight.js'
import type { AgentState } from '../../agent-state.js'
import type { Goal } from '../../goal.js'
import { AWAY, STEERED } from '../bodies.js'
import type { CrowdFilter, Edits } from '../crowd-filter.js'
import type { CrowdState } from '../crowd-state.js'
import type { Member } from '../member.js'
import { ArrivalGroups } from './arrival-groups.js'
import { giveWay } from './giving-way.js'
import { REST, STRIDE, type WaypointPath, waypointPathOf } from './path.js'
import { PlanQueue } from './plan-queue.js'
import { ON_GOAL, PreferredVelocity } from './preferred-velocity.js'
import { Router } from './router.js'
import { isWedged } from './sidestep.js'
import { isGoalTouched, isWayTouched } from './touched.js'

/** How long a mind thinks between two looks at the budget. */
const WORK_PER_THOUGHT = 100 * WORK_PER_MICROSECOND
/** In seconds: how often a body checks that its next waypoint is in sight. */
const CHECK_INTERVAL = 0.5
/** Spreads the checks of a crowd over that interval. */
const GOLDEN_SHARE = 0.618034
/** In radii: how near counts as at the end of a link or of a mind's stretch. */
const AT_END = 2
/** A body is held up if, between two checks, it gains less than this share of its radius and of what it could walk. */
const HEADWAY = 0.25
/** As a share of the way that it wished to go between two checks: one who gains less is shoving. */
const SHOVING = 0.4
/** A goal is being chased if it has moved since so many seconds ago, by no more than so many radii or this share of the way. */
const CHASE_INTERVAL = 0.25
const CHASE_STRIDE = 4
const SLIGHT = 0.1

export class Guide {
  time = 0
  private readonly queue = new PlanQueue((member, router) => this.serve(member, router))
  private readonly preferredVelocities: PreferredVelocity
  private readonly arrivalGroups = new ArrivalGroups()

  constructor(private readonly crowdState: CrowdState) {
    this.preferredVelocities = new PreferredVelocity(crowdState)
  }

  /** The way that it has is kept until there is a new one, so that a chase does not stutter. */
  setGoal(member: Member, goal: Goal | undefined): void {
    const { goal: before, orderedAt, state } = member
    if (goal === before || goal?.equals(before)) return
    this.arrivalGroups.leave(member)
    member.goal = goal
    member.orderedAt = this.time
    member.retreats = 0
    if (goal === undefined) {
      this.queue.withdraw(member)
      this.halt(member, 'idle')
    } else if (state === 'arrived' && this.isWithin(member, goal)) this.arrivalGroups.join(member)
    else if (this.time - orderedAt > CHASE_INTERVAL || !this.isNear(member, goal, before, CHASE_STRIDE)) {
      member.retreat = undefined
      this.setOut(member)
      this.queue.order(member)
    } else if (member.path === undefined || !this.isNear(member, goal, member.pathGoal, 0)) this.replan(member)
  }

  /** After it was moved from outside. */
  restart(member: Member): void {
    this.queue.withdraw(member)
    member.home = undefined
    member.path = undefined
    member.retreat = undefined
    member.journey = undefined
    if (member.goal === undefined) return
    this.arrivalGroups.leave(member)
    this.setOut(member)
    this.queue.hurry(member)
  }

  takeEdits(byFilter: ReadonlyMap<CrowdFilter, Edits>): void {
    this.queue.reset()
    for (const member of this.crowdState.members) {
      const edits = byFilter.get(member.crowdFilter)
      if (edits === undefined) continue
      const hasMoved = this.crowdState.stepAside(member, edits)
      const { goal, path, state } = member
      const isAtGoal = isGoalTouched(this.crowdState, member, edits)
      if (hasMoved || isAtGoal) member.home = undefined
      // A mind finds out about a change only by seeing it.
      if (goal === undefined || (member.journey !== undefined && path !== undefined)) continue
      if (state === 'arrived') {
        if (!isAtGoal || this.canStandAt(member, goal)) continue
        this.arrivalGroups.leave(member)
        this.replan(member)
      } else if (
        hasMoved ||
        (state === 'waiting' ? edits.mayOpen : isAtGoal || isWayTouched(this.crowdState, member, edits))
      )
        this.replan(member)
    }
  }

  plan(seconds: number): void {
    this.queue.work(seconds, this.crowdState.members.length)
  }

  wish(seconds: number): void {
    const { members, bodies } = this.crowdState
    for (let slot = 0; slot < members.length; slot++) {
      const member = members[slot]
      if (member.transit !== undefined && this.time >= member.transit.until) this.comeOut(member, member.transit.to)
      if (bodies.kinds[slot] === STEERED || bodies.grounds[slot] === AWAY) continue
      if (member.retreat !== undefined) this.preferredVelocities.giveWay(member, member.retreat, seconds)
      else if (member.path !== undefined) this.preferredVelocities.follow(member, member.path, seconds)
      else this.preferredVelocities.stand(member, seconds)
    }
  }

  /** After the bodies have moved. */
  review(): void {
    const { members, bodies } = this.crowdState
    for (let slot = 0; slot < members.length; slot++) {
      const member = members[slot]
      const { path, retreat } = member
      if (retreat !== undefined && this.time >= retreat.until) this.endRetreat(member)
      if (path === undefined || retreat !== undefined || bodies.grounds[slot] === AWAY) continue
      if (member.at + STRIDE === path.waypoints.length || member.within > 0) this.reviewEnd(member, path)
      if (this.time >= member.checksAt && member.path === path && member.transit === undefined) this.check(member, path)
    }
  }

  private reviewEnd(member: Member, { waypoints, link }: WaypointPath): void {
    const { positions, radii, remaining } = this.crowdState.bodies
    const { slot, goal, journey } = member
    if (goal !== undefined && member.within > 0 && this.isWithin(member, goal)) {
      this.arrive(member, undefined)
      return
    }
    if (member.at + STRIDE < waypoints.length || remaining[slot] < 0) return
    const [x, y] = [waypoints[member.at], waypoints[member.at + 1]]
    const goesOn = link !== undefined || journey?.status === 'walking'
    const reach = (goesOn ? AT_END : ON_GOAL) * radii[slot]
    if ((x - positions[2 * slot]) ** 2 + (y - positions[2 * slot + 1]) ** 2 > reach * reach) return
    member.isAtStretchEnd = true
    if (link !== undefined) this.goIn(member, link)
    else if (goesOn || !goal?.equals(member.pathGoal)) this.queue.hurry(member)
    else if (journey !== undefined && journey.status !== 'found') this.halt(member, 'waiting')
    else this.arrive(member, { x, y })
  }

  /** Others may have pushed it round a corner, or may stand on its goal. */
  private check(member: Member, { waypoints, link }: WaypointPath): void {
    const { crowdState } = this
    const { slot, at, goal } = member
    const { x, y } = crowdState.positionOf(member)
    const remaining = crowdState.bodies.remaining[slot]
    const radius = crowdState.bodies.radii[slot]
    member.checksAt = this.time + CHECK_INTERVAL
    const isHeldUp =
      remaining > member.leastRemaining - HEADWAY * Math.min(radius, crowdState.bodies.speeds[slot] * CHECK_INTERVAL)
    // One who only shoves its way into those who stand at its goal has come far enough.
    const wish = Math.sqrt(
      crowdState.bodies.preferredVelocities[2 * slot] ** 2 + crowdState.bodies.preferredVelocities[2 * slot + 1] ** 2,
    )
    const isShoving =
      member.leastRemaining - remaining < SHOVING * wish * CHECK_INTERVAL && this.arrivalGroups.isAt(goal)
    // The first check on a new path has nothing to compare with.
    if (member.leastRemaining < Infinity) member.heldChecks = isHeldUp ? member.heldChecks + 1 : 0
    member.leastRemaining = Math.min(member.leastRemaining, remaining)
    const isLastWalk = link === undefined && member.journey?.status !== 'walking' && goal?.equals(member.pathGoal)
    if ((isHeldUp || isShoving) && isLastWalk && remaining < this.arrivalGroups.reachAround(goal, radius)) {
      this.arrive(
        member,
        remaining < AT_END * radius
          ? { x: waypoints[waypoints.length - STRIDE], y: waypoints[waypoints.length - STRIDE + 1] }
          : undefined,
      )
      return
    }
    if (isHeldUp && giveWay(crowdState, member, this.time)) return
    if (isHeldUp && this.hasLostWay(member, x, y, waypoints[at], waypoints[at + 1])) {
      member.leastRemaining = Infinity
      this.queue.request(member)
    } else if (goal !== undefined && !goal.equals(member.pathGoal) && !this.journeyServes(member, goal))
      this.queue.request(member)
  }

  private endRetreat(member: Member): void {
    member.retreat = undefined
    member.heldChecks = 0
    member.leastRemaining = Infinity
    this.queue.request(member)
  }

  /** A mind's plan is dear, so it keeps one for as long as that leads nearly to its goal. */
  private journeyServes(member: Member, goal: Goal): boolean {
    return member.journey?.status === 'walking' && this.isNear(member, goal, member.journeyGoal, 0)
  }

  /** Whether a wall hides its waypoint, or it sees that through a gap too narrow for it. */
  private hasLostWay(member: Member, x: number, y: number, toX: number, toY: number): boolean {
    const walls = this.crowdState.wallsOf(member)
    const radius = this.crowdState.bodies.radii[member.slot]
    return !walls.sees(x, y, toX, toY) || isWedged(walls, x, y, Math.atan2(toY - y, toX - x), radius)
  }

  private canStandAt(member: Member, { points, within }: Goal): boolean {
    const footing = this.crowdState.footingOf(member)
    return points.some((point) => footing.atGoal(point, within) !== undefined)
  }

  /** Whether a goal lies where another does, but for so many radii or a slight share of the way to it. */
  private isNear({ slot }: Member, { points }: Goal, other: Goal | undefined, radii: number): boolean {
    if (other?.points.length !== points.length) return false
    const { positions, radii: own } = this.crowdState.bodies
    return points.every((point, at) => {
      const way = Math.sqrt((point.x - positions[2 * slot]) ** 2 + (point.y - positions[2 * slot + 1]) ** 2)
      const before = other.points[at]
      return point.floor === before.floor && distanceBetween(point, before) <= Math.max(radii * own[slot], SLIGHT * way)
    })
  }

  private isWithin(member: Member, { points, within }: Goal): boolean {
    const { positions } = this.crowdState.bodies
    const { floor, slot } = member
    for (const point of points) {
      if ((point.x - positions[2 * slot]) ** 2 + (point.y - positions[2 * slot + 1]) ** 2 > within * within) continue
      if (point.floor !== floor.name || !floor.contains(point)) continue
      if (floor.indexAt(point) < 0 || seesOnFloor(floor, point, this.crowdState.positionOf(member))) return true
    }
    return false
  }

  /** One who is on a link plans when it comes out. */
  private *serve(member: Member, router: Router): Work<void> {
    const { goal } = router
    if (member.transit !== undefined) {
      member.path = undefined
      return
    }
    const from = this.crowdState.positionOf(member)
    const exact = (): Router => new Router(this.crowdState.footingOf(member), goal, false)
    let path: WaypointPath | undefined
    if (member.mind !== undefined) path = yield* this.nextStretch(member, member.mind, exact())
    else {
      path = yield* router.pathFrom(from)
      if (router.footing.radius !== this.crowdState.bodies.radii[member.slot]) path ??= yield* exact().pathFrom(from)
    }
    member.pathGoal = member.journey === undefined ? goal : member.journeyGoal
    this.take(member, path)
  }

  private *nextStretch(member: Member, mind: Mind, router: Router): Work<WaypointPath | undefined> {
    const { goal, footing } = router
    let { journey } = member
    if (journey === undefined || !member.isAtStretchEnd || !this.journeyServes(member, goal)) {
      const from = footing.near(this.crowdState.positionOf(member))
      const spots = yield* router.findSpots()
      // The spot nearest to a goal in a wall may lie on the wall's far side.
      const isAside = goal.within > 0 && !goal.points.every((point) => spots.includes(point))
      const other = from && isAside ? yield* router.approach(from) : undefined
      if (other !== undefined) spots.push(other)
      if (from === undefined || spots.length === 0) return undefined
      // The member keeps it from now on, so that its thinking outlasts an edit.
      journey = mind.journey(from, spots)
      member.journey = journey
      member.journeyGoal = goal
      member.isAtStretchEnd = true
    }
    let stretch = journey.advance(WORK_PER_THOUGHT)
    for (; stretch === undefined; stretch = journey.advance(WORK_PER_THOUGHT)) yield 0
    const isStuck = journey.status === 'unreachable' && stretch.length === 0 && goal.equals(member.journeyGoal)
    return isStuck ? undefined : waypointPathOf(stretch, false, member.crowdFilter)
  }

  private take(member: Member, path: WaypointPath | undefined): void {
    if (path === undefined) {
      this.halt(member, 'waiting')
      return
    }
    this.crowdState.table.setState(member, 'moving')
    member.path = path
    member.at = STRIDE
    member.isAtStretchEnd = false
    member.home = undefined
    member.leastRemaining = Infinity
    member.checksAt = this.time + CHECK_INTERVAL * ((member.id * GOLDEN_SHARE) % 1)
    this.crowdState.bodies.remaining[member.slot] = path.waypoints[REST]
  }

  private goIn(member: Member, { taken, to, onward }: NonNullable<WaypointPath['link']>): void {
    const { bodies, world } = this.crowdState
    const link = world.state.links.byId.get(taken.id)
    if (!link?.open) {
      this.restart(member)
      return
    }
    // What is being planned for it starts on this side, so it plans anew on the other.
    const mustPlan = this.queue.has(member)
    this.queue.withdraw(member)
    this.take(member, onward)
    if (mustPlan) member.path = undefined
    member.transit = { to, until: this.time + link.cost / bodies.speeds[member.slot] }
    bodies.grounds[member.slot] = AWAY
    bodies.velocities.fill(0, 2 * member.slot, 2 * member.slot + 2)
  }

  private comeOut(member: Member, to: Point): void {
    member.transit = undefined
    this.crowdState.setDown(member, to)
    if (member.path === undefined) this.restart(member)
  }

  private setOut(member: Member): void {
    if (member.state !== 'waiting') member.state = 'moving'
    member.home = undefined
  }

  private replan(member: Member): void {
    this.setOut(member)
    if (member.path === undefined && member.state === 'moving') this.queue.hurry(member)
    else this.queue.request(member)
  }

  private arrive(member: Member, home: Point | undefined): void {
    this.queue.withdraw(member)
    this.halt(member, 'arrived')
    member.home = home
    this.arrivalGroups.join(member)
  }

  private halt(member: Member, state: AgentState): void {
    this.crowdState.table.setState(member, state)
    member.path = undefined
    member.retreat = undefined
    member.journey = undefined
    member.home = undefined
  }
}
