import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { traceWalls, World } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { choose, drag, giveFiles, rowsOf, screenOf as screenIn } from './actions.js'
import { openPlayground } from './harness.js'
import { outputOfProgram } from './live.js'

/** 60 by 40 pixels: white, cut by a black wall from x = 40 and a pale one from x = 20, with a blue pond. */
const ROOMS = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"><rect width="60" height="40" fill="#fff"/>
  <rect x="40" width="4" height="40"/><rect x="20" width="4" height="40" fill="#dcdcdc"/>
  <rect x="4" y="26" width="10" height="10" fill="#2040c0"/></svg>`
const BLANK = World.fromCallback({ columns: 60, rows: 40 }, () => 'ground')
const POND = 100

async function fileOf(name: string, bytes: Uint8Array | string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'wayfolk-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  await writeFile(join(folder, name), bytes)
  return join(folder, name)
}

async function openRooms(): Promise<{ page: Page; file: string }> {
  const file = await fileOf('rooms.png', await sharp(Buffer.from(ROOMS)).png().toBuffer())
  const page = await openPlayground({ file, options: { threshold: 128, outside: 'open' } })
  await goToPrepare(page)
  await choose(page, 'Stage', 'Flood')
  const start = await page.getByRole('button', { name: 'Start', exact: true }).boundingBox()
  await drag(
    page,
    [(start?.x ?? 0) + (start?.width ?? 0) / 2, (start?.y ?? 0) + (start?.height ?? 0) / 2],
    await screenOf(page, 8, 8),
  )
  await expectStat(page, 'Cells reached', 40 * 40 - POND)
  return { page, file }
}

/** The page picks a tab of its own once it has a map. */
async function goToPrepare(page: Page): Promise<void> {
  await page.getByTestId('map-name').waitFor()
  await page.getByRole('tab', { name: 'Prepare' }).click()
}

const screenOf = (page: Page, x: number, y: number) => screenIn(page, BLANK, { x, y })
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
const clickCell = async (page: Page, x: number, y: number) => page.mouse.click(...(await screenOf(page, x, y)))
const expectStat = (page: Page, name: string, value: number | string) =>
  expect.poll(() => page.getByTestId(`stat-${name}`).textContent()).toBe(value.toLocaleString('en-US'))

test('the level, a picked color and its tolerance decide what is wall, and walls are counted as in Node', async () => {
  const { page, file } = await openRooms()
  await page.getByLabel('Level', { exact: true }).fill('240')
  await expectStat(page, 'Cells reached', 20 * 40 - POND)
  await press(page, 'Add a color from the picture')
  await clickCell(page, 8, 30)
  await page.getByLabel('Terrain of #2040c0').waitFor()
  await expectStat(page, 'Cells reached', 20 * 40)
  await press(page, 'Remove #2040c0')

  await page.getByLabel('Find walls by').selectOption('Wall color')
  await expectStat(page, 'Cells reached', 40 * 40)
  await press(page, 'Pick')
  await clickCell(page, 8, 30)
  await expectStat(page, 'Cells reached', 60 * 40 - POND)
  await page.getByLabel('Tolerance').fill('150')
  await page.getByText('within 150 levels of #2040c0').waitFor()

  await choose(page, 'Stage', 'Walls')
  const { rings } = traceWalls(await loadWorld(file, { wallColor: '#2040c0', colorTolerance: 150, outside: 'open' }))
  await expectStat(page, 'Walls', rings.flat().length)
  await expectStat(page, 'Rings', rings.length)
  expect(await outputOfProgram(page)).toBe(`${rings.flat().length} walls in ${rings.length} rings\n`)
})

test('painting and erasing change what is reached, and undo and redo go through every step', async () => {
  const { page } = await openRooms()
  await choose(page, 'Step', 'Paint')
  await choose(page, 'Tool', 'Box')
  await drag(page, await screenOf(page, 30, 2), await screenOf(page, 34, 5))
  await choose(page, 'Tool', 'Line')
  await press(page, 'Eraser')
  await drag(page, await screenOf(page, 38, 10), await screenOf(page, 46, 18))
  await choose(page, 'Step', 'Walls')
  // A slanted gap of one cell has two cells in each of the wall's four columns, or it could not be passed.
  const opened = 56 * 40 - POND - 20 + 2 * 4
  await expectStat(page, 'Cells reached', opened)

  await page.getByLabel('Level', { exact: true }).fill('240')
  await expectStat(page, 'Cells reached', 20 * 40 - POND)
  for (const cells of [opened, 40 * 40 - POND - 20, 40 * 40 - POND]) {
    await press(page, 'Undo')
    await expectStat(page, 'Cells reached', cells)
  }
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true)
  expect(await page.getByTestId('map-name').textContent()).not.toContain('edited')
  await page.keyboard.press('Control+Shift+Z')
  await expectStat(page, 'Cells reached', 40 * 40 - POND - 20)
})

test('a map gets a scale, places, floors and links', async () => {
  const { page } = await openRooms()
  await choose(page, 'Step', 'Places')
  await page.getByLabel('One unit is').fill('0.5')
  await expectStat(page, 'Width', '30 m')
  await press(page, 'Measure a known length')
  await clickCell(page, 5, 5)
  await clickCell(page, 35, 5)
  await page.getByLabel('The line is').fill('3')
  await expectStat(page, 'Width', '6 m')
  await page.getByLabel('Name', { exact: true }).fill('<b>Desk</b>')
  await press(page, 'Put it on the map')
  await clickCell(page, 10, 10)
  await expect.poll(() => rowsOf(page, 'Places')).toEqual(['<b>Desk</b>'])

  await choose(page, 'Step', 'Floors')
  await press(page, 'Link two points')
  await clickCell(page, 10, 10)
  await clickCell(page, 41, 10)
  await expect.poll(() => page.getByRole('alert').textContent()).toContain('cannot end in a wall')
  await press(page, 'Add a copy')
  await expect.poll(() => rowsOf(page, 'Floors')).toEqual(['Ground', 'Floor 1'])
  await press(page, 'Link two points')
  await clickCell(page, 10, 17)
  await clickCell(page, 40, 17)
  await expect.poll(() => rowsOf(page, 'Links')).toEqual([expect.stringContaining('Ground ↔ Floor 1, 10 m')])
  await giveFiles(page, 'Add a file', { 'attic.txt': '....\n.##.\n' })
  await expect.poll(() => rowsOf(page, 'Floors')).toEqual(['Ground', 'Floor 1', 'Floor 2'])
  expect(await rowsOf(page, 'Links')).toHaveLength(1)
  await press(page, 'Remove Floor 1')
  await expect.poll(() => rowsOf(page, 'Links')).toEqual([])
  await press(page, 'Undo')
  await expect.poll(() => rowsOf(page, 'Links')).toHaveLength(1)
  await choose(page, 'Step', 'Places')
  expect(await rowsOf(page, 'Places')).toEqual(['<b>Desk</b> Ground'])
})

test('cleaning a plan opens its doors', async () => {
  const page = await openPlayground()
  await page.getByRole('button', { name: /Floor plan/ }).click()
  await expect.poll(() => page.getByTestId('map-name').textContent()).toContain('Floor plan')
  await goToPrepare(page)
  await choose(page, 'Stage', 'Flood')
  const reached = async (): Promise<number> =>
    Number((await page.getByTestId('stat-Cells reached').innerText()).replaceAll(',', ''))
  const cleaned = await reached()
  await page.getByLabel('Floor plan: doors and labels do not block').uncheck()
  await expect.poll(reached).toBeLessThan(cleaned / 2)
})

test('long work is named and can be canceled, which keeps the map', async () => {
  // Thin slanted stripes are quick to read and slow to trace.
  const [width, height] = [2000, 1500]
  const levels = new Uint8Array(width * height).map((_, at) =>
    ((at % width) + 0.7 * Math.floor(at / width)) % 9 < 3 ? 0 : 255,
  )
  const bytes = await sharp(levels, { raw: { width, height, channels: 1 } })
    .png()
    .toBuffer()
  const page = await openPlayground({
    file: await fileOf('stripes.png', bytes),
    options: { threshold: 180, outside: 'open', scale: 1 },
  })
  await goToPrepare(page)
  await page.getByLabel('Level', { exact: true }).waitFor()
  await page.getByRole('radio', { name: 'Walls' }).last().click()
  await page.getByTestId('busy').getByText('Tracing the walls').waitFor()
  await press(page, 'Cancel')
  await expect.poll(() => page.getByRole('radio', { name: 'Mask' }).isChecked()).toBe(true)
  await page.getByLabel('Level', { exact: true }).fill('60')
  await page.getByText('darker than 60 of 255').waitFor()
  expect(await page.getByTestId('map-name').textContent()).toContain('2000 × 1500')
})
