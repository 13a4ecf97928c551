// Towers. One takes a cell of ground, and must leave the raiders a way to the granary.
import { findRoute } from 'wayfolk'
import { raidersOf } from './battle.js'
import { RULES, teamOf } from './units.js'

const TOWER_COST = 3

/** Why no tower can stand on the cell of this point, or nothing if one can. It changes nothing, so a preview can ask. */
export function refusalAt(battle, point) {
  const { world } = battle
  const { column, row } = world.cellAt(point)
  const isOnCell = (other) => world.cellAt(other).column === column && world.cellAt(other).row === row
  const taken = [...teamOf(battle, 'blue'), ...teamOf(battle, 'red'), ...world.places.map(({ position }) => position)]
  if (world.terrainAt(point) !== 'ground' || taken.some(isOnCell)) return 'A tower needs free ground.'
  if (battle.gold < TOWER_COST) return `A tower costs ${TOWER_COST} gold.`

  // Those who are on their way must not be walled in either.
  const isShutOut = (from) => findRoute(world, from, 'Granary', { ...RULES.red, blocked: [point] }).status !== 'found'
  if (['Camp', ...raidersOf(battle)].some(isShutOut)) return 'A tower there would shut the way to the granary.'
}

/** Returns the refusal, if there is one. */
export function build(battle, point) {
  const { world } = battle
  const refusal = refusalAt(battle, point)
  if (refusal !== undefined) return refusal
  // The crowd notices the edit by itself, and those whose way it cuts plan again.
  world.setTerrain(point, 'tower')
  battle.towers.push({ ...world.centerOf(world.cellAt(point)), readyAt: 0 })
  battle.gold -= TOWER_COST
}
