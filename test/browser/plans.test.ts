// From a plan to a published site, and what the page says on the way.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { unzipSync } from 'fflate'
import type { Page } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { findRoute, lineOfSight, roomsOf } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { dxfOf, lines, pdfOf, text } from '../formats/drawing-files.js'
import {
  choose,
  chooseStep,
  chooseTab,
  clickAt,
  downloadBy,
  expectMap,
  giveFiles,
  lengthOn,
  pickFiles,
  press,
  rowsOf,
  worldOn,
} from './actions.js'
import { openPlayground } from './harness.js'

// +------+------+------+   15 × 6 m, with a gap from y = 3 to 5.4, which is too wide to pass for a door.
// |             |      |
// | Hall | Shop | Safe |
// +------+------+------+
const DXF = dxfOf([
  ...lines('0', 0, 0, 15, 0, 15, 6, 0, 6, 0, 0),
  ...[...lines('0', 5, 0, 5, 3), ...lines('0', 5, 5.4, 5, 6), ...lines('0', 10, 0, 10, 6)],
  ...[...text('Hall', 2.5, 1), ...text('Shop', 7.5, 1), ...text('Safe', 12.5, 1)],
])

function pageOf(room: string): string {
  const walls = '100 100 200 120 re S 200 100 m 200 190 l 200 208 m 200 220 l S'
  return `${walls} 200 190 m 218 190 l 218 199.9 209.9 208 200 208 c S BT /F 6 Tf 145 120 Td (${room}) Tj ET`
}

const statOf = (page: Page, name: string) => expect.poll(() => page.getByTestId(`stat-${name}`).textContent())

async function expectNoFlags(page: Page, advice: string): Promise<void> {
  await page.getByText(advice).first().waitFor()
  expect(await page.locator('body').innerText()).not.toMatch(/--[a-z]|the option/i)
}

test('a DXF shows its rooms and doubts, one press corrects a gap, and its site guides a visitor', async () => {
  const page = await openPlayground()
  await pickFiles(page, { 'shop.dxf': DXF })
  await expectMap(page, 'shop.dxf')
  const read = await worldOn(page)
  await chooseTab(page, 'Open')
  await press(page, 'Check its rooms and doors')
  await expect.poll(() => rowsOf(page, 'Doubts')).toEqual(['1. A room with no way in'])
  await statOf(page, 'Rooms').toBe('3')
  await statOf(page, 'Doors').toBe('0')
  await clickAt(page, read, { x: 10, y: 3 })
  await statOf(page, 'Doors').toBe('1')
  await statOf(page, 'Doubts').toBe('0')

  const afterPressing = async (kind: string): Promise<[string, boolean]> => {
    await chooseStep(page, 'Rooms')
    await choose(page, 'A press makes a', kind)
    await clickAt(page, read, { x: 5, y: 4.2 })
    const world = await worldOn(page)
    return [
      findRoute(world, 'Hall', 'Safe', { radius: 0.3 }).status,
      lineOfSight(world, { x: 4, y: 4 }, { x: 6, y: 4 }),
    ]
  }
  expect(await afterPressing('Wall')).toEqual(['unreachable', false])
  expect(await afterPressing('Window')).toEqual(['unreachable', true])
  expect(await afterPressing('Door')).toEqual(['found', true])
  await chooseStep(page, 'Walls')
  await page.getByLabel('Margin').selectOption('Open')
  await page.getByText('The outside was closed').waitFor({ state: 'detached' })
  const reread = await worldOn(page)
  expect(findRoute(reread, 'Hall', 'Safe', { radius: 0.3 }).status).toBe('found')
  expect(roomsOf(reread).doors.filter(({ kind }) => kind === 'door')).toHaveLength(2)

  await page.getByLabel('Title').fill('The <b>shop')
  await page.getByLabel('Routes start at').selectOption('Hall')
  const { name, bytes } = await downloadBy(page, 'Download the site')
  expect(name).toBe('shop-site.zip')
  const folder = mkdtempSync(join(tmpdir(), 'wayfolk-site-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [file, content] of Object.entries(unzipSync(bytes))) writeFileSync(join(folder, file), content)
  await page.goto(`${pathToFileURL(join(folder, 'index.html'))}?to=Safe`)
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe('The <b>shop')
  await page.getByText('Leave Hall').first().waitFor()
})

test('a picture offers to be read as a plan, a PDF has pages, and advice names controls', async () => {
  const page = await openPlayground()
  await pickFiles(page, { 'ground.png': readFileSync(new URL('../../examples/building/ground.png', import.meta.url)) })
  await expectNoFlags(page, 'set Margin to Open under Prepare > Walls')
  await press(page, 'Read it as a floor plan')
  await expectNoFlags(page, 'Read as a floor plan with')

  await pickFiles(page, { 'house.pdf': pdfOf([pageOf('Attic'), pageOf('Cellar')]) })
  await expectNoFlags(page, 'Choose another with Page')
  await chooseStep(page, 'Walls')
  await page.getByLabel('Page').fill('2')
  await page.getByText('Page 1 was read').waitFor({ state: 'detached' })
  expect((await worldOn(page)).places.map(({ name }) => name)).toEqual(['Cellar'])

  await pickFiles(page, { 'mask.csv': '0,255,0\n0,0,255\n' })
  await expectNoFlags(page, 'Save it with 1 for wall')
  await pickFiles(page, { 'bare.txt': '...\n...\n' })
  await expectMap(page, 'bare.txt')
  await chooseTab(page, 'Keep')
  await downloadBy(page, 'Download the site')
  await expectNoFlags(page, 'Add some under Prepare > Places')
})

test('the labels of SVG plans become the places that Node finds, and their stairs link the floors', async () => {
  const [ground, upper] = ['ground', 'upper'].map((name) =>
    fileURLToPath(new URL(`../../examples/building/${name}.svg`, import.meta.url)),
  )
  const page = await openPlayground()
  await pickFiles(page, { 'ground.svg': readFileSync(ground) })
  await press(page, 'Read it as a floor plan')
  await page.getByText('7 labels became places').waitFor()
  const [here, inNode] = [await worldOn(page), await loadWorld(ground, { plan: true })]
  expect(here.size).toEqual(inNode.size)
  expect(here.places.map(({ name }) => name)).toEqual(inNode.places.map(({ name }) => name))

  // While the doors were shut, the ends could lie only in one room.
  await chooseTab(page, 'Route')
  await expect.poll(() => lengthOn(page)).toBeGreaterThan(20)
  await page.getByLabel('From', { exact: true }).selectOption('Lobby')
  await chooseStep(page, 'Walls')
  await page.getByLabel('Cell size').fill('3')
  await expectMap(page, '294 × 187')
  await chooseStep(page, 'Floors')
  await giveFiles(page, 'Add a file', { 'upper.svg': readFileSync(upper) })
  await press(page, 'Link stairs and lifts by name')
  await expect.poll(() => rowsOf(page, 'Links')).toHaveLength(2)
  await chooseTab(page, 'Route')
  await page.getByLabel('To', { exact: true }).selectOption('Library (Floor 1)')
  await page.getByText('Take the stairs to Floor 1').waitFor()
  expect(await page.getByLabel('From', { exact: true }).locator(':checked').textContent()).toBe('Lobby (Ground)')
})
