import { clearanceAt, findRoute, lineOfSight, nearestFreeSpot } from '../../src/index.js'

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)

/** Runs a swarm to its end, and lists each promise that it breaks. */
export function faultsOf(swarm, mostSteps = 60_000) {
  const faults = new Map()
  const note = (kind, { x, y }) => faults.has(kind) || faults.set(kind, `${kind} at ${x.toFixed(2)},${y.toFixed(2)}`)
  const motion = watchMotion(swarm, mostSteps, note)
  if (swarm.status === 'exploring') note('no end', swarm.agents.find(({ arrived }) => !arrived).position)
  if (swarm.status === 'gave-up') note('gave up', swarm.to)
  if (swarm.status === 'unreachable' && canBeTouched(swarm)) note('goal missed', swarm.to)
  if (swarm.status === 'done') checkEnd(swarm, note)
  swarm.markers.forEach((marker, index, markers) => {
    const isTwin = (other) => gap(marker.position, other.position) < Math.min(marker.radius, other.radius) / 3
    if (markers.slice(0, index).some(isTwin)) note('two markers', marker.position)
    if (!marker.arrows.every(({ direction }) => Math.abs(Math.hypot(direction.x, direction.y) - 1) < 1e-9))
      note('arrow without direction', marker.position)
  })
  return { faults: [...faults.values()], ...motion }
}

/** Counts the moves, those that a wall cut short, and those that turn sharply against the turn before. */
function watchMotion(swarm, mostSteps, note) {
  const { world, radius, speed } = swarm
  const motion = { moves: 0, slowed: 0, jerks: 0 }
  let before = swarm.agents
  const turns = before.map(() => 0)
  while (swarm.step() === 'exploring' && swarm.steps < mostSteps) {
    const agents = swarm.agents
    agents.forEach(({ position, direction, arrived }, index) => {
      if (arrived) return
      const stride = gap(position, before[index].position) / speed
      const last = before[index].direction
      const turn = Math.atan2(last.x * direction.y - last.y * direction.x, last.x * direction.x + last.y * direction.y)
      if (clearanceAt(world, position) < radius * (1 - 1e-9)) note('body in a wall', position)
      // A body that slides round a corner gains a little.
      if (stride > 1.1) note('too fast', position)
      motion.moves++
      if (stride < 0.99 && gap(position, swarm.to) > 2 * radius) motion.slowed++
      if (turn * turns[index] < 0 && Math.min(Math.abs(turn), Math.abs(turns[index])) > 0.25) motion.jerks++
      turns[index] = turn
    })
    before = agents
  }
  return motion
}

/** Whether a body can go from the start to where it touches the goal. */
function canBeTouched({ world, from, to, radius }) {
  const [start, goal] = [from, to].map((end) => {
    const spot = nearestFreeSpot(world, end, { radius })
    return spot && gap(spot, end) <= radius ? spot : undefined
  })
  return start && goal && findRoute(world, start, goal, { movement: 'any-angle', radius }).status === 'found'
}

function checkEnd({ world, from, to, radius, agents, markers, route }, note) {
  for (const { position } of agents) if (gap(position, to) > 3 * radius) note('stopped short', position)
  const yellowsOf = (marker) => marker.arrows.filter(({ color }) => color === 'yellow')
  for (const marker of markers) {
    if (yellowsOf(marker).length !== 1) note('not one yellow arrow', marker.position)
    let next = yellowsOf(marker)[0]?.leadsTo
    for (let hops = 0; markers[next] && hops < markers.length; hops++) next = yellowsOf(markers[next])[0]?.leadsTo
    if (next !== 'goal') note('arrows miss the goal', marker.position)
  }
  const { points } = route
  if (gap(points[0], from) + gap(points.at(-1), to) > 0) note('route has other ends', points[0])
  for (let at = 1; at < points.length; at++)
    if (!lineOfSight(world, points[at - 1], points[at])) note('route crosses a wall', points[at])
}
