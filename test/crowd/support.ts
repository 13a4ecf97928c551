import { Crowd, clearanceAt, World } from '../../src/index.js'

const ring = (...corners) => corners.map(([x, y]) => ({ x, y }))
export const box = (left, top, right, bottom) => ring([left, top], [right, top], [right, bottom], [left, bottom])
export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)
export const openFloor = (half = 20) => World.fromPolygons([box(-half, -half, half, half)])

export const DISC = { radius: 0.4, speed: 2 }
export const PERSON = { species: 'human' }

/** Two rooms, joined by a passage that begins at (0, 0) and leads along x. */
export function twoRooms(width, length) {
  const side = [
    [-12, 8],
    [0, 8],
    [0, width / 2],
    [length, width / 2],
    [length, 8],
    [length + 12, 8],
  ]
  return World.fromPolygons([ring(...side.map(([x, y]) => [x, -y]), ...side.toReversed())])
}

export function crowdOf(world, agents, seed = 1) {
  const crowd = new Crowd(world, { seed })
  for (const agent of agents) crowd.add(agent)
  return crowd
}

export const viewsOf = (crowd) => Array.from(crowd.ids, (id) => crowd.agent(id))

/** Steps until all have arrived, and says whether they did in time. */
export function allArrive(crowd, mostSeconds, afterStep = () => {}, step = 0.05) {
  for (const end = crowd.time + mostSeconds; crowd.time < end; ) {
    crowd.step(step)
    afterStep()
    if (viewsOf(crowd).every(({ state }) => state === 'arrived')) break
  }
  return viewsOf(crowd).every(({ state }) => state === 'arrived')
}

export const leastClearance = (crowd) =>
  Math.min(...viewsOf(crowd).map(({ position }) => clearanceAt(crowd.world, position)))

export function leastDistance({ positions }) {
  let least = Infinity
  for (let a = 0; a < positions.length; a += 2)
    for (let b = 0; b < a; b += 2)
      least = Math.min(least, (positions[a] - positions[b]) ** 2 + (positions[a + 1] - positions[b + 1]) ** 2)
  return Math.sqrt(least)
}
