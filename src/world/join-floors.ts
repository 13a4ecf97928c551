import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import { getOrAdd } from '../base/maps.js'
import { copyContent, copyFloor } from './copy-floor.js'
import { type Terrain, TerrainTable } from './terrain.js'
import { type PolygonTables, WorldState } from './world-state.js'

/** Copies worlds of one floor each into one world, with all that they hold. */
export function joinFloors(parts: readonly (readonly [string, WorldState])[], tables: PolygonTables): WorldState {
  if (parts.length === 0) throw new WayfolkError('empty-map', 'World.fromFloors needs at least one floor.')
  for (const [name, { floors }] of parts) {
    if (floors.length > 1 || floors[0].grid.layers > 0) {
      throw new WayfolkError(
        'unsupported',
        `Floor ${describe(name)} has floors or voxel layers of its own. Give flat worlds.`,
      )
    }
  }
  const cells = parts.reduce((sum, [, { floors }]) => sum + floors[0].grid.columns * floors[0].grid.rows, 0)
  checkCellCount([cells], 'The sum of the floors')
  const terrains = joinTerrains(parts)
  const state = new WorldState(
    parts.map(([name, { floors }]) => copyFloor(floors[0], name, terrains)),
    terrains,
    tables,
  )
  const rules = parts.flatMap(([floor, { wallRule }]) =>
    wallRule === undefined ? [] : `Floor ${describe(floor)}: ${wallRule}`,
  )
  if (rules.length > 0) state.wallRule = rules.join(' ')
  const states = parts.map(([, part]) => part)
  for (const [level, part] of states.entries())
    copyContent([part, part.floors[0]], [state, state.floors[level]], states.toSpliced(level, 1))
  return state
}

function joinTerrains(parts: readonly (readonly [string, WorldState])[]): TerrainTable {
  const terrains = new TerrainTable()
  const firstUses = new Map<string, Required<Terrain> & { floor: string }>()
  for (const [floor, part] of parts) {
    for (const terrain of part.terrains.list()) {
      const use = { floor, height: Infinity, seeThrough: false, ...terrain }
      const first = getOrAdd(firstUses, use.name, () => use)
      for (const fact of ['cost', 'height', 'seeThrough'] as const) {
        if (first[fact] === use[fact]) continue
        throw new WayfolkError(
          fact === 'cost' ? 'invalid-cost' : 'invalid-argument',
          `Terrain ${describe(use.name)} has a ${fact} of ${first[fact]} on floor ${describe(first.floor)} but ${use[fact]} on floor ${describe(floor)}. Give it one ${fact}, or use two names.`,
        )
      }
      terrains.define(terrain)
    }
  }
  return terrains
}
