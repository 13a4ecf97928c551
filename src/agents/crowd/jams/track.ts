/** The line that a body's center will follow, as far as it matters to the bodies near it. */
import { IntList } from '../../../base/arrays.js'
import { square } from '../../../base/math.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import { between, headingOf, moved } from '../../../geometry/vectors.js'
import type { CrowdState } from '../crowd-state.js'
import { type PathPlace, SIDE, STRIDE } from '../guidance/path.js'
import type { Member } from '../member.js'

/** As a share of the distance at which two touch: a body that is nearer than this to a track is in the way. */
const IN_THE_WAY = 0.97
/** In radii, from its center: a rim this near touches it. */
export const TOUCHING = 1.1
/** In radii: the length of the pieces in which bodies are looked for. */
const PIECE = 6

const near = new IntList()

export class Track {
  readonly points: Point[]
  /** The place in the path of the waypoint that follows the last point, or the path's length if it has ended. */
  readonly next: number
  readonly isWhole: boolean
  private readonly radius: number

  /** `most` is its greatest length. */
  constructor(
    private readonly crowdState: CrowdState,
    private readonly member: Member,
    { path: { waypoints }, at }: PathPlace,
    most: number,
  ) {
    this.radius = crowdState.bodies.radii[member.slot]
    let last: Point = crowdState.positionOf(member)
    let [next, left] = [at, most]
    this.points = [last]
    for (; next < waypoints.length && left > 0; next += +(left > 0) * STRIDE)
      for (const point of this.pointsAt(waypoints, next, last)) {
        if (left <= 0) break
        const length = distanceBetween(last, point)
        last = length <= left ? point : between(last, point, left / length)
        left -= length
        this.points.push(last)
      }
    this.next = next
    this.isWhole = next === waypoints.length
  }

  get end(): Point {
    return this.points[this.points.length - 1]
  }

  /** Whether a disc is in its way. */
  meets({ x, y }: Point, radius: number, margin = IN_THE_WAY): boolean {
    const { points } = this
    const squared = square(margin * (this.radius + radius))
    for (let at = 1; at < points.length; at++)
      if (squaredDistanceToSegment(x, y, points[at - 1], points[at]) < squared) return true
    return false
  }

  /** Its turning points before it comes nearest to a point, the last first. */
  backFrom({ x, y }: Point): Point[] {
    const { points } = this
    const gaps = points.slice(1).map((point, at) => squaredDistanceToSegment(x, y, points[at], point))
    return points.slice(1, 1 + gaps.indexOf(Math.min(...gaps))).reverse()
  }

  /** The members in its way, in about the order in which it comes to them. If there are none, those that it touches may be what holds it. */
  blockers(orTouching = false): Member[] {
    const { crowdState, member, points, radius } = this
    const { positions, radii } = crowdState.bodies
    const found = new Set<Member>()
    for (let at = 1; at < points.length; at++) {
      const [a, b] = [points[at - 1], points[at]]
      const length = distanceBetween(a, b)
      const pieces = Math.ceil(length / (PIECE * radius))
      for (let piece = 0; piece < pieces; piece++) {
        const { x, y } = between(a, b, (piece + 0.5) / pieces)
        crowdState.grid.find(member, x, y, radius + length / pieces / 2, near)
        for (const slot of near.view()) {
          const [otherX, otherY] = [positions[2 * slot], positions[2 * slot + 1]]
          const isBehind = at === 1 && (otherX - a.x) * (b.x - a.x) + (otherY - a.y) * (b.y - a.y) <= 0
          const touch = IN_THE_WAY * (radius + radii[slot])
          if (slot !== member.slot && !isBehind && squaredDistanceToSegment(otherX, otherY, a, b) < touch * touch)
            found.add(crowdState.members[slot])
        }
      }
    }
    if (found.size > 0 || !orTouching) return [...found]
    return crowdState.membersNear(member, TOUCHING * radius)
  }

  /** A waypoint, or the points at which the body comes to its corner, goes round it and leaves it. */
  private pointsAt(waypoints: Float64Array, at: number, from: Point): Point[] {
    const corner = { x: waypoints[at], y: waypoints[at + 1] }
    const side = waypoints[at + SIDE]
    if (side === 0) return [corner]
    const inward = headingOf(from, corner)
    const outward = headingOf(corner, { x: waypoints[at + STRIDE], y: waypoints[at + STRIDE + 1] })
    const halfway = headingOf({ x: -inward.x, y: -inward.y }, outward)
    return [inward, halfway, outward].map(({ x, y }) => moved(corner, { x: y, y: -x }, side * this.radius))
  }
}
