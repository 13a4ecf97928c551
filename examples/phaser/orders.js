// What the player can tell a selection to do. Each order undoes what the others have set.
import { findRoute } from 'wayfolk'
import { KINDS, RULES } from './units.js'

/** The share of its range at which an attacker stops, so that a nudge does not put it out of range. */
const CLOSING_IN = 0.9

function order({ crowd, units }, id, { target, within, hold = false }) {
  crowd.update(id, { goal: undefined, within, hold })
  Object.assign(units.get(id), { target, isHolding: hold, aim: undefined })
}

export function march(battle, ids, point, formation) {
  const { world, crowd } = battle
  const [leader] = ids
  if (leader === undefined) return
  // With `closest`, a click where they cannot go, such as into the red camp, leads as near as they can.
  const options = { ...RULES.blue, movement: 'any-angle', closest: true }
  const { points } = findRoute(world, crowd.agent(leader).position, point, options)
  for (const id of ids) order(battle, id, {})
  crowd.sendGroup(ids, points.at(-1), { formation })
}

/** `within` needs the target in sight, not a way to it, so archers stop on their own bank of the river. */
export function attack(battle, ids, target) {
  for (const id of ids) order(battle, id, { target, within: CLOSING_IN * KINDS[battle.units.get(id).kind].range })
}

/** Nobody pushes those who hold, so two knights shut a bridge. */
export function hold(battle, ids) {
  for (const id of ids) order(battle, id, { hold: true })
}

/** Called in every tick: attackers follow their targets, and stop when those are gone. */
export function chase(battle) {
  const { crowd, units } = battle
  for (const { id, target } of units.values()) {
    if (units.has(target)) crowd.setGoal(id, crowd.agent(target).position)
    else if (target !== undefined) order(battle, id, {})
  }
}
