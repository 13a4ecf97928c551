/** The fourth postulate, with room to spare: a walker does not brush past what it could pass at a distance. */

import { distanceBetween, type Point } from '../../geometry/point.js'
import { cross, dot, headingOf, moved, offset } from '../../geometry/vectors.js'
import { inSteps, type Thought } from '../work.js'
import { type Footing, NEAR_ENOUGH } from './footing.js'
import { APPROACH, gateFrom, type Waypoint } from './waypoints.js'

/** How many of the closest spots of wall are tried on one step. If these leave no room, the way is simply narrow. */
const MOST_TRIED = 4
/** In berths: how far from its ends a long step is checked for a plain wall alongside. */
const ALONGSIDE = 4

/** Bends each step away from the walls that it passes too closely. A bend leaves two shorter steps, so this ends. */
export function giveBerth(footing: Footing, line: Waypoint[]): Thought<void> {
  let at = 1
  return inSteps(() => {
    const swerve = swerveBetween(footing, line[at - 1].position, line[at].position)
    if (swerve === undefined) at++
    else line.splice(at, 0, swerve)
    return at < line.length
  })
}

function swerveBetween(footing: Footing, a: Point, b: Point): Waypoint | undefined {
  const { berth } = footing
  const length = distanceBetween(a, b)
  const approach = APPROACH * berth
  const forward = headingOf(a, b)
  if (length <= 2 * approach) return undefined
  if (footing.isClear(moved(a, forward, approach), moved(b, forward, -approach), NEAR_ENOUGH * berth)) return undefined
  const probes = length > 2 * ALONGSIDE * berth ? [ALONGSIDE * berth, length - ALONGSIDE * berth] : []
  const alongside = probes.flatMap((along) => footing.nearestWall(moved(a, forward, along), berth) ?? [])
  const passed = [...footing.cornersNear(a, b, berth).map(({ position }) => position), ...alongside]
    .map((wall) => ({ wall, along: dot(forward, offset(a, wall)), gap: Math.abs(cross(forward, offset(a, wall))) }))
    .filter(({ along, gap }) => along > approach && along < length - approach && gap < NEAR_ENOUGH * berth)
    .sort((one, other) => one.gap - other.gap || one.along - other.along)
  for (const { wall, along, gap } of passed.slice(0, MOST_TRIED)) {
    const gate = gateFrom(footing, wall, moved(a, forward, along))
    const wanted = Math.min(berth, gate.width / 2)
    if (gap >= NEAR_ENOUGH * wanted) continue
    const position = moved(wall, gate.across, wanted)
    if (footing.clearanceAt(position) * NEAR_ENOUGH > gap && footing.allowsAll([a, position, b]))
      return { position, gate }
  }
  return undefined
}
