/** Directions as words. */
import { atan2 } from '../base/math.js'
import type { Point } from '../geometry/point.js'
import { cross, dot } from '../geometry/vectors.js'
import type { Compass, GuideSide } from './step.js'

const WINDS: readonly Compass[] = ['east', 'southeast', 'south', 'southwest', 'west', 'northwest', 'north', 'northeast']

/** 1 where y points down, and -1 where it points up. */
export type Handedness = 1 | -1

export function compassOf({ x, y }: Point, hand: Handedness): Compass {
  return WINDS[(Math.round(atan2(hand * y, x) / (Math.PI / 4)) + WINDS.length) % WINDS.length]
}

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
