import type { Outline } from './outline.js'

/** More buckets mean fewer edges to test in each, but more steps along a ray. Rays are fastest near this ratio. */
const BUCKETS_PER_EDGE = 1
/** Buckets are made larger until an average edge is at most this many long, which bounds the memory. */
const LONGEST_MEAN_EDGE = 8
/** Times the size of the coordinates: far above their rounding, and far below any real gap. */
const RELATIVE_TOLERANCE = 1e-12
/** In tolerances: an edge is also filed in the buckets that it misses by this little, so rounding never hides it. */
const PADDING = 8
/** In buckets: the margin before the first vertex. No simple fraction, so that walls seldom lie on a bucket's side. */
const MARGIN = 0.0137

/** Square buckets over an outline, each with the edges that meet it. */
export class EdgeBuckets {
  /** Four numbers for each edge: x and y of its start, then of its end. */
  readonly lines: Float64Array
  readonly tolerance: number
  /** The lowest x and y of the first bucket, and the side of each. */
  readonly left: number
  readonly top: number
  readonly size: number
  readonly columns: number
  readonly rows: number
  /** Bucket b holds `edges[firsts[b]]` up to `edges[firsts[b + 1]]`. Buckets lie row by row, so a run is one range. */
  readonly firsts: Int32Array
  readonly edges: Int32Array
  /** The run of buckets that `nextRun` found, both ends included. */
  firstBucket = 0
  lastBucket = 0
  private readonly perUnit: number
  private readonly sweep = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5, reach: 0.5, row: 0, rowStep: 1, rowsLeft: 0 }

  constructor(outline: Outline) {
    this.lines = linesOf(outline)
    const { left, top, right, bottom, length } = measure(this.lines)
    const count = Math.max(1, outline.starts.length)
    const [width, height] = [right - left, bottom - top]
    const wanted = count * BUCKETS_PER_EDGE
    this.tolerance = RELATIVE_TOLERANCE * Math.max(-left, -top, right, bottom, width, height)
    this.size =
      Math.max(
        Math.sqrt(width / wanted) * Math.sqrt(height),
        Math.max(width, height) / wanted,
        length / count / LONGEST_MEAN_EDGE,
      ) || 1
    this.perUnit = 1 / this.size
    const margin = MARGIN * this.size + PADDING * this.tolerance
    this.left = left - margin
    this.top = top - margin
    this.columns = Math.ceil((width + 2 * margin) / this.size) | 0
    this.rows = Math.ceil((height + 2 * margin) / this.size) | 0
    this.firsts = new Int32Array(this.columns * this.rows + 1)
    this.edges = this.fileEdges()
  }

  /** The nearest column, for an x beyond the buckets too. */
  columnAt(x: number): number {
    const column = (x - this.left) * this.perUnit
    return column > 0 ? (column < this.columns ? column | 0 : this.columns - 1) : 0
  }

  rowAt(y: number): number {
    const row = (y - this.top) * this.perUnit
    return row > 0 ? (row < this.rows ? row | 0 : this.rows - 1) : 0
  }

  /** Begins a walk, from a toward b, over the buckets within `reach` of a segment. `nextRun` takes its steps. */
  beginSweep(ax: number, ay: number, bx: number, by: number, reach: number): void {
    const { sweep } = this
    const step = by < ay ? -1 : 1
    sweep.x = ax
    sweep.y = ay
    sweep.dx = bx - ax
    sweep.dy = by - ay
    sweep.reach = reach + this.tolerance
    sweep.rowStep = step
    sweep.row = this.rowAt(ay - step * sweep.reach)
    sweep.rowsLeft = (this.rowAt(by + step * sweep.reach) - sweep.row) * step + 1
  }

  /** Sets `firstBucket` and `lastBucket` to the sweep's buckets in its next row. `false` after the last row. */
  nextRun(): boolean {
    const { sweep } = this
    if (sweep.rowsLeft <= 0) return false
    const { x, y, dx, dy, reach, row } = sweep
    let oneX = x
    let otherX = x + dx
    if (dy !== 0 && dx !== 0) {
      const above = this.top + row * this.size - y
      oneX = x + dx * clampedShare((above - reach) / dy)
      otherX = x + dx * clampedShare((above + this.size + reach) / dy)
    }
    this.firstBucket = row * this.columns + this.columnAt(Math.min(oneX, otherX) - reach)
    this.lastBucket = row * this.columns + this.columnAt(Math.max(oneX, otherX) + reach)
    sweep.row += sweep.rowStep
    sweep.rowsLeft--
    return true
  }

  /** A counting sort: one pass counts each bucket's edges, and a second puts them in. */
  private fileEdges(): Int32Array {
    const { firsts } = this
    const count = this.lines.length / 4
    for (let edge = 0; edge < count; edge++) {
      for (this.sweepEdge(edge); this.nextRun(); ) {
        for (let bucket = this.firstBucket; bucket <= this.lastBucket; bucket++) firsts[bucket]++
      }
    }
    for (let bucket = 1; bucket < firsts.length; bucket++) firsts[bucket] += firsts[bucket - 1]
    const edges = new Int32Array(firsts[firsts.length - 1])
    for (let edge = count - 1; edge >= 0; edge--) {
      for (this.sweepEdge(edge); this.nextRun(); ) {
        for (let bucket = this.firstBucket; bucket <= this.lastBucket; bucket++) edges[--firsts[bucket]] = edge
      }
    }
    return edges
  }

  private sweepEdge(edge: number): void {
    const { lines } = this
    const at = 4 * edge
    this.beginSweep(lines[at], lines[at + 1], lines[at + 2], lines[at + 3], PADDING * this.tolerance)
  }
}

function clampedShare(share: number): number {
  return Math.max(0, Math.min(share, 1))
}

function linesOf({ coords, starts, ends }: Outline): Float64Array {
  const lines = new Float64Array(4 * starts.length)
  for (let edge = 0; edge < starts.length; edge++) {
    lines[4 * edge] = coords[2 * starts[edge]]
    lines[4 * edge + 1] = coords[2 * starts[edge] + 1]
    lines[4 * edge + 2] = coords[2 * ends[edge]]
    lines[4 * edge + 3] = coords[2 * ends[edge] + 1]
  }
  return lines
}

/** The box round all edges, and their whole length along the axes. Every vertex is some edge's start. */
function measure(lines: Float64Array): Record<'left' | 'top' | 'right' | 'bottom' | 'length', number> {
  const [x = 0, y = 0] = lines
  const box = { left: x, top: y, right: x, bottom: y, length: 0 }
  for (let at = 0; at < lines.length; at += 4) {
    box.left = Math.min(box.left, lines[at])
    box.right = Math.max(box.right, lines[at])
    box.top = Math.min(box.top, lines[at + 1])
    box.bottom = Math.max(box.bottom, lines[at + 1])
    box.length += Math.abs(lines[at + 2] - lines[at]) + Math.abs(lines[at + 3] - lines[at + 1])
  }
  return box
}
