import { overlapTest } from './wall-judge.js'

/** In lengths of all the walls. An agent that has walked this far is going round in circles. */
const PATIENCE = 20

/**
 * Runs a swarm to its end and checks every body after every step. A body that starts on ground, never overlaps an edge
 * and moves less than its diameter in a step cannot have got into a wall.
 */
export function watch(swarm, edges) {
  const { radius, world } = swarm
  const overlaps = overlapTest(edges, radius)
  const wallLength = edges.reduce((sum, [x0, y0, x1, y1]) => sum + Math.hypot(x1 - x0, y1 - y0), 0)
  let before = swarm.agents
  let wallSteps = before.filter(({ position }) => world.terrainAt(position) === 'wall' || overlaps(position)).length
  let agentSteps = 0
  while (swarm.status === 'exploring' && swarm.steps * swarm.speed < PATIENCE * wallLength) {
    swarm.step()
    const { agents } = swarm
    for (let at = 0; at < agents.length; at++) {
      if (before[at].arrived) continue
      const from = before[at].position
      const to = agents[at].position
      agentSteps++
      if (overlaps(to) || (to.x - from.x) ** 2 + (to.y - from.y) ** 2 >= 4 * radius * radius) wallSteps++
    }
    before = agents
  }
  const { status, steps, firstArrival, lastArrival } = swarm
  const arrived = before.filter((agent) => agent.arrived).length
  const faults = [
    ...(arrived < before.length ? [`${arrived} of ${before.length} arrived, ${status} after ${steps} steps`] : []),
    ...(wallSteps > 0 ? [`${wallSteps} agent-steps in a wall`] : []),
  ]
  return { allArrived: arrived === before.length, steps, firstArrival, lastArrival, agentSteps, wallSteps, faults }
}
