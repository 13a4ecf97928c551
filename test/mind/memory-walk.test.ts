import { expect, test } from 'vitest'
import { clearanceAt, findRoute, Mind, World } from '../../src/index.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { at, worldOf } from '../support/ascii.js'
import { editAtRandom, randomPoint, randomWorld } from '../support/changing-world.js'
import { soak } from '../support/depth.js'
import { rectangle } from '../support/polygon-model.js'
import { forSeeds } from '../support/random.js'

const BODY = { movement: 'any-angle', radius: 0.25 }

/** The near door is at (4, 1), and the far one at (4, 6). */
const twoDoors = () => worldOf('....#..../........./....#..../....#..../....#..../....#..../.........')
const [WEST, EAST, NEAR_DOOR, FAR_DOOR] = [at(0, 1), at(8, 1), at(4, 1), at(4, 6)]

const passesNear = ({ points }, { x, y }, distance) =>
  points.some((to, index) => {
    const from = points[Math.max(0, index - 1)]
    const shares = Array.from({ length: 21 }, (_, step) => step / 20)
    return shares.some(
      (share) => Math.hypot(from.x + share * (to.x - from.x) - x, from.y + share * (to.y - from.y) - y) < distance,
    )
  })

function expectClearOfWalls(world, { points, legs }) {
  for (const { start, end, link } of legs) {
    if (link !== undefined) expect(world.links.find(({ id }) => id === link).open).toBe(true)
    for (let index = start; index < end && link === undefined; index++) {
      const [from, to] = [points[index], points[index + 1]]
      expect(clearanceAt(world, from)).toBeGreaterThan(0.2499)
      expect(wallsOf(world.state.floorOf(from)).isClear(from.x, from.y, to.x, to.y, 0.2499)).toBe(true)
    }
  }
}

test.each([
  ['a wall', (world) => world.setTerrain(NEAR_DOOR, 'wall')],
  ['a thin wall', (world) => world.setBoundary(NEAR_DOOR, at(5, 1), 'wall')],
  ['an obstacle', (world) => world.addObstacle(rectangle(3.9, 0.4, 4.1, 1.6))],
])('it walks to a door that %s has shut, turns, and knows better next time', (_, shut) => {
  const world = twoDoors()
  const mind = new Mind(world, { sight: 1 })
  shut(world)
  expect(passesNear(mind.plan(WEST, EAST), FAR_DOOR, 1)).toBe(false)
  const [first, second] = [mind.walk(WEST, EAST), mind.walk(WEST, EAST)]
  expect(
    [first, second].map(
      (route) => passesNear(route, NEAR_DOOR, 1.6) && route.points.some(({ x, y }) => x > 2 && x < 4 && y < 1.5),
    ),
  ).toEqual([true, false])
  expect(passesNear(first, FAR_DOOR, 0.5)).toBe(true)
  expect(second.length).toBeLessThan(first.length)
  expectClearOfWalls(world, first)
})

test('a link that was shut unseen is walked to and not taken', () => {
  const world = twoDoors()
  world.setTerrain(NEAR_DOOR, 'wall')
  const door = world.addLink({ kind: 'door', from: at(3, 1), to: at(5, 1) })
  const mind = new Mind(world, { sight: 0 })
  world.updateLink(door, { open: false })
  expect(mind.plan(WEST, EAST).legs.map(({ mode }) => mode)).toContain('door')
  const route = mind.walk(WEST, EAST)
  expect(route.legs.map(({ mode }) => mode)).toEqual(['walk'])
  expect([at(3, 1), FAR_DOOR].map((point) => passesNear(route, point, 0.6))).toEqual([true, true])
})

test('a one-way step that it did not know of is never taken backward', () => {
  const world = twoDoors()
  const mind = new Mind(world, { sight: 0 })
  world.setBoundary(at(5, 1), NEAR_DOOR, 'one-way')
  expect(passesNear(mind.walk(WEST, EAST), FAR_DOOR, 0.5)).toBe(true)
  expect(mind.believedWorld().boundaries).toEqual(world.boundaries)
  expect(passesNear(mind.walk(EAST, WEST), FAR_DOOR, 2)).toBe(false)
})

test('a door that is shut in the middle of a journey is noticed', () => {
  const world = worldOf('..#....#../........../..#....#../..#....#../..#.......')
  const journey = new Mind(world, { sight: 1 }).journey(at(0, 1), at(9, 1))
  expect(journey.step().points.at(-1).x).toBeCloseTo(2, 0)
  world.setTerrain(at(7, 1), 'wall')
  const route = journey.run()
  expect(passesNear(route, at(7, 4), 0.5)).toBe(true)
  expectClearOfWalls(world, route)
})

test('a shortcut that it has never seen is not taken', () => {
  const world = twoDoors()
  world.setTerrain(NEAR_DOOR, 'wall')
  const [before, unaware] = [new Mind(world, { sight: 1 }).walk(WEST, EAST), new Mind(world, { sight: 1 })]
  world.setTerrain(NEAR_DOOR, 'ground')
  expect(unaware.walk(WEST, EAST).points).toEqual(before.points)
})

test('two worlds that differ only out of sight give the same plan and the same walk', () => {
  const [one, other] = ['.......', '.##.#.#'].map((hidden) => {
    const mind = new Mind(worldOf(`...#.../...#.../......./#######/${hidden}`), { knowledge: 'none' })
    return [mind.plan(at(0, 0), at(6, 4)).points, mind.walk(at(0, 0), at(6, 0)).points, mind.saveMemory()]
  })
  expect(one).toEqual(other)
})

test('before giving up, it goes to look at what it only remembers as blocked', () => {
  const world = twoDoors()
  for (const door of [NEAR_DOOR, FAR_DOOR]) world.setTerrain(door, 'wall')
  const mind = new Mind(world, { sight: 1 })
  expect(mind.walk(WEST, EAST)).toMatchObject({ status: 'unreachable', points: [] })
  expect(mind.walk(WEST, EAST, { closest: true }).status).toBe('partial')
  world.setTerrain(FAR_DOOR, 'ground')
  expect(mind.plan(WEST, EAST).status).toBe('unreachable')
  const route = mind.walk(WEST, EAST)
  expect(route.status).toBe('found')
  expect(passesNear(route, at(3, 1), 0.6)).toBe(true)
})

test('a stranger gets to another floor by stairs that it has not seen', () => {
  const world = World.fromFloors({ a: twoDoors(), b: twoDoors() })
  world.addLink({ kind: 'stairs', from: { ...EAST, floor: 'a' }, to: { ...EAST, floor: 'b' } })
  const route = new Mind(world, { knowledge: 'none', sight: 2 }).walk({ ...WEST, floor: 'a' }, { ...WEST, floor: 'b' })
  expect(route.legs.map(({ mode }) => mode)).toEqual(['walk', 'stairs', 'walk'])
})

soak('with a vague memory it sometimes takes the neighboring door, and with a perfect one never', () => {
  const rows = '###.#######/#...#.....#/#...#.....#/##.###.####/...........'
  const strays = (memory) =>
    Array.from({ length: 16 }, (_, seed) => {
      const mind = new Mind(worldOf(rows), { knowledge: 'none', seed, traits: { memory } })
      mind.walk(at(10, 4), at(9, 1))
      return mind.walk(at(10, 4), at(9, 1))
    }).filter((route) => passesNear(route, at(2, 3), 0.6)).length
  expect(strays(0.5)).toBeGreaterThan(0)
  expect(strays(1)).toBe(0)
})

test('whatever it believes, it arrives if its body can, and touches no wall', () => {
  forSeeds(6, (random) => {
    const world = randomWorld(random)
    const mind = new Mind(world, {
      seed: random.between(1, 99),
      knowledge: random.pick(['full', 'none', 0.5]),
      sight: random.pick([0, 1.5, 30]),
      traits: { memory: random.pick([0, 0.5, 1]) },
    })
    for (let trip = 0; trip < 3; trip++) {
      editAtRandom(world, random)
      const [from, to, closest] = [randomPoint(world, random), randomPoint(world, random), random.chance(0.4)]
      const exact = findRoute(world, from, to, { ...BODY, closest })
      const route = mind.walk(from, to, { closest })
      expect(route.status).toBe(exact.status)
      if (route.status === 'found') expect(route.points.at(-1)).toEqual(to)
      expectClearOfWalls(world, route)
    }
  })
})
