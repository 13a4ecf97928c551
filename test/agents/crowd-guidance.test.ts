import { expect, test } from 'vitest'
import { Crowd, findRoute, Mind, World } from '../../src/index.js'
import { soak } from '../support/depth.js'

const TWO_DOORS = [
  '.....#.....',
  '...........',
  '.....#.....',
  '.....#.....',
  '.....#.....',
  '...........',
  '.....#.....',
]
const WEST = { x: 0, y: 2 }
const EAST = { x: 10, y: 2 }

/** Steps until nobody moves, and gives each agent's track and all events. */
function run(crowd, { seconds = 60, dt = 0.05 } = {}) {
  const ids = [...crowd.ids]
  const tracks = ids.map(() => [])
  const events = []
  for (let time = 0; time < seconds; time += dt) {
    events.push(...crowd.step(dt))
    for (const [at, id] of ids.entries()) tracks[at].push(crowd.agent(id).position)
    if (ids.every((id) => crowd.agent(id).state !== 'moving')) break
  }
  return { tracks, events: events.map(({ type }) => type) }
}
const doorOf = (track) => Math.round(track.find(({ x }) => x > 5).y)

test.each([0.004, 1 / 60, 0.3, 5])('an agent stops on its goal with steps of %d s', (dt) => {
  const crowd = new Crowd(World.fromRows(TWO_DOORS))
  const id = crowd.add({ position: WEST, goal: EAST, speed: 3 })
  expect(run(crowd, { dt }).events).toEqual(['arrived'])
  expect(crowd.agent(id).position).toEqual({ x: expect.closeTo(10, 5), y: expect.closeTo(2, 5) })
})

test('it takes hardly longer than the shortest route, also round the tip of a thin wall', () => {
  const world = World.fromRows(Array(4).fill('......'))
  for (let x = 0; x < 4; x++) world.setBoundary({ x, y: 1 }, { x, y: 2 }, 'wall')
  const [position, goal] = [
    { x: 0, y: 1 },
    { x: 0, y: 2 },
  ]
  const crowd = new Crowd(world)
  crowd.add({ position, goal, radius: 0.3, speed: 1 })
  run(crowd)
  expect(crowd.time).toBeLessThan(
    1.05 * findRoute(world, position, goal, { movement: 'any-angle', radius: 0.3 }).length,
  )
})

soak('a wide body takes the wide door, alone or in a group', () => {
  for (const count of [1, 8]) {
    const crowd = new Crowd(World.fromRows(TWO_DOORS.with(4, '...........')))
    for (let at = 0; at < count; at++)
      crowd.add({
        position: { x: 1 + 1.4 * (at % 3), y: 0.5 + 1.4 * Math.floor(at / 3) },
        goal: EAST,
        radius: 0.6,
        within: 4,
      })
    const { tracks, events } = run(crowd)
    expect(events).toEqual(Array(count).fill('arrived'))
    expect(tracks.flat().filter(({ x, y }) => Math.abs(x - 5) < 0.5 && y < 3)).toEqual([])
  }
})

test('a shut door makes it reroute, or wait and resume', () => {
  const world = World.fromRows(TWO_DOORS)
  const crowd = new Crowd(world)
  const id = crowd.add({ position: WEST, goal: EAST })
  crowd.step(1)
  world.setTerrain({ x: 5, y: 1 }, 'wall')
  world.setTerrain({ x: 5, y: 5 }, 'wall')
  expect([crowd.step(1), crowd.agent(id).state]).toEqual([[{ type: 'blocked', id }], 'waiting'])
  world.setTerrain({ x: 5, y: 5 }, 'ground')
  const { tracks, events } = run(crowd)
  expect([events, doorOf(tracks[0])]).toEqual([['resumed', 'arrived'], 5])
})

test.each([1, 10])('%i keep their detour round costly ground', (count) => {
  const crowd = new Crowd(
    World.fromRows(TWO_DOORS.with(1, '....~~~....'), { legend: { '~': { name: 'mud', cost: 20 } } }),
  )
  for (let at = 0; at < count; at++) crowd.add({ position: { x: at % 3, y: Math.floor(at / 3) }, goal: EAST })
  expect(run(crowd).tracks.map(doorOf)).toEqual(Array(count).fill(5))
})

test.each([1, 12])('%i take the stairs, and all arrive at one point', (count) => {
  const world = World.fromFloors({ ground: World.fromRows(TWO_DOORS), first: World.fromRows(TWO_DOORS) })
  world.addLink({ kind: 'stairs', from: { ...EAST, floor: 'ground' }, to: { ...EAST, floor: 'first' } })
  const crowd = new Crowd(world)
  for (let at = 0; at < count; at++)
    crowd.add({ position: { x: at % 3, y: Math.floor(at / 3) }, goal: { x: 2, y: 3, floor: 'first' } })
  const { tracks, events } = run(crowd)
  expect(events.toSorted()).toEqual(['arrived', 'link-entered', 'link-left'].flatMap((type) => Array(count).fill(type)))
  for (const { x, y, floor } of tracks.map((track) => track.at(-1)))
    expect([floor, Math.hypot(x - 2, y - 3) < 2]).toEqual(['first', true])
})

test('a mind goes its own way, and finds a shut door by seeing it', () => {
  const world = World.fromRows(TWO_DOORS)
  const mind = new Mind(world, { sight: 1.5 })
  world.setTerrain({ x: 5, y: 1 }, 'wall')
  const crowd = new Crowd(world)
  crowd.add({ position: WEST, goal: EAST, mind })
  const { tracks, events } = run(crowd)
  expect([events, doorOf(tracks[0])]).toEqual([['arrived'], 5])
  expect(tracks[0].some(({ x, y }) => x > 2.5 && x < 5 && y < 1.8)).toBe(true)
})

soak('a pack catches a steered body whose position is their goal in every frame', () => {
  const crowd = new Crowd(World.fromRows(TWO_DOORS))
  const player = crowd.add({ position: { x: 7, y: 0 }, steered: true })
  const pack = [...Array(9).keys()].map((at) =>
    crowd.add({ position: { x: at % 3, y: Math.floor(at / 3) }, within: 1.5 }),
  )
  crowd.steer(player, { x: 0, y: 0.5 })
  for (let frame = 0; frame < 600; frame++) {
    for (const id of pack) crowd.setGoal(id, crowd.agent(player).position)
    crowd.step(1 / 30)
  }
  expect(crowd.agent(player).position).toEqual({ x: 7, y: expect.closeTo(6.25, 3) })
  expect(pack.map((id) => crowd.agent(id).state)).toEqual(pack.map(() => 'arrived'))
})

test('positions follow ids through a removal, and misuse is named', () => {
  const crowd = new Crowd(World.fromRows(TWO_DOORS))
  const ids = [0, 1, 2].map((x) => crowd.add({ position: { x, y: 0 } }))
  crowd.remove(ids[0])
  expect([[...crowd.ids], [...crowd.positions]]).toEqual([
    [2, 1],
    [2, 0, 1, 0],
  ])
  expect(() => crowd.agent(ids[0])).toThrow(/no agent 0/)
  expect(() => crowd.add({ position: WEST, radius: 9 })).toThrow(/fits nowhere/)
  expect(() => crowd.step(Number.NaN)).toThrow(/seconds/)
  expect(crowd.count).toBe(2)
})
