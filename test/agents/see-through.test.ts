import assert from 'node:assert/strict'
import { describe, expect, test } from 'vitest'
import { distanceBetween } from '../../src/geometry/point.js'
import { Crowd, clearanceAt, Explorers, findRoute, lineOfSight, Mind, Swarm, Walkers, World } from '../../src/index.js'
import { at } from '../support/ascii.js'
import { randomPoint } from '../support/changing-world.js'
import { IS_QUICK } from '../support/depth.js'
import { rectangle } from '../support/polygon-model.js'
import { forSeeds } from '../support/random.js'
import { RIVER, randomRivers, riverWorld } from '../support/rivers.js'

const BANK = '......~~~...'
const UNBRIDGED = Array(5).fill(BANK).join('/')
const FAR_BRIDGE = [...Array(24).fill(BANK), '............'].join('/')
const [archer, target] = [at(0, 2), at(10, 2)]

function settle(group, id, seconds = 1) {
  do group.step(seconds)
  while (group.agent(id).state === 'moving' && group.time < 2000)
  return group.agent(id)
}

describe.each([
  ['a walker', (world) => new Walkers(world), () => ({}), 1],
  ['an explorer', (world) => new Explorers(world), () => ({}), 1],
  ["a crowd's agent", (world) => new Crowd(world), () => ({ radius: 0.3, speed: 1 }), 0.1],
  ["a crowd's mind", (world) => new Crowd(world), (world) => ({ mind: new Mind(world), speed: 1 }), 0.1],
])('%s', (_, groupOn, optionsOn, tick) => {
  const send = (world) => {
    const group = groupOn(world)
    const id = group.add({ position: archer, goal: target, within: 5.5, ...optionsOn(world) })
    return { group, settle: () => settle(group, id, tick) }
  }

  test.each([
    ['no bridge', UNBRIDGED],
    ['a far bridge', FAR_BRIDGE],
  ])('stops at the near bank of a river with %s', (_, rows) => {
    const { group, settle } = send(riverWorld(rows))
    const { state, position } = settle()
    expect(state).toBe('arrived')
    expect(distanceBetween(position, target)).toBeLessThanOrEqual(5.5)
    expect(position.x).toBeLessThan(5.5)
    expect(group.time).toBeLessThan(8)
  })

  test.each([
    [
      'the flag',
      (world) => world.defineTerrain({ name: 'river', seeThrough: false }),
      (world) => world.defineTerrain(RIVER),
    ],
    ['paint', ...['wall', 'river'].map((name) => (world) => world.fillTerrain(at(6, 0), at(6, 4), name))],
    ['an obstacle', (world) => world.addObstacle(rectangle(6.8, -1, 7.2, 5)), (world) => world.removeObstacle(0)],
  ])('waits while %s hides its goal, and goes on afterward', (_, hide, show) => {
    const world = riverWorld(UNBRIDGED)
    hide(world)
    const { settle } = send(world)
    expect(settle().state).toBe('waiting')
    show(world)
    expect(settle().state).toBe('arrived')
  })
})

test.each([
  ['walkers', Walkers, {}, { movement: 'diagonal' }],
  ['a crowd', Crowd, { radius: 0.2, speed: 2 }, { movement: 'any-angle', radius: 0.2 }],
])('%s arrive just where a route does, in range and in sight, through edits', (_, Group, body, travel) => {
  let across = 0
  forSeeds(50, (random) => {
    const { world, dry, edit } = randomRivers(random)
    const [position, goal] = [0, 1].map(() => randomPoint(world, random))
    const within = random.pick([3.1, 6.1])
    if (findRoute(world, position, position, travel).status !== 'found') return
    const group = new Group(world)
    const id = group.add({ position, goal, within, ...body })
    for (let round = 0; round < 3; round++, edit()) {
      for (let count = 0; count < 10; count++) group.step(0.25)
      const { state, position: end } = settle(group, id, 0.25)
      assert.equal(state === 'arrived', findRoute(world, end, goal, { ...travel, within }).status === 'found')
      if (state !== 'arrived') continue
      assert.ok(distanceBetween(end, goal) <= within + 1e-6 && lineOfSight(dry, end, goal))
      across += Number(findRoute(world, end, goal).status !== 'found')
    }
  })
  if (!IS_QUICK) assert.ok(across > 15)
})

test('many archers line a bank, and none stands in the river', () => {
  const world = riverWorld(FAR_BRIDGE)
  const crowd = new Crowd(world)
  const ids = Array.from({ length: 12 }, (_, row) =>
    crowd.add({ position: at(0, row), goal: at(9, 6), within: 6, radius: 0.3 }),
  )
  for (let step = 0; step < 300; step++) crowd.step(0.1)
  for (const { state, position } of ids.map((id) => crowd.agent(id))) {
    expect([state, position.x < 5.5]).toEqual(['arrived', true])
    expect(clearanceAt(world, position)).toBeGreaterThan(0.299)
  }
})

describe('explorers', () => {
  test.each([
    ['touch', '..#????'],
    ['sonar', '..##.#?'],
    ['laser', '..##.#?'],
    ['camera', '..##.#?'],
  ])('%s shows %s', (sensor, known) => {
    const group = new Explorers(riverWorld('..~~.#.'))
    const { cells } = group.knownTo(group.add({ position: at(1, 0), goal: at(6, 0), sensor }))
    expect(Array.from(cells, (cell) => '?.#'[cell]).join('')).toBe(known)
  })

  test('one that knows that there is no way across goes to the bank to look', () => {
    const world = riverWorld('......~~.../.######~.../......~~...')
    const group = new Explorers(world)
    const id = group.add({ position: at(5, 0), goal: at(9, 2), within: 4, sensor: 'camera' })
    expect(settle(group, id)).toMatchObject({ state: 'arrived', position: at(5, 2) })
  })

  test('one that sees a long river from afar goes to the bank, and does not look for a bridge first', () => {
    const group = new Explorers(
      riverWorld(
        Array(80)
          .fill(`${'.'.repeat(40)}~~~~~.....`)
          .join('/'),
      ),
    )
    const id = group.add({ position: at(0, 40), goal: at(48, 40), within: 9 })
    expect(settle(group, id).state).toBe('arrived')
    expect(group.time).toBeLessThan(50)
  })

  test('they never wade or stop out of sight, and a laser finds a spot if there is one', () => {
    let across = 0
    forSeeds(100, (random) => {
      const rows = Array.from({ length: 8 }, () =>
        Array.from({ length: 12 }, (_, x) => (x === 6 ? '~' : random.pick([...'......#~']))).join(''),
      )
      const world = World.fromRows(rows, { legend: { '~': RIVER }, ...(random.chance(0.3) && { hex: 'odd-rows' }) })
      const [position, goal] = [0, 1].map(() => randomPoint(world, random))
      if (world.terrainAt(position) !== 'ground') return
      const [within, sensor] = [random.pick([3.1, 6.1]), random.pick(['touch', 'sonar', 'camera', 'laser', 'laser'])]
      const group = new Explorers(world)
      const id = group.add({ position, goal, within, sensor })
      do {
        group.step()
        assert.equal(world.terrainAt(group.agent(id).position), 'ground')
      } while (group.agent(id).state === 'moving' && group.time < 2000)
      const { state, position: end } = group.agent(id)
      assert.notEqual(state, 'moving')
      if (sensor === 'laser')
        assert.equal(state === 'arrived', findRoute(world, position, goal, { within }).status === 'found')
      if (state !== 'arrived') return
      assert.ok(distanceBetween(end, goal) <= within && lineOfSight(world, end, goal))
      across += Number(findRoute(world, position, goal).status !== 'found')
    })
    if (!IS_QUICK) assert.ok(across > 10)
  })
})

test('a mind learns what lies across a river, and keeps out of it', () => {
  const beliefOf = (seeThrough) => {
    const world = riverWorld('..~~..#./..~~..#./..~~..#.')
    world.defineTerrain({ name: 'river', seeThrough })
    const mind = new Mind(world, { knowledge: 'none' })
    expect(mind.walk(at(0, 0), at(0, 2)).status).toBe('found')
    const believed = [2, 3, 6].map((x) => mind.believedWorld().terrainAt(at(x, 1)))
    expect(mind.walk(at(0, 2), at(5, 1)).status).not.toBe('found')
    return believed
  }
  expect(beliefOf(true)).toEqual(['river', 'river', 'wall'])
  expect(beliefOf(false)).toEqual(['river', 'ground', 'ground'])
})

test("a swarm's sensors find ways, so it goes round a river as round a wall", () => {
  const [byRiver, byWall] = ['..~../..~../.....', '..#../..#../.....'].map((rows) => {
    const swarm = new Swarm(riverWorld(rows), { from: at(1, 0), to: at(3, 0), agents: 3 })
    return { status: swarm.run(), steps: swarm.steps, agents: swarm.agents }
  })
  expect(byRiver.status).toBe('done')
  expect(byRiver).toEqual(byWall)
})
