import { expect, test } from 'vitest'
import { Mind } from '../../src/index.js'
import { editAtRandom, randomPoint, randomWorld } from '../support/changing-world.js'
import { checkMindRoute, shortestFor } from '../support/mind-walks.js'
import { rectangle } from '../support/polygon-model.js'
import { forSeeds, randomSource } from '../support/random.js'

const FUSSY = { name: 'odd', keep: ({ districts }) => districts.length % 2 === 1 }

/** A random world with drawn districts, and the options of a random character. */
function randomScene(random) {
  const world = randomWorld(random)
  for (let count = random.between(0, 2); count > 0; count--) {
    const { x, y, floor } = randomPoint(world, random)
    const ring = rectangle(x - 0.5, y - 0.5, x + 1 + 4 * random.next(), y + 1 + 4 * random.next())
    world.addDistrict({ name: `D${count}`, ring, floor, tags: [random.pick(['dangerous', 'crowded', 'pleasant'])] })
  }
  const options = {
    seed: random.between(1, 99),
    species: { like: random.pick(['human', 'human', 'tactical']), width: random.pick([0.2, 0.5, 0.5, 0.9, 1]) },
    traits: { intelligence: random.pick([0, 0.3, 0.6, 1]) },
    emotions: { fear: random.pick([0, 0, 0.7]) },
    filters: random.pick([undefined, undefined, undefined, [], [FUSSY, 'direction']]),
  }
  return { world, options }
}

test('any character arrives if its body can, and keeps clear of walls', () => {
  forSeeds(15, (random) => {
    const { world, options } = randomScene(random)
    const mind = new Mind(world, options)
    for (let trip = 0; trip < 4; trip++) {
      const [from, to, closest] = [randomPoint(world, random), randomPoint(world, random), random.chance(0.3)]
      const shortest = shortestFor(mind, from, to, { closest })
      checkMindRoute(mind, mind.plan(from, to, { closest }), shortest)
      checkMindRoute(mind, mind.walk(from, to, { closest }), shortest)
    }
  })
})

test('the same seed gives the same walk, whatever was asked before', () => {
  forSeeds(6, (random) => {
    const seed = random.between(1, 1e6)
    const walkAfter = (isBusy) => {
      const source = randomSource(seed)
      const { world, options } = randomScene(source)
      const ask = (mind) => {
        for (let count = 0; isBusy && count < 3; count++)
          mind.plan(randomPoint(world, random), randomPoint(world, random))
      }
      ask(new Mind(world, options))
      editAtRandom(world, source)
      const mind = new Mind(world, { ...options, knowledge: source.pick(['full', 0.6]) })
      ask(mind)
      if (isBusy) new Mind(world, { knowledge: 'none' }).walk(randomPoint(world, random), randomPoint(world, random))
      const { points, why } = mind.walk(randomPoint(world, source), randomPoint(world, source), { closest: true })
      return { points, why }
    }
    expect(walkAfter(true)).toEqual(walkAfter(false))
  })
})
