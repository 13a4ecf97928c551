import { expect, test } from 'vitest'
import { directions, findRoute, generateMaze, Walkers } from '../../src/index.js'
import { at, worldOf } from '../support/ascii.js'
import { distance, keyOf, RandomLattice } from '../support/lattice-model.js'
import { forSeeds, randomSource } from '../support/random.js'
import { RandomGrid } from '../support/random-grid.js'
import { stepsToSettle, trackOf, viewsOf } from './support.js'

const travelOptions = (random) => ({
  movement: random.pick(['orthogonal', 'diagonal']),
  cutCorners: random.chance(0.3),
})
const openCenters = ({ world, centers }) => centers.filter((center) => world.terrainAt(center) !== 'wall')
const positionsOf = (walkers) => viewsOf(walkers).map(({ position }) => position)

/** The cost of the cheapest walk or link from one cell to another, by the plain model. */
function moveCost(model, from, to, options) {
  const joins = (a, b) => keyOf(a) === keyOf(from) && keyOf(b) === keyOf(to)
  const links = [...model.links.values()].filter(
    (link) => link.open !== false && (joins(link.from, link.to) || (!link.oneWay && joins(link.to, link.from))),
  )
  return Math.min(model.stepCost(from, to, options), ...links.map(({ cost }) => cost))
}

const isSideOpen = ({ cellSize, closed }, from, to) =>
  from.floor === to.floor && Math.abs(distance(from, to) - cellSize) < 1e-6 && !closed.has(keyOf(from) + keyOf(to))

function faultsOf(model, before, after, options) {
  const faults = []
  if (new Set(after.map(keyOf)).size < after.length) faults.push('a shared cell')
  const isVacant = (center) => !before.some((point) => keyOf(point) === keyOf(center))
  const hasWayOut = (point) => openCenters(model).some((center) => isVacant(center) && isSideOpen(model, point, center))
  // One that is shut in stays in the wall that was built on it.
  const isShutIn = (point, at) => keyOf(point) === keyOf(before[at]) && !hasWayOut(point)
  if (after.some((point, at) => model.world.terrainAt(point) === 'wall' && !isShutIn(point, at)))
    faults.push('in a wall')
  const moves = after.map((to, at) => [before[at], to]).filter(([from, to]) => keyOf(from) !== keyOf(to))
  if (moves.some(([from, to]) => moveCost(model, from, to, options) === Infinity)) faults.push('no such step')
  const pairs = moves.map((move) => move.map(keyOf).sort().join())
  if (new Set(pairs).size < pairs.length) faults.push('a swap')
  const middles = moves
    .filter(([from, to]) => model.stepCost(from, to, options) < Infinity)
    .map(([a, b]) => keyOf({ ...a, x: a.x + b.x, y: a.y + b.y, z: (a.z ?? 0) + (b.z ?? 0) }))
  if (new Set(middles).size < middles.length) faults.push('a crossing')
  return faults
}

/** Runs a busy scene under edits, and returns all that was seen. */
function busyRun(random) {
  const model = new RandomLattice(random)
  const options = travelOptions(random)
  const walkers = new Walkers(model.world, { ...options, seed: random.between(0, 99) })
  const anywhere = () => random.pick(model.centers)
  const spot = anywhere()
  const plans = [
    () => ({ goal: anywhere(), wander: random.pick([0, 1]) }),
    () => ({ goal: [spot, anywhere()], within: random.pick([0, 1.5 * model.cellSize]) }),
    () => ({ directions: [{ kind: 'forward', distance: random.between(0, 4) * model.cellSize }] }),
    () => ({}),
  ]
  for (let left = Math.min(20, Math.floor(0.8 * openCenters(model).length)); left > 0; left--)
    walkers.add({
      position: random.pick([spot, anywhere()]),
      speed: random.pick([1, 1, 0.6]) * walkers.world.cellSize,
      ...random.pick(plans)(),
    })
  const seen = []
  for (let step = 0; step < 20 && walkers.count > 0; step++) {
    if (random.chance(0.3)) model.edit()
    while (walkers.count > openCenters(model).length) walkers.remove(walkers.ids[0])
    if (walkers.count === 0) break
    if (random.chance(0.5)) walkers.setGoal(random.pick(walkers.ids), anywhere())
    if (random.chance(0.1)) walkers.setPosition(random.pick(walkers.ids), anywhere())
    if (random.chance(0.1)) walkers.step(5)
    const before = positionsOf(walkers)
    seen.push(walkers.step(random.pick([0, 0.4, 1, 1])), viewsOf(walkers))
    expect(faultsOf(model, before, positionsOf(walkers), options)).toEqual([])
  }
  expect(JSON.stringify(seen, (_, value) => (Number.isNaN(value) ? 'NaN' : value))).not.toContain('NaN')
  return seen
}

test('on any world and under edits, moves are legal, and nobody meets a wall or another', () => {
  forSeeds(30, busyRun)
})

test('on any world, one that is built over stays on its side of all older walls, and gets out if that has room', () => {
  forSeeds(60, (random) => {
    const model = new RandomLattice(random)
    const { world } = model
    const walkers = new Walkers(world, travelOptions(random))
    for (const position of openCenters(model)) if (random.chance(0.3)) walkers.add({ position })
    const [before, open] = [positionsOf(walkers), openCenters(model)]
    const sides = before.map((start) => {
      const side = new Set([open.find((center) => keyOf(center) === keyOf(start))])
      for (const from of side) for (const to of open) if (isSideOpen(model, from, to)) side.add(to)
      return [...side]
    })
    for (const center of open) if (random.chance(0.5)) world.setTerrain(center, 'wall')
    const after = positionsOf(walkers)
    const taken = after.map(keyOf)
    expect(new Set(taken).size).toBe(after.length)
    for (const [at, side] of sides.entries()) {
      expect(side.map(keyOf)).toContain(taken[at])
      if (world.terrainAt(after[at]) !== 'wall') continue
      expect(side.filter((center) => world.terrainAt(center) !== 'wall' && !taken.includes(keyOf(center)))).toEqual([])
    }
  })
})

test('the same seed gives the same run', () => {
  forSeeds(3, (random) => {
    const seed = random.between(0, 1e6)
    expect(busyRun(randomSource(seed))).toEqual(busyRun(randomSource(seed)))
  })
})

test('on any world, a lone walker takes a cheapest route, arrives when wandering, and can follow directions', () => {
  forSeeds(100, (random) => {
    const model = new RandomLattice(random)
    const options = travelOptions(random)
    const [position, goal] = [0, 1].map(() => random.pick(openCenters(model)))
    if (position === undefined || keyOf(position) === keyOf(goal)) return
    const route = findRoute(model.world, position, goal, options)
    const trackWith = (plan) => {
      const walkers = new Walkers(model.world, options)
      walkers.add({ position, ...plan })
      return trackOf(walkers, 0, route.status === 'found' ? 200 : 2)
    }
    if (route.status !== 'found') return expect(trackWith({ goal })).toEqual([position, position, position])
    for (const track of [trackWith({ goal }), trackWith({ directions: directions(model.world, route) })]) {
      const costs = track.slice(1).map((to, at) => moveCost(model, track[at], to, options))
      expect(costs.reduce((sum, cost) => sum + cost)).toBeCloseTo(route.cost, 5)
      expect(track.at(-1)).toEqual(goal)
    }
    expect(trackWith({ goal, wander: 1 }).at(-1)).toEqual(goal)
  })
})

test('after each edit, the next move lies on a cheapest route of the world as it is', () => {
  forSeeds(60, (random) => {
    const grid = new RandomGrid(random, { scatter: 0.1 })
    const { world } = grid
    if (world.countCells('ground') === 0) return
    const options = travelOptions(random)
    const walkers = new Walkers(world, options)
    const goal = grid.cell()
    const id = walkers.add({ position: grid.cell(), goal })
    for (let step = 0; step < 12; step++) {
      grid.edit()
      const from = walkers.agent(id).position
      walkers.step()
      const { position: to, state } = walkers.agent(id)
      const [before, after] = [from, to].map((start) => findRoute(world, start, goal, options).cost)
      expect(state === 'waiting').toBe(before === null)
      if (before === null) continue
      const price = (grid.costs[world.terrainAt(from)] + grid.costs[world.terrainAt(to)]) / 2
      expect(after + price * distance(from, to)).toBeCloseTo(before, 5)
    }
  })
})

test('a few walkers all get through a maze of passages one cell wide', () => {
  forSeeds(20, (random) => {
    const world = generateMaze({ columns: 7, rows: 7, seed: random.between(0, 1e6), braid: 0.5 })
    const { columns, rows } = world.size
    const cells = Array.from({ length: columns * rows }, (_, at) => ({ x: at % columns, y: Math.floor(at / columns) }))
    const open = cells.filter((cell) => world.terrainAt(cell) !== 'wall')
    const draw = () => open.splice(random.between(0, open.length - 1), 1)[0]
    const walkers = new Walkers(world, { movement: 'orthogonal' })
    for (let count = 0; count < 8; count++) walkers.add({ position: draw(), goal: draw() })
    expect(stepsToSettle(walkers, 1000)).toBeLessThan(Infinity)
  })
})

test('walkers packed into a dead end in any order sort themselves', () => {
  forSeeds(20, (random) => {
    const walkers = new Walkers(worldOf('...#####/......../...#####'), { movement: 'orthogonal' })
    const goals = [4, 5, 6, 7]
    for (const x of [...goals])
      walkers.add({ position: at(x, 1), goal: at(goals.splice(random.between(0, goals.length - 1), 1)[0], 1) })
    expect(stepsToSettle(walkers, 1000)).toBeLessThan(Infinity)
  })
})
