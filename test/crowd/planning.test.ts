/** What a step may spend on planning, who is served first, and whom an edit makes plan again. */
import { afterEach, describe, expect, test, vi } from 'vitest'
import { CrowdFooting } from '../../src/agents/crowd/footing.js'
import { PlanQueue } from '../../src/agents/crowd/guidance/plan-queue.js'
import { Router } from '../../src/agents/crowd/guidance/router.js'
import { Crowd, findRoute, Mind, World } from '../../src/index.js'
import { GridField } from '../../src/search/grid/grid-field.js'
import { at, worldOf } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { forSeeds, randomSource } from '../support/random.js'
import { allArrive, box, crowdOf, DISC, distance, times, viewsOf } from './support.js'

const FRAME = 1 / 60
const MUD = { legend: { '.': 'ground', '#': 'wall', '~': { name: 'mud', cost: 3 } } }

afterEach(() => vi.restoreAllMocks())

/** Every fourth row is a wall with a gap at one end or the other, and pillars stand between them. */
const switchbacks = (side, ground = '.') =>
  World.fromCallback(
    { columns: side, rows: side },
    ({ column, row }) => {
      if (row % 4 === 3) return column === (row % 8 === 3 ? side - 1 : 0) ? '.' : '#'
      return row % 4 === 1 && column % 3 === 1 ? '#' : column % 7 === 3 ? ground : '.'
    },
    MUD,
  )
const isUnderWay = (crowd, id) => distance(crowd.agent(id).velocity, at(0, 0)) > 0
function framesUntilUnderWay(crowd, id, eachFrame = () => {}) {
  let frames = 0
  for (; !isUnderWay(crowd, id) && frames < 2000; frames++) {
    eachFrame(frames)
    crowd.step(FRAME)
  }
  return frames
}

describe('the budget', () => {
  soak.each(['.', '~'])('spreads one long search on %j over steps', (ground) => {
    const crowd = crowdOf(switchbacks(160, ground), [{ ...DISC, position: at(0, 0), goal: at(0, 158) }])
    const frames = framesUntilUnderWay(crowd, 0)
    expect(frames).toBeGreaterThan(1)
    expect(frames).toBeLessThan(200)
  })

  soak('spreads a field over cells over steps, and only as far as it is needed', () => {
    const advance = vi.spyOn(GridField.prototype, 'advance')
    const world = World.fromCallback({ columns: 600, rows: 600 }, ({ column }) => (column % 5 ? '.' : '~'), MUD)
    const crowd = crowdOf(
      world,
      times(60, (y) => ({ ...DISC, position: at(300, y), goal: at(0, 0) })),
    )
    const expanded = () => advance.mock.contexts.at(-1)?.expanded ?? 0
    const counts = []
    framesUntilUnderWay(crowd, 59, () => counts.push(expanded()))
    expect(expanded()).toBeGreaterThan(50_000)
    expect(expanded()).toBeLessThan(600 ** 2 / 2)
    for (const [frame, count] of [...counts, expanded()].entries())
      expect(count - (counts[frame - 1] ?? 0)).toBeLessThan(expanded() * 0.8)
  })

  soak.each([1, 60])('lets %i set out on a long way though a wall moves in every step', (count) => {
    const world = switchbacks(120)
    const crowd = crowdOf(
      world,
      times(count, (x) => ({ ...DISC, position: at(x, 0), goal: at(0, 118) })),
    )
    const toggle = (frame) => world.setTerrain(at(4, 117), frame % 2 ? 'wall' : 'ground')
    expect(framesUntilUnderWay(crowd, 0, toggle)).toBeLessThan(30)
  })

  soak('lets minds set out though an obstacle moves in every step', () => {
    const world = World.fromPolygons(box(0, 0, 36, 24), {
      obstacles: times(12, (id) => box(6 + 7 * (id % 4), 3 + 7 * (id >> 2), 8 + 7 * (id % 4), 6 + 7 * (id >> 2))),
    })
    const crate = world.addObstacle(box(16, 7, 17, 8))
    const crowd = crowdOf(
      world,
      times(20, (id) => ({ mind: new Mind(world), position: at(1, 2 + id), goal: at(35, 22 - id) })),
    )
    while (crowd.time < 3) {
      world.moveObstacle(crate, at(0.02, 0))
      crowd.step(0.05)
    }
    expect(viewsOf(crowd).filter(({ position }) => position.x === 1)).toEqual([])
  })

  test('has one wait whose turn does not come for seconds', () => {
    const crowd = crowdOf(worldOf('.....'), [{ ...DISC, position: at(0, 0), goal: at(4, 0) }])
    const work = vi.spyOn(PlanQueue.prototype, 'work').mockReturnValue(0)
    const typesIn = (seconds) => crowd.step(seconds).map(({ type }) => type)
    expect([typesIn(4), typesIn(2)]).toEqual([[], ['blocked']])
    work.mockRestore()
    expect(typesIn(3)).toEqual(['resumed', 'arrived'])
  })

  test('a search that is paused follows a new goal, a new position and a removal', () => {
    const far = { ...DISC, goal: at(0, 158) }
    const crowd = new Crowd(switchbacks(160))
    const interrupt = (x, change) => {
      const id = crowd.add({ ...far, position: at(x, 0) })
      crowd.step(1e-4)
      change(id)
      return id
    }
    const turned = interrupt(0, (id) => crowd.setGoal(id, at(2, 0)))
    const moved = interrupt(10, (id) => crowd.setPosition(id, at(3, 158)))
    interrupt(20, (id) => crowd.remove(id))
    expect(allArrive(crowd, 3)).toBe(true)
    expect(distance(crowd.agent(turned).position, at(2, 0))).toBeLessThan(1e-6)
    expect(distance(crowd.agent(moved).position, far.goal)).toBeLessThan(1e-6)
  })
})

describe('beside a forest on a large map', () => {
  /** An open strip with a long fence lies to the west of it. */
  function crowdIn(agents) {
    const random = randomSource(1)
    const isWall = ({ column, row }) => (column === 20 && row < 290) || (column > 40 && random.chance(0.1))
    return crowdOf(World.fromCallback({ columns: 300, rows: 300 }, isWall), agents)
  }

  test('a straight trip begins at once, however long it is', () => {
    expect(framesUntilUnderWay(crowdIn([{ position: at(38, 3), goal: at(38, 297) }]), 0)).toBe(1)
  })

  test('a short order does not wait for what long ways have cost', () => {
    const crowd = crowdIn([5, 8].map((y) => ({ position: at(18, y), goal: at(22, y) })))
    for (const id of [0, 1]) framesUntilUnderWay(crowd, id)
    expect(framesUntilUnderWay(crowd, crowd.add({ position: at(3, 30), goal: at(6, 30) }))).toBe(1)
  })

  soak('a long search outlasts a goal that keeps shifting', () => {
    const crowd = crowdIn([{ position: at(38, 3) }])
    const far = (frame) => frame % 16 === 0 && crowd.update(0, { goal: at(250 + (frame % 32) / 16, 200) })
    crowd.update(0, { within: 2 })
    const frames = framesUntilUnderWay(crowd, 0, far)
    expect(frames).toBeGreaterThan(16)
    expect(frames).toBeLessThan(200)
  })
})

test.each(['add', 'setGoal', 'update'])('an empty list of goals, given to %s, has an agent wait', (call) => {
  const crowd = crowdOf(worldOf('.....'), [{ position: at(0, 0), goal: call === 'add' ? [] : at(4, 0) }])
  crowd.step(0.1)
  if (call !== 'add') crowd[call](0, call === 'update' ? { goal: [] } : [])
  crowd.step(0.1)
  expect(crowd.agent(0).state).toBe('waiting')
})

describe('a new order', () => {
  function backlog() {
    const world = switchbacks(80)
    const hero = { ...DISC, position: at(0, 78) }
    const others = times(300, (id) => ({
      ...DISC,
      position: at(id % 60, 4 * Math.floor(id / 60)),
      goal: at(id % 79, 76),
    }))
    const crowd = crowdOf(world, [hero, ...others])
    crowd.step(FRAME)
    return { world, crowd }
  }

  test('goes before earlier ones', () => {
    const { crowd } = backlog()
    crowd.setGoal(0, at(20, 78))
    expect(framesUntilUnderWay(crowd, 0)).toBe(1)
    expect([...crowd.ids].filter((id) => !isUnderWay(crowd, id)).length).toBeGreaterThan(100)
  })

  soak('goes before those whose way an edit has touched', () => {
    const { world, crowd } = backlog()
    crowd.step(10)
    const plans = vi.spyOn(Router.prototype, 'pathFrom')
    world.fillTerrain(at(39, 69), at(41, 70), 'wall')
    crowd.step(FRAME)
    crowd.setGoal(0, at(20, 78))
    expect(framesUntilUnderWay(crowd, 0)).toBe(1)
    const soFar = plans.mock.calls.length
    crowd.step(1)
    expect(plans.mock.calls.length).toBeGreaterThan(soFar)
  })

  test('does not starve an old one, however many follow', () => {
    const { crowd } = backlog()
    const first = crowd.add({ ...DISC, position: at(70, 60), goal: at(0, 0) })
    const order = (frame) => times(300, (id) => crowd.setGoal(id + 1, at(id % 79, frame % 2 ? 76 : 48)))
    expect(framesUntilUnderWay(crowd, first, order)).toBeLessThan(60)
  })
})

describe('an edit', () => {
  /** Two walk along lanes of their own, and the third is shut in. */
  function lanes() {
    const world = World.fromRows([...times(20, () => '.'.repeat(30)), '#'.repeat(30), '.'.repeat(30)])
    world.defineTerrain({ name: 'creep', cost: 1 })
    const crowd = crowdOf(
      world,
      [2, 16, 21].map((y) => ({ ...DISC, position: at(0, y), goal: at(29, Math.min(y, 18)) })),
    )
    crowd.step(5)
    const plans = vi.spyOn(Router.prototype, 'pathFrom')
    const footings = vi.spyOn(CrowdFooting.prototype, 'onOwnSide')
    const rowsOf = (spy) => spy.mock.calls.map((call) => Math.round(call[0].y))
    return { world, crowd, planned: () => rowsOf(plans), setDown: () => rowsOf(footings) }
  }

  test.each([
    ['of a wall on one way', (world) => world.setTerrain(at(20, 2), 'wall'), [2]],
    ['of a wall beside the ways', (world) => world.setTerrain(at(20, 9), 'wall'), []],
    ['of a wall that is behind', (world) => world.setTerrain(at(2, 2), 'wall'), []],
    ['that opens a way', (world) => world.addLink({ kind: 'door', from: at(5, 21), to: at(5, 19) }), [21]],
    ['that moves no wall', (world) => world.fillTerrain(at(0, 0), at(29, 19), 'creep'), []],
    ['that is undone', (world) => ['wall', 'ground'].map((name) => world.setTerrain(at(20, 2), name)), []],
    ['that names a terrain', (world) => world.defineTerrain({ name: 'sand', cost: 2 }), []],
  ])('%s makes only those plan whom it concerns', (_, edit, rows) => {
    const { world, crowd, planned, setDown } = lanes()
    edit(world)
    crowd.step(1)
    expect([planned(), setDown()]).toEqual([rows, []])
  })

  test('sets down only the body that it is built on', () => {
    const { world, crowd, setDown } = lanes()
    world.setTerrain(crowd.agent(1).position, 'wall')
    crowd.step(FRAME)
    expect(setDown()).toEqual([16])
  })

  test('that spills mud on a way leads round it', () => {
    const { world, crowd } = lanes()
    world.defineTerrain({ name: 'mud', cost: 50 })
    world.fillTerrain(at(18, 0), at(22, 5), 'mud')
    let farthest = 0
    allArrive(crowd, 30, () => {
      farthest = Math.max(farthest, crowd.agent(0).position.y)
    })
    expect(farthest).toBeGreaterThan(5.4)
  })

  test('that shuts a link or walls up the floor beyond it is noticed at once', () => {
    const on = (floor, x) => ({ x, y: 0, floor })
    const world = World.fromFloors({ low: worldOf('..........'), high: worldOf('..........') })
    const stairs = world.addLink({ kind: 'stairs', from: on('low', 9), to: on('high', 9) })
    const crowd = crowdOf(world, [{ position: on('low', 0), goal: on('high', 0) }])
    const eventsAfter = (edit) => {
      edit()
      return crowd.step(0.1).map(({ type }) => type)
    }
    expect([
      eventsAfter(() => {}),
      eventsAfter(() => world.updateLink(stairs, { open: false })),
      eventsAfter(() => world.updateLink(stairs, { open: true })),
      eventsAfter(() => world.setTerrain(on('high', 5), 'wall')),
      eventsAfter(() => world.setTerrain(on('high', 5), 'ground')),
    ]).toEqual([[], ['blocked'], ['resumed'], ['blocked'], ['resumed']])
  })

  soak('leaves an agent waiting if and only if it has no route', () => {
    forSeeds(30, (random) => {
      const world = World.fromRows(times(12, () => '.'.repeat(12)))
      const cell = () => at(random.between(1, 10), random.between(1, 10))
      const [goal, radius] = [at(10.5, 10.5), random.pick([0.2, 0.45, 0.7])]
      const crowd = crowdOf(world, [{ position: at(0.5, 0.5), goal, radius, speed: 0.3 }])
      const obstacles = []
      const edits = [
        ({ x, y }) => y < 9 && world.fillTerrain(at(Math.max(0, x - 5), y), at(Math.min(11, x + 5), y), 'wall'),
        ({ x, y }) => world.fillTerrain(at(x, y), at(x + 1, y + 1), 'ground'),
        ({ x, y }) => world.setBoundary(at(x, y), at(x, y - 1), y < 9 ? 'wall' : 'open'),
        ({ x, y }) => y < 9 && obstacles.push(world.addObstacle(box(x - 3.3, y - 0.2, x + 3.3, y + 0.1))),
        () => obstacles.length > 0 && world.removeObstacle(obstacles.pop()),
      ]
      for (let round = 0; round < 25; round++) {
        random.pick(edits)(cell())
        crowd.step(0.2)
        const { position, state } = crowd.agent(0)
        const { status } = findRoute(world, position, goal, { movement: 'any-angle', radius: radius - 1e-6 })
        expect(state === 'waiting').toBe(status !== 'found')
      }
    })
  })
})

test('a body that sees its waypoint through too narrow a gap goes round', () => {
  const world = World.fromPolygons(box(0, 0, 12, 12), { obstacles: [box(3, 5, 5.7, 6), box(6.3, 5, 12, 6)] })
  const crowd = crowdOf(world, [{ ...DISC, position: at(2, 11), goal: at(6, 11) }])
  crowd.step(FRAME)
  // As a throng would push it: `setPosition` would make it plan again.
  crowd.positions.set([6, 2])
  expect(allArrive(crowd, 15)).toBe(true)
})

test('a mind that is held up at the end of a stretch has not arrived', () => {
  const world = worldOf('.....#........../................/.....#..........')
  const random = randomSource(3)
  const agents = times(12, (id) => ({
    mind: new Mind(world, { seed: id }),
    position: at(4 * random.next(), id % 3),
    goal: at(14, 1),
  }))
  const crowd = crowdOf(world, agents)
  expect(allArrive(crowd, 120)).toBe(true)
  for (const { position } of viewsOf(crowd)) expect(distance(position, at(14, 1))).toBeLessThan(3)
})

test('a small, fast body leaves no shorter steps behind', () => {
  const run = (hasVisitor) => {
    const crowd = crowdOf(
      worldOf('......../......../........'),
      [0, 7].map((x) => ({ ...DISC, position: at(x, 1), goal: at(7 - x, 1) })),
    )
    if (hasVisitor) crowd.remove(crowd.add({ position: at(3, 0), radius: 0.01, speed: 50 }))
    crowd.step(2)
    return [...crowd.positions]
  }
  expect(run(true)).toEqual(run(false))
})
