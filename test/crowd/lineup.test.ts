import { expect, test } from 'vitest'
import { Bodies, DISC, PERSON } from '../../src/agents/crowd/bodies.js'
import { FEWEST_SORTED } from '../../src/agents/crowd/motion/lineup.js'
import { Motion } from '../../src/agents/crowd/motion/motion.js'
import { WallIndex } from '../../src/geometry/wall-index.js'

const walls = new WallIndex({
  coords: Float64Array.of(-9, -9, 9999, -9, 9999, 9999, -9, 9999),
  starts: Int32Array.of(0, 1, 2, 3),
  ends: Int32Array.of(1, 2, 3, 0),
})

/** Bodies 2n and 2n + 1 walk at each other, out of sight of all others and in no order of place. */
function addUpTo(bodies, count, firstId = bodies.count) {
  for (let id = firstId; bodies.count < count; id++) {
    const [slot, pair, side] = [bodies.add(), id >> 1, id & 1]
    const spot = (pair * 7919) % 40_000
    bodies.positions.set([10 * (spot % 200) + 0.95 * side, 10 * Math.floor(spot / 200) + 0.1 * side], 2 * slot)
    bodies.preferredVelocities[2 * slot] = 1 - 2 * side
    bodies.ids[slot] = id
    bodies.kinds[slot] = pair % 2 === 0 ? DISC : PERSON
    bodies.radii[slot] = 0.4
    bodies.speeds[slot] = 1
    bodies.remaining[slot] = 10 + side
    bodies.straights[slot] = 10
  }
}

test('bodies move in a crowd that is sorted as in a small one, and keep their slots while others come and go', () => {
  const [few, many] = [new Bodies(), new Bodies()]
  const motions = [few, many].map((bodies) => new Motion(bodies, 1))
  addUpTo(few, 200)
  let nextId = 0
  for (const count of [-2, 100, 40, 200, 0, -2, 2].map((more) => FEWEST_SORTED + more)) {
    while (many.count > count) many.remove(many.count - 1)
    const added = count - many.count
    addUpTo(many, count, nextId)
    nextId += added
    for (const motion of motions) motion.advance([{ floor: 0, walls }], 0.02)
    expect(many.velocities.subarray(0, 2 * count).every((speed, at) => at % 2 === 1 || speed !== 0)).toBe(true)
  }
  for (const name of Object.keys(few).filter((key) => key !== 'count')) {
    const length = (200 * few[name].length) / few.ids.length
    const errors = Array.from({ length }, (_, at) => Math.abs(few[name][at] - many[name][at]))
    expect(Math.max(...errors), name).toBeLessThan(1e-9)
  }
})
