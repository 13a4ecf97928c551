import { expect, test } from 'vitest'
import { Swarm } from '../../src/index.js'
import { at, errorOf, worldOf } from '../support/ascii.js'
import { faultsOf } from './check-run.js'

const ROOM = '..../.##./....'

test.each([
  [{ from: at(1, 1) }, /The start .* is in a wall\. Give a free point/],
  [{ to: at(2, 1) }, /The goal .* is in a wall\. Give a free point/],
  [{ agents: 0 }, /agents.*0/],
  [{ speed: 5 }, /speed.*at most/],
  [{ sight: 0.1 }, /sight.*at least/],
  [{ tolerance: 1 }, /tolerance.*at most/],
  [{ tolerance: -1 }, /tolerance.*-1/],
  [{ radius: 3 }, /no room near the start/],
])('%o is refused', (options, message) => {
  const error = errorOf(() => new Swarm(worldOf(ROOM), { from: at(0, 0), to: at(3, 2), ...options }))
  expect(error).toMatchObject({ name: 'WayfolkError', message: expect.stringMatching(message) })
})

test.each([
  ['the start is the goal', at(0, 0), at(0, 0)],
  ['the start is on the edge of a wall', at(1, 0.5), at(3, 2)],
  ['the goal is on the edge of a wall', at(0, 0), at(2, 1.5)],
  ['both are in corners', at(-0.5, -0.5), at(3.49, 2.49)],
])('all arrive if %s', (_, from, to) => {
  const swarm = new Swarm(worldOf(ROOM), { from, to, agents: 3 })
  expect([faultsOf(swarm).faults, swarm.status]).toEqual([[], 'done'])
})

test('a sealed goal is given up once everything else is explored', () => {
  const swarm = new Swarm(worldOf('.....#./.#.#.#./.....#.'), { from: at(0, 0), to: at(6, 1) })
  expect(swarm.run()).toBe('unreachable')
  expect(swarm.explored).toBeGreaterThan(0.99)
  expect(swarm.route).toMatchObject({ status: 'unreachable', reason: 'no-connection' })
})

test('a goal behind a gap too narrow for the body is given up', () => {
  const swarm = new Swarm(worldOf('...#.../......./...#...'), { from: at(1, 1), to: at(5, 1), radius: 0.6 })
  expect([swarm.run(), swarm.route.reason]).toEqual(['unreachable', 'too-narrow'])
})

test.each([0.42, 0.49, 0.5])('bodies of radius %d squeeze through a door and a passage one cell wide', (radius) => {
  const world = worldOf('...#....#.../...#.##.#.../.....##...../...######...')
  const swarm = new Swarm(world, { from: at(1, 1), to: at(10, 1), radius, agents: 3 })
  expect([faultsOf(swarm).faults, swarm.status]).toEqual([[], 'done'])
})

test.each([
  [2, [0, 1, 1]],
  [3, [1, 1, 1]],
  [9, [3, 3, 3]],
  [10, [3, 3, 4]],
])('%d agents take green arrows first and then split evenly', (agents, split) => {
  const arm = Array(7).fill('#######.#######')
  const world = worldOf([...arm, '.###...........', ...arm].join('/'))
  const swarm = new Swarm(world, { from: at(4, 7), to: at(0, 7), agents })
  const isPast = ({ position: { x, y } }) => x > 9 || Math.abs(y - 7) > 2
  while (!swarm.agents.every(isPast) && swarm.steps < 150) swarm.step()
  const counts = [({ x }) => x > 9, ({ y }) => y < 5, ({ y }) => y > 9].map(
    (isIn) => swarm.agents.filter(({ position }) => isIn(position)).length,
  )
  expect(counts.sort()).toEqual(split)
  expect(swarm.markers).toHaveLength(1)
  const greens = swarm.markers[0].arrows.filter(({ color }) => color === 'green')
  expect(greens).toHaveLength(Math.max(0, 3 - agents))
})
