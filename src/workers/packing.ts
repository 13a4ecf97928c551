/**
 * Plain data as one array of numbers. Cloning a point as an object takes many times as long as making it from numbers,
 * on both sides of a message, and the pool's own thread has to serve every worker.
 */
import { grown } from '../base/arrays.js'
import type { Point } from '../geometry/point.js'

export interface Packed {
  /** Of routes or questions. */
  readonly count: number
  readonly numbers: Float64Array<ArrayBuffer>
  /** All that is no number, each once. The numbers hold its index. */
  readonly values: readonly unknown[]
}

/** Stands for what is absent or `null`. */
const NOTHING = Number.NaN

export class Packer {
  private numbers = new Float64Array(64)
  private length = 0
  private readonly indexes = new Map<unknown, number>()

  number(value: number | null | undefined): void {
    if (this.length === this.numbers.length) this.numbers = grown(this.numbers)
    this.numbers[this.length++] = value ?? NOTHING
  }

  /** Anything that can be cloned. */
  value(value: unknown): void {
    if (value !== undefined && !this.indexes.has(value)) this.indexes.set(value, this.indexes.size)
    this.number(this.indexes.get(value))
  }

  /** They must all have the same fields. */
  points(points: readonly Point[]): void {
    const isFlat = points.length === 0 || isFlatPoint(points[0])
    this.number(points.length)
    this.number(Number(isFlat))
    for (const point of points) {
      this.number(point.x)
      this.number(point.y)
      if (isFlat) continue
      this.number(point.z)
      this.value(point.floor)
    }
  }

  finish(count: number): Packed {
    return { count, numbers: this.numbers.slice(0, this.length), values: [...this.indexes.keys()] }
  }
}

function isFlatPoint({ z, floor }: Point): boolean {
  return z === undefined && floor === undefined
}

/** Reads what a `Packer` was given, in the same order. */
export class Unpacker {
  private at = 0
  private readonly numbers: Float64Array
  private readonly values: readonly unknown[]

  constructor({ numbers, values }: Packed) {
    this.numbers = numbers
    this.values = values
  }

  number(): number {
    return this.numbers[this.at++]
  }

  optionalNumber(): number | null {
    const value = this.number()
    return Number.isNaN(value) ? null : value
  }

  value<Value>(): Value {
    const index = this.optionalNumber()
    return (index === null ? undefined : this.values[index]) as Value
  }

  points(): Point[] {
    const points = new Array<Point>(this.number())
    const isFlat = this.number() === 1
    for (let at = 0; at < points.length; at++) {
      points[at] = isFlat ? { x: this.number(), y: this.number() } : this.fullPoint()
    }
    return points
  }

  private fullPoint(): Point {
    const x = this.number()
    const y = this.number()
    const z = this.optionalNumber()
    const point: Point = z === null ? { x, y } : { x, y, z }
    const floor = this.value<string | undefined>()
    if (floor !== undefined) point.floor = floor
    return point
  }
}
