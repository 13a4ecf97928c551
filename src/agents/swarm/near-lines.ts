/** The plane is cut into squares, and each has a list of the lines that can be sensed from within it, the nearest first. */
import { grown, IntList } from '../../base/arrays.js'
import { squaredHypot } from '../../base/math.js'
import { squaredGap } from '../../geometry/segment.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import type { Pose } from './agent/senses.js'

/** Numbers for each line of a list: how far it is at least from the square's middle, x and y of its own middle, and half its run in each. */
export const LINE_STRIDE = 5
/** A little over a half, so that rounding cannot let a ray slip between two lines that meet. */
const HALF = 0.5 + 1e-10
/** Lines are sorted only into so many bands of distance, which is finer than a reading can use. */
const BANDS = 48
/** Squares this many apart take turns in one slot. A power of two. */
const SLOTS_ACROSS = 64
/** Numbers for each slot: the column and row of its square, and where its list starts and ends. */
const SLOT_STRIDE = 4
/** Once the lists hold this many numbers, which is 4 MB, all are forgotten. */
const MOST_NUMBERS = 1 << 19

export class NearLines {
  /** All lists. `find` leaves where one starts and ends. */
  lines = new Float64Array(0)
  first = 0
  end = 0
  /** Also left by `find`: a line may be nearer to the body than to the square's middle by this much. */
  offCenter = 0.5
  private used = 0
  private readonly slots = new Float64Array(SLOT_STRIDE * SLOTS_ACROSS * SLOTS_ACROSS).fill(Number.NaN)
  private readonly edges = new IntList()
  private bands = new Uint8Array(0)
  private readonly places = new Int32Array(BANDS + 1)
  /** From the middle of a square. */
  private readonly reach: number

  constructor(
    private readonly walls: WallIndex,
    /** Of a square, in world units, as is the range of the senses. */
    private readonly side: number,
    range: number,
  ) {
    this.reach = range + side * Math.SQRT1_2
  }

  find({ x, y }: Pose): void {
    const { side, slots } = this
    const column = Math.floor(x / side)
    const row = Math.floor(y / side)
    const slot = SLOT_STRIDE * ((row & (SLOTS_ACROSS - 1)) * SLOTS_ACROSS + (column & (SLOTS_ACROSS - 1)))
    if (slots[slot] !== column || slots[slot + 1] !== row) this.fill(slot, column, row)
    this.first = slots[slot + 2] | 0
    this.end = slots[slot + 3] | 0
    this.offCenter = Math.sqrt(squaredHypot(x - (column + 0.5) * side, y - (row + 0.5) * side))
  }

  /** A counting sort by band. */
  private fill(slot: number, column: number, row: number): void {
    const count = this.gather((column + 0.5) * this.side, (row + 0.5) * this.side)
    const { slots, bands, places, edges } = this
    if (this.used > MOST_NUMBERS) {
      slots.fill(Number.NaN)
      this.used = 0
    }
    slots[slot] = column
    slots[slot + 1] = row
    slots[slot + 2] = this.used
    for (let band = 0; band <= BANDS; band++) {
      const size = LINE_STRIDE * places[band]
      places[band] = this.used
      this.used += size
    }
    slots[slot + 3] = this.used
    if (this.lines.length < this.used) this.lines = grown(this.lines, this.used)
    const { lines } = this
    const ends = this.walls.lines
    for (let at = 0; at < count; at++) {
      const edge = 4 * edges.items[at]
      const to = places[bands[at]]
      places[bands[at]] += LINE_STRIDE
      lines[to] = bands[at] * (this.reach / BANDS)
      lines[to + 1] = (ends[edge] + ends[edge + 2]) / 2
      lines[to + 2] = (ends[edge + 1] + ends[edge + 3]) / 2
      lines[to + 3] = (ends[edge + 2] - ends[edge]) * HALF
      lines[to + 4] = (ends[edge + 3] - ends[edge + 1]) * HALF
    }
  }

  /** Counts the edges that face a square within reach. It leaves them in `edges`, with `bands` and each band's size in `places`. */
  private gather(x: number, y: number): number {
    const { edges, walls, side, reach, places } = this
    walls.edgesNear(x, y, x, y, reach, edges)
    if (this.bands.length < edges.length) this.bands = grown(this.bands, edges.length)
    const { lines } = walls
    const { items } = edges
    places.fill(0)
    let count = 0
    for (let at = 0; at < edges.length; at++) {
      const edge = items[at]
      const startX = lines[4 * edge] - x
      const startY = lines[4 * edge + 1] - y
      const runX = lines[4 * edge + 2] - lines[4 * edge]
      const runY = lines[4 * edge + 3] - lines[4 * edge + 1]
      if (startX * runY - startY * runX <= (-side / 2) * (Math.abs(runX) + Math.abs(runY))) continue
      const squared = squaredGap(-startX, -startY, runX, runY)
      if (squared > reach * reach) continue
      const band = (Math.sqrt(squared) * (BANDS / reach)) | 0
      places[band]++
      this.bands[count] = band
      items[count++] = edge
    }
    return count
  }
}
