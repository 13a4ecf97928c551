/** The fifth postulate of Biological Path Finding: a walker heads for the last focal point that it can see. */
import type { Point } from '../../geometry/point.js'
import type { FocalPoint } from '../layout/layout.js'
import { detour } from './detour.js'
import type { Footing } from './footing.js'

/** After this many hidden focal points in a row, the rest count as hidden. It keeps the work linear. */
const MOST_HIDDEN = 6

/** A point of the walker's line: an end, a focal point, or a spot beside something in the way. */
export interface Aim {
  position: Point
  readonly focalPoint?: FocalPoint
}

type WayFinder = (from: Point, to: Point) => Point[] | undefined

/** From `from` to `to`, each with a clear step to the next. `lastResort` finds any way that there is. */
export function aimsAlong(
  footing: Footing,
  from: Point,
  via: readonly FocalPoint[],
  to: Point,
  lastResort: WayFinder,
): Aim[] | undefined {
  const ahead: Aim[] = via
    .map((focalPoint) => ({ position: { x: focalPoint.position.x, y: focalPoint.position.y }, focalPoint }))
    .filter(({ position }) => footing.isClear(position, position))
  ahead.push({ position: to })
  const aims: Aim[] = [{ position: from }]
  for (let next = 0; next < ahead.length; next++) {
    const here = aims[aims.length - 1].position
    const seen = lastVisible(footing, here, ahead, next)
    if (seen >= 0) next = seen
    else if (!footing.isClear(here, ahead[next].position)) {
      const way = detour(footing, here, ahead[next].position) ?? lastResort(here, ahead[next].position)
      if (way === undefined && next === ahead.length - 1) return undefined
      if (way === undefined) continue
      // On the way round, a later focal point may come into view.
      for (const position of way) {
        aims.push({ position })
        const later = lastVisible(footing, position, ahead, next + 1)
        if (later < 0) continue
        next = later
        break
      }
    }
    aims.push(ahead[next])
  }
  return aims
}

function lastVisible(footing: Footing, here: Point, ahead: readonly Aim[], first: number): number {
  let last = -1
  for (let at = first; at < ahead.length && at < Math.max(first, last + 1) + MOST_HIDDEN; at++) {
    if (footing.allows(here, ahead[at].position)) last = at
  }
  return last
}
