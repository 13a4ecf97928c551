// Every unit and tower strikes at an enemy that it has in range and in sight.
import { lineOfSight } from 'wayfolk'
import { dismiss, KINDS, nearest, teamOf } from './units.js'

/** In seconds between two blows. */
const RELOAD = 1
/** In pixels. */
const TOWER_RANGE = 110

/** Returns the blows, as `{ from, to }`. */
export function fight(battle) {
  const { world, crowd, units, towers } = battle
  const enemiesOf = { blue: teamOf(battle, 'red'), red: teamOf(battle, 'blue') }
  const blows = []

  const strike = (striker, from, range, enemies) => {
    if (crowd.time < striker.readyAt) return
    const open = enemies.filter((enemy) => nearest([enemy], from, range) && lineOfSight(world, from, enemy))
    const to = open.find(({ id }) => id === striker.target) ?? nearest(open, from, range)
    if (to === undefined) return
    striker.readyAt = crowd.time + RELOAD
    striker.aim = { x: to.x, y: to.y }
    units.get(to.id).health--
    blows.push({ from, to })
  }
  for (const tower of towers) strike(tower, tower, TOWER_RANGE, enemiesOf.blue)
  for (const unit of units.values())
    strike(unit, crowd.agent(unit.id).position, KINDS[unit.kind].range, enemiesOf[unit.team])

  for (const { id, team, health } of units.values()) {
    if (health > 0) continue
    if (team === 'red') battle.gold++
    dismiss(battle, id)
  }
  return blows
}
