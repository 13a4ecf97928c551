import { IntList } from '../../base/arrays.js'
import { atan2 } from '../../base/math.js'
import { boundsOfPoints, clamped, widened } from '../../geometry/bounds.js'
import { ARC_SIZE, END, LEAST_SLACK, SLACK, SPAN, START } from '../../geometry/mesh/corners.js'
import type { Point } from '../../geometry/point.js'
import { angleOn, type Intervals, pointOnArc, Rim } from '../../geometry/rim.js'
import { squaredGap } from '../../geometry/segment.js'
import type { NavMesh } from './nav-mesh.js'

/** In tolerances. A smaller radius is lost in rounding, and counts as none. */
const LEAST_RADIUS = 100
/** In tolerances. It is less than a sweep allows, so that a disc can leave any spot where it fits. */
const FIT_TOLERANCES = 2
/** In tolerances. Circles this near to touching do touch. */
export const TOUCHING = 8
/** In radians: no arc is this long. The free pieces of an arc that has several are numbered twice this far apart. */
export const LONGEST_ARC = 4

/**
 * Where a disc of one radius, which may be 0, can be on a floor, and how it goes round corners. A side is 1 if the corner lies to
 * its left, -1 if to its right, and 0 at a point that it goes straight to or from.
 */
export class DiscMesh {
  readonly radius: number
  readonly tolerance: number
  /** How far rounding may turn a tangent. Far from the origin, that is more. */
  readonly angleTolerance: number
  readonly rim: Rim
  /** The tangent that `aim` found last. Most are turned down at once, so they are not worth an object each. */
  dx = 0.5
  dy = 0.5
  length = 0.5
  /** By corner: the angles of its arc that other walls leave free, and the walls' version when that was last found right. */
  readonly #freeArcs = new Map<number, Point & { free: Intervals; version: number }>()
  readonly #nearby = new IntList()

  constructor(
    readonly navMesh: NavMesh,
    radius: number,
  ) {
    this.tolerance = navMesh.walls.tolerance
    this.radius = radius < LEAST_RADIUS * this.tolerance ? 0 : radius
    this.angleTolerance = Math.max(LEAST_SLACK, this.radius && Math.sqrt(this.tolerance / this.radius))
    this.rim = new Rim(navMesh.walls, this.radius)
  }

  /** Whether the disc keeps clear of all walls at a point in free space. */
  fits({ x, y }: Point): boolean {
    return this.radius === 0 || this.navMesh.walls.isClear(x, y, x, y, this.radius - FIT_TOLERANCES * this.tolerance)
  }

  /** For a radius above 0: whether the disc can go along the tangent that `aim` found last, from a center that lay to one side. */
  canSweepTangent(x: number, y: number, side: number): boolean {
    const from = this.beside(x, y, side)
    return this.rim.canSweep(from, { x: from.x + this.length * this.dx, y: from.y + this.length * this.dy })
  }

  /** Whether the two walls that meet at a corner are the only ones within `reach` of it. */
  isAlone({ x, y }: Point, reach: number): boolean {
    const { walls } = this.navMesh
    walls.edgesNear(x, y, x, y, reach, this.#nearby)
    let count = 0
    for (let at = 0; at < this.#nearby.length; at++) {
      const [ax, ay, bx, by] = walls.lineOf(this.#nearby.items[at])
      if (squaredGap(x - ax, y - ay, bx - ax, by - ay) <= reach * reach) count++
    }
    return count <= 2
  }

  /** Where the tangent that `aim` found last touches the circle round a center. */
  beside(x: number, y: number, side: number): Point {
    return { x: x + side * this.radius * this.dy, y: y - side * this.radius * this.dx }
  }

  /** Finds the tangent from one center to another that lies (x, y) from it, if there is one. */
  aim(x: number, y: number, fromSide: number, toSide: number): boolean {
    const distance = Math.sqrt(x * x + y * y)
    const shift = (toSide - fromSide) * this.radius
    const gap = distance - Math.abs(shift)
    if (distance === 0 || gap < -TOUCHING * this.tolerance) return false
    const isTouching = shift !== 0 && gap < TOUCHING * this.tolerance
    const sine = isTouching ? Math.sign(shift) : shift / distance
    this.length = shift === 0 ? distance : isTouching ? 0 : Math.sqrt(gap * (distance + Math.abs(shift)))
    const cosine = this.length / distance
    this.dx = (cosine * x + sine * y) / distance
    this.dy = (cosine * y - sine * x) / distance
    return true
  }

  /**
   * How far round a corner the disc has come where it runs along the tangent that `aim` found last, or NaN if it cannot be
   * there. This progress is an angle that grows as it goes on. A point has no arc to pay for, so rounding is allowed for in the
   * number itself: `lean` is 1 where it leaves the corner, and -1 where it arrives.
   */
  progressAt(corner: number, side: number, lean: number): number {
    const { arcs } = this.navMesh.corners
    const { dx, dy, radius } = this
    const at = ARC_SIZE * corner
    const slack = radius > 0 ? this.angleTolerance : arcs[at + SLACK] + (4 * this.tolerance) / this.length
    const sine = -side * (arcs[at + START] * dx + arcs[at + START + 1] * dy)
    if (sine < -slack || side * (arcs[at + END] * dx + arcs[at + END + 1] * dy) < -slack) return Number.NaN
    const cosine = side * (arcs[at + START] * dy - arcs[at + START + 1] * dx)
    if (radius === 0) return side * pseudoAngle(sine, cosine, arcs[at + SPAN]) + lean * slack
    const turn = atan2(sine, cosine)
    const angle = turn < -Math.PI / 2 ? turn + 2 * Math.PI : turn
    if (angle > arcs[at + SPAN] + slack) return Number.NaN
    const free = this.freeOnArc(corner)
    for (let piece = 0; piece < free.length; piece += 2) {
      if (angle >= free[piece] - slack && angle <= free[piece + 1] + slack)
        return side * (free.length > 2 ? angle + LONGEST_ARC * (piece + 2) : angle)
    }
    return Number.NaN
  }

  /** For a radius above 0: the angles of a corner's arc that other walls leave free. */
  freeOnArc(corner: number): Intervals {
    const { walls, corners } = this.navMesh
    let known = this.#freeArcs.get(corner)
    if (known?.version === walls.version) return known.free
    const arc = corners.arcOf(corner)
    const reach = 2 * this.radius
    // A corner that had this number before may have lain elsewhere.
    if (
      known?.x !== arc.x ||
      known.y !== arc.y ||
      walls.hasChangedIn(known.version, widened(boundsOfPoints([arc]), reach))
    ) {
      known = { x: arc.x, y: arc.y, free: this.rim.freeOnArc(arc), version: 0 }
      this.#freeArcs.set(corner, known)
    }
    known.version = walls.version
    return known.free
  }

  /** For a radius above 0: the corner at the start of a wall. Else -1. */
  cornerBefore(wall: number): number {
    return this.radius === 0 ? -1 : this.navMesh.cornerBefore(this.navMesh.walls.lineOf(wall))
  }

  /** The walls whose stretch or arc may come within `reach` of a segment. */
  wallsNear(from: Point, to: Point, reach: number): Int32Array {
    const walls = new IntList()
    this.navMesh.walls.edgesNear(from.x, from.y, to.x, to.y, reach + this.radius + this.tolerance, walls)
    return walls.view()
  }

  /** The point nearest to `target` on each free piece of a wall's stretch and arc. */
  rimPointsToward(wall: number, target: Point): Point[] {
    const points: Point[] = []
    const stretch = this.rim.stretchOf(wall)
    const { x, y, dx, dy } = stretch
    for (const along of clampedToEach(this.rim.freeOnStretch(stretch), (target.x - x) * dx + (target.y - y) * dy))
      points.push({ x: x + along * dx, y: y + along * dy })
    const corner = this.cornerBefore(wall)
    if (corner < 0) return points
    const [arc, free] = [this.navMesh.corners.arcOf(corner), this.freeOnArc(corner)]
    // Seen from behind the corner, either end of a piece can be the nearer.
    for (const angle of [...clampedToEach(free, angleOn(arc, target.x - arc.x, target.y - arc.y)), ...free])
      points.push(pointOnArc(arc, angle, this.radius))
    return points
  }
}

/** Grows with an angle, never faster, and takes far less time. NaN if the angle points away from an arc of some span. */
function pseudoAngle(sine: number, cosine: number, span: number): number {
  const share = sine / (Math.abs(sine) + Math.abs(cosine))
  return cosine >= 0 ? share : span > 1 ? 2 - share : Number.NaN
}

function clampedToEach(intervals: Intervals, value: number): number[] {
  return intervals.flatMap((low, at) => (at % 2 === 0 ? [clamped(value, low, intervals[at + 1])] : []))
}
