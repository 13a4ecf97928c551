/** Sends each member on its way, and notices when it has arrived, is not getting on, or has lost that way. */

import type { Archive, Transfer } from '../../../base/archive.js'
import { atan2, hypot, squaredHypot } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import { discPasses } from '../../../nav/walls/disc-fits.js'
import type { Goal } from '../../goal.js'
import type { AgentSettings } from '../agent-options.js'
import { AWAY, isFixed, STEERED } from '../bodies.js'
import type { CrowdFilter, Edits } from '../crowd-filter.js'
import type { CrowdState } from '../crowd-state.js'
import { Jams } from '../jams/jams.js'
import { CHECK_INTERVAL, MOST_SECONDS_HELD } from '../jams/progress.js'
import { Roadmap } from '../jams/roadmap.js'
import { Track } from '../jams/track.js'
import type { Home, Member, Yielding } from '../member.js'
import { CrowdPlanner } from './crowd-planner.js'
import { Homes, NEAR_SPOT } from './homes.js'
import { holdAtOneWaySteps } from './one-way.js'
import { pointOf, STRIDE, splicedPath, type WaypointPath, wayLeft } from './path.js'
import { ON_GOAL, PreferredVelocity } from './preferred-velocity.js'
import { isWedged } from './sidestep.js'
import { isGoalTouched, isViewTouched, isWayTouched } from './touched.js'
import { comeOut, goIn } from './transit.js'

/** In radii: how near counts as at the end of a link or of a mind's stretch. */
const AT_END = 2
/** In radii: one that begins a move farther than this from its waypoint, or its range, does not get there in that move. */
const REVIEW_REACH = AT_END + 2
/** As a share of its wish: a body that has lately gone slower is being jostled. */
const JOSTLED = 0.5
/** In seconds: one who has stayed on one spot for this long is waiting. */
const MOST_SECONDS_STANDING = 5
/** In radii: one who regains lost ground is not waiting if nobody is on this much of its way. */
const OPEN_WAY = 12
/** In checks: one who is held up for this long joins a pack wherever it touches that. */
const STUCK = 4
/** How often a mind loses its way before it goes by the map. Its body may be too wide for the line that it draws. */
const MOST_LOSSES = 3
/** A goal is being chased if it has moved since so many seconds ago, by no more than so many radii. */
const CHASE_INTERVAL = 0.25
const CHASE_STRIDE = 4

export class CrowdGuide {
  private readonly planner: CrowdPlanner
  private readonly preferredVelocities: PreferredVelocity
  private readonly homes: Homes
  private readonly jams: Jams
  private readonly roadmap = new Roadmap()

  constructor(private readonly crowdState: CrowdState) {
    this.planner = new CrowdPlanner(crowdState)
    this.preferredVelocities = new PreferredVelocity(crowdState)
    this.homes = new Homes(crowdState)
    this.jams = new Jams(crowdState, this.planner, this.homes)
  }

  /** The way that it has is kept until there is a new one, so that a chase does not stutter. */
  setGoal(member: Member, goal: Goal | undefined): void {
    const { crowdState, planner, homes } = this
    const { goal: before, orderedAt, home } = member
    if (goal === before || goal?.equals(before)) return
    homes.leave(member)
    homes.count(member, -1)
    member.takeGoal(goal, crowdState.time)
    homes.count(member, 1)
    if (goal === undefined) {
      planner.queue.withdraw(member)
      crowdState.halt(member, 'idle')
      return
    }
    const isFresh = !planner.isNear(member, goal, before, CHASE_STRIDE)
    // What holds it up on the way to one goal does so on the way to another near that.
    if (home !== undefined || (isFresh && !planner.isAlike(member, goal, before))) member.setOut(crowdState.time)
    const stays = home && homes.inReach(member)
    // A goal that keeps shifting a little must not undo a long search again and again.
    const isNewOrder = isFresh || (crowdState.time - orderedAt > CHASE_INTERVAL && !planner.queue.hasOrder(member))
    if (stays !== undefined) this.arrive(member, stays)
    else if (isNewOrder) planner.queue.order(member)
    else if (member.path === undefined || !planner.isNear(member, goal, member.pathGoal)) planner.replan(member)
  }

  /** It keeps the way that it has until there is one for its new body and rules. */
  update(member: Member, settings: AgentSettings, crowdFilter: CrowdFilter): void {
    const { crowdState, planner, homes } = this
    const { settings: before, home } = member
    const isReshaped =
      crowdFilter !== member.crowdFilter || settings.radius !== before.radius || settings.mind !== before.mind
    const isFreed = before.speed === 0 && settings.speed > 0
    homes.leave(member)
    homes.count(member, -1)
    crowdState.refit(member, settings, crowdFilter)
    homes.count(member, 1)
    if (home !== undefined) homes.enter(member, home)
    if (isReshaped) {
      planner.queue.withdraw(member)
      homes.leave(member)
      if (home !== undefined) member.setOut(crowdState.time)
      member.journey = member.pathGoal = undefined
    }
    this.setGoal(member, settings.goal)
    if (member.goal === undefined) {
      if (settings.kind !== STEERED || before.kind !== STEERED) crowdState.halt(member, 'idle')
    } else if (member.buriedAmong !== undefined) crowdState.halt(member, 'waiting')
    else if (member.home === undefined && (isReshaped || isFreed || settings.priority !== before.priority)) {
      member.setOut(crowdState.time)
      if (isReshaped) planner.queue.order(member)
    }
  }

  /** After it was moved from outside. */
  restart(member: Member): void {
    this.planner.queue.withdraw(member)
    this.homes.leave(member)
    member.stop()
    member.isKnownArrived = false
    if (member.goal === undefined) return
    member.setOut(this.crowdState.time)
    this.planner.queue.hurry(member)
  }

  /** For one who was restored with no more than its place, its goal and its state. */
  setOutAnew(member: Member): void {
    const { crowdState } = this
    const { goal, state } = member
    crowdState.setDown(member, crowdState.positionOf(member))
    member.goal = undefined
    this.setGoal(member, goal)
    member.isKnownArrived = state === 'arrived'
  }

  takeEdits(byFilter: ReadonlyMap<CrowdFilter, Edits>): void {
    const { crowdState, planner, homes } = this
    planner.takeEdits(byFilter.values())
    crowdState.bodies.stretchSpeeds.fill(0)
    for (const member of crowdState.members) {
      const edits = byFilter.get(member.crowdFilter)
      if (edits === undefined) continue
      const hasMoved = crowdState.stepAside(member, edits)
      const { goal, path, home } = member
      if (goal === undefined) continue
      const hasNewView = isViewTouched(crowdState, member, edits)
      const isTouched = hasMoved || hasNewView || isGoalTouched(crowdState, member, edits)
      if (member.buriedAmong !== undefined) {
        planner.queue.withdraw(member)
        homes.leave(member)
        crowdState.halt(member, 'waiting')
      } else if (home !== undefined) {
        if (!isTouched || homes.holdsAfterEdit(member, home)) continue
        this.jams.displace(member)
        planner.replan(member)
      } else if (path === undefined) {
        if (hasMoved || hasNewView || edits.mayOpen) planner.replan(member)
        // A mind finds out about a change only by seeing it.
      } else if (member.journey === undefined && (isTouched || isWayTouched(crowdState, member, edits)))
        planner.replan(member)
    }
  }

  transfer(archive: Archive, transferMember: Transfer<Member>): void {
    this.planner.transfer(archive, transferMember)
    this.jams.transfer(archive, transferMember)
    this.homes.transfer(archive)
  }

  plan(seconds: number): void {
    this.jams.plan(seconds, this.planner.queue.work(seconds, this.crowdState.members.length))
  }

  steer(seconds: number): void {
    const { members, bodies, time } = this.crowdState
    const { preferredVelocities } = this
    for (let slot = 0; slot < members.length; slot++) {
      if (preferredVelocities.keepToStretch(slot, seconds)) continue
      const member = members[slot]
      member.forgetStretch()
      if (member.transit !== undefined && time >= member.transit.triesAt) {
        const isOut = comeOut(this.crowdState, this.roadmap, member, member.transit)
        if (isOut && (member.path === undefined || member.buriedAmong !== undefined)) this.restart(member)
      }
      if (bodies.kinds[slot] === STEERED || bodies.grounds[slot] === AWAY) continue
      const { yielding, path } = member
      if (yielding?.walk !== undefined) preferredVelocities.giveWay(member, yielding.walk, seconds)
      else if (path === undefined || yielding !== undefined || member.rest !== undefined || bodies.speeds[slot] === 0)
        preferredVelocities.stand(member, seconds)
      else preferredVelocities.follow(member, path, seconds)
      bodies.tiers[slot] = member.tierAt(time)
    }
  }

  /** After the bodies have moved for some seconds. */
  review(seconds: number): void {
    holdAtOneWaySteps(this.crowdState, seconds)
    const { members, bodies, time } = this.crowdState
    const { reviewsAt, reviewReaches, remaining, straights, velocities, grounds, momenta, stretchSpeeds } = bodies
    // Fixed bodies must be seen coming, however well one gets on.
    const leeway = this.crowdState.fixedCount === 0 ? CHECK_INTERVAL : 0
    for (let slot = 0; slot < members.length; slot++) {
      // Most need nothing, and the columns tell that without a visit to the member.
      const hasNews =
        remaining[slot] < 0
          ? velocities[2 * slot] !== 0 || velocities[2 * slot + 1] !== 0
          : straights[slot] <= reviewReaches[slot]
      const isDue = time >= reviewsAt[slot] + (stretchSpeeds[slot] > 0 && momenta[slot] > JOSTLED ? leeway : 0)
      if ((hasNews || isDue) && grounds[slot] !== AWAY) this.reviewOne(members[slot])
    }
    while (this.homes.takePackChange())
      for (const member of members) if (member.home?.support !== undefined) this.reviewHome(member, member.home)
  }

  private reviewOne(member: Member): void {
    const { bodies, time } = this.crowdState
    const { path, home, yielding, progress, slot, within } = member
    const isDue = progress.isDue(time)
    if (home !== undefined) {
      if (isDue) this.homes.tether(member, home)
      this.reviewHome(member, home)
    } else if (yielding !== undefined) {
      if (isDue) this.checkYielding(member, yielding)
    } else if (path !== undefined) {
      if (member.at + STRIDE === path.waypoints.length || within > 0) this.reviewEnd(member, path)
      if (isDue && member.path === path && member.transit === undefined) this.check(member, path)
    } else if (
      member.state === 'moving' &&
      member.goal !== undefined &&
      time - progress.movedAt > MOST_SECONDS_STANDING
    )
      // Its turn to plan has not come yet.
      this.crowdState.setState(member, 'waiting')
    // One in a pack can lose its hold without moving.
    bodies.reviewsAt[slot] = member.home?.support === undefined ? progress.checksAt : 0
    bodies.reviewReaches[slot] = within + REVIEW_REACH * bodies.radii[slot]
  }

  /** One who is pushed off its goal goes back, straight if it can. */
  private reviewHome(member: Member, home: Home): void {
    const { crowdState } = this
    if (this.homes.holds(member, home)) return
    const from = crowdState.positionOf(member)
    const radius = crowdState.bodies.radii[member.slot]
    const hasSpot = home.support === undefined && home.range === 0
    this.jams.displace(member)
    if (hasSpot && discPasses(crowdState.wallsOf(member), from, home.spot, radius, 2)) {
      member.pathGoal = member.goal
      const path = splicedPath([from, home.spot])
      this.planner.take(member, path)
      this.jams.clearSpot(member, path)
    } else this.planner.replan(member)
  }

  private reviewEnd(member: Member, { waypoints, link }: WaypointPath): void {
    const { positions, radii, momenta } = this.crowdState.bodies
    const { slot, at, goal, journey, within } = member
    const inReach = within > 0 ? this.homes.inReach(member) : undefined
    if (inReach !== undefined) this.arrive(member, inReach)
    if (inReach !== undefined || at + STRIDE < waypoints.length) return
    const goesOn = link !== undefined || (journey !== undefined && journey.status !== 'found')
    const reach = radii[slot] * (goesOn ? AT_END : within === 0 && momenta[slot] < JOSTLED ? NEAR_SPOT : ON_GOAL)
    const squared = squaredHypot(waypoints[at] - positions[2 * slot], waypoints[at + 1] - positions[2 * slot + 1])
    if (squared > reach * reach) return
    if (link !== undefined) {
      if (member.settings.speed > 0 && !goIn(this.crowdState, this.planner, member, link)) this.restart(member)
    } else if (!goesOn && goal?.equals(member.pathGoal))
      this.arrive(member, this.homes.atEnd(member, pointOf(waypoints, at)))
    else {
      member.wantsStretch = true
      this.planner.queue.hurry(member)
    }
  }

  /** Others may have pushed it round a corner, or may stand in its way. */
  private check(member: Member, path: WaypointPath): void {
    const { crowdState, planner } = this
    const { slot, at, progress } = member
    const { radii, berths, momenta, preferredVelocities: wishes } = crowdState.bodies
    const position = crowdState.positionOf(member)
    const stride = CHECK_INTERVAL * hypot(wishes[2 * slot], wishes[2 * slot + 1])
    const left = wayLeft(position, { path, at })
    progress.check(crowdState.time, left, radii[slot], stride, berths[slot] > radii[slot] ? momenta[slot] : 0)
    progress.noteSpot(crowdState.time, position, Math.min(radii[slot], 4 * stride) || radii[slot])
    crowdState.traceWallsAround(member, position)
    const isSlow = progress.slowChecks > 0
    const packed = isSlow && member.within === 0 && this.homes.inPack(member, left, progress.heldChecks >= STUCK)
    if (packed) {
      this.arrive(member, packed)
      return
    }
    crowdState.setState(member, this.isWaiting(member, path) ? 'waiting' : 'moving')
    if (isSlow && member.rest === undefined && this.hasLostWay(member, position, pointOf(path.waypoints, at))) {
      member.takesShortest ||= progress.losses++ >= MOST_LOSSES
      planner.queue.request(member)
    } else if (planner.isOutdated(member)) planner.queue.request(member)
    if (!isFixed(crowdState.bodies, slot)) this.jams.watch(member, path)
  }

  private isWaiting(member: Member, path: WaypointPath): boolean {
    const { crowdState } = this
    const { progress, slot, at } = member
    if (member.rest !== undefined || crowdState.time - progress.stoodSince > MOST_SECONDS_STANDING) return true
    if (crowdState.time - progress.gainedAt <= MOST_SECONDS_HELD) return false
    if (progress.slowChecks > 0) return true
    return new Track(crowdState, member, { path, at }, OPEN_WAY * crowdState.bodies.radii[slot]).blockers().length > 0
  }

  private checkYielding(member: Member, yielding: Yielding): void {
    const { crowdState } = this
    const isOnItsWay = yielding.walk !== undefined && yielding.progress.slowChecks === 0
    if (
      member.state === 'moving' &&
      crowdState.time - member.progress.gainedAt > (isOnItsWay ? 2 : 1) * MOST_SECONDS_HELD
    )
      crowdState.setState(member, 'waiting')
    this.jams.watchYielding(member, yielding)
  }

  /** Whether a wall hides its waypoint, or it sees that through a gap too narrow for it. */
  private hasLostWay(member: Member, { x, y }: Point, to: Point): boolean {
    const walls = this.crowdState.wallsOf(member)
    const radius = this.crowdState.bodies.radii[member.slot]
    return !walls.sees(x, y, to.x, to.y) || isWedged(walls, x, y, atan2(to.y - y, to.x - x), radius)
  }

  private arrive(member: Member, home: Home): void {
    this.planner.queue.withdraw(member)
    this.crowdState.halt(member, 'arrived')
    this.homes.enter(member, home)
  }
}
