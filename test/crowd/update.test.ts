import { expect, test } from 'vitest'
import { AGENT_STATES, Crowd, clearanceAt, Mind, World } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { forSeeds } from '../support/random.js'
import { allArrive, crowdOf, DISC, distance, openFloor, times, twoRooms, viewsOf } from './support.js'

const at = (x, y) => ({ x, y })
const run = (crowd, seconds) => times(20 * seconds, () => crowd.step(0.05)).flat()
const lengthOf = (points) => points.slice(1).reduce((sum, point, index) => sum + distance(point, points[index]), 0)

test('a new speed takes effect at once, on the way that the agent has', () => {
  const crowd = crowdOf(twoRooms(2, 2), [{ ...DISC, position: at(-10, 6), goal: at(10, 6) }])
  run(crowd, 1)
  const plan = crowd.planOf(0)
  crowd.update(0, { speed: 5 })
  expect(crowd.planOf(0)).toEqual(plan)
  crowd.step(0.05)
  expect(Math.hypot(...crowd.velocities)).toBeCloseTo(5)
})

test('a body that grows too wide for its door waits, and goes on when it shrinks', () => {
  const crowd = crowdOf(twoRooms(1, 2), [{ ...DISC, position: at(-6, 0), goal: at(8, 0) }])
  run(crowd, 1)
  crowd.update(0, { radius: 0.8 })
  expect(run(crowd, 2)).toEqual([{ type: 'blocked', id: 0 }])
  expect(crowd.agent(0).remaining).toBe(Infinity)
  crowd.update(0, { radius: undefined })
  expect(run(crowd, 10).map(({ type }) => type)).toEqual(['resumed', 'arrived'])
})

test('a body that grows in a closet is not put through its wall', () => {
  const crowd = crowdOf(World.fromRows(['###.....', '#.#.....', '###.....', '........']), [
    { ...DISC, position: at(1, 1) },
  ])
  crowd.update(0, { radius: 0.9 })
  run(crowd, 1)
  expect(crowd.agent(0).position).toEqual(at(1, 1))
})

test('another range is a new goal, and another radius is none', () => {
  const crowd = crowdOf(openFloor(), [{ ...DISC, position: at(0, 0), goal: at(8, 0), within: 5 }])
  expect(run(crowd, 3)).toHaveLength(1)
  crowd.update(0, { radius: 0.6 })
  expect([run(crowd, 1), crowd.agent(0).state]).toEqual([[], 'arrived'])
  crowd.update(0, { within: 1 })
  expect(crowd.agent(0).state).toBe('moving')
  expect(run(crowd, 3)).toEqual([{ type: 'arrived', id: 0 }])
  expect(crowd.agent(0).position.x).toBeCloseTo(7, 1)
})

test('an agent can be taken over by a player, and handed back', () => {
  const crowd = crowdOf(openFloor(), [{ ...DISC, position: at(0, 0), goal: at(8, 0) }])
  run(crowd, 1)
  crowd.update(0, { steered: true })
  expect([run(crowd, 1), crowd.agent(0).state]).toEqual([[], 'idle'])
  crowd.steer(0, at(0, 3))
  run(crowd, 1)
  expect(distance(crowd.agent(0).position, at(2, 3))).toBeLessThan(1e-9)
  expect(crowd.agent(0).heading).toBeCloseTo(Math.PI / 2)
  crowd.update(0, { steered: false, goal: at(-3, 0) })
  expect(allArrive(crowd, 5)).toBe(true)
})

test.each([
  [{ speed: -1, radius: 0.1 }, /speed/],
  [{ speed: 9, radius: 99 }, /fits nowhere/],
  [{ speed: 9, forbid: ['lava'] }, /lava/],
  [{ speed: 9, goal: 'Nowhere' }, /Nowhere/],
  [{ speed: 9, position: at(Number.NaN, 0) }, /position/],
  [{ sped: 9 }, /sped/],
  [{ hold: true, steered: true }, /no hold/],
  [{ layers: [32] }, /layers/],
  [{ priority: 0.5 }, /priority/],
  [{ turnRate: 0 }, /turnRate/],
  [null, /null/],
])('update refuses %j, and changes nothing', (changes, message) => {
  const [crowd, twin] = times(2, () => crowdOf(twoRooms(2, 2), [{ ...DISC, position: at(-10, 6), goal: at(10, 6) }]))
  for (const each of [crowd, twin]) run(each, 1)
  expect(() => crowd.update(0, changes)).toThrow(message)
  expect([run(crowd, 15), viewsOf(crowd)]).toEqual([run(twin, 15), viewsOf(twin)])
})

soak('whatever is changed on the way, all arrive in the end, and stay out of walls', () => {
  forSeeds(12, (random) => {
    const world = twoRooms(3, 2)
    const goalOf = (id) => at(6 + 2 * (id % 3), -6 + 2 * Math.floor(id / 3))
    const crowd = crowdOf(
      world,
      times(12, (id) => ({ ...DISC, position: at(-8 + (id % 4), id - 6), goal: goalOf(id) })),
    )
    const radii = times(12, () => DISC.radius)
    for (let round = 0; round < 60; round++) {
      const id = random.between(0, 11)
      const changes = random.pick([
        { speed: random.pick([0, 1, 4]) },
        { radius: random.pick([0.2, 0.4, 0.7]) },
        { within: random.pick([0, 0.5]) },
        { hold: random.chance(0.5) },
        { species: random.pick([undefined, 'human']), mind: undefined },
        { mind: new Mind(world), species: undefined },
        { priority: random.between(0, 3), layers: random.pick([[0], [1], [0, 1], []]) },
        { acceleration: random.pick([2, undefined]), turnRate: random.pick([2, undefined]) },
      ])
      crowd.update(id, changes)
      radii[id] = changes.radius ?? radii[id]
      crowd.step(0.25)
      for (const [each, { position }] of viewsOf(crowd).entries())
        expect(clearanceAt(world, position)).toBeGreaterThan(radii[each] - 1e-6)
    }
    for (const id of crowd.ids) crowd.update(id, { hold: false, speed: 2 })
    expect(allArrive(crowd, 90)).toBe(true)
    for (const [id, { position }] of viewsOf(crowd).entries()) expect(distance(position, goalOf(id))).toBeLessThan(0.51)
  })
})

test('the plan is the line of its center, and what remains is about as long', () => {
  const world = twoRooms(2, 2)
  for (const side of [1, -1]) {
    const crowd = crowdOf(world, [{ ...DISC, position: at(-3, 6 * side), goal: at(6, 6 * side) }])
    crowd.step(0.05)
    const plan = crowd.planOf(0)
    expect([plan[0], plan.at(-1)]).toEqual([crowd.agent(0).position, at(6, 6 * side)])
    for (const point of plan) expect(clearanceAt(world, point)).toBeGreaterThan(0.3)
    expect(crowd.agent(0).remaining / lengthOf(plan)).toBeCloseTo(0.95, 1)
    allArrive(crowd, 20)
    expect([crowd.agent(0).remaining, crowd.planOf(0)]).toEqual([0, [crowd.agent(0).position]])
    expect(Math.sign(crowd.agent(0).heading)).toBe(side)
  }
})

test('a link has its events and its progress, and the arrays follow', () => {
  const world = World.fromFloors({ low: World.fromRows(['......']), high: World.fromRows(['......']) })
  const [from, to, goal] = [
    { ...at(3, 0), floor: 'low' },
    { ...at(3, 0), floor: 'high' },
    { ...at(0, 0), floor: 'high' },
  ]
  const link = world.addLink({ kind: 'stairs', from, to, cost: 4 })
  const crowd = crowdOf(world, [{ ...DISC, position: { ...at(0, 0), floor: 'low' }, goal, speeds: { stairs: 0.5 } }])
  expect(run(crowd, 3)).toEqual([{ type: 'link-entered', id: 0, link }])
  expect(crowd.agent(0).link).toMatchObject({ id: link, kind: 'stairs', to, progress: expect.closeTo(0.47, 1) })
  expect(crowd.planOf(0).slice(1)).toEqual([to, goal])
  expect([crowd.floors[0], AGENT_STATES[crowd.states[0]]]).toEqual([0, 'moving'])
  expect(run(crowd, 5).map(({ type }) => type)).toEqual(['link-left', 'arrived'])
  expect([crowd.floors[0], AGENT_STATES[crowd.states[0]], crowd.agent(0).link]).toEqual([1, 'arrived', undefined])
})

test("each team keeps to its own door, also after it changes sides, and the crowd's ban holds for all", () => {
  const rows = ['....r....', '....#....', '....~....', '....#....', '....b....']
  const world = World.fromRows(rows, { legend: { r: { name: 'red' }, b: { name: 'blue' }, '~': { name: 'moat' } } })
  const crowd = new Crowd(world, { forbid: ['moat'] })
  const forbid = ['blue']
  const trip = { ...DISC, position: at(0, 2), goal: at(8, 2), costs: { moat: 1 } }
  const ids = [crowd.add({ ...trip, forbid }), crowd.add({ ...trip, forbid }), crowd.add({ ...trip, forbid: ['red'] })]
  forbid.pop()
  crowd.step(0.05)
  crowd.update(ids[0], { speed: 3 })
  crowd.update(ids[1], { forbid: ['red'] })
  const trodden = ids.map(() => new Set())
  const note = () => viewsOf(crowd).map(({ position }, id) => trodden[id].add(world.terrainAt(position)))
  expect(allArrive(crowd, 20, note)).toBe(true)
  expect(trodden.map((names) => [...names].join())).toEqual(['ground,red', 'ground,blue', 'ground,blue'])
})

test('speeds set the pace, and costs do not', () => {
  const world = World.fromRows(['mmmmmmmmm'], { legend: { m: { name: 'mud' } } })
  const paceWith = (rules) => {
    const crowd = crowdOf(world, [{ ...DISC, position: at(0, 0), goal: at(8, 0), ...rules }])
    run(crowd, 1)
    return crowd.agent(0).velocity.x
  }
  expect(paceWith({ speeds: { mud: 0.25 } })).toBeCloseTo(0.5)
  expect(paceWith({ costs: { mud: 4 } })).toBeCloseTo(2)
  expect(() => crowdOf(world, [{ position: at(0, 0), mind: new Mind(world), forbid: ['mud'] }])).toThrow(/own way/)
})

test('one that holds is pushed by nobody, and goes on when it is let go', () => {
  const guard = { ...DISC, position: at(1, 0), goal: at(8, 5), hold: true }
  const crowd = crowdOf(twoRooms(1, 2), [
    guard,
    { ...DISC, position: at(-3, 0), goal: at(8, 0) },
    { ...DISC, position: at(4, 0), steered: true },
  ])
  crowd.steer(2, at(-2, 0))
  run(crowd, 8)
  expect(crowd.agent(0).position).toEqual(at(1, 0))
  expect(crowd.agent(1).state).toBe('waiting')
  expect(crowd.agent(2).position.x).toBeGreaterThan(1.7)
  crowd.remove(2)
  crowd.update(0, { hold: false })
  expect(allArrive(crowd, 20)).toBe(true)
})

test('bodies with no layer in common pass through each other', () => {
  const ghost = { ...DISC, position: at(-3, 0), goal: at(5, 0), layers: [1] }
  const crowd = crowdOf(twoRooms(1, 2), [ghost, { ...DISC, position: at(1, 0), hold: true, layers: [0, 2] }])
  expect(run(crowd, 4.2)).toEqual([{ type: 'arrived', id: 0 }])
})

test.each([0, 1])('in a passage for one, the higher priority does not back out: %i', (first) => {
  const trips = [
    { position: at(1, 0), goal: at(14, 0) },
    { position: at(7, 0), goal: at(-6, 0) },
  ]
  const crowd = crowdOf(
    twoRooms(1, 8),
    trips.map((trip, id) => ({ ...DISC, ...trip, priority: +(id === first) })),
  )
  const arrivals = run(crowd, 40).filter(({ type }) => type === 'arrived')
  expect(arrivals.map(({ id }) => id)).toEqual([first, 1 - first])
})

test('a vehicle keeps to its limits, never counts as blocked, and stops on its goal', () => {
  const limits = { acceleration: 1, turnRate: 1 }
  for (const goal of [at(-8, 5), at(-3, 5.5), at(8, 6)]) {
    const crowd = crowdOf(twoRooms(3, 2), [{ ...DISC, ...limits, position: at(-3, 5), goal }])
    let before = crowd.agent(0)
    const types = []
    for (let step = 0; step < 600; step++) {
      types.push(...crowd.step(0.05).map(({ type }) => type))
      const view = crowd.agent(0)
      expect(Math.cos(view.heading - before.heading)).toBeGreaterThan(Math.cos(0.0501))
      expect(distance(view.velocity, at(0, 0)) - distance(before.velocity, at(0, 0))).toBeLessThan(0.0501)
      before = view
    }
    expect(types).toEqual(['arrived'])
    expect(distance(before.position, goal)).toBeLessThan(0.1)
  }
})
