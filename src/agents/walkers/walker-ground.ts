import { leastBy } from '../../base/arrays.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { CellGraph } from '../cell-graph.js'
import type { Claim, Ground } from '../orders/formation.js'
import type { Walker } from './walker.js'

/** The cells as a group of walkers finds them. */
export function groundOf(cellGraph: CellGraph): Ground {
  const { graph, unit } = cellGraph
  const step = (from: Point, to: Point): Point | undefined => {
    const [goal, gapAt] = [graph.nodeAt(to), (node: number): number => distanceBetween(graph.positionOf(node), to)]
    for (let node = graph.nodeAt(from); node >= 0 && graph.fits(node); ) {
      if (node === goal) return graph.positionOf(node)
      const nearer = cellGraph
        .neighborsOf(node)
        .filter((next) => cellGraph.moveBetween(node, next) && gapAt(next) < gapAt(node))
      node = nearer.length > 0 ? leastBy(nearer, gapAt) : -1
    }
    return undefined
  }
  const near = (point: Point): Point | undefined =>
    cellGraph.openNodesNear(point).map((node) => graph.positionOf(node))[0]
  return { leastSpacing: unit, spacing: unit, isSquare: true, near, step }
}

/** Those who are idle make way, and so claim nothing. */
export function claimsAgainst(
  ids: ReadonlySet<number>,
  walkers: readonly Walker[],
  { graph, unit }: CellGraph,
): Claim[] {
  const layers = walkers.reduce((bits, { id, settings }) => (ids.has(id) ? bits | settings.layers : bits), 0)
  return walkers.flatMap(({ id, settings, state, node, order }) => {
    const slot = order?.within === 0 && order.points.length === 1 ? graph.nodeAt(order.points[0]) : -1
    const cell = state === 'arrived' || settings.speed === 0 ? node : slot
    return cell >= 0 && !ids.has(id) && settings.layers & layers ? { spot: graph.positionOf(cell), gap: unit / 2 } : []
  })
}
