/**
 * Finds the connected parts of a box of nodes in two passes, as Rosenfeld and Pfaltz label the parts of a picture, but by
 * runs of nodes that are linked along a row.
 */
import { rootOf, unite } from '../../../base/disjoint-sets.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { NO_ZONE, type RadarLattice } from '../radar/lattice.js'

export class Labeler {
  /** By run, in the order of the nodes. */
  private starts = new Int32Array(0)
  private lengths = new Int32Array(0)
  private parents = new Int32Array(0)
  private places = new Int32Array(0)
  private runCount = 0

  /** `links` and `labels` are by node. */
  constructor(
    private readonly lattice: RadarLattice,
    private readonly links: Uint8Array,
    private readonly labels: Uint16Array,
  ) {}

  /** Gives each node one more than its part's place, or 0, and returns each part's nodes. No link may leave the box. */
  label({ left, top, right, bottom }: CellBox): Int32Array[] {
    const { shape } = this.lattice
    const most = (right - left + 1) * (bottom - top + 1)
    if (this.parents.length < most) {
      this.starts = new Int32Array(most)
      this.lengths = new Int32Array(most)
      this.parents = new Int32Array(most)
      this.places = new Int32Array(most)
    }
    this.runCount = 0
    for (let row = top; row <= bottom; row++) this.findRuns(shape.indexOf(left, row), shape.indexOf(right, row))
    const sizes = this.placeRuns()
    const parts: Int32Array[] = []
    for (const size of sizes) parts.push(new Int32Array(size))
    for (let run = this.runCount - 1; run >= 0; run--) {
      const place = this.places[run]
      sizes[place] -= this.lengths[run]
      this.write(run, parts[place], sizes[place])
    }
    return parts
  }

  /** Labels each node of a row with one more than its run, and unites runs with those above that are linked to them. */
  private findRuns(first: number, last: number): void {
    const { links, labels, starts, lengths, parents } = this
    const { zones, shape } = this.lattice
    const { stride } = shape
    for (let node = first; node <= last; node++) {
      labels[node] = 0
      if (zones[node] === NO_ZONE) continue
      const run = this.runCount++
      starts[run] = node
      parents[run] = run
      for (let known = 0; ; node++) {
        const above = node - stride
        labels[node] = run + 1
        if (links[above] & 2 && labels[above] !== known) {
          known = labels[above]
          unite(parents, run, known - 1)
        }
        if (links[above - 1] & 4) unite(parents, run, labels[above - 1] - 1)
        if (links[above + 1] & 8) unite(parents, run, labels[above + 1] - 1)
        if ((links[node] & 1) === 0) break
      }
      lengths[run] = node + 1 - starts[run]
    }
  }

  /** Numbers the parts, and returns their sizes. */
  private placeRuns(): number[] {
    const { parents, places, lengths } = this
    const sizes: number[] = []
    for (let run = 0; run < this.runCount; run++) {
      const root = rootOf(parents, run)
      places[run] = root === run ? sizes.push(0) - 1 : places[root]
      sizes[places[run]] += lengths[run]
    }
    return sizes
  }

  private write(run: number, part: Int32Array, at: number): void {
    const { labels } = this
    const start = this.starts[run]
    const label = this.places[run] + 1
    for (let step = 0, length = this.lengths[run]; step < length; step++) {
      part[at + step] = start + step
      labels[start + step] = label
    }
  }
}
