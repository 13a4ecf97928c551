/**
 * How memories fade. A memory is safe for a while, and the chance that it is still there then falls as a power of its
 * age (Wixted and Ebbesen, "On the form of forgetting", 1991). Repetition and landmarks lengthen the safe time. Having
 * known the same spot in other states shortens it, and may keep a new memory from taking hold until it has been repeated:
 * that is proactive interference (Underwood, 1957).
 */

import { pow, UINT32_RANGE } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { WorldState } from '../../world/world-state.js'
import type { Tiling } from './tiling.js'

/** In seconds, for a retention of one half: how long a spot that was seen once is safe. */
const SAFE_TIME = 600
/** In seconds, likewise: how long what a mind knows from the start is safe. A year, as for one's home town. */
const INBORN_SAFE_TIME = 365 * 86_400
/** The chance of recall halves each time that the age grows by a factor of 2 to the inverse of this. */
const DECAY = 0.5
/** Factors of the safe time: for each later visit, for each time that the spot was found changed, and by a landmark. */
const PER_REPEAT = 2
const PER_CONFLICT = 0.5
const AT_LANDMARK = 8
/**
 * The chance that one visit leaves no memory of a spot that has changed most often, and the factor of that for each later
 * visit. Both were fitted to people in mazes that are rearranged. A first change is always remembered.
 */
const MOST_INTERFERENCE = 0.75
const INTERFERENCE_PER_REPEAT = 0.3
/** More conflicts than this confuse no further. */
export const MOST_CONFLICTS = 4
export const MOST_REPEATS = 20
/** In seconds. Seeing a spot again sooner than this is the same visit. */
export const VISIT_GAP = 5
/** In meters: how far a landmark helps. */
const LANDMARK_REACH = 5

/** How well something was learned. */
export interface Trace {
  seenAt: number
  repeats: number
  conflicts: number
}

export class Forgetting {
  /** The factor of all safe times: 0 for no memory, 1 for a person's, and endless for a perfect one. */
  private readonly hold: number

  constructor(retention: number) {
    this.hold = pow(retention / (1 - retention), 3)
  }

  get isPerfect(): boolean {
    return this.hold === Infinity
  }

  /** The chance that a trace is still there. */
  recall({ seenAt, repeats, conflicts }: Trace, clock: number, isAtLandmark: boolean): number {
    const strength = pow(PER_REPEAT, repeats) * pow(PER_CONFLICT, conflicts) * (isAtLandmark ? AT_LANDMARK : 1)
    const rivalry = Math.max(0, conflicts - 1) / (MOST_CONFLICTS - 1) / Math.max(1, this.hold)
    const interference = MOST_INTERFERENCE * rivalry * pow(INTERFERENCE_PER_REPEAT, repeats)
    return (1 - interference) * chanceAfter(clock - seenAt, SAFE_TIME * this.hold * strength)
  }

  /** The share that is left of what a mind knew from the start. */
  inbornRecall(clock: number): number {
    return chanceAfter(clock, INBORN_SAFE_TIME * this.hold)
  }
}

function chanceAfter(age: number, safeTime: number): number {
  return age <= safeTime ? 1 : pow(safeTime / age, DECAY)
}

/** The places of the kind `'landmark'`. */
export function landmarksOf({ places }: WorldState): Point[] {
  return [...places.values()].flatMap(({ kind, position }) => (kind === 'landmark' ? position : []))
}

export function isAtLandmark(landmarks: readonly Point[], tiling: Tiling, patch: number, meter: number): boolean {
  if (landmarks.length === 0) return false
  const center = tiling.centerOf(patch)
  return landmarks.some((at) => at.floor === tiling.floor.name && distanceBetween(at, center) <= LANDMARK_REACH * meter)
}

/** A number from 0 up to 1 that is fixed by a seed and by the square block, so many cells wide, that holds a patch. */
export function lotOf(seed: number, tiling: Tiling, patch: number, blockSide: number): number {
  const x = Math.floor(tiling.columnOf(patch) / blockSide)
  const y = Math.floor(tiling.rowOf(patch) / blockSide)
  return scramble(scramble(scramble(scramble(seed) + tiling.firstTile) + x) + y) / UINT32_RANGE
}

/** The finalizer of MurmurHash3. */
export function scramble(value: number): number {
  const first = Math.imul((value + 0x9e3779b9) ^ ((value + 0x9e3779b9) >>> 16), 0x85ebca6b)
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35)
  return (second ^ (second >>> 16)) >>> 0
}
