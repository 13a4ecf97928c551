import { expect, test } from 'vitest'
import { discFits, hasOpenCellsRound } from '../../src/nav/walls/disc-fits.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { editAtRandom, randomPoint, randomWorld } from '../support/changing-world.js'
import { forSeeds } from '../support/random.js'

test('where the cells round a disc are open, the walls say that it fits', () => {
  let proofs = 0
  forSeeds(60, (random) => {
    const world = randomWorld(random)
    for (let edit = 0; edit < 4; edit++) {
      for (let trial = 0; trial < 20; trial++) {
        const point = randomPoint(world, random)
        const floor = world.state.floorOf(point)
        const radius = random.next() * world.cellSize
        const filter = { blocked: Uint8Array.from(floor.terrains.costs, (cost) => +(cost === Infinity)) }
        if (!hasOpenCellsRound(floor, filter, point, radius)) continue
        proofs++
        expect(discFits(wallsOf(floor), point, radius)).toBe(true)
      }
      editAtRandom(world, random)
    }
  })
  expect(proofs).toBeGreaterThan(0)
})
