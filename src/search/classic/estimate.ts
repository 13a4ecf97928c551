import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Zone } from '../nav-query.js'
import type { Heuristic } from '../options.js'
import { measure, type SearchGraph } from '../search-graph.js'
import type { Estimate } from './best-first.js'

/** With more goals than this, a distance to each would cost more than it saves, and one box round all stands in. */
const MOST_BOXES = 12

/**
 * A*'s estimate of the cost from a node to the nearest goal. A named metric is scaled to the cheapest step, so it is
 * never too high whatever the costs and the movement. The user's own function is taken at its word.
 */
export function estimateTo(
  space: SearchGraph,
  goals: readonly number[],
  heuristic: Heuristic = space.metric,
): Estimate {
  const targets = goals.map((goal) => space.positionOf(goal))
  if (typeof heuristic === 'function') {
    return (node) => {
      const position = space.positionOf(node)
      return targets.reduce((least, target) => Math.min(least, checkEstimate(heuristic(position, target))), Infinity)
    }
  }
  const rate = space.leastRate(heuristic)
  const boxes = targets.length > MOST_BOXES ? [boxAround(targets)] : targets.map((target) => boxAround([target]))
  return (node) => {
    const { x, y, z = 0 } = space.positionOf(node)
    let least = Infinity
    for (const { low, high } of boxes) {
      const dx = Math.max(0, low.x - x, x - high.x)
      const dy = Math.max(0, low.y - y, y - high.y)
      least = Math.min(least, measure(heuristic, dx, dy, Math.max(0, low.z - z, z - high.z)))
    }
    return least > 0 && rate < Infinity ? rate * least : 0
  }
}

/** The same where some goals are zones. Without a ball round each, there is nothing to aim at. */
export function estimateToZones(
  space: SearchGraph,
  goals: readonly number[],
  zones: readonly Zone[],
): Estimate | undefined {
  const balls = zones.flatMap(({ ball }) => ball ?? [])
  const rate = space.leastRate('euclidean')
  if (balls.length < zones.length || rate === Infinity) return undefined
  const toGoals = goals.length > 0 ? estimateTo(space, goals) : undefined
  return (node) => {
    const position = space.positionOf(node)
    let least = toGoals?.(node) ?? Infinity
    for (const { center, radius } of balls)
      least = Math.min(least, rate * Math.max(0, distanceBetween(position, center) - radius))
    return least
  }
}

function boxAround(points: readonly Point[]): Record<'low' | 'high', Record<'x' | 'y' | 'z', number>> {
  const low = { x: Infinity, y: Infinity, z: Infinity }
  const high = { x: -Infinity, y: -Infinity, z: -Infinity }
  for (const point of points) {
    for (const axis of ['x', 'y', 'z'] as const) {
      low[axis] = Math.min(low[axis], point[axis] ?? 0)
      high[axis] = Math.max(high[axis], point[axis] ?? 0)
    }
  }
  return { low, high }
}

function checkEstimate(estimate: unknown): number {
  if (typeof estimate === 'number' && estimate >= 0 && estimate < Infinity) return estimate
  throw new WayfolkError(
    'invalid-option',
    `The heuristic must give a finite number, 0 or more, not ${describe(estimate)}.`,
  )
}
