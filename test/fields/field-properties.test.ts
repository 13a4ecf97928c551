import assert from 'node:assert/strict'
import { test } from 'vitest'
import { findRoute, flowField, reachFrom } from '../../src/index.js'
import { assertClose, checkRoute } from '../support/check-route.js'
import { forSeeds } from '../support/random.js'
import { RandomGrid } from '../support/random-grid.js'
import { randomMap } from './random-map.js'

function assertCost(actual, expected) {
  if (expected === Infinity) assert.equal(actual, Infinity)
  else assertClose(actual, expected, 'the cost')
}

/** The model's cost from the nearest source to each cell, row by row. */
function modelCosts(model, sources) {
  const costs = model.cells().map(() => Infinity)
  for (const source of sources.filter(({ x, y }) => model.fits(x, y))) {
    for (const { x, y, cost } of model.reachedFrom(source))
      costs[y * model.columns + x] = Math.min(costs[y * model.columns + x], cost)
  }
  return costs
}

test('on a square grid, a field and a reach agree with the model, before and after edits', () => {
  forSeeds(120, (random) => {
    const grid = new RandomGrid(random, { largest: 16 })
    const options = grid.travelOptions()
    const goals = Array.from({ length: random.between(1, 3) }, () => grid.cell())
    const maxCost = random.pick([Infinity, 0, 12 * random.next()])
    const field = flowField(grid.world, goals, options)
    const reach = reachFrom(grid.world, goals[0], { ...options, maxCost })
    for (let round = 0; round < 2; round++, grid.edit()) {
      const model = grid.model(options)
      const toGoals = modelCosts(model, goals)
      const fromStart = modelCosts(model, [goals[0]]).map((cost) => (cost <= maxCost ? cost : Infinity))
      for (const [index, cell] of model.cells().entries()) {
        assertCost(field.costs[index], toGoals[index])
        assertCost(reach.costAt(cell), fromStart[index])
        const next = field.nextAt(cell)
        if (next === undefined) continue
        assertCost(
          field.costAt(next) + model.stepCost(cell.x, cell.y, next.x - cell.x, next.y - cell.y),
          toGoals[index],
        )
      }
      assert.equal(reach.spots.length, fromStart.filter(Number.isFinite).length)
      checkRoute(model, field.routeFrom(grid.cell()))
      checkRoute(model, reach.routeTo(grid.cell()))
    }
  })
})

test('on every kind of map, a field and a reach agree with findRoute, before and after edits', () => {
  forSeeds(150, (random) => {
    const { map, spots, options, edit } = randomMap(random)
    const goals = Array.from({ length: random.between(1, 3) }, () => random.pick(spots))
    const start = random.pick(spots)
    const field = flowField(map, goals, options)
    const reach = reachFrom(map, start, options)
    const assertSame = (cost, route, expected) => {
      assertCost(cost, expected.cost ?? Infinity)
      assertCost(route.cost ?? Infinity, cost)
      assert.deepEqual(
        [route.status, route.reason, route.points[0]],
        [expected.status, expected.reason, expected.points[0]],
      )
    }
    for (let round = 0; round < 3; round++, edit()) {
      for (const [index, spot] of spots.entries()) {
        assertSame(field.costs[index], field.routeFrom(spot), findRoute(map, spot, goals, options))
        assertSame(reach.costAt(spot), reach.routeTo(spot), findRoute(map, start, spot, options))
      }
      const listed = reach.spots.map(({ node, position }) => reach.costAt(node ?? position))
      assert.deepEqual(
        listed,
        spots
          .map((spot) => reach.costAt(spot))
          .filter(Number.isFinite)
          .sort((a, b) => a - b),
      )
    }
  })
})
