import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import type { Point } from '../../geometry/point.js'
import type { Metric, SearchGraph } from '../../nav/search-graph.js'
import type { Estimate } from '../core/best-first.js'
import { PointHeuristic } from '../core/goal-heuristic.js'
import type { Zone } from '../core/search.js'

/** A way to search. The first five give a cheapest route, the next two one of the fewest steps, and the last two any. */
export type Algorithm =
  | 'auto'
  | 'a-star'
  | 'dijkstra'
  | 'bidirectional'
  | 'jump-point'
  | 'breadth-first'
  | 'wavefront'
  | 'depth-first'
  | 'depth-limited'

/** A way to measure distance, or a function that estimates the cost from a point to a goal. */
export type Heuristic = 'manhattan' | 'octile' | 'euclidean' | ((from: Point, goal: Point) => number)

/** A graph, and the least that a unit of distance costs in it. */
export interface RatedGraph {
  readonly graph: SearchGraph
  leastRate(metric: Metric): number
}

/**
 * A*'s estimate of the cost from a node to the nearest goal. A named metric is scaled to the cheapest step, so it is
 * never too high whatever the costs and the movement. The user's own function is taken at its word.
 * Without a ball round each zone, there is nothing to aim at.
 */
export function estimateTo(
  map: RatedGraph,
  goals: readonly number[],
  zones: readonly Zone[],
  named: Heuristic = map.graph.metric,
): Estimate | undefined {
  const { graph } = map
  const heuristic = zones.length > 0 ? 'euclidean' : named
  const targets = goals.map((goal) => graph.positionOf(goal))
  if (typeof heuristic === 'function') {
    return (node) => {
      const position = graph.positionOf(node)
      return targets.reduce((least, target) => Math.min(least, checkEstimate(heuristic(position, target))), Infinity)
    }
  }
  const balls = zones.flatMap(({ ball }) => ball ?? [])
  const rate = map.leastRate(heuristic)
  if (balls.length < zones.length || rate === Infinity) return undefined
  const toGoals = new PointHeuristic(heuristic, rate)
  for (const { x, y, z = 0 } of targets) toGoals.add(x, y, z, 0)
  for (const { center, radius } of balls) toGoals.add(center.x, center.y, center.z ?? 0, -rate * radius)
  return (node) => {
    const { x, y, z = 0 } = graph.positionOf(node)
    return toGoals.estimate(x, y, z)
  }
}

function checkEstimate(given: unknown): number {
  if (typeof given === 'number' && given >= 0 && given < Infinity) return given
  const found = describe(given)
  throw new WayfolkError('invalid-option', `The heuristic must give a finite number, 0 or more, not ${found}.`)
}
