import type { IntList } from '../../base/arrays.js'
import { formatNumber } from '../../base/describe.js'
import type { Point } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import type { Path } from '../nav-query.js'
import type { QueryFilter } from '../query-filter.js'
import type { SearchGraph } from '../search-graph.js'

/** One floor as one query sees it. Its nodes are cell indices. */
export interface FloorSpace extends SearchGraph {
  readonly floor: Floor
  readonly filter: QueryFilter
  /** The path along a path of neighboring cells, straightened if the query asks for that. */
  pathOf(nodePath: IntList): Path
}

export function describeExtent({ grid, frame, shapes }: Floor): string {
  const area = shapes?.area?.bounds
  if (area !== undefined) {
    const [left, right, top, bottom] = [area.left, area.right, area.top, area.bottom].map((at) => formatNumber(at))
    return `the rectangle with x from ${left} to ${right} and y from ${top} to ${bottom}`
  }
  const size = `${[grid.columns, grid.rows, grid.layers].filter(Boolean).join(' × ')} cells`
  if (frame.isIdentity) return size
  const { x, y, width, height } = frame.bounds
  const span = (start: number, length: number): string => `${formatNumber(start)} to ${formatNumber(start + length)}`
  return `${size} (x from ${span(x, width)}, y from ${span(y, height)})`
}

export function blockingTerrainAt({ floor, filter }: FloorSpace, cell: number): string | undefined {
  const id = floor.grid.terrain[cell]
  return filter.blocked[id] ? floor.terrains.names[id] : undefined
}

export function isInCoveredCell({ floor, filter }: FloorSpace, point: Point): boolean {
  return floor.shapes !== undefined && !filter.blocked[floor.terrainAt(point)]
}
