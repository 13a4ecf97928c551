import { grown, IntList } from '../base/arrays.js'
import { R2_STEP } from '../base/even-spread.js'
import { hypot } from '../base/math.js'
import { type Bounds, boundsOf, clamped } from './bounds.js'
import { orient } from './orient.js'
import { lineMeets, linesOf, type Outline, type WallLine } from './outline.js'
import { shareNearest, squaredGap } from './segment.js'
import { EdgeBuckets } from './wall-index-buckets.js'
import { RayCaster } from './wall-index-rays.js'

/** Buckets are made larger until an average edge is at most this many long, which bounds the memory. */
const LONGEST_MEAN_EDGE = 8
/** In buckets: how far from every edge a probe lies, so that rounding has no say in whether it is free. */
const PROBE_CLEARANCE = 1e-6
/** A byte holds twice the number of a probe, and its side. */
const MOST_PROBES = 127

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
  /** They hold all edges. */
  readonly bounds: Bounds
  readonly buckets: EdgeBuckets
  /**
   * By bucket, or 0 until it is known: a point in it from which `isFree` counts crossings. It is twice the point's number in
   * a fixed series, plus 1 if the point is free.
   */
  protected readonly probes: Uint8Array
  readonly #caster: RayCaster
  /** By edge: the last query that met it. */
  private stamps = new Float64Array(16)
  #stamp = 0
  private readonly nearby = new IntList()

  /** Takes an outline, or the bounds and the size of buckets for edges to come. */
  constructor(source: Outline | { bounds: Bounds; bucketSize: number }) {
    const lines = 'coords' in source ? linesOf(source) : []
    this.bounds = 'bounds' in source ? source.bounds : boundsOf(lines.length > 0 ? source.coords : [0, 0])
    this.buckets = new EdgeBuckets(this.bounds, 'bounds' in source ? source.bucketSize : sizeFor(lines, this.bounds))
    this.#caster = new RayCaster(this.buckets)
    this.tolerance = this.buckets.tolerance
    this.probes = new Uint8Array(this.buckets.firsts.length)
    for (const line of lines) this.buckets.add(line)
  }

  /** Four numbers for each edge: x and y of its start, then of its end. Read it after the question that named the edge. */
  get lines(): Float64Array {
    return this.buckets.lines
  }

  lineOf(edge: number): WallLine {
    const { lines } = this.buckets
    return [lines[4 * edge], lines[4 * edge + 1], lines[4 * edge + 2], lines[4 * edge + 3]]
  }

  /** It keeps the index out of Vue's proxies, as that of `Derivable` does. */
  get [Symbol.toStringTag](): string {
    return 'WallIndex'
  }

  /** Empties `into` and fills it with every edge within `reach` of a segment, each once, and some that are farther. */
  edgesNear(ax: number, ay: number, bx: number, by: number, reach: number, into: IntList): void {
    this.buckets.load(ax, ay, bx, by, reach)
    this.#filedNear(ax, ay, bx, by, reach, into)
  }

  /** The edges that are loaded and meet a box, but for some. */
  filedIn(box: Bounds, except?: ReadonlySet<number>): WallLine[] {
    const edges = new IntList()
    const middle = (box.top + box.bottom) / 2
    this.#filedNear(box.left, middle, box.right, middle, box.bottom - middle, edges)
    const lines = Array.from(edges.view(), (edge) => (except?.has(edge) ? undefined : this.lineOf(edge)))
    return lines.filter((line) => line !== undefined && lineMeets(line, box)) as WallLine[]
  }

  /** As `edgesNear`, among the edges that are loaded. */
  #filedNear(ax: number, ay: number, bx: number, by: number, reach: number, into: IntList): void {
    const { buckets } = this
    const { firsts, entries } = buckets
    if (this.stamps.length < buckets.edgeLimit) this.stamps = grown(this.stamps, buckets.edgeLimit)
    const { stamps } = this
    const stamp = ++this.#stamp
    into.length = 0
    for (buckets.beginSweep(ax, ay, bx, by, reach); buckets.nextRun(); ) {
      for (let bucket = buckets.firstBucket; bucket <= buckets.lastBucket; bucket++) {
        for (let at = firsts[bucket]; at !== 0; at = entries[at + 1]) {
          const edge = entries[at]
          if (stamps[edge] === stamp) continue
          stamps[edge] = stamp
          into.push(edge)
        }
      }
    }
  }

  /** Whether every edge is at least `radius` from a segment, with no tolerance. That is always so for a radius of 0. */
  isClear(ax: number, ay: number, bx: number, by: number, radius: number): boolean {
    if (radius <= 0) return true
    const { buckets } = this
    buckets.load(ax, ay, bx, by, radius)
    const { firsts, entries, lines } = buckets
    const dx = bx - ax
    const dy = by - ay
    const band = (radius + this.tolerance) * Math.sqrt(dx * dx + dy * dy)
    const squared = radius * radius
    for (buckets.beginSweep(ax, ay, bx, by, radius); buckets.nextRun(); ) {
      for (let bucket = buckets.firstBucket; bucket <= buckets.lastBucket; bucket++) {
        for (let at = firsts[bucket]; at !== 0; at = entries[at + 1]) {
          const line = 4 * entries[at]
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
    }
    return true
  }

  /**
   * The edge nearest to a point, or -1 if none is within `limit`, which may be `Infinity`. Of equally near points, the hit
   * is the one of least x and then y, so it does not depend on the order in which the edges came. `reach` is how far it looks
   * first, and above 0.
   */
  nearestEdge(
    x: number,
    y: number,
    limit: number,
    reach = limit <= this.buckets.size ? limit : this.buckets.size / 2,
  ): number {
    const { buckets } = this
    const { firsts, columns, rows } = buckets
    let nearest = -1
    let least = Infinity
    let hitX = 0
    let hitY = 0
    // A square round the point grows until it holds the circle through the nearest edge found.
    for (;;) {
      buckets.load(x, y, x, y, reach)
      const { entries, lines } = buckets
      const left = buckets.columnAt(x - reach)
      const right = buckets.columnAt(x + reach)
      const top = buckets.rowAt(y - reach)
      const bottom = buckets.rowAt(y + reach)
      for (let row = top; row <= bottom; row++) {
        for (let bucket = row * columns + left; bucket <= row * columns + right; bucket++) {
          for (let at = firsts[bucket]; at !== 0; at = entries[at + 1]) {
            const line = 4 * entries[at]
            const px = lines[line]
            const py = lines[line + 1]
            const qx = lines[line + 2]
            const qy = lines[line + 3]
            // On an upright edge this is exact, however far off its ends are.
            let nearX = px < qx ? clamped(x, px, qx) : clamped(x, qx, px)
            let nearY = py < qy ? clamped(y, py, qy) : clamped(y, qy, py)
            const isUpright = px === qx || py === qy
            const squared = isUpright
              ? (x - nearX) * (x - nearX) + (y - nearY) * (y - nearY)
              : squaredGap(x - px, y - py, qx - px, qy - py)
            if (!(squared <= least)) continue
            if (!isUpright) {
              const share = shareNearest({ x: px, y: py }, { x: qx, y: qy }, { x, y })
              nearX = share < 1 ? px + share * (qx - px) : qx
              nearY = share < 1 ? py + share * (qy - py) : qy
            }
            if (squared === least && (nearX - hitX || nearY - hitY) >= 0) continue
            hitX = nearX
            hitY = nearY
            least = squared
            nearest = entries[at]
          }
        }
      }
      const needed = Math.min(limit, Math.sqrt(least))
      if (!(needed > reach) || (right - left + 1) * (bottom - top + 1) === columns * rows) break
      reach = Math.min(needed, nearest < 0 ? 2 * reach : Infinity)
    }
    if (nearest < 0 || Math.sqrt(least) > limit) return -1
    this.distance = Math.sqrt(least)
    this.hitX = hitX
    this.hitY = hitY
    return nearest
  }

  /**
   * The edge that stops a ray from a free point before it has gone `limit`, or -1. The direction has length 1.
   * From a thin wall, or a point where walls touch, a ray may leave to any free side: what moves must stop short of a hit.
   */
  cast(x: number, y: number, dx: number, dy: number, limit: number): number {
    const { ray } = this.#caster
    ray.x = x
    ray.y = y
    ray.dx = dx
    ray.dy = dy
    ray.length = limit
    const edge = this.#caster.cast()
    if (edge < 0) return -1
    this.distance = ray.length
    this.hitX = x + dx * ray.length
    this.hitY = y + dy * ray.length
    return edge
  }

  /** Whether a point can move straight from a, which is free, to b. If not, the hit is left as by `cast`. */
  sees(ax: number, ay: number, bx: number, by: number): boolean {
    const length = hypot(bx - ax, by - ay)
    return length === 0 || this.cast(ax, ay, (bx - ax) / length, (by - ay) / length, length) < 0
  }

  /** Whether a point is in free space or on its border. It may overwrite the last hit. */
  isFree(x: number, y: number): boolean {
    const { buckets, probes } = this
    const { left, top, size, columns, rows } = buckets
    if (!(x >= left && y >= top && x <= left + columns * size && y <= top + rows * size)) return false
    const column = buckets.columnAt(x)
    const row = buckets.rowAt(y)
    const bucket = row * columns + column
    for (let probe = probes[bucket] >> 1 || 1; ; probe++) {
      const probeX = left + (column + ((probe * R2_STEP.x) % 1)) * size
      const probeY = top + (row + ((probe * R2_STEP.y) % 1)) * size
      if (probes[bucket] === 0) {
        buckets.load(probeX, probeY, probeX, probeY, size)
        if (probe < MOST_PROBES && this.nearestEdge(probeX, probeY, PROBE_CLEARANCE * size) >= 0) continue
        probes[bucket] = 2 * probe + +this.isInside(probeX, probeY)
      }
      const isProbeFree = (probes[bucket] & 1) === 1
      if (buckets.firsts[bucket] === 0) return isProbeFree
      return this.#changesSide(probeX, probeY, x, y) !== isProbeFree || this.nearestEdge(x, y, this.tolerance) >= 0
    }
  }

  /** Whether a point that is on no edge is free. */
  protected isInside(x: number, y: number): boolean {
    return this.#changesSide(this.buckets.left, y, x, y)
  }

  /** Whether an odd number of edges lies between two points that are on none. It is exact. */
  #changesSide(ax: number, ay: number, bx: number, by: number): boolean {
    const { nearby } = this
    this.#filedNear(ax, ay, bx, by, 0, nearby)
    const { lines } = this.buckets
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
}

/** About one bucket for each edge: with more, a ray has fewer edges to test in each, but more steps to take. */
function sizeFor(lines: readonly WallLine[], { left, top, right, bottom }: Bounds): number {
  const [width, height, count] = [right - left, bottom - top, Math.max(1, lines.length)]
  const length = lines.reduce((sum, [ax, ay, bx, by]) => sum + Math.abs(bx - ax) + Math.abs(by - ay), 0)
  const even = Math.sqrt(width / count) * Math.sqrt(height)
  return Math.max(even, Math.max(width, height) / count, length / count / LONGEST_MEAN_EDGE) || 1
}
