import type { Point } from '../geometry/point.js'
import { Polygon } from '../geometry/polygons/polygon.js'
import { areaOf } from './axes.js'
import { copyFloor, copyTerrains } from './copy-floor.js'
import type { Floor } from './floor.js'
import { Frame } from './frame.js'
import { WorldState } from './world-state.js'

/** The side of a square as large as a cell, in world units. */
export function meanSideOf({ axes, cellSize }: Frame): number {
  return axes === undefined ? cellSize : Math.sqrt(Math.abs(areaOf(axes)))
}

/** A copy of a world in which every floor has the default frame, so that the unit is a cell. */
export function inCells(source: WorldState): WorldState {
  const terrains = copyTerrains(source)
  const floors = source.floors.map((floor) => {
    const frame = new Frame(floor.grid, { hex: floor.frame.lattice.hex })
    const area = floor.shapes?.area
    return copyFloor(floor, floor.name, terrains, { frame, area: area && polygonInCells(area, floor) })
  })
  const state = new WorldState(floors, terrains)
  for (const [id, { floor, polygon }] of source.obstacles.byId) {
    state.obstacles.place(polygonInCells(polygon, floor), state.floorOf({ floor: floor.name }), id)
  }
  state.obstacles.nextId = source.obstacles.nextId
  const convert = (point: Point): Point => {
    const [before, after] = [source.floorOf(point), state.floorOf(point)]
    // Beside a polygon, a cell's center may lie in a wall.
    const exact = before.shapes && after.labeled(pointInCells(point, before.frame))
    return exact && after.contains(exact) ? exact : after.centerAt(before.indexAt(point))
  }
  state.wallRule = source.wallRule
  for (const [name, point] of source.places) state.places.set(name, convert(point))
  for (const [name, kind] of source.placeKinds) state.placeKinds.set(name, kind)
  for (const { ring, at, ...district } of source.districts.list()) {
    const { frame } = source.floorOf(district)
    state.districts.add({ ...district, ring: ring?.map((point) => pointInCells(point, frame)), at: at && convert(at) })
  }
  for (const id of source.links.byId.keys()) {
    const { from, to, cost, ...rest } = source.links.definitionOf(id)
    const side = meanSideOf(source.floorOf(from).frame)
    state.links.add({ ...rest, from: convert(from), to: convert(to), cost: cost === undefined ? cost : cost / side })
  }
  return state
}

function pointInCells(point: Point, frame: Frame): Point {
  const { x, y } = frame.toGrid(point)
  return { x, y }
}

function polygonInCells(polygon: Polygon, { frame, grid }: Floor): Polygon {
  return new Polygon(
    polygon.mapRings((point) => pointInCells(point, frame)),
    Math.max(grid.columns, grid.rows),
  )
}
