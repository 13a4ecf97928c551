import { expect, test } from 'vitest'
import { Crowd, Mind, World } from '../../src/index.js'
import { at } from '../support/ascii.js'

const typesOf = (events) => events.map(({ type }) => type)

test.each([{}, { species: 'human' }])('%o keeps pace behind a slower goal, and does not stop and go', (options) => {
  const crowd = new Crowd(World.fromRows(['.'.repeat(20)]))
  const id = crowd.add({ position: at(1, 0), within: 2, ...options })
  for (let frame = 0; frame < 200; frame++) {
    crowd.setGoal(id, at(4 + frame / 100, 0))
    crowd.step(1 / 60)
    if (frame > 100) expect(crowd.agent(id).velocity.x).toBeCloseTo(0.6, 1)
  }
})

test.each([{}, { species: 'human' }])('%o does not cut the corner of costly ground', (options) => {
  const legend = { '~': { name: 'mud', cost: 9 } }
  const world = World.fromRows(['..........', '...~~~~...', '...~~~~...', '...~~~~...'], { legend })
  const crowd = new Crowd(world)
  const id = crowd.add({ position: at(0, 3), goal: at(9, 3), ...options })
  const terrains = new Set()
  while (crowd.time < 9) {
    crowd.step(1 / 60)
    terrains.add(world.terrainAt(crowd.agent(id).position))
  }
  expect([[...terrains], crowd.agent(id).state]).toEqual([['ground'], 'arrived'])
})

test('a body whose goal is built over waits, and goes back when it is cleared', () => {
  const world = World.fromRows(['....'])
  const crowd = new Crowd(world)
  const id = crowd.add({ position: at(0, 0), goal: at(3, 0) })
  expect(typesOf(crowd.step(5))).toEqual(['arrived'])
  world.setTerrain(at(0, 0), 'wall')
  expect(crowd.step(1)).toEqual([])
  world.setTerrain(at(3, 0), 'wall')
  expect(typesOf(crowd.step(1))).toEqual(['blocked'])
  world.setTerrain(at(3, 0), 'ground')
  expect(typesOf(crowd.step(2))).toEqual(['resumed', 'arrived'])
  expect(crowd.agent(id).position.x).toBeCloseTo(3)
})

test('a mind that covers many radii in an instant does not overshoot for ever', () => {
  const world = World.fromRows(['.....#.....', '...........', '.....#.....'])
  const crowd = new Crowd(world)
  crowd.add({ position: at(0, 0), goal: at(10, 1), speed: 1000, mind: new Mind(world, { species: 'human' }) })
  expect(typesOf(crowd.step(1))).toEqual(['arrived'])
})

test('a velocity whose square overflows is refused', () => {
  const crowd = new Crowd(World.fromRows(['...']))
  const id = crowd.add({ position: at(0, 0), steered: true })
  expect(() => crowd.steer(id, at(1e200, 0))).toThrow(/velocity must be at most/)
  expect(crowd.agent(id).state).toBe('idle')
})
