import { World } from '../../src/index.js'
import { editAtRandom, randomPoint, randomWorld } from './changing-world.js'
import { randomSource } from './random.js'

export const RIVER = { name: 'river', blocked: true, seeThrough: true }

/** Rows are parted by `/`, and `~` is a river. */
export const riverWorld = (rows, options = {}) =>
  World.fromRows(rows.split('/'), { legend: { '~': RIVER }, ...options })

/** A random world with rivers, and a twin whose rivers are plain ground, which says what is in sight without the flag. */
export function randomRivers(random) {
  const inBoth = (change) => {
    const seed = random.between(0, 2 ** 30)
    return [0, 1].map((at) => change(randomSource(seed), at))
  }
  const [world, dry] = inBoth(randomWorld)
  const flood = (own, source) => {
    const corner = randomPoint(own, source)
    const [x, y] = source.pick([
      [0, 9],
      [1, 9],
      [6, 0],
      [1, 1],
    ])
    own.fillTerrain({ ...corner, y: corner.y - y }, { ...corner, x: corner.x + x, y: corner.y + y }, 'river')
  }
  const setSeeThrough = (seeThrough) => {
    world.defineTerrain({ ...RIVER, seeThrough })
    dry.defineTerrain({ name: 'river', cost: seeThrough ? 1 : Infinity })
  }
  const apply = (change) => inBoth((source, at) => change([world, dry][at], source))
  setSeeThrough(true)
  apply(flood)
  apply(flood)
  const edit = () => {
    if (random.chance(0.3)) setSeeThrough(random.chance(0.6))
    else apply(random.pick([flood, editAtRandom]))
  }
  return { world, dry, edit }
}
