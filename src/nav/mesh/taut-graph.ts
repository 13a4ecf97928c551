/**
 * The lines between corners along which a shortest route can run: those that touch the walls at both ends without pointing
 * into them (the sparse visibility graph of Oh and Leong, 2017). A corner's lines are found when a search first needs them.
 */
import { grown } from '../../base/arrays.js'
import { type Corners, WALL_BOTH } from '../../geometry/mesh/corners.js'
import type { View } from '../../geometry/mesh/view.js'

/** Lines take 12 bytes each, and a hall full of pillars has quadratically many. Past this, they are found anew. */
const MOST_LINES = 2 ** 24

export class TautGraph {
  /** Where each corner's lines start and end, or -1 until that is known. They are in order from its first wall to its last. */
  readonly bounds: Int32Array
  /** The corner at the far end of each line. */
  heads = new Int32Array(1024)
  lengths = new Float64Array(1024)
  lineCount = 0

  constructor(
    readonly corners: Corners,
    private readonly view: View,
  ) {
    this.bounds = new Int32Array(2 * corners.count).fill(-1)
  }

  /** Finds the lines of all corners, unless they are too many to keep. */
  complete(): boolean {
    for (let corner = 0; corner < this.corners.count; corner++) {
      if (this.bounds[2 * corner] >= 0) continue
      if (this.lineCount > MOST_LINES) return false
      this.findLines(corner)
    }
    return true
  }

  findLines(corner: number): void {
    const { corners, bounds } = this
    const { coords } = corners
    if (this.lineCount > MOST_LINES) {
      bounds.fill(-1)
      this.lineCount = 0
    }
    const x = coords[2 * corner]
    const y = coords[2 * corner + 1]
    const { items, length } = this.view.fromCorner(corner, true)
    if (this.lineCount + length > this.heads.length) {
      this.heads = grown(this.heads, this.lineCount + length)
      this.lengths = grown(this.lengths, this.lineCount + length)
    }
    bounds[2 * corner] = this.lineCount
    for (let at = 0; at < length; at++) {
      const head = items[at]
      const headX = coords[2 * head]
      const headY = coords[2 * head + 1]
      if (corners.wallSides(head, x, y) === WALL_BOTH || corners.wallSides(corner, headX, headY) === WALL_BOTH) continue
      this.heads[this.lineCount] = head
      this.lengths[this.lineCount++] = Math.sqrt((headX - x) * (headX - x) + (headY - y) * (headY - y))
    }
    bounds[2 * corner + 1] = this.lineCount
  }
}
