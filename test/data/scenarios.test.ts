import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { test } from 'vitest'
import { findRoute, prepare } from '../../src/index.js'
import { loadScenario, loadWorld } from '../../src/node/index.js'
import { assertClose, checkRoute } from '../support/check-route.js'
import { GridModel } from '../support/grid-model.js'
import { dataFiles } from './data-folder.js'

function modelOf(path, options) {
  const rows = readFileSync(path, 'utf8').trim().split(/\r?\n/).slice(4)
  const names = rows.map((row) => [...row].map((symbol) => ('.GS'.includes(symbol) ? 'ground' : 'wall')))
  return new GridModel(names, { ground: 1, wall: Infinity }, options)
}

const maps = dataFiles('movingai', '.map').map((path) => [basename(path), path])

test.each(maps)('every query on %s is valid and optimal, prepared and not', async (_, path) => {
  const [world, queries, model] = [await loadWorld(path), await loadScenario(`${path}.scen`), modelOf(path)]
  for (const isPrepared of [false, true]) {
    if (isPrepared) prepare(world)
    for (const query of queries) {
      const ends = [world.centerOf(query.from), world.centerOf(query.to)]
      const route = findRoute(world, ...ends)
      checkRoute(model, route)
      assert.deepEqual([route.points[0], route.points.at(-1)], ends)
      assert.ok(Math.abs(route.length - query.length) <= query.tolerance, `line ${query.line} gave ${route.length}`)
    }
  }
})

test.each(maps)('the other step rules agree on %s, prepared and not', async (_, path) => {
  const [world, queries] = [await loadWorld(path), await loadScenario(`${path}.scen`)]
  const sample = queries.filter((_, at) => at % 10 === 0)
  for (const travel of [{ movement: 'orthogonal' }, { cutCorners: true }]) {
    const model = modelOf(path, travel)
    const answer = (options) =>
      sample.map(({ from, to }) => findRoute(world, world.centerOf(from), world.centerOf(to), options))
    const byAStar = answer({ ...travel, algorithm: 'a-star' })
    const unprepared = answer(travel)
    prepare(world, travel)
    for (const routes of [unprepared, answer(travel)]) {
      for (const [at, route] of routes.entries()) {
        checkRoute(model, route)
        assertClose(route.length, byAStar[at].length, `the length of line ${sample[at].line}`)
      }
    }
  }
})
