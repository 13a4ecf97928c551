/** Corners in which the features once disagreed with each other. */
import { expect, test } from 'vitest'
import { Crowd, Explorers, findRoute, Mind, Swarm, Walkers, World } from '../../src/index.js'

const at = (x: number, y: number, floor?: string) => ({ x, y, ...(floor && { floor }) })

function after(group: Crowd | Walkers | Explorers, agent: object, seconds = 15) {
  const id = group.add(agent as never)
  group.step(seconds)
  return group.agent(id)
}

function building(stairsAt = at(1, 1, 'high')): World {
  const floor = World.fromRows(['.....', '.....', '.....'])
  const world = World.fromFloors({ low: floor, high: floor })
  world.addLink({ kind: 'stairs', from: at(1, 1, 'low'), to: stairsAt })
  return world
}

test.each([
  ['in the wall between two rooms, from the left', ['....#....'], at(0, 0), at(4, 0), 'arrived'],
  ['in the wall between two rooms, from the right', ['....#....'], at(8, 0), at(4, 0), 'arrived'],
  ['deep in a wall', ['....###'], at(0, 0), at(5, 0), 'waiting'],
  ['off the map', ['.....'], at(0, 0), at(5, 0), 'waiting'],
])('with within, all treat a goal %s as findRoute does', (_, rows, position, goal, state) => {
  const world = World.fromRows(rows)
  expect(findRoute(world, position, goal, { within: 2 }).status).toBe(state === 'arrived' ? 'found' : 'unreachable')
  for (const Group of [Crowd, Walkers, Explorers])
    expect(after(new Group(world), { position, goal, within: 2 }).state).toBe(state)
  expect(after(new Crowd(world), { position, goal, within: 2, mind: new Mind(world) }).state).toBe(state)
})

test('an explorer does not stop behind a thin wall that it has yet to sense', () => {
  const world = World.fromRows(['..', '..', '..', '..'], { cellSize: 32, yAxis: 'up' })
  const walls = [
    [at(16, 48), at(16, 16)],
    [at(16, 16), at(48, 16)],
    [at(16, 112), at(16, 80)],
    [at(16, 48), at(48, 48)],
  ]
  for (const [a, b] of walls) world.setBoundary(a, b, 'wall')
  expect(
    after(new Explorers(world), { position: at(48, 112), goal: at(16, 16), within: 100, sensor: 'touch' }).state,
  ).toBe('waiting')
})

test.each([{}, { species: 'human' }])(
  'a body %o whose way runs along the line of a wall gets past its corner',
  (body) => {
    const world = World.fromRows(['.......', '...#...', '.......'], { cellSize: 1 })
    for (const y of [1, 2])
      expect(after(new Crowd(world), { position: at(1, y), goal: at(6, y), ...body }, 6).state).toBe('arrived')
  },
)

test('a crowd keeps off the links that it forbids or prices too high', () => {
  const world = building()
  const agent = { position: at(0, 1, 'low'), goal: at(0, 1, 'high') }
  expect(after(new Crowd(world, { forbid: ['stairs'] }), agent).state).toBe('waiting')
  world.addLink({ kind: 'lift', from: at(4, 1, 'low'), to: at(4, 1, 'high') })
  expect(after(new Crowd(world), agent, 3).state).toBe('arrived')
  expect(after(new Crowd(world, { costs: { stairs: 50 } }), agent, 2).position.x).toBeGreaterThan(2)
  expect(() => new Crowd(world, { forbid: ['lava'] })).toThrow(/lava/)
  expect(() => new Crowd(world, { forbid: ['stairs'] }).add({ ...agent, mind: new Mind(world) })).toThrow(
    /chooses its own way/,
  )
})

test("a crowd's costs change neither a species' pace nor what it can enter", () => {
  const world = World.fromRows(['..~..'], { legend: { '~': { name: 'duct', height: 0.5 } } })
  const agent = { position: at(0, 0), goal: at(4, 0) }
  expect(after(new Crowd(world, { costs: { duct: 1 } }), { ...agent, species: 'human' }).state).toBe('waiting')
  const [priced, plain] = [{ costs: { ground: 9, duct: 9 } }, {}].map((options) =>
    after(new Crowd(world, options), { ...agent, species: 'cat' }, 1),
  )
  expect(priced.position.x).toBeCloseTo(plain.position.x)
})

test.each([
  ['any-angle', 0.3, at(1, -0.4, 'high')],
  ['diagonal', 0.7, at(1, 0, 'high')],
] as const)('with %s movement, a link whose end is too near a wall is named', (movement, radius, end) => {
  const route = findRoute(building(end), at(3, 1, 'low'), at(3, 1, 'high'), { movement, radius })
  expect(route.reason).toBe('too-narrow')
  expect(route.message).toContain(`Link 0 (stairs) ends at (1, ${end.y}) on floor "high"`)
})

test('a swarm that only a link would take to its goal says so', () => {
  const world = World.fromRows(['..#..'])
  world.addLink({ kind: 'door', from: at(1, 0), to: at(3, 0) })
  const swarm = new Swarm(world, { from: at(0, 0), to: at(4, 0), agents: 1 })
  swarm.run()
  expect(swarm.route.message).toMatch(/takes no links/)
})
