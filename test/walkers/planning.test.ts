/** What a step may spend on planning, who is served first, and whom an edit makes plan again. */
import { afterEach, describe, expect, test, vi } from 'vitest'
import { faultsOfMove } from '../../bench/walkers/judge.js'
import { WalkerRouteSearch } from '../../src/agents/walkers/route-search.js'
import { findRoute, Walkers, World } from '../../src/index.js'
import { BestFirstSearch } from '../../src/search/core/best-first.js'
import { DistanceField } from '../../src/search/core/distance-field.js'
import { JumpPointSearch } from '../../src/search/grid/jump-point-search.js'
import { at } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { distance } from '../support/lattice-model.js'
import { forSeeds, randomSource } from '../support/random.js'
import { rooms, statesOf, stepsToSettle, trackOf, viewsOf } from './support.js'

const FRAME = 1 / 60

afterEach(() => vi.restoreAllMocks())

const inRoom = (random, side) =>
  at(
    10 * random.between(0, side / 10 - 1) + random.between(1, 9),
    10 * random.between(0, side / 10 - 1) + random.between(1, 9),
  )

/** Returns a function that gives the nodes that searches and fields have expanded since its last call. */
function watchExpansions() {
  const spies = [vi.spyOn(JumpPointSearch.prototype, 'expandSquare'), vi.spyOn(DistanceField.prototype, 'expandSteps')]
  return () => {
    const count = spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0)
    for (const spy of spies) spy.mockClear()
    return count
  }
}

function framesUntilMoved(walkers, id, eachFrame = (_frame) => {}) {
  const { position } = walkers.agent(id)
  let frames = 0
  for (; distance(walkers.agent(id).position, position) === 0 && frames < 1000; frames++) {
    eachFrame(frames)
    walkers.step(FRAME)
  }
  return frames
}

describe('the budget', () => {
  soak.each([
    ['goals of their own', (random) => inRoom(random, 200)],
    ['one goal', () => at(195, 195)],
  ])('bounds each step of walkers with %s, while walls are dug', (_, goalOf) => {
    const random = randomSource(1)
    const world = rooms(200, true)
    const walkers = new Walkers(world)
    for (let id = 0; id < 40; id++) walkers.add({ position: inRoom(random, 200), goal: goalOf(random), speed: 4 })
    const starts = viewsOf(walkers)
    const expanded = watchExpansions()
    const counts = Array.from({ length: 90 }, (_, frame) => {
      if (frame % 15 === 0) world.setTerrain(at(100, inRoom(random, 200).y), 'ground')
      walkers.step(FRAME)
      return expanded()
    })
    expect(counts.reduce((sum, count) => sum + count)).toBeGreaterThan(30_000)
    expect(Math.max(...counts)).toBeLessThan(4500)
    expect(viewsOf(walkers).filter(({ position }, id) => distance(position, starts[id].position) === 0)).toEqual([])
  })

  test.each([1, 60])('lets %i set out on a long way though a wall moves in every step', (count) => {
    const world = rooms(300, true)
    const walkers = new Walkers(world)
    for (let id = 0; id < count; id++) walkers.add({ position: at(5, 5 + 4 * id), goal: at(295, 295), speed: 60 })
    const toggle = (frame) => world.setTerrain(at(290, 295), frame % 2 ? 'wall' : 'ground')
    const frames = framesUntilMoved(walkers, 0, toggle)
    expect(frames).toBeGreaterThan(1)
    expect(frames).toBeLessThan(100)
  })

  test('spreads the search for a way round others over steps', () => {
    // A hall whose only way out is a passage, in which one stands who is too slow to give way.
    const world = World.fromCallback({ columns: 90, rows: 80 }, ({ column, row }) => column >= 80 && row !== 40)
    const walkers = new Walkers(world)
    walkers.add({ position: at(80, 40), speed: 1e-6 })
    const id = walkers.add({ position: at(79, 40), goal: at(89, 40), speed: 60 })
    const expand = vi.spyOn(BestFirstSearch.prototype, 'expandNext')
    const counts = Array.from({ length: 15 }, () => {
      expand.mockClear()
      walkers.step(FRAME)
      return expand.mock.calls.length
    })
    expect(walkers.agent(id).state).toBe('waiting')
    expect(counts.reduce((sum, count) => sum + count)).toBeGreaterThan(2000)
    expect(Math.max(...counts)).toBeLessThan(1800)
  })

  test('does not slow a walker of the highest speed', () => {
    const walkers = new Walkers(World.fromCallback({ columns: 600, rows: 300 }, () => 'ground'))
    walkers.add({ position: at(0, 0), goal: at(599, 299), speed: 1000 })
    for (let frame = 0; frame < 30; frame++) walkers.step(FRAME)
    expect(walkers.agent(0).position.x).toBe(500)
  })

  test('is not spent on a goal that is walled in', () => {
    const world = rooms(200)
    for (const door of [at(190, 195), at(195, 190)]) world.setTerrain(door, 'wall')
    const walkers = new Walkers(world)
    const id = walkers.add({ position: at(5, 5), goal: at(195, 195) })
    const expanded = watchExpansions()
    expect([walkers.step(FRAME), expanded()]).toEqual([[{ type: 'blocked', id }], 0])
  })
})

describe('a new order', () => {
  const busyScene = () => {
    const random = randomSource(1)
    const world = rooms(120)
    const walkers = new Walkers(world)
    const hero = walkers.add({ position: at(5, 5), speed: 60 })
    for (let id = 0; id < 300; id++)
      walkers.add({ position: at(115, inRoom(random, 120).y), goal: inRoom(random, 120) })
    return { world, walkers, hero }
  }

  soak('goes before upkeep', () => {
    const { world, walkers, hero } = busyScene()
    walkers.step(3)
    world.defineTerrain({ name: 'ground', cost: 2 })
    walkers.step(FRAME)
    walkers.setGoal(hero, at(45, 35))
    const search = vi.spyOn(WalkerRouteSearch, 'begin')
    expect(framesUntilMoved(walkers, hero)).toBe(1)
    search.mockClear()
    walkers.step(FRAME)
    expect(search, 'the upkeep is not done yet').toHaveBeenCalled()
  })

  test('does not wait for hundreds of older ones', () => {
    const { walkers, hero } = busyScene()
    walkers.step(FRAME)
    walkers.setGoal(hero, at(45, 35))
    expect(framesUntilMoved(walkers, hero)).toBeLessThanOrEqual(2)
  })
})

describe('after an edit', () => {
  test('only the walker whose way it touches plans again', () => {
    const world = rooms(200)
    const walkers = new Walkers(world)
    for (const y of [5, 65, 125]) walkers.add({ position: at(5, y), goal: at(195, y) })
    walkers.step()
    const search = vi.spyOn(WalkerRouteSearch, 'begin')
    const expanded = watchExpansions()
    world.fillTerrain(at(100, 160), at(130, 190), 'wall')
    walkers.step(0)
    expect(expanded()).toBe(0)
    world.setTerrain(at(150, 65), 'wall')
    walkers.step(0)
    expect(search.mock.calls.map(([graph, start]) => graph.positionOf(start))).toEqual([at(6, 65)])
    expect(stepsToSettle(walkers)).toBeLessThan(210)
  })

  test('a walker far from a door that shuts its only way waits, and goes on when it opens', () => {
    const world = rooms(200)
    world.setTerrain(at(195, 190), 'wall')
    const walkers = new Walkers(world)
    const id = walkers.add({ position: at(5, 5), goal: at(195, 195) })
    walkers.step()
    world.setTerrain(at(190, 195), 'wall')
    expect(walkers.step(2)).toEqual([{ type: 'blocked', id }])
    world.setTerrain(at(195, 190), 'ground')
    expect(walkers.step(400).map(({ type }) => type)).toEqual(['resumed', 'arrived'])
  })
})

soak('on a large map, a lone walker takes a cheapest route', () => {
  forSeeds(12, (random) => {
    const terrains = random.pick([['ground'], ['ground', 'ground', 'mud', 'road']])
    const world = World.fromCallback(
      { columns: 90, rows: 70 },
      () => (random.chance(0.2) ? 'wall' : random.pick(terrains)),
      { legend: { mud: { cost: 3 }, road: { cost: 0.5 } } },
    )
    const [position, goal] = [at(2, random.between(2, 67)), at(87, random.between(2, 67))]
    for (const { x, y } of [position, goal]) world.fillTerrain(at(x - 2, y - 2), at(x + 2, y + 2), 'ground')
    const options = { movement: random.pick(['orthogonal', 'diagonal']), cutCorners: random.chance(0.3) }
    const walkers = new Walkers(world, options)
    walkers.add({ position, goal })
    const track = trackOf(walkers)
    const rate = (point) => ({ ground: 1, mud: 3, road: 0.5 })[world.terrainAt(point)]
    const costs = track.slice(1).map((to, step) => (distance(track[step], to) * (rate(to) + rate(track[step]))) / 2)
    expect(costs.reduce((sum, cost) => sum + cost)).toBeCloseTo(findRoute(world, position, goal, options).cost, 6)
  })
})

/** Edits, orders and removals fall on searches that are paused. Then all is left to settle. Returns every position. */
function hecticRun(random) {
  const side = 120
  const world = rooms(side, random.chance(0.5))
  const walkers = new Walkers(world, { movement: 'orthogonal' })
  const spot = () => inRoom(random, side)
  const meeting = spot()
  const goals = new Map()
  const order = (id) => {
    goals.set(id, random.chance(0.3) ? meeting : spot())
    walkers.setGoal(id, goals.get(id))
  }
  const add = () => order(walkers.add({ position: spot(), speed: 30, wander: random.pick([0, 0, 0.3]) }))
  for (let count = 0; count < 30; count++) add()
  const seen = []
  const step = () => {
    const before = walkers.positions
    const events = walkers.step(FRAME)
    expect(faultsOfMove(before, walkers.positions, (point) => world.terrainAt(point) !== 'wall')).toEqual([])
    seen.push(...walkers.positions)
    return events
  }
  for (let frame = 0; frame < 100; frame++) {
    const { x, y } = spot()
    world.setTerrain(at(x - (x % 10), random.chance(0.5) ? y : y - (y % 10) + 5), random.pick(['wall', 'ground']))
    for (let count = random.between(0, 3); count > 0; count--) order(random.pick(walkers.ids))
    if (random.chance(0.1)) walkers.setPosition(random.pick(walkers.ids), spot())
    if (random.chance(0.1)) walkers.remove(random.pick(walkers.ids))
    if (random.chance(0.1)) add()
    step()
  }
  for (let frame = 0; frame < 3000 && walkers.count > 0; frame++) {
    for (const id of walkers.ids) {
      const { state, position } = walkers.agent(id)
      if (state !== 'arrived') continue
      expect(position).toEqual(goals.get(id))
      walkers.remove(id)
    }
    step()
  }
  expect(statesOf(walkers)).toEqual([])
  return seen
}

soak('in short steps, under edits and changing orders, nobody collides and everybody arrives', () => {
  forSeeds(6, hecticRun)
})

soak('the same seed gives the same run when planning is spread over steps', () => {
  expect(hecticRun(randomSource(7))).toEqual(hecticRun(randomSource(7)))
})
