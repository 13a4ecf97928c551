import { Polygon } from '../../geometry/polygons/polygon.js'
import { CellGrid } from '../../world/cell-grid.js'
import { LINKS } from '../../world/change-log.js'
import { Floor } from '../../world/floor.js'
import { FloorShapes } from '../../world/floor-shapes.js'
import { Frame } from '../../world/frame.js'
import { POLYGON_TABLES } from '../../world/polygon-tables.js'
import { TerrainTable } from '../../world/terrain.js'
import { World } from '../../world/world.js'
import { WorldState } from '../../world/world-state.js'
import type { FloorImage, FloorPatch, TableChanges, WorldImage, WorldPatch, WorldTables } from './changes.js'

export function worldFromImage({ floors, tables, wallRule }: WorldImage): World {
  const terrains = new TerrainTable()
  const state = new WorldState(
    floors.map((floor) => floorFromImage(floor, terrains)),
    terrains,
    POLYGON_TABLES,
  )
  state.wallRule = wallRule
  patchTables(state, tables)
  return World.fromState(state, undefined)
}

export function patchWorld({ state }: World, { floors, tables }: WorldPatch): void {
  for (const patch of floors) patchFloor(state.floors[patch.floor], patch)
  patchTables(state, tables)
}

function floorFromImage(
  { name, size, frame, cells, closedSides, hasShapes, area }: FloorImage,
  terrains: TerrainTable,
): Floor {
  const grid = new CellGrid(...size)
  grid.terrain.set(cells)
  grid.countTerrains()
  const floor = new Floor(name, grid, new Frame(grid, frame), terrains)
  patchSides(floor, closedSides)
  if (hasShapes) floor.shapes = new FloorShapes(floor, area && new Polygon(area.rings, area.scale))
  return floor
}

/** Paints the runs of cells that differ as ordinary edits, so that what is derived from them repairs itself. */
function patchFloor(floor: Floor, { boxes, cells, closedSides, hasShapes }: FloorPatch): void {
  if (hasShapes) floor.shapes ??= new FloorShapes(floor)
  const { painted } = floor
  let rowStart = 0
  const patchRow = (first: number, end: number): void => {
    for (let cell = first; cell < end; cell++) {
      const id = cells[rowStart + cell - first]
      if (painted.terrain[cell] === id) continue
      const corner = painted.cellOf(cell)
      while (cell + 1 < end && cells[rowStart + cell + 1 - first] === id) cell++
      floor.fill(corner, painted.cellOf(cell), id)
    }
    rowStart += end - first
  }
  for (const box of boxes) painted.forEachRow(box, patchRow)
  patchSides(floor, closedSides)
}

function patchSides({ boundaries, frame }: Floor, closedSides: ReadonlyMap<number, number>): void {
  for (const [cell, closed] of closedSides) {
    for (const side of frame.lattice.sides.keys()) boundaries.setSide(cell, side, (closed & (1 << side)) !== 0)
  }
}

function patchTables(
  state: WorldState,
  { terrains = [], obstacles = [], links, linkKinds = [], places = [] }: WorldTables,
): void {
  for (const terrain of terrains) state.terrains.define({ height: Infinity, seeThrough: false, ...terrain })
  for (const [id, obstacle] of obstacles) {
    if (obstacle === undefined) state.obstacles.remove(id)
    else state.obstacles.place(new Polygon(obstacle.rings, obstacle.scale), state.floorOf(obstacle), id)
  }
  for (const kind of linkKinds) state.links.kinds.add(kind)
  if (links !== undefined) {
    patchTable(state.links.byId, links)
    state.changes.add(LINKS)
  }
  patchTable(state.places, places)
}

function patchTable<Key, Value>(table: Map<Key, Value>, changes: TableChanges<Key, Value>): void {
  for (const [key, value] of changes) {
    if (value === undefined) table.delete(key)
    else table.set(key, value)
  }
}
