// A scene is a map with what a variant adds, as plain data. `painted` and `edits` are cells `{ x, y, cost }`, set before
// and after `prepare`; a cost of 0 is a wall. Floors are copies of the map, named '0', '1' and so on.

import { findRoute, prepare, World } from '../contestants/library.js'
import { worldOf } from '../contestants/wayfolk-world.js'

export const sceneOf = (map, additions = {}) => ({
  map,
  floors: 1,
  radius: 0,
  painted: [],
  thinWalls: [],
  links: [],
  edits: [],
  ...additions,
})

const terrainOf = (cost) => (cost === 0 ? 'wall' : cost === 1 ? 'ground' : `cost ${cost}`)

/** Builds the scene's world from the plain map's `input`, and returns a function from a query to its route. */
export function finderOf({ floors, radius, movement, within, painted, thinWalls, links, edits }, input, isPrepared) {
  const flat = worldOf(input)
  const copies = Array.from({ length: floors }, (_, floor) => [floor, flat])
  const world = floors > 1 ? World.fromFloors(Object.fromEntries(copies)) : flat
  const paint = ({ x, y, cost }) => world.setTerrain({ x, y }, terrainOf(cost))
  for (const cost of new Set(painted.map((cell) => cell.cost))) world.defineTerrain({ name: terrainOf(cost), cost })
  painted.forEach(paint)
  for (const { from, to } of thinWalls) world.setBoundary(from, to, 'wall')
  for (const link of links) world.addLink(link)
  const travel = { ...(radius > 0 && { radius }), ...(movement && { movement }) }
  const options = within ? { ...travel, within } : travel
  if (isPrepared) prepare(world, travel)
  edits.forEach(paint)
  return ({ from, to }) => findRoute(world, from, to, options)
}
