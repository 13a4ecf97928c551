import assert from 'node:assert/strict'
import { test } from 'vitest'
import { findRoute, prepare } from '../../src/index.js'
import { assertClose, checkRoute } from '../support/check-route.js'
import { soak } from '../support/depth.js'
import { forSeeds } from '../support/random.js'
import { RandomGrid } from '../support/random-grid.js'

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)
const cellOf = (point) => ({ x: Math.round(point.x) + 0, y: Math.round(point.y) + 0 })

/** The items with the lowest score, ties included. */
function lowest(items, score) {
  const least = Math.min(...items.map(score))
  return items.filter((item) => score(item) <= least + 1e-9)
}

function arrivesAt(model, cell, goal, within) {
  const goalCell = cellOf(goal)
  if (model.names[goalCell.y]?.[goalCell.x] === undefined) return false
  return distance(cell, goalCell) === 0 || (distance(cell, goal) <= within + 1e-9 && model.sees(cell, goal))
}

/** Holds a route to what the model says of its query. */
function checkAnswer(model, from, goals, options, route) {
  checkRoute(model, route, options)
  const { closest = false, within = 0 } = options
  let start = cellOf(from)
  if (!model.fits(start.x, start.y)) {
    const spots = model.cells().filter(({ x, y }) => model.fits(x, y))
    if (!closest || spots.length === 0) return assert.match(route.reason, /^start-/)
    start = route.points[0]
    assertClose(distance(start, from), Math.min(...spots.map((spot) => distance(spot, from))), 'the move of the start')
  }
  const reached = model.reachedFrom(start)
  const arrivals = reached.filter((cell) => goals.some((goal) => arrivesAt(model, cell, goal, within)))
  assert.equal(route.status, arrivals.length > 0 ? 'found' : closest ? 'partial' : 'unreachable')
  if (route.status === 'unreachable') return
  assert.equal(route.startMoved, distance(start, cellOf(from)) > 0)
  assert.deepEqual(route.points[0], start)

  const gap = (cell) => Math.min(...goals.map((goal) => distance(cell, goal)))
  const ends = lowest(arrivals.length > 0 ? arrivals : lowest(reached, gap), (cell) => cell.cost)
  const end = route.points.at(-1)
  assert.ok(
    ends.some((cell) => distance(cell, end) === 0),
    'the route ends elsewhere',
  )
  if (route.status === 'found') assert.ok(arrivesAt(model, end, goals[route.goalIndex], within))
  else assertClose(distance(end, goals[route.goalIndex]), gap(end), 'the gap to the goal')

  if (options.smooth) return assert.ok(route.cost <= ends[0].cost + 1e-8, 'smoothing raised the cost')
  assertClose(route.cost, ends[0].cost, 'the cost')
  if (options.fewestTurns) assert.equal(Math.max(0, route.points.length - 2), model.fewestTurns(reached, ends))
}

function randomQuery(grid, travel) {
  const { random } = grid
  const point = () => {
    const { x, y } = grid.cell()
    if (random.chance(0.04)) return { x: x + random.pick([-1, 1]) * grid.columns, y: y - 2 }
    return random.chance(0.2) ? { x: x + random.next() * 0.9 - 0.45, y: y + random.next() * 0.9 - 0.45 } : { x, y }
  }
  const goals = Array.from({ length: random.pick([1, 1, 1, 1, 2, 5, 20]) }, point)
  const options = {
    ...travel,
    algorithm: random.pick(['auto', 'auto', 'auto', 'auto', 'a-star', 'dijkstra', 'bidirectional', 'jump-point']),
    closest: random.chance(0.4),
    within: random.chance(0.2) ? random.pick([0.3, 1, 1.5, 4, 12]) : 0,
    smooth: random.chance(0.2),
    fewestTurns: random.chance(0.15),
  }
  return [point(), goals, options]
}

soak('every mix of options agrees with a plain Dijkstra, through edits and preparation', () => {
  forSeeds(300, (random) => {
    const grid = new RandomGrid(random)
    const travelers = [grid.travelOptions(), grid.travelOptions()]
    for (let round = 0; round < 10; round++) {
      const travel = random.pick(travelers)
      if (random.chance(0.3)) prepare(grid.world, travel)
      while (random.chance(0.4)) grid.edit()
      const [from, goals, options] = randomQuery(grid, travel)
      const route = findRoute(grid.world, from, goals, options)
      try {
        checkAnswer(grid.model(options), from, goals, options, route)
      } catch (error) {
        error.message += `\n${grid}\n${JSON.stringify({ from, goals, options, costs: grid.costs, route })}`
        throw error
      }
    }
  })
})

soak.each([false, true])('the tuned searches find the cheapest route on larger maps (costs vary: %s)', (costly) => {
  forSeeds(40, (random) => {
    const grid = new RandomGrid(random, { largest: 90, costly, scatter: random.pick([0, 0.002, 0.02, 0.1, 0.3]) })
    const travel = random.pick([{}, { movement: 'orthogonal' }, { cutCorners: true }])
    const model = grid.model(travel)
    const from = random.pick(model.cells().filter(({ x, y }) => model.fits(x, y)))
    if (from === undefined) return
    const reached = model.reachedFrom(from)
    for (const isPrepared of [false, true]) {
      if (isPrepared) prepare(grid.world, travel)
      for (let count = 0; count < 40; count++) {
        const goal = random.pick(reached)
        const route = findRoute(grid.world, from, goal, travel)
        checkRoute(model, route)
        assertClose(route.cost, goal.cost, 'the cost')
      }
    }
  })
})

soak('an answer does not depend on earlier edits and queries', () => {
  forSeeds(80, (random) => {
    const grid = new RandomGrid(random, { largest: 60 })
    const travel = grid.travelOptions()
    for (let round = 0; round < 25; round++) {
      do grid.edit()
      while (random.chance(0.3))
      const [from, goals, options] = randomQuery(grid, travel)
      if (random.chance(0.3)) options.budget = random.pick([0, 5, 100])
      const answerOf = (world) => findRoute(world, from, goals, options)
      assert.deepEqual(answerOf(grid.world), answerOf(grid.freshWorld()))
    }
  })
})

test('a budget is never exceeded, and one that suffices changes nothing', () => {
  forSeeds(150, (random) => {
    const grid = new RandomGrid(random)
    const travel = grid.travelOptions()
    if (random.chance(0.5)) prepare(grid.world, travel)
    const [from, goals, options] = randomQuery(grid, travel)
    const route = findRoute(grid.world, from, goals, options)
    const withinBudget = findRoute(grid.world, from, goals, { ...options, budget: route.expanded })
    assert.deepEqual({ ...withinBudget, message: '' }, { ...route, message: '' })
    if (route.expanded === 0) return
    const cutShort = findRoute(grid.world, from, goals, { ...options, budget: route.expanded - 1 })
    assert.equal(cutShort.status, 'over-budget')
    assert.ok(cutShort.expanded < route.expanded)
    checkRoute(grid.model(options), cutShort)
  })
})
