// Uses the installed package in a page, with Vite and no configuration: once as `vite` serves it, and once built.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build, createLogger, createServer, preview } from 'vite'

const PAGE = `<!doctype html><link rel="icon" href="data:,"><canvas></canvas><script type="module" src="/page.mts"></script>`
export const PAGE_SCRIPT = `
import { Crowd, findRoute, Mind, World } from 'wayfolk'

// With these too in one chunk, the page would pass the 500 kB at which Vite warns.
const { drawRoute, toCanvas } = await import('wayfolk/draw')
const { readWorld } = await import('wayfolk/formats')
const { AStarFinder, Grid } = await import('wayfolk/pathfinding')
const { RoutePool } = await import('wayfolk/workers')

const maze = await readWorld(await fetch(new URL('./maze.png', import.meta.url)))
const route = findRoute(maze, 'opening 1', 'opening 2')
const context = document.querySelector('canvas')!.getContext('2d')!
toCanvas(drawRoute(maze, route), context)
const pooled = await new RoutePool(maze, { workers: 1 }).findRoute('opening 1', 'opening 2')

const hall = World.fromRows(['....', '.##.', '....'])
const [from, to] = [{ x: 0, y: 0 }, { x: 3, y: 2 }]
const crowd = new Crowd(hall)
const id = crowd.add({ position: from, goal: to })
crowd.step(10)

const refusal = (source: never) => readWorld(source).then(String, (error) => error.message)
const output = document.createElement('output')
output.textContent = JSON.stringify({
  route: route.status,
  poolAgrees: pooled.cost === route.cost,
  painted: context.getImageData(150, 75, 1, 1).data[3] === 255,
  mind: new Mind(hall).plan(from, to).status,
  crowd: crowd.agent(id).state,
  dropIn: new AStarFinder().findPath(0, 0, 1, 0, new Grid(2, 1)).join(' '),
  canvasAdvice: /not an HTMLCanvasElement.*getImageData/.test(await refusal(context.canvas as never)),
  missingFile: /missing.png: This is a web page/.test(await refusal((await fetch('/missing.png')) as never)),
})
document.body.append(output)
// @ts-expect-error A canvas is not its context.
export const mistake = () => toCanvas(drawRoute(maze, route), context.canvas)
`
const EXPECTED = {
  route: 'found',
  poolAgrees: true,
  painted: true,
  mind: 'found',
  crowd: 'arrived',
  dropIn: '0,0 1,0',
  canvasAdvice: true,
  missingFile: true,
}

/** `folder` holds the package, maze.png, and PAGE_SCRIPT as page.mts. A warning of Vite or of the browser fails. */
export async function checkViteApp(folder, browser) {
  writeFileSync(join(folder, 'index.html'), PAGE)
  const faults = []
  const complain = (message) => faults.push(message)
  const customLogger = { ...createLogger('silent'), warn: complain, warnOnce: complain, error: complain }
  const local = { host: '127.0.0.1', port: 0 }
  const config = {
    root: folder,
    configFile: false,
    customLogger,
    logLevel: 'warn',
    server: { ...local, watch: null },
    preview: local,
  }
  const serveSources = async () => (await createServer(config)).listen()
  const serveBuild = () => build(config).then(() => preview(config))

  for (const [mode, serve] of Object.entries({ development: serveSources, production: serveBuild })) {
    // Vite sets this once in a process, and a build that follows a server would be one for development.
    process.env.NODE_ENV = mode
    const server = await serve()
    const page = await browser.newPage()
    try {
      page.on('console', (message) => ['warning', 'error'].includes(message.type()) && complain(message.text()))
      page.on('pageerror', (error) => complain(error.stack))
      await page.goto(server.resolvedUrls.local[0])
      const output = await page.locator('output').textContent().catch(complain)
      assert.deepEqual(faults, [], mode)
      assert.deepEqual(JSON.parse(output), EXPECTED, mode)
    } finally {
      await page.close()
      await server.close()
    }
  }
}
