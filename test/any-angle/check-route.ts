import assert from 'node:assert/strict'
import { findRoute } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { cross, distance } from './plane.js'
import { shortestFrom } from './shortest.js'
import { OVERLAP } from './wall-model.js'

export const ANY_ANGLE = { movement: 'any-angle' }

/** An arc is drawn as a polygon round it, in steps of at most 10°, which is up to this much longer. */
const ARC_EXCESS = 0.003

/** The one validator for any-angle routes. `walls` is a model, or on several floors a model for each name. */
function checkRoute(walls, route, { radius = 0, hasCosts = false } = {}) {
  const { points, legs } = route
  if (route.status === 'unreachable' || route.status === 'over-budget') {
    assert.deepEqual([points, legs, route.length, route.cost], [[], [], null, null])
    assert.ok(route.reason && route.message)
    return
  }
  assert.deepEqual([0, ...legs.map(({ end }) => end)], [...legs.map(({ start }) => start), points.length - 1])
  let length = 0
  for (const { start, end, mode } of legs) {
    const walk = points.slice(start, end + 1)
    if (mode === 'walk') length += checkWalk(walls[walk[0].floor] ?? walls, walk, radius, hasCosts)
  }
  assertClose(route.length, length, 'the length')
  if (!hasCosts && legs.every(({ mode }) => mode === 'walk')) assertClose(route.cost, length, 'the cost')
}

function checkWalk(walls, points, radius, hasCosts) {
  assert.ok(
    points.every(({ floor }) => floor === points[0].floor),
    'a walk changes floors',
  )
  assert.ok(walls.fits(points[0], radius), 'the body does not fit at the start')
  assert.ok(radius > 0 || walls.isWalkable(points), 'the route passes a wall')
  let length = 0
  for (let at = 1; at < points.length; at++) {
    const [a, b, c] = points.slice(at - 1)
    assert.ok(distance(a, b) > 0, 'a point is repeated')
    assert.ok(hasCosts || c === undefined || cross(a, b, c) !== 0, `point ${at} is no turn`)
    assert.ok(radius === 0 || walls.isClear(a, b, radius - OVERLAP), `segment ${at} is too near a wall`)
    length += distance(a, b)
  }
  return length
}

export function assertShortest(cost, optimum, radius = 0) {
  const most = optimum * (radius > 0 ? 1 + ARC_EXCESS : 1)
  assert.ok(cost >= optimum - 1e-7 && cost <= most + 1e-7, `it costs ${cost}, and the optimum is ${optimum}`)
}

export const assertAt = (point, expected, what) => assert.ok(distance(point, expected) < 1e-9, `${what} is elsewhere`)

/** Finds a route, validates it and hands it to `check`. A failure tells the scene, the query and the route. */
export function withRoute(scene, { from, to, hasCosts, ...options }, check) {
  let route = null
  try {
    route = findRoute(scene.world, from, to, { ...ANY_ANGLE, ...options })
    checkRoute(scene.walls, route, { ...options, hasCosts })
    check(route)
    return route
  } catch (error) {
    const told = [error.message, scene, JSON.stringify({ from, to, ...options }), JSON.stringify(route)]
    throw new Error(told.join('\n'), { cause: error })
  }
}

/** Holds a query with one goal or several to the oracle. */
export function checkShortest(scene, query, lengthTo = shortestFrom(scene.walls, query.from, query.radius)) {
  const { from, to, radius } = query
  const goals = [to].flat()
  const optimum = Math.min(...goals.map(lengthTo))
  return withRoute(scene, query, (route) => {
    assert.equal(
      route.status,
      optimum < Infinity ? 'found' : 'unreachable',
      `it is ${route.status}, and the optimum is ${optimum}`,
    )
    if (route.status !== 'found') return checkReason(scene.walls, route, query)
    assertAt(route.points[0], from, 'the start')
    assertAt(route.points.at(-1), goals[route.goalIndex], 'the end')
    assertShortest(route.length, optimum, radius)
  })
}

function checkReason(walls, { reason }, { from, to, radius }) {
  if (!walls.fits(from, radius)) assert.match(reason, /^start-/)
  else if (Array.isArray(to)) assert.doesNotMatch(reason, /^start-/)
  else if (!walls.fits(to, radius)) assert.match(reason, /^goal-/)
  else assert.equal(reason, shortestFrom(walls, from)(to) < Infinity ? 'too-narrow' : 'no-connection')
}
