// Real threads, from the built package. Each program must end by itself.
import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { describe, expect, it } from 'vitest'
import { soak } from '../support/depth.js'

const cwd = fileURLToPath(new URL('../..', import.meta.url))
const run = async (...words) =>
  (await promisify(execFile)(process.execPath, words, { cwd, timeout: 30_000 })).stdout.trim()

const SET_UP = `
  const world = World.fromRows(['...', '...'])
  const pool = new RoutePool(world, { workers: 1 })
  const ask = (options) => pool.findRoute({ x: 0, y: 0 }, { x: 2, y: 0 }, options)`

describe.concurrent('in Node', () => {
  it('works by require, and lets the program end without close', async () => {
    const program = `const { World, WayfolkError } = require('wayfolk'), { RoutePool } = require('wayfolk/workers') ${SET_UP}
      ask({ forbid: ['lava'] })
        .catch((error) => console.log(error instanceof WayfolkError, error.code))
        .then(() => setTimeout(() => ask().then(({ cost }) => console.log(cost))))`
    expect(await run('-e', program)).toBe('true unknown-terrain\n2')
  })

  soak('answers what is open and then ends its threads, if it is dropped without close', async () => {
    const program = `const { World } = require('wayfolk'), { RoutePool } = require('wayfolk/workers')
      const world = World.fromRows(['...'])
      const collecting = setInterval(gc, 5)
      process.on('worker', (thread) => thread.on('exit', () => clearInterval(collecting)))
      new RoutePool(world, { workers: 1 }).findRoute({ x: 0, y: 0 }, { x: 2, y: 0 }).then(({ cost }) => console.log(cost))`
    expect(await run('--expose-gc', '-e', program)).toBe('2')
  })

  soak('answers the next query on the same thread after an endless search is aborted', async () => {
    const program = `import { World } from 'wayfolk'; import { RoutePool } from 'wayfolk/workers'
      let threads = 0
      process.on('worker', () => threads++)
      const pool = new RoutePool(World.fromCallback({ columns: 1500, rows: 1500 }, () => 0), { workers: 1 })
      const ask = (x, options) => pool.findRoute({ x: 0, y: 0 }, { x, y: x }, { movement: 'orthogonal', ...options })
      await ask(1)
      const failure = await ask(1499, { maxDepth: 2990, signal: AbortSignal.timeout(100) }).catch(({ name }) => name)
      console.log(failure, (await ask(2)).cost, threads)`
    expect(await run('--input-type=module', '-e', program)).toBe('TimeoutError 4 1')
  })

  soak('works by import, outlives a killed thread, and closes', async () => {
    const program = `import { World } from 'wayfolk'; import { RoutePool } from 'wayfolk/workers'
      const threads = []
      process.on('worker', (thread) => threads.push(thread)) ${SET_UP}
      await ask()
      threads[0].terminate()
      const before = ask()
      world.setTerrain({ x: 1, y: 0 }, 'wall')
      const routes = await Promise.all([before, ask()])
      await pool.close()
      console.log(routes.map(({ cost }) => cost).join(), threads.map(({ threadId }) => threadId).join())`
    expect(await run('--input-type=module', '-e', program)).toBe('2,4 -1,-1')
  })
})
