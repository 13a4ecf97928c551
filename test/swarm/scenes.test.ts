import { expect, test } from 'vitest'
import { distanceBetween } from '../../src/geometry/point.js'
import { findRoute, generateMaze, nearestFreeSpot, Swarm, World } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { forSeeds, randomSource } from '../support/random.js'
import { faultsOf } from './check-run.js'
import { SCENES } from './scenes.js'

function runIn(name, random, seed, radius = undefined) {
  const { world, ...options } = SCENES[name](random)
  return faultsOf(new Swarm(world, { radius, ...options, seed, agents: 4 }))
}

test.each(Object.keys(SCENES))('a swarm keeps its promises in %s', (name) => {
  forSeeds(1, (random) => expect(runIn(name, random, 1).faults).toEqual([]))
})

test.each([
  ['a door that is seen at a slant', 'rooms', 10, 1 / 28],
  ['a spot that a wall turns the agent away from', 'rooms', 26, 1 / 14],
  ['a start in a nook', 'squares', 24, Math.SQRT2 / 3.5],
  ['a loop that closes beside another way out', 'squares', 19, Math.SQRT2 / 7],
  ['a loop through a start in a dead end', 'squares', 27, Math.SQRT2 / 3.5],
  ['a fork just behind another marker', 'polygonMaze', 97, 2 / 7],
  ['a goal against a wall beside a door', 'rooms', 290, 1 / 28],
  ['a pair of markers that leave a fork to each other', 'pixelMaze', 471, (8 * Math.SQRT2) / 7],
  ['a gap that looks wider than it is', 'scattered', 90, 8 / 7],
])('%s does not stop a swarm', (_, name, seed, radius) => {
  expect(runIn(name, randomSource(seed), seed, radius).faults).toEqual([])
})

test.each(['rooms', 'scattered', 'cave', 'hexagons'])(
  'the largest bodies that can reach the goal in %s find it',
  (name) => {
    forSeeds(2, (random) => {
      const { world, ...ends } = SCENES[name](random)
      let radius = 3 * new Swarm(world, ends).radius
      const [from, to] = [ends.from, ends.to].map((end) => nearestFreeSpot(world, end, { radius }))
      const fits = (radius) => findRoute(world, from, to, { movement: 'any-angle', radius }).status === 'found'
      if (!fits(radius / 6)) return
      while (!fits(radius)) radius *= 0.97
      const swarm = new Swarm(world, { from, to, radius, agents: 2 })
      expect([faultsOf(swarm).faults, swarm.status]).toEqual([[], 'done'])
    })
  },
)

test.each([
  ['a step of a slanted wall', 'pixelMaze', 8, { x: 17.501, y: 38.499 }, undefined],
  ['a corner of a cave', 'cave', 8, { x: 35.288, y: 7.499 }, undefined],
  ['a notch between two obstacles', 'scattered', 65, { x: 10.844, y: -5.1513 }, undefined],
  ['a gap that only just fails to fit', 'scattered', 11, { x: 4.76815, y: -2.2897 }, 0.443736],
])('a goal behind %s is found', (_, name, seed, goal, radius) => {
  const { world, from } = SCENES[name](randomSource(seed))
  const to = nearestFreeSpot(world, goal, { radius: 1e-3 })
  const swarm = new Swarm(world, { from, to, radius, seed, agents: 3 })
  expect([faultsOf(swarm).faults, swarm.status]).toEqual([[], 'done'])
})

test.each([
  [5, 5],
  [40, 40],
  [48, 32],
])('a swarm crosses a bare room of %d by %d from corner to corner', (columns, rows) => {
  const world = World.fromCallback({ columns, rows }, () => 'ground')
  const swarm = new Swarm(world, { from: { x: 0.5, y: 0.5 }, to: { x: columns - 0.5, y: rows - 0.5 }, agents: 2 })
  expect(swarm.run()).toBe('done')
})

test('the slits of a stair do not size the bodies for a hall', () => {
  const isTread = ({ column, row }) => column > 4 && column < 36 && row < 40 && row % 2 === 1
  const world = World.fromCallback({ columns: 160, rows: 160 }, (cell) => +isTread(cell))
  const from = { x: 80, y: 80 }
  const [inHall, inSlit] = [150, 20].map((x) => new Swarm(world, { from, to: { x, y: 20 }, agents: 2 }))
  expect(inHall.radius).toBeGreaterThan(2)
  expect(inSlit.radius).toBeLessThan(0.5)
  expect([inHall.step(2000), inSlit.run()]).toEqual(['done', 'done'])
})

test.each([0, 0.5])('all arrive in a turned maze with braid %d, evenly and without jitter', (braid) => {
  forSeeds(1, (random) => {
    const world = generateMaze({
      columns: 5,
      rows: 5,
      braid,
      angle: 360 * random.next(),
      seed: random.between(1, 1000),
    })
    const swarm = new Swarm(world, { from: 'start', to: 'goal' })
    const { faults, moves, slowed, jerks } = faultsOf(swarm)
    expect([swarm.status, faults]).toEqual(['done', []])
    for (const { position } of swarm.agents) expect(distanceBetween(position, swarm.to)).toBeLessThan(1e-6)
    expect(slowed / moves).toBeLessThan(0.002)
    expect(jerks / moves).toBeLessThan(0.005)
  })
})

soak('ten agents that share markers arrive sooner than one, and than ten that share none', () => {
  const sums = { first: 0, last: 0, one: 0, slowest: 0 }
  for (let seed = 1; seed <= 2; seed++) {
    const world = generateMaze({ columns: 12, rows: 12, seed })
    const run = (agents, seed) => {
      const swarm = new Swarm(world, { from: 'start', to: 'goal', agents, seed })
      swarm.run()
      return swarm
    }
    const together = run(10, seed)
    const alone = Array.from({ length: 10 }, (_, agent) => run(1, agent).lastArrival)
    sums.first += together.firstArrival
    sums.last += together.lastArrival
    sums.one += alone.reduce((sum, steps) => sum + steps) / alone.length
    sums.slowest += Math.max(...alone)
  }
  // The gain grows with the maze. The benchmark holds 32×32 mazes to 3 and 2.5.
  expect(sums.one / sums.first).toBeGreaterThan(1.5)
  expect(sums.slowest / sums.last).toBeGreaterThan(1.3)
})
