import type { Point } from '../geometry/point.js'
import type { Polygon } from '../geometry/polygons/polygon.js'
import { CellGrid } from './cell-grid.js'
import { Floor } from './floor.js'
import type { Frame } from './frame.js'
import { TerrainTable } from './terrain.js'
import { WorldState } from './world-state.js'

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
  copy.artwork = source.artwork
  copy.doors = source.doors
  for (const { from, to, kind } of source.boundaries.list()) copy.boundaries.set(from, to, kind)
  if (area !== undefined) source.shapes?.copyTo(copy, area)
  return copy
}

/** Copies all that lies wholly on a floor onto one of another world, which lies in the same place. `others` are joined with it. */
export function copyContent(
  [source, from]: readonly [WorldState, Floor],
  [target, to]: readonly [WorldState, Floor],
  others: readonly WorldState[] = [],
): void {
  const isHere = (thing: { floor?: string }): boolean => source.floorOf(thing) === from
  const moved = ({ floor: _, ...point }: Point): Point => Object.freeze(to.labeled<Point>(point))
  target.obstacles.take(source.obstacles, from, to)
  for (const id of source.links.byId.keys()) {
    const link = source.links.definitionOf(id)
    if (isHere(link.from) && isHere(link.to)) target.links.add({ ...link, from: moved(link.from), to: moved(link.to) })
  }
  for (const place of source.places.values())
    if (isHere(place.position)) target.putPlace({ ...place, position: moved(place.position) })
  target.districts.take(source.districts, from, to, others)
}

export function copyTerrains(source: WorldState): TerrainTable {
  const terrains = new TerrainTable()
  for (const terrain of source.terrains.list()) terrains.define(terrain)
  return terrains
}

/** Copies one floor with its content into a world whose floor has no name. */
export function extractFloor(source: WorldState, floor: Floor): WorldState {
  const terrains = copyTerrains(source)
  const state = new WorldState([copyFloor(floor, undefined, terrains)], terrains, source.tables)
  copyContent([source, floor], [state, state.floors[0]])
  return state
}
