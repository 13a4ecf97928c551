import type { IntList } from '../../base/arrays.js'
import { COST_TOLERANCE } from '../search.js'
import type { MoveMasks } from './move-masks.js'
import { DIAGONAL_LENGTH } from './steps.js'

/**
 * Of all the cheapest routes, finds one with the fewest turns and writes its corners to `path`.
 *
 * A step lies on a cheapest route if it accounts exactly for the difference in cost between its ends. Rays of such
 * steps are shot back from the goals, breadth first, so a cell is first reached by the fewest straight runs.
 */
export function pathWithFewestTurns(
  { moves, costs, start }: { moves: MoveMasks; costs: Float64Array; start: number },
  costTo: (cell: number) => number,
  goals: readonly number[],
  nodePath: IntList,
): void {
  const { terrain } = moves.room.grid
  const tolerance = 1000 * COST_TOLERANCE * costTo(goals[0])
  const nextCorner = new Map<number, number>(goals.map((goal) => [goal, -1]))
  const raysThrough = new Map<number, number>()

  const shoot = (corner: number, direction: number): void => {
    const halfStep = (direction & 1 ? DIAGONAL_LENGTH : 1) / 2
    for (let cell = corner; moves.at(cell) & (1 << direction); ) {
      const rays = raysThrough.get(cell) ?? 0
      if (rays & (1 << direction)) return
      const previous = cell + moves.offsets[direction]
      const stepCost = (costs[terrain[cell]] + costs[terrain[previous]]) * halfStep
      if (costTo(previous) + stepCost > costTo(cell) + tolerance) return
      raysThrough.set(cell, rays | (1 << direction))
      cell = previous
      if (!nextCorner.has(cell)) nextCorner.set(cell, corner)
    }
  }

  // A Map iterates over the keys that are added meanwhile, so it is its own queue.
  for (const corner of nextCorner.keys()) {
    if (nextCorner.has(start)) break
    for (let direction = 0; direction < 8; direction++) shoot(corner, direction)
  }
  for (let corner = start; corner >= 0; corner = nextCorner.get(corner) as number) nodePath.push(corner)
}
