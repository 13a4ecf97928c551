import type { Point } from '../../geometry/point.js'
import { between } from '../../geometry/vectors.js'
import { type Affine, applied } from './affine.js'

/** The steps of a path, as PDF.js numbers them. Each is followed by its points. */
export const [MOVE, LINE, CURVE, CLOSE] = [0, 1, 2, 3]
/** A quarter of a circle, which is the usual curve, is then off by half a percent. */
const LINES_PER_CURVE = 8

export function linesOfPath(steps: ArrayLike<number>, toPage: Affine, isClosed: boolean): Point[][] {
  const lines: Point[][] = []
  let at = 0
  const next = (): Point => applied(toPage, steps[at++], steps[at++])
  let line: Point[] = []
  while (at < steps.length) {
    const step = steps[at++]
    if (step === MOVE) {
      line = [next()]
      lines.push(line)
    } else if (step === LINE) line.push(next())
    else if (step === CURVE) {
      const controls = [next(), next(), next()]
      line.push(...pointsOnCurve([line.at(-1) ?? controls[0], ...controls]))
    } else if (line.length > 0) line.push(line[0])
  }
  return lines.filter((it) => it.length > 1).map((it) => (isClosed && it.at(-1) !== it[0] ? [...it, it[0]] : it))
}

/** By de Casteljau's rule, without the first. */
function pointsOnCurve(controls: readonly Point[]): Point[] {
  return Array.from({ length: LINES_PER_CURVE }, (_, step) => {
    let points = controls
    while (points.length > 1) {
      const last = points
      points = last.slice(1).map((point, at) => between(last[at], point, (step + 1) / LINES_PER_CURVE))
    }
    return points[0]
  })
}
