/**
 * The ground as one body sees it among the others. Those that cannot be pushed are obstacles, like walls. The rest make
 * the ground slow: as in Treuille, Cooper and Popović 2006, "Continuum crowds", a throng is crossed at the pace of its bodies.
 */
import { IntList } from '../../../base/arrays.js'
import { hypot, square, squaredHypot } from '../../../base/math.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import type { WallIndex } from '../../../geometry/wall-index.js'
import { discPasses } from '../../../nav/walls/disc-fits.js'
import { obeysOneWaySteps } from '../../../nav/walls/segment-cost.js'
import { isFixed, isStanding } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import type { Member } from '../member.js'
import { type Capsule, crossesThroat } from './throats.js'

export interface Circle extends Point {
  readonly radius: number
}

/** In radii: how far beyond its rim a body looks for room. */
export const ROOM_LOOK = 1.5
/** As a share of its radius: a body this thin passes where the real one slides through. */
const THINNER = 0.995
/** In radii: how deep a spot may lie in a wall or an obstacle. Such a thin body still passes it. */
const SLACK = 0.002
/** In the walls' tolerances: by how much a body may be too wide on each side, and still slide through. */
const ROUNDING = 1
/** In radii: the distance between the points at which a walk is priced. */
const SAMPLE = 1.5
/** How often a point is moved off what it touches, and a step is halved to get it round a corner. */
const MOST_NUDGES = 5
const MOST_HALVINGS = 4
/** How many times as long it takes to push through standing bodies of its own size, and the most that any throng takes. */
const PUSHING = 5
const SLOWEST = 16
/** As a share of their wish: those who walk this fast slow nobody. */
const FLOWING = 0.7
/** A queue takes this many times as long as its pace says, since others join it ahead from the sides. */
const QUEUING = 1.5
/** As a share of the distance at which two touch: an overlap that counts in full, and how far a walker's slowness reaches. */
const FULL_OVERLAP = 0.3
const WAKE = 1.4
const WORK_PER_WALL_TEST = 0.25 * WORK_PER_MICROSECOND
const WORK_PER_LOOK = 0.2 * WORK_PER_MICROSECOND
const WORK_PER_BODY = 0.03 * WORK_PER_MICROSECOND

const edges = new IntList()

export class JamSurroundings {
  /** Left by `settle`: the spot, its gap to the nearest obstacle up to `ROOM_LOOK`, and how slow it is. */
  x = 0.5
  y = 0.5
  room = 0.5
  slowness = 0.5
  readonly radius: number
  private work = 0
  private readonly walls: WallIndex
  private readonly near = new IntList()
  /** The obstacles among those. */
  private readonly circles: Circle[] = []

  /** Its center keeps out of `avoided`. It may overlap an obstacle at its `origin`, and may then go anywhere but deeper. */
  constructor(
    private readonly crowdState: CrowdState,
    readonly member: Member,
    private readonly avoided: readonly Circle[] = [],
    readonly origin: Point = crowdState.positionOf(member),
  ) {
    this.radius = crowdState.bodies.radii[member.slot]
    this.walls = crowdState.wallsOf(member)
  }

  /** The work that it has done since the last call. */
  takeWork(): number {
    const { work } = this
    this.work = 0
    return work
  }

  /** Moves a point off walls and obstacles, and says whether the body then fits there. The spot may be deep in a wall. */
  settle(x: number, y: number): boolean {
    this.lookAround(x, y, 2 * ROOM_LOOK * this.radius)
    this.x = x
    this.y = y
    for (let nudge = 0; !this.nudge(); nudge++) if (nudge === MOST_NUDGES) return false
    this.slowness = this.slownessAmongNear(this.x, this.y)
    return true
  }

  /** How many times as long as on open ground it takes to pass a point. `Infinity` in a body that cannot be pushed. */
  slownessAt(x: number, y: number): number {
    this.lookAround(x, y, this.radius)
    const isInside = (circle: Circle): boolean =>
      squaredHypot(circle.x - x, circle.y - y) < square(THINNER * circle.radius)
    return this.circles.some(isInside) ? Infinity : this.slownessAmongNear(x, y)
  }

  /** The time of a straight walk, as a length of open ground. Walls do not count. */
  costOf(a: Point, b: Point): number {
    const length = distanceBetween(a, b)
    const samples = Math.ceil(length / (SAMPLE * this.radius))
    let sum = 0
    for (let sample = 0.5; sample < samples; sample++)
      sum += this.slownessAt(a.x + ((b.x - a.x) * sample) / samples, a.y + ((b.y - a.y) * sample) / samples)
    return samples === 0 ? 0 : (sum * length) / samples
  }

  /** Whether the body gets from one spot to a near one, if need be by sliding round what is between them. `via` gets the bends. */
  passes(a: Point, b: Point, via?: Point[], halvings = MOST_HALVINGS): boolean {
    if (this.isClear(a, b)) return true
    const [x, y] = [(a.x + b.x) / 2, (a.y + b.y) / 2]
    if (halvings === 0 || !this.settle(x, y)) return false
    const middle = { x: this.x, y: this.y }
    if (!this.passes(a, middle, via, halvings - 1)) return false
    via?.push(middle)
    return this.passes(middle, b, via, halvings - 1)
  }

  /** Whether no wall or obstacle is in the way of a straight walk. */
  isClear(a: Point, b: Point): boolean {
    const { walls, radius, circles } = this
    this.work += WORK_PER_WALL_TEST
    const grazesWall = !discPasses(walls, a, b, radius, ROUNDING)
    if (grazesWall && !walls.isClear(a.x, a.y, b.x, b.y, THINNER * radius)) return false
    if (!grazesWall && this.crowdState.fixedCount + this.avoided.length === 0) return true
    this.lookAround((a.x + b.x) / 2, (a.y + b.y) / 2, distanceBetween(a, b) / 2 + SLACK * radius)
    if (circles.some(({ x, y, radius }) => squaredDistanceToSegment(x, y, a, b) < square(THINNER * radius)))
      return false
    return !this.isPinched(a, b, grazesWall)
  }

  /** One who makes way must also be able to come back. */
  obeysOneWaySteps(a: Point, b: Point): boolean {
    const { floor, crowdFilter, yielding } = this.member
    const obeys = obeysOneWaySteps(floor, crowdFilter.filter, a, b)
    return obeys && (yielding === undefined || obeysOneWaySteps(floor, crowdFilter.filter, b, a))
  }

  /** Whether a step that only grazes walls and obstacles leads through a gap that is too narrow. It reads `near`. */
  private isPinched(a: Point, b: Point, grazesWall: boolean): boolean {
    const { crowdState, member, walls, radius } = this
    const { bodies } = crowdState
    const obstacles: Capsule[] = []
    for (let at = 0; at < this.near.length; at++) {
      const slot = this.near.items[at]
      if (slot === member.slot || !isFixed(bodies, slot)) continue
      const center = { x: bodies.positions[2 * slot], y: bodies.positions[2 * slot + 1] }
      if (squaredDistanceToSegment(center.x, center.y, a, b) < square((bodies.radii[slot] + radius) / THINNER))
        obstacles.push({ from: center, to: center, radius: bodies.radii[slot] })
    }
    if (!grazesWall && obstacles.length === 0) return false
    this.work += WORK_PER_WALL_TEST
    walls.edgesNear(a.x, a.y, b.x, b.y, radius / THINNER, edges)
    for (const edge of edges.view()) {
      const [x, y, toX, toY] = walls.lineOf(edge)
      obstacles.push({ from: { x, y }, to: { x: toX, y: toY }, radius: 0 })
    }
    return crossesThroat(a, b, obstacles, 2 * (radius - ROUNDING * walls.tolerance))
  }

  /** Each circle is where the body's center cannot be. */
  private lookAround(x: number, y: number, gap: number): void {
    const { crowdState, member, near, circles, radius } = this
    const { bodies } = crowdState
    crowdState.grid.find(member, x, y, radius + gap, near)
    this.work += WORK_PER_LOOK + WORK_PER_BODY * near.length
    if (circles.length > 0) circles.length = 0
    for (const circle of this.avoided) circles.push(circle)
    for (let at = 0; at < near.length && crowdState.fixedCount > 0; at++) {
      const slot = near.items[at]
      if (slot !== member.slot && isFixed(bodies, slot))
        this.addCircle(bodies.positions[2 * slot], bodies.positions[2 * slot + 1], bodies.radii[slot])
    }
  }

  private addCircle(x: number, y: number, radius: number): void {
    const fromOrigin = hypot(x - this.origin.x, y - this.origin.y)
    this.circles.push({ x, y, radius: Math.min(radius + this.radius, fromOrigin) })
  }

  /** Says whether the body fits at the spot. If not, it moves the spot off what it overlaps most. */
  private nudge(): boolean {
    const { walls, radius, x, y } = this
    this.work += WORK_PER_WALL_TEST
    const isByWall = walls.nearestEdge(x, y, (1 + ROOM_LOOK) * radius) >= 0
    let room = isByWall ? walls.distance - radius : ROOM_LOOK * radius
    let { hitX, hitY, distance } = walls
    if (room < -SLACK * radius && !walls.isFree(x, y)) {
      distance = -distance
      room = distance - radius
    }
    for (const circle of this.circles) {
      const toCenter = hypot(circle.x - x, circle.y - y)
      if (toCenter - circle.radius >= room) continue
      room = toCenter - circle.radius
      hitX = circle.x
      hitY = circle.y
      distance = toCenter
    }
    this.room = room
    if (room >= -SLACK * radius) return true
    if (distance !== 0) {
      this.x += (room * (hitX - x)) / distance
      this.y += (room * (hitY - y)) / distance
    }
    return false
  }

  private slownessAmongNear(x: number, y: number): number {
    const { near, member, radius } = this
    const { bodies } = this.crowdState
    const { positions, radii, momenta } = bodies
    let most = 1
    for (let at = 0; at < near.length; at++) {
      const slot = near.items[at]
      const share = hypot(positions[2 * slot] - x, positions[2 * slot + 1] - y) / (radii[slot] + radius)
      if (share >= WAKE || slot === member.slot || isFixed(bodies, slot)) continue
      const slowness = isStanding(bodies, slot)
        ? 1 + PUSHING * Math.min(1, (1 - share) / FULL_OVERLAP) * Math.max(1, radii[slot] / radius)
        : 1 + ((1 - momenta[slot] / FLOWING) / momenta[slot]) * QUEUING
      most = Math.max(most, Math.min(SLOWEST, slowness))
    }
    const { rate, filter } = member.crowdFilter
    if (rate !== undefined) return most
    const cost = filter.costs[member.floor.terrainAt({ x, y })]
    return cost < Infinity ? most * cost : most
  }
}
