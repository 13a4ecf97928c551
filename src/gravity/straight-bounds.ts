import { distanceBetween } from '../geometry/point.js'
import { metricOn } from '../nav/grid/places.js'
import type { NavGraph } from '../nav/nav-graph.js'
import { measure } from '../nav/search-graph.js'
import { GoalHeuristic } from '../search/core/goal-heuristic.js'
import type { Hull } from '../search/grid/hull.js'
import type { OpenGroundBounds } from '../search/grid/open-ground-bounds.js'

interface RatedLevel extends NavGraph {
  /** The least that a derived move costs for each world unit along, or up and down. */
  readonly leastRate: number
}

/** Estimates for the search on cells: the distance through the air, at the rate of the cheapest move. */
export class StraightBounds implements Pick<OpenGroundBounds, 'heuristicsFor'> {
  constructor(private readonly graph: RatedLevel) {}

  catchUp(): this {
    return this
  }

  heuristicsFor(_start: number, goals: Hull[]): GoalHeuristic[] {
    const { graph } = this
    const rate = rateWithLinks(graph)
    return graph.state.floors.map((floor, level) => {
      const heuristic = new GoalHeuristic(metricOn(floor, graph.bodies[level]), rate)
      for (const goal of goals) heuristic.addBox(goal, 0)
      return heuristic
    })
  }
}

/** `leastRate`, lowered for the links that were placed in the level. Floors lie in no one space, so between them it is 0. */
export function rateWithLinks(graph: RatedLevel): number {
  if (graph.floorCount > 1) return 0
  // No way along the axes is longer than this many times the straight one.
  const detour = measure('manhattan', 1, 1, 1) / measure('euclidean', 1, 1, 1)
  return graph.links.all.reduce(
    (least, { from, to, cost }) =>
      Math.min(least, cost / (detour * distanceBetween(graph.positionOf(from), graph.positionOf(to)))),
    graph.leastRate,
  )
}
