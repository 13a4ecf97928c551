import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import sharp from 'sharp'
import { afterAll, expect, test } from 'vitest'
import { COLORS, rgbOf } from '../../src/draw/colors.js'
import { readWorld } from '../../src/formats/index.js'
import { chooseTab, downloadBy, expectMap, lengthOn, pickFiles, press, runProgram } from './actions.js'
import { openPlayground } from './harness.js'

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] }
const folder = mkdtempSync(join(tmpdir(), 'wayfolk-keep-'))
afterAll(() => rmSync(folder, { recursive: true }))

/** A name that would break a program, a page or an SVG if it did not stay text. */
const AWKWARD_NAME = `<i>\`\${0}\\'`
const ROOM = JSON.stringify({
  rows: ['.......', '.#####.', '.....#.', '.###.#.', '.......'],
  places: [{ name: AWKWARD_NAME, position: { x: 2, y: 2 } }],
})

async function copyBy(page: Page, button: string): Promise<string> {
  await chooseTab(page, 'Keep')
  await page.evaluate(() => navigator.clipboard.writeText(''))
  await press(page, button)
  const read = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText())
  await expect.poll(read).not.toBe('')
  return read()
}

/** Moves the start and changes an option on the Route tab. Gives the route's new length. */
async function changeTheRoute(page: Page): Promise<number> {
  await chooseTab(page, 'Route')
  let length = await lengthOn(page)
  const changes = [
    () => page.getByLabel('Movement').selectOption('orthogonal'),
    () => page.getByRole('button', { name: /^Start/ }).press('Shift+ArrowRight'),
  ]
  for (const change of changes) {
    await change()
    await expect.poll(() => lengthOn(page)).not.toBe(length)
    length = await lengthOn(page)
  }
  return length
}

async function paintAWall(page: Page): Promise<void> {
  await chooseTab(page, 'Prepare')
  await page.getByRole('radio', { name: 'Paint' }).check()
  await page.getByRole('application', { name: 'Map' }).click()
  await expectMap(page, 'edited')
}

async function savedFile(page: Page): Promise<string> {
  await chooseTab(page, 'Keep')
  return String((await downloadBy(page, 'Save as a file')).bytes)
}

/** A link carries the world and the ends, but not how its file was read. */
const withoutReadings = (file: string): string => file.replace(/,"floors":.*/, '')

async function reload(page: Page): Promise<void> {
  await chooseTab(page, 'Keep')
  await page.getByText('Saved in this browser').waitFor()
  await page.reload()
}

test('a saved map opens again with nothing lost', async () => {
  const page = await openPlayground({ path: '#example=office' })
  await chooseTab(page, 'Keep')
  const { name, bytes } = await downloadBy(page, 'Save as a file')
  const world = await readWorld(bytes)
  expect([name, world.floors, world.links.length]).toEqual(['office.wayfolk.json', ['ground', 'first'], 2])
  await pickFiles(page, { [name]: bytes })
  await expectMap(page, name)
  expect(await savedFile(page)).toBe(String(bytes))
})

test('pictures show the part that was last in view', async () => {
  const page = await openPlayground()
  await pickFiles(page, { 'room.json': ROOM })
  await expectMap(page, 'room.json')
  await chooseTab(page, 'Route')
  await chooseTab(page, 'Keep')
  const svg = await downloadBy(page, 'Export SVG')
  expect(svg.name).toBe('room-route.svg')
  expect(String(svg.bytes)).toContain(COLORS.route)
  expect(String(svg.bytes)).not.toContain('<i>')
  const showsRoute = async (): Promise<boolean> => {
    const pixels = await sharp((await downloadBy(page, 'Export PNG')).bytes)
      .raw()
      .toBuffer()
    return pixels.includes(Buffer.from(rgbOf(COLORS.route)))
  }
  expect(await showsRoute()).toBe(true)
  await page.getByLabel('What').selectOption('The map alone')
  expect(await showsRoute()).toBe(false)
})

test('a served map, its edits, the ends and the settings survive a reload', async () => {
  writeFileSync(join(folder, 'served.json'), ROOM)
  const page = await openPlayground({ file: join(folder, 'served.json') })
  await expectMap(page, 'served.json')
  await paintAWall(page)
  const file = await savedFile(page)
  await reload(page)
  await expectMap(page, 'edited')
  expect(await savedFile(page)).toBe(file)

  await chooseTab(page, 'Open')
  await press(page, 'Office')
  await expectMap(page, 'Office')
  const length = await changeTheRoute(page)
  await reload(page)
  await chooseTab(page, 'Route')
  expect(await lengthOn(page)).toBe(length)

  await chooseTab(page, 'Open')
  await press(page, 'served.json')
  await expectMap(page, 'served.json')
  expect(await savedFile(page)).toBe(file)
})

test('a link restores a generated maze with its seed, its ends and its settings', async () => {
  const page = await openPlayground({ ...CLIPBOARD, path: '#example=maze-9-6-100-0-41' })
  await expectMap(page, 'Maze 41')
  const length = await changeTheRoute(page)
  const other = await openPlayground({ path: new URL(await copyBy(page, 'Copy link')).hash })
  await expectMap(other, 'Maze 41')
  await expect.poll(() => lengthOn(other)).toBe(length)
  expect(await savedFile(other)).toBe(await savedFile(page))
})

test('a link carries a small map, and a damaged one keeps the work', async () => {
  const page = await openPlayground(CLIPBOARD)
  await pickFiles(page, { 'room.json': ROOM })
  await expectMap(page, 'room.json')
  const link = await copyBy(page, 'Copy link')
  const file = await savedFile(page)
  await pickFiles(page, { 'other.txt': '...\n...\n' })
  await expectMap(page, 'other.txt')
  await page.goto(link.slice(0, link.indexOf('map=') + 40))
  expect(await page.getByRole('alert').textContent()).toContain('This link is damaged')
  await expectMap(page, 'other.txt')
  await page.goto(link)
  await expectMap(page, 'room.json')
  expect(withoutReadings(await savedFile(page))).toBe(withoutReadings(file))
})

test('the copied program finds the route that is on screen, wherever the map comes from', async () => {
  const page = await openPlayground({ ...CLIPBOARD, path: '#example=maze-9-6-100-0-41' })
  const expectSameRoute = async (): Promise<string> => {
    await chooseTab(page, 'Route')
    const length = await lengthOn(page)
    const unit = (await page.getByTestId('stat-Length').innerText()).endsWith(' m') ? 'world.metersPerUnit' : 1
    const program = await copyBy(page, 'Copy as code')
    const printed = await runProgram(`${program}\nconsole.log(route.length * ${unit})`, folder)
    expect(Number(printed.trim().split('\n').at(-1))).toBeCloseTo(length, 1)
    return program
  }
  await expectMap(page, 'Maze 41')
  await changeTheRoute(page)
  expect(await expectSameRoute()).toContain('generateMaze(')

  await pickFiles(page, { 'room.json': ROOM })
  await expectMap(page, 'room.json')
  const program = await expectSameRoute()
  expect(await runProgram(`${program}\nconsole.log(world.places[0].name)`, folder)).toContain(AWKWARD_NAME)

  const picture = readFileSync(new URL('../../examples/maze.png', import.meta.url))
  writeFileSync(join(folder, 'maze.png'), picture)
  await page.getByLabel('Include the map').uncheck()
  await pickFiles(page, { 'maze.png': picture })
  await expectMap(page, 'maze.png')
  expect(await expectSameRoute()).toContain("loadWorld('maze.png')")
})
