import { type Point, roundingAt } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import { doorwaysThrough, type GridLink } from '../../nav/grid-links.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { DistanceField } from '../../search/core/distance-field.js'
import { linkTaken } from '../queries/grid-path.js'
import type { End } from '../queries/nav-query.js'

/**
 * The segment to follow from a point that a field leads through a doorway: one that lies on the doorway, in the cell where
 * it starts, or in a blocked cell that it touches. Of several, the nearest counts, and then the one farthest on.
 */
export function stepInDoorway(
  graph: NavGraph,
  field: DistanceField,
  { point, node }: End,
): { from: Point; to: Point } | undefined {
  const isTaken = (link: GridLink): boolean =>
    field.costOf(link.from) < Infinity &&
    field.parentOf(link.from) === link.to &&
    linkTaken(graph, link.from, link.to) === link
  const taken = doorwaysThrough(graph.links, node).filter(isTaken)
  const rounding = roundingAt(point)
  let step: { from: Point; to: Point } | undefined
  let least = Infinity
  for (const { doorway, from, to } of taken.sort((a, b) => field.costOf(b.to) - field.costOf(a.to))) {
    const points = doorway?.points ?? []
    const limit = node === from || !graph.fits(node) ? Infinity : rounding
    for (let at = 1; at < points.length && node !== to; at++) {
      const gap = Math.sqrt(squaredDistanceToSegment(point.x, point.y, points[at - 1], points[at]))
      if (gap > Math.min(limit, least + rounding)) continue
      step = { from: points[at - 1], to: { ...points[at] } }
      least = gap
    }
  }
  return step
}
