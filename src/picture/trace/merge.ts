// The merging pass. It cuts each ring into stretches and fits the fewest lines to each. The cuts are arbitrary, so the
// lines around each one are then fitted again, and so on outward for as long as that saves a line.

import { LineFitter } from './fewest-lines.js'
import { refitSmallRings } from './small-rings.js'
import type { Tracing } from './tracing.js'

/** Lines fitted at once. Each new line is held against the others of its stretch, so this bounds the work a line. */
const STRETCH = 128
/** Lines on either side of a cut that are fitted again. */
const AROUND_CUT = 3

export function mergeLines(tracing: Tracing): void {
  const merger = new Merger(tracing)
  const { firsts } = tracing.outline
  for (let ring = 1; ring < firsts.length; ring++) merger.mergeRing(firsts[ring - 1])
  merger.mendCuts()
  refitSmallRings(tracing)
}

class Merger {
  private readonly fitter: LineFitter
  private readonly cuts: number[] = []

  constructor(private readonly tracing: Tracing) {
    this.fitter = new LineFitter(tracing)
  }

  mergeRing(first: number): void {
    const { next, outline } = this.tracing
    let start = first
    do {
      if (outline.pinned[next[start]]) {
        start = next[start]
        continue
      }
      const stretch = this.stretchFrom(start, STRETCH, first)
      this.mergeOrHalve(stretch)
      start = stretch[stretch.length - 1]
    } while (start !== first)
    this.cuts.push(first)
  }

  mendCuts(): void {
    const { next, previous, outline } = this.tracing
    for (const cut of this.cuts) {
      for (let lines = AROUND_CUT; lines > 0 && next[cut] >= 0 && !outline.pinned[cut]; lines--) {
        let [start, back] = [previous[cut], 1]
        for (; back < lines && !outline.pinned[start] && previous[start] !== cut; back++) start = previous[start]
        const stretch = this.stretchFrom(start, back + lines, start)
        const saved = this.merge(stretch)
        if (saved > 0) this.cuts.push(start, stretch[stretch.length - 1])
        if (saved >= 0) break
      }
    }
  }

  /** The corners of so many lines, or fewer if a pinned corner or `last` comes first. */
  private stretchFrom(start: number, lines: number, last: number): number[] {
    const { next, outline } = this.tracing
    const stretch = [start]
    for (let corner = next[start]; ; corner = next[corner]) {
      stretch.push(corner)
      if (stretch.length > lines || corner === last || outline.pinned[corner]) return stretch
    }
  }

  private mergeOrHalve(stretch: readonly number[]): void {
    if (stretch.length <= 2 || this.merge(stretch) >= 0) {
      this.cuts.push(stretch[stretch.length - 1])
      return
    }
    const middle = stretch.length >> 1
    this.mergeOrHalve(stretch.slice(0, middle + 1))
    this.mergeOrHalve(stretch.slice(middle))
  }

  /** Returns how many lines it saved, or -1 if it found none that keep the promises. */
  private merge(stretch: readonly number[]): number {
    const fit = this.fitter.fit(stretch)
    if (fit === undefined) return -1
    const saved = stretch.length - 1 - fit.count
    return (saved === 0 && !fit.fitsBetter) || this.tracing.replace(fit.last) ? saved : -1
  }
}
