/** Links, thin walls, one-way steps, terrains, floors and wide bodies in every mix, through edits and preparation. */
import assert from 'node:assert/strict'
import { test, vi } from 'vitest'
import { readPrepared, writePrepared } from '../../src/formats/index.js'
import { findNearest, findRoute, flowField, prepare, reachFrom, routeCells, World } from '../../src/index.js'
import { editAtRandom, randomPoint } from '../support/changing-world.js'
import { assertClose } from '../support/check-route.js'
import { soak } from '../support/depth.js'
import { checkSteps, keyOf, RandomLattice, randomTravel } from '../support/lattice-model.js'
import { forSeeds, randomSource } from '../support/random.js'
import { RandomBuilding, show } from '../support/random-building.js'

vi.setConfig({ testTimeout: 60_000 * Number(process.env.PROPERTY_RUNS ?? 1) })

const ROUNDS = 5

const pointsOf = (cells) => cells.map(({ point }) => point)
const several = (count, make) => Array.from({ length: count }, make)

/** Runs a check, and adds to its failure what is needed to repeat it. */
function explained(facts, world, check) {
  try {
    return check()
  } catch (error) {
    throw new Error(`${error.message}\n${show(facts)}\n${world}`, { cause: error })
  }
}

function assertCost(actual, expected, what) {
  if (expected === Infinity) assert.equal(actual, Infinity, `${what} is ${actual}, not Infinity`)
  else assertClose(actual, expected, what)
}

/** Mostly a cell where the body fits. */
function randomEnd(building, model) {
  const cell = building.cell()
  return model.fits(cell) || building.random.chance(0.25) ? cell : (building.random.pick(model.spots) ?? cell)
}

const randomGoals = (building, model) =>
  several(building.random.pick([1, 1, 1, 1, 1, 2, 4, 20]), () => randomEnd(building, model))

/** The cells along a route, for the next edits to fall on. */
function trailOf(building, route) {
  if (route.points.length === 0) return []
  return routeCells(building.world, route).map((cell) => building.cellCenteredOn(building.world.centerOf(cell)))
}

/**
 * Calls `round` on a building, then edits it and calls `round` again, several times. `round` returns a route, or
 * nothing. A preparation falls in one of the early rounds and is never renewed.
 */
function throughEdits(building, { preparedFor = [], afterEdit = () => {} }, round) {
  const { random } = building
  const preparedIn = random.pick([0, 0, 1, 2])
  const edit = random.chance(0.25) ? building.editWalls : building.edit
  for (let count = 0; count < ROUNDS; count++) {
    if (count === preparedIn) for (const travel of preparedFor) building.prepare(travel)
    const route = round()
    const trail = route === undefined ? [] : trailOf(building, route)
    for (let left = random.pick([1, 1, 1, 2, 4, 10]); left > 0 && count < ROUNDS - 1; left--) {
      edit.call(building, trail)
      afterEdit()
    }
  }
}

/** Holds a route to the model's equally good answers, and returns the cells at its points. */
function checkAnswer(model, route, answers) {
  assert.equal(route.status, answers[0]?.status ?? 'unreachable')
  const cells = model.checkRoute(route)
  if (answers.length === 0) return cells
  assertClose(route.cost, answers[0].cost, 'the cost')
  assert.ok(
    answers.some(({ start, end }) => start === cells[0] && end === cells.at(-1)),
    `the route should join ${show(pointsOf([answers[0].start, answers[0].end]))}`,
  )
  return cells
}

function checkFindRoute(building, model, from, goals, options) {
  const facts = { from: from.point, goals: pointsOf(goals), options }
  return explained(facts, building, () => {
    const route = findRoute(building.world, from.point, goals.length === 1 ? goals[0].point : facts.goals, options)
    facts.route = route
    const answers = model.answers(from, goals, options)
    const cells = checkAnswer(model, route, answers)
    if (answers.length === 0) return route
    assert.equal(route.startMoved, cells[0] !== from)
    assert.ok(
      answers.some(({ end, goal }) => end === cells.at(-1) && goal === goals[route.goalIndex]),
      'goalIndex names another goal',
    )
    if (options.fewestTurns && route.legs.every(({ mode }) => mode === 'walk')) {
      const ends = answers.filter(({ start, end }) => start === cells[0] && end.level === start.level)
      const fewest = model.fewestTurns(
        cells[0],
        ends.map(({ end }) => end),
      )
      assert.equal(Math.max(0, cells.length - 2), fewest, `the route should have ${fewest} turns`)
    }
    return route
  })
}

function checkFindNearest(building, model, from, options) {
  const { random } = building
  const terrain = random.chance(0.5) ? random.pick(building.palette) : undefined
  const marked = several(3, () => randomEnd(building, model))
  const passes = (spot) => spot.terrain === terrain || marked.includes(building.cellCenteredOn(spot.position))
  const hasTerrain = ({ level, x, y }) => model.floors[level].names[y][x] === terrain
  const facts = { findNearest: { terrain, or: pointsOf(marked) }, from: from.point, options }
  explained(facts, building, () => {
    facts.route = findNearest(building.world, from.point, passes, options)
    checkAnswer(model, facts.route, model.answers(from, [...marked, ...model.spots.filter(hasTerrain)]))
  })
}

soak.each([
  ['unprepared', false],
  ['prepared before the edits', true],
])('routes agree with a plain Dijkstra through edits, %s', (_, isPrepared) => {
  forSeeds(20, (random) => {
    // Otherwise both tests would meet the same buildings.
    if (isPrepared) random.next()
    const building = new RandomBuilding(random)
    const travelers = several(random.pick([1, 1, 2]), () => building.travelOptions())
    let repeated = []
    throughEdits(building, { preparedFor: isPrepared ? travelers : [] }, () => {
      const travel = random.pick(travelers)
      const model = building.model(travel)
      // The edits fell on this query's route, so anything stale shows here first.
      if (repeated.length > 0) checkFindRoute(building, model, ...repeated, travel)
      let longest = { points: [], length: 0 }
      for (const from of several(2, () => randomEnd(building, model))) {
        for (let count = 0; count < 5; count++) {
          const goals = randomGoals(building, model)
          const options = { ...travel, closest: random.chance(0.3), fewestTurns: random.chance(0.06) }
          const route = checkFindRoute(building, model, from, goals, options)
          if (route.length > longest.length) [longest, repeated] = [route, [from, goals]]
        }
        if (random.chance(0.4)) checkFindNearest(building, model, from, travel)
      }
      return longest
    })
  })
})

soak('an answer, with the nodes that it expanded, does not depend on earlier queries', () => {
  forSeeds(24, (random) => {
    const building = new RandomBuilding(random)
    const { world } = building
    const travel = building.travelOptions()
    const anyPoint = () => building.cell().point
    const field = flowField(world, anyPoint(), travel)
    const askSomething = () => {
      const options = random.chance(0.6) ? travel : building.travelOptions()
      random.pick([
        () => findRoute(world, anyPoint(), anyPoint(), options),
        () => findRoute(world, anyPoint(), several(3, anyPoint), { ...options, closest: true }),
        () => findRoute(world, anyPoint(), anyPoint(), { ...options, budget: random.pick([0, 3, 50]) }),
        () => findRoute(world, anyPoint(), { ...anyPoint(), x: -9 }, { ...options, closest: random.chance(0.5) }),
        () => findNearest(world, anyPoint(), () => false, options),
        () => reachFrom(world, anyPoint(), { ...options, maxCost: 12 }).spots,
        () => field.costAt(anyPoint()),
      ])()
    }
    throughEdits(building, { preparedFor: random.chance(0.6) ? [travel] : [], afterEdit: askSomething }, () => {
      several(2, askSomething)
      const quiet = building.freshWorld()
      const routes = several(4, () => {
        const [from, goals] = [anyPoint(), several(random.pick([1, 1, 1, 3]), anyPoint)]
        const options = { ...travel, closest: random.chance(0.3) }
        if (random.chance(0.4)) options.budget = random.pick([0, 2, 10, 50, 400])
        return explained({ from, goals, options }, building, () => {
          const route = findRoute(world, from, goals, options)
          assert.deepEqual(route, findRoute(quiet, from, goals, options))
          return route
        })
      })
      return routes.find(({ points }) => points.length > 1)
    })
  })
})

/** Holds the costs of all cells, in the order of the building's, to the model's. */
function checkCosts(building, actual, expected) {
  assert.equal(actual.length, expected.length)
  const isWrong = (cost, node) => cost !== expected[node] && !(Math.abs(cost - expected[node]) <= 1e-9)
  for (const { node, point } of building.cells)
    if (isWrong(actual[node], node)) assertCost(actual[node], expected[node], `the cost at ${show(point)}`)
}

/** Holds a route of a field or a reach to its cost and to a fresh one's route, and returns its first and last cell. */
function checkKeptRoute(model, route, freshRoute, cost) {
  assert.equal(route.status, cost < Infinity ? 'found' : 'unreachable')
  const cells = model.checkRoute(route)
  assertCost(route.cost ?? Infinity, cost, 'the cost')
  assert.deepEqual(
    [route.points, route.legs, route.goalIndex],
    [freshRoute.points, freshRoute.legs, freshRoute.goalIndex],
  )
  return [cells[0], cells.at(-1)]
}

test('a flow field that is kept through edits agrees with a plain Dijkstra and with a fresh field', () => {
  forSeeds(18, (random) => {
    const building = new RandomBuilding(random)
    const travel = building.travelOptions()
    const goals = randomGoals(building, building.model(travel))
    const field = flowField(building.world, pointsOf(goals), travel)
    const afterEdit = () => random.chance(0.3) && field.costAt(building.cell().point)
    throughEdits(building, { preparedFor: random.chance(0.3) ? [travel] : [], afterEdit }, () => {
      const model = building.model(travel)
      const costs = model.costsTo(goals)
      const facts = { goals: pointsOf(goals), travel }
      return explained(facts, building, () => {
        checkCosts(building, field.costs, costs)
        const fresh = flowField(building.freshWorld({ isPrepared: false }), facts.goals, travel)
        for (const from of several(12, () => randomEnd(building, model))) {
          const route = field.routeFrom(from.point)
          Object.assign(facts, { from: from.point, route })
          assertCost(field.costAt(from.point), costs[from.node], 'costAt')
          const ends = checkKeptRoute(model, route, fresh.routeFrom(from.point), costs[from.node])
          if (route.status === 'found') assert.deepEqual(ends, [from, goals[route.goalIndex]])
        }
        return facts.route
      })
    })
  })
})

test('a reach that is kept through edits agrees with a plain Dijkstra and with a fresh reach', () => {
  forSeeds(18, (random) => {
    const building = new RandomBuilding(random)
    const travel = building.travelOptions()
    const from = randomEnd(building, building.model(travel))
    // No sum of steps comes so near to a random limit that rounding would decide.
    const options = random.chance(0.6) ? { ...travel, maxCost: 40 * random.next() } : travel
    const reach = reachFrom(building.world, from.point, options)
    const afterEdit = () => random.chance(0.3) && reach.costAt(building.cell().point)
    throughEdits(building, { preparedFor: random.chance(0.3) ? [travel] : [], afterEdit }, () => {
      const model = building.model(travel)
      const costs = model.costsFrom(from).map((cost) => (cost > (options.maxCost ?? Infinity) ? Infinity : cost))
      const reached = model.spots.filter(({ node }) => costs[node] < Infinity)
      const facts = { from: from.point, options }
      return explained(facts, building, () => {
        const { spots } = reach
        const listed = costs.map(() => Infinity)
        for (const { position, cost } of spots) listed[building.cellCenteredOn(position).node] = cost
        checkCosts(building, listed, costs)
        assert.equal(spots.length, reached.length)
        assert.ok(
          spots.every(({ cost }, at) => at === 0 || cost >= spots[at - 1].cost - 1e-9),
          'the spots are out of order',
        )
        const fresh = reachFrom(building.freshWorld({ isPrepared: false }), from.point, options)
        for (const to of [...several(4, () => building.cell()), ...several(8, () => random.pick(reached) ?? from)]) {
          const route = reach.routeTo(to.point)
          Object.assign(facts, { to: to.point, route })
          assertCost(reach.costAt(to.point), costs[to.node], 'costAt')
          const ends = checkKeptRoute(model, route, fresh.routeTo(to.point), costs[to.node])
          if (route.status === 'found') assert.deepEqual(ends, [from, to])
        }
        return facts.route
      })
    })
  })
})

test('a field and a reach keep their forbid for a link that is added to a world without links', () => {
  const world = World.fromRows(['.#.'])
  const [left, right] = [0, 2].map((x) => ({ x, y: 0 }))
  const field = flowField(world, right, { forbid: ['door'] })
  const reach = reachFrom(world, left, { forbid: ['door'] })
  world.addLink({ kind: 'door', from: left, to: right })
  assert.deepEqual([field.costAt(left), reach.costAt(right)], [Infinity, Infinity])
})

test.each([
  ['hex', 10],
  ['voxel', 4],
])('a %s world that is edited after prepare agrees with its model', (kind, largest) => {
  forSeeds(8, (random) => {
    const model = new RandomLattice(random, { kind, smallest: 3, largest })
    const { world } = model
    const travel = randomTravel(random)
    if (random.chance(0.3)) readPrepared(world, writePrepared(world, travel))
    else prepare(world, travel)
    for (let round = 0; round < 4; round++) {
      const from = random.pick(model.centers.filter((center) => model.costAt(center, travel) < Infinity))
      if (from === undefined) return
      const reached = model.reachedFrom(from, travel)
      for (const to of several(20, () => random.pick(model.centers))) {
        const route = findRoute(world, from, to, travel)
        explained({ round, from, to, travel, route }, kind, () => {
          assertCost(route.cost ?? Infinity, reached.get(keyOf(to))?.cost ?? Infinity, 'the cost')
          if (route.status !== 'found') return
          assert.deepEqual([route.points[0], route.points.at(-1)], [from, to])
          checkSteps(model, route, travel)
        })
      }
      several(random.between(1, 3), () => model.edit())
      const walls = model.centers.filter((center) => world.terrainAt(center) === 'wall')
      if (random.chance(0.5)) world.setTerrain(random.pick(walls) ?? from, random.pick(['ground', 'road']))
      if (random.chance(0.25)) model.repriceTerrain()
    }
  })
})

const FRAMES = {
  square: {},
  hex: { hex: 'odd-rows' },
  flatHex: { hex: 'even-columns', cellSize: 2 },
  stretched: { axes: { column: { x: 2, y: 0 }, row: { x: 0, y: 0.5 } } },
  turned: { axes: { column: { x: 1.2, y: 1.6 }, row: { x: 1.6, y: -1.2 } } },
  isometric: { axes: { column: { x: 1, y: 0.5 }, row: { x: -1, y: 0.5 } } },
}

/** Floors of several kinds, and a function that edits them. A seed always gives the same world and the same edits. */
function mixedWorld(seed) {
  const random = randomSource(seed)
  const legend = { mud: { cost: 3 }, road: { cost: 0.4 } }
  const floorOf = (kind) => {
    const size = { columns: random.between(5, 36), rows: random.between(5, 20) }
    const [walls, odd] = [random.pick([0, 0.05, 0.25]), random.pick([0, 0.02, 0.3])]
    const terrainOf = () =>
      random.chance(walls) ? 'wall' : random.chance(odd) ? random.pick(['mud', 'road']) : 'ground'
    return [kind, World.fromCallback(size, terrainOf, { legend, ...FRAMES[kind] })]
  }
  const kinds = [random.pick(['hex', 'flatHex']), random.pick(['stretched', 'isometric', 'turned'])].slice(
    ...random.pick([[0, 1], [1], [0]]),
  )
  kinds.splice(random.between(0, kinds.length), 0, 'square')
  const world = World.fromFloors(Object.fromEntries(kinds.map(floorOf)))
  const addLink = () => {
    const [from, to] = several(2, () => randomPoint(world, random))
    world.addLink({ kind: 'lift', from, to, cost: random.pick([0, 1, 10]), oneWay: random.chance(0.3) })
  }
  several(random.between(2, 8), addLink)
  const edit = () => {
    editAtRandom(world, random)
    if (random.chance(0.3)) addLink()
    if (random.chance(0.3)) world.defineTerrain({ name: random.pick(['mud', 'road']), cost: random.pick([0.1, 1, 8]) })
  }
  return { world, edit }
}

test("floors of hexagons, stretched cells and squares agree with Dijkstra's algorithm on a fresh world", () => {
  forSeeds(12, (random) => {
    const seed = random.between(0, 2 ** 30)
    const { world, edit } = mixedWorld(seed)
    const travel = { ...randomTravel(random), radius: random.pick([0, 0, 0, 0.2, 0.6]) }
    const goal = randomPoint(world, random)
    const field = flowField(world, goal, travel)
    if (random.chance(0.6)) prepare(world, travel)
    for (let round = 0; round < 4; round++, edit()) {
      const fresh = mixedWorld(seed)
      several(round, fresh.edit)
      for (let count = 0; count < 5; count++) {
        const from = randomPoint(world, random)
        const goals = count === 0 ? [goal] : several(random.pick([1, 1, 3]), () => randomPoint(world, random))
        const options = { ...travel, closest: count > 0 && random.chance(0.3) }
        const route = findRoute(world, from, goals, options)
        const expected = findRoute(fresh.world, from, goals, { ...options, algorithm: 'dijkstra' })
        explained({ round, from, goals, options, route, expected }, world.floors, () => {
          assert.equal(route.status, expected.status)
          assertCost(route.cost ?? Infinity, expected.cost ?? Infinity, 'the cost')
          if (route.status === 'found') assert.deepEqual(route.points.at(-1), goals[route.goalIndex])
          if (count === 0) assertCost(field.costAt(from), expected.cost ?? Infinity, "the field's cost")
        })
      }
    }
  })
})
