import { square } from '../base/math.js'
import type { Rgb } from '../picture/encode-png.js'
import { COVERAGE_STEPS } from '../picture/fill-rings.js'

const MOST_COLORS = 256

/** The colors of a picture, added as they are needed. Once it is full, the nearest one stands in. */
export class Palette {
  readonly colors: Rgb[] = []
  private readonly blends = new Map<number, number>()

  indexOf(color: Rgb): number {
    const distances = this.colors.map((known) => known.reduce((sum, part, at) => sum + square(part - color[at]), 0))
    const nearest = Math.min(...distances)
    if (nearest === 0 || this.colors.length === MOST_COLORS) return distances.indexOf(nearest)
    return this.colors.push(color) - 1
  }

  /** The index of one color laid over another, covering `steps` of `COVERAGE_STEPS`. */
  blend(under: number, over: number, steps: number): number {
    if (steps === COVERAGE_STEPS) return over
    const key = (under * MOST_COLORS + over) * COVERAGE_STEPS + steps
    let index = this.blends.get(key)
    if (index === undefined) {
      const [below, above] = [this.colors[under], this.colors[over]]
      const mix = (at: number): number => Math.round(below[at] + ((above[at] - below[at]) * steps) / COVERAGE_STEPS)
      index = this.indexOf([mix(0), mix(1), mix(2)])
      this.blends.set(key, index)
    }
    return index
  }
}
