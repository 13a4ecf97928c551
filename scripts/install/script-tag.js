// Uses the installed package in a page with no bundler. The page and the package are served from two origins.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'

/** It runs in the page. */
async function useLibrary({ readWorld, findRoute, drawRoute, toCanvas, RoutePool, PF }) {
  const maze = await readWorld(await fetch('maze.png'))
  const route = findRoute(maze, 'opening 1', 'opening 2')
  const context = document.createElement('canvas').getContext('2d')
  toCanvas(drawRoute(maze, route), context)
  const pooled = await new RoutePool(maze, { workers: 1 }).findRoute('opening 1', 'opening 2')
  return {
    route: route.status,
    painted: context.getImageData(150, 75, 1, 1).data[3] === 255,
    poolAgrees: pooled.cost === route.cost,
    dropIn: new PF.AStarFinder().findPath(0, 0, 1, 0, new PF.Grid(2, 1)).join(' '),
  }
}
const EXPECTED = { route: 'found', painted: true, poolAgrees: true, dropIn: '0,0 1,0' }

async function serve(answer) {
  const server = createServer((request, response) =>
    answer(request.url, response).catch(() => response.writeHead(404).end()),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() }
}

/** `folder` holds the package and maze.png. */
export async function checkScriptTag(folder, browser) {
  const entries = ['wayfolk', 'wayfolk/formats', 'wayfolk/draw', 'wayfolk/workers']
  const names = Object.keys(Object.assign({ PF: true }, ...(await Promise.all(entries.map((entry) => import(entry))))))
  let asked = []
  const host = await serve(async (path, response) => {
    asked.push(path)
    const content = await readFile(join(folder, 'node_modules/wayfolk/dist/browser', path))
    // Only the module may need CORS.
    const cors = path.endsWith('.mjs') && { 'access-control-allow-origin': '*' }
    response.writeHead(200, { 'content-type': 'text/javascript', ...cors }).end(content)
  })
  const tags = {
    '/script': `<script src="${host.origin}/wayfolk.js"></script>`,
    '/module': `<script type="module">import * as all from '${host.origin}/wayfolk.mjs'; window.wayfolk = all</script>`,
  }
  const site = await serve(async (path, response) => {
    if (path in tags) response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${tags[path]}`)
    else response.end(await readFile(join(folder, path)))
  })
  try {
    for (const path of Object.keys(tags)) {
      asked = []
      const page = await browser.newPage()
      await page.goto(site.origin + path)
      assert.equal(asked.length, 1, `${path} loads more than one file at first.`)
      assert.deepEqual((await page.evaluate('Object.keys(wayfolk)')).sort(), names.sort(), path)
      assert.deepEqual(await page.evaluate(`(${useLibrary})(wayfolk)`), EXPECTED, path)
      assert.ok(
        asked.some((file) => file.startsWith('/parts/')),
        `${path} has the reader of pictures in its main file.`,
      )
      await page.close()
    }
  } finally {
    host.close()
    site.close()
  }
}
