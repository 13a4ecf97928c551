/** Directions as words. */
import type { Handedness } from '../geometry/compass.js'
import type { Point } from '../geometry/point.js'
import { cross, dot } from '../geometry/vectors.js'
import type { GuideSide } from './step.js'

/** How far to the right of a heading a vector points. */
export function rightward(heading: Point, vector: Point, hand: Handedness): number {
  return hand * cross(heading, vector)
}

export function sideOf(heading: Point, vector: Point, hand: Handedness): GuideSide {
  const [ahead, right] = [dot(heading, vector), rightward(heading, vector, hand)]
  if (Math.abs(ahead) >= Math.abs(right)) return ahead >= 0 ? 'ahead' : 'behind'
  return right > 0 ? 'right' : 'left'
}

export function turnOf(heading: Point, next: Point, hand: Handedness): 'left' | 'right' {
  return rightward(heading, next, hand) > 0 ? 'right' : 'left'
}
