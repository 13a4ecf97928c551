/** `blocked` and `extraCost`, against a plain Dijkstra and against a twin of the world in which the cells are walls. */
import assert from 'node:assert/strict'
import { test, vi } from 'vitest'
import * as grid from '../../src/grid.js'
import {
  findNearest,
  findRoute,
  flowField,
  prepare,
  reachFrom,
  routeCells,
  startSearch,
  World,
} from '../../src/index.js'
import { BuildingModel } from '../support/building-model.js'
import { editAtRandom, randomPoint, randomWorld } from '../support/changing-world.js'
import { assertClose } from '../support/check-route.js'
import { soak } from '../support/depth.js'
import { keyOf, RandomLattice } from '../support/lattice-model.js'
import { forSeeds, randomSource } from '../support/random.js'
import { drawBlocks, RandomBuilding, show } from '../support/random-building.js'

vi.setConfig({ testTimeout: 120_000 * Number(process.env.PROPERTY_RUNS ?? 1) })

const several = (count, make) => Array.from({ length: count }, make)
const pointsOf = (cells) => cells.map(({ point }) => point)
const cellsOn = (world, route) =>
  route.cost === null ? [] : routeCells(world, route).map((cell) => world.centerOf(cell))

function explained(facts, check) {
  try {
    check()
  } catch (error) {
    throw new Error(`${error.message}\n${facts()}`, { cause: error })
  }
}

function assertCost(actual, expected, what) {
  if (expected === null || expected === Infinity) assert.equal(actual, expected, what)
  else assertClose(actual, expected, what)
}

/** The building with some cells shut for good, and with extra costs on its arcs. */
function modelOf(building, travel, shut, extraAt = () => 0) {
  const namesOn = (level) => {
    const names = building.namesOn(level)
    for (const cell of shut) if (cell.level === level) names[cell.y][cell.x] = 'shut'
    return names
  }
  const costs = { ...building.costs, shut: Infinity }
  const model = new BuildingModel(Object.assign(Object.create(building), { namesOn, costs }), travel)
  for (const arc of model.arcs.flat()) arc.cost += extraAt(building.cells[arc.node])
  return model
}

/** The cells that a route of steps and links enters. */
function enteredBy(building, { points, legs }) {
  const cells = points.map((point) => building.cellCenteredOn(point))
  return cells.slice(1).flatMap((to, at) => {
    if (legs.some(({ start, link }) => start === at && link !== undefined)) return [to]
    const [dx, dy] = [to.x - cells[at].x, to.y - cells[at].y]
    return several(Math.max(Math.abs(dx), Math.abs(dy)), (_, back) =>
      building.cellAt(to.level, to.x - back * Math.sign(dx), to.y - back * Math.sign(dy)),
    )
  })
}

function stepped(search, random) {
  while (search.route === undefined) search.step(random.between(1, 40))
  return search.route
}

soak('routes and fields are the cheapest in a building, through edits and preparation', () => {
  const statuses = new Set()
  forSeeds(120, (random) => {
    const building = new RandomBuilding(random)
    const { world } = building
    const travel = building.travelOptions()
    if (random.chance(0.5)) building.prepare(travel)
    for (let round = 0; round < 4; round++) {
      const { spots } = building.model(travel)
      const end = () => (random.chance(0.9) && random.pick(spots)) || building.cell()
      const [from, goals] = [end(), several(random.pick([1, 1, 1, 3]), end)]
      const to = pointsOf(goals)
      const before = findRoute(world, from.point, to, travel)
      const trail = cellsOn(world, before).map((point) => building.cellCenteredOn(point))
      const listed = several(random.pick([0, 1, 3, 10, 40]), () =>
        trail.length > 0 && random.chance(0.3) ? building.near(random.pick(trail), 1) : building.cell(),
      )
      const { columns = 1, rows = 1 } = travel.footprint ?? {}
      const isOwn = ({ level, x, y }) =>
        level === from.level && x >= from.x && x < from.x + columns && y >= from.y && y < from.y + rows
      const shut = listed.filter((cell) => !isOwn(cell))
      const prices = random.pick([undefined, undefined, [0, 0, 0, 0.3, 4], [0, 0, 1, 1e4, Infinity]])
      const extras = building.cells.map(() => (prices ? random.pick(prices) : 0))
      const extraAt = ({ node }) => extras[node]
      const model = modelOf(building, travel, shut, extraAt)
      const own = {
        ...travel,
        blocked: pointsOf(listed),
        extraCost: prices && ((cell) => extraAt(building.cellCenteredOn(cell))),
      }
      const choice = random.pick([
        {},
        {},
        {},
        { closest: true },
        { fewestTurns: true },
        { algorithm: 'a-star' },
        { algorithm: 'bidirectional' },
      ])
      const check = (route, [best]) => {
        assert.equal(route.status, best?.status ?? 'unreachable')
        statuses.add(route.status)
        if (best === undefined) return
        assertClose(route.cost, best.cost, 'the cost')
        const extra = enteredBy(building, route).reduce((sum, cell) => sum + extraAt(cell), 0)
        assertClose(route.cost, extra + walkedCost(model, route), 'the cost of the steps')
      }
      const { version } = world.state
      explained(
        () => `${show({ from: from.point, to, own, choice, prices })}\n${building}`,
        () => {
          const answers = model.answers(from, goals, choice)
          check(findRoute(world, from.point, to, { ...own, ...choice }), answers)
          check(stepped(startSearch(world, from.point, to, { ...own, ...choice }), random), answers)
          if (choice.algorithm === undefined)
            check(grid.findRoute(world, from.point, to, { ...own, ...choice }), answers)
          const isGoal = ({ position }) => goals.includes(building.cellCenteredOn(position))
          check(findNearest(world, from.point, isGoal, own), model.answers(from, goals))
          const maxCost = random.pick([Infinity, 1e9])
          check(reachFrom(world, from.point, { ...own, maxCost }).routeTo(to[0]), model.answers(from, [goals[0]]))
          check(
            flowField(world, to, { ...own, blocked: pointsOf(shut) }).routeFrom(from.point),
            model.answers(from, goals),
          )
          assert.equal(world.state.version, version)
          assert.deepEqual({ ...findRoute(world, from.point, to, travel), expanded: 0 }, { ...before, expanded: 0 })
        },
      )
      for (let left = random.pick([0, 1, 4]); left > 0; left--) building.edit(trail)
    }
  })
  assert.equal(statuses.size, 3)
})

/** It checks each step and link against the model. */
function walkedCost(model, { points, legs }) {
  const cells = points.map((point) => model.building.cellCenteredOn(point))
  return legs.reduce((sum, leg) => {
    const part = cells.slice(leg.start, leg.end + 1)
    return sum + (leg.mode === 'walk' ? model.measureWalk(part) : model.measureLink(part, leg)).cost
  }, 0)
}

/** A world of any kind, and ways to pick a cell's center and to edit it. Equal seeds give twins. */
function sceneOf(seed) {
  const random = randomSource(seed)
  if (random.chance(0.5)) {
    const world = randomWorld(random)
    return { world, point: (source) => randomPoint(world, source), edit: () => editAtRandom(world, random) }
  }
  const lattice = new RandomLattice(random, { smallest: 3 })
  return { world: lattice.world, point: (source) => source.pick(lattice.centers), edit: () => lattice.edit() }
}

function withWalls(world, points, work) {
  const { state } = world
  const painted = points.map((point) => {
    const floor = state.floorOf(point)
    return state.terrains.names[floor.painted.terrain[floor.indexAt(point)]]
  })
  for (const point of points) world.setTerrain(point, 'wall')
  work()
  for (const [at, point] of points.entries()) world.setTerrain(point, painted[at])
}

soak('blocked cells are walls on every kind of world, with every option', () => {
  const reasons = new Set()
  forSeeds(250, (random) => {
    const seed = random.between(0, 1e9)
    const [scene, twin] = [sceneOf(seed), sceneOf(seed)]
    const { world } = scene
    for (let round = 0; round < 5; round++) {
      const point = () => scene.point(random)
      const [from, to] = [point(), several(random.pick([1, 1, 2]), point)]
      const blocked = several(random.between(1, 8), point)
      const options = {
        movement: random.pick([undefined, 'orthogonal', 'diagonal', 'any-angle']),
        ...random.pick([{}, {}, { cutCorners: true }, { radius: random.pick([0.3, 0.6]) * world.cellSize }]),
        ...random.pick([{}, {}, { closest: true }, { within: 2.1 * world.cellSize }, { smooth: true }]),
      }
      const route = findRoute(world, from, to, { ...options, blocked })
      const walls = blocked.filter((other) => keyOf(other) !== keyOf(from))
      withWalls(twin.world, walls, () =>
        explained(
          () => show({ seed, round, from, to, blocked, options }),
          () => {
            const expected = findRoute(twin.world, from, to, options)
            assert.deepEqual([route.status, route.reason], [expected.status, expected.reason])
            assertCost(route.cost, expected.cost, 'the cost')
            reasons.add(route.reason)
          },
        ),
      )
      if (random.chance(0.5)) for (const { edit } of [scene, twin]) edit()
    }
  })
  assert.ok(['goal-blocked', 'no-connection', 'too-narrow'].every((reason) => reasons.has(reason)))
})

soak('jump point search keeps out of many blocked cells on a large map, plain and prepared', () => {
  forSeeds(24, (random) => {
    const size = { columns: random.between(120, 160), rows: random.between(120, 160) }
    const names = several(size.rows, () => new Array(size.columns).fill('ground'))
    drawBlocks(random, names, random.pick([0, 60, 300]))
    const [world, twin] = several(2, () => World.fromCallback(size, ({ column, row }) => names[row][column]))
    const travel = random.pick([{}, {}, { movement: 'orthogonal' }, { cutCorners: true }])
    if (random.chance(0.6)) prepare(world, travel)
    const point = () => ({ x: random.between(0, size.columns - 1), y: random.between(0, size.rows - 1) })
    for (let round = 0; round < 25; round++) {
      const [from, to] = [point(), point()]
      const blocked = several(random.pick([20, 200, 2000]), point).filter((other) => keyOf(other) !== keyOf(from))
      const route = findRoute(world, from, to, { ...travel, blocked })
      withWalls(twin, blocked, () => {
        assertCost(route.cost, findRoute(twin, from, to, travel).cost, 'the cost')
        assert.ok(cellsOn(world, route).every((cell) => twin.terrainAt(cell) === 'ground'))
        // Each straight run must cost in the twin what it is long, so none cuts a corner that it may not.
        for (const [at, end] of route.points.slice(1).entries()) {
          const start = route.points[at]
          assertClose(findRoute(twin, start, end, travel).cost, Math.hypot(end.x - start.x, end.y - start.y), 'a run')
        }
      })
    }
  })
})

soak('fields and searches that are under way side by side keep their own cells, through edits', () => {
  forSeeds(80, (random) => {
    const seed = random.between(0, 1e9)
    const [scene, twin] = [sceneOf(seed), sceneOf(seed)]
    const { world } = scene
    const point = () => scene.point(random)
    const jobs = several(6, () => {
      const [from, to] = [point(), point()]
      const blocked = several(4, point).filter((other) => keyOf(other) !== keyOf(from))
      const options = random.pick([
        { movement: 'diagonal' },
        { movement: 'diagonal', closest: true },
        { movement: 'any-angle' },
      ])
      const search = startSearch(world, from, to, { ...options, blocked })
      const onCells = { movement: 'diagonal', blocked }
      return {
        from,
        to,
        blocked,
        options,
        search,
        reach: reachFrom(world, from, { ...onCells, maxCost: 1e6 }),
        field: flowField(world, to, onCells),
      }
    })
    for (let round = 0; round < 12; round++) {
      if (round % 4 === 3) for (const { edit } of [scene, twin]) edit()
      for (const { from, to, blocked, options, search, reach, field } of jobs) {
        const route = search.status === 'running' && search.step(3)
        if (random.chance(0.03)) search.cancel()
        withWalls(twin.world, blocked, () => {
          if (route) assertCost(route.cost, findRoute(twin.world, from, to, options).cost, 'the search')
          const { cost } = findRoute(twin.world, from, to, { movement: 'diagonal' })
          assertCost(reach.costAt(to), cost ?? Infinity, 'the reach')
          assertCost(reach.routeTo(to).cost, cost, "the reach's route")
          assertCost(field.routeFrom(from).cost, cost, 'the field')
        })
      }
    }
  })
})

test('extra costs count on hexagons and voxels, and smoothing never raises them or enters a shut cell', () => {
  forSeeds(150, (random) => {
    const lattice = new RandomLattice(random, { smallest: 3 })
    const { world, centers } = lattice
    const extras = new Map(centers.map((center) => [keyOf(center), random.pick([0, 0, 0, 0, 2, 50, Infinity])]))
    const extraCost = (cell) => extras.get(keyOf(cell))
    const [from, to] = [random.pick(centers), random.pick(centers)]
    if (lattice.costAt(from, {}) === Infinity) return
    const costs = new Map([[from, 0]])
    for (const open = new Set([from]); open.size > 0; ) {
      const nearest = [...open].reduce((a, b) => (costs.get(b) < costs.get(a) ? b : a))
      open.delete(nearest)
      for (const next of centers.filter((center) => lattice.costAt(center, {}) < Infinity)) {
        const step = Math.min(lattice.stepCost(nearest, next, {}), lattice.linkCost(nearest, next, {}))
        const cost = costs.get(nearest) + step + extraCost(next)
        if (cost < (costs.get(next) ?? Infinity) && costs.set(next, cost)) open.add(next)
      }
    }
    assertCost(findRoute(world, from, to, { extraCost }).cost, costs.get(to) ?? null, 'the cost')
    const smooth = findRoute(world, from, to, { extraCost, smooth: true })
    assert.ok(!costs.has(to) || smooth.cost <= costs.get(to) + 1e-9)
    if (world.kind === 'square')
      assert.ok(cellsOn(world, smooth).every((cell) => keyOf(cell) === keyOf(from) || extraCost(cell) < Infinity))
  })
})
