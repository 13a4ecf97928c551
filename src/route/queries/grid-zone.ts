import { square } from '../../base/math.js'
import { distanceBetween, type Point, roundingAt } from '../../geometry/point.js'
import { TOUCH_TOLERANCE } from '../../nav/grid/clearance.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { Zone } from '../../search/core/search.js'
import type { Floor } from '../../world/floor.js'
import { blockAround, someCellIn } from '../../world/nearby-cells.js'
import type { End } from './nav-query.js'

/** Whether two points on a floor see each other. */
export type SightTest = (floor: Floor, from: Point, to: Point) => boolean

/** Zones of up to this many cells are always listed. */
const SMALL_ZONE = 121

/** Listing takes about size^1.5 steps along lines of sight. A* takes as long as this many for each squared cell of distance. */
const SIGHT_STEPS_PER_AREA = 5

/**
 * The cells whose centers are within a distance of a goal and have it in sight, and its own cell.
 * Without a `start` to weigh the work against, it is always listed.
 */
export function zoneAround(
  graph: NavGraph,
  { point, node: own }: End,
  distance: number,
  sees: SightTest,
  start?: number,
): Zone {
  const level = graph.levelOf(own)
  const [floor, first] = [graph.state.floors[level], graph.firstNodes[level]]
  const { cellSize } = floor.frame
  const reach = distance + TOUCH_TOLERANCE * cellSize + roundingAt(point)
  const radius = Math.max(reach, distanceBetween(point, graph.positionOf(own)))
  const center = floor.frame.toGrid(point)
  const block = blockAround(floor, [center, center], radius / cellSize, 0)
  const size =
    (block.right - block.left + 1) * (block.bottom - block.top + 1) * (block.lastLayer - block.firstLayer + 1)
  const isFar = (from: number): boolean =>
    graph.levelOf(from) !== level ||
    size * Math.sqrt(size) <= SIGHT_STEPS_PER_AREA * square(distanceBetween(point, graph.positionOf(from)) / cellSize)
  return {
    cells: { level, box: block },
    ball: { center: point, radius },
    isWorthListing: start === undefined || size <= SMALL_ZONE || isFar(start),
    contains(node) {
      if (node === own || graph.levelOf(node) !== level) return node === own
      const position = floor.centerAt(node - first)
      return distanceBetween(position, point) <= reach && sees(floor, point, position)
    },
    some: (test) => someCellIn(floor.grid, block, (cell) => test(first + cell)),
  }
}
