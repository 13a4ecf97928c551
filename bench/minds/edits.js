import { isFree } from '../any-angle/judge.js'
import { seededRandom } from '../harness/sampling.js'

/** In cells: an object as large as a market stall. */
const BLOCK_SIDE = 3
const SPOTS = 40

/** Seeded spots at which a block and the cell `beside` it are free. */
export function editSpots(map) {
  const random = seededRandom(1)
  const steps = Array.from({ length: BLOCK_SIDE + 1 }, (_, step) => step)
  const spots = []
  for (let tries = 0; spots.length < 2 * SPOTS && tries < map.costs.length; tries++) {
    const [x, y] = [map.columns, map.rows].map((side) => Math.floor(random() * side))
    if (steps.every((dx) => steps.every((dy) => isFree(map, x + dx, y + dy)))) {
      spots.push({ x, y, beside: { x: x + BLOCK_SIDE, y: y + BLOCK_SIDE } })
    }
  }
  return { warmUp: spots.slice(SPOTS), timed: spots.slice(0, SPOTS) }
}

export function setBlock(world, { x, y }, terrain) {
  world.fillTerrain({ x, y }, { x: x + BLOCK_SIDE - 1, y: y + BLOCK_SIDE - 1 }, terrain)
}
