import { IntList } from '../../base/arrays.js'
import type { NewLine } from './lines.js'

export interface LineBounds {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** As a share of a bucket: lines are filed with this margin, so that rounding hides none. */
const MARGIN = 1e-6

/** A uniform grid of numbered lines that change. It may also report a line where that once was. */
export class LineBuckets {
  private readonly size: number
  private readonly columns: number
  private readonly rows: number
  /** Each bucket is a linked list of entries, and an entry is a line and the next entry. */
  private readonly heads: Int32Array
  private readonly entries = new IntList()
  private readonly buckets = new IntList()
  private readonly found = new IntList()
  private readonly foundIn: Int32Array
  private query = 0

  /** @param next By line: negative once the line is gone. */
  constructor(
    private readonly bounds: LineBounds,
    leastSize: number,
    private readonly next: Int32Array,
  ) {
    const { width, height } = bounds
    this.size = Math.max(leastSize, Math.sqrt((width * height) / next.length), (width + height) / next.length)
    this.columns = Math.floor(width / this.size) + 1
    this.rows = Math.floor(height / this.size) + 1
    this.heads = new Int32Array(this.columns * this.rows).fill(-1)
    this.foundIn = new Int32Array(next.length)
  }

  add(id: number, line: NewLine): void {
    const { heads, entries } = this
    const buckets = this.bucketsAlong(line, 0)
    for (let at = 0; at < buckets.length; at++) {
      const bucket = buckets.items[at]
      entries.push(id)
      entries.push(heads[bucket])
      heads[bucket] = entries.length - 2
    }
  }

  /** All lines within reach of a line and some more, each once. The list is reused. */
  near(line: NewLine, reach: number): IntList {
    const { heads, found, foundIn, next } = this
    const entries = this.entries.items
    const buckets = this.bucketsAlong(line, reach)
    const query = ++this.query
    found.length = 0
    for (let at = 0; at < buckets.length; at++) {
      const bucket = buckets.items[at]
      for (let entry = heads[bucket], before = -1; entry >= 0; entry = entries[entry + 1]) {
        const id = entries[entry]
        if (next[id] >= 0) {
          if (foundIn[id] !== query) found.push(id)
          foundIn[id] = query
          before = entry
        } else if (before < 0) heads[bucket] = entries[entry + 1]
        else entries[before + 1] = entries[entry + 1]
      }
    }
    return found
  }

  private bucketsAlong(line: NewLine, reach: number): IntList {
    const { bounds, size, buckets, columns, rows } = this
    const margin = reach / size + MARGIN
    const x = (line.ax - bounds.x) / size
    const y = (line.ay - bounds.y) / size
    const dx = (line.bx - line.ax) / size
    const dy = (line.by - line.ay) / size
    buckets.length = 0
    const lastRow = within(y + Math.max(0, dy) + margin, rows)
    for (let row = within(y + Math.min(0, dy) - margin, rows); row <= lastRow; row++) {
      const enter = dy === 0 ? 0 : dx * Math.max(0, Math.min(1, (row - margin - y) / dy))
      const leave = dy === 0 ? dx : dx * Math.max(0, Math.min(1, (row + 1 + margin - y) / dy))
      const lastColumn = within(x + Math.max(enter, leave) + margin, columns)
      for (let column = within(x + Math.min(enter, leave) - margin, columns); column <= lastColumn; column++) {
        buckets.push(row * columns + column)
      }
    }
    return buckets
  }
}

function within(position: number, count: number): number {
  return Math.max(0, Math.min(count - 1, position)) | 0
}
