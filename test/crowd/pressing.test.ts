import { describe, expect, test } from 'vitest'
import { World } from '../../src/index.js'
import { at } from '../support/ascii.js'
import { box, crowdOf, DISC, distance, openFloor, times, viewsOf } from './support.js'

/** Steers the first body along x. Gives the deepest overlap at any time, as a share of the distance at which the two touch. */
function drive(crowd, agents, seconds, step) {
  let deepest = 0
  crowd.steer(0, at(3, 0))
  while (crowd.time < seconds) {
    crowd.step(step)
    const views = viewsOf(crowd)
    for (const [a, { position }] of views.entries())
      for (let b = 0; b < a; b++)
        deepest = Math.max(deepest, 1 - distance(position, views[b].position) / (agents[a].radius + agents[b].radius))
  }
  return deepest
}

describe.each([1 / 60, 0.05])('in steps of %f s, a steered body', (step) => {
  const row = (count, options) => times(count, (id) => ({ ...DISC, position: at(3 + id, 0.5), ...options }))

  test.each([
    ['one who is idle', 1, row(1)],
    ['a post', 1, row(1, { speed: 0 })],
    ['a row that comes toward it', 1, row(5, { goal: at(0.5, 0.5) })],
    ['a block', 3, times(15, (id) => ({ ...DISC, position: at(4 + Math.floor(id / 3), 0.5 + (id % 3)) }))],
  ])('pushes %s to the end of a blind alley, and stops there', (_, width, others) => {
    const agents = [{ steered: true, radius: width / 2 - 0.05, position: at(1.5, width / 2) }, ...others]
    const crowd = crowdOf(World.fromPolygons(box(0, 0, 10, width)), agents)
    expect(drive(crowd, agents, 8, step)).toBeLessThan(0.2)
    const [steered, ...pushed] = viewsOf(crowd)
    expect(steered.position.x).toBeGreaterThan(5)
    expect(pushed.filter(({ position }) => position.x < steered.position.x)).toEqual([])
    expect(distance(steered.velocity, at(0, 0))).toBeLessThan(0.05)

    crowd.steer(0, at(-3, 0))
    crowd.step(step)
    expect(crowd.agent(0).velocity.x).toBeCloseTo(-3)
  })

  test('keeps its pace among those who have room to give', () => {
    const others = times(25, (id) => ({ ...DISC, position: at(1.3 * (id % 5), 1.3 * Math.floor(id / 5) - 2.4) }))
    const agents = [{ steered: true, radius: 0.5, position: at(-2, 0) }, ...others]
    const crowd = crowdOf(openFloor(), agents)
    drive(crowd, agents, 4, step)
    expect(distance(crowd.agent(0).position, at(3 * crowd.time - 2, 0))).toBeLessThan(1e-6)
  })

  test('that stands is not shifted by those whom another presses against it', () => {
    const agents = [
      { ...DISC, steered: true, position: at(1, 0.5) },
      ...row(2),
      { ...DISC, steered: true, position: at(6, 0.5) },
    ]
    const crowd = crowdOf(World.fromPolygons(box(0, 0, 10, 1)), agents)
    expect(drive(crowd, agents, 4, step)).toBeLessThan(0.2)
    expect(crowd.agent(3).position).toEqual(at(6, 0.5))
  })
})
