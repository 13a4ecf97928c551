import { grown } from '../../base/arrays.js'
import { powerOfTwoBelow } from '../../base/math.js'

/** A bucket's side, in tolerances. It is wide, so that one look is the rule, and odd, so that round numbers hash well. */
const BUCKET_SIDE = 1021.7

/** Numbers points. A point within `tolerance` of an earlier one, along both axes, is that earlier one. */
export class VertexTable {
  coords: Float64Array
  count = 0
  #nextInBucket: Int32Array
  #heads: Int32Array
  private readonly scale: number

  constructor(
    readonly tolerance: number,
    expected: number,
  ) {
    this.coords = new Float64Array(2 * expected + 2)
    this.#nextInBucket = new Int32Array(expected + 1)
    this.#heads = new Int32Array(powerOfTwoBelow(4 * expected + 3)).fill(-1)
    this.scale = 1 / (BUCKET_SIDE * tolerance)
  }

  idOf(x: number, y: number): number {
    const { tolerance, scale } = this
    const left = Math.round((x - tolerance) * scale)
    const right = Math.round((x + tolerance) * scale)
    const top = Math.round((y - tolerance) * scale)
    const bottom = Math.round((y + tolerance) * scale)
    let id = this.#find(left, top, x, y)
    if (id < 0 && right !== left) id = this.#find(right, top, x, y)
    if (id < 0 && bottom !== top) id = this.#find(left, bottom, x, y)
    if (id < 0 && right !== left && bottom !== top) id = this.#find(right, bottom, x, y)
    return id < 0 ? this.#add(x, y) : id
  }

  #find(column: number, row: number, x: number, y: number): number {
    const { coords, tolerance } = this
    for (let id = this.#heads[this.#slotOf(column, row)]; id >= 0; id = this.#nextInBucket[id]) {
      if (Math.abs(coords[2 * id] - x) <= tolerance && Math.abs(coords[2 * id + 1] - y) <= tolerance) return id
    }
    return -1
  }

  #add(x: number, y: number): number {
    const id = this.count++
    if (id === this.#nextInBucket.length) {
      this.coords = grown(this.coords)
      this.#nextInBucket = grown(this.#nextInBucket)
      this.#heads = new Int32Array(2 * this.#heads.length).fill(-1)
      for (let earlier = 0; earlier < id; earlier++) this.#file(earlier)
    }
    this.coords[2 * id] = x
    this.coords[2 * id + 1] = y
    this.#file(id)
    return id
  }

  #file(id: number): void {
    const { coords, scale } = this
    const slot = this.#slotOf(Math.round(coords[2 * id] * scale), Math.round(coords[2 * id + 1] * scale))
    this.#nextInBucket[id] = this.#heads[slot]
    this.#heads[slot] = id
  }

  #slotOf(column: number, row: number): number {
    const mixed = Math.imul(column ^ Math.imul(row, 0x85ebca6b), 0x9e3779b1)
    return (mixed ^ (mixed >>> 15)) & (this.#heads.length - 1)
  }
}
