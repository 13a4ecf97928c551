import { describe, expect, test } from 'vitest'
import { directions, findRoute, flowField, routeCells, Walkers, World } from '../../src/index.js'
import { at, errorOf, trace, worldOf } from '../support/ascii.js'
import { scene, statesOf, stepsToSettle, trackOf, viewsOf } from './support.js'

const openWorld = (columns, rows) => World.fromCallback({ columns, rows }, () => 'ground')
const trackText = (...given) => trace({ points: trackOf(...given) })

describe('one walker', () => {
  test('makes one move a step, and tells of its arrival once', () => {
    const { walkers } = scene('a.A')
    expect(walkers.step()).toEqual([])
    expect(walkers.agent(0)).toMatchObject({ position: at(1, 0), velocity: at(1, 0), state: 'moving' })
    expect(walkers.step(5)).toEqual([{ type: 'arrived', id: 0 }])
    expect(walkers.agent(0)).toMatchObject({ position: at(2, 0), velocity: at(0, 0), state: 'arrived' })
    expect([walkers.time, walkers.count, ...walkers.positions]).toEqual([6, 1, 2, 0])
  })

  test('stays while its goal moves about within reach, and follows when it leaves', () => {
    const walkers = new Walkers(openWorld(12, 1))
    const id = walkers.add({ position: at(0, 0), within: 2 })
    const eventsOfChase = (xs) =>
      xs.flatMap((x) => {
        walkers.setGoal(id, at(x, 0))
        return walkers.step()
      })
    expect(eventsOfChase([1, 1.1, 1.1, 2])).toEqual(Array(3).fill({ type: 'arrived', id }))
    expect(walkers.agent(id).position).toEqual(at(0, 0))
    expect(eventsOfChase([4, 4, 4])).toEqual([{ type: 'arrived', id }])
    expect(walkers.agent(id).position).toEqual(at(2, 0))
  })

  test.each([
    ['another point of its cell', at(2.2, 0)],
    ['a list that holds its cell', [at(0, 0), at(2, 0)]],
  ])('arrives anew, and only once, when its new goal is %s', (_, goal) => {
    const { walkers } = scene('a.A')
    walkers.step(2)
    const eventsOfOrder = () => {
      walkers.setGoal(0, goal)
      expect(walkers.agent(0)).toMatchObject({ position: at(2, 0), state: 'arrived' })
      return walkers.step(3)
    }
    expect([eventsOfOrder(), eventsOfOrder()]).toEqual([[{ type: 'arrived', id: 0 }], []])
  })

  test.each([1, 10, 60])('keeps its speed beside others, in %i frames a second', (frames) => {
    const walkers = new Walkers(openWorld(40, 3))
    for (const [y, speed] of [3, 0.7, 1].entries()) walkers.add({ position: at(0, y), goal: at(39, y), speed })
    walkers.step(0)
    for (let frame = 0; frame < 10 * frames; frame++) walkers.step(1 / frames)
    expect([...walkers.positions]).toEqual([30, 0, 7, 1, 10, 2])
  })

  test('goes round costly ground, and to the nearest of several goals', () => {
    expect(trackText(scene('a~~A/....').walkers)).toBe('0,0 0,1 1,1 2,1 3,1 3,0')
    expect(trackText(scene('...a..', {}, { a: { goal: [at(0, 0), at(5, 0)] } }).walkers)).toBe('3,0 4,0 5,0')
  })

  test('crosses ground that costs nothing', () => {
    expect(stepsToSettle(scene('a..../...../....A', { costs: { ground: 0 } }).walkers)).toBe(6)
  })

  test('stops within a distance of a blocked goal', () => {
    expect(trackText(scene('a....#', {}, { a: { goal: at(5, 0), within: 2 } }).walkers)).toBe('0,0 1,0 2,0 3,0')
  })

  test('waits at a shut door, and goes on when it opens', () => {
    const { world, walkers } = scene('a...A')
    walkers.step()
    world.setTerrain(at(3, 0), 'wall')
    expect(walkers.step(3)).toEqual([{ type: 'blocked', id: 0 }])
    expect(walkers.agent(0)).toMatchObject({ position: at(1, 0), velocity: at(0, 0), state: 'waiting' })
    world.setTerrain(at(3, 0), 'ground')
    expect(walkers.step(3).map(({ type }) => type)).toEqual(['resumed', 'arrived'])
  })

  test('takes a new goal, a new position, or no goal', () => {
    const { world, walkers } = scene('a.....A')
    world.addPlace('Well', at(2, 0))
    walkers.setGoal(0, 'Well')
    expect(walkers.step(2)).toEqual([{ type: 'arrived', id: 0 }])
    walkers.setGoal(0, 'Well')
    expect(walkers.step()).toEqual([])
    walkers.setPosition(0, at(6, 0))
    walkers.step()
    walkers.setGoal(0, undefined)
    walkers.step(3)
    expect(walkers.agent(0)).toMatchObject({ position: at(5, 0), state: 'idle' })
  })

  test('has a z in voxels', () => {
    const walkers = new Walkers(World.fromVoxels(['..\n..', '..\n..']))
    walkers.add({ position: at(0, 0), goal: { x: 1, y: 1, z: 1 } })
    walkers.step()
    expect([...walkers.positions]).toEqual([1, 1, 1])
  })
})

describe('giving way', () => {
  test.each([
    ['along one line', '....../aB..Ab/......'],
    ['in a corridor with one niche', 'aB.....Ab/###.#####'],
    ['out of a dead end', '..####/a.B.bA/..####'],
    ['into a dead end in the wrong order', '..#####/ba...AB/..#####'],
    ['past one who has no goal', '..####/a..b.A/..####'],
    ['at a junction', '###a###/###B###/cD...Cd/###A###/###b###'],
    ['three in a dead end', '...######/...abcCBA/...######'],
  ])('walkers pass each other %s', (_, rows) => {
    for (let seed = 1; seed <= 4; seed++) {
      expect(stepsToSettle(scene(rows, { seed }).walkers)).toBeLessThan(60)
      expect(stepsToSettle(scene(rows, { seed }, { a: { speed: 0.37 } }).walkers)).toBeLessThan(160)
    }
  })

  test('two who cannot pass stand still, until there is room', () => {
    const { world, walkers } = scene('aB...Ab/#######')
    walkers.step(10)
    const { positions } = walkers
    for (let step = 0; step < 5; step++) expect([walkers.step(), walkers.positions]).toEqual([[], positions])
    expect(statesOf(walkers)).toEqual(['waiting', 'waiting'])
    world.setTerrain(at(3, 1), 'ground')
    expect(stepsToSettle(walkers)).toBeLessThan(20)
  })

  test('a fast walker overtakes a slow one', () => {
    const { walkers } = scene('ab.........BA/.............', {}, { b: { speed: 0.4 } })
    expect(trackOf(walkers).length).toBeLessThan(20)
  })

  test('those with one goal gather round it and come to rest', () => {
    const walkers = new Walkers(openWorld(9, 9))
    for (let count = 0; count < 12; count++) walkers.add({ position: at(0, 0), goal: at(6, 6) })
    expect(walkers.step(60).filter(({ type }) => type === 'arrived')).toHaveLength(1)
    const { positions } = walkers
    for (let step = 0; step < 20; step++) expect([walkers.step(), walkers.positions]).toEqual([[], positions])
  })

  test('those with one goal queue at a door, and nobody is pushed back', () => {
    const world = worldOf('....#..../....#..../........./....#..../....#....')
    const walkers = new Walkers(world)
    const goal = at(8, 2)
    const field = flowField(world, goal)
    for (let count = 0; count < 14; count++) walkers.add({ position: at(0, 0), goal })
    const costs = () => viewsOf(walkers).map(({ position }) => field.costAt(position))
    while (walkers.count > 0 && walkers.time < 30) {
      const before = costs()
      const events = walkers.step()
      expect(costs().filter((cost, at) => cost > before[at])).toEqual([])
      for (const { type, id } of events) if (type === 'arrived') walkers.remove(id)
    }
    expect(walkers.count).toBe(0)
  })

  test('those with one goal in the mouth of a passage do not keep each other out', () => {
    for (let seed = 1; seed <= 4; seed++) {
      const walkers = new Walkers(worldOf('...###../......../...###..'), { seed })
      for (let count = 0; count < 6; count++) walkers.add({ position: at(0, 1), goal: at(3, 1) })
      while (walkers.count > 0 && walkers.time < 15)
        for (const { type, id } of walkers.step()) if (type === 'arrived') walkers.remove(id)
      expect(walkers.count).toBe(0)
    }
  })

  test('those who have arrived make room within their goal', () => {
    const walkers = new Walkers(worldOf('..........'))
    for (let x = 0; x < 3; x++) walkers.add({ position: at(x, 0), goal: at(9, 0), within: 2 })
    expect(stepsToSettle(walkers)).toBe(7)
  })

  test('one whose nearest goal is taken goes to another', () => {
    const goal = [at(2, 0), at(6, 1)]
    const { walkers } = scene('ab...../.......', {}, { a: { goal }, b: { goal } })
    expect(stepsToSettle(walkers)).toBeLessThan(15)
  })

  test('a queue of any length moves as one', () => {
    const walkers = new Walkers(openWorld(12_002, 1))
    for (let x = 0; x < 12_000; x++) walkers.add({ position: at(x, 0), goal: x === 0 ? at(1, 0) : undefined })
    walkers.step()
    expect(walkers.agent(11_999).position).toEqual(at(12_000, 0))
  })
})

describe('room', () => {
  test('walkers added on one spot, in a wall or off the map get the nearest cells', () => {
    const walkers = new Walkers(worldOf('#...#.'))
    for (const x of [-5, 0, 1, 1]) walkers.add({ position: at(x, 0) })
    expect(viewsOf(walkers).map(({ position }) => position.x)).toEqual([1, 2, 3, 5])
    expect(errorOf(() => walkers.add({ position: at(1, 0) })).message).toMatch(/No cell is vacant/)
  })

  test('one on whom a wall is built steps out as soon as a cell is vacant', () => {
    const { world, walkers } = scene('ab')
    world.setTerrain(at(0, 0), 'wall')
    walkers.step()
    walkers.remove(1)
    expect(walkers.agent(0).position).toEqual(at(1, 0))
  })

  test.each([
    ['against', 4],
    ['over', 5],
  ])('a house built %s a wall leaves a walker on its own side of that', (_, right) => {
    const { world, walkers } = scene('.....#../.....#../....a#../.....#../.....#../........')
    world.fillTerrain(at(1, 0), at(right, 4), 'wall')
    // Another query brings the shared cells up to date first.
    findRoute(world, at(0, 0), at(7, 0))
    expect(walkers.agent(0).position).toEqual(at(4, 5))
  })

  test('one whose whole room is built over waits in the wall until some of it is dug out', () => {
    const { world, walkers } = scene('..a#.A')
    world.fillTerrain(at(0, 0), at(2, 0), 'wall')
    walkers.step()
    world.setTerrain(at(4, 0), 'wall')
    walkers.step()
    expect(walkers.agent(0)).toMatchObject({ position: at(2, 0), state: 'waiting' })
    world.setTerrain(at(0, 0), 'ground')
    expect(walkers.agent(0).position).toEqual(at(0, 0))
  })
})

describe('fixed directions', () => {
  const forward = (distance) => ({ kind: 'forward', distance })
  const turn = (side, degrees = 90) => ({ kind: 'turn', side, degrees })

  test('are followed to the letter, also there and back', () => {
    const steps = [forward(2), turn('right'), forward(1), turn('left', 180), forward(1), turn('left'), forward(2)]
    const { walkers } = scene('a~./...', {}, { a: { directions: steps } })
    expect(trackText(walkers)).toBe('0,0 1,0 2,0 2,1 2,0 1,0 0,0')
  })

  test('make a walker wait at a wall, and at the edge of the map', () => {
    const { world, walkers } = scene('a.#./....', {}, { a: { directions: [forward(1e300)] } })
    expect(walkers.step(9)).toEqual([{ type: 'blocked', id: 0 }])
    world.setTerrain(at(2, 0), 'ground')
    expect(walkers.step(9).map(({ type }) => type)).toEqual(['resumed', 'blocked'])
    expect(walkers.agent(0).position).toEqual(at(3, 0))
  })

  test('do not keep two from passing', () => {
    const back = [{ kind: 'start', heading: 180 }, forward(6)]
    const { walkers } = scene('a.....b/##.####', {}, { a: { directions: [forward(6)] }, b: { directions: back } })
    expect(stepsToSettle(walkers)).toBeLessThan(30)
    expect([...walkers.positions]).toEqual([6, 0, 0, 0])
  })

  test.each([0, 0.4])('can come from a route at any angle, of radius %f', (radius) => {
    const world = worldOf('......../.####.../....#.../....#...')
    const route = findRoute(world, at(3, 3), at(6, 3), { movement: 'any-angle', radius })
    const walkers = new Walkers(world, { movement: 'orthogonal' })
    walkers.add({ position: at(3, 3), directions: directions(world, route) })
    const track = trackOf(walkers, 0, 40)
    expect(track.at(-1)).toEqual(at(6, 3))
    expect(track.length).toBeLessThan(1.5 * routeCells(world, route).length)
  })
})

test('wandering lengthens the way as the dial turns, by a bounded amount, and differs by seed', () => {
  const tracksAt = (wander) =>
    [1, 2, 3, 4, 5, 6].map((seed) => {
      const walkers = new Walkers(openWorld(41, 15), { seed, movement: 'orthogonal' })
      walkers.add({ position: at(0, 7), goal: at(40, 7), wander })
      return trackOf(walkers)
    })
  const tracks = [0, 0.3, 1].map(tracksAt)
  const [none, some, most] = tracks.map((group) => group.flat().length / group.length - 1)
  expect(none).toBe(40)
  expect(some).toBeGreaterThan(1.1 * none)
  expect(most).toBeGreaterThan(1.3 * some)
  for (const track of tracks[2]) expect(track.length - 1).toBeLessThanOrEqual(4 * 40)
  expect(tracks[2][0]).not.toEqual(tracks[2][1])
})

test.each([
  [(walkers) => walkers.add({ position: at(Number.NaN, 0) }), 'invalid-point'],
  [(walkers) => walkers.add({ position: at(0, 0), goal: 'Nowhere' }), 'unknown-place'],
  [(walkers) => walkers.add({ position: at(0, 0), radius: 1 }), 'unknown-option'],
  [(walkers) => walkers.add({ position: at(0, 0), speed: 0 }), 'invalid-option'],
  [(walkers) => walkers.add({ position: at(0, 0), speed: 1e9 }), 'invalid-option'],
  [(walkers) => walkers.add({ position: at(0, 0), wander: 2 }), 'invalid-option'],
  [(walkers) => walkers.add({ position: at(0, 0), goal: at(1, 0), directions: [] }), 'invalid-option'],
  [(walkers) => walkers.add({ position: at(0, 0), directions: [{ kind: 'hop' }] }), 'invalid-option'],
  [(walkers) => walkers.add({ position: at(0, 0), directions: [{ kind: 'forward' }] }), 'invalid-option'],
  [(walkers) => walkers.setGoal(0, [at(1, 0), null]), 'invalid-point'],
  [(walkers) => walkers.setPosition(0, 'Nowhere'), 'unknown-place'],
  [(walkers) => walkers.remove(7), 'unknown-agent'],
  [(walkers) => walkers.step(-1), 'invalid-option'],
  [({ world }) => new Walkers(world, { movement: 'any-angle' }), 'unsupported'],
  [() => new Walkers({}), 'invalid-argument'],
])('misuse %# is refused and changes nothing', (misuse, code) => {
  const { walkers } = scene('a..A')
  expect(errorOf(() => misuse(walkers))).toMatchObject({ name: 'WayfolkError', code })
  expect([walkers.count, stepsToSettle(walkers), walkers.add({ position: at(0, 0) })]).toEqual([1, 3, 1])
})
