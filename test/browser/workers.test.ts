// `wayfolk/workers` as an installed package, in a Vite app that has no configuration.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, createServer, preview } from 'vite'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { sharedBrowser } from './harness.js'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>'
const SCRIPT = `
import { findRoute, WayfolkError, World } from 'wayfolk'
import { RoutePool } from 'wayfolk/workers'

const world = World.fromRows(['.....', '.###.', '.....'])
const pool = new RoutePool(world, { workers: 2 })
const [from, to] = [{ x: 0, y: 0 }, { x: 4, y: 0 }]
const failureOf = (error) => [error instanceof WayfolkError, error.code, error.message]

window.ask = (options) => pool.findRoute(from, to, options).then(({ cost }) => cost, failureOf)
window.abortEndless = async () => {
  const wide = new RoutePool(World.fromCallback({ columns: 1500, rows: 1500 }, () => 0), { workers: 1 })
  const ask = (x, options) => wide.findRoute(from, { x, y: x }, { movement: 'orthogonal', ...options })
  await ask(1)
  const failure = await ask(1499, { maxDepth: 2990, signal: AbortSignal.timeout(100) }).catch(({ name }) => name)
  return [typeof SharedArrayBuffer, failure, (await ask(2)).cost]
}
window.play = async () => {
  await pool.prepare()
  const before = ask()
  world.setTerrain({ x: 2, y: 0 }, 'wall')
  const queries = Array(20).fill({ from, to, movement: 'any-angle' })
  return {
    costs: [await before, await ask()],
    routes: await pool.findRoutes(queries),
    expected: queries.map(() => findRoute(world, from, to, { movement: 'any-angle' })),
    failure: await ask({ forbid: ['lava'] }),
  }
}
`

let app: string
const settings = () => ({ root: app, configFile: false, logLevel: 'error' }) as const

beforeAll(() => {
  app = mkdtempSync(join(tmpdir(), 'wayfolk-workers-'))
  const modules = join(app, 'node_modules')
  // A copy, since Vite takes a linked package for source and does not pre-bundle it.
  mkdirSync(join(modules, 'wayfolk'), { recursive: true })
  for (const name of ['package.json', 'dist'])
    cpSync(join(ROOT, name), join(modules, 'wayfolk', name), { recursive: true })
  for (const name of readdirSync(join(ROOT, 'node_modules'))) {
    if (!name.startsWith('.')) symlinkSync(join(ROOT, 'node_modules', name), join(modules, name))
  }
  for (const [name, text] of Object.entries({ 'package.json': '{}', 'index.html': PAGE, 'main.js': SCRIPT }))
    writeFileSync(join(app, name), text)
})
afterAll(() => rmSync(app, { recursive: true, force: true }))

async function open(server) {
  const page = await (await sharedBrowser()).newPage()
  onTestFinished(async () => {
    await page.close()
    await server.close()
  })
  await page.goto(server.resolvedUrls.local[0])
  return page
}

async function expectToPlay(page) {
  const { costs, routes, expected, failure } = await page.evaluate('play()')
  expect(costs).toEqual([4, 8])
  expect(routes).toEqual(expected)
  expect(failure).toEqual([true, 'unknown-terrain', expect.stringContaining('lava')])
}

it('works under vite dev, pre-bundled', async () => {
  const server = await createServer({ ...settings(), server: { port: 0 } })
  await expectToPlay(await open(await server.listen()))
  expect(readdirSync(join(app, 'node_modules', '.vite', 'deps'))).toContain('wayfolk_workers.js')
})

describe('after vite build', () => {
  const openBuilt = async () => open(await preview({ ...settings(), preview: { port: 0 } }))
  const scriptPath = () =>
    join(
      app,
      'dist',
      'assets',
      readdirSync(join(app, 'dist', 'assets')).find((name) => name.startsWith('route-worker')),
    )
  beforeAll(async () => void (await build(settings())))

  it('works, with no file format in the worker', async () => {
    await expectToPlay(await openBuilt())
    expect(readFileSync(scriptPath(), 'utf8')).not.toMatch(/zod|yaml/i)
  })

  it.each([
    ['undefined', {}],
    ['function', { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }],
  ])('stops an endless search at an abort, where SharedArrayBuffer is %s', async (type, headers) => {
    const page = await open(await preview({ ...settings(), preview: { port: 0, headers } }))
    expect(await page.evaluate('abortEndless()')).toEqual([type, 'TimeoutError', 4])
  })

  it.each(['self.close()', 'setTimeout(() => { throw new Error("Broken") })'])(
    'replaces workers that end by %s',
    async (end) => {
      const page = await openBuilt()
      await expect.poll(() => page.workers().length).toBe(2)
      expect(await page.evaluate('ask()')).toBe(4)
      const doomed = page.workers()
      for (const worker of doomed) await worker.evaluate(`self.onmessage = () => ${end}; 0`)
      await expectToPlay(page)
      expect(doomed.some((worker) => !page.workers().includes(worker))).toBe(true)
    },
  )

  it('says so if the script of the worker is missing', async () => {
    rmSync(scriptPath())
    const page = await openBuilt()
    expect(await page.evaluate('ask()')).toEqual([
      true,
      'worker-failed',
      expect.stringMatching(/route-worker.js, did not load/),
    ])
  })
})
