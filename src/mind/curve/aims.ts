/** The fifth postulate of Biological Path Finding: a walker heads for the last focal point that it can see. */
import type { Point } from '../../geometry/point.js'
import type { WayWithin } from '../choice/way-ground.js'
import type { FocalPoint } from '../layout/areas/focal-point.js'
import { inOneStep, inSteps, type Thought } from '../work.js'
import { detour, SIDESTEP } from './detour.js'
import type { Footing } from './footing.js'
import { roundShunnedCorner } from './shunned-corner.js'

/** After this many hidden focal points in a row, the rest count as hidden. It keeps the work linear. */
const MOST_HIDDEN = 6
/** How many of the farthest visible points are worth a search for a way past a corner. */
const MOST_SIDESTEPS = 2

/** A point of the walker's line: an end, a focal point, or a spot beside something in the way. */
export interface Aim {
  position: Point
  readonly focalPoint?: FocalPoint
}

export const aimAt = (focalPoint: FocalPoint): Aim => ({ position: focalPoint.position, focalPoint })

/** Which point to head for, and the turning points on the way to it. */
interface AimChoice {
  readonly index: number
  readonly way: readonly Point[]
}

type LastResort = (from: Point, to: Point) => Thought<Point[] | undefined>

/** From `from` to `to`, each with a clear step to the next. `lastResort` finds any way that there is. */
export function* aimsAlong(
  footing: Footing,
  from: Point,
  via: readonly Aim[],
  to: Point,
  lastResort: LastResort,
  wayWithin?: WayWithin,
): Thought<Aim[] | undefined> {
  const ahead: Aim[] = []
  let tried = 0
  yield* inSteps(() => {
    if (tried === via.length) return false
    const { position, focalPoint } = via[tried++]
    if (footing.isClear(position, position)) ahead.push({ position: { x: position.x, y: position.y }, focalPoint })
    return true
  })
  ahead.push({ position: to })
  const aims: Aim[] = [{ position: from }]
  for (let next = 0; next < ahead.length; next++) {
    const here = aims[aims.length - 1].position
    const sighting =
      (yield* lastVisible(footing, here, ahead, next)) ??
      (yield* firstReachable(footing, here, ahead, next, lastResort, wayWithin))
    if (sighting === undefined) return undefined
    for (const position of sighting.way) aims.push({ position })
    next = sighting.index
    aims.push(ahead[next])
  }
  return aims
}

/**
 * The eye sees past a corner that the shoulder would brush, and then the walker steps aside on the way. It knows where
 * its goal is, so the goal counts even behind such a corner.
 */
function* lastVisible(
  footing: Footing,
  here: Point,
  ahead: readonly Aim[],
  first: number,
): Thought<AimChoice | undefined> {
  const visible: number[] = []
  for (let at = first, hidden = 0; at < ahead.length && hidden < MOST_HIDDEN; at++) {
    hidden = at === ahead.length - 1 || footing.sees(here, ahead[at].position) ? 0 : hidden + 1
    if (hidden === 0) visible.push(at)
  }
  let sidesteps = 0
  for (const index of visible.reverse()) {
    const { position } = ahead[index]
    if (yield* inOneStep(() => footing.allows(here, position))) return { index, way: [] }
    const way = sidesteps++ < MOST_SIDESTEPS ? yield* detour(footing, here, position, SIDESTEP) : undefined
    if (way !== undefined) return { index, way }
  }
  return undefined
}

/** The next point belongs to the chosen way, so the walker goes there, if need be over ground that it would not cut across. */
function* firstReachable(
  footing: Footing,
  here: Point,
  ahead: readonly Aim[],
  first: number,
  lastResort: LastResort,
  wayWithin: WayWithin | undefined,
): Thought<AimChoice | undefined> {
  for (let index = first; index < ahead.length; index++) {
    const { position } = ahead[index]
    const within = (): Point[] | undefined => {
      const way = wayWithin?.(here, position, (a, b) => footing.allows(a, b))
      return way && footing.isAllClear([here, ...way, position], 0) ? way : undefined
    }
    const way = footing.isClear(here, position)
      ? yield* inOneStep(() => roundShunnedCorner(footing, here, position) ?? within() ?? [])
      : ((yield* detour(footing, here, position)) ?? (yield* inOneStep(within)) ?? (yield* lastResort(here, position)))
    if (way === undefined) continue
    // On the way round, a later focal point may come into view.
    for (let at = 0; at < way.length; at++) {
      const later = yield* lastVisible(footing, way[at], ahead, index + 1)
      if (later !== undefined) return { index: later.index, way: [...way.slice(0, at + 1), ...later.way] }
    }
    return { index, way }
  }
  return undefined
}
