import { grown, IntList } from '../base/arrays.js'
import { BucketGrid, type Tiles } from './bucket-grid.js'
import type { WallLine } from './outline.js'

/** In tolerances: an edge is also filed in the buckets that it misses by this little, so rounding never hides it. */
const PADDING = 8

/** Square buckets, each with a list of the edges that meet it. */
export class EdgeBuckets extends BucketGrid {
  /** Four numbers for each edge: x and y of its start, then of its end. */
  lines = new Float64Array(64)
  /** The edges' numbers are below this. */
  edgeLimit = 0
  /**
   * Linked lists. An entry is an edge and then the place of the next entry, or 0. Each list is in the order of its edges'
   * coordinates, so that no answer depends on when an edge came.
   */
  entries = new Int32Array(64)
  readonly firsts = new Int32Array(this.columns * this.rows)
  /** Present if the edges are filed only when their part of the plane is asked about. */
  tiles: Tiles | undefined = undefined
  #entryLimit = 2
  readonly #spareEdges = new IntList()
  readonly #spareEntries = new IntList()

  /** Makes sure that all edges within `reach` of the box between two points are filed. */
  load(ax: number, ay: number, bx: number, by: number, reach: number): void {
    const { tiles } = this
    if (tiles === undefined || tiles.missing === 0) return
    const far = reach + PADDING * this.tolerance
    tiles.load(Math.min(ax, bx) - far, Math.min(ay, by) - far, Math.max(ax, bx) + far, Math.max(ay, by) + far)
  }

  /** The number of an edge that is filed, or -1. */
  find(line: WallLine): number {
    const { entries } = this
    for (let at = this.firsts[this.bucketAt(line[0], line[1])]; at !== 0; at = entries[at + 1])
      if (this.#compare(entries[at], line) === 0) return entries[at]
    return -1
  }

  add(line: WallLine): void {
    const edge = this.#spareEdges.length > 0 ? this.#spareEdges.pop() : this.edgeLimit++
    if (4 * edge === this.lines.length) this.lines = grown(this.lines)
    for (let at = 0; at < 4; at++) this.lines[4 * edge + at] = line[at]
    this.#relink(line, (next) => {
      const entry = this.#spareEntries.length > 0 ? this.#spareEntries.pop() : this.#entryLimit
      if (entry === this.#entryLimit) this.#entryLimit += 2
      if (entry === this.entries.length) this.entries = grown(this.entries)
      this.entries[entry] = edge
      this.entries[entry + 1] = next
      return entry
    })
  }

  remove(line: WallLine): void {
    this.#spareEdges.push(this.find(line))
    this.#relink(line, (entry) => {
      this.#spareEntries.push(entry)
      return this.entries[entry + 1]
    })
  }

  /** In each of an edge's buckets, finds its place in the list, and lets `replace` say which entry comes there. */
  #relink(line: WallLine, replace: (entry: number) => number): void {
    for (this.beginSweep(line[0], line[1], line[2], line[3], PADDING * this.tolerance); this.nextRun(); ) {
      for (let bucket = this.firstBucket; bucket <= this.lastBucket; bucket++) {
        let before = 0
        let at = this.firsts[bucket]
        for (; at !== 0 && this.#compare(this.entries[at], line) < 0; at = this.entries[at + 1]) before = at
        const entry = replace(at)
        if (before === 0) this.firsts[bucket] = entry
        else this.entries[before + 1] = entry
      }
    }
  }

  #compare(edge: number, line: WallLine): number {
    const { lines } = this
    const at = 4 * edge
    return lines[at + 1] - line[1] || lines[at] - line[0] || lines[at + 3] - line[3] || lines[at + 2] - line[2]
  }
}
