// No oracle gives the best spot, so each answer is checked to be a valid one that none of many rivals beats.

import assert from 'node:assert/strict'
import { describe, test } from 'vitest'
import { nearestFreeSpot, prepare } from '../../src/index.js'
import { forSeeds } from '../support/random.js'
import { ANY_ANGLE, assertAt, assertShortest, withRoute } from './check-route.js'
import { bearing, distance, nearestOn, TURN, toward } from './plane.js'
import { randomScene } from './scenes.js'
import { shortestFrom } from './shortest.js'

/** World units by which a rival must be better. */
const MARGIN = 1e-6

const circle = (center, radius, count) =>
  Array.from({ length: count }, (_, at) => toward(center, (at * TURN) / count, radius))

/** Spots that may be nearer to `target` than `spot` is. For a point, the best of all is among them. */
function nearerRivals(scene, target, spot, radius) {
  const { walls, unit } = scene
  const besideWalls = walls.edges.flatMap((edge) => {
    const foot = nearestOn(edge, target)
    const across = bearing(...edge) + TURN / 4
    return [bearing(foot, target), across, across + TURN / 2].map((angle) => toward(foot, angle, radius))
  })
  const reach = distance(target, spot)
  const around = [
    ...circle(spot, unit / 1000, 24),
    ...circle(target, 0.97 * reach, 48),
    ...circle(target, 0.6 * reach, 24),
  ]
  return [target, ...besideWalls, ...around].filter(
    (rival) => distance(target, rival) < reach - MARGIN && walls.fits(rival, radius),
  )
}

const assertNone = (rivals, what) => assert.equal(rivals.length, 0, `${JSON.stringify(rivals[0])} is ${what}`)

/** Any point, sometimes off the map. */
const wildPoint = (scene) =>
  toward(scene.anyPoint(), scene.random.next() * TURN, scene.unit * scene.random.pick([0, 0, 0, 1, 6]))

describe.each([
  ['a point', () => 0],
  ['a round body', (scene) => scene.radius()],
])('for %s', (_, radiusOn) => {
  function forScenes(runs, property) {
    forSeeds(runs, (random) => {
      const scene = randomScene(random)
      const radius = radiusOn(scene)
      if (random.chance(0.3)) prepare(scene.world, { ...ANY_ANGLE, radius })
      property(scene, radius)
    })
  }

  test('nearestFreeSpot gives the nearest spot that fits', () => {
    forScenes(6, (scene, radius) => {
      for (const point of [wildPoint(scene), wildPoint(scene), wildPoint(scene)]) {
        const spot = nearestFreeSpot(scene.world, point, { radius })
        const told = `\n${scene}\n${JSON.stringify({ point, radius, spot })}`
        assert.ok(spot === undefined || scene.walls.fits(spot, radius), `the body does not fit${told}`)
        assertNone(nearerRivals(scene, point, spot ?? toward(point, 0, 20 * scene.unit), radius), `nearer${told}`)
      }
    })
  })

  test('closest goes from the nearest spot that fits to the reachable spot nearest the goal', () => {
    forScenes(8, (scene, radius) => {
      const [from, to] = [scene.random.chance(0.3) ? wildPoint(scene) : scene.point(radius), wildPoint(scene)]
      withRoute(scene, { from, to, radius, closest: true }, (route) => {
        const start = route.points[0] ?? toward(from, 0, 20 * scene.unit)
        assertNone(nearerRivals(scene, from, start, radius), 'nearer to the start')
        if (route.status === 'unreachable') return
        assert.equal(route.startMoved, !scene.walls.fits(from, radius), 'startMoved is wrong')
        const end = route.points.at(-1)
        const lengthTo = shortestFrom(scene.walls, start, radius)
        assert.equal(route.status, lengthTo(to) < Infinity ? 'found' : 'partial')
        assertShortest(route.length, lengthTo(end), radius)
        assertNone(
          nearerRivals(scene, to, end, radius).filter((rival) => lengthTo(rival) < Infinity),
          'nearer to the goal',
        )
      })
    })
  })

  test('within stops at the cheapest spot that is near enough and sees the goal', () => {
    forScenes(6, (scene, radius) => {
      const { walls, unit, random } = scene
      const [from, to] = [scene.point(radius), scene.point()]
      const within = unit * random.pick([0.3, 1, 1.5, 2.7, 20])
      if (!walls.fits(to)) return
      const lengthTo = shortestFrom(walls, from, radius)
      const qualifies = (spot) =>
        distance(spot, to) <= within + 1e-9 && walls.fits(spot, radius) && walls.isWalkable([spot, to])
      withRoute(scene, { from, to, radius, within }, (route) => {
        const end = route.points.at(-1) ?? to
        const rivals = [
          from,
          to,
          ...walls.corners,
          ...circle(end, unit / 20, 12),
          ...circle(to, within, 24),
          ...circle(to, within / 2, 12),
        ]
        // A spot on a thin wall, or where walls touch, may be reached from one side and see the goal from the other.
        const hasOneSide = (spot) => walls.freeSectors(spot).length <= 1
        const best = Math.min(...rivals.filter(hasOneSide).filter(qualifies).map(lengthTo))
        if (route.status !== 'found') return assert.equal(best, Infinity, 'a spot that qualifies can be reached')
        assertAt(route.points[0], from, 'the start')
        assert.ok(qualifies(end), 'the end is too far from the goal, or does not see it')
        assertShortest(route.length, Math.min(best, hasOneSide(end) ? lengthTo(end) : route.length), radius)
      })
    })
  })
})
