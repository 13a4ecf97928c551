/** Gives each member a way, and notices when it has arrived or lost that way. */
import type { Point } from '../../../geometry/point.js'
import { seesOnFloor } from '../../../nav/walls/line-of-sight.js'
import type { AgentEvent, AgentState } from '../../agent-state.js'
import { AWAY, STEERED } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import type { CrowdGoal } from '../goal.js'
import type { Member } from '../member.js'
import { ArrivalGroups } from './arrival-groups.js'
import { REST, STRIDE, type WaypointPath, waypointPathOf } from './path.js'
import { PlanQueue } from './plan-queue.js'
import { ON_GOAL, PreferredVelocity } from './preferred-velocity.js'
import { Router } from './router.js'

/** In corners expanded: the planning that each second of a crowd's time allows. At 60 steps a second, a few ms of each. */
const WORK_PER_SECOND = 200_000
/** The same for each agent of a very large crowd, whose steps are long anyway. */
const WORK_PER_AGENT = 15
const WORK_PER_CHOICE = 1000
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

export class Guide {
  time = 0
  events: AgentEvent[] = []
  private readonly dispatcher: PlanQueue
  private readonly preferredVelocities: PreferredVelocity
  private readonly arrivalGroups = new ArrivalGroups()

  constructor(private readonly crowdState: CrowdState) {
    this.preferredVelocities = new PreferredVelocity(crowdState)
    this.dispatcher = new PlanQueue({
      crowdFilterOf: (member) => crowdState.crowdFilterOf(member),
      serve: (member, goal, router) => this.serve(member, goal, router),
    })
  }

  /** The way that it has is kept until there is a new one, so that a chase does not stutter. */
  setGoal(member: Member, goal: CrowdGoal | undefined): void {
    if (goal === member.goal || goal?.equals(member.goal)) return
    const wasThere = member.state === 'arrived'
    this.arrivalGroups.leave(member)
    member.goal = goal
    member.journey = undefined
    if (goal === undefined) this.halt(member, 'idle')
    else if (!wasThere || !this.isWithin(member, goal)) this.replan(member)
    else this.arrivalGroups.join(member)
  }

  /** After it was moved from outside, or the world has changed. */
  restart(member: Member, hasMoved: boolean): void {
    member.home = undefined
    if (hasMoved) {
      member.path = undefined
      member.journey = undefined
    }
    if (member.goal === undefined || (!hasMoved && this.staysArrived(member, member.goal))) return
    this.arrivalGroups.leave(member)
    // A mind finds out about a change only by seeing it.
    if (member.journey === undefined || member.path === undefined) this.replan(member)
  }

  takeEdits(): void {
    this.dispatcher.reset()
    for (const member of this.crowdState.members) this.restart(member, false)
  }

  plan(seconds: number): void {
    this.dispatcher.work(Math.max(WORK_PER_SECOND, WORK_PER_AGENT * this.crowdState.members.length) * seconds)
  }

  wish(seconds: number): void {
    const { members, bodies } = this.crowdState
    for (let slot = 0; slot < members.length; slot++) {
      const member = members[slot]
      if (member.transit !== undefined && this.time >= member.transit.until) this.comeOut(member, member.transit.to)
      if (bodies.kinds[slot] === STEERED || bodies.grounds[slot] === AWAY) continue
      if (member.path !== undefined) this.preferredVelocities.follow(member, member.path, seconds)
      else this.preferredVelocities.stand(member, seconds)
    }
  }

  /** After the bodies have moved. */
  review(): void {
    const { members, bodies } = this.crowdState
    for (let slot = 0; slot < members.length; slot++) {
      const member = members[slot]
      const { path } = member
      if (path === undefined || bodies.grounds[slot] === AWAY) continue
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
    if (link !== undefined) this.goIn(member, link)
    else if (goesOn) this.takeStretch(member)
    else if (journey !== undefined && journey.status !== 'found') this.halt(member, 'waiting')
    else if (goal?.equals(member.pathGoal)) this.arrive(member, { x, y })
    else member.path = undefined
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
    member.leastRemaining = Math.min(member.leastRemaining, remaining)
    if ((isHeldUp || isShoving) && link === undefined && remaining < this.arrivalGroups.reachAround(goal, radius)) {
      this.arrive(
        member,
        remaining < AT_END * radius
          ? { x: waypoints[waypoints.length - STRIDE], y: waypoints[waypoints.length - STRIDE + 1] }
          : undefined,
      )
      return
    }
    if (!isHeldUp) return
    const barriers =
      crowdState.exactTravelerOf(member) === crowdState.crowdFilterOf(member)
        ? crowdState.crowdFilterOf(member).barriersOn(member.floor)
        : crowdState.wallsOf(member)
    if (barriers.sees(x, y, waypoints[at], waypoints[at + 1])) return
    member.leastRemaining = Infinity
    member.journey = undefined
    this.dispatcher.request(member)
  }

  /** Unless its goal was built over. */
  private staysArrived(member: Member, { points, within }: CrowdGoal): boolean {
    if (member.state !== 'arrived') return false
    const crowdFilter = this.crowdState.exactTravelerOf(member)
    return points.some((point) => crowdFilter.standingAt(point, within) !== undefined)
  }

  private isWithin(member: Member, { points, within }: CrowdGoal): boolean {
    const { positions } = this.crowdState.bodies
    const { floor, slot } = member
    for (const point of points) {
      if ((point.x - positions[2 * slot]) ** 2 + (point.y - positions[2 * slot + 1]) ** 2 > within * within) continue
      if (point.floor !== floor.name || !floor.contains(point)) continue
      if (floor.indexAt(point) < 0 || seesOnFloor(floor, point, this.crowdState.positionOf(member))) return true
    }
    return false
  }

  private serve(member: Member, goal: CrowdGoal, router: () => Router): number {
    const { crowdState } = this
    if (member.state === 'arrived') return 0
    if (member.transit !== undefined) {
      member.path = undefined
      return 0
    }
    const from = crowdState.positionOf(member)
    const exact = crowdState.exactTravelerOf(member)
    member.pathGoal = goal
    if (member.mind !== undefined) {
      const spots = goal.points.flatMap((point) => exact.standingAt(point, goal.within) ?? [])
      // The spot nearest to a goal in a wall may lie on the wall's far side.
      if (goal.within > 0 && !goal.points.every((point) => spots.includes(point)))
        spots.push(...exact.approach(from, goal).points.slice(-1))
      const footing = exact.footingNear(from)
      member.journey = footing && spots.length > 0 ? member.mind.journey(footing, spots) : undefined
      this.takeStretch(member)
      return WORK_PER_CHOICE
    }
    const path = router().pathFrom(from)
    const isShared = exact !== crowdState.crowdFilterOf(member)
    this.take(member, path ?? (isShared ? new Router(exact, goal).pathFrom(from) : undefined))
    return 0
  }

  private takeStretch(member: Member): void {
    const stretch = member.journey?.step()
    const isOver = member.journey?.status === 'unreachable' && stretch?.length === 0
    this.take(member, stretch === undefined || isOver ? undefined : waypointPathOf(stretch, false))
  }

  private take(member: Member, path: WaypointPath | undefined): void {
    if (path === undefined) {
      this.halt(member, 'waiting')
      return
    }
    if (member.state === 'waiting') this.events.push({ type: 'resumed', id: member.id })
    member.state = 'moving'
    member.path = path
    member.at = STRIDE
    member.home = undefined
    member.leastRemaining = Infinity
    member.checksAt = this.time + CHECK_INTERVAL * ((member.id * GOLDEN_SHARE) % 1)
    this.crowdState.bodies.remaining[member.slot] = path.waypoints[REST]
  }

  private goIn(member: Member, { id, to, onward }: NonNullable<WaypointPath['link']>): void {
    const { bodies, world } = this.crowdState
    const link = world.state.links.byId.get(id)
    if (!link?.open) {
      this.restart(member, true)
      return
    }
    this.take(member, onward)
    member.transit = { to, until: this.time + link.cost / bodies.speeds[member.slot] }
    bodies.grounds[member.slot] = AWAY
    bodies.velocities.fill(0, 2 * member.slot, 2 * member.slot + 2)
  }

  private comeOut(member: Member, to: Point): void {
    member.transit = undefined
    this.crowdState.setDown(member, to)
    if (member.path === undefined && member.goal !== undefined) this.replan(member)
  }

  private replan(member: Member): void {
    if (member.state !== 'waiting') member.state = 'moving'
    member.home = undefined
    this.dispatcher.request(member)
  }

  private arrive(member: Member, home: Point | undefined): void {
    this.halt(member, 'arrived')
    member.home = home
    this.arrivalGroups.join(member)
    this.events.push({ type: 'arrived', id: member.id })
  }

  private halt(member: Member, state: AgentState): void {
    if (state === 'waiting' && member.state !== 'waiting') this.events.push({ type: 'blocked', id: member.id })
    member.state = state
    member.path = undefined
    member.journey = undefined
    member.home = undefined
  }
}
