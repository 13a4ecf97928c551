/** Checks where a mind is asked to go. */
import { checkFlag, checkOptionNames, invalidOption, isRecord } from '../base/check.js'
import type { Where } from '../geometry/point.js'
import { locateOnFoot } from '../gravity/with-gravity.js'
import { keyOfPlace } from '../world/place-key.js'
import type { Place, World } from '../world/world.js'
import type { PlanRequest } from './planner.js'

/** A point, a place, the nearest of several, or the nearest place of a kind. */
export type MindGoal = Where | readonly Where[] | { readonly kind: string }

/** Options of `mind.plan`, `walk` and `journey`. */
export interface PlanOptions {
  /** As for `findRoute`: go as near as the body can, and move a start that is blocked. Default `false`. */
  closest?: boolean
  /** Run for as long as the species can. Default: only when strongly aroused. */
  hurry?: boolean
}

const PLAN_OPTIONS: ReadonlySet<string> = new Set<keyof PlanOptions>(['closest', 'hurry'])
/** From this arousal on, a character runs. */
const RUNNING_AROUSAL = 0.6

export function readPlanRequest(
  world: World,
  { from, to, options }: { from: Where; to: MindGoal; options: PlanOptions },
  arousal: number,
): PlanRequest {
  checkOptionNames(options, PLAN_OPTIONS, 'A mind')
  const isKind = isRecord(to as unknown) && 'kind' in (to as object) && !('x' in (to as object))
  const goals = isKind ? placesOf(world, (to as { kind: string }).kind).map(keyOfPlace) : ([to].flat() as Where[])
  return {
    from: locateOnFoot(world, from, 'The start'),
    goals: goals.map((goal, at) => locateOnFoot(world, goal, Array.isArray(to) ? `Goal ${at}` : 'The goal')),
    closest: checkFlag(options.closest, 'closest'),
    isHurried: options.hurry === undefined ? arousal >= RUNNING_AROUSAL : checkFlag(options.hurry, 'hurry'),
  }
}

export function placesOf(world: World, kind: unknown): Place[] {
  if (typeof kind !== 'string') throw invalidOption('kind', 'a kind of place, such as "shelter"', kind)
  return world.places.filter((place) => place.kind === kind)
}
