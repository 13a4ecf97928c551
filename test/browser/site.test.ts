// A site that the built command has published, as its visitors use it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Page } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { guide, linkFloors, setArtwork, World } from '../../src/index.js'
import { saveWorld } from '../../src/node/index.js'
import { wayfolk } from '../cli/run.js'
import { openSite, PHONE, sharedBrowser, type Visit } from './harness.js'

/** Three rooms over a corridor, and three under it. A cell is half a meter. */
const ROWS = `
############################
#........#........#........#
#........#........#........#
#........#........#........#
#........#........#........#
#........#........#........#
####..#######..#######..####
#..........................#
#..........................#
#..........................#
#..........................#
####..#######..#######..####
#........#........#........#
#........#........#........#
#........#........#........#
#........#........#........#
#........#........#........#
############################`.trim()
const ODD_NAME = '<img src=x onerror="window.ran=1">'
const ARTWORK = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 28 18" onload="top.ran=1">
  <script>top.ran = 1</script><rect width="28" height="18" fill="tan"/></svg>`

function floorOf(names: string[], options = {}): World {
  const world = World.fromRows(ROWS, { metersPerUnit: 0.5, ...options })
  for (const [at, name] of names.entries()) {
    world.addPlace(name, world.centerOf({ column: 4 + 9 * (at % 3), row: at < 3 ? 3 : 14 }))
  }
  return world
}

const world = World.fromFloors({
  1: floorOf(['Stairs', 'WC', 'Lift', 'Entrance', 'Café', ODD_NAME]),
  2: floorOf(['Stairs', 'WC', 'Lift', '2101', '2102', '2103'], { cellSize: 10, metersPerUnit: 0.05, yAxis: 'up' }),
})
linkFloors(world)
setArtwork(world, { mediaType: 'image/svg+xml', bytes: new TextEncoder().encode(ARTWORK) }, '1')

const folder = mkdtempSync(join(tmpdir(), 'wayfolk-'))
const site = join(folder, 'site')
afterAll(() => rmSync(folder, { recursive: true }))
beforeAll(async () => {
  await saveWorld(join(folder, 'house.json'), world)
  const run = await wayfolk(['publish', 'house.json', '--out', 'site', '--title', '</title><b>House'], folder)
  expect(run.status, run.stderr).toBe(0)
})

const open = (visit: Visit = {}) => openSite(site, { base: '/visit/map', ...visit })
const stepsOn = (page: Page) => page.getByRole('list', { name: 'Steps' }).getByRole('listitem').allTextContents()
const stepsOf = (from: string, to: string, stepFree = false) =>
  guide(world, from, to, { stepFree }).steps.map(({ text }) => text)
const box = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true })

/** The drawn route's corners, as cells under the floor's picture. */
async function drawnCells(page: Page): Promise<number[][]> {
  const { x, y, width, height } = await page.locator('image').evaluate((image) => {
    const [own, frame] = [image, image.closest('svg')].map((element) => element.getBoundingClientRect())
    return { x: own.x - frame.x, y: own.y - frame.y, width: own.width, height: own.height }
  })
  const corners = (await page.locator('.route').getAttribute('d')).match(/[ML][^ML]+/g)
  return corners
    .map((corner) => corner.slice(1).split(' ').map(Number))
    .map(([left, top]) => [(28 * (left - x)) / width, (18 * (top - y)) / height].map(Math.floor))
}

test('a visitor finds a room by keyboard, and sees the route and its steps on both floors', async () => {
  const page = await open()
  await box(page, 'From').waitFor()
  await page.keyboard.press('Tab')
  await page.keyboard.type('entr')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Tab')
  await page.keyboard.type('room 210')
  expect((await page.getByRole('option').allTextContents()).slice(0, 2)).toEqual(['2101 floor 2', '2102 floor 2'])
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key)

  const steps = await stepsOn(page)
  expect(steps).toEqual(stepsOf('Entrance', '2102'))
  expect(steps.join()).toMatch(/stairs.* to floor 2.*2102/)
  expect(await page.getByRole('status').textContent()).toContain(
    `${Math.round(guide(world, 'Entrance', '2102').meters)} m`,
  )
  expect(new URL(page.url()).search).toBe('?from=Entrance&to=2102')

  const below = await drawnCells(page)
  await page.getByRole('listitem').last().getByRole('button').press('Enter')
  expect(await page.getByRole('button', { pressed: true }).textContent()).toBe('2')
  const above = await drawnCells(page)
  expect([below[0], below.at(-1), above[0], above.at(-1)]).toEqual([
    [4, 14],
    [4, 3],
    [4, 3],
    [13, 14],
  ])
  for (const [column, row] of [...below, ...above]) expect(ROWS.split('\n')[row][column]).toBe('.')
})

test("a sign's link shows the way on a phone, and step-free takes the lift", async () => {
  const page = await open({ ...PHONE, path: '?from=Entrance&to=2102&sign=7' })
  await expect.poll(() => stepsOn(page)).toEqual(stepsOf('Entrance', '2102'))
  await page.getByRole('switch', { name: 'Step-free' }).tap()
  expect(await stepsOn(page)).toEqual(stepsOf('Entrance', '2102', true))
  expect((await stepsOn(page)).join()).toMatch(/lift.* to floor 2/)
  expect(new URL(page.url()).search).toBe('?from=Entrance&to=2102&sign=7&stepFree=1')
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([390, 780])

  await page.getByRole('button', { name: 'Floor 2', exact: true }).tap()
  await page.getByRole('button', { name: 'Show the whole floor' }).tap()
  const { x, y, width, height } = await page.locator('.quiet', { hasText: '2101' }).boundingBox()
  await page.touchscreen.tap(x + width / 2, y + height / 2)
  expect(await box(page, 'To').inputValue()).toBe('2101')
})

test('a name that is ambiguous or unknown offers choices', async () => {
  const page = await open({ path: '?from=WC&to=kafe' })
  await page.getByRole('button', { name: 'WC floor 2' }).click()
  expect(await page.getByRole('status').textContent()).toMatch(/No place is called “kafe”/)
  await page.getByRole('button', { name: 'Café' }).click()
  expect(await stepsOn(page)).toEqual(stepsOf('WC (2)', 'Café'))
})

test('the keys move and zoom the map', async () => {
  const page = await open()
  const map = page.getByRole('img', { name: /^Map of floor 1/ })
  await map.press('0')
  const before = await page.locator('image').boundingBox()
  await map.press('ArrowRight')
  expect((await page.locator('image').boundingBox()).x).toBeLessThan(before.x - 10)
  await map.press('+')
  expect((await page.locator('image').boundingBox()).width / before.width).toBeCloseTo(1.5)
})

test('from a disk it works too, names stay text, and artwork runs no script', async () => {
  // With no server, no content security policy hides a fault.
  const page = await (await sharedBrowser()).newPage()
  onTestFinished(() => page.close())
  await page.goto(`${pathToFileURL(join(site, 'index.html'))}?from=Entrance&to=${encodeURIComponent(ODD_NAME)}`)
  await expect.poll(() => stepsOn(page)).toEqual(stepsOf('Entrance', ODD_NAME))
  await box(page, 'To').click()
  expect(await page.getByRole('option').first().textContent()).toContain(ODD_NAME)
  expect(await page.getByRole('heading').textContent()).toBe('</title><b>House')
  expect(await page.locator('image').getAttribute('href')).toBe(`data:image/svg+xml;base64,${btoa(ARTWORK)}`)
  await page.screenshot()
  expect([await page.locator('img, b').count(), await page.evaluate(() => 'ran' in window)]).toEqual([0, false])
})

test('the element goes into another page, twice, and leaves its address alone', async () => {
  const html = readFileSync(join(site, 'index.html'), 'utf8')
  onTestFinished(() => writeFileSync(join(site, 'index.html'), html))
  const maps = '<wayfolk-map from="Entrance" to="Café"></wayfolk-map><wayfolk-map from="2101" to="WC"></wayfolk-map>'
  writeFileSync(
    join(site, 'index.html'),
    `<!doctype html><link rel="icon" href="data:,"><script src="wayfolk-map.js"></script>${maps}`,
  )
  const page = await open({ path: '?from=newsletter' })
  await expect.poll(() => stepsOn(page)).toEqual([...stepsOf('Entrance', 'Café'), ...stepsOf('2101', 'WC')])
  const told = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener('wayfolk-answer', (event: CustomEvent) => resolve(event.detail.guide.meters))
        document.querySelector('wayfolk-map').setAttribute('to', '2103')
      }),
  )
  expect([told, new URL(page.url()).search]).toEqual([guide(world, 'Entrance', '2103').meters, '?from=newsletter'])
})
