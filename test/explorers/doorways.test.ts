import { expect, it } from 'vitest'
import { Explorers, lineOfSight, Walkers, World } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { box, hallWithDoor } from '../support/halls.js'

/** Steps until `isDone`, and checks that no move crosses a wall or is longer than a diagonal. */
function walk(explorers, id, isDone = ({ state }) => state !== 'moving') {
  const { world } = explorers
  for (let moves = 0; moves < 2000 && !isDone(explorers.agent(id)); moves++) {
    const before = explorers.agent(id).position
    explorers.step()
    const { position } = explorers.agent(id)
    expect([...explorers.positions]).toEqual([position.x, position.y])
    expect(lineOfSight(world, before, position)).toBe(true)
    expect(Math.hypot(position.x - before.x, position.y - before.y)).toBeLessThan(1.42 * world.cellSize)
  }
  return explorers.agent(id)
}

soak.each([
  ['laser', 'diagonal', {}],
  ['touch', 'orthogonal', {}],
  ['sonar', 'diagonal', { width: 3000, degrees: 27 }],
  ['camera', 'orthogonal', { degrees: 58, thickness: 10 }],
])('an explorer with %s and %s moves walks through a door of 0.9 in a hall %j', (sensor, movement, layout) => {
  const { world, from, to } = hallWithDoor(layout)
  const explorers = new Explorers(world, { movement })
  const id = explorers.add({ position: from, goal: to, sensor })
  expect(walk(explorers, id)).toMatchObject({ state: 'arrived', position: world.centerOf(world.cellAt(to)) })
})

it('does not know of a door that it has not sensed', () => {
  const { world, from, to } = hallWithDoor()
  const plans = [world, World.fromPolygons(box(0, 0, 300, 200))].map((hall) => {
    const explorers = new Explorers(hall)
    const id = explorers.add({ position: from, goal: to, sensor: 'touch' })
    explorers.step()
    return explorers.planOf(id)
  })
  expect(plans[0]).toEqual(plans[1])
})

soak('is put out of a door that is shut on it, and goes on when it opens', () => {
  const { world, from, to } = hallWithDoor({ thickness: 10 })
  const explorers = new Explorers(world)
  const id = explorers.add({ position: from, goal: to })
  expect(walk(explorers, id, ({ position }) => position.x > 147).position.y).toBeCloseTo(100.75, 0)
  const plug = world.addObstacle(box(152, 100, 153, 102))
  expect(explorers.agent(id).position.x).toBeLessThan(145)
  expect(walk(explorers, id).state).toBe('waiting')
  world.removeObstacle(plug)
  explorers.step(0)
  expect(walk(explorers, id).state).toBe('arrived')
})

it('walkers pass such a door both ways', () => {
  const { world, from, to } = hallWithDoor()
  const walkers = new Walkers(world)
  const ids = [walkers.add({ position: from, goal: to }), walkers.add({ position: to, goal: from })]
  for (let moves = 0; moves < 200; moves++) walkers.step()
  expect(ids.map((id) => walkers.agent(id).state)).toEqual(['arrived', 'arrived'])
})
