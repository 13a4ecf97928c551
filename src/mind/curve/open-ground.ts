/** Turns on open ground, where no wall is near to shape them. */

import { leastBy } from '../../base/arrays.js'
import { distanceBetween, lengthOf, type Point } from '../../geometry/point.js'
import { between } from '../../geometry/vectors.js'
import type { Thought } from '../work.js'
import type { Footing } from './footing.js'
import { forEachTurn, gateOfTurn, type Waypoint, WIDEST_GATE } from './waypoints.js'

/** In meters: how nearly the best spot on a step is found. */
const PRECISION = 0.5
/** In meters: a turn is only moved to save this much, so the moves come to an end. */
const LEAST_SAVING = 1
/** A turn can move back along its first step, on along its second, or along both. */
const SHORTENED_STEPS = ['back', 'onward', 'both'] as const

/** A walker turns as soon as it can see where to go next, and does not first walk out to a focal point far from any wall. */
export function turnSooner(footing: Footing, line: Waypoint[]): Thought<void> {
  return forEachTurn(line, (at) => {
    const [before, turn, after] = [line[at - 1].position, line[at].position, line[at + 1].position]
    const longest = lengthOf([before, turn, after]) - LEAST_SAVING * footing.meter
    if (distanceBetween(before, after) > longest) return false
    if (footing.nearestWall(turn, (WIDEST_GATE / 2) * footing.meter) !== undefined) return false
    const cuts = SHORTENED_STEPS.map((steps) => [before, ...cutOf(footing, before, turn, after, steps), after])
    const points = leastBy(cuts, lengthOf)
    if (lengthOf(points) > longest) return false
    const turns = points
      .slice(1, -1)
      .map((position, index) => ({ position, gate: gateOfTurn(footing, points[index], position, points[index + 2]) }))
    line.splice(at, 1, ...turns)
    return true
  })
}

/** What replaces a turn when it is moved along one of its steps, or along both, as far as the new step keeps a berth. */
function cutOf(footing: Footing, before: Point, turn: Point, after: Point, steps: 'back' | 'onward' | 'both'): Point[] {
  const [back, onward] = [steps !== 'onward', steps !== 'back']
  let [best, low, high] = [[turn], 0, 1]
  const length = Math.max(back ? distanceBetween(before, turn) : 0, onward ? distanceBetween(turn, after) : 0)
  while ((high - low) * length > PRECISION * footing.meter) {
    const share = (low + high) / 2
    const [a, b] = [back ? between(turn, before, share) : before, onward ? between(turn, after, share) : after]
    const cut = [...(back ? [a] : []), ...(onward ? [b] : [])]
    const isRoomy = cut.every((spot) => footing.clearanceAt(spot) >= footing.berth)
    if (isRoomy && footing.allows(a, b, Math.min(footing.clearanceAt(a), footing.clearanceAt(b))))
      [best, low] = [cut, share]
    else high = share
  }
  return best
}
