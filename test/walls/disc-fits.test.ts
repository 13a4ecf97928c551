import { expect, test } from 'vitest'
import { clearanceAt, World } from '../../src/index.js'
import { FilterCache } from '../../src/nav/query-filter.js'
import { discFits } from '../../src/nav/walls/disc-fits.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { forSeeds } from '../support/random.js'

test('a disc fits on cells exactly where the walls leave it room', () => {
  forSeeds(20, (random) => {
    const cells = Array.from({ length: 8 }, () => Array.from({ length: 9 }, () => Number(random.chance(0.1))))
    const world = World.fromMatrix(cells, { cellSize: 2, yAxis: random.pick(['up', 'down']) })
    const prices = new FilterCache(world.state.terrains).standard
    for (let at = 0; at < 50; at++) {
      const [point, radius] = [
        { x: random.between(-2, 38) / 2, y: random.between(-2, 34) / 2 },
        random.between(1, 6) / 2,
      ]
      expect(discFits(wallsOf(world.state.floors[0], prices), point, radius)).toBe(clearanceAt(world, point) >= radius)
    }
  })
})
