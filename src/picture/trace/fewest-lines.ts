// The fewest lines for a stretch of outline, as a breadth-first search over shortcuts (Imai and Iri, 1988), in which a
// corner may also step aside by half the tolerance. From each stop, the directions that pass all corners so far form a
// cone that only narrows (Sklansky and Gonzalez, 1980). Each round keeps just the stops that got farthest, which makes
// the time linear and the count nearly, not surely, the least. Of equally many lines, the best fitting win.

import { grown } from '../../base/arrays.js'
import { square } from '../../base/math.js'
import { Span } from './span.js'
import type { TraceStop, Tracing } from './tracing.js'

/** Stops kept in a round. Twice as many save less than one line in a hundred. */
const BEAM = 24
/** Refused lines after which a round makes do with the stops it has, or else looks only half as far. */
const MOST_REFUSALS = 2 * BEAM
/** Lines tried to one stop. If the best few are refused, the stop itself is mostly in the way. */
const MOST_TRIES = 3
/** Where a corner may go, as x and y in tolerances. */
const SHIFTS = [0, 0, 0.5, 0, 0, 0.5, -0.5, 0, 0, -0.5, 0.5, 0.5, -0.5, 0.5, -0.5, -0.5, 0.5, -0.5]
/** In tolerances. On a shorter stretch corners stay in place, as shifts would distort it and save next to nothing. */
const SHORTEST_SHIFTED = 16
/** The numbers of a cone: its right edge, its left edge, and the least squared length of a line in it. */
const CONE = 5

interface Trial extends TraceStop {
  /** The corner's place in the span. */
  readonly place: number
  readonly misfit: number
  /** Where its cones start, one for each later place up to `farthest`. */
  cones: number
  farthest: number
}

export class LineFitter {
  private cones = new Float64Array(1024)
  private readonly misfits = new Float64Array(BEAM + SHIFTS.length)
  private refusals = 0

  constructor(private readonly tracing: Tracing) {}

  /** Selects a stretch, and returns the last stop of allowed lines for it that are no more than it has. */
  fit(stretch: readonly number[]): { last: TraceStop; count: number; fitsBetter: boolean } | undefined {
    const { tracing } = this
    const { corner, x, y } = tracing.select(stretch)
    const span = new Span(tracing.outline, corner, stretch[stretch.length - 1])
    const taken = new Uint16Array(span.corners.length)
    let beam: Trial[] = [{ corner, x, y, before: undefined, place: 0, misfit: 0, cones: 0, farthest: 0 }]
    for (let count = 1; count < stretch.length && beam.length > 0; count++) {
      beam = this.advance(span, beam, taken)
      const [last] = beam
      if (last?.place !== span.corners.length - 1) continue
      return { last, count, fitsBetter: last.misfit < this.misfitOf(span, stretch) }
    }
    return undefined
  }

  /** The farthest stops that one more line reaches. `taken` has a bit for each shift of a place that was reached before. */
  private advance(span: Span, beam: readonly Trial[], taken: Uint16Array): Trial[] {
    const { outline, rules, xs, ys } = this.tracing
    const { tolerance } = rules
    let [used, farthest] = [0, 0]
    for (const trial of beam) {
      used = this.look(span, trial, used)
      farthest = Math.max(farthest, trial.farthest)
    }
    const found: Trial[] = []
    const shifts = span.length < SHORTEST_SHIFTED * tolerance ? 1 : SHIFTS.length / 2
    this.refusals = 0
    if (farthest === span.corners.length - 1) {
      const end = this.bestTrial(span, beam, farthest, xs[span.corners[farthest]], ys[span.corners[farthest]])
      if (end !== undefined) return [end]
      farthest--
    }
    for (let place = farthest; place > beam[beam.length - 1].place && found.length < BEAM; place--) {
      if (this.refusals > MOST_REFUSALS) {
        if (found.length > 0) break
        if (place > beam[0].place) place = (place + beam[0].place + 1) >> 1
      }
      const corner = span.corners[place]
      for (let shift = 0; shift < shifts; shift++) {
        const x = outline.xs[corner] + tolerance * SHIFTS[2 * shift]
        const y = outline.ys[corner] + tolerance * SHIFTS[2 * shift + 1]
        if (taken[place] & (1 << shift) || (shift > 0 && !this.tracing.isOnMap(x, y))) continue
        const trial = this.bestTrial(span, beam, place, x, y)
        if (trial === undefined) continue
        taken[place] |= 1 << shift
        found.push(trial)
      }
    }
    return found
  }

  /** Writes a trial's cones from `start` on, for as long as a line from it can go on, and returns where they end. */
  private look({ corners }: Span, trial: Trial, start: number): number {
    const { reach, outline } = this.tracing
    let [rightX, rightY, leftX, leftY, longest] = [0, 0, 0, 0, 0]
    let end = start
    for (let place = trial.place + 1; place < corners.length; place++, end += CONE) {
      const dx = outline.xs[corners[place]] - trial.x
      const dy = outline.ys[corners[place]] - trial.y
      const squared = dx * dx + dy * dy
      const least = Math.max(0, Math.sqrt(longest) - reach)
      if (least > reach && squared < square(least - reach)) break
      if (squared > reach * reach) {
        const along = Math.sqrt(squared - reach * reach)
        const rx = dx * along + dy * reach
        const ry = dy * along - dx * reach
        const lx = dx * along - dy * reach
        const ly = dy * along + dx * reach
        if (rightX * ly < rightY * lx && leftX * ly < leftY * lx) break
        if (leftX * ry > leftY * rx && rightX * ry > rightY * rx) break
        if (rightX * ry >= rightY * rx) {
          rightX = rx
          rightY = ry
        }
        if (leftX * ly <= leftY * lx) {
          leftX = lx
          leftY = ly
        }
      }
      longest = Math.max(longest, squared)
      if (end + CONE > this.cones.length) this.cones = grown(this.cones)
      const { cones } = this
      cones[end] = rightX
      cones[end + 1] = rightY
      cones[end + 2] = leftX
      cones[end + 3] = leftY
      cones[end + 4] = least * least
    }
    trial.cones = start
    trial.farthest = trial.place + (end - start) / CONE
    return end
  }

  /** The best fitting of the allowed lines from the beam to (x, y). */
  private bestTrial(span: Span, beam: readonly Trial[], place: number, x: number, y: number): Trial | undefined {
    const { cones, misfits } = this
    for (let at = 0; at < beam.length; at++) {
      const from = beam[at]
      misfits[at] = Infinity
      if (place <= from.place || place > from.farthest) continue
      const cone = from.cones + CONE * (place - from.place - 1)
      const dx = x - from.x
      const dy = y - from.y
      if (cones[cone] * dy < cones[cone + 1] * dx || cones[cone + 2] * dy > cones[cone + 3] * dx) continue
      if (dx * dx + dy * dy <= cones[cone + 4]) continue
      misfits[at] = from.misfit + span.misfit(from.place, place, from.x, from.y, x, y)
    }
    const corner = span.corners[place]
    for (let tries = 0; tries < MOST_TRIES; tries++, this.refusals++) {
      let best = 0
      for (let at = 1; at < beam.length; at++) if (misfits[at] < misfits[best]) best = at
      const misfit = misfits[best]
      if (misfit === Infinity) break
      if (this.tracing.allows(beam[best], corner, x, y)) {
        return { corner, x, y, before: beam[best], place, misfit, cones: 0, farthest: place }
      }
      misfits[best] = Infinity
    }
    return undefined
  }

  private misfitOf(span: Span, stretch: readonly number[]): number {
    const { xs, ys } = this.tracing
    let misfit = 0
    for (let at = 1, place = 0; at < stretch.length; at++) {
      const [a, b, from] = [stretch[at - 1], stretch[at], place]
      place = span.corners.indexOf(b, from + 1)
      misfit += span.misfit(from, place, xs[a], ys[a], xs[b], ys[b])
    }
    return misfit
  }
}
