/**
 * The way round what stands between two points: A* over spots just off the nearby corners, which tests a step only when
 * it comes to rely on it. It needs no mesh, so it stays quick after an edit. It can miss a tight or a long way round.
 */

import { MinHeap } from '../../base/min-heap.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { cross, dot, headingOf, leftOf, moved } from '../../geometry/vectors.js'
import { inSteps, type Thought, WORK, work } from '../work.js'
import type { Corner, Footing } from './footing.js'

/** In meters beyond the radius: how far aside to look, in turn. A jamb, furniture, a block, a building. */
const REACHES = [0.25, 1.5, 6, 24]
/** For a step that only brushes what is in its way. */
export const SIDESTEP = [0.25]
/** The work grows with the square of the spots. Past this many, the exact search is the quicker. */
const MOST_SPOTS = 600
/** In meters: the least distance from a corner, so that a body of no size passes beside it. */
const LEAST_GAP = 1e-3
/** The sine of the angle by which a step may point into a corner and still count as passing it. */
const GRAZING = 0.35

/** Where the walls of a corner, moved out by the radius, meet. */
interface CornerSpot {
  readonly position: Point
  /** The two ends have none. */
  readonly corner: Corner | undefined
}

/** The turning points between `from` and `to`, if a way is found. */
export function* detour(footing: Footing, from: Point, to: Point, reaches = REACHES): Thought<Point[] | undefined> {
  for (const meters of reaches) {
    const reach = footing.radius + meters * footing.meter
    const spots = [from, to].map((position): CornerSpot => ({ position, corner: undefined }))
    for (const corner of footing.cornersNear(from, to, reach)) {
      for (const position of spotsOff(corner, Math.max(footing.radius, LEAST_GAP * footing.meter)))
        if (footing.isClear(position, position)) spots.push({ position, corner })
    }
    if (spots.length > MOST_SPOTS) return undefined
    const way = yield* shortestThrough(footing, spots)
    if (way !== undefined) return way
  }
  return undefined
}

function spotsOff({ position, arriving, leaving }: Corner, gap: number): Point[] {
  const cosine = dot(arriving, leaving)
  const [before, after] = [leftOf(arriving), leftOf(leaving)]
  // At a corner sharper than a right angle the moved walls would meet far out, so each ends in a spot of its own.
  return cosine >= 0
    ? [moved(moved(position, before, gap / (1 + cosine)), after, gap / (1 + cosine))]
    : [moved(moved(position, before, gap), arriving, gap), moved(moved(position, after, gap), leaving, -gap)]
}

/** From the first spot to the second, without either. */
function* shortestThrough(footing: Footing, spots: readonly CornerSpot[]): Thought<Point[] | undefined> {
  const count = spots.length
  const parents = spots.map(() => -1)
  const lengths = spots.map(() => 0)
  const apart = (one: number, other: number): number => distanceBetween(spots[one].position, spots[other].position)
  const steps = new MinHeap()
  const reach = (at: number, parent: number): void => {
    parents[at] = parent
    work.done += WORK.node * count
    lengths[at] = lengths[parent] + apart(parent, at)
    for (let next = 1; next < count; next++) {
      if (parents[next] >= 0 || (next > 1 && !passes(spots[at], spots[next]))) continue
      const estimate = apart(at, next) + apart(next, 1)
      steps.push(at * count + next, lengths[at] + estimate)
    }
  }
  reach(0, 0)
  yield* inSteps(() => {
    const [at, next] = [Math.floor(steps.top / count), steps.top % count]
    const isTaken = parents[next] < 0 && footing.allows(spots[at].position, spots[next].position)
    steps.pop()
    if (isTaken) reach(next, at)
    return steps.size > 0 && parents[1] < 0
  })
  if (parents[1] < 0) return undefined
  const way: Point[] = []
  for (let at = parents[1]; at !== 0; at = parents[at]) way.push(spots[at].position)
  return way.reverse()
}

/** A short way only ever goes past a corner, never at it. A step from close by may have to, to get round. */
function passes(from: CornerSpot, to: CornerSpot): boolean {
  const { corner } = to
  if (corner === undefined || from.corner === undefined || from.corner === corner) return true
  const direction = headingOf(from.position, to.position)
  const [before, after] = [cross(corner.arriving, direction), cross(corner.leaving, direction)]
  return Math.min(before, after) <= GRAZING && Math.max(before, after) >= -GRAZING
}
