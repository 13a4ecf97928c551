// Seamstress, from the UBQT maze swarm (Dublin Institute of Technology). A slanted line in pixels is a staircase of runs,
// all rows or all columns, of about one length. So take a run, and sew on the next for as long as it has the same
// orientation and a similar length. A line that would break a promise of the tracing is sewn in two halves.

import { hypot } from '../../base/math.js'
import type { CornerRings } from './rings.js'
import type { Tracing } from './tracing.js'

/** A relative difference below this is rounding. */
const ROUNDING = 1e-9

/** @param runTolerance By what share of the longer one two runs may differ. */
export function sewRuns(tracing: Tracing, runTolerance: number): void {
  const { firsts, pinned, after } = tracing.outline
  for (let ring = 1; ring < firsts.length; ring++) {
    for (let corner = firsts[ring - 1]; corner < firsts[ring]; ) {
      const edges = pinned[after[corner]] ? 1 : staircaseFrom(tracing, corner, firsts[ring], runTolerance)
      sew(tracing, corner, edges)
      corner += edges
    }
  }
}

/** How many edges, runs and steps by turns, make one line with the run that starts at `first`. */
function staircaseFrom({ outline, rules }: Tracing, first: number, end: number, runTolerance: number): number {
  const run = lengthOf(outline, first)
  if (first + 2 >= end || lengthOf(outline, first + 1) > rules.cellSize * (1 + ROUNDING)) return 1
  let edge = first + 1
  for (; edge < end && !outline.pinned[edge]; edge++) {
    const model = first + ((edge - first) % 2)
    const [length, wanted] = [lengthOf(outline, edge), model === first ? run : lengthOf(outline, model)]
    const allowed = (model === first ? runTolerance : 0) + ROUNDING
    if (Math.abs(length - wanted) > allowed * Math.max(length, wanted) || !headAlike(outline, model, edge)) break
  }
  return edge - first > 2 ? edge - first : 1
}

function sew(tracing: Tracing, first: number, edges: number): void {
  if (edges < 3) return
  const corner = tracing.outline.after[first + edges - 1]
  const start = tracing.select([...Array.from({ length: edges }, (_, at) => first + at), corner])
  const [x, y] = [tracing.xs[corner], tracing.ys[corner]]
  if (tracing.allows(start, corner, x, y) && tracing.replace({ corner, x, y, before: start })) return
  const half = 2 * Math.ceil(edges / 4)
  sew(tracing, first, half)
  sew(tracing, first + half, edges - half)
}

function lengthOf({ xs, ys, after }: CornerRings, edge: number): number {
  return hypot(xs[after[edge]] - xs[edge], ys[after[edge]] - ys[edge])
}

function headAlike(rings: CornerRings, a: number, b: number): boolean {
  const { xs, ys, after } = rings
  const dot = (xs[after[a]] - xs[a]) * (xs[after[b]] - xs[b]) + (ys[after[a]] - ys[a]) * (ys[after[b]] - ys[b])
  return dot >= (1 - ROUNDING) * lengthOf(rings, a) * lengthOf(rings, b)
}
