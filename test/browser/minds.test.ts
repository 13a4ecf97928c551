import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { Mind, type Point, World } from '../../src/index.js'
import { openPlayground } from './harness.js'

/** The way through the north room is the shorter. */
const ROWS = [
  '.....#.......#.....',
  '...................',
  '.....#.......#.....',
  '.....#.......#.....',
  '.....#########.....',
  '.....#.......#.....',
  '.....#.......#.....',
  '...................',
  '.....#.......#.....',
]
const [START, GOAL, NORTH] = [
  { x: 1, y: 3 },
  { x: 17, y: 3 },
  { x: 9, y: 2 },
]
const PATIENCE = { timeout: 15_000 }

function makeWorld(): World {
  const world = World.fromRows(ROWS)
  world.addPlace('start', START)
  world.addPlace('goal', GOAL)
  world.addDistrict({ name: '<b>North</b>', at: NORTH })
  world.addDistrict({ name: 'South', at: { x: 9, y: 6 } })
  return world
}

async function openMinds(world = makeWorld()): Promise<Page> {
  const folder = mkdtempSync(join(tmpdir(), 'wayfolk-minds-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'rooms.wayfolk.json')
  writeFileSync(file, (await writeWorld(world)).bytes)
  const page = await openPlayground({ file })
  await page.getByTestId('map-name').getByText('rooms').waitFor()
  await page.getByRole('tab', { name: 'Minds' }).click()
  return page
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
const turnTo = (page: Page, name: string) => page.getByRole('radio', { name }).check()
const reasonsOn = (page: Page) => page.getByRole('list', { name: 'Reasons' }).getByRole('listitem').allTextContents()
const expectReasons = (page: Page) => expect.poll(async () => (await reasonsOn(page)).join(' '), PATIENCE)
const expectLegend = (page: Page) =>
  expect.poll(() => page.getByRole('region', { name: 'Legend' }).innerText(), PATIENCE)
const metersOn = async (page: Page, name = 'Length') =>
  Number.parseFloat(await page.getByTestId(`stat-${name}`).innerText())

/** Drags through points of the world, which the two handles place on the screen. */
async function drag(page: Page, ...points: Point[]): Promise<void> {
  const [start, goal] = await Promise.all(
    ['Start', 'Goal'].map((name) =>
      page.getByRole('button', { name, exact: true }).evaluate((handle) => {
        const { x, y, width, height } = handle.getBoundingClientRect()
        return { x: x + width / 2, y: y + height / 2 }
      }),
    ),
  )
  const scale = (goal.x - start.x) / (GOAL.x - START.x)
  for (const [at, { x, y }] of points.entries()) {
    await page.mouse.move(start.x + scale * (x - START.x), start.y + scale * (y - START.y))
    if (at === 0) await page.mouse.down()
  }
  await page.mouse.up()
}

test('it shows what the library plans, for each species and mood', async () => {
  const page = await openMinds()
  const calm = new Mind(makeWorld()).plan(START, GOAL)
  await expectReasons(page).toBe(calm.why.sentences.join(' '))
  expect(calm.why.sentences[0]).toContain('<b>North</b>')
  expect(await metersOn(page)).toBeCloseTo(calm.length ?? 0, 0)
  expect(await metersOn(page, 'Shortest')).toBeLessThanOrEqual(await metersOn(page))
  await press(page, 'Show 2')
  await page.getByText(' → "South" → ').waitFor()

  await page.getByLabel('Species').selectOption('dog')
  await expect.poll(() => page.getByLabel('Intelligence').inputValue(), PATIENCE).toBe('0.6')
  await turnTo(page, 'Mood')
  await page.getByRole('slider', { name: 'Fear' }).fill('1')
  const { duration } = new Mind(makeWorld(), { species: 'dog', emotions: { fear: 1 } }).plan(START, GOAL)
  await expect.poll(() => page.getByTestId('stat-Time').innerText(), PATIENCE).toBe(`${Math.round(duration ?? 0)} s`)
  await expect.poll(() => page.getByTestId('arousal').innerText(), PATIENCE).toBe('100%')
})

test('a painted district turns away all but the brave', async () => {
  const page = await openMinds()
  await expectReasons(page).toMatch(/^It goes by \S*North/)
  await turnTo(page, 'Paint')
  await drag(page, NORTH)
  await expectReasons(page).toMatch(/^It goes by .South.*North\S* it is dangerous/)
  await press(page, 'Plain')
  await drag(page, NORTH)
  await expectReasons(page).toMatch(/^It goes by \S*North/)

  await press(page, 'Dangerous')
  await drag(page, { x: 8, y: -0.7 }, { x: 11, y: 4 })
  await expectReasons(page).toMatch(/^It goes by .South.*Area 1.: it is dangerous/)
  await drag(page, { x: 9, y: 4 })
  await page.getByRole('alert').getByText('There is no district there').waitFor()
  await turnTo(page, 'Body')
  await page.getByLabel('Courage').fill('1')
  await expectReasons(page).toMatch(/Not by .South.: it seems/)
})

test('it learns of a barrier by walking, which a reload and the copied program repeat', async () => {
  const page = await openMinds()
  await expectReasons(page).toMatch(/^It goes by \S*North/)
  await turnTo(page, 'Memory')
  await page.getByLabel('Sight').fill('3')
  await press(page, 'Block a way')
  await drag(page, { x: 11, y: -0.7 }, { x: 11, y: 4 })
  await expectLegend(page).toContain('unknown wall')
  await expectReasons(page).toMatch(/^It goes by \S*North/)

  await press(page, 'Walk it')
  await expectReasons(page).toContain('not as it had thought')
  const surprised = await metersOn(page)
  await press(page, 'Walk it again')
  await expectReasons(page).toMatch(/^It goes by .South/)
  const [wiser, reasons] = [await metersOn(page), await reasonsOn(page)]
  expect(wiser).toBeLessThan(surprised - 5)

  await page.getByRole('tab', { name: 'Keep' }).click()
  await expect.poll(() => page.getByLabel('Program').inputValue(), PATIENCE).toContain('mind.walk')
  const program = (await page.getByLabel('Program').inputValue()).replace(/^import .*$/gm, '')
  const printed: string[] = []
  const log = (...words: string[]) => printed.push(words.join(' '))
  await new Function('Mind', 'readWorld', 'console', `return (async () => {${program}})()`)(Mind, readWorld, { log })
  expect(printed).toEqual([`Length: ${wiser.toFixed(1)} m`, ...reasons])

  await page.getByRole('tab', { name: 'Minds' }).click()
  await page.reload()
  await expectReasons(page).toBe(reasons.join(' '))
  await press(page, 'Clear barriers')
  await expectLegend(page).toContain('imagined wall')
  await press(page, 'Start over')
  await expectReasons(page).toMatch(/^It goes by \S*North/)
})

test('there is no shortest route to a goal that is cut off, though the mind still plans one', async () => {
  const page = await openMinds()
  await expectReasons(page).toMatch(/^It goes by/)
  await turnTo(page, 'Memory')
  await press(page, 'Block a way')
  await drag(page, { x: 11, y: -0.7 }, { x: 11, y: 8.7 })
  await expect.poll(() => page.getByTestId('stat-Shortest').innerText(), PATIENCE).toBe('None')
  expect(await metersOn(page)).toBeGreaterThan(GOAL.x - START.x)
  await press(page, 'Walk it')
  await page.getByText('It finds no way to the goal').waitFor()
})

test('a fright marks its place after it has calmed down', async () => {
  const page = await openMinds()
  await expectReasons(page).toMatch(/^It goes by \S*North/)
  await turnTo(page, 'Mood')
  await press(page, 'Pick the place')
  await drag(page, NORTH)
  await expect.poll(() => page.getByTestId('arousal').innerText(), PATIENCE).toBe('100%')
  await press(page, 'Wait an hour')
  await expectReasons(page).toMatch(/^It goes by .South/)
  expect(await page.getByTestId('story').innerText()).toBe('It felt fear.\nIt waited an hour.')
})

test('the shortest route goes straight through ground that the mind goes round', async () => {
  const world = World.fromRows(ROWS.map((row) => '.'.repeat(row.length)))
  world.defineTerrain({ name: 'mud', cost: 9 })
  world.fillTerrain({ x: 6, y: 0 }, { x: 12, y: 6 }, 'mud')
  world.addPlace('start', START)
  world.addPlace('goal', GOAL)
  const page = await openMinds(world)
  expect(await metersOn(page, 'Shortest')).toBe(GOAL.x - START.x)
  expect(await metersOn(page)).toBeGreaterThan(GOAL.x - START.x + 1)
})

test('nothing called shortest is longer than its own route', async () => {
  const world = makeWorld()
  world.addLink({ kind: 'lift', from: { x: 2, y: 3 }, to: { x: 16, y: 3 }, cost: 500 })
  const page = await openMinds(world)
  expect(await metersOn(page, 'Shortest')).toBe(2)

  const settings = JSON.stringify({ app: { tab: 'minds' }, mind: { knowledge: 0 } })
  const stranger = await openPlayground({ path: `#${new URLSearchParams({ example: 'turned-maze', settings })}` })
  await stranger.getByText('It counts on a way that is not there').waitFor()
  expect(await metersOn(stranger, 'True way')).toBeGreaterThan(await metersOn(stranger))
  expect(await stranger.getByTestId('stat-Shortest').count()).toBe(0)
})

test('the view of its beliefs lacks the walls that it does not know', async () => {
  const page = await openMinds()
  await turnTo(page, 'Memory')
  await page.getByLabel('Beliefs beside the truth').check()
  const wallPixels = (pane: number) =>
    page
      .locator('.pane')
      .nth(pane)
      .locator('canvas[data-layer=overlay]')
      .evaluate((canvas: HTMLCanvasElement) => {
        const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? []
        return [...data].filter((blue, at) => at % 4 === 2 && blue === 0x51 && data[at - 2] === 0x3d).length
      })
  await expect.poll(() => wallPixels(1), PATIENCE).toBeGreaterThan(5000)
  await page.getByLabel('Knows at first').fill('0')
  await expect.poll(() => wallPixels(1), PATIENCE).toBeLessThan(50)
  expect(await wallPixels(0)).toBeGreaterThan(5000)
})

test('voxels get a plain note', async () => {
  const page = await openMinds(World.fromVoxels(['..\n..', '..\n..']))
  expect(await page.getByRole('tabpanel').innerText()).toContain('flat floors')
})
