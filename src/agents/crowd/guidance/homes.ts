/**
 * Who has arrived, and whether that still holds. A body is at home on its goal, or `within` reach of it. Only one can stand on a
 * point, so the others who share it are at home when they are packed against one who is.
 */

import { type Archive, type Transfer, transferNumber } from '../../../base/archive.js'
import { square, squaredHypot } from '../../../base/math.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { seesOnFloor } from '../../../nav/walls/line-of-sight.js'
import type { Goal } from '../../goal.js'
import { touchOf } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import type { Home, Member } from '../member.js'

/** In radii: a body that others jostle has arrived this near to its spot, and has left when they push it that far. */
export const NEAR_SPOT = 0.2
const OFF_SPOT = 0.3
/** In radii: the widest gap at which a body is packed against another, and at which it stays so. */
const PACKED = 0.5
const LOOSE = 1.2
/** The radius of a round pack, over the root of the sum of its bodies' squared radii. */
const PACK_SPREAD = 1.35
/** As a share of the distance at which two touch: spots that are nearer than this cannot both be stood on. */
const OVERLAPPING = 0.9
/** In radii: those who stand this near to one who wants into their range move inward. It grows with each try. */
const CLOSING_REACH = 8
/** In seconds: a little longer than from one of its checks to the next. */
const PRESSED_TIME = 0.6
/** As a share of `within`: how far inside its range a body is held, so that rounding does not leave it outside. */
const INSIDE = 1 - 1e-9

/** Those who are sent to one point. */
interface Pack {
  count: number
  /** The sum of the squared radii of those who have arrived, and of all. */
  area: number
  fullArea: number
}

export class Homes {
  /** By `keyOf`. Points that are mistaken for each other only make a pack firmer and looser at the rim. */
  private readonly packs = new Map<number, Pack>()
  private hasPackChanged = false
  /** How many have left a range so far. */
  vacancies = 0

  constructor(private readonly crowdState: CrowdState) {}

  /** To be called with -1 before a member's goal or radius changes, and with 1 after. */
  count({ goal, slot }: Member, change: 1 | -1): void {
    for (const point of goal?.within === 0 ? goal.points : []) {
      const pack = this.packs.get(keyOf(point)) ?? { count: 0, area: 0, fullArea: 0 }
      pack.count += change
      pack.fullArea = Math.max(0, pack.fullArea + change * square(this.crowdState.bodies.radii[slot]))
      if (pack.count > 0) this.packs.set(keyOf(point), pack)
      else this.packs.delete(keyOf(point))
    }
  }

  /** The home that it has where it stands, if that is `within` reach of its goal. */
  inReach(member: Member): Home | undefined {
    const spot = this.crowdState.positionOf(member)
    const goal = pointInReach(member, spot)
    return goal && { goal, spot, range: member.within, support: undefined }
  }

  /** The home at the end of its path. */
  atEnd(member: Member, spot: Point): Home {
    const points = (member.goal as Goal).points.filter(({ floor }) => floor === member.floor.name)
    return { goal: nearestOf(points, spot), spot, range: 0, support: undefined }
  }

  /** The home that it has against a pack. Unless it is `stuck`, it must be where the pack would reach if it were round. */
  inPack(member: Member, wayLeft: number, isStuck: boolean): Home | undefined {
    if (!member.goal?.points.some((point) => this.isShared(point))) return undefined
    const support = this.supportOf(member, PACKED)
    if (support?.home === undefined) return undefined
    const { goal } = support.home
    const spot = this.crowdState.positionOf(member)
    return isStuck || wayLeft < this.reachOf(member, this.packAt(goal)?.area)
      ? { goal, spot, range: 0, support }
      : undefined
  }

  enter(member: Member, home: Home): void {
    member.home = home
    this.addToPack(member, home, 1)
    this.tether(member, home)
  }

  leave(member: Member): void {
    const { home } = member
    if (home === undefined) return
    member.home = undefined
    this.crowdState.bodies.leashes[member.slot] = 0
    this.addToPack(member, home, -1)
    this.vacancies += +(home.range > 0)
    this.hasPackChanged ||= this.isShared(home.goal)
  }

  /** Whether somebody has left a pack since the last call. Those who were packed against it may have lost their hold. */
  takePackChange(): boolean {
    const { hasPackChanged } = this
    this.hasPackChanged = false
    return hasPackChanged
  }

  /** Others do not push a body out of its range, nor off the middle of a pack, on which all the rest depend, nor off a contested spot. */
  tether({ slot }: Member, { goal, spot, range, support, pressedUntil = 0 }: Home): void {
    const { anchors, leashes, radii } = this.crowdState.bodies
    const { x, y } = range > 0 ? goal : spot
    const holdsSpot = support === undefined && (this.isShared(goal) || this.crowdState.time < pressedUntil)
    anchors[2 * slot] = x
    anchors[2 * slot + 1] = y
    leashes[slot] = range > 0 ? INSIDE * range : holdsSpot ? NEAR_SPOT * radii[slot] : 0
  }

  /** Whether it still is at its home. One in a pack may find another to stand against. */
  holds(member: Member, home: Home): boolean {
    const { crowdState } = this
    const { positions, radii } = crowdState.bodies
    const { slot } = member
    const { support } = home
    if (home.range > 0) return pointInReach(member, crowdState.positionOf(member)) !== undefined
    if (support === undefined)
      return distanceBetween(crowdState.positionOf(member), home.spot) <= OFF_SPOT * radii[slot]
    if (support.home !== undefined && isSamePoint(support.home.goal, home.goal)) {
      const dx = positions[2 * slot] - positions[2 * support.slot]
      const dy = positions[2 * slot + 1] - positions[2 * support.slot + 1]
      if (dx * dx + dy * dy <= square((1 + LOOSE) * radii[slot] + radii[support.slot])) return true
    }
    home.support = this.supportOf(member, LOOSE) ?? support
    return home.support !== support
  }

  /** The same after an edit near it or its goal, which may have moved the spot that is nearest to that. */
  holdsAfterEdit(member: Member, home: Home): boolean {
    const spot = this.crowdState.footingOf(member).atGoal(home.goal, member.within)
    const isOnSpot = home.range === 0 && home.support === undefined
    return spot !== undefined && this.holds(member, isOnSpot ? { ...home, spot } : home)
  }

  /** Whether two share a goal, and the other has arrived or both are where their pack will be. To make way then only stirs it. */
  packsWith(member: Member, other: Member): boolean {
    const { goal, within, slot } = member
    if (within > 0 || goal === undefined || !goal.equals(other.goal)) return false
    if (other.home !== undefined) return true
    const pack = this.packAt(nearestOf(goal.points, this.crowdState.positionOf(member)))
    return this.crowdState.bodies.remaining[slot] < this.reachOf(member, pack?.fullArea)
  }

  /** Whether `other` stands where the member's path ends with as good a right, so that to push it off would gain nothing. */
  isRival(member: Member, end: Point, other: Member): boolean {
    const { home } = other
    if (other.goal?.equals(member.goal)) {
      if (member.within > 0) return home !== undefined || other.rest !== undefined
      // A pack has room for all, so it is no rival. Of two who rest behind each other, the first goes on.
      return other.rest !== undefined && other.rest.since < (member.rest?.since ?? Infinity)
    }
    if (home === undefined || !member.isOnLastWalk) return false
    if (member.within > 0 && home.range > 0)
      return distanceBetween(end, home.goal) < Math.max(member.within, home.range)
    if (member.within > 0 || home.range > 0 || home.support !== undefined) return false
    return distanceBetween(end, home.spot) < OVERLAPPING * touchOf(this.crowdState.bodies, member.slot, other.slot)
  }

  /** Has those who stand on the end of its path with as good a right hold their spots, or the two would take turns for ever. */
  contest(member: Member, end: Point): void {
    const { crowdState } = this
    for (const other of crowdState.membersNear(member, crowdState.bodies.radii[member.slot], end)) {
      if (other.home === undefined || !this.isRival(member, end, other)) continue
      other.home.pressedUntil = crowdState.time + PRESSED_TIME
      this.tether(other, other.home)
    }
  }

  /** Has those near it who stand in its range move inward. */
  makeRoomFor(member: Member): void {
    const { crowdState } = this
    const radius = crowdState.bodies.radii[member.slot]
    const reach = Math.min(member.within + radius, CLOSING_REACH * radius * (1 + member.rests))
    for (const { home } of crowdState.membersNear(member, reach)) {
      const isInOwnRange =
        home && member.goal?.points.some((point) => distanceBetween(point, home.goal) < member.within)
      if (isInOwnRange && home.range > 0) home.pressedUntil = crowdState.time + PRESSED_TIME
    }
  }

  /** Of those who have arrived at a point of its goal and stand within `gap` radii of it, the nearest to that point. */
  private supportOf(member: Member, gap: number): Member | undefined {
    const { crowdState } = this
    const { x, y } = crowdState.positionOf(member)
    let best: Member | undefined
    let least = Infinity
    for (const other of crowdState.membersNear(member, (1 + gap) * crowdState.bodies.radii[member.slot])) {
      const { home, within } = other
      if (home === undefined || within > 0 || !member.goal?.points.some((point) => isSamePoint(point, home.goal)))
        continue
      const position = crowdState.positionOf(other)
      const distance = distanceBetween(position, home.goal)
      if (distance >= least || !holdsWithout(other, member)) continue
      if (crowdState.wallsOf(member).sees(x, y, position.x, position.y)) [best, least] = [other, distance]
    }
    return best
  }

  /** How far from the middle of a round pack of some area a member stands against it. */
  private reachOf({ slot }: Member, area = 0): number {
    return PACK_SPREAD * Math.sqrt(area) + this.crowdState.bodies.radii[slot]
  }

  private addToPack({ slot, within }: Member, { goal }: Home, sign: 1 | -1): void {
    const pack = within === 0 ? this.packAt(goal) : undefined
    if (pack !== undefined) pack.area = Math.max(0, pack.area + sign * square(this.crowdState.bodies.radii[slot]))
  }

  private packAt(point: Point): Pack | undefined {
    return this.packs.get(keyOf(point))
  }

  private isShared(point: Point): boolean {
    return (this.packAt(point)?.count ?? 0) > 1
  }

  transfer(archive: Archive): void {
    const transferPack: Transfer<Pack> = (_, pack) => ({
      count: archive.integer(pack?.count),
      area: archive.number(pack?.area),
      fullArea: archive.number(pack?.fullArea),
    })
    archive.map(this.packs, transferNumber, transferPack)
    this.hasPackChanged = archive.flag(this.hasPackChanged)
    this.vacancies = archive.integer(this.vacancies)
  }
}

/** Where a body that has arrived drifts to, if anywhere. */
export function driftOf({ goal, spot, range, support, pressedUntil = 0 }: Home, time: number): Point | undefined {
  if (range > 0) return time < pressedUntil ? goal : undefined
  return support === undefined ? spot : undefined
}

/** The point of its goal that a member would have `within` reach from a spot, if any. */
export function pointInReach(member: Member, { x, y }: Point, goal = member.goal): Point | undefined {
  const { floor, within } = member
  for (const point of within > 0 && goal !== undefined ? goal.points : []) {
    if (squaredHypot(point.x - x, point.y - y) > within * within) continue
    if (point.floor !== floor.name || !floor.contains(point)) continue
    if (floor.indexAt(point) < 0 || seesOnFloor(floor, point, { x, y })) return point
  }
  return undefined
}

export function nearestOf<Item extends Point>(points: readonly Item[], to: Point): Item {
  let nearest = points[0]
  for (const point of points) if (distanceBetween(point, to) < distanceBetween(nearest, to)) nearest = point
  return nearest
}

/** Whether one is packed all the way to its goal, and not by way of another. */
function holdsWithout(member: Member, other: Member): boolean {
  let link: Member | undefined = member
  while (link?.home !== undefined && link !== other) link = link.home.support
  return link === undefined
}

/** A number, as a chase would make a string for each agent in each frame. */
const keyOf = ({ x, y }: Point): number => x + Math.PI * y

const isSamePoint = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y && a.floor === b.floor
