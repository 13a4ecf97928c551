import { IntList } from '../../base/arrays.js'
import type { ExtraCost } from '../../nav/extra-cost.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { COST_TOLERANCE } from './search.js'

/** How a node was first reached from the goals: by a ray of one move from a corner, or with no move by a link. */
interface RayBack {
  readonly corner: number
  readonly move: number | undefined
}

/**
 * Of all the cheapest routes, lists the nodes of one with the fewest turns. `costTo` is in world units.
 *
 * A step lies on a cheapest route if it accounts exactly for the difference in cost between its ends. Rays of such
 * steps are shot back from the goals, breadth first, so a node is first reached by the fewest straight runs.
 */
export function pathWithFewestTurns(
  graph: NavGraph,
  start: number,
  goals: readonly number[],
  costTo: (node: number) => number,
  extraCost?: ExtraCost,
): IntList {
  const tolerance = 1000 * COST_TOLERANCE * costTo(goals[0])
  const isTight = (from: number, to: number, cost: number): boolean =>
    costTo(from) + cost + (extraCost?.(to) ?? 0) <= costTo(to) + tolerance
  const reached = new Map<number, RayBack | undefined>(goals.map((goal) => [goal, undefined]))
  const raysThrough = new Map<number, number>()
  const { costs } = graph.filter

  // A Map iterates over the keys that are added meanwhile, so it is its own queue.
  for (const corner of reached.keys()) {
    if (reached.has(start)) break
    const level = graph.levelOf(corner)
    const [walkable, first] = [graph.gridAt(level), graph.firstNodes[level]]
    const { terrain } = walkable.grid
    for (const [move, halfLength] of walkable.halfLengths.entries()) {
      for (let cell = corner - first; walkable.movesInto(cell) & (1 << move); ) {
        const rays = raysThrough.get(first + cell) ?? 0
        const previous = cell + walkable.offsetsFrom(cell)[move]
        const cost = (costs[terrain[cell]] + costs[terrain[previous]]) * halfLength * walkable.floor.frame.cellSize
        if (rays & (1 << move) || !isTight(first + previous, first + cell, cost)) break
        raysThrough.set(first + cell, rays | (1 << move))
        cell = previous
        if (!reached.has(first + cell)) reached.set(first + cell, { corner, move })
      }
    }
    for (const { from, cost } of graph.links.entering.get(corner) ?? []) {
      if (!reached.has(from) && isTight(from, corner, cost)) reached.set(from, { corner, move: undefined })
    }
  }

  const nodePath = IntList.of(start)
  for (let node = start, ray = reached.get(node); ray !== undefined; node = ray.corner, ray = reached.get(node)) {
    const level = graph.levelOf(node)
    const from = nodePath.length
    for (let back = ray.corner; back !== node; ) {
      nodePath.push(back)
      back =
        ray.move === undefined ? node : back + graph.gridAt(level).offsetsFrom(back - graph.firstNodes[level])[ray.move]
    }
    nodePath.reverse(from)
  }
  return nodePath
}
