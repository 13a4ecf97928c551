/** Where sight and walking part ways, for agents that plan by the walls but stop in sight of their goal. */
import type { Bounds } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { OBSTACLES, PAINT, SIDES } from '../../world/change-log.js'
import { boundsOfCells, type Floor } from '../../world/floor.js'
import { blockAround, someCellIn } from '../../world/nearby-cells.js'
import type { TerrainTable } from '../../world/terrain.js'
import type { QueryFilter } from '../query-filter.js'

/** Whether see-through terrain blocks within about some distance of a point. */
export function hasSeeThroughNear(floor: Floor, { blocked }: QueryFilter, point: Point, distance: number): boolean {
  const { terrains, painted, frame } = floor
  const isInTheWay = (id: number): boolean => terrains.seeThrough[id] && blocked[id] === 1
  if (!terrains.seeThrough.some((_, id) => isInTheWay(id) && painted.counts[id] > 0)) return false
  const center = frame.toGrid(point)
  const block = blockAround(floor, [center, center], distance / frame.cellSize + 1, 0)
  return someCellIn(painted, block, (cell) => isInTheWay(painted.terrain[cell]))
}

/** Names the terrains that block but do not hide. */
export function seeThroughKeyOf({ costs, seeThrough }: TerrainTable): string {
  return [...costs.keys()].filter((id) => seeThrough[id] && costs[id] === Infinity).join()
}

/** Where a view may have changed though no wall has moved, since a version at which the terrains had some key. */
export function viewsChangedSince(floor: Floor, version: number, key: string): Bounds[] {
  if (key !== seeThroughKeyOf(floor.terrains)) return [floor.bounds]
  const boxes = key === '' ? [] : floor.changes.boxesSince(version, PAINT | SIDES | OBSTACLES, floor.grid)
  return boxes?.map((box) => boundsOfCells(floor, box)) ?? [floor.bounds]
}
