import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { type IncomingMessage, type RequestOptions, request } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { serve } from '../../src/cli/play-server.js'
import { gatherSite } from '../../src/cli/play-site.js'
import { type ReadOptions, readWorld } from '../../src/formats/index.js'
import { filesOfMap } from '../../src/node/map-files.js'
import { wayfolk } from './run.js'

const folder = mkdtempSync(join(tmpdir(), 'wayfolk-play-'))
afterAll(() => rmSync(folder, { recursive: true }))

const floors = [
  { name: 'ground', file: 'parts/ground.json' },
  { name: 'first', file: '../floor.txt' },
]
for (const [path, content] of Object.entries({
  'page/index.html': '<head></head>',
  'page/assets/main.js': 'start()',
  'maps/house.json': JSON.stringify({ floors }),
  'maps/parts/ground.json': JSON.stringify({ file: 'floor.txt' }),
  'maps/parts/floor.txt': '..~\n...\n',
  'maps/diary.txt': 'private',
  'floor.txt': '.#\n..\n',
  'ragged.txt': '...\n.\n...\n',
})) {
  mkdirSync(dirname(join(folder, path)), { recursive: true })
  writeFileSync(join(folder, path), content)
}

const options: ReadOptions = { legend: { '~': { name: 'lava', cost: Infinity } } }

async function start(file?: string) {
  const map = file === undefined ? undefined : { files: await filesOfMap(join(folder, file), options), options }
  const { url, close } = await serve(await gatherSite(join(folder, 'page'), map), 0)
  onTestFinished(close)
  const ask = async (path: string, more: RequestOptions = {}) => {
    const response = await new Promise<IncomingMessage>((resolve) => request(url, { path, ...more }, resolve).end())
    return { status: response.statusCode, type: response.headers['content-type'], body: await text(response) }
  }
  return { url, ask }
}

describe('the server', () => {
  test('gives out the page on the loopback address', async () => {
    const { url, ask } = await start()
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/)
    expect(await ask('/?x=1')).toEqual({ status: 200, type: 'text/html; charset=utf-8', body: '<head></head>' })
    expect(await ask('/assets/main.js')).toMatchObject({ type: 'text/javascript; charset=utf-8', body: 'start()' })
    expect((await ask('/map.json')).status).toBe(404)
  })

  test('gives out all that a page needs to read the map', async () => {
    const { ask } = await start('maps/house.json')
    expect((await ask('/')).body).toContain('name="wayfolk-map" content="map.json"')
    const listing = JSON.parse((await ask('/map.json')).body)
    const files: Record<string, string> = {}
    for (const { path, url } of listing.files) files[path] = (await ask(`/${url}`)).body
    expect(Object.keys(files)).toEqual(['house.json', 'parts/ground.json', 'parts/floor.txt', '../floor.txt'])
    const world = await readWorld(files['house.json'], { ...listing.options, files })
    expect(world.floors.map((floor) => world.sizeOf(floor).columns)).toEqual([3, 2])
    expect(world.terrains).toContainEqual(expect.objectContaining({ name: 'lava', cost: Infinity }))
  })

  test('gives out nothing else', async () => {
    const { ask } = await start('maps/house.json')
    for (const path of [
      '/diary.txt',
      '/map/diary.txt',
      '/map/4',
      '/../maps/diary.txt',
      '/%2e%2e/floor.txt',
      '/assets',
      '/%',
    ])
      expect((await ask(path)).status, path).toBe(404)
    expect((await ask('/', { method: 'POST' })).status).toBe(405)
  })

  test('answers only to a loopback Host', async () => {
    const { ask } = await start()
    const statusFor = async (host: string) => (await ask('/', { headers: { host } })).status
    for (const host of ['localhost', 'LOCALHOST:8080', '127.0.0.1:1', '[::1]:4747'])
      expect(await statusFor(host), host).toBe(200)
    for (const host of ['maps.example', 'localhost.example', '127.0.0.1.example:80', 'a.example:localhost'])
      expect(await statusFor(host), host).toBe(403)
  })

  test('says when its port is taken, and when the page is not built', async () => {
    const { port } = new URL((await start()).url)
    await expect(serve(new Map(), Number(port))).rejects.toThrow(
      `Cannot listen on port ${port}: address already in use`,
    )
    await expect(gatherSite(join(folder, 'none'))).rejects.toThrow('The playground is not built')
  })
})

test.concurrent.for([
  [['ragged.txt'], 'ragged.txt, line 2'],
  [['--port', '70000'], 'from 0 to 65535'],
  [['--plan'], 'none is given'],
] as const)('wayfolk play refuses %j', async ([args, message], { expect }) => {
  const { status, stdout, stderr } = await wayfolk(['play', ...args], folder)
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toContain(message)
})
