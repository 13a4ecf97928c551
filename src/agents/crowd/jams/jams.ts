/**
 * What a body does when others hold it up. It first looks for a detour. If that does not help, it asks those in its way to
 * make room, and at last it has them all reordered. One for whom nothing helps rests, until its way opens or it is time to try again.
 */

import type { Archive, Transfer } from '../../../base/archive.js'
import { pow } from '../../../base/math.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import { between } from '../../../geometry/vectors.js'
import { isFixed, touchOf } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import type { CrowdPlanner } from '../guidance/crowd-planner.js'
import type { Homes } from '../guidance/homes.js'
import { endOf, type WaypointPath, wayLeft } from '../guidance/path.js'
import type { Member, Rest, Yielding } from '../member.js'
import { Detours } from './detours.js'
import { ASKING_REACH, GivingWay } from './giving-way.js'
import { Reordering } from './reordering.js'
import { TOUCHING, Track } from './track.js'

/** The work that each second of a crowd's time allows, which is 0.5 ms in a step of 1/60 s, and the share that upkeep leaves. */
const WORK = 30_000 * WORK_PER_MICROSECOND
const LEAST_SHARE = 0.25
/** In checks: how long a body is slow before it looks for a detour. In oncoming traffic, that would break up the lanes. */
const DETOUR_PATIENCE = 3
const LANE_PATIENCE = 30
/** From this caution on, a body is in oncoming traffic. */
const ONCOMING = 0.3
/** In checks: how long it is held up before it asks for room in single file, among those who stand, and among walkers. */
const SINGLE_FILE_PATIENCE = 3
const FORMATION_PATIENCE = 8
const STREAM_PATIENCE = 40
/** And before it rests, and before it gives up its seniority, as another may be better placed to loosen the jam. */
const REST_PATIENCE = 6
const TURN = 50
/** In radii: how far ahead it looks out for bodies that cannot be pushed. */
const FORESIGHT = 24
/** In seconds: the first rest. Each further one is twice as long, up to so many times. */
const FIRST_REST = 3
const MOST_DOUBLINGS = 5
/** Behind a rival they grow faster and without end, so that a ring of attackers comes to rest. A vacancy ends them. */
const RIVAL_GROWTH = 6
/** One who has been pushed off its goal this often asks at once in single file. Two can do that to each other for ever, never held up. */
const OFTEN_DISPLACED = 2
/** Each time that it has been pushed off so often more, it sends idle bodies away. */
const CLEARING_INTERVAL = 8

export class Jams {
  private readonly detours: Detours
  private readonly givingWay: GivingWay
  private readonly reordering: Reordering

  constructor(
    private readonly crowdState: CrowdState,
    private readonly planner: CrowdPlanner,
    private readonly homes: Homes,
  ) {
    this.detours = new Detours(crowdState, planner)
    this.givingWay = new GivingWay(crowdState, {
      displace: (member) => this.displace(member),
      sendOn: (member) => planner.replan(member),
      giveUp: (member) => this.rest(member, 'stalemate'),
    })
    this.reordering = new Reordering(crowdState, this.givingWay)
  }

  transfer(archive: Archive, transferMember: Transfer<Member>): void {
    this.detours.transfer(archive, transferMember)
    this.givingWay.transfer(archive, transferMember)
    this.reordering.transfer(archive, transferMember)
  }

  /** `spare` is the share of the upkeep's budget that is left. What refuges do not need goes to detours. */
  plan(seconds: number, spare: number): void {
    if (this.crowdState.hasRemoved) this.givingWay.forgetRemoved()
    this.crowdState.hasRemoved = false
    this.reordering.lead()
    const allowance = (seconds * WORK * Math.max(LEAST_SHARE, spare)) / 2
    this.detours.plan(allowance + this.givingWay.plan(allowance))
  }

  /** One who had arrived must leave its goal. It gets no event for that, unless it is held up on the way back. */
  displace(member: Member): void {
    if (member.home === undefined) return
    this.homes.leave(member)
    member.setOut(this.crowdState.time)
    member.displacements++
    member.takesShortest = true
  }

  /** For one who goes back to its spot. An idle body between two spots is only pushed to and fro, and holds nobody up for long. */
  clearSpot(member: Member, path: WaypointPath): void {
    if (member.displacements % CLEARING_INTERVAL !== 0) return
    const { crowdState } = this
    const radius = crowdState.bodies.radii[member.slot]
    const idle = crowdState.membersNear(member, TOUCHING * radius).filter(({ goal }) => goal === undefined)
    this.givingWay.ask(member, new Track(crowdState, member, { path, at: member.at }, ASKING_REACH * radius), idle)
  }

  /** For one who has a path of its own, after each check. */
  watch(member: Member, path: WaypointPath): void {
    if (this.reordering.consider(member)) return
    const { crowdState } = this
    const { progress, slot, rest } = member
    const { radii, cautions, remaining } = crowdState.bodies
    const isAtRim = member.within > 0 && remaining[slot] < member.within + ASKING_REACH * radii[slot]
    const isSlow = progress.slowChecks >= (isAtRim ? 1 : cautions[slot] > ONCOMING ? LANE_PATIENCE : DETOUR_PATIENCE)
    const isPlugged = crowdState.fixedCount > 0 && this.isPlugged(member, path)
    if (isSlow || isPlugged) this.detours.seek(member, isPlugged)
    if (!isPlugged) member.plug = undefined
    if (isAtRim && progress.slowChecks > 0 && rest === undefined) this.homes.makeRoomFor(member)
    else if (member.within === 0 && remaining[slot] < ASKING_REACH * radii[slot])
      this.homes.contest(member, endOf(path))
    const mayAsk = this.mayAsk(member)
    if (!mayAsk && rest === undefined && progress.heldChecks < REST_PATIENCE) return
    const track = new Track(crowdState, member, { path, at: member.at }, ASKING_REACH * radii[slot])
    if (progress.heldChecks % TURN === TURN - 1 && this.hasHadTurn(member)) member.stepBack(crowdState.time)
    const blockers = track
      .blockers(progress.slowChecks >= SINGLE_FILE_PATIENCE)
      .filter((other) => !this.homes.packsWith(member, other))
    const hasRival = blockers.some((other) => this.homes.isRival(member, endOf(path), other))
    if (rest !== undefined) {
      const holds = { plug: isPlugged, rival: hasRival, stalemate: blockers.length > 0 }[rest.cause]
      const hasVacancy = rest.cause === 'rival' && rest.vacancies !== this.homes.vacancies
      if (!holds || crowdState.time >= (hasVacancy ? rest.since + FIRST_REST : rest.until)) this.wake(member)
    } else if (member.plug !== undefined || hasRival) this.rest(member, member.plug ? 'plug' : 'rival')
    else if (mayAsk && this.mustAsk(member, blockers)) this.givingWay.ask(member, track, blockers)
  }

  watchYielding(member: Member, yielding: Yielding): void {
    this.givingWay.watch(member, yielding)
  }

  /** Whether nobody near it goes first. One who only queues behind such a one keeps its place, or the sides would get mixed. */
  private hasHadTurn(member: Member): boolean {
    const { bodies, time } = this.crowdState
    return this.crowdState
      .membersNear(member, ASKING_REACH * bodies.radii[member.slot])
      .every((other) => (other.walk ?? other.yielding) === undefined || other.authorityAt(time) >= member.seniority)
  }

  private mayAsk({ progress, leadsUntil, displacements }: Member): boolean {
    return (
      displacements >= OFTEN_DISPLACED ||
      (progress.slowChecks > 0 && (progress.heldChecks >= SINGLE_FILE_PATIENCE || leadsUntil > this.crowdState.time))
    )
  }

  /** Where there is room to pass, lanes and gentle shoves mostly sort things out, and to send others away would upset that. */
  private mustAsk(member: Member, blockers: readonly Member[]): boolean {
    const { heldChecks, slowChecks } = member.progress
    if (blockers.length === 0) return false
    if (this.isSingleFile(member, blockers[0])) return true
    const isHeld = ({ slot }: Member): boolean => this.crowdState.bodies.leashes[slot] > 0
    if (member.displacements >= OFTEN_DISPLACED && member.within === 0 && blockers.some(isHeld)) return true
    if (slowChecks === 0) return false
    const isOncoming = blockers.some(({ path, displacements }) => path !== undefined && displacements === 0)
    return heldChecks >= (isOncoming ? STREAM_PATIENCE : FORMATION_PATIENCE)
  }

  /** Whether walls or fixed bodies leave two no room to pass, where either of them stands or between them. */
  private isSingleFile(one: Member, other: Member): boolean {
    const { crowdState } = this
    const { radii } = crowdState.bodies
    const walls = crowdState.wallsOf(one)
    const [from, to] = [crowdState.positionOf(one), crowdState.positionOf(other)]
    const needed = radii[one.slot] + radii[other.slot] + touchOf(crowdState.bodies, one.slot, other.slot)
    return [from, between(from, to, 0.5), to].some(({ x, y }) => {
      const near = crowdState.fixedCount > 0 ? crowdState.membersNear(one, needed / 2, { x, y }) : []
      if (near.some(({ slot }) => isFixed(crowdState.bodies, slot))) return true
      if (walls.nearestEdge(x, y, needed / 2) < 0 || walls.distance === 0) return false
      const { hitX, hitY, distance } = walls
      return walls.cast(x, y, (x - hitX) / distance, (y - hitY) / distance, needed - distance) >= 0
    })
  }

  /** A steered body that is on the move may be gone by the time that another gets there. */
  private isPlugged(member: Member, path: WaypointPath): boolean {
    const { bodies } = this.crowdState
    const place = { path, at: member.at }
    const needed = wayLeft(this.crowdState.positionOf(member), place) - (path.isDetour ? 0 : member.within)
    const track = new Track(this.crowdState, member, place, Math.min(needed, FORESIGHT * bodies.radii[member.slot]))
    const isHeldUp = member.progress.heldChecks > 0
    return track.blockers().some(({ slot, state }) => isFixed(bodies, slot) && (state !== 'moving' || isHeldUp))
  }

  private rest(member: Member, cause: Rest['cause']): void {
    if (member.walk === undefined || member.yielding !== undefined || member.progress.heldChecks < REST_PATIENCE) return
    const seconds =
      cause === 'plug'
        ? Infinity
        : FIRST_REST *
          (cause === 'rival' ? pow(RIVAL_GROWTH, member.rests++) : pow(2, Math.min(MOST_DOUBLINGS, member.rests++)))
    const since = this.crowdState.time
    member.rest = { cause, until: since + seconds, since, vacancies: this.homes.vacancies }
    member.leadsUntil = 0
    member.forgetStretch()
  }

  private wake(member: Member): void {
    member.rest = undefined
    member.progress.heldChecks = 0
    this.planner.replan(member)
  }
}
