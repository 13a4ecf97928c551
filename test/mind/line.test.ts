import { expect, test } from 'vitest'
import { Mind, World } from '../../src/index.js'
import { at } from '../support/ascii.js'
import { shortestFor } from '../support/mind-walks.js'

test.each([14, 20, 26])(
  'round a tower with a radius of %i m, a walker neither overshoots nor takes the far side',
  (radius) => {
    const world = World.fromRows(
      Array.from({ length: 96 }, (_, y) =>
        Array.from({ length: 96 }, (_, x) => (Math.hypot(x - 48, y - 48) < radius ? '#' : '.')).join(''),
      ),
    )
    const mind = new Mind(world)
    const beside = (angle) =>
      at(Math.round(48 + (radius + 2) * Math.cos(angle)), Math.round(48 + (radius + 2) * Math.sin(angle)))
    for (const angle of [Math.PI / 4, (5 * Math.PI) / 4]) {
      const [from, to] = [beside(angle), beside(angle + 2)]
      expect(mind.plan(from, to).length / shortestFor(mind, from, to).length).toBeLessThan(1.1)
    }
  },
)
