// The state of a game, and one tick of it. Nothing here knows of Phaser or the page.
import { Crowd } from 'wayfolk'
import { readWorld } from 'wayfolk/formats'
import { fight } from './combat.js'
import { chase } from './orders.js'
import { dismiss, enlist, teamOf } from './units.js'

/** In seconds. Ticks of one length make a game go the same way at any frame rate. */
export const TICK = 1 / 60
/** How many raiders come in each raid. */
export const RAIDS = [8, 16, 30]
/** In pixels. A raider this near to the granary takes a sack. */
const THEFT_REACH = 24

export async function newBattle(mapText) {
  // Tiles with the property `collides` become walls, the legend names tiles by class, and objects become places.
  const legend = { river: { blocked: true, seeThrough: true }, 'blue door': { cost: 1 }, 'red door': { cost: 1 } }
  const world = await readWorld(mapText, { legend })
  world.defineTerrain({ name: 'tower', blocked: true, seeThrough: true })

  const battle = { world, crowd: new Crowd(world), units: new Map(), towers: [], gold: 12, grain: 10, raid: 0 }
  const muster = (kind, place) => {
    const ids = Array.from({ length: 6 }, () => enlist(battle, 'blue', kind, { position: place }))
    battle.crowd.sendGroup(ids, place)
  }
  muster('knight', 'Knights')
  muster('archer', 'Archers')
  for (const position of ['North post', 'South post']) {
    const id = enlist(battle, 'red', 'archer', { position, hold: true })
    battle.units.get(id).aim = world.locate('Archers')
  }
  return battle
}

export const raidersOf = (battle) => teamOf(battle, 'red').filter(({ kind }) => kind === 'knight')

export function startRaid(battle) {
  if (battle.raid === RAIDS.length) return
  const size = RAIDS[battle.raid++]
  for (let n = 0; n < size; n++)
    enlist(battle, 'red', 'knight', { position: 'Camp', goal: 'Granary', within: THEFT_REACH })
}

/** `'lost'`, `'won'`, or nothing while the game goes on. */
export function outcomeOf(battle) {
  if (battle.grain === 0) return 'lost'
  if (battle.raid === RAIDS.length && raidersOf(battle).length === 0) return 'won'
}

/** Returns the blows that were struck, for the view to show. */
export function tick(battle) {
  chase(battle)
  for (const { type, id } of battle.crowd.step(TICK)) {
    if (type !== 'arrived' || battle.units.get(id)?.team !== 'red') continue
    battle.grain = Math.max(0, battle.grain - 1)
    dismiss(battle, id)
  }
  return fight(battle)
}
