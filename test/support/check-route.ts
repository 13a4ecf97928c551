import assert from 'node:assert/strict'

export function assertClose(actual, expected, what) {
  assert.ok(Math.abs(actual - expected) <= 1e-8 * Math.max(1, expected), `${what} is ${actual}, not ${expected}`)
}

/** The one validator for grid routes: its shape, each step against the model, and its length and cost. */
export function checkRoute(model, route, { smooth = false } = {}) {
  const { points } = route
  if (route.status === 'unreachable' || route.status === 'over-budget') {
    assert.deepEqual([points, route.legs, route.length, route.cost], [[], [], null, null])
    assert.ok(route.reason && route.message)
    return
  }
  assert.deepEqual(route.legs, [{ start: 0, end: points.length - 1, mode: 'walk' }])
  const { length, cost } = checkWalk(model, points, smooth)
  assertClose(route.length, length, 'the length')
  assertClose(route.cost, cost, 'the cost')
}

/** Checks each step of a walk through cells' centers, and returns its length and cost. */
export function checkWalk(model, points, smooth = false) {
  assert.ok(points.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y) && model.fits(x, y)))
  let [length, cost, heading] = [0, 0, NaN]
  for (let at = 1; at < points.length; at++) {
    const [a, b] = [points[at - 1], points[at]]
    const [dx, dy] = [b.x - a.x, b.y - a.y]
    assert.ok(dx !== 0 || dy !== 0, 'a point is repeated')
    assert.ok(smooth || dx * dy === 0 || Math.abs(dx) === Math.abs(dy), 'a run is neither straight nor diagonal')
    assert.notEqual(Math.atan2(dy, dx), heading, 'a point is no turn')
    heading = Math.atan2(dy, dx)
    length += Math.hypot(dx, dy)
    cost += smooth ? Math.min(model.segmentCost(a, b), model.anyAngleCost(a, b)) : model.segmentCost(a, b)
  }
  assert.ok(cost < Infinity, 'the route is blocked')
  return { length, cost }
}
