/** Directions by the compass. North is up the page. */
import { atan2 } from '../base/math.js'
import type { Point } from './point.js'

/** North is the top of the map. */
export type Compass = 'north' | 'northeast' | 'east' | 'southeast' | 'south' | 'southwest' | 'west' | 'northwest'

const WINDS: readonly Compass[] = ['east', 'southeast', 'south', 'southwest', 'west', 'northwest', 'north', 'northeast']

/** 1 where y points down, and -1 where it points up. */
export type Handedness = 1 | -1

export function compassOf({ x, y }: Point, hand: Handedness): Compass {
  return WINDS[(Math.round(atan2(hand * y, x) / (Math.PI / 4)) + WINDS.length) % WINDS.length]
}
