/**
 * A body that is stuck asks those in its way to make room. They go to a refuge with its authority, and so may ask others in
 * turn: priority inheritance, as the walkers have it on cells. The oldest order has the most authority, so one body in each
 * jam gets on.
 */
import type { Archive, Transfer } from '../../../base/archive.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import { distanceBetween, lengthOf } from '../../../geometry/point.js'
import { between, dot, headingOf, offset } from '../../../geometry/vectors.js'
import { isFixed, isStanding } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import { STRIDE, splicedPath } from '../guidance/path.js'
import type { Member, Yielding } from '../member.js'
import { CHECK_INTERVAL, Progress } from './progress.js'
import { findRefuge } from './refuge.js'
import { Roadmap } from './roadmap.js'
import { Track } from './track.js'

/** In radii: how far ahead a body asks for room. */
export const ASKING_REACH = 8
/** In the two bodies' radii: one makes way for as long as it would be on this much of the other's track. */
const HOLDING_REACH = 24
/** As a share of the distance at which two touch: how near to that counts as on it, since it only roughly follows a bend. */
const HOLDING_BERTH = 1.4
/** In seconds: how long authority lasts unless it is used, and how long a body makes way for one who does not get on. */
const TERM = 1.2
const LONGEST_YIELD = 5
/** In seconds: one who has got on this lately is worth waiting for. */
const COMING = 2
/** The cosine of an angle: two whose tracks differ by more go opposite ways. */
const OPPOSED = -0.7
/** In checks: one who is slow for this long on its way to a refuge may ask even those for whom it makes way. */
const CORNERED = 3
/** A body this many times as wide as another goes first whatever their orders, as it finds a refuge far less easily. */
const GIANT = 4
/** In radii: how near counts as at a refuge. */
const AT_REFUGE = 0.5

/** In seconds: an authority older than any order. */
const UNQUESTIONED = -1e8

/** Beyond its searches. */
const WORK_PER_REFUGE = 20 * WORK_PER_MICROSECOND

/** What becomes of a member: it leaves its goal, goes on to that, or finds that nobody can make room for it. */
export interface Outcomes {
  displace(member: Member): void
  sendOn(member: Member): void
  giveUp(member: Member): void
}

export class GivingWay {
  /** Those who were asked to make way and have yet to look for a refuge, in turn. */
  private readonly seekers = new Set<Member>()
  private readonly roadmap = new Roadmap()

  constructor(
    private readonly crowdState: CrowdState,
    private readonly outcomes: Outcomes,
  ) {}

  /** Returns what is left of the allowance. */
  plan(allowance: number): number {
    let left = allowance
    for (const member of this.seekers) {
      if (left <= 0) break
      this.seekers.delete(member)
      if (member.yielding === undefined || !this.crowdState.isInPlay(member)) continue
      this.seekRefuge(member, member.yielding)
      left -= WORK_PER_REFUGE + this.roadmap.takeWork()
    }
    return Math.max(0, left)
  }

  /** Sends on those who make way for one who has been removed. */
  forgetRemoved(): void {
    const { members, table } = this.crowdState
    const isGone = (member: Member): boolean => table.find(member.id) !== member
    for (const member of members)
      if (member.yielding && (isGone(member.yielding.to) || isGone(member.yielding.root))) this.release(member)
  }

  transfer(archive: Archive, transferMember: Transfer<Member>): void {
    archive.set(this.seekers, transferMember)
  }

  /** `blockers` are those on its track. */
  ask(member: Member, track: Track, blockers: readonly Member[]): void {
    const { bodies, time } = this.crowdState
    const authority = member.authorityAt(time)
    const root = member.yielding?.root ?? member
    const outranks = (one: Member, own: number, other: Member): boolean => {
      const [size, otherSize] = [one, other.yielding?.root ?? other].map(({ slot }) => bodies.radii[slot])
      return size >= GIANT * otherSize || (otherSize < GIANT * size && own <= other.authorityAt(time))
    }
    for (const other of blockers) {
      const { yielding } = other
      const letsOut = mustLetOut(other, member)
      const isAsked = yielding !== undefined && (letsOut ? yielding.to === member : yielding.authority <= authority)
      const isOnItsWay = isAsked && (yielding.walk !== undefined || yielding.points === undefined)
      if (isFixed(bodies, other.slot) || isOnItsWay || other.isLed) continue
      const mustYield = letsOut || (yielding === undefined && isStanding(bodies, other.slot) && other !== root)
      if (!mustYield && (other === root || !outranks(root, authority, other))) continue
      if (mustYield || isAsked || !this.goSameWay(track, other)) {
        member.lead(authority, time + TERM)
        this.makeWay(other, member, root, authority)
      } else {
        if (yielding !== undefined) this.release(other)
        other.lead(authority, time + TERM)
      }
    }
  }

  /** For one who makes way, as often as others check their progress. */
  watch(member: Member, yielding: Yielding): void {
    const { crowdState } = this
    const { radii, remaining, speeds } = crowdState.bodies
    const { root, walk, progress, points } = yielding
    const { slot } = member
    if (points === undefined) return
    if (walk !== undefined) {
      progress.check(crowdState.time, remaining[slot], radii[slot], CHECK_INTERVAL * speeds[slot])
      if (remaining[slot] < AT_REFUGE * radii[slot]) yielding.walk = undefined
      else if (progress.slowChecks > 0) {
        const track = new Track(crowdState, member, walk, ASKING_REACH * radii[slot])
        this.ask(member, track, track.blockers(true))
      }
    }
    const movedAt = Math.max(progress.gainedAt, (root.yielding ?? root).progress.movedAt)
    const isNeeded = this.isNeededBy(member, root) || this.isNeededBy(member, yielding.to)
    const next = isNeeded ? undefined : this.nextOncoming(member, root)
    if (next !== undefined) {
      member.yielding = {
        ...yielding,
        to: next,
        root: next,
        authority: next.authorityAt(crowdState.time),
        isPast: false,
      }
      member.forgetStretch()
    } else if (!isNeeded || crowdState.time - movedAt >= LONGEST_YIELD) this.release(member)
  }

  /** One who follows the leader, and would only send the member back to its refuge. So a whole column passes at one go. */
  private nextOncoming(member: Member, leader: Member): Member | undefined {
    const { crowdState } = this
    const { time, bodies } = crowdState
    const { path, at, slot, displacements, seniority } = member
    if (path === undefined || displacements > 0) return undefined
    const track = new Track(crowdState, member, { path, at }, HOLDING_REACH * bodies.radii[slot])
    return track.blockers().find((other) => {
      const isComing = other !== leader && other.yielding === undefined && time - other.progress.movedAt < COMING
      if (!isComing || other.walk === undefined || other.authorityAt(time) >= seniority) return false
      return !this.goSameWay(track, other) && this.isNeededBy(member, other)
    })
  }

  /** Until the leader has passed all the way by which the member came to its refuge. */
  private isNeededBy(member: Member, leader: Member): boolean {
    const { crowdState } = this
    const { radii } = crowdState.bodies
    const { root, points = [] } = member.yielding as Yielding
    const { yielding, walk } = leader
    if (leader === member || !this.sharesFloor(leader, member)) return false
    // The one who asked first may be letting another out of a dead end.
    if (yielding !== undefined && (leader === root || yielding.points === undefined)) return yielding.root === root
    if (walk === undefined) return false
    const track = new Track(crowdState, leader, walk, HOLDING_REACH * (radii[leader.slot] + radii[member.slot]))
    return points.some((point) => track.meets(point, radii[member.slot], HOLDING_BERTH))
  }

  private sharesFloor(one: Member, other: Member): boolean {
    return this.crowdState.isInPlay(one) && one.level === other.level
  }

  /** Two who make for one door from either side face each other too, but they only queue. */
  private goSameWay(own: Track, other: Member): boolean {
    const { crowdState } = this
    const {
      points: [from],
      end,
    } = own
    if (other.path === undefined) return false
    const reach = Math.max(distanceBetween(from, end), ASKING_REACH * crowdState.bodies.radii[other.slot])
    const track = new Track(crowdState, other, { path: other.path, at: other.at }, reach)
    // One who is about to stop in the way goes nowhere.
    if (other.isOnLastWalk && track.isWhole && lengthOf(track.points) < lengthOf(own.points) / 2) return false
    const middle = between(from, track.points[0], 0.5)
    const areOpposed = dot(headingOf(from, end), headingOf(track.points[0], track.end)) < OPPOSED
    return !areOpposed && dot(offset(middle, end), offset(middle, track.end)) > 0
  }

  /** For one who is to be led through a puzzle. It looks for no refuge, and nobody can ask it to. */
  enlist(member: Member): void {
    this.makeWay(member, member, member, UNQUESTIONED)
    this.seekers.delete(member)
  }

  private makeWay(member: Member, to: Member, root: Member, authority: number): void {
    const progress = new Progress(member.id)
    const depth = (to.yielding?.depth ?? 0) + 1
    const yielding = { to, root, authority, depth, progress, points: undefined, walk: undefined, isPast: false }
    this.outcomes.displace(member)
    member.stopLeading()
    member.yielding = yielding
    this.seekers.delete(member)
    this.seekers.add(member)
  }

  private seekRefuge(member: Member, yielding: Yielding): void {
    const { crowdState } = this
    const { to, root } = yielding
    const leaders = [...new Set([to, root])].filter((one) => one !== member && this.sharesFloor(one, member))
    const attempts = to === root ? member.countYield(root) : 0
    const mayPass = !mustLetOut(member, to)
    const refuge = findRefuge(crowdState, this.roadmap, member, { leaders, attempts, mayPass })
    yielding.progress.begin(crowdState.time)
    yielding.points = refuge?.points ?? []
    yielding.isPast = refuge?.isPast ?? false
    if (refuge === undefined) this.outcomes.giveUp(to)
    else yielding.walk = { path: splicedPath(refuge.points), at: STRIDE }
  }

  release(member: Member): void {
    member.yielding = undefined
    member.progress.resume(this.crowdState.time)
    this.outcomes.sendOn(member)
  }
}

/** Whether one who has asked another to make way must first do so itself. */
function mustLetOut(member: Member, { yielding }: Member): boolean {
  if (yielding === undefined || (yielding.to !== member && yielding.root !== member)) return false
  return yielding.isPast || yielding.progress.slowChecks >= CORNERED
}
