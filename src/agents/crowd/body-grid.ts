/** Finds the bodies near a point. Its cells are hashed into a table, which is filled when first asked after a move. */
import { grown, IntList } from '../../base/arrays.js'
import { square, squaredHypot } from '../../base/math.js'
import { AWAY, type Bodies, type BodyWalls } from './bodies.js'

/** In mean radii: the side of a cell. Bodies with a larger radius than that are kept in a list of their own. */
const CELL_SIDE = 5
/** As a share of the table: how far apart rows lie. No simple fraction, so that they seldom coincide. */
const ROW_SHIFT = 0.381966

export class BodyGrid {
  /** To be set when bodies have moved, come or gone. */
  isStale = true
  /** By bucket, and by slot: the first body, and the next. */
  private firsts = new Int32Array(0)
  private nexts = new Int32Array(0)
  private readonly large = new IntList()
  private largestFiled = 0.5
  private cellsPerUnit = 0.5
  private rowShift = 0
  /** Of the one who asks. */
  private layers = 0

  constructor(
    private readonly bodies: Bodies,
    private readonly grounds: readonly BodyWalls[],
  ) {}

  /** Empties `into`, and fills it with the slots of the bodies that one can meet, and whose rims are within `reach` of a point. */
  find(
    { level, slot: own }: { level: number; slot: number },
    x: number,
    y: number,
    reach: number,
    into: IntList,
  ): void {
    if (this.isStale) this.fill()
    const { firsts, nexts, large, cellsPerUnit, rowShift } = this
    const far = reach + this.largestFiled
    const left = Math.floor((x - far) * cellsPerUnit)
    const top = Math.floor((y - far) * cellsPerUnit)
    const columns = Math.floor((x + far) * cellsPerUnit) - left + 1
    const rows = Math.floor((y + far) * cellsPerUnit) - top + 1
    into.length = 0
    this.layers = this.bodies.layers[own]
    if (columns * rows >= this.bodies.count) {
      for (let slot = 0; slot < this.bodies.count; slot++) this.meet(slot, level, x, y, reach, into)
      return
    }
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) {
        const bucket = (((left + column) | 0) + Math.imul(top + row, rowShift)) & (firsts.length - 1)
        for (let slot = firsts[bucket]; slot >= 0; slot = nexts[slot]) this.meet(slot, level, x, y, reach, into)
      }
    for (let at = 0; at < large.length; at++) this.meet(large.items[at], level, x, y, reach, into)
  }

  private meet(slot: number, level: number, x: number, y: number, reach: number, into: IntList): void {
    const { positions, radii, grounds: groundOf } = this.bodies
    if (squaredHypot(positions[2 * slot] - x, positions[2 * slot + 1] - y) >= square(reach + radii[slot])) return
    if ((this.bodies.layers[slot] & this.layers) === 0) return
    if (groundOf[slot] !== AWAY && this.grounds[groundOf[slot]].level === level) into.push(slot)
  }

  private fill(): void {
    const { count, positions, radii } = this.bodies
    const length = Math.max(64, 1 << (33 - Math.clz32(count)))
    if (this.firsts.length !== length) this.firsts = new Int32Array(length)
    if (this.nexts.length < count) this.nexts = grown(this.nexts, count)
    const [firsts, nexts] = [this.firsts.fill(-1), this.nexts]
    let sum = 0
    for (let slot = 0; slot < count; slot++) sum += radii[slot]
    const side = (CELL_SIDE * sum) / count
    const [cellsPerUnit, rowShift] = [1 / side, (ROW_SHIFT * length) | 1]
    let largest = 0
    this.large.length = 0
    for (let slot = 0; slot < count; slot++) {
      if (radii[slot] > side) {
        this.large.push(slot)
        continue
      }
      const column = Math.floor(positions[2 * slot] * cellsPerUnit) | 0
      const bucket = (column + Math.imul(Math.floor(positions[2 * slot + 1] * cellsPerUnit), rowShift)) & (length - 1)
      nexts[slot] = firsts[bucket]
      firsts[bucket] = slot
      largest = Math.max(largest, radii[slot])
    }
    this.cellsPerUnit = cellsPerUnit
    this.rowShift = rowShift
    this.largestFiled = largest
    this.isStale = false
  }
}
