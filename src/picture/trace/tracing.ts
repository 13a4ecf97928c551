// Rings on their way from the exact outline to few lines. Every change goes through `replace`, which keeps the promises:
//
// - Each corner stands for one of the outline and stays within the tolerance of its edge, and the outline between two
//   corners stays within the tolerance of their line. So rings and outline are within the tolerance of each other.
// - A new line crosses no other and keeps half a cell from it, and nothing lies between the old lines and the new.
//   So no passage closes, no wall opens, and no island changes sides.

import type { IntList } from '../../base/arrays.js'
import { square } from '../../base/math.js'
import { type Bounds, boundsHold } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { LineBuckets } from './line-buckets.js'
import { NewLine, squaredGap } from './lines.js'
import { edgesThrough } from './reachable.js'
import { type CornerRings, pointBeside } from './rings.js'
import { sweepsOver, turnsInsideOut } from './sweep.js'

/** In cells: no passage or wall is narrowed to less. */
const GAP = 0.5
/** In cells. Smaller buckets cost more to walk than they save. */
const LEAST_BUCKET = 4
/** In cells. The two sides of a wall of no thickness would cancel by the even-odd rule, so each bulges by this. */
const THIN_WALL_BULGE = 1e-6
/** Lets a distance of exactly the tolerance or the gap pass in spite of rounding. */
const SLACK = 1e-10

export interface TracingRules {
  readonly tolerance: number
  readonly cellSize: number
  /** No corner moves out of these. */
  readonly bounds: Bounds
  /** A point that must stay in free space. */
  readonly from: Point | undefined
}

/** Where the line passes a corner of the outline. */
export interface TraceStop {
  readonly corner: number
  readonly x: number
  readonly y: number
  readonly before: TraceStop | undefined
}

export class Tracing {
  /** By corner of the outline: where it is now, and its neighbors, or -1 in `next` once it is dropped. */
  readonly xs: Float64Array
  readonly ys: Float64Array
  readonly next: Int32Array
  readonly previous: Int32Array
  /** The tolerance, with room for rounding. */
  readonly reach: number
  private readonly line: NewLine
  private buckets: LineBuckets | undefined = undefined
  /** The corners that start the lines to be replaced, and the corner that ends them. */
  private stretch: readonly number[] = []
  readonly isInStretch: Uint8Array

  constructor(
    readonly outline: CornerRings,
    readonly rules: TracingRules,
  ) {
    const count = outline.xs.length
    this.xs = new Float64Array(count + 1)
    this.ys = new Float64Array(count + 1)
    this.next = new Int32Array(count + 1).fill(-1)
    this.previous = new Int32Array(count)
    this.isInStretch = new Uint8Array(count + 1)
    this.xs.set(outline.xs)
    this.ys.set(outline.ys)
    this.next.set(outline.after)
    for (let corner = 0; corner < count; corner++) this.previous[outline.after[corner]] = corner
    this.reach = rules.tolerance * (1 + SLACK)
    this.line = new NewLine(GAP * rules.cellSize * (1 - SLACK))
    if (rules.from !== undefined) this.guard(rules.from)
  }

  /** The rings as they are now. */
  points(): Point[][] {
    const { xs, ys, next, outline } = this
    return outline.firsts.slice(1).map((end, ring) => {
      const points: Point[] = []
      for (let at = outline.firsts[ring]; at < end; at++) {
        if (next[at] >= 0) points.push({ x: xs[at], y: ys[at] })
        if (outline.isThin[at]) points.push(pointBeside(outline, at, THIN_WALL_BULGE * this.rules.cellSize))
      }
      return points
    })
  }

  isOnMap(x: number, y: number): boolean {
    return boundsHold(this.rules.bounds, x, y)
  }

  /** Chooses the lines to replace, by their corners, and returns the first stop. Only a whole ring may move its ends. */
  select(stretch: readonly number[]): TraceStop {
    for (const corner of this.stretch) this.isInStretch[corner] = 0
    for (let at = 0; at < stretch.length - 1; at++) this.isInStretch[stretch[at]] = 1
    this.stretch = stretch
    return { corner: stretch[0], x: this.xs[stretch[0]], y: this.ys[stretch[0]], before: undefined }
  }

  /** Whether new lines that have come as far as a stop may go on to (x, y), which stands for `corner`. */
  allows(stop: TraceStop, corner: number, x: number, y: number): boolean {
    const { line, xs, ys, next, isInStretch, stretch } = this
    const buckets = this.filed()
    const isLast = corner === stretch[stretch.length - 1] && x === xs[corner] && y === ys[corner]
    line.set(stop.x, stop.y, x, y)
    if (line.isTooShort || !this.follows(stop.corner, corner)) return false
    for (let end = stop, start = end.before; start !== undefined; end = start, start = end.before) {
      const closes = (isLast || start.corner === corner) && start.x === x && start.y === y
      if (line.clashes(start.x, start.y, end.x, end.y, closes)) return false
    }
    const near = buckets.near(line, line.gap)
    for (let at = 0; at < near.length; at++) {
      const other = near.items[at]
      if (!isInStretch[other] && line.clashes(xs[other], ys[other], xs[next[other]], ys[next[other]], isLast)) {
        return false
      }
    }
    return true
  }

  /** Puts allowed lines, given by their last stop, in place of the selected ones, unless something would change sides. */
  replace(last: TraceStop): boolean {
    const { xs, ys, next, previous, stretch } = this
    const stops: TraceStop[] = []
    for (let stop: TraceStop | undefined = last; stop !== undefined; stop = stop.before) stops.push(stop)
    stops.reverse()
    const old = stretch.map((corner) => ({ x: xs[corner], y: ys[corner] }))
    if (turnsInsideOut(old, stops) || sweepsOver(old, stops, this)) return false
    for (let at = 0; at < stretch.length - 1; at++) next[stretch[at]] = -1
    for (let at = 1; at < stops.length; at++) {
      const [start, { corner, x, y }] = [stops[at - 1], stops[at]]
      xs[corner] = x
      ys[corner] = y
      next[start.corner] = corner
      previous[corner] = start.corner
    }
    for (let at = 1; at < stops.length; at++) this.file(this.filed(), stops[at - 1].corner)
    return true
  }

  /** The corners that start the lines within reach of the line from a to b, and some more. The list is reused. */
  linesNear(a: Point, b: Point, reach: number): IntList {
    const buckets = this.filed()
    this.line.set(a.x, a.y, b.x, b.y)
    return buckets.near(this.line, reach)
  }

  /** Makes the point a line of no length, from which new lines keep away like from any other. */
  private guard(point: Point): void {
    const { outline } = this
    const corner = outline.xs.length
    this.xs[corner] = point.x
    this.ys[corner] = point.y
    this.next[corner] = corner
    for (const start of edgesThrough(outline, point)) outline.pinned[start] = outline.pinned[outline.after[start]] = 1
  }

  /** Whether the outline after one corner and up to another is within the tolerance of `line`. */
  private follows(first: number, last: number): boolean {
    const { xs, ys, after } = this.outline
    const { ax, ay, bx, by } = this.line
    const most = square(this.reach)
    for (let corner = after[first]; ; corner = after[corner]) {
      if (squaredGap(xs[corner], ys[corner], ax, ay, bx, by) > most) return false
      if (corner === last) return true
    }
  }

  private filed(): LineBuckets {
    if (this.buckets !== undefined) return this.buckets
    const { next, rules } = this
    this.buckets = new LineBuckets(rules.bounds, LEAST_BUCKET * rules.cellSize, next)
    for (let corner = 0; corner < next.length; corner++) if (next[corner] >= 0) this.file(this.buckets, corner)
    return this.buckets
  }

  private file(buckets: LineBuckets, corner: number): void {
    const { xs, ys, next, line } = this
    line.set(xs[corner], ys[corner], xs[next[corner]], ys[next[corner]])
    buckets.add(corner, line)
  }
}
