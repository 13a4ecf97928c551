import type { Point } from '../geometry/point.js'
import { areaOf } from './axes.js'
import { Frame } from './frame.js'
import { TerrainTable } from './terrain.js'
import { WorldState } from './world-state.js'

/** The side of a square as large as a cell, in world units. */
export function meanSideOf({ axes, cellSize }: Frame): number {
  return axes === undefined ? cellSize : Math.sqrt(Math.abs(areaOf(axes)))
}

/** A copy of a world in which every floor has the default frame, so that the unit is a cell. */
export function inCells(source: WorldState): WorldState {
  const terrains = new TerrainTable()
  for (const terrain of source.terrains.list()) terrains.define(terrain)
  const floors = source.floors.map((floor) =>
    floor.copyAs(floor.name, terrains, new Frame(floor.grid, { hex: floor.frame.lattice.hex })),
  )
  const state = new WorldState(floors, terrains)
  const convert = (point: Point): Point => state.floorOf(point).centerAt(source.floorOf(point).indexAt(point))
  state.wallRule = source.wallRule
  for (const [name, point] of source.places) state.places.set(name, convert(point))
  for (const id of source.links.byId.keys()) {
    const { from, to, cost, ...rest } = source.links.definitionOf(id)
    const side = meanSideOf(source.floorOf(from).frame)
    state.links.add({ ...rest, from: convert(from), to: convert(to), cost: cost === undefined ? cost : cost / side })
  }
  return state
}
