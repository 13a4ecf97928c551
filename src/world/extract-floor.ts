import type { Point } from '../geometry/point.js'
import { copyFloor } from './copy-floor.js'
import type { Floor } from './floor.js'
import { TerrainTable } from './terrain.js'
import { WorldState } from './world-state.js'

/** Copies one floor, with all that lies wholly on it, into a world whose floor has no name. */
export function extractFloor(source: WorldState, floor: Floor): WorldState {
  const terrains = new TerrainTable()
  for (const terrain of source.terrains.list()) terrains.define(terrain)
  const state = new WorldState([copyFloor(floor, undefined, terrains)], terrains)
  const isHere = (thing: { floor?: string }): boolean => source.floorOf(thing) === floor
  const flat = ({ floor: _, ...point }: Point): Point => Object.freeze(point)
  for (const obstacle of source.obstacles.byId.values()) {
    if (obstacle.floor === floor) state.obstacles.place(obstacle.polygon, state.floors[0])
  }
  for (const id of source.links.byId.keys()) {
    const { from, to, ...link } = source.links.definitionOf(id)
    if (isHere(from) && isHere(to)) state.links.add({ ...link, from: flat(from), to: flat(to) })
  }
  for (const [name, point] of [...source.places].filter(([, point]) => isHere(point))) {
    const kind = source.placeKinds.get(name)
    state.places.set(name, flat(point))
    if (kind !== undefined) state.placeKinds.set(name, kind)
  }
  for (const { name, tags, ring, at } of source.districts.list().filter(isHere)) {
    state.districts.add({ name, tags, ring: ring?.map(flat), at: at && flat(at) })
  }
  return state
}
