import { describe, expect, test } from 'vitest'
import { Mind, World } from '../../src/index.js'
import { at, worldOf } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { allArrive, box, crowdOf, DISC, distance, openFloor, times, twoRooms, viewsOf } from './support.js'

const typesOf = (events, id) => events.filter((event) => event.id === id).map(({ type }) => type)
const GUARDS = [{ steered: true }, { speed: 0 }]

describe.each(GUARDS)('bodies with %o', (guard) => {
  const guardAt = (x, y) => ({ ...guard, radius: 0.45, position: at(x, y) })
  const twoDoors = () => worldOf('...#.../......./...#.../...#.../...#.../...#.../......./...#...')

  test('are gone round where they stand side by side', () => {
    const crowd = crowdOf(openFloor(), [
      ...times(9, (row) => guardAt(0, row - 4)),
      { ...DISC, position: at(-8, 0.2), goal: at(8, 0.2) },
    ])
    expect(typesOf(crowd.step(11), 9)).toEqual(['arrived'])
  })

  test.each(['disc', 'mind'])('send a %s to the other door', (kind) => {
    const world = twoDoors()
    const body = kind === 'mind' ? { mind: new Mind(world), speed: 2 } : DISC
    const crowd = crowdOf(world, [guardAt(3, 1), { ...body, position: at(0, 1), goal: at(6, 1) }])
    crowd.step(16)
    expect([crowd.agent(0).position, crowd.agent(1).state]).toEqual([at(3, 1), 'arrived'])
  })

  test('do so for one whose goal moves in every frame', () => {
    const crowd = crowdOf(twoDoors(), [guardAt(3, 1), { ...DISC, position: at(0, 1), within: 0.5 }])
    for (let frame = 0; frame < 500; frame++) {
      crowd.setGoal(1, at(6, 1 + Math.sin(frame / 30) / 2))
      crowd.step(1 / 30)
    }
    expect(distance(crowd.agent(1).position, at(6, 1))).toBeLessThan(1.1)
  })

  test('hold a gate, and those who wait go on when one leaves', () => {
    const attackers = times(6, (row) => ({ ...DISC, position: at(0, row), goal: at(6, row) }))
    const crowd = crowdOf(twoDoors(), [guardAt(3, 1), guardAt(3, 6), ...attackers])
    expect(typesOf(crowd.step(20), 2).at(-1)).toBe('blocked')
    crowd.step(10)
    for (const { state, position, velocity } of viewsOf(crowd).slice(2))
      expect([state, position.x < 3, Math.hypot(velocity.x, velocity.y) < 1e-3]).toEqual(['waiting', true, true])
    crowd.remove(1)
    expect(typesOf(crowd.step(30), 2).at(-1)).toBe('arrived')
  })

  test('on one flight of stairs send it by the other', () => {
    const world = World.fromFloors({ low: worldOf('.......'), high: worldOf('.......') })
    const on = (floor, x) => ({ x, y: 0, floor })
    for (const x of [0, 6]) world.addLink({ kind: 'stairs', from: on('low', x), to: on('high', x) })
    const crowd = crowdOf(world, [
      { ...guard, radius: 0.45, position: on('low', 5) },
      { ...DISC, position: on('low', 3.5), goal: on('high', 6) },
    ])
    crowd.step(15)
    expect(crowd.agent(1)).toMatchObject({ state: 'arrived', position: { floor: 'high' } })
  })
})

describe.each([
  ['two walls', 0],
  ['a wall and a post', 1],
  ['two posts', 2],
])('beside a guarded door, a gap between %s', (_, posts) => {
  /** Whether a body 0.8 wide arrives, and whether it has gone by the open door that is far down the wall. */
  function tripPast(gap) {
    const end = 1 + posts + gap
    const obstacles = [box(9, 0, 11, 1), box(10, end, 10.3, 4.5), box(10, 5.5, 10.3, 12)]
    const crowd = crowdOf(World.fromPolygons(box(0, 0, 20, 14), { obstacles }), [
      { ...DISC, position: at(5, 2.3), goal: at(15, 5) },
      ...[5, end - 0.5, 1.5].slice(0, 1 + posts).map((y) => ({ speed: 0, radius: 0.5, position: at(10.15, y) })),
    ])
    let wentRound = false
    while (crowd.time < 30 && crowd.agent(0).state !== 'arrived') {
      crowd.step(0.25)
      wentRound ||= crowd.agent(0).position.y > 12
    }
    return [crowd.agent(0).state, wentRound]
  }

  test('is taken if it is exactly as wide as the body', () => expect(tripPast(0.8)).toEqual(['arrived', false]))
  test('is not if it is a hair narrower', () => expect(tripPast(0.7997)).toEqual(['arrived', true]))
})

describe('past a guard in the only gate', () => {
  const on = (floor, x, y = 1) => ({ x, y, floor })
  const guardOn = (floor, x) => ({ speed: 0, radius: 0.45, position: on(floor, x) })
  function house(...stairs) {
    const rows = '....#..../........./....#....'
    const world = World.fromFloors({ low: worldOf(rows), high: worldOf(rows) })
    for (const x of stairs) world.addLink({ kind: 'stairs', from: on('low', x, 0), to: on('high', x, 0) })
    return world
  }
  const walker = (goal) => ({ ...DISC, position: on('low', 2), goal })

  test.each([
    ['over another floor', 'low', on('low', 6)],
    ['back down and up other stairs', 'high', on('high', 5.5)],
  ])('it goes %s', (_, floor, goal) => {
    const crowd = crowdOf(house(1, 8), [guardOn(floor, 4), walker(goal)])
    crowd.step(40)
    expect(crowd.agent(1)).toMatchObject({ state: 'arrived', position: { floor: goal.floor } })
  })

  test('it takes another of its goals, upstairs', () => {
    const crowd = crowdOf(house(0), [guardOn('low', 4), walker([on('low', 6), on('high', 8)])])
    crowd.step(30)
    expect(crowd.agent(1)).toMatchObject({ state: 'arrived', position: { floor: 'high' } })
  })

  test('it takes a link that is added while it waits', () => {
    const crowd = crowdOf(house(), [guardOn('low', 4), walker(on('low', 6))])
    expect(typesOf(crowd.step(15), 1)).toEqual(['blocked'])
    crowd.world.addLink({ kind: 'teleport', from: on('low', 0), to: on('low', 8) })
    expect(typesOf(crowd.step(15), 1)).toEqual(['resumed', 'link-entered', 'link-left', 'arrived'])
  })
})

test('those who share a list of beds take one each', () => {
  const beds = times(4, (bed) => at(5 * bed - 5, 8))
  const crowd = crowdOf(
    openFloor(),
    times(4, (id) => ({ ...DISC, position: at(-9, id), goal: beds, within: 0.2 })),
  )
  expect(allArrive(crowd, 60)).toBe(true)
})

test('nobody is pushed through a one-way step, either way', () => {
  for (const ends of [
    [at(3, 0), at(4, 0)],
    [at(4, 0), at(3, 0)],
  ]) {
    const world = worldOf('......')
    world.setBoundary(...ends, 'one-way')
    const crowd = crowdOf(world, [
      { ...DISC, position: at(3, 0) },
      { ...DISC, position: at(0, 0), goal: at(3.3, 0) },
    ])
    crowd.step(4)
    expect(crowd.agent(0).position.x).toBeLessThanOrEqual(3.5)
  }
})

test('one who wades through deep mud is not waiting', () => {
  const world = World.fromRows(['~~~'], { legend: { '~': { name: 'bog', cost: 30 } } })
  const crowd = crowdOf(world, [{ species: 'human', position: at(0, 0), goal: at(2, 0) }])
  expect(typesOf(crowd.step(60), 0)).toEqual(['arrived'])
})

soak('a throng takes the free door too', () => {
  const obstacles = [box(10, 0, 10.2, 4), box(10, 5, 10.2, 10), box(10, 11, 10.2, 14)]
  const crowd = crowdOf(
    World.fromPolygons(box(0, 0, 20, 14), { obstacles }),
    times(60, (id) => ({ species: 'human', position: at(4 + 0.6 * (id % 8), 2 + 0.6 * (id >> 3)), goal: at(19, 4) })),
  )
  const doors = [0, 0]
  while (crowd.count > 0 && crowd.time < 40) {
    crowd.step(0.1)
    for (const id of crowd.ids.slice()) {
      const { x, y } = crowd.agent(id).position
      if (x < 10.2) continue
      doors[+(y > 7)]++
      crowd.remove(id)
    }
  }
  expect(doors[0] + doors[1]).toBe(60)
  expect(Math.min(...doors)).toBeGreaterThan(10)
})

describe('in single file', () => {
  const trips = (rows, ...ends) =>
    crowdOf(
      worldOf(rows),
      ends.map(([x, y, goalX, goalY]) => ({ ...DISC, position: at(x, y), goal: at(goalX, goalY) })),
    )

  test('one steps into a niche', () => {
    expect(allArrive(trips('#####.#/.......', [0, 1, 6, 1], [6, 1, 0, 1]), 30)).toBe(true)
  })

  soak('two crowds take a long passage one after the other', () => {
    const rows = times(9, (y) => `${'.'.repeat(9)}${(y === 4 ? '.' : '#').repeat(10)}${'.'.repeat(9)}`)
    const ends = times(14, (id) => [1.2 * Math.floor(id / 7), 1 + (id % 7)])
    const crowd = trips(
      rows.join('/'),
      ...ends.flatMap(([x, y]) => [
        [x, y, 27 - x, y],
        [27 - x, y, x, y],
      ]),
    )
    const passed = new Set()
    const note = () => {
      for (const [id, { position }] of viewsOf(crowd).entries())
        if (id % 2 === 0 ? position.x > 19 : position.x < 8) passed.add(id)
    }
    expect(allArrive(crowd, 150, note, 0.2)).toBe(true)
    const turns = [...passed].filter((id, place, ids) => place > 0 && id % 2 !== ids[place - 1] % 2)
    expect(turns).toHaveLength(1)
  })

  test('two change places in a dead end', () => {
    expect(allArrive(trips('...####/......./...####', [5, 1, 6, 1], [6, 1, 5, 1]), 40)).toBe(true)
  })

  test('a large body that stands in a door makes way', () => {
    const crowd = crowdOf(twoRooms(2.1, 4), [
      { radius: 1, position: at(2, 0) },
      { radius: 0.1, speed: 2, position: at(-2, 0), goal: at(6, 0) },
    ])
    crowd.step(25)
    expect(crowd.agent(1).state).toBe('arrived')
  })

  test('two that can never pass say so', () => {
    const crowd = trips('.......', [0, 0, 6, 0], [6, 0, 0, 0])
    const events = crowd.step(90)
    expect([0, 1].map((id) => [crowd.agent(id).state, typesOf(events, id).at(-1)])).toEqual(
      times(2, () => ['waiting', 'blocked']),
    )
  })
})

describe('arrived', () => {
  test('ends while a body is pushed off its goal, and is announced once', () => {
    const crowd = crowdOf(openFloor(), [
      { ...DISC, position: at(0, 0), goal: at(0, 0) },
      { ...DISC, position: at(-3, 0.1), steered: true },
    ])
    crowd.steer(1, at(2, 0))
    const [events, states] = [[], new Set()]
    while (crowd.time < 6) {
      events.push(...crowd.step(0.05))
      const { state, position } = crowd.agent(0)
      states.add(state)
      if (state === 'arrived') expect(distance(position, at(0, 0))).toBeLessThan(0.13)
    }
    expect([[...states], typesOf(events, 0), crowd.agent(0).state]).toEqual([
      ['arrived', 'moving'],
      ['arrived'],
      'arrived',
    ])
  })

  test.each([0, 2])('is announced for each new goal, with within %i', (within) => {
    const crowd = crowdOf(openFloor(), [{ ...DISC, position: at(0, 0), within }])
    for (const goal of [at(0, 0), [at(0, 0), at(9, 9)], at(0, 1e-9)]) {
      crowd.setGoal(0, goal)
      expect(typesOf(crowd.step(0.1), 0)).toEqual(['arrived'])
    }
  })

  test('is announced again after setPosition', () => {
    const crowd = crowdOf(openFloor(), [{ ...DISC, position: at(0, 0), goal: at(1, 0) }])
    crowd.step(1)
    crowd.setPosition(0, at(3, 0))
    expect(typesOf(crowd.step(2), 0)).toEqual(['arrived'])
  })

  test('is for only one of two whose goals overlap, until that one leaves', () => {
    const crowd = crowdOf(openFloor(), [
      { ...DISC, position: at(-2, 0), goal: at(0, 0) },
      { ...DISC, position: at(6, 0), goal: at(0.2, 0) },
    ])
    crowd.step(60)
    const states = viewsOf(crowd).map(({ state }) => state)
    expect(states.toSorted()).toEqual(['arrived', 'waiting'])
    crowd.remove(states.indexOf('arrived'))
    expect(crowd.step(2).at(-1).type).toBe('arrived')
  })

  test('holds for all of a pack when its middle is taken away', () => {
    const crowd = crowdOf(
      openFloor(),
      times(12, (id) => ({ ...DISC, position: at(-8 + (id % 4), id >> 2), goal: at(0, 0) })),
    )
    expect(allArrive(crowd, 20)).toBe(true)
    const gaps = () => viewsOf(crowd).map(({ position }) => distance(position, at(0, 0)))
    crowd.remove(crowd.ids[gaps().indexOf(Math.min(...gaps()))])
    expect(allArrive(crowd, 10)).toBe(true)
    expect(Math.min(...gaps())).toBeLessThan(0.13)
  })
})

describe('an edit', () => {
  test('that builds on a body leaves it on its side of an older wall', () => {
    const world = World.fromRows(times(7, () => '.....#....'))
    const crowd = crowdOf(world, [{ position: at(4, 3) }])
    world.fillTerrain(at(2, 1), at(4, 5), 'wall')
    crowd.step(0.05)
    expect(crowd.agent(0).position.x).toBeLessThan(4.5)
  })

  test('does so if the way out leads round a bend', () => {
    const world = worldOf('......./.#####./.#...../.#.####/.#.#...')
    const crowd = crowdOf(world, [{ position: at(2, 4) }])
    world.fillTerrain(at(2, 2), at(4, 2), 'wall')
    world.fillTerrain(at(2, 3), at(2, 4), 'wall')
    crowd.step(0.05)
    expect(distance(crowd.agent(0).position, at(5, 2))).toBeLessThan(0.5)
  })

  test('does so for one who is on a link to there', () => {
    const world = World.fromFloors({ low: worldOf('...'), high: worldOf('....#...') })
    const on = (floor, x) => ({ x, y: 0, floor })
    world.addLink({ kind: 'stairs', from: on('low', 0), to: on('high', 3), cost: 4 })
    const crowd = crowdOf(world, [{ ...DISC, position: on('low', 0), goal: on('high', 0) }])
    crowd.step(1)
    world.fillTerrain(on('high', 1), on('high', 3), 'wall')
    expect(typesOf(crowd.step(5), 0)).toEqual(['link-left', 'arrived'])
  })

  test('that leaves no room on its side has it wait there', () => {
    const world = worldOf('..#..')
    const crowd = crowdOf(world, [{ position: at(1, 0), goal: at(1, 0) }])
    crowd.step(0.1)
    world.fillTerrain(at(0, 0), at(1, 0), 'wall')
    expect([typesOf(crowd.step(1), 0), crowd.agent(0).position]).toEqual([['blocked'], at(1, 0)])
    world.setTerrain(at(0, 0), 'ground')
    crowd.step(1)
    expect(crowd.agent(0).position.x).toBeLessThan(0.5)
  })

  test('that slides a crate up to a wall does not push a body through', () => {
    const world = World.fromPolygons(box(0, 0, 12, 4), { obstacles: [box(6, 0, 6.2, 4)] })
    const crate = world.addObstacle(box(2, 1, 4, 3))
    const crowd = crowdOf(world, [{ position: at(5, 2) }])
    for (let frame = 0; frame < 40; frame++) {
      world.moveObstacle(crate, at(0.05, 0))
      crowd.step(0.05)
      expect(crowd.agent(0).position.x).toBeLessThan(6)
    }
  })

  soak.each([10, 14])('that shuts each way in turn, every %i s, does not send a body to and fro for ever', (period) => {
    const world = World.fromPolygons(box(0, 0, 20, 10))
    const slab = world.addObstacle(box(7, 0, 8, 6))
    const crowd = crowdOf(world, [{ position: at(1, 5), goal: at(18, 5) }])
    const slide = () => {
      const top = 2 - 2 * Math.cos((2 * Math.PI * crowd.time) / period)
      world.updateObstacle(slab, box(7, top, 8, top + 6))
    }
    expect(allArrive(crowd, 40, slide, 0.1)).toBe(true)
  })
})
