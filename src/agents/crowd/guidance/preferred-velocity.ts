import { hypot, square, squaredHypot } from '../../../base/math.js'
import { STRETCH } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import type { Member } from '../member.js'
import { widestBerth } from './berth.js'
import { driftOf } from './homes.js'
import { limitWish } from './inertia.js'
import { type PathPlace, ROOM, SIDE, STRIDE, type WaypointPath } from './path.js'
import { Pursuit } from './pursuit.js'
import { sidestepAt } from './sidestep.js'

/** In radii: how near counts as on the goal. */
export const ON_GOAL = 1e-6
/** As a share of its speed: how fast a body drifts back to where it stood. */
const DRIFT = 0.5
/** In radii: how far a body goes past the rim round its goal, so that one that comes at a slant crosses it too. */
const PAST_RIM = 0.002
/** As a share of its wish: by how much a body's last move must have missed it to count as hindered. */
const HINDERED = 0.1
/** As a share of its wish: a body that gained less in its last move has been stopped. */
const STOPPED = 0.01

/** In radii: a smaller berth is none. */
const NEGLIGIBLE_BERTH = 0.001

/** Writes down how each body would move if it were alone. */
export class PreferredVelocity {
  private readonly pursuit = new Pursuit()

  constructor(private readonly crowdState: CrowdState) {}

  follow(member: Member, { waypoints, link, isByCorners, isDetour }: WaypointPath, seconds: number): void {
    const { pursuit, crowdState } = this
    const { positions, radii, speeds, berths, sides } = crowdState.bodies
    const { slot } = member
    const radius = radii[slot]
    // Where costs vary, a route grazes the dear ground, so only a body that others hinder may cut its turns.
    const usualSlack = isByCorners || this.isHindered(member) ? radius : 0
    // To cut a detour's turns may lead back to the wrong side of what it goes round.
    const slack = isDetour && member.progress.isCircling ? usualSlack / 4 : usualSlack
    if (berths[slot] < NEGLIGIBLE_BERTH * radius || sides[slot] !== waypoints[member.at + SIDE]) berths[slot] = 0
    else berths[slot] = Math.min(berths[slot], widestBerth(crowdState.wallsOf(member), waypoints, member.at, radius))
    pursuit.berth = berths[slot]
    member.at = pursuit.follow(waypoints, member.at, positions[2 * slot], positions[2 * slot + 1], radius, slack)
    if (sides[slot] !== waypoints[member.at + SIDE]) berths[slot] = 0
    sides[slot] = waypoints[member.at + SIDE]
    const stops = member.at + STRIDE === waypoints.length
    const rate = member.crowdFilter.evenSlowness
    const usual = speeds[slot] / (rate ?? this.costUnder(member))
    const stride = stops ? this.wayLeft(member, link) : pursuit.distance + radius
    const speed = Math.min(usual, stride / seconds)
    this.write(slot, speed, this.isStopped(slot, speed) ? this.sidestepOf(member) : 0)
    const isPlain = rate !== undefined && member.yielding === undefined && member.leadsUntil <= crowdState.time
    if (member.isInert) limitWish(crowdState.bodies, member, seconds)
    else if (isPlain && (stops ? member.within === 0 && sides[slot] === 0 : sides[slot] !== 0))
      this.noteStretch(member, waypoints, usual)
  }

  /**
   * Does what `follow` would, if the body is still on the stretch that was noted, and says whether it is. That reads the
   * columns alone, whereas a visit to the member and its path mostly waits for memory.
   */
  keepToStretch(slot: number, seconds: number): boolean {
    const { pursuit } = this
    const { stretches, stretchSpeeds, positions, radii, berths, sides } = this.crowdState.bodies
    if (stretchSpeeds[slot] === 0) return false
    const at = STRETCH * slot
    const radius = radii[slot]
    if (berths[slot] < NEGLIGIBLE_BERTH * radius) berths[slot] = 0
    else if (stretches[at + ROOM] === 0) return false
    pursuit.berth = berths[slot] = Math.min(berths[slot], stretches[at + ROOM])
    if (!pursuit.keepTo(stretches, at, positions[2 * slot], positions[2 * slot + 1], radius)) return false
    const speed = Math.min(stretchSpeeds[slot], (pursuit.distance + (sides[slot] === 0 ? 0 : radius)) / seconds)
    if (this.isStopped(slot, speed)) return false
    this.write(slot, speed, 0)
    return true
  }

  private noteStretch({ slot, at }: Member, waypoints: Float64Array, speed: number): void {
    const { stretches, stretchSpeeds } = this.crowdState.bodies
    for (let place = 0; place < STRETCH && at + place < waypoints.length; place++)
      stretches[STRETCH * slot + place] = waypoints[at + place]
    stretchSpeeds[slot] = speed
  }

  /** `side` is 0 to go where `pursuit` points, and 1 or -1 to step aside. */
  private write(slot: number, speed: number, side: number): void {
    const { pursuit } = this
    const { preferredVelocities, headings, remaining, straights } = this.crowdState.bodies
    if (pursuit.distance > 0) {
      headings[2 * slot] = pursuit.dx
      headings[2 * slot + 1] = pursuit.dy
    }
    preferredVelocities[2 * slot] = speed * (side === 0 ? pursuit.dx : -side * pursuit.dy)
    preferredVelocities[2 * slot + 1] = speed * (side === 0 ? pursuit.dy : side * pursuit.dx)
    remaining[slot] = pursuit.remaining
    straights[slot] = pursuit.distance
  }

  giveWay(member: Member, walk: PathPlace, seconds: number): void {
    const { at } = member
    member.at = walk.at
    this.follow(member, walk.path, seconds)
    walk.at = member.at
    member.at = at
  }

  stand(member: Member, seconds: number): void {
    const { positions, radii, speeds, preferredVelocities, remaining } = this.crowdState.bodies
    const { slot } = member
    const home = member.home && driftOf(member.home, this.crowdState.time)
    const dx = home === undefined ? 0 : home.x - positions[2 * slot]
    const dy = home === undefined ? 0 : home.y - positions[2 * slot + 1]
    const distance = Math.sqrt(dx * dx + dy * dy)
    const rate = distance > ON_GOAL * radii[slot] ? Math.min(1 / seconds, (DRIFT * speeds[slot]) / distance) : 0
    preferredVelocities[2 * slot] = rate * dx
    preferredVelocities[2 * slot + 1] = rate * dy
    remaining[slot] = -1
    member.pace = 0
    this.crowdState.bodies.sides[slot] = 0
  }

  private isStopped(slot: number, speed: number): boolean {
    const { velocities, radii } = this.crowdState.bodies
    const { dx, dy, distance } = this.pursuit
    return velocities[2 * slot] * dx + velocities[2 * slot + 1] * dy < STOPPED * speed && distance > radii[slot]
  }

  private sidestepOf(member: Member): number {
    const { crowdState, pursuit } = this
    const { x, y } = crowdState.positionOf(member)
    return sidestepAt(crowdState.wallsOf(member), x, y, pursuit.dx, pursuit.dy, crowdState.bodies.radii[member.slot])
  }

  /** On the last stretch. A body that ends within a distance stops on that rim, so it matches the pace of a goal that moves. */
  private wayLeft({ within, pathGoal, slot, yielding }: Member, link: WaypointPath['link']): number {
    const { distance } = this.pursuit
    if (within === 0 || link !== undefined || pathGoal === undefined || yielding !== undefined) return distance
    const { positions, radii } = this.crowdState.bodies
    let nearest = Infinity
    for (const { x, y } of pathGoal.points)
      nearest = Math.min(nearest, hypot(x - positions[2 * slot], y - positions[2 * slot + 1]))
    return nearest > within ? Math.min(distance, nearest - within + PAST_RIM * radii[slot]) : distance
  }

  private isHindered(member: Member): boolean {
    const { velocities, preferredVelocities } = this.crowdState.bodies
    const [x, y] = [2 * member.slot, 2 * member.slot + 1]
    const missed = squaredHypot(velocities[x] - preferredVelocities[x], velocities[y] - preferredVelocities[y])
    return missed > square(HINDERED) * squaredHypot(preferredVelocities[x], preferredVelocities[y])
  }

  private costUnder(member: Member): number {
    const cost = member.crowdFilter.slowness[member.floor.terrainAt(this.crowdState.positionOf(member))]
    return cost > 0 && cost < Infinity ? cost : 1
  }
}
