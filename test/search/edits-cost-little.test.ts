/** What an edit or a short trip must not cost: memory that stays, or work on the whole map. */
import assert from 'node:assert/strict'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { afterEach, test, vi } from 'vitest'
import { findRoute, prepare, recordSearch, World } from '../../src/index.js'
import { Components } from '../../src/nav/grid/components.js'
import { Hull } from '../../src/search/grid/hull.js'
import { soak } from '../support/depth.js'
import { randomSource } from '../support/random.js'

const SIZE = 128
const [FROM, TO] = [
  { x: 1, y: 1 },
  { x: 5, y: 1 },
]
const PILLAR = { x: 102, y: 102 }

function pillarHall({ teleports = 0 } = {}) {
  const random = randomSource(5)
  const world = World.fromCallback(
    { columns: SIZE, rows: SIZE },
    ({ column, row }) => column % 4 === 2 && row % 4 === 2,
  )
  const spot = () => ({ x: 4 * random.between(0, SIZE / 4 - 1), y: random.between(0, SIZE - 1) })
  for (let left = teleports; left > 0; left--) world.addLink({ kind: 'teleport', from: spot(), to: spot(), cost: 1 })
  return { world, spot }
}

afterEach(() => vi.restoreAllMocks())

soak('a prepared world does not grow with its edits', () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const { world } = pillarHall({ teleports: 60 })
  prepare(world)
  const memoryAfter = (edits) => {
    for (let edit = 0; edit < edits; edit++) {
      world.setTerrain(PILLAR, edit % 2 ? 'wall' : 'ground')
      findRoute(world, FROM, FROM)
    }
    collect()
    collect()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return heapUsed + arrayBuffers
  }
  const before = memoryAfter(50)
  assert.ok(memoryAfter(400) - before < 4e6)
})

soak.each([false, true])('a new wall makes no work for each link (prepared: %s)', (isPrepared) => {
  const { world } = pillarHall({ teleports: 200 })
  if (isPrepared) prepare(world)
  findRoute(world, FROM, TO)
  const hulls = vi.spyOn(Hull, 'ofNode')
  world.setTerrain({ x: 101, y: 101 }, 'wall')
  findRoute(world, FROM, TO)
  assert.ok(hulls.mock.calls.length < 10)
})

test('queries with different costs share what is known of cheap ground', () => {
  const { world } = pillarHall()
  world.defineTerrain({ name: 'road', cost: 0.5 })
  world.setTerrain(PILLAR, 'road')
  findRoute(world, FROM, TO)
  const hulls = vi.spyOn(Hull, 'ofBox')
  assert.equal(findRoute(world, FROM, TO, { costs: { road: 0.25 } }).cost, 4)
  assert.equal(hulls.mock.calls.length, 0)
})

test('a short classic or watched search does not label the whole map', () => {
  const { world } = pillarHall()
  const labelings = vi.spyOn(Components.prototype, 'settle')
  assert.equal(findRoute(world, FROM, TO, { algorithm: 'a-star' }).cost, 4)
  assert.equal(recordSearch(world, FROM, TO).route.cost, 4)
  assert.equal(labelings.mock.calls.length, 0)
})

soak("a route's expanded nodes are budget enough for it, also where an edit blocks the hierarchy's route", () => {
  const { world, spot } = pillarHall()
  prepare(world)
  for (let edit = 0; edit < 300; edit++) world.setTerrain(spot(), 'wall')
  for (let query = 0; query < 300; query++) {
    const [from, to] = [spot(), spot()]
    const route = findRoute(world, from, to)
    assert.deepEqual(findRoute(world, from, to, { budget: route.expanded }), route)
  }
})
