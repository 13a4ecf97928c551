import type { Point } from '../../geometry/point.js'
import { between, headingOf, leftOf, moved } from '../../geometry/vectors.js'
import type { Footing } from './footing.js'

/** In meters: how far aside a walker steps to miss a corner of shunned ground, in turn. */
const ASIDES = [0.25, 0.5, 1, 2]
/** Where along the step it does so. A corner is mostly near an end. */
const SHARES = [0.5, 0.8, 0.2, 1, 0]

/** A turning point that takes a step, which no wall stops, round a corner of ground that the walker would not cut across. */
export function roundShunnedCorner(footing: Footing, from: Point, to: Point): Point[] | undefined {
  const left = leftOf(headingOf(from, to))
  for (const meters of ASIDES) {
    for (const share of SHARES) {
      for (const side of [1, -1]) {
        const spot = moved(between(from, to, share), left, side * meters * footing.meter)
        if (footing.allowsAll([from, spot, to])) return [spot]
      }
    }
  }
  return undefined
}
