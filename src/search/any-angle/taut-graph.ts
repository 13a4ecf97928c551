/**
 * The lines between corners along which a shortest route can run: those that touch the walls at both ends without pointing
 * into them (the sparse visibility graph of Oh and Leong, 2017). A corner's lines are found when a search first needs them.
 */
import { grown, IntList } from '../../base/arrays.js'
import { type Corners, WALL_BOTH, WALL_LEFT, WALL_RIGHT } from '../../geometry/mesh/corners.js'
import type { View } from '../../geometry/mesh/view.js'

/** Lines take 12 bytes each, and a hall full of pillars has quadratically many. Past this, they are found anew. */
const MOST_LINES = 2 ** 24

export class TautGraph {
  /**
   * Four numbers a corner, or -1 until it is known: where its lines start, where those with the wall on their left alone
   * end, where those with the wall on their right alone start, and where they end.
   */
  readonly bounds: Int32Array
  /** The corner at the far end of each line. */
  heads = new Int32Array(1024)
  lengths = new Float64Array(1024)
  private count = 0
  private readonly bySide = [new IntList(), new IntList(), new IntList()]

  constructor(
    readonly corners: Corners,
    private readonly view: View,
  ) {
    this.bounds = new Int32Array(4 * corners.count).fill(-1)
  }

  /** Finds the lines of all corners, unless they are too many to keep. */
  complete(): boolean {
    for (let corner = 0; corner < this.corners.count; corner++) {
      if (this.bounds[4 * corner] >= 0) continue
      if (this.count > MOST_LINES) return false
      this.findLines(corner)
    }
    return true
  }

  findLines(corner: number): void {
    const { corners, bySide, bounds } = this
    const { coords } = corners
    if (this.count > MOST_LINES) {
      bounds.fill(-1)
      this.count = 0
    }
    const x = coords[2 * corner]
    const y = coords[2 * corner + 1]
    const { items, length } = this.view.fromCorner(corner, true)
    for (let at = 0; at < length; at++) {
      const head = items[at]
      const sides = corners.wallSides(corner, coords[2 * head], coords[2 * head + 1])
      if (sides !== WALL_BOTH && corners.wallSides(head, x, y) !== WALL_BOTH) bySide[sides].push(head)
    }
    if (this.count + length > this.heads.length) {
      this.heads = grown(this.heads, this.count + length)
      this.lengths = grown(this.lengths, this.count + length)
    }
    bounds[4 * corner] = this.count
    bounds[4 * corner + 1] = this.append(bySide[WALL_LEFT], x, y)
    bounds[4 * corner + 2] = this.append(bySide[0], x, y)
    bounds[4 * corner + 3] = this.append(bySide[WALL_RIGHT], x, y)
  }

  private append(heads: IntList, x: number, y: number): number {
    const { coords } = this.corners
    for (let at = 0; at < heads.length; at++) {
      const head = heads.items[at]
      const dx = coords[2 * head] - x
      const dy = coords[2 * head + 1] - y
      this.heads[this.count] = head
      this.lengths[this.count++] = Math.sqrt(dx * dx + dy * dy)
    }
    heads.length = 0
    return this.count
  }
}
