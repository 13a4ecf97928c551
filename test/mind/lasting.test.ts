import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { Mind, World } from '../../src/index.js'
import { speciesFilterOf } from '../../src/mind/abilities.js'
import { layoutOf } from '../../src/mind/layout/layout.js'
import { times } from '../crowd/support.js'
import { at } from '../support/ascii.js'
import { randomSource } from '../support/random.js'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

test('the areas that edits have replaced are let go, though a mind of that time and its route are kept', async () => {
  const random = randomSource(1)
  const world = World.fromCallback({ columns: 48, rows: 48 }, ({ column, row }) => column % 12 === 11 && row % 12 !== 5)
  const [from, to] = [at(0, 5), at(46, 41)]
  const old = new Mind(world)
  const route = old.plan(from, to)
  const areas = times(200, () => {
    const spot = at(12 * random.between(0, 3) + random.between(1, 9), random.between(0, 47))
    world.setTerrain(spot, 'wall')
    new Mind(world).plan(from, to)
    const beside = layoutOf(world, speciesFilterOf(world, old.species)).areaAt(at(spot.x - 1, spot.y))
    world.setTerrain(spot, 'ground')
    return new WeakRef(beside)
  })
  // A weak reference holds on until the task that made it has ended.
  await new Promise((resolve) => setTimeout(resolve))
  collectGarbage()
  expect(areas.filter((area) => area.deref() !== undefined).length).toBeLessThan(20)
  expect(old.plan(from, to).points).toEqual(route.points)
})
