import type { Point } from '../geometry/point.js'
import { areaOf } from './axes.js'
import { movedPoint } from './between-frames.js'
import { copyFloor, copyTerrains } from './copy-floor.js'
import { Frame, type FrameOptions } from './frame.js'
import { WorldState } from './world-state.js'

/** The side of a square as large as a cell, in world units. */
export function meanSideOf({ axes, cellSize }: Frame): number {
  return axes === undefined ? cellSize : Math.sqrt(Math.abs(areaOf(axes)))
}

/** A copy of a world in which every floor has the default frame, so that the unit is a cell. */
export function inCells(source: WorldState): WorldState {
  return reframed(source, ({ lattice }) => ({ hex: lattice.hex }))
}

/** A copy in other frames. All that it holds keeps its place among the cells, and with `move` its place within its cell. */
export function reframed(
  source: WorldState,
  optionsFor: (frame: Frame) => FrameOptions,
  move?: (point: Point) => Point,
): WorldState {
  const terrains = copyTerrains(source)
  const floors = source.floors.map((floor) => {
    const frame = new Frame(floor.grid, optionsFor(floor.frame))
    return copyFloor(floor, floor.name, terrains, { frame, area: floor.shapes?.areaIn(frame) })
  })
  const state = new WorldState(floors, terrains, source.tables)
  state.obstacles.follow(source.obstacles, true)
  const convert = (point: Point): Point => {
    const [before, after] = [source.floorOf(point), state.floorOf(point)]
    // Beside a polygon, a cell's center may lie in a wall.
    const exact = move?.(point) ?? (before.shapes && movedPoint(point, before.frame, after.frame))
    return exact && after.contains(exact) ? after.labeled(exact) : after.centerAt(before.indexAt(point))
  }
  state.wallRule = source.wallRule
  for (const place of source.places.values()) state.putPlace({ ...place, position: convert(place.position) })
  state.districts.follow(source, convert)
  for (const id of source.links.byId.keys()) {
    const { from, to, cost, ...rest } = source.links.definitionOf(id)
    const side = meanSideOf(source.floorOf(from).frame) / meanSideOf(state.floorOf(from).frame)
    state.links.add({ ...rest, from: convert(from), to: convert(to), cost: cost === undefined ? cost : cost / side })
  }
  return state
}
