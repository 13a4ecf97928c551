/** Turns on open ground, where no wall is near to shape them. */

import { lengthOf, type Point } from '../../geometry/point.js'
import { between } from '../../geometry/vectors.js'
import type { Footing } from './footing.js'
import { gateOfTurn, type Waypoint, WIDEST_GATE } from './waypoints.js'

/** Halvings of a step, which find a spot on it to a thousandth of its length. */
const HALVINGS = 10
/** In meters: a turn is only moved to save this much, so the moves come to an end. */
const LEAST_SAVING = 1

/** A walker turns as soon as it can see where to go next, and does not first walk out to a focal point far from any wall. */
export function turnSooner(footing: Footing, line: Waypoint[]): void {
  const far = (WIDEST_GATE / 2) * footing.meter
  for (let at = 1; at < line.length - 1; at++) {
    const [before, turn, after] = [line[at - 1].position, line[at].position, line[at + 1].position]
    if (footing.nearestWall(turn, far) !== undefined) continue
    const cuts = [
      cutOf(footing, before, turn, after, [true, false]),
      cutOf(footing, before, turn, after, [false, true]),
    ]
    const lengths = [...cuts, cutOf(footing, before, turn, after, [true, true])].map((cut) => ({
      cut,
      length: lengthOf([before, ...cut, after]),
    }))
    const { cut, length } = lengths.reduce((best, one) => (one.length < best.length ? one : best))
    if (length > lengthOf([before, turn, after]) - LEAST_SAVING * footing.meter) continue
    const points = [before, ...cut, after]
    line.splice(
      at--,
      1,
      ...cut.map((position, index) => ({
        position,
        gate: gateOfTurn(footing, points[index], position, points[index + 2]),
      })),
    )
  }
}

/** What replaces a turn when it is moved along one of its steps, or along both, as far as the new step keeps a berth. */
function cutOf(
  footing: Footing,
  before: Point,
  turn: Point,
  after: Point,
  [back, onward]: [boolean, boolean],
): Point[] {
  let [best, low, high] = [[turn], 0, 1]
  for (let halving = 0; halving < HALVINGS; halving++) {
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
