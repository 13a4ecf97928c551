import type { Polygon } from '../geometry/polygons/polygon.js'
import { CellGrid } from './cell-grid.js'
import { Floor } from './floor.js'
import { FloorShapes } from './floor-shapes.js'
import type { Frame } from './frame.js'
import type { TerrainTable } from './terrain.js'

/** A copy without obstacles for another world, whose terrains include all of the floor's. */
export function copyFloor(
  source: Floor,
  name: string | undefined,
  terrains: TerrainTable,
  { frame, area }: { frame: Frame; area: Polygon | undefined } = { frame: source.frame, area: source.shapes?.area },
): Floor {
  const { columns, rows, layers, terrain } = source.painted
  const ids = source.terrains.names.map((terrainName, id) => (id === 0 ? 0 : terrains.idOf(terrainName)))
  const grid = new CellGrid(columns, rows, layers)
  for (let index = 0; index < terrain.length; index++) grid.terrain[index] = ids[terrain[index]]
  grid.countTerrains()
  const copy = new Floor(name, grid, frame, terrains)
  for (const { from, to, kind } of source.boundaries.list()) copy.boundaries.set(from, to, kind)
  if (area !== undefined) copy.shapes = new FloorShapes(copy, area)
  return copy
}
