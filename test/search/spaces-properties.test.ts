import assert from 'node:assert/strict'
import { test } from 'vitest'
import { findRoute, lineOfSight, routeCells, startSearch } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { soak } from '../support/depth.js'
import { checkSteps, distance, keyOf, RandomLattice, randomTravel } from '../support/lattice-model.js'
import { forSeeds } from '../support/random.js'

const EXACT = ['auto', 'a-star', 'dijkstra', 'bidirectional', 'jump-point']
const FEWEST_STEPS = ['breadth-first', 'wavefront']

soak('every algorithm keeps its promise on every kind of world, through edits', () => {
  forSeeds(120, (random) => {
    const model = new RandomLattice(random)
    const travel = randomTravel(random)
    for (let round = 0; round < 3; round++) {
      if (random.chance(0.5)) model.edit()
      const from = random.pick(model.centers)
      if (model.costAt(from, travel) === Infinity) continue
      const reached = model.reachedFrom(from, travel)
      const goals = Array.from({ length: random.pick([1, 1, 3]) }, () => random.pick(model.centers))
      const arrivals = goals.flatMap((goal) => reached.get(keyOf(goal)) ?? [])
      const cheapest = Math.min(...arrivals.map(({ cost }) => cost))
      const fewest = Math.min(...arrivals.map(({ steps }) => steps))
      const maxDepth = random.between(0, 6)
      for (const choice of [
        ...[...EXACT, ...FEWEST_STEPS, 'depth-first'].map((algorithm) => ({ algorithm })),
        { algorithm: 'depth-limited', maxDepth },
        { heuristic: random.pick(['manhattan', 'octile', 'euclidean']) },
        { fewestTurns: true },
      ]) {
        const route = findRoute(model.world, from, goals, { ...travel, ...choice })
        assert.equal(route.status, fewest <= (choice.maxDepth ?? 999) ? 'found' : 'unreachable')
        if (route.status !== 'found') continue
        assert.deepEqual([route.points[0], route.points.at(-1)], [from, goals[route.goalIndex]])
        const steps = checkSteps(model, route, travel)
        if (EXACT.includes(choice.algorithm ?? 'auto')) assertClose(route.cost, cheapest, 'the cost')
        if (FEWEST_STEPS.includes(choice.algorithm)) assert.equal(steps, fewest)
        assert.ok(steps <= (choice.maxDepth ?? Infinity))
      }
    }
  })
})

test('closest, within and smooth work on every kind of world', () => {
  forSeeds(150, (random) => {
    const model = new RandomLattice(random)
    const { world } = model
    const travel = randomTravel(random)
    const [from, to] = [random.pick(model.centers), random.pick(model.centers)]
    if (model.costAt(from, travel) === Infinity) return
    const reached = [...model.reachedFrom(from, travel).values()]
    const onFloor = reached.filter(({ point }) => point.floor === to.floor)
    const gapOf = ({ point }) => distance(point, to)

    const closest = findRoute(world, from, to, { ...travel, closest: true })
    checkSteps(model, closest, travel)
    assertClose(
      distance(closest.points.at(-1), to),
      Math.min(...(onFloor.length > 0 ? onFloor : reached).map(gapOf)),
      'the gap',
    )

    const within = random.pick([2.1, 4.1]) * model.cellSize
    const inRange = onFloor.filter((cell) => gapOf(cell) <= within && lineOfSight(world, cell.point, to))
    const near = findRoute(world, from, to, { ...travel, within })
    if (inRange.length === 0) assert.equal(near.status, 'unreachable')
    else assertClose(near.cost, Math.min(...inRange.map(({ cost }) => cost)), 'the cost')

    const smooth = findRoute(world, from, to, { ...travel, closest: true, smooth: true })
    assert.ok(smooth.cost <= closest.cost + 1e-9)
    for (const { start, end } of smooth.legs.filter(({ mode }) => mode === 'walk')) {
      const cells = routeCells(world, { points: smooth.points.slice(start, end + 1), legs: [] }).map((cell) =>
        world.centerOf(cell),
      )
      for (let at = 1; at < cells.length; at++)
        assert.ok(model.hasWay(cells[at - 1], cells[at], travel), 'a segment is blocked')
    }
  })
})

test('a radius on hexagons agrees with feeling round each step', () => {
  forSeeds(60, (random) => {
    const model = new RandomLattice(random)
    if (model.kind !== 'hex' || model.closed.size + model.links.size > 0) return
    const travel = { radius: random.pick([0.2, 0.4]) * model.cellSize }
    const from = random.pick(model.centers)
    if (model.costAt(from, travel) === Infinity) return
    const reached = model.reachedFrom(from, travel)
    for (const to of model.centers) {
      const { cost } = findRoute(model.world, from, to, travel)
      assertClose(cost ?? -1, reached.get(keyOf(to))?.cost ?? -1, 'the cost')
    }
  })
})

test('a search taken in steps ends as findRoute does, also when the world is edited on the way', () => {
  forSeeds(200, (random) => {
    const model = new RandomLattice(random)
    const options = {
      ...randomTravel(random),
      algorithm: random.pick([...EXACT, ...FEWEST_STEPS, 'depth-first']),
      closest: random.chance(0.3),
      budget: random.pick([Infinity, Infinity, 6]),
    }
    const queries = Array.from({ length: 3 }, () => [random.pick(model.centers), random.pick(model.centers)])
    const onEvent = random.chance(0.5) ? () => {} : undefined
    const searches = queries.map((ends) => startSearch(model.world, ...ends, { ...options, onEvent }))
    while (searches.some(({ status }) => status === 'running')) {
      if (random.chance(0.03)) model.edit()
      for (const [at, search] of searches.entries()) {
        const route = search.status === 'running' ? search.step(random.between(0, 4)) : undefined
        if (route === undefined) continue
        assert.deepEqual({ ...route, expanded: 0 }, { ...findRoute(model.world, ...queries[at], options), expanded: 0 })
      }
    }
  })
})
