// A worker's side of an abort, for each kind of query.
import { expect, it, onTestFinished, vi } from 'vitest'
import { findRoute, graphFromWorld, World } from '../../src/index.js'
import { packQuestions } from '../../src/workers/packed-questions.js'
import { unpackRoute } from '../../src/workers/packed-routes.js'
import { Unpacker } from '../../src/workers/packing.js'
import { RouteServer } from '../../src/workers/route-server.js'
import { soak } from '../support/depth.js'
import { mockPool } from './mock-pool.js'

const SIDE = 60
/** Scattered pillars, and a long wall to go round. */
const isWall = ({ column, row }) => (column === 30 && row > 1) || (column % 3 === 1 && (column + row * row) % 7 === 3)
const worldOf = (options = {}) =>
  World.fromCallback({ columns: SIDE, rows: SIDE }, (cell) => Number(isWall(cell)), options)
const muddy = () => {
  const world = worldOf({ legend: { m: { name: 'mud', cost: 3 } } })
  world.fillTerrain({ x: 31, y: 20 }, { x: 59, y: 22 }, 'mud')
  return world
}
const [from, to] = [
  { x: 0, y: 45 },
  { x: 57, y: 45 },
]
const movement = 'any-angle'

soak.each([
  ['squares', worldOf, {}],
  ['hexagons', () => worldOf({ hex: 'odd-rows' }), {}],
  ['terrain', muddy, { smooth: true }],
  ['the fewest turns', worldOf, { fewestTurns: true }],
  ['a classic search', worldOf, { algorithm: 'bidirectional' }],
  ['a graph', () => graphFromWorld(worldOf()), { algorithm: 'dijkstra' }],
  ['any angle', worldOf, { movement }],
  ['a disc', worldOf, { movement, radius: 0.3 }],
  ['any angle to a zone', worldOf, { movement, within: 2 }],
  ['any angle over terrain', muddy, { movement }],
])('drops a search on %s, and answers the next request as findRoute does', (_, make, options) => {
  // Each reading of the clock is 5 ms later, so the worker pauses after every slice.
  let time = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 5))
  onTestFinished(() => clock.mockRestore())
  const [replies, paused] = [[], []]
  const server = new RouteServer({ reply: (reply) => replies.push(reply), pause: (resume) => paused.push(resume) })
  Object.assign(server, { map: make() })
  const ask = () => server.receive({ steps: [], questions: packQuestions([{ from, to, options }]) })

  ask()
  paused.pop()()
  expect(replies).toEqual([])
  server.receive({ aborted: [0] })
  paused.pop()()
  expect(replies.pop().routes.count).toBe(0)

  ask()
  while (paused.length > 0) paused.pop()()
  const { status, cost, points } = findRoute(make(), from, to, options)
  expect(status).toBe('found')
  expect(unpackRoute(new Unpacker(replies.pop().routes))).toMatchObject({ status, cost, points })
})

it('replaces a worker that does not stop, and is more patient with the next', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  const world = worldOf()
  const { pool, threads } = mockPool(world, { workers: 1 })
  const abortAfter = async (milliseconds, isDeaf) => {
    await pool.findRoute(from, to)
    if (isDeaf) threads.at(-1).send = () => {}
    const controller = new AbortController()
    const aborted = pool.findRoute(from, to, { signal: controller.signal })
    await Promise.resolve()
    controller.abort('enough')
    await expect(aborted).rejects.toBe('enough')
    const next = pool.findRoute(from, to)
    if (!isDeaf) await next
    await vi.advanceTimersByTimeAsync(milliseconds - 1)
    const before = threads.length
    await vi.advanceTimersByTimeAsync(1)
    expect((await next).cost).toBe(findRoute(world, from, to).cost)
    return [before, threads.length]
  }
  expect(await abortAfter(1000, false)).toEqual([1, 1])
  expect(await abortAfter(1000, true)).toEqual([1, 2])
  expect(await abortAfter(2000, true)).toEqual([2, 3])
})
