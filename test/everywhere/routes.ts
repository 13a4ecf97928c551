/** Searches, their options, and what is made of their routes. */
import assert from 'node:assert/strict'
import * as wayfolk from '../../src/index.js'
import { findRoute, type RouteOptions, type TravelOptions } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { distance } from '../support/lattice-model.js'
import { assertArrives, assertAt, assertCheapest, assertWalkable, type Features, leastCost } from './judge.js'
import { keyOf } from './sketch.js'
import type { Specimen } from './specimens.js'

/** On polygons the default is any-angle, and a graph takes no movement. */
export const onCells = ({ kind }: Specimen): TravelOptions => (kind === 'Graph' ? {} : { movement: 'diagonal' })
const route = (s: Specimen, options: RouteOptions, to = s.to) =>
  findRoute(s.map, s.from, to, { ...onCells(s), ...options })
const PRICES: TravelOptions[] = [{ costs: { mud: 7 } }, { speeds: { mud: 0.2 } }, { forbid: ['mud', 'teleport'] }]
const pricesFor = ({ kind }: Specimen) => (kind === 'Graph' ? PRICES.with(2, { forbid: ['mud'] }) : PRICES)

/** Every function that takes travel options must agree with the sketch. */
function travels(s: Specimen, given: TravelOptions): void {
  const { map, from, to } = s
  const options = { ...onCells(s), ...given }
  const isGoal = ({ position }) => position.floor === to.floor && distance(position, to) < 1e-6
  assertCheapest(s, findRoute(map, from, to, options), options)
  assertCheapest(s, wayfolk.findNearest(map, from, isGoal, options), options)
  assertCheapest(s, wayfolk.flowField(map, to, options).routeFrom(from), options)
  assertCheapest(s, wayfolk.reachFrom(map, from, options).routeTo(to), options)
}

export const ROUTES: Features = {
  findRoute: (s) => {
    assertCheapest(s, route(s, {}))
    assertArrives(s, findRoute(s.map, s.from, s.to))
    const near = { ...s.start, row: 3 }
    const either = findRoute(s.map, s.from, [s.to, s.sketch.centerOf(near)], onCells(s))
    assert.equal(either.goalIndex, 1)
    assertClose(either.cost, leastCost(s, {}, near), 'the cost')
  },
  "movement: 'orthogonal'": (s) => travels(s, { movement: 'orthogonal' }),
  "movement: 'any-angle'": (s) => {
    for (const prices of [{}, ...PRICES]) {
      const options = { ...prices, movement: 'any-angle' } as const
      const found = route(s, options)
      assertArrives(s, found, options)
      assert.ok(found.cost <= leastCost(s, options) + 1e-9, 'it costs more than on the cells')
    }
    assert.ok(route(s, { movement: 'any-angle' }).cost < 0.999 * leastCost(s), 'it keeps to the cells')
  },
  cutCorners: (s) => travels(s, { cutCorners: true }),
  radius: (s) => {
    for (const movement of ['diagonal', 'any-angle'] as const) {
      const options = { movement, radius: 0.7 * s.unit }
      assertArrives(s, route(s, options), options)
    }
    const options = { ...onCells(s), radius: 0.7 * s.unit }
    assertArrives(s, wayfolk.flowField(s.map, s.to, options).routeFrom(s.from), options)
  },
  footprint: (s) => travels(s, { footprint: { columns: 2, rows: 1 } }),
  costs: (s) => travels(s, pricesFor(s)[0]),
  speeds: (s) => travels(s, pricesFor(s)[1]),
  forbid: (s) => travels(s, pricesFor(s)[2]),
  blocked: (s) => {
    const [ends, turn] = [[s.from, s.to], route(s, {}).points[1]]
    assertCheapest(s, route(s, { blocked: [s.from] }))
    assert.equal(route(s, { blocked: ends }).reason, 'goal-blocked')
    const around = route(s, { blocked: [turn] })
    assert.ok(around.points.every((point) => point.floor !== turn.floor || distance(point, turn) > 1e-6))
  },
  extraCost: (s) => {
    const extraCost = (cell) => (cell.floor === s.to.floor && distance(cell, s.to) < 1e-6 ? 7 : 0)
    assertClose(route(s, { extraCost }).cost, leastCost(s) + 7, 'the cost')
  },
  algorithm: (s) => {
    for (const algorithm of ['a-star', 'dijkstra', 'bidirectional', 'jump-point'] as const)
      assertCheapest(s, route(s, { algorithm }))
    for (const algorithm of ['breadth-first', 'wavefront', 'depth-first', 'depth-limited'] as const)
      assertArrives(s, route(s, { algorithm }))
  },
  heuristic: (s) => {
    for (const heuristic of ['manhattan', 'octile', 'euclidean', () => 0] as const)
      assertCheapest(s, route(s, { heuristic }))
  },
  maxDepth: (s) => {
    const { steps } = s.sketch.reachFrom(s.start).get(keyOf(s.goal))
    assertArrives(s, route(s, { maxDepth: steps }))
    assert.equal(route(s, { maxDepth: steps - 1 }).reason, 'too-deep')
  },
  budget: (s) => assert.equal(findRoute(s.map, s.from, s.to, { budget: 0 }).status, 'over-budget'),
  closest: (s) => {
    for (const [goal, movement] of [s.pillar, s.offMap].flatMap((goal) => [[goal], [goal, 'any-angle']])) {
      if (movement && s.kind === 'Graph') continue
      const found = route(s, { closest: true, ...(movement && { movement }) }, goal)
      assert.equal(found.status, s.kind === 'Graph' ? 'found' : 'partial')
      assertWalkable(s, found)
      const cells = [...s.sketch.reachFrom(s.start).values()].filter(({ cell }) => cell.floor === goal.floor)
      assertAt(found.points.at(-1), goal, Math.min(...cells.map(({ cell }) => distance(s.sketch.centerOf(cell), goal))))
    }
  },
  within: (s) => {
    const within = 2.5 * s.unit
    for (const goal of [s.to, s.pillar]) {
      const found = route(s, { within }, goal)
      assertWalkable(s, found)
      assertAt(found.points.at(-1), goal, within)
      const cells = [...s.sketch.reachFrom(s.start).values()]
      const near = cells.filter(
        ({ cell }) => cell.floor === goal.floor && distance(s.sketch.centerOf(cell), goal) <= within,
      )
      assertClose(found.cost, Math.min(...near.map(({ cost }) => cost)), 'the cost')
    }
  },
  smooth: (s) => {
    const canPass = (a, b) => Math.min(a.y, b.y) >= 5 || Math.max(a.x, b.x) <= 5 || Math.min(a.x, b.x) >= 7
    const found = route(s, { smooth: true, ...(s.kind === 'Graph' && { canPass }) })
    assertArrives(s, found)
    assert.ok(found.cost <= leastCost(s) + 1e-9 && found.points.length <= route(s, {}).points.length)
  },
  fewestTurns: (s) => {
    const found = route(s, { fewestTurns: true })
    assertCheapest(s, found)
    assert.ok(found.points.length <= route(s, { algorithm: 'dijkstra' }).points.length)
  },
  startSearch: (s) => {
    let events = 0
    const search = wayfolk.startSearch(s.map, s.from, s.to, { ...onCells(s), onEvent: () => events++ })
    while (search.step(5) === undefined);
    assertCheapest(s, search.route)
    assert.ok(events > 0)
  },
  recordSearch: (s) => {
    const { route, visits } = wayfolk.recordSearch(s.map, s.from, s.to, { ...onCells(s), algorithm: 'dijkstra' })
    assertCheapest(s, route)
    for (const { position, cost, expanded } of visits)
      if (expanded) assertClose(cost, leastCost(s, {}, s.sketch.rules.world.cellAt(position)), 'the cost of a visit')
  },
  depthFirstForest: (s) =>
    assert.equal(wayfolk.depthFirstForest(s.map).flat().length, s.sketch.reachFrom(s.start).size),
  findNearest: (s) => {
    assert.equal(wayfolk.findNearest(s.map, s.from, () => false).reason, 'no-goal')
    travels(s, {})
  },
  flowField: (s) => {
    const field = wayfolk.flowField(s.map, s.to)
    assertClose(field.costAt(s.from), leastCost(s), 'the cost')
    const next = field.nextAt(s.from)
    const [direction, length] = [field.directionAt(s.from), distance(s.from, next)]
    assertAt({ ...next, x: s.from.x + direction.x * length, y: s.from.y + direction.y * length }, next)
    assert.ok(field.costAt(next) < leastCost(s))
  },
  reachFrom: (s) => {
    const maxCost = 0.61 * leastCost(s)
    const expected = [...s.sketch.reachFrom(s.start).values()].filter(({ cost }) => cost <= maxCost)
    assert.equal(wayfolk.reachFrom(s.map, s.from, { maxCost }).spots.length, expected.length)
  },
  directions: (s) => {
    const found = route(s, {})
    const steps = wayfolk.directions(s.map, found)
    assert.deepEqual([steps[0].kind, steps.at(-1).kind], ['start', 'arrive'])
    assert.equal(steps.filter(({ kind }) => kind === 'link').length, s.sketch.rules.links?.length ?? 0)
    assert.doesNotMatch(JSON.stringify(steps), /NaN|null|undefined/)
    // Round the end of the wall is to the left, whichever way y points.
    if (s.kind !== 'Links') assert.match(steps.map(({ text }) => text).join(), /left/)
  },
  pointAlong: (s) => {
    const found = route(s, {})
    assertAt(wayfolk.pointAlong(found, found.length), s.to)
    assertClose(distance(wayfolk.pointAlong(found, s.unit / 2), s.from), s.unit / 2, 'the distance')
  },
  routeCells: (s) => {
    const cells = wayfolk.routeCells(s.map, route(s, {}))
    assertClose(s.sketch.costAlong(cells, {}), leastCost(s), 'the cost of the cells')
  },
  graphFromWorld: (s) => {
    const graph = wayfolk.graphFromWorld(s.map)
    const idAt = (point) =>
      graph.nodes().find(({ data }) => data.floor === point.floor && distance(data, point) < 1e-6).id
    assertClose(findRoute(graph, idAt(s.from), idAt(s.to)).cost, leastCost(s), 'the cost')
  },
}
