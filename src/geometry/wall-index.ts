import { IntList } from '../base/arrays.js'
import { orient } from './orient.js'
import type { Outline } from './outline.js'
import { EdgeBuckets } from './wall-index-buckets.js'
import { RayCaster } from './wall-index-rays.js'

/** What is known of a bucket's landmark, a fixed point in it from which `isFree` counts crossings. */
const UNKNOWN = 0
const IN_WALL = 1
const IN_FREE_SPACE = 2
const ON_EDGE = 3
/** Where in its bucket the landmark lies. No simple fractions, so that it is seldom on an edge. */
const LANDMARK_X = 0.4871
const LANDMARK_Y = 0.5239
const LAST_STAMP = 2 ** 30 - 1

/**
 * Answers questions to the walls of an outline without allocating. Free space is closed: a point may touch a wall, but
 * nothing slips between two walls that touch, or through a thin wall. Arguments are not checked.
 */
export class WallIndex {
  /** In world units. A point this near to an edge is on it. */
  readonly tolerance: number
  /** Left by `nearestEdge` and `cast` when they find an edge: how far away it is, and the point on it. */
  distance = Number.NaN
  hitX = Number.NaN
  hitY = Number.NaN
  private readonly buckets: EdgeBuckets
  private readonly caster: RayCaster
  private readonly landmarks: Uint8Array
  /** By edge: the last query that met it. */
  private readonly stamps: Int32Array
  private stamp = 0
  private readonly nearby = new IntList()

  constructor(readonly outline: Outline) {
    this.buckets = new EdgeBuckets(outline)
    this.caster = new RayCaster(outline, this.buckets)
    this.tolerance = this.buckets.tolerance
    this.landmarks = new Uint8Array(this.buckets.firsts.length)
    this.stamps = new Int32Array(outline.starts.length)
  }

  /** Empties `into` and fills it with every edge within `reach` of a segment, each once, and some that are farther. */
  edgesNear(ax: number, ay: number, bx: number, by: number, reach: number, into: IntList): void {
    const { buckets, stamps } = this
    const { firsts, edges } = buckets
    if (this.stamp === LAST_STAMP) {
      stamps.fill(0)
      this.stamp = 0
    }
    const stamp = ++this.stamp
    into.length = 0
    for (buckets.beginSweep(ax, ay, bx, by, reach); buckets.nextRun(); ) {
      for (let at = firsts[buckets.firstBucket], end = firsts[buckets.lastBucket + 1]; at < end; at++) {
        const edge = edges[at]
        if (stamps[edge] === stamp) continue
        stamps[edge] = stamp
        into.push(edge)
      }
    }
  }

  /** Whether every edge is at least `radius` from a segment, with no tolerance. That is always so for a radius of 0. */
  isClear(ax: number, ay: number, bx: number, by: number, radius: number): boolean {
    if (radius <= 0) return true
    const { buckets } = this
    const { firsts, edges, lines } = buckets
    const dx = bx - ax
    const dy = by - ay
    const band = (radius + this.tolerance) * Math.sqrt(dx * dx + dy * dy)
    const squared = radius * radius
    for (buckets.beginSweep(ax, ay, bx, by, radius); buckets.nextRun(); ) {
      for (let at = firsts[buckets.firstBucket], end = firsts[buckets.lastBucket + 1]; at < end; at++) {
        const line = 4 * edges[at]
        const px = lines[line] - ax
        const py = lines[line + 1] - ay
        const qx = lines[line + 2] - ax
        const qy = lines[line + 3] - ay
        const pAcross = dx * py - dy * px
        const qAcross = dx * qy - dy * qx
        if (pAcross > band ? qAcross > band : pAcross < -band && qAcross < -band) continue
        // The edge's end is the start of another edge, and is measured there.
        if (squaredGap(px, py, dx, dy) < squared) return false
        const ex = qx - px
        const ey = qy - py
        if (squaredGap(-px, -py, ex, ey) < squared || squaredGap(dx - px, dy - py, ex, ey) < squared) return false
        if (pAcross > 0 === qAcross > 0) continue
        const crossing = (px * dx + py * dy) * qAcross - (qx * dx + qy * dy) * pAcross
        const share = crossing / ((qAcross - pAcross) * (dx * dx + dy * dy))
        if (share >= 0 && share <= 1) return false
      }
    }
    return true
  }

  /** The edge nearest to a point, or -1 if none is within `limit`, which may be `Infinity`. */
  nearestEdge(x: number, y: number, limit: number): number {
    const { buckets } = this
    const { firsts, edges, lines, columns } = buckets
    let nearest = -1
    let least = Infinity
    // A square round the point grows until it holds the circle through the nearest edge found.
    for (let reach = limit <= buckets.size ? limit : buckets.size / 2; ; ) {
      const left = buckets.columnAt(x - reach)
      const right = buckets.columnAt(x + reach)
      for (let row = buckets.rowAt(y - reach), bottom = buckets.rowAt(y + reach); row <= bottom; row++) {
        for (let at = firsts[row * columns + left], end = firsts[row * columns + right + 1]; at < end; at++) {
          const line = 4 * edges[at]
          const px = lines[line]
          const py = lines[line + 1]
          const squared = squaredGap(x - px, y - py, lines[line + 2] - px, lines[line + 3] - py)
          if (!(squared < least)) continue
          least = squared
          nearest = edges[at]
        }
      }
      const needed = Math.min(limit, Math.sqrt(least))
      if (!(needed > reach) || edges.length === 0) break
      reach = Math.min(needed, nearest < 0 ? 2 * reach : Infinity)
    }
    if (nearest < 0 || Math.sqrt(least) > limit) return -1
    this.distance = Math.sqrt(least)
    this.placeHit(nearest, x, y)
    return nearest
  }

  /**
   * The edge that stops a ray from a free point before it has gone `limit`, or -1. The direction has length 1.
   * From a thin wall, or a point where walls touch, a ray may leave to any free side: what moves must stop short of a hit.
   */
  cast(x: number, y: number, dx: number, dy: number, limit: number): number {
    const { ray } = this.caster
    ray.x = x
    ray.y = y
    ray.dx = dx
    ray.dy = dy
    ray.length = limit
    const edge = this.caster.cast()
    if (edge < 0) return -1
    this.distance = ray.length
    this.hitX = x + dx * ray.length
    this.hitY = y + dy * ray.length
    return edge
  }

  /** Whether a point can move straight from a, which is free, to b. If not, the hit is left as by `cast`. */
  sees(ax: number, ay: number, bx: number, by: number): boolean {
    const length = Math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    return length === 0 || this.cast(ax, ay, (bx - ax) / length, (by - ay) / length, length) < 0
  }

  /** Whether a point is in free space or on its border. It may overwrite the last hit. */
  isFree(x: number, y: number): boolean {
    const { buckets, landmarks } = this
    const { left, top, size, columns, rows } = buckets
    if (!(x >= left && y >= top && x <= left + columns * size && y <= top + rows * size)) return false
    const column = buckets.columnAt(x)
    const row = buckets.rowAt(y)
    const bucket = row * columns + column
    const markX = left + (column + LANDMARK_X) * size
    const markY = top + (row + LANDMARK_Y) * size
    if (landmarks[bucket] === UNKNOWN) {
      const isOnEdge = this.nearestEdge(markX, markY, this.tolerance) >= 0
      landmarks[bucket] = isOnEdge ? ON_EDGE : this.changesSide(left, markY, markX, markY) ? IN_FREE_SPACE : IN_WALL
    }
    const known = landmarks[bucket]
    if (buckets.firsts[bucket] === buckets.firsts[bucket + 1]) return known === IN_FREE_SPACE
    const isInside =
      known === ON_EDGE
        ? this.changesSide(left, y, x, y)
        : this.changesSide(markX, markY, x, y) !== (known === IN_FREE_SPACE)
    return isInside || this.nearestEdge(x, y, this.tolerance) >= 0
  }

  /** Whether an odd number of edges lies between two points that are on none. It is exact. */
  private changesSide(ax: number, ay: number, bx: number, by: number): boolean {
    const { nearby } = this
    const { lines } = this.buckets
    this.edgesNear(ax, ay, bx, by, 0, nearby)
    let isOdd = false
    for (let at = 0; at < nearby.length; at++) {
      const line = 4 * nearby.items[at]
      const px = lines[line]
      const py = lines[line + 1]
      const qx = lines[line + 2]
      const qy = lines[line + 3]
      if (orient(ax, ay, bx, by, px, py) > 0 === orient(ax, ay, bx, by, qx, qy) > 0) continue
      if (orient(px, py, qx, qy, ax, ay) > 0 !== orient(px, py, qx, qy, bx, by) > 0) isOdd = !isOdd
    }
    return isOdd
  }

  /** Leaves an edge's nearest point to (x, y) as the hit. */
  private placeHit(edge: number, x: number, y: number): void {
    const { lines } = this.buckets
    const px = lines[4 * edge]
    const py = lines[4 * edge + 1]
    const ex = lines[4 * edge + 2] - px
    const ey = lines[4 * edge + 3] - py
    const share = Math.max(0, ((x - px) * ex + (y - py) * ey) / (ex * ex + ey * ey))
    this.hitX = share < 1 ? px + share * ex : lines[4 * edge + 2]
    this.hitY = share < 1 ? py + share * ey : lines[4 * edge + 3]
  }
}

/** The squared distance from (x, y) to the segment from the origin to (dx, dy). */
function squaredGap(x: number, y: number, dx: number, dy: number): number {
  const along = x * dx + y * dy
  if (along <= 0) return x * x + y * y
  const squaredLength = dx * dx + dy * dy
  if (along >= squaredLength) return (x - dx) * (x - dx) + (y - dy) * (y - dy)
  const across = x * dy - y * dx
  return (across * across) / squaredLength
}
