import { getEventListeners } from 'node:events'
import { describe, expect, it } from 'vitest'
import { writePrepared } from '../../src/formats/prepared/prepared.js'
import { findRoute, Graph, prepare, WayfolkError, World } from '../../src/index.js'
import { bytesOf } from '../../src/workers/copy/changes.js'
import { RoutePool } from '../../src/workers/index.js'
import { soak } from '../support/depth.js'
import { imagesOf, mockPool, stepsOf } from './mock-pool.js'

const room = () => World.fromRows(['.....', '.###.', '.....'])
const [from, to] = [
  { x: 0, y: 0 },
  { x: 4, y: 0 },
]
const batchOf = (length) => Array.from({ length }, (_, at) => ({ from, to: { x: at % 5, y: 2 } }))
const questionsOf = (threads) => threads.flatMap(({ requests }) => requests.flatMap(({ questions }) => questions))
const turn = () => new Promise(setImmediate)

async function expectRefusal(promise, code, message) {
  const error = await promise.then(
    () => undefined,
    (reason) => reason,
  )
  expect(error).toBeInstanceOf(WayfolkError)
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
}

describe('queries', () => {
  it('shares a batch among the workers and keeps its order', async () => {
    const world = room()
    const { pool, threads } = mockPool(world)
    const queries = batchOf(60)
    expect(await pool.findRoutes(queries)).toStrictEqual(queries.map((query) => findRoute(world, query.from, query.to)))
    for (const thread of threads) expect(questionsOf([thread]).length).toBeGreaterThan(5)
    expect(await pool.findRoutes([])).toEqual([])
  })

  it("lets an entry's options replace the batch's", async () => {
    const { pool } = mockPool(room())
    const routes = await pool.findRoutes(
      [
        { from, to },
        { from, to, costs: { ground: 3 } },
        { from, to, closest: true },
      ],
      { costs: { ground: 2 } },
    )
    expect(routes.map(({ cost }) => cost)).toEqual([8, 12, 8])
  })

  it('copies its arguments at the call, from sprites and proxies too', async () => {
    const { pool } = mockPool(room())
    class Sprite {
      column = 4
      y = 0
      floor = () => this
      get x() {
        return this.column
      }
    }
    const [sprite, costs, forbid] = [new Sprite(), new Proxy({ ground: 2 }, {}), []]
    const route = pool.findRoute(from, [sprite], { costs, forbid })
    sprite.column = 1
    costs.ground = 9
    forbid.push('ground')
    expect((await route).cost).toBe(8)
  })

  it('rejects misuse with its code, and goes on', async () => {
    const { pool } = mockPool(room())
    await expectRefusal(pool.findRoute(from, { x: NaN, y: 0 }), 'invalid-point', /The goal/)
    await expectRefusal(pool.findRoute(from, to, { radios: 1 }), 'unknown-option', /radios/)
    await expectRefusal(pool.findRoute(from, to, { signal: new AbortController() }), 'invalid-option', /signal/)
    await expectRefusal(pool.findRoute(from, to, { heuristic: () => 0 }), 'invalid-option', /heuristic is a function/)
    await expectRefusal(pool.findRoutes({ from, to }), 'invalid-argument', /a list/)
    await expectRefusal(pool.findRoutes([{ from, to }, null]), 'invalid-argument', /^Query 1:/)
    const bad = pool.findRoutes([...batchOf(9), { from, to, forbid: ['lava'] }, ...batchOf(9)])
    const good = pool.findRoute(from, to)
    await expectRefusal(bad, 'unknown-terrain', /^Query 9: .*lava/)
    expect((await good).cost).toBe(4)
    for (const workers of [0, 1.5, 1000]) expect(() => new RoutePool(room(), { workers })).toThrow(/workers must be/)
    expect(() => new RoutePool({})).toThrow(/needs a World or a Graph/)
  })
})

describe('aborting and closing', () => {
  it("rejects with the signal's reason, and drops what waits", async () => {
    const { pool, threads } = mockPool(room())
    const controller = new AbortController()
    const batch = pool.findRoutes(batchOf(5000), { signal: controller.signal })
    const other = pool.findRoute(from, to)
    while (questionsOf(threads).length === 0) await turn()
    controller.abort('enough')
    await expect(batch).rejects.toBe('enough')
    await expect(pool.findRoute(from, to, { signal: controller.signal })).rejects.toBe('enough')
    expect((await other).cost).toBe(4)
    expect(questionsOf(threads).length).toBeLessThan(5)
    expect(getEventListeners(controller.signal, 'abort')).toEqual([])
  })

  soak('stops a search that is under way, and keeps the worker with its map and its preparation', async () => {
    const world = World.fromCallback({ columns: 1000, rows: 1000 }, ({ column, row }) =>
      Number(column === 2 && row < 3),
    )
    const { pool, threads } = mockPool(world, { workers: 1 })
    await pool.prepare()
    const before = await pool.findRoutes(batchOf(20))
    const route = await pool.findRoute(from, to)
    const controller = new AbortController()
    // The goal lies past the limit, and trying all ways to it would take minutes.
    const endless = { movement: 'orthogonal', maxDepth: 1990, signal: controller.signal }
    const calls = [
      pool.findRoute(from, to),
      pool.findRoute(from, { x: 999, y: 999 }, endless),
      pool.findRoute(from, to),
    ]
    while (!questionsOf(threads).some(({ options }) => options.maxDepth)) await turn()
    for (let turns = 0; turns < 5; turns++) await turn()
    controller.abort('enough')
    expect(await Promise.allSettled(calls)).toMatchObject([{ value: route }, { reason: 'enough' }, { value: route }])
    expect(await pool.findRoutes(batchOf(20))).toEqual(before)
    expect(threads.flatMap(imagesOf).length).toBe(1)
  })

  it('gives the route of findRoute after a search that was paused many times', async () => {
    const world = World.fromCallback({ columns: 150, rows: 150 }, ({ column, row }) =>
      Number((column * 7 + row * row) % 11 === 5),
    )
    const { pool } = mockPool(world)
    const kinds = [{}, { algorithm: 'dijkstra' }, { fewestTurns: true }, { movement: 'any-angle' }, { budget: 700 }]
    const goal = { x: 149, y: 148 }
    for (const options of kinds)
      expect(await pool.findRoute(from, goal, options)).toEqual(findRoute(world, from, goal, options))
  })

  it('listens once to a shared signal, and keeps the program alive only while busy', async () => {
    const { pool, threads } = mockPool(room())
    const { signal } = new AbortController()
    const state = () => [getEventListeners(signal, 'abort').length, ...threads.map(({ isNeeded }) => isNeeded)]
    const routes = batchOf(30).map((query) => pool.findRoute(query.from, query.to, { signal }))
    await turn()
    expect(state()).toEqual([1, true, true])
    await Promise.all(routes)
    expect(state()).toEqual([0, false, false])
  })

  it('rejects what is open and what comes later, and leaves the map alone', async () => {
    const graph = Graph.fromMatrix([
      [null, 1],
      [1, null],
    ])
    const { pool } = mockPool(graph)
    const calls = [pool.findRoute(0, 1), pool.prepare(), pool.close().then(() => pool.findRoutes([]))]
    await Promise.all(calls.map((call) => expectRefusal(call, 'pool-closed', /closed/)))
    await pool.close()
    expect(graph.store.observers).toEqual([])
  })
})

describe('workers that fail', () => {
  it('gives up only the query that kills every worker', async () => {
    const { pool, threads } = mockPool(room(), {
      dies: ({ questions }) => questions.some(({ options }) => options.budget === 666),
    })
    await pool.findRoutes(batchOf(50))
    const calls = batchOf(20).map((_, at) => pool.findRoute(from, to, at === 7 ? { budget: 666 } : {}))
    await expectRefusal(calls.splice(7, 1)[0], 'worker-failed', /4 workers died.*Out of memory/)
    for (const route of await Promise.all(calls)) expect(route.cost).toBe(4)
    expect(threads.length).toBeLessThanOrEqual(6)
  })

  it('gives up a preparation that kills every worker, and answers without it', async () => {
    const { pool } = mockPool(room(), {
      dies: ({ preparation, steps }) => Boolean(preparation || steps.some(({ source }) => source)),
    })
    const [prepared, route] = [pool.prepare(), pool.findRoute(from, to)]
    await expectRefusal(prepared, 'worker-failed', /died/)
    expect((await route).cost).toBe(4)
  })

  it('says so when none can start, and tries again at the next call', async () => {
    const { pool, threads } = mockPool(room(), { starts: (count) => count >= 6 })
    await expectRefusal(pool.findRoute(from, to), 'worker-failed', /No worker could be started.*No script/)
    expect(threads.length).toBe(6)
    expect((await pool.findRoute(from, to)).cost).toBe(4)
    await expectRefusal(new RoutePool(room()).findRoute(from, to), 'worker-failed', /Worker is not defined/)
  })

  it('regains its full size after some could not start', async () => {
    const { pool, threads } = mockPool(room(), { starts: (count) => count === 0 || count > 3 })
    await pool.findRoutes(batchOf(200))
    expect(threads.length).toBe(4)
    await pool.findRoutes(batchOf(200))
    expect(questionsOf(threads.slice(4)).length).toBeGreaterThan(0)
  })

  it('takes a worker back to an earlier map if no replacement starts', async () => {
    const world = room()
    let deaths = 0
    const { pool } = mockPool(world, { starts: (count) => count < 2, dies: () => deaths++ === 0 })
    const before = pool.findRoute(from, to)
    world.setTerrain({ x: 2, y: 0 }, 'wall')
    const routes = await Promise.all([before, pool.findRoute(from, to)])
    expect(routes.map(({ cost }) => cost)).toEqual([4, 8])
  })
})

describe('what crosses', () => {
  it('is the map once and then small patches, of which few are kept', async () => {
    const world = World.fromCallback({ columns: 64, rows: 64 }, () => 0)
    let mustDie = false
    const { pool, threads } = mockPool(world, { workers: 1, dies: () => mustDie && threads.length === 1 })
    for (let edit = 0; edit < 601; edit++) {
      world.setTerrain(to, edit % 2 === 0 ? 'wall' : 'ground')
      await pool.findRoute(from, [])
    }
    expect(imagesOf(threads[0]).length).toBe(1)
    expect(Math.max(...stepsOf(threads[0]).slice(1).map(bytesOf))).toBeLessThan(1000)
    mustDie = true
    expect((await pool.findRoute(from, to)).reason).toBe('goal-blocked')
    expect(stepsOf(threads[1]).length).toBeLessThan(300)
  })

  it('is a new image after more edits than the map is worth', async () => {
    const [world, graph] = [
      room(),
      Graph.fromMatrix([
        [null, 1],
        [1, null],
      ]),
    ]
    const [onWorld, onGraph] = [world, graph].map((map) => mockPool(map, { workers: 1 }))
    const costs = async () => [(await onWorld.pool.findRoute(from, to)).cost, (await onGraph.pool.findRoute(0, 1)).cost]
    expect(await costs()).toEqual([4, 1])
    for (let edit = 1; edit <= 4200; edit++) {
      world.setBoundary(from, { x: 1, y: 0 }, edit % 2 === 0 ? 'wall' : 'open')
      graph.updateEdge(0, 1, { cost: edit })
    }
    expect(await costs()).toEqual([8, 4200])
    for (const { threads } of [onWorld, onGraph]) expect(stepsOf(threads[0])).toEqual(imagesOf(threads[0]))
  })

  it('is every cell after more edits than their log keeps', async () => {
    const world = room()
    const { pool } = mockPool(world)
    world.setTerrain({ x: 2, y: 0 }, 'wall')
    for (let edit = 0; edit < 200; edit++) world.setTerrain({ x: 2, y: 2 }, edit % 2 === 0 ? 'wall' : 'ground')
    expect((await pool.findRoute(from, to)).cost).toBe(8)
  })
})

describe('prepare', () => {
  const pillars = () =>
    World.fromCallback({ columns: 24, rows: 24 }, ({ column, row }) =>
      Number(column % 3 === 1 && (row + column) % 4 > 1),
    )
  const goal = { x: 23, y: 20 }
  const model = pillars()
  const unprepared = findRoute(model, from, goal)
  prepare(model)
  const expected = findRoute(model, from, goal)

  it('is done once, and loaded by the other workers and by replacements', async () => {
    let deaths = 0
    const { pool, threads } = mockPool(pillars(), { dies: ({ questions }) => questions.length > 0 && deaths++ < 2 })
    const [routes] = await Promise.all(
      [pool.prepare(), pool.prepare(), pool.findRoutes(Array(8).fill({ from, to: goal }))].reverse(),
    )
    expect(expected.expanded).not.toBe(unprepared.expanded)
    expect(routes).toEqual(Array(8).fill(expected))
    expect(threads.flatMap(({ requests }) => requests.flatMap(({ preparation }) => preparation ?? [])).length).toBe(1)
    for (const { source } of threads.flatMap(stepsOf).filter(({ kind }) => kind === 'preparation'))
      expect(source).toBeInstanceOf(Uint8Array)
  })

  it('takes saved bytes, and refuses those of another map', async () => {
    const world = pillars()
    const { pool } = mockPool(world)
    await expectRefusal(pool.prepare(writePrepared(room())), 'wrong-map', /another map/)
    await expectRefusal(pool.prepare({ forbid: ['lava'] }), 'unknown-terrain', /lava/)
    const bytes = Buffer.from(writePrepared(model))
    const loading = pool.prepare(bytes)
    bytes.fill(0)
    await loading
    expect(await pool.findRoutes(Array(4).fill({ from, to: goal }))).toEqual(Array(4).fill(expected))
    world.setTerrain(goal, 'wall')
    expect((await pool.findRoute(from, goal)).reason).toBe('goal-blocked')
  })
})
