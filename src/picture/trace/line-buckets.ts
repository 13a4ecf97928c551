import { IntList } from '../../base/arrays.js'
import type { Bounds } from '../../geometry/bounds.js'
import { BucketGrid } from '../../geometry/bucket-grid.js'
import type { NewLine } from './lines.js'

/** Buckets of numbered lines that change. They may also report a line where that once was. */
export class LineBuckets extends BucketGrid {
  /** Each bucket is a linked list of entries, and an entry is a line and the next entry. */
  private readonly heads = new Int32Array(this.columns * this.rows).fill(-1)
  private readonly entries = new IntList()
  private readonly found = new IntList()
  private readonly foundIn: Int32Array
  private query = 0

  /** @param next By line: negative once the line is gone. */
  constructor(
    bounds: Bounds,
    leastSize: number,
    private readonly next: Int32Array,
  ) {
    const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top]
    super(bounds, Math.max(leastSize, Math.sqrt((width * height) / next.length), (width + height) / next.length))
    this.foundIn = new Int32Array(next.length)
  }

  add(id: number, { ax, ay, bx, by }: NewLine): void {
    const { heads, entries } = this
    for (this.beginSweep(ax, ay, bx, by, 0); this.nextRun(); ) {
      for (let bucket = this.firstBucket; bucket <= this.lastBucket; bucket++) {
        entries.push(id)
        entries.push(heads[bucket])
        heads[bucket] = entries.length - 2
      }
    }
  }

  /** All lines within reach of a line and some more, each once. The list is reused. */
  near({ ax, ay, bx, by }: NewLine, reach: number): IntList {
    this.query++
    this.found.length = 0
    for (this.beginSweep(ax, ay, bx, by, reach); this.nextRun(); )
      for (let bucket = this.firstBucket; bucket <= this.lastBucket; bucket++) this.collect(bucket)
    return this.found
  }

  /** Unlinks the lines that are gone on its way. */
  private collect(bucket: number): void {
    const { heads, found, foundIn, next, query } = this
    const entries = this.entries.items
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
}
