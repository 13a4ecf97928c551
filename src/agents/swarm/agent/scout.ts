/**
 * Recognizes junctions, dead ends and the goal from looks round. The first agent at a lookout looks, and leaves there what
 * it found. So all who follow one arrow find the same junctions, and none misses a goal that another has seen.
 */
import { leastBy } from '../../../base/arrays.js'
import { getOrAdd } from '../../../base/maps.js'
import { square } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import { sideOf } from './junction.js'
import { type Arrow, gapBetween, type Lookout, type MarkedWaypoint, type WallGate } from './marker.js'
import { type Bead, passagesBeyond, pushThrough, waysOn, wayTo } from './passages.js'
import type { Build, Senses } from './senses.js'
import { Surroundings } from './surroundings.js'
import type { Thoroughness } from './thoroughness.js'

/** In clearances: how far a look reaches. Farther off, the readings along a wall lie too far apart to close it. */
const LOOK_RANGE = 3.5
const LEAST_READINGS = 32
const MOST_READINGS = 4096
/** In clearances: a fork this near is the junction that the agent stands in. */
const HERE = 0.35
/** In clearances: the least that an agent goes on between two looks. */
const LEAST_PROGRESS = 0.2
/** In radii: how near to a wall the body goes to touch the goal. */
const GOAL_CLEARANCE = 1.1
/** In radii: an agent that can get no nearer has arrived if it sees the goal from so near. */
const BESIDE = 2.5

/** What a look shows of the passages. */
type PassageView =
  { kind: 'dead-end' } | { kind: 'junction'; root: Bead } | { kind: 'way'; way: MarkedWaypoint[]; lookout: Lookout }

export interface Finding {
  readonly layout: PassageView
  readonly toGoal: MarkedWaypoint[] | undefined
}

/** A way toward the middle of a passage. Without a `lookout`, the agent must go there and try again. */
interface WayToMiddle {
  readonly way: MarkedWaypoint[]
  readonly lookout?: Lookout
}

export class Scout {
  private readonly around: Surroundings
  private readonly findings = new Map<Lookout, Finding>()
  private readonly middles = new Map<MarkedWaypoint, WayToMiddle>()

  constructor(
    private readonly build: Build,
    private readonly thoroughness: Thoroughness,
  ) {
    this.around = new Surroundings(build, thoroughness)
  }

  /** With `isBothWays` it looks behind the gate too, and any spot counts as a junction. */
  survey(senses: Senses, spot: Lookout, isBothWays = false): Finding {
    return getOrAdd(this.findings, spot, () => {
      const { right, left } = spot.gate
      this.look(senses, spot, gapBetween(spot, left))
      const gates = isBothWays ? [spot.gate, { right: left, left: right }] : [spot.gate]
      const beads = passagesBeyond(this.around, spot, gates)
      const [root] = beads
      return {
        layout: isBothWays ? { kind: 'junction', root } : layoutBeyond(root),
        toGoal: this.wayToGoal(senses, beads),
      }
    })
  }

  /** From anywhere, the way to the middle of a passage: away from the nearest wall, and then on while that gains room. */
  findMiddle(senses: Senses, from: MarkedWaypoint, isLastTry: boolean): WayToMiddle {
    return getOrAdd(this.middles, from, () => this.lookForMiddle(senses, from, isLastTry))
  }

  private lookForMiddle(senses: Senses, from: MarkedWaypoint, isLastTry: boolean): WayToMiddle {
    const { around } = this
    this.look(senses, from, from.clearance)

    let { gate, center, isSeen } = this.firstTouch(from)
    const way: MarkedWaypoint[] = []
    for (let left = around.count; ; left--) {
      const width = gapBetween(gate.right, gate.left)
      way.push({ x: center.x, y: center.y, clearance: gapBetween(center, gate.left) })
      if (!isSeen && !isLastTry) return { way }
      if (width >= around.gap || left === 0 || !isSeen) return { way, lookout: { ...way[way.length - 1], gate } }
      const touch = pushThrough(around, gate, center)
      // Where the circle would only shrink, the agent is shut in.
      if (touch.point < 0 || isBehind(center, gate)) return { way, lookout: { ...way[way.length - 1], gate } }
      const point = { x: around.xs[touch.point], y: around.ys[touch.point] }
      center = touch
      isSeen = !around.isUnseen[touch.point]
      const isRightWider = gapBetween(gate.right, point) > gapBetween(point, gate.left)
      gate = isRightWider ? { right: gate.right, left: point } : { right: point, left: gate.left }
    }
  }

  isBesideGoal(senses: Senses): boolean {
    senses.lookRound({ x: senses.x, y: senses.y }, BESIDE * this.build.radius, LEAST_READINGS)
    return senses.goalInSight() !== undefined
  }

  private look(senses: Senses, from: Point, clearance: number): void {
    const wanted = 8 * Math.ceil((this.thoroughness.readingsPerGap * clearance) / this.around.gap / 8)
    const count = Math.max(LEAST_READINGS, Math.min(MOST_READINGS, wanted))
    this.around.read(senses.lookRound(from, Math.min(this.build.reach, LOOK_RANGE * clearance), count))
  }

  /** Grows a circle away from the nearest point until it touches a second. The center lies beyond the gate of the two. */
  private firstTouch(from: Point): { gate: WallGate; center: Point; isSeen: boolean } {
    const { count, xs, ys, isUnseen } = this.around
    const points = Array.from({ length: count }, (_, at) => ({ x: xs[at], y: ys[at], isSeen: !isUnseen[at] }))
    const nearest = leastBy(points, (point) => gapBetween(point, from))
    const distance = gapBetween(nearest, from)
    const [awayX, awayY] = distance > 0 ? [(from.x - nearest.x) / distance, (from.y - nearest.y) / distance] : [1, 0]
    const radiusFor = (point: Point): number => {
      const ahead = (point.x - nearest.x) * awayX + (point.y - nearest.y) * awayY
      return ahead > 0 ? square(gapBetween(point, nearest)) / (2 * ahead) : Infinity
    }
    const second = leastBy(points, radiusFor)
    const center = { x: nearest.x + radiusFor(second) * awayX, y: nearest.y + radiusFor(second) * awayY }
    const gate = isBehind(center, { right: nearest, left: second })
      ? { right: second, left: nearest }
      : { right: nearest, left: second }
    return nearest.isSeen ? { gate, center, isSeen: second.isSeen } : { gate, center: from, isSeen: false }
  }

  /** Along the middle to the first circle that holds the goal, or nearly, and then straight toward it. */
  private wayToGoal(senses: Senses, beads: readonly Bead[]): MarkedWaypoint[] | undefined {
    const goal = senses.goalInSight()
    if (goal === undefined) return undefined
    const { around } = this
    const outside = (bead: Bead): number => Math.max(gapBetween(bead, goal) - bead.radius, -around.gap / 2)
    const near = beads.filter((bead) => outside(bead) < around.gap / 2 && !around.hasWallBetween(bead, goal))
    if (near.length === 0) return undefined
    const last = leastBy(near, outside)
    const distance = gapBetween(last, goal)
    const room = Math.max(0, last.radius - GOAL_CLEARANCE * this.build.radius)
    const share = distance <= room || around.isClearBetween(last, goal) ? 1 : room / distance
    const end = share === 1 ? goal : { x: last.x + share * (goal.x - last.x), y: last.y + share * (goal.y - last.y) }
    return [...wayTo(last), { x: end.x, y: end.y, clearance: Math.max(0, last.radius - share * distance) }]
  }
}

function layoutBeyond(root: Bead): PassageView {
  if (!root.isOpen) return { kind: 'dead-end' }
  let end = root
  for (let ways = waysOn(end); ways.length === 1; ways = waysOn(end)) end = ways[0]
  if (end.children.length > 0 && gapBetween(end, root) < HERE * end.radius) return { kind: 'junction', root }
  const lookout = lookoutAt(end, root)
  return { kind: 'way', way: wayToLookout(end, lookout), lookout }
}

/** One arrow for each way out of a junction. Forks within its clearance belong to it, unless `isTaken` says otherwise. */
export function arrowsOutOf(root: Bead, isTaken: (point: Point) => boolean): Arrow[] {
  const arrows: Arrow[] = []
  for (const pending = [...waysOn(root)]; pending.length > 0; ) {
    const bead = pending.pop() as Bead
    const isEnd = bead.isOpen && bead.children.length === 0
    if (!isEnd && gapBetween(bead, root) < root.radius && !isTaken(bead)) {
      pending.push(...waysOn(bead))
      continue
    }
    const lookout = lookoutAt(bead, root)
    const color = bead.isOpen ? 'green' : 'red'
    arrows.push({ color, way: wayToLookout(bead, lookout), lookout, takers: 0, openedAt: Infinity })
  }
  return arrows
}

/** A line that ends at once, in a gap between the readings, is followed a little farther all the same. */
function lookoutAt(bead: Bead, root: Bead): Lookout {
  const { x, y, clearance, gate } = bead
  const missing = bead.children.length > 0 ? 0 : Math.max(0, LEAST_PROGRESS * root.radius - bead.along)
  const share = missing / gapBetween(gate.right, gate.left)
  return { x: x + share * (gate.left.y - gate.right.y), y: y + share * (gate.right.x - gate.left.x), clearance, gate }
}

function wayToLookout(bead: Bead, { x, y, clearance }: Lookout): MarkedWaypoint[] {
  const way = wayTo(bead)
  way[way.length - 1] = { x, y, clearance, isSpent: false }
  return way
}

function isBehind(point: Point, { right, left }: WallGate): boolean {
  return sideOf(right, left, point) > 0
}
