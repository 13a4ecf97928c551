/** One-way steps are no walls, so nothing in `motion` stops a body at them. It is put back if others push it across. */
import { obeysOneWaySteps } from '../../../nav/walls/segment-cost.js'
import { AWAY, STEERED } from '../bodies.js'
import type { CrowdState } from '../crowd-state.js'
import { pointOf } from './path.js'

/** After a move of some seconds. A body crosses only the way that the step allows, and only if its own path does. */
export function holdAtOneWaySteps(crowdState: CrowdState, seconds: number): void {
  if (!crowdState.world.state.floors.some(({ boundaries }) => boundaries.hasOneWaySteps)) return
  const { positions, velocities, kinds, grounds } = crowdState.bodies
  for (const member of crowdState.members) {
    const { slot, floor, crowdFilter, walk } = member
    if (kinds[slot] === STEERED || grounds[slot] === AWAY || !floor.boundaries.hasOneWaySteps) continue
    const to = crowdState.positionOf(member)
    const from = { x: to.x - seconds * velocities[2 * slot], y: to.y - seconds * velocities[2 * slot + 1] }
    if (floor.indexAt(from) === floor.indexAt(to)) continue
    const obeys = obeysOneWaySteps.bind(undefined, floor, crowdFilter.filter)
    if (obeys(from, to) && (obeys(to, from) || (walk && !obeys(pointOf(walk.path.waypoints, walk.at), from)))) continue
    positions.set([from.x, from.y], 2 * slot)
    velocities.fill(0, 2 * slot, 2 * slot + 2)
  }
}
