/** A round body passes a corner on an arc, which a route holds as many small turns. A traveler is told of one. */

import { tan } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import type { Direction, ForwardDirection, TurnDirection } from './direction.js'
import { snapped } from './direction-writer.js'
import { curveText } from './wording.js'

/** In degrees: more than a bend of an arc, and less than the turns of a grid route. */
const GENTLEST_CORNER = 15
/** Radii that differ by less than this share differ only by rounding. */
const SAME_RADIUS = 1e-4
/** A stretch that is at most this share of the one before or after it is only the rounding of a corner. */
const SHORT_SHARE = 0.2

/** The steps, with the turns and stretches of each curve joined into one turn. `ends` tells where each stretch ends. */
export function withCurves(steps: readonly Direction[], ends: ReadonlyMap<Direction, Point>): Direction[] {
  const joined: Direction[] = []
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at]
    const before = joined[joined.length - 1]
    const after = steps[at + 1]
    const end = ends.get(step)
    const isBetweenTurns = step.kind === 'forward' && before.kind === 'turn' && after.kind === 'turn'
    if (isBetweenTurns && end && isOnCurve(steps, at) && snapped(before.degrees + after.degrees) <= 180) {
      joined[joined.length - 1] = lengthened(before, step, after, end)
      at++
    } else joined.push(step)
  }
  return joined
}

/** Whether a stretch lies between gentle turns to one side, and is short or on the same circle as a neighbor. */
function isOnCurve(steps: readonly Direction[], at: number): boolean {
  const [previous, , stretch, , next] = steps.slice(at - 2, at + 3)
  if (!isLevel(previous) || !isLevel(stretch) || !isLevel(next)) return false
  const radius = radiusAt(steps, at)
  if (radius === undefined) return false
  if (stretch.distance <= SHORT_SHARE * Math.max(previous.distance, next.distance)) return true
  return [at - 2, at + 2].some((other) => Math.abs((radiusAt(steps, other) ?? 0) - radius) < SAME_RADIUS * radius)
}

/** The radius of the circle that a stretch touches if the turns at its two ends are bends of one arc. */
function radiusAt(steps: readonly Direction[], at: number): number | undefined {
  const [turnIn, stretch, turnOut] = steps.slice(at - 1, at + 2)
  if (!isGentle(turnIn) || !isLevel(stretch) || !isGentle(turnOut) || turnIn.side !== turnOut.side) return undefined
  const tangentOf = ({ degrees }: TurnDirection): number => tan((degrees * Math.PI) / 360)
  return stretch.distance / (tangentOf(turnIn) + tangentOf(turnOut))
}

const isLevel = (step: Direction): step is ForwardDirection => step.kind === 'forward' && step.slope === undefined

const isGentle = (step: Direction): step is TurnDirection => step.kind === 'turn' && step.degrees < GENTLEST_CORNER

function lengthened(curve: TurnDirection, stretch: ForwardDirection, turn: TurnDirection, end: Point): TurnDirection {
  const degrees = snapped(curve.degrees + turn.degrees)
  const distance = (curve.distance ?? 0) + stretch.distance
  const meters = (curve.meters ?? 0) + stretch.meters
  return { ...turn, degrees, position: { ...end }, distance, meters, text: curveText(turn.side, degrees, meters) }
}
