// A saved game is one JSON text in localStorage: the world, the crowd, and the game's own state, all of one moment.
import { Crowd } from 'wayfolk'
import { readWorld, writeWorld } from 'wayfolk/formats'

const KEY = 'hold-the-valley'
/** Of the game's own fields. The world and the crowd carry versions of their own. */
const VERSION = 1

export async function saveBattle({ world, crowd, units, ...rest }) {
  // Copied before the first await, as the game goes on meanwhile.
  const state = structuredClone({ ...rest, units: [...units.values()], crowd: crowd.save() })
  const { bytes } = await writeWorld(world)
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, world: new TextDecoder().decode(bytes), state }))
}

/** Returns a new battle, so one that cannot be loaded leaves the running one as it is. */
export async function loadBattle() {
  const saved = JSON.parse(localStorage.getItem(KEY))
  if (saved === null) throw new Error('There is no saved game.')
  if (saved.version !== VERSION) throw new Error('The saved game is of another version.')
  const { crowd, units, ...rest } = saved.state
  const world = await readWorld(saved.world)
  return { ...rest, world, crowd: Crowd.restore(world, crowd), units: new Map(units.map((unit) => [unit.id, unit])) }
}
