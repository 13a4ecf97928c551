/** What a mind's thinking costs, how it pauses, and which edits make it think again. */
import { describe, expect, test } from 'vitest'
import { Crowd, Mind, World } from '../../src/index.js'
import { work } from '../../src/mind/work.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { allArrive, box, crowdOf, distance, times } from '../crowd/support.js'
import { at, worldOf } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { KINDS, randomScene } from '../support/edited-scene.js'
import { forSeeds, randomSource } from '../support/random.js'

/** In the unit of work. */
const MILLISECOND = 100_000
const FRAME = 1 / 60

function workOf(act) {
  const before = work.done
  act()
  return work.done - before
}

/** Rooms of 15 × 15 cells, with a door in each wall. */
const rooms = (side) =>
  World.fromCallback({ columns: side, rows: side }, ({ column, row }) => {
    const [x, y] = [column % 16, row % 16]
    return (x === 15 && y !== 7) || (y === 15 && x !== 7)
  })

/** A mind that counts how often it chooses. */
function countingMind(world, options = {}) {
  const count = { choices: 0 }
  const keep = (way, rivals) => {
    if (way === rivals[0]) count.choices++
    return true
  }
  return { mind: new Mind(world, { ...options, filters: [{ name: 'count', keep }, 'length'] }), count }
}

describe('a short trip', () => {
  const planOn = (world) => {
    const before = work.done
    const route = new Mind(world).plan(at(2, 2), at(24, 20))
    return { route, work: work.done - before }
  }

  soak('takes the same work on a map of 16 times the size', () => {
    const [small, large] = [256, 1024].map((side) => planOn(rooms(side)))
    expect(small.route.districts).toHaveLength(3)
    expect(large.route.points).toEqual(small.route.points)
    expect(large.work).toBeLessThan(1.1 * small.work)
    expect(workOf(() => new Mind(rooms(512)).districts)).toBeGreaterThan(4 * small.work)
  })

  test.each([
    ['link', (world) => world.addLink({ kind: 'door', from: at(500, 500), to: at(400, 500), cost: 1 })],
    ['thin wall', (world) => world.setBoundary(at(500, 500), at(501, 500), 'wall')],
    ['one-way step', (world) => world.setBoundary(at(500, 500), at(501, 500), 'one-way')],
    ['obstacle', (world) => world.addObstacle(box(500, 500, 501, 501))],
    ['drawn district', (world) => world.addDistrict({ name: 'far', ring: box(490, 490, 510, 510) })],
  ])('is the same with a far %s, and builds nothing there', (_, edit) => {
    const world = rooms(512)
    edit(world)
    const [plain, edited] = [planOn(rooms(512)), planOn(world)]
    expect(edited.route.points).toEqual(plain.route.points)
    expect(edited.work).toBeLessThan(2 * plain.work)
  })

  test('of some length is not searched in all directions for the sake of a far link', () => {
    const world = rooms(512)
    const choose = () => new Mind(world).choose(at(250, 250), at(350, 250))
    const workAgain = () => choose() && workOf(choose)
    const plain = workAgain()
    world.addLink({ kind: 'door', from: at(5, 5), to: at(500, 5), cost: 1 })
    expect(workAgain()).toBeLessThan(1.1 * plain)
  })

  test('out of a closed room does not search the rest of the world', () => {
    const world = rooms(1024)
    for (const door of [at(15, 7), at(7, 15)]) world.setTerrain(door, 'wall')
    const shutIn = planOn(world)
    expect(shutIn.route.status).toBe('unreachable')
    expect(shutIn.work).toBeLessThan(4 * planOn(rooms(1024)).work)
  })

  test.each([
    ['cells', () => rooms(256), (world) => world.setTerrain(at(200, 200), 'wall')],
    ['polygons', () => World.fromPolygons(box(0, 0, 120, 120)), (world) => world.addObstacle(box(99, 99, 100, 100))],
  ])('on %s is not built again after a far edit', (_, create, edit) => {
    const world = create()
    const first = planOn(world)
    edit(world)
    expect(planOn(world).work).toBeLessThan(first.work / 5)
  })
})

describe.each(KINDS)('on %s', (kind) => {
  const sceneOf = (seed) => randomScene(randomSource(seed), kind, kind === 'squares' ? 130 : 50)
  const answerOf = ({ status, points, why, districts, focalPoints }) =>
    JSON.stringify({ status, points, why, districts, focalPoints })

  soak('a plan after edits is that of a world in which nothing was asked before', () => {
    forSeeds(kind === 'squares' ? 4 : 1, (random) => {
      const seed = random.between(0, 1e9)
      const [used, fresh] = [sceneOf(seed), sceneOf(seed)]
      const species = random.pick(['human', 'human', 'cat', { width: 1.3 }])
      const plan = ({ world }, [from, to]) => new Mind(world, { species }).plan(from, to, { closest: true })
      const trip = () => [used, fresh].map(({ spot }) => [spot(), spot()])[0]
      for (let round = 0; round < 6; round++) {
        plan(used, trip())
        for (const { edit } of [used, fresh]) edit()
      }
      for (const ends of times(4, trip)) expect(answerOf(plan(used, ends))).toBe(answerOf(plan(fresh, ends)))
    })
  })

  soak('a journey that pauses all the time, while other minds think, is the one that never does', () => {
    forSeeds(1, (random) => {
      const seed = random.between(0, 1e9)
      const [paused, straight] = [MILLISECOND / 20, Infinity].map((limit) => {
        const { world, edit, spot } = sceneOf(seed)
        const [mind, other] = [new Mind(world, { knowledge: 0.8, emotions: { fear: 0.3 } }), new Mind(world)]
        edit()
        const [from, to] = [spot(), spot()]
        const journey = mind.journey(from, to, { closest: true })
        let calls = 0
        for (; journey.status === 'walking'; calls++) {
          journey.advance(limit)
          if (calls % 50 === 1) other.choose(to, from)
        }
        return { calls, answer: answerOf(journey.run()) }
      })
      expect(paused.answer).toBe(straight.answer)
      expect(paused.calls).toBeGreaterThan(straight.calls)
    })
  })
})

test('a body that a crowd has pressed against a wall still chooses by districts', () => {
  const world = rooms(48)
  const { tolerance } = wallsOf(world.state.floors[0])
  const route = new Mind(world).plan(at(14.25 + tolerance, 3), at(24, 20))
  expect(route.why.filters).toContain('length')
})

test('a function for crowding that reads districts is never broken off', () => {
  const faults = []
  const crowding = (district) => {
    try {
      return district.passages().length / 10
    } catch (error) {
      faults.push(error)
      return 0
    }
  }
  const journey = new Mind(rooms(160), { crowding }).journey(at(2, 2), at(150, 150))
  while (journey.status === 'walking') journey.advance(1000)
  expect([journey.status, faults]).toEqual(['found', []])
})

describe('a walker who sees a change', () => {
  const hall = () => worldOf(times(9, () => '.'.repeat(12)).join('/'))
  const choicesAfter = (world, edit) => {
    const { mind, count } = countingMind(world)
    const journey = mind.journey(at(0, 4), at(11, 4))
    expect(journey.districts).not.toEqual([])
    edit(world)
    expect(journey.run().status).toBe('found')
    return count.choices
  }

  test.each([
    ['a wall', (y) => (world) => world.setTerrain(at(6, y), 'wall')],
    ['an obstacle', (y) => (world) => world.addObstacle(box(5.5, y - 0.4, 6.5, y + 0.4))],
  ])('chooses again for %s on its way, and not for one beside it', (_, editAt) => {
    expect([4, 7].map((y) => choicesAfter(hall(), editAt(y)))).toEqual([2, 1])
  })

  test('chooses again for a shut link only if it meant to take that', () => {
    const choicesIfShut = (which) => {
      const world = hall()
      const links = [
        world.addLink({ kind: 'door', from: at(1, 4), to: at(10, 4), cost: 1 }),
        world.addLink({ kind: 'door', from: at(1, 8), to: at(2, 0), cost: 50 }),
      ]
      return choicesAfter(world, () => world.updateLink(links[which], { open: false }))
    }
    expect([0, 1].map(choicesIfShut)).toEqual([2, 1])
  })

  test('chooses again when a wall has gone, which may give a better way', () => {
    const world = hall()
    world.setTerrain(at(6, 7), 'wall')
    expect(choicesAfter(world, () => world.setTerrain(at(6, 7), 'ground'))).toBe(2)
  })
})

describe('minds in a crowd', () => {
  soak.each(['human', 'tactical'])('of the species %s keep to the budget while they set out under edits', (species) => {
    const random = randomSource(1)
    const world = rooms(256)
    const spot = () => at(16 * random.between(0, 15) + 7, 16 * random.between(0, 15) + 7)
    const agents = times(20, (seed) => ({
      mind: new Mind(world, { species, seed }),
      position: spot(),
      goal: at(250, 12 * seed + 1),
    }))
    const crowd = crowdOf(world, agents)
    const steps = times(300, (frame) => {
      if (frame % 5 === 0) world.setTerrain(at(16 * random.between(0, 15) + 2, 16 * random.between(0, 15) + 2), 'wall')
      return workOf(() => crowd.step(FRAME))
    })
    expect(steps.reduce((sum, step) => sum + step)).toBeGreaterThan(30 * MILLISECOND)
    // The first look of an exact search in a world can triangulate many tiles, and does not pause.
    expect(steps.filter((step) => step > 6 * MILLISECOND).length).toBeLessThanOrEqual(species === 'tactical' ? 2 : 0)
    expect(agents.filter(({ position }, id) => distance(crowd.agent(id).position, position) === 0)).toEqual([])
  })

  test('survey no large world for its regions', () => {
    const world = rooms(384)
    const crowd = crowdOf(world, [{ mind: new Mind(world), position: at(2, 2), goal: at(120, 2) }])
    const spent = workOf(() => times(120, () => crowd.step(FRAME)))
    expect(crowd.agent(0).position.x).toBeGreaterThan(2)
    expect(workOf(() => new Mind(world).regions)).toBeGreaterThan(2 * spent)
  })

  soak('arrive though the world is edited in every step', () => {
    const world = rooms(96)
    const agents = times(5, (seed) => ({
      mind: new Mind(world, { seed, knowledge: 0.5 + seed / 8 }),
      position: at(2, 2 + 16 * seed),
      goal: at(90, 70 - 16 * seed),
      speed: 5,
    }))
    let edits = 0
    const edit = () => world.setTerrain(at(40, 35), edits++ % 2 ? 'ground' : 'wall')
    expect(allArrive(crowdOf(world, agents), 120, edit)).toBe(true)
  })

  test('do not choose anew at each door while they chase something far off', () => {
    const world = rooms(160)
    const { mind, count } = countingMind(world)
    const crowd = new Crowd(world)
    const id = crowd.add({ mind, position: at(2, 7), speed: 4 })
    for (let frame = 0; frame < 900; frame++) {
      crowd.setGoal(id, at(150, 5 + Math.sin(frame / 50)))
      crowd.step(FRAME)
    }
    expect(crowd.agent(id).position.x).toBeGreaterThan(55)
    expect(count.choices).toBe(1)
  })
})
