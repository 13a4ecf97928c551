import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { test } from 'vitest'
import { faultOf } from '../../bench/any-angle/judge.js'
import { findRoute, prepare } from '../../src/index.js'
import { loadScenario, loadWorld } from '../../src/node/index.js'
import { dataFiles } from './data-folder.js'

const ANY_ANGLE = { movement: 'any-angle' }
const UNPREPARED_EVERY = 5

const linesOf = (path) => readFileSync(path, 'utf8').trim().split(/\r?\n/)

function cellsOf(path) {
  const rows = linesOf(path).slice(4)
  const costs = Uint8Array.from(rows.join(''), (symbol) => ('.GS'.includes(symbol) ? 1 : 0))
  return { columns: rows[0].length, rows: rows.length, costs }
}

const maps = dataFiles('movingai', '.anyangle.txt').map((path) => [basename(path), path])

test.each(maps)('routes are valid and as long as %s says: all prepared, a share unprepared', async (_, path) => {
  const mapPath = path.replace(/anyangle\.txt$/, 'map')
  const [world, scenario, cells] = [await loadWorld(mapPath), await loadScenario(`${mapPath}.scen`), cellsOf(mapPath)]
  const lengths = linesOf(path).map(Number)
  assert.equal(lengths.length, scenario.length)
  const queries = scenario.map(({ from, to }, at) => ({
    from: world.centerOf(from),
    to: world.centerOf(to),
    cost: lengths[at],
  }))
  const faultsOf = (query) => {
    const { points, cost } = findRoute(world, query.from, query.to, ANY_ANGLE)
    const fault = faultOf(cells, query, { points, claimedCost: cost })
    return fault === undefined ? [] : [`${JSON.stringify(query)}: ${fault}`]
  }
  assert.deepEqual(queries.filter((_, at) => at % UNPREPARED_EVERY === 0).flatMap(faultsOf), [])
  prepare(world, ANY_ANGLE)
  assert.deepEqual(queries.flatMap(faultsOf), [])
})
