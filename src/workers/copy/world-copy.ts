import { Polygon } from '../../geometry/polygons/polygon.js'
import { CellGrid } from '../../world/cell-grid.js'
import { Floor } from '../../world/floor.js'
import { FloorShapes } from '../../world/floor-shapes.js'
import { Frame } from '../../world/frame.js'
import { TerrainTable } from '../../world/terrain.js'
import { World } from '../../world/world.js'
import { WorldState } from '../../world/world-state.js'
import { forEachRow } from './box-rows.js'
import type { FloorImage, FloorPatch, TableChanges, WorldImage, WorldPatch, WorldTables } from './changes.js'

export function worldFromImage({ floors, tables, wallRule }: WorldImage): World {
  const terrains = new TerrainTable()
  const state = new WorldState(
    floors.map((floor) => floorFromImage(floor, terrains)),
    terrains,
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
  for (const [cell, sides] of closedSides) floor.boundaries.closedSides.set(cell, sides)
  floor.boundaries.version += closedSides.size
  if (hasShapes) floor.shapes = new FloorShapes(floor, area && new Polygon(area.rings, area.scale))
  return floor
}

/** Paints the runs of cells that differ as ordinary edits, so that what is derived from them repairs itself. */
function patchFloor(floor: Floor, { boxes, cells, boundaries, hasShapes }: FloorPatch): void {
  if (hasShapes) floor.shapes ??= new FloorShapes(floor)
  const { painted } = floor
  let rowStart = 0
  forEachRow(painted, boxes, (first, length) => {
    for (let at = 0; at < length; at++) {
      const id = cells[rowStart + at]
      if (painted.terrain[first + at] === id) continue
      const corner = painted.cellOf(first + at)
      while (at + 1 < length && cells[rowStart + at + 1] === id) at++
      const canvas = floor.shapes ?? floor.grid
      canvas.fill(corner, painted.cellOf(first + at), id)
    }
    rowStart += length
  })
  for (const edit of boundaries) floor.boundaries.set(...edit)
}

function patchTables(
  state: WorldState,
  { terrains = [], obstacles = [], links, linkKinds = [], places = [] }: WorldTables,
): void {
  for (const terrain of terrains) state.terrains.define({ height: Infinity, ...terrain })
  for (const [id, obstacle] of obstacles) {
    if (obstacle === undefined) state.obstacles.remove(id)
    else state.obstacles.place(new Polygon(obstacle.rings, obstacle.scale), state.floorOf(obstacle), id)
  }
  for (const kind of linkKinds) state.links.kinds.add(kind)
  if (links !== undefined) {
    patchTable(state.links.byId, links)
    state.links.version++
  }
  patchTable(state.places, places)
}

function patchTable<Key, Value>(table: Map<Key, Value>, changes: TableChanges<Key, Value>): void {
  for (const [key, value] of changes) {
    if (value === undefined) table.delete(key)
    else table.set(key, value)
  }
}
