// A character and all that has happened to it, as plain data. The same life on the same map gives the same mind.
import type { Emotion, MindOptions, PlanOptions, Point } from 'wayfolk'

export interface Trip {
  start: Point
  goals: Point[]
  options: PlanOptions
}

export type Episode =
  | { kind: 'walk'; trip: Trip }
  | { kind: 'wait'; seconds: number }
  | { kind: 'feel'; emotion: Emotion; at: Point }
  /** An obstacle that the character is not told of. */
  | { kind: 'block'; ring: Point[] }
  /** Takes all those obstacles away, also untold. */
  | { kind: 'clear' }

export interface Life {
  character: Pick<MindOptions, 'species' | 'traits' | 'emotions' | 'knowledge' | 'sight' | 'seed'>
  story: Episode[]
}

/** What to show of a mind. */
export interface Layers {
  districts: boolean
  focalPoints: boolean
  beliefs: boolean
  shortest: boolean
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}

/** Whether the story ends with a walk of this trip, which is then shown in place of a plan. */
export function endsWithWalk(story: readonly Episode[], trip: Trip): boolean {
  const last = story.at(-1)
  return last?.kind === 'walk' && isSame(last.trip, trip)
}
