import { describe, expect, test } from 'vitest'
import { circle, junction, streams } from '../../bench/crowd/scenes.js'
import { ONWARD, STRIDE, waypointPathOf } from '../../src/agents/crowd/guidance/path.js'
import { World } from '../../src/index.js'
import { at } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import {
  allArrive,
  box,
  crowdOf,
  DISC,
  distance,
  leastDistance,
  openFloor,
  PERSON,
  times,
  twoRooms,
  viewsOf,
} from './support.js'

describe.each([
  ['discs', DISC, 0.4, 0.76],
  ['people', PERSON, 0.25, 0.28],
])('%s', (_, body, radius, nearest) => {
  const swap = (a, b) => [
    { ...body, position: a, goal: b },
    { ...body, position: b, goal: a },
  ]

  test('that swap places along one line pass each other without touching or turning back', () => {
    const crowd = crowdOf(openFloor(), swap(at(-5, 0), at(5, 0)))
    const check = () => {
      expect(leastDistance(crowd)).toBeGreaterThan(1.99 * radius)
      expect(crowd.agent(0).velocity.x).toBeGreaterThanOrEqual(0)
    }
    expect(allArrive(crowd, 9, check)).toBe(true)
    expect(distance(crowd.agent(0).position, at(5, 0))).toBeLessThan(1e-6)
  })

  test.each([
    ['across a circle', circle(24, body)],
    ['in two streams', streams(12, 3, body)],
    ['at a junction', junction(6, 3, body)],
  ])('all arrive %s, keep apart and do not jitter', (_, { rings, agents }) => {
    const crowd = crowdOf(World.fromPolygons(rings), agents)
    let [least, turnsBack, steps, before] = [Infinity, 0, 0, viewsOf(crowd)]
    const watch = () => {
      const now = viewsOf(crowd)
      least = Math.min(least, leastDistance(crowd))
      turnsBack += now.filter(
        ({ velocity: { x, y } }, id) => x * before[id].velocity.x + y * before[id].velocity.y < -0.04,
      ).length
      steps += now.length
      before = now
    }
    expect(allArrive(crowd, 60, watch)).toBe(true)
    expect(least).toBeGreaterThan(nearest)
    expect(turnsBack / steps).toBeLessThan(0.005)
  })

  soak('that meet in a passage of exactly their width take turns', () => {
    const agents = times(5, (row) => swap(at(-2, row - 5), at(8, row - 5))).flat()
    expect(allArrive(crowdOf(twoRooms(2 * radius, 6), agents), 120)).toBe(true)
  })

  test('that stand in a door are pushed out of the way', () => {
    const agents = [
      { ...body, position: at(-3, 0), goal: at(5, 0) },
      { ...body, position: at(0.5, 0) },
    ]
    const crowd = crowdOf(twoRooms(2.5 * radius, 1), agents)
    crowd.step(20)
    expect(distance(crowd.agent(0).position, at(5, 0))).toBeLessThan(1e-6)
  })

  test('with one goal gather round it and come to rest', () => {
    const crowd = crowdOf(
      openFloor(),
      times(20, (id) => ({ ...body, position: at(-8 + (id % 4), Math.floor(id / 4)), goal: at(0, 0) })),
    )
    expect(allArrive(crowd, 30)).toBe(true)
    crowd.step(5)
    for (const { position, velocity } of viewsOf(crowd)) {
      expect(distance(position, at(0, 0))).toBeLessThan(10 * radius)
      expect(Math.hypot(velocity.x, velocity.y)).toBeLessThan(0.01)
    }
  })

  test('that start on one spot part', () => {
    const crowd = crowdOf(
      openFloor(),
      times(30, () => ({ ...body, position: at(0, 0) })),
    )
    crowd.step(4)
    expect(leastDistance(crowd)).toBeGreaterThan(nearest)
  })

  test('take no notice of each other through a wall', () => {
    const world = World.fromPolygons([box(-9, -3, 9, 3), box(-8, -0.01, 8, 0.01).reverse()])
    const y = radius + 0.02
    const crowd = crowdOf(world, [
      { ...body, position: at(-5, y), goal: at(5, y) },
      { ...body, position: at(5, -y), goal: at(-5, -y) },
    ])
    expect(allArrive(crowd, 9, () => expect(crowd.agent(0).position.y).toBeCloseTo(y, 9))).toBe(true)
  })
})

test('a steered body holds its course, is avoided, and stops at a wall however fast it is', () => {
  const crowd = crowdOf(openFloor(10), [
    { ...DISC, position: at(-5, 0), steered: true },
    { ...DISC, position: at(5, 0), goal: at(-5, 0) },
  ])
  crowd.steer(0, at(1, 0))
  expect(allArrive(crowd, 7, () => expect(leastDistance(crowd)).toBeGreaterThan(0.79))).toBe(false)
  expect(crowd.agent(1).state).toBe('arrived')
  expect(distance(crowd.agent(0).position, at(crowd.time - 5, 0))).toBeLessThan(1e-9)
  crowd.steer(0, at(1e6, 0))
  crowd.step(0.05)
  expect(crowd.agent(0).position.x).toBeCloseTo(9.6, 6)
})

test('a small body goes round a giant', () => {
  const crowd = crowdOf(openFloor(), [
    { radius: 0.1, speed: 2, position: at(-9, 0), goal: at(9, 0) },
    { radius: 5, position: at(0, 0) },
  ])
  crowd.step(16)
  expect(crowd.agent(0).state).toBe('arrived')
  expect(distance(crowd.agent(1).position, at(0, 0))).toBeLessThan(0.1)
})

test.each([
  [at(5, 0), at(1, 3), at(1, 0), at(4, 1)],
  [at(4, 2), at(1, 0), at(2, 2), at(4, 1)],
  [at(3, 3), at(4, 2), at(5, 3), at(2, 3)],
])('two that meet where a narrow passage bends do not stand there for ever, from %j', (a, aGoal, b, bGoal) => {
  const world = World.fromRows(['......', '.#.#..', '...#..', '#...#.'])
  const agents = [
    { radius: 0.3, speed: 2, position: a, goal: aGoal },
    { radius: 0.3, speed: 2, position: b, goal: bGoal },
  ]
  expect(allArrive(crowdOf(world, agents), 30)).toBe(true)
})

test('a body aims beside the post of a tight door that is on its own side', () => {
  const world = twoRooms(0.8, 2)
  const corners = [
    { x: 0, y: 0.4, side: 1 },
    { x: 0, y: -0.4, side: -1 },
    { x: 2, y: -0.4, side: -1 },
  ]
  const path = { points: [at(-2, 3), ...corners, at(8, 0)], legs: [] }
  const { waypoints } = waypointPathOf(path, true, { world, filter: undefined })
  expect([...waypoints].filter((_, place) => place % STRIDE < ONWARD)).toEqual([-2, 3, 0, 0, 0.4, 1, 8, 0, 0])
})
