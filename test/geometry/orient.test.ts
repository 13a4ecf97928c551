import assert from 'node:assert/strict'
import { orient2d } from 'robust-predicates'
import { test } from 'vitest'
import { orient } from '../../src/geometry/orient.js'
import { forSeeds } from '../support/random.js'

test('the side of a point that lies in a line but for rounding is that of robust-predicates', () => {
  const signs = new Set()
  let misjudged = 0
  forSeeds(200, ({ next, pick, between }) => {
    const [scale, offset] = [pick([1e-15, 1e-3, 1, 1e6, 1e14]), pick([0, 1, 1e3, 1e9])]
    const coordinate = () => scale * (Math.min(offset, 1e15 / scale) + pick([next(), between(-4, 4)]))
    for (let round = 0; round < 200; round++) {
      const [ax, ay, bx, by] = Array.from({ length: 4 }, coordinate)
      const share = pick([next(), between(-3, 3), 0.5])
      const [cx, cy] = [ax + share * (bx - ax), ay + share * (by - ay)]
      const expected = Math.sign(0 - orient2d(ax, ay, bx, by, cx, cy))
      assert.equal(Math.sign(orient(ax, ay, bx, by, cx, cy)) + 0, expected)
      signs.add(expected)
      if (Math.sign((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) !== expected) misjudged++
    }
  })
  assert.equal(signs.size, 3)
  assert.ok(misjudged > 100, 'Plain arithmetic would have passed.')
})
