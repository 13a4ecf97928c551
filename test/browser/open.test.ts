import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { findRoute, generateMaze } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { addPlace, chooseTab, expectMap, giveFiles, lengthOn, pickFiles, press, screenOf, worldOn } from './actions.js'
import { openPlayground, PHONE } from './harness.js'

const ROS_MAP =
  'image: room.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n'
const ROS_PICTURE = 'P2 4 2 255\n254 254 0 254\n254 254 254 254\n'

/** Where the overlay is solidly painted, which on the Open tab is where agents stand. */
function agentPixels(page: Page): Promise<number[]> {
  return page.locator('canvas[data-layer=overlay]').evaluate((canvas: HTMLCanvasElement) => {
    const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? []
    const pixels: number[] = []
    for (let at = 3; at < data.length; at += 4) if (data[at] === 255) pixels.push(at)
    return pixels
  })
}

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'wayfolk-open-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

test('the first screen shows agents moving, also from a folder of a static host', async () => {
  const page = await openPlayground({ base: '/demos/wayfolk' })
  await expectMap(page, 'Game level')
  await expect.poll(async () => (await agentPixels(page)).length).toBeGreaterThan(500)
  const before = new Set(await agentPixels(page))
  const movedShare = async () => (await agentPixels(page)).filter((at) => !before.has(at)).length / before.size
  await expect.poll(movedShare).toBeGreaterThan(0.7)
})

test('every example opens on a phone, with a picture on its card and a route between its ends', async () => {
  const page = await openPlayground(PHONE)
  await expect.poll(() => page.locator('.gallery canvas').count()).toBe(9)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width)
  for (const title of await page.locator('.gallery strong').allTextContents()) {
    await press(page, title)
    await expectMap(page, title)
    await chooseTab(page, 'Route')
    expect(await lengthOn(page), title).toBeGreaterThan(10)
    await chooseTab(page, 'Open')
  }
  expect(await page.getByRole('alert').count()).toBe(0)
})

test('a map opens with the file that it refers to, picked together or afterwards', async () => {
  const page = await openPlayground()
  await pickFiles(page, { 'room.pgm': ROS_PICTURE, 'first.yaml': ROS_MAP })
  await expectMap(page, 'first.yaml4 × 2')
  await pickFiles(page, { 'second.yaml': ROS_MAP })
  expect(await page.getByRole('alert').textContent()).toContain('It refers to "room.pgm". Open that file now')
  await pickFiles(page, { 'room.pgm': ROS_PICTURE })
  await expectMap(page, 'second.yaml')
  const world = await worldOn(page)
  expect([world.cellSize, world.yAxis, world.countCells('wall')]).toEqual([0.5, 'up', 1])
})

test('a folder can be dropped, and text or a picture pasted', async () => {
  const page = await openPlayground({ permissions: ['clipboard-read', 'clipboard-write'] })
  await expectMap(page, 'Game level')
  const folder = scratchFolder()
  mkdirSync(join(folder, 'maps'))
  writeFileSync(join(folder, 'maps', 'lab.yaml'), ROS_MAP.replace('room', '../room'))
  writeFileSync(join(folder, 'maps', 'room.pgm'), 'P2 1 1 255\n254\n')
  writeFileSync(join(folder, 'room.pgm'), ROS_PICTURE)
  const devTools = await page.context().newCDPSession(page)
  const data = { items: [], files: [folder], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devTools.send('Input.dispatchDragEvent', { type, x: 700, y: 300, data })
  await expectMap(page, 'lab.yaml4 × 2')

  await page.evaluate(() => navigator.clipboard.writeText('.....\n.###.\n.....'))
  await page.keyboard.press('ControlOrMeta+V')
  await expectMap(page, 'Pasted map5 × 3')

  const { bytes } = await writeWorld(generateMaze({ columns: 4, rows: 3 }), { format: 'png' })
  await page.evaluate(
    (png) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([new Uint8Array(png)], { type: 'image/png' }) }),
      ]),
    [...bytes],
  )
  await press(page, 'Paste')
  await expectMap(page, 'Pasted picture9 × 7')
})

test('the tiles that block are pressed on the art of the map, and the rule in force shows', async () => {
  const page = await openPlayground()
  const layer = (name: string, cells: string): string =>
    `<layer name="${name}" width="12" height="1"><data encoding="csv">${cells}</data></layer>`
  const head = '<map orientation="orthogonal" width="12" height="1" tilewidth="8" tileheight="8">'
  const tileset =
    '<tileset firstgid="1" tilewidth="8" tileheight="8" columns="10"><image source="art/sheet.png"/></tileset>'
  const land = layer('Land', '10,10,1,2,3,4,5,6,7,8,9,10')
  const sea = '<rect width="80" height="8" fill="#0f0"/><rect x="72" width="8" height="8" fill="#00f"/>'
  const sheet = await sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="80" height="8">${sea}</svg>`))
    .png()
    .toBuffer()
  const rowOn = async (): Promise<string> => {
    const world = await worldOn(page)
    await chooseTab(page, 'Open')
    return Array.from({ length: 12 }, (_, at) =>
      world.terrainAt({ x: 8 * at + 4, y: 4 }) === 'wall' ? '#' : '.',
    ).join('')
  }

  await pickFiles(page, { 'bare.tmx': `${head}${tileset}${land}</map>` })
  await page.getByText('Nothing blocks yet').waitFor()
  await giveFiles(page, 'Add its pictures', { 'sheet.png': sheet })
  await page.getByText('needs sheet.png').waitFor({ state: 'detached' })

  const island = `${head}${tileset}${land}${layer('Walls', '0,0,0,0,0,1,0,0,0,0,0,0')}</map>`
  await pickFiles(page, { 'island.tmx': island, 'sheet.png': sheet })
  await expectMap(page, 'island.tmx')
  expect(await page.getByLabel('layer: Walls').isChecked()).toBe(true)
  const world = await readWorld(island)
  const [x, y] = await screenOf(page, world, { x: 4, y: 4 })
  const colorThere = () =>
    page.locator('canvas[data-layer=overlay]').evaluate(
      (canvas: HTMLCanvasElement, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect()
        return [...(canvas.getContext('2d')?.getImageData(x - left, y - top, 1, 1).data ?? [])]
      },
      [x, y],
    )
  await expect.poll(colorThere).toEqual([0, 0, 255, 255])

  await addPlace(page, world, 'Camp', { x: 28, y: 4 })
  await chooseTab(page, 'Open')
  await page.getByText('Press a tile').waitFor()
  await page.mouse.click(x, y)
  await page.getByRole('button', { name: 'Tile 10', pressed: true }).waitFor()
  expect(await rowOn()).toBe('##...#.....#')
  await page.getByLabel('layer: Walls').click()
  expect(await rowOn()).toBe('##.........#')
  expect((await worldOn(page)).places).toEqual([{ name: 'Camp', position: { x: 28, y: 4 } }])
})

test('a maze picture is walked between its two openings', async () => {
  const page = await openPlayground()
  const file = new URL('../../examples/maze.png', import.meta.url)
  await pickFiles(page, { 'maze.png': readFileSync(file) })
  await expectMap(page, 'maze.png')
  await chooseTab(page, 'Route')
  const maze = await loadWorld(file)
  const { length } = findRoute(maze, 'opening 1', 'opening 2')
  expect(await lengthOn(page)).toBeCloseTo((length ?? NaN) * maze.metersPerUnit, 1)
})

test('an SVG opens as a picture, in its own units unless it is too large for a world', async () => {
  const page = await openPlayground()
  const walls = '<path d="M1 1h38v18H1zM20 1v12" fill="none" stroke="black"/>'
  await pickFiles(page, { 'room.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">${walls}</svg>` })
  await expectMap(page, 'room.svg640 × 320')
  const world = await worldOn(page)
  expect([8, 16].map((y) => world.terrainAt({ x: 19.7, y }))).toEqual(['wall', 'ground'])

  const wide = `<g transform="scale(1000 100)">${walls}</g>`
  await pickFiles(page, {
    'site.svg': `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40000 2000">${wide}</svg>`,
  })
  await expectMap(page, 'site.svg4096 × 205')
})

test('a bad file gives a plain message and keeps the map, and names stay text', async () => {
  const page = await openPlayground()
  await pickFiles(page, { '<b>good.txt': '...\n.#.\n' })
  await expectMap(page, '<b>good.txt3 × 2')
  await pickFiles(page, { '<b>bad.txt': '...\n.\n...\n' })
  expect(await page.getByRole('alert').textContent()).toContain('<b>bad.txt, line 2')
  expect(await page.locator('b').count()).toBe(0)
  expect((await worldOn(page)).size).toEqual({ columns: 3, rows: 2 })
})

test('a maze is generated from its settings, and an empty map leads to Prepare', async () => {
  const page = await openPlayground()
  await page.getByText('Generate a maze').click()
  await page.getByLabel('Corridors across').fill('5')
  await page.getByLabel('Seed').fill('7')
  await press(page, 'Generate')
  await expectMap(page, 'Maze 7')
  const expected = generateMaze({ columns: 5, rows: 12, corridor: 3, braid: 0.2, seed: 7 })
  expect(await writeWorld(await worldOn(page))).toEqual(await writeWorld(expected))

  await chooseTab(page, 'Open')
  await page.getByText('Draw on an empty map').click()
  await page.getByLabel('Columns').fill('20')
  await press(page, 'Start drawing')
  await expectMap(page, 'Untitled map20 × 32')
  await expect.poll(() => page.getByRole('tab', { selected: true }).textContent()).toBe('Prepare')
})

test('the map of wayfolk play opens with its files and its flags', async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'house.json'), JSON.stringify({ file: 'cellar.txt' }))
  writeFileSync(join(folder, 'cellar.txt'), '..~..\n..~..\n')
  const options = { legend: { '~': { name: 'water', cost: 3 } } }
  const page = await openPlayground({ file: join(folder, 'house.json'), options })
  await expectMap(page, 'house.json5 × 2')
  await page.getByTestId('stat-Length').waitFor()
  expect((await worldOn(page)).countCells('water')).toBe(2)
})
