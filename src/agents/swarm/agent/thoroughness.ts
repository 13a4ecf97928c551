/** How hard a search looks. The first is quick. Each that follows a miss tries harder, and differs from all before it. */
import { R2_STEP } from '../../../base/even-spread.js'
import type { Build } from './senses.js'

/** In radii: the narrowest gap that agents take at first. The rest is a margin for what falls between their readings. */
export const GAP_IN_RADII = 2.5
/** Likewise after a miss: the body's own width, less the error of a reading. */
const TIGHTEST_GAP = 1.999
/** Readings in a look, for each narrowest gap of clearance. They then close a wall up to two clearances along it. */
const READINGS_PER_GAP = 36
/** How many spacings of the posts the sensors reach, at least. Then no free circle is too large to see across. */
const POSTS_IN_REACH = 3
/** In clearances of a look. A line ends there even if all is seen, so that it cannot go round a post. */
const LONGEST_LINE = 3.5
/** Likewise after two misses, or up to twice that. Agents then walk into every corner, and look round all the way. */
const SHORT_LINE = 0.6

export interface Thoroughness {
  /** The narrowest gap that agents take, in world units. */
  readonly gap: number
  readonly readingsPerGap: number
  /** Between the posts that agents imagine in a hall, in world units. */
  readonly postSpacing: number
  /** How far one look follows a middle line, in its clearances. */
  readonly longestLine: number
}

export function thoroughnessAfter(misses: number, { radius, reach }: Build): Thoroughness {
  const [one, other] = [(misses * R2_STEP.x) % 1, (misses * R2_STEP.y) % 1]
  return {
    gap: (misses === 0 ? GAP_IN_RADII : TIGHTEST_GAP) * radius,
    readingsPerGap: READINGS_PER_GAP * (misses === 0 ? 1 : 2 + one),
    postSpacing: reach / (POSTS_IN_REACH + one),
    longestLine: misses < 2 ? LONGEST_LINE : SHORT_LINE * (1 + other),
  }
}
