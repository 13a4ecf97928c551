import assert from 'node:assert/strict'
import { findRoute } from '../../src/index.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'

/** As a share of the radius: what rounding may take from it. */
const ROUNDING = 1e-6

/** The shortest route for a mind's body. */
export const shortestFor = (mind, from, to, options = {}) =>
  findRoute(mind.world, from, to, { movement: 'any-angle', radius: mind.radius, ...options })

/** Whether the districts showed no way, so that the exact search had to find one. Else `expanded` counts the ways. */
export const isFallback = (route) => route.status === 'found' && route.expanded !== route.why.ways.length

/** The one validator for minds' routes: it ends as the shortest does, its legs join up, and it keeps clear of walls. */
export function checkMindRoute({ world, radius }, route, shortest) {
  assert.equal(route.status, shortest.status)
  if (route.cost === null) return
  const { points, legs } = route
  if (route.status === 'found')
    assert.deepEqual([points[0], points.at(-1)], [shortest.points[0], shortest.points.at(-1)])
  assert.deepEqual([...legs.map(({ start }) => start), points.length - 1], [0, ...legs.map(({ end }) => end)])
  for (const { start, end, link } of legs) {
    for (let at = start; at < end && link === undefined; at++) {
      const [a, b] = [points[at], points[at + 1]]
      const index = wallsOf(world.state.floorOf(a))
      const isClear = index.isFree(a.x, a.y) && index.isClear(a.x, a.y, b.x, b.y, radius * (1 - ROUNDING))
      assert.ok(a.floor === b.floor && isClear, `The step ${JSON.stringify([a, b])} comes too near to a wall.`)
    }
  }
}
