/** A room that a walk crosses on the slant. It has no turns to tell: a visitor looks round for the way out and makes for it. */

import { hypot, square } from '../base/math.js'
import type { Handedness } from '../geometry/compass.js'
import type { Point } from '../geometry/point.js'
import { cross, dot, offset } from '../geometry/vectors.js'
import { rightward, sideOf } from './bearings.js'
import { type Building, isSameWay, outwardOf, waysOut } from './building.js'
import type { StepData } from './step.js'
import type { GuideTrail, TrailCrossing } from './trail.js'

/** In square meters. Less is a junction of corridors. */
const SMALLEST_HALL = 16
/** In meters: a way out that lies less far to the side, or less far on, is found by walking straight. */
const OFF_THE_LINE = 1.5
/** In meters: what stepping squarely out of one door and into the next adds to a straight line. */
const SQUARING = 1

/** By the way out of each hall on a trail: the way in. */
export function hallsOn(building: Building, trail: GuideTrail): Map<TrailCrossing, TrailCrossing> {
  const { meter } = building
  const { ways } = trail
  const halls = new Map<TrailCrossing, TrailCrossing>()
  for (const [at, exit] of ways.slice(1).entries()) {
    const entry = ways[at]
    const open = building.roomOf(exit.from).filter(({ kind }) => kind === 'room')
    if (open.reduce((sum, { size }) => sum + size, 0) < SMALLEST_HALL * square(meter)) continue
    const way = offset(trail.pointAt(entry.along), trail.pointAt(exit.along))
    const axis = (entry.passage.point.width < exit.passage.point.width ? entry : exit).direction
    const [on, aside] = [Math.abs(dot(axis, way)), Math.abs(cross(axis, way))]
    const isSlanted = Math.min(on, aside) > OFF_THE_LINE * meter
    if (isSlanted && exit.along - entry.along < (hypot(on, aside) + on + aside) / 2 + SQUARING * meter)
      halls.set(exit, entry)
  }
  return halls
}

/** Which wall of its room a way out is in, for one who faces `heading`, and which of its kind there it is. */
export function wayOutOf(
  building: Building,
  { passage, from, direction }: TrailCrossing,
  heading: Point,
  hand: Handedness,
): Pick<StepData, 'side' | 'count' | 'among'> {
  const side = sideOf(heading, direction, hand)
  const isBeside = side === 'left' || side === 'right'
  const others = waysOut(building.roomOf(from)).filter(
    (other) =>
      !isSameWay(passage, other.passage) &&
      building.areAlike(other.passage, passage) &&
      sideOf(heading, outwardOf(other.passage, other.area), hand) === side,
  )
  const before = others.filter((other) => {
    const apart = offset(other.passage.point.position, passage.point.position)
    return (isBeside ? dot(heading, apart) : rightward(direction, apart, hand)) > 0
  })
  return { side, count: before.length + 1, ...(others.length > 0 && { among: others.length + 1 }) }
}
