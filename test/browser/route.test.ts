import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { writeWorld } from '../../src/formats/index.js'
import { findRoute, guide, World } from '../../src/index.js'
import { chooseTab, expectMap, pickFiles, press } from './actions.js'
import { openPlayground, PHONE, type Visit } from './harness.js'
import { expectStat, openPaused, statOf } from './live.js'

/** Two rooms, joined by a door one cell wide. */
const ROOMS = Array.from({ length: 9 }, (_, row) => (row === 7 ? '.'.repeat(15) : '.......#.......'))

async function openRooms(rows = ROOMS, visit: Visit = {}): Promise<Page> {
  const page = await openPlayground(visit)
  await pickFiles(page, { 'rooms.txt': rows.join('\n') })
  await expectMap(page, 'rooms.txt')
  await chooseTab(page, 'Route')
  await page.getByText('Coordinates').click()
  for (const [label, value] of Object.entries({ 'Start x': 2, 'Start y': 2, 'Goal x': 12, 'Goal y': 2 })) {
    await page.getByLabel(label).fill(String(value))
  }
  await page.getByLabel('Movement').selectOption('orthogonal')
  return page
}

const expectLength = (page: Page, text: string) =>
  expect.poll(() => page.getByTestId('stat-Length').textContent()).toBe(text)

async function centerOf(page: Page, name: string): Promise<{ x: number; y: number }> {
  const box = await page.getByRole('button', { name, exact: true }).first().boundingBox()
  if (box === null) throw new Error(`${name} is not shown.`)
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 }
}

/** The side of a cell in pixels, while the ends are where `openRooms` put them. */
const cellOn = async (page: Page): Promise<number> =>
  ((await centerOf(page, 'Goal')).x - (await centerOf(page, 'Start')).x) / 10

async function colorAt(page: Page, layer: string, column: number, row: number): Promise<number[]> {
  const [start, cell] = [await centerOf(page, 'Start'), await cellOn(page)]
  return page.locator(`canvas[data-layer=${layer}]`).evaluate(
    (canvas: HTMLCanvasElement, { x, y }) => {
      const { left, top } = canvas.getBoundingClientRect()
      return [...(canvas.getContext('2d')?.getImageData(x - left, y - top, 1, 1).data ?? [])]
    },
    { x: start.x + (column - 2) * cell, y: start.y + (row - 2) * cell },
  )
}

test('the route is painted, and follows its ends by mouse and keys', async () => {
  const page = await openRooms()
  await expectLength(page, '20')
  await expect.poll(() => colorAt(page, 'base', 7, 3)).toEqual([0x3d, 0x44, 0x51, 255])
  await expect.poll(() => colorAt(page, 'overlay', 7, 7)).toEqual([0xe1, 0x1d, 0x48, 255])
  const [goal, cell] = [await centerOf(page, 'Goal'), await cellOn(page)]
  await page.mouse.move(goal.x, goal.y)
  await page.mouse.down()
  await page.mouse.move(goal.x, goal.y + 5 * cell, { steps: 4 })
  await expectLength(page, '15')
  await page.mouse.up()
  await page.getByRole('button', { name: 'Start', exact: true }).press('ArrowDown')
  await expectLength(page, '14')
  await press(page, 'Add a goal')
  await page.mouse.click(goal.x - 10 * cell, goal.y + 4 * cell)
  await expectLength(page, '3')
  await page.getByText('Directions').click()
  expect(await page.getByRole('list', { name: 'Directions' }).textContent()).toContain('3')
})

test('two searches step and play side by side', async () => {
  const page = await openRooms()
  await page.getByLabel('Algorithm').selectOption('wavefront')
  await page.getByLabel('Compare with').selectOption('a-star')
  const cellsOf = (name: string) => page.getByRole('row', { name }).getByRole('cell').allTextContents()
  await expect.poll(() => cellsOf('Length')).toEqual(['20', '20'])
  const [flooded, guided] = (await cellsOf('Nodes')).map(Number)
  expect(guided).toBeLessThan(flooded)
  expect(await page.getByRole('application').count()).toBe(2)
  await press(page, 'Step')
  await page.getByText('Expanded so far: 1 and 1.').waitFor()
  await page.getByLabel('Speed').selectOption('16')
  await press(page, 'Play')
  await page.getByText(`Expanded so far: ${flooded} and ${guided}.`).waitFor()
})

test('a missing route is explained by a gap or by two regions', async () => {
  const page = await openRooms()
  await page.getByText('Body', { exact: true }).click()
  await page.getByLabel('Radius').fill('0.8')
  await page.getByText('The gap in the ring is 1 cell wide.').waitFor()
  const shut = await openRooms(ROOMS.map(() => ROOMS[0]))
  const strongest = async (column: number): Promise<string> => {
    const [, green, blue, alpha] = await colorAt(shut, 'overlay', column, 5)
    return alpha === 0 ? 'none' : green > blue ? 'amber' : 'blue'
  }
  await expect.poll(() => Promise.all([4, 7, 10].map(strongest))).toEqual(['amber', 'none', 'blue'])
})

test('with a sealed goal, the table has the nodes that Play expands, and Play keeps its pace', async () => {
  const page = await openRooms(Array(60).fill(`${'.'.repeat(7)}#${'.'.repeat(60)}`))
  await page.getByText('That took no search').waitFor()
  await expectStat(page, 'Nodes', '0')
  await press(page, 'Swap ends')
  await page.getByLabel('Algorithm').selectOption('a-star')
  await expectStat(page, 'Nodes', '3,600')
  // At the least pace, that would take 75 seconds.
  await page.getByLabel('Speed').selectOption('4')
  await press(page, 'Play')
  await page.getByText('Expanded so far: 3,600.').waitFor()
})

test('the ring marks the door that stops a wide body, not a gap as narrow that it can go round', async () => {
  const page = await openPaused('level', 'route', { route: { radius: 0.6 } })
  await page.getByText('The gap in the ring is 2 cells wide.').waitFor()
  const [village, keep] = [await centerOf(page, 'Start'), await centerOf(page, 'Goal')]
  const cell = (keep.x - village.x) / 57
  const ringOn = (canvas: HTMLCanvasElement) => {
    const { data = [] } = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height) ?? {}
    const red: number[] = []
    for (let at = 0; at < data.length; at += 4) if (data[at] === 0xe1 && data[at + 1] === 0x1d) red.push(at / 4)
    const mean = (of: (pixel: number) => number) => red.reduce((sum, pixel) => sum + of(pixel), 0) / red.length
    const { left, top } = canvas.getBoundingClientRect()
    return { x: left + mean((pixel) => pixel % canvas.width), y: top + mean((pixel) => pixel / canvas.width) }
  }
  const cellsFromDoor = async (): Promise<number> => {
    const ring = await page.locator('canvas[data-layer=overlay]').evaluate(ringOn)
    return Math.hypot(72.5 + (ring.x - keep.x) / cell - 68.5, 12.5 + (ring.y - keep.y) / cell - 12)
  }
  await expect.poll(cellsFromDoor).toBeLessThan(1)
})

test('places are chosen from lists or by a drag, with the steps for a visitor, and lengths are in meters', async () => {
  const rows = ['#############', '#...#...#...#', '#...#...#...#', '##.###.###.##', '#...........#', '#############']
  const world = World.fromRows(rows, { metersPerUnit: 1.5 })
  for (const [name, x] of Object.entries({ Lobby: 2, '<b>Lab</b>': 6, Store: 10 })) world.addPlace(name, { x, y: 1 })
  const page = await openPlayground()
  await pickFiles(page, { 'wing.wayfolk.json': (await writeWorld(world)).bytes })
  await expectMap(page, 'wing')
  await chooseTab(page, 'Route')
  const [from, to] = ['From', 'To'].map((name) => page.getByRole('combobox', { name, exact: true }))
  const chosenGoal = () => to.locator('option:checked').textContent()
  const expectTrip = async (goal: string): Promise<void> => {
    await expect.poll(chosenGoal).toBe(goal)
    const meters = 1.5 * (findRoute(world, 'Lobby', goal).length ?? NaN)
    await expectStat(page, 'Length', `${Number(meters.toFixed(1))} m`)
    expect(await statOf(page, 'Cost')).toBe(await statOf(page, 'Length'))
    const steps = page.getByRole('list', { name: 'Steps for a visitor' }).getByRole('listitem')
    await expect.poll(() => steps.allTextContents()).toEqual(guide(world, 'Lobby', goal).steps.map(({ text }) => text))
  }
  await from.selectOption({ label: 'Lobby' })
  await to.selectOption({ label: 'Store' })
  await expectTrip('Store')

  const [start, goal] = [await centerOf(page, 'Start'), await centerOf(page, 'Goal')]
  await page.mouse.move(goal.x, goal.y)
  await page.mouse.down()
  await page.mouse.move((start.x + goal.x) / 2 + 30, goal.y)
  await expect.poll(chosenGoal).toBe('A point on the map')
  await page.mouse.move((start.x + goal.x) / 2 + 7, goal.y + 5)
  await page.mouse.up()
  await expectTrip('<b>Lab</b>')
})

test('the map pans and zooms by keys, mouse and two fingers, and fits a phone', async () => {
  const page = await openRooms(ROOMS, PHONE)
  const surface = page.getByRole('application')
  const [fitted, start] = [await cellOn(page), await centerOf(page, 'Start')]
  const expectZoom = (factor: number) => expect.poll(async () => (await cellOn(page)) / fitted).toBeCloseTo(factor, 1)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width)
  await surface.press('ArrowLeft')
  await page.mouse.move(200, 250)
  await page.mouse.down()
  await page.mouse.move(180, 250)
  await page.mouse.up()
  await expect.poll(async () => (await centerOf(page, 'Start')).x - start.x).toBeCloseTo(40, 0)
  await surface.press('+')
  await expectZoom(1.4)
  await surface.press('0')
  await expectZoom(1)
  const touch = await page.context().newCDPSession(page)
  const fingers = (spread: number) => [-spread, spread].map((offset, id) => ({ x: 195 + offset, y: 260, id }))
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(30) })
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(60) })
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
  await expectZoom(2)
  await page.mouse.wheel(0, 350)
  await expect.poll(() => cellOn(page)).toBeLessThan(1.8 * fitted)
})

test('canceling long work keeps the map, and the engine goes on', async () => {
  const side = 2500
  const page = await openRooms(Array.from({ length: side }, () => '.'.repeat(side)))
  await expectLength(page, '10')
  await page.getByLabel('Algorithm').selectOption('dijkstra')
  await page.getByLabel('Movement').selectOption('diagonal')
  await page.getByLabel('Compare with').selectOption('dijkstra')
  await page.getByLabel('Goal y').fill(String(side - 1))
  await press(page, 'Cancel')
  await page.getByText('The work was canceled.').waitFor()
  await page.getByLabel('Goal y').fill('2')
  await page.getByLabel('Compare with').selectOption('none')
  await expectLength(page, '10')
  await expectMap(page, 'rooms.txt')
})

test('leaving a tab cancels its long work, so the next tab need not wait', async () => {
  const side = 1200
  const specks = Array.from({ length: side }, (_, row) => (row % 2 === 1 && row > 4 ? '.#' : '..').repeat(side / 2))
  const page = await openRooms(specks)
  await expectLength(page, '10')
  await chooseTab(page, 'Swarm')
  await page.getByText('Releasing the swarm').waitFor()
  const [worker] = page.workers()
  await Promise.all([worker.waitForEvent('close'), chooseTab(page, 'Route')])
  await expectLength(page, '10')
  expect(await page.getByRole('alert').count()).toBe(0)
})

test('the side view example is under gravity, with abilities to change', async () => {
  const page = await openPlayground()
  await page.getByRole('button', { name: 'Side view' }).click()
  await expectMap(page, 'Side view')
  await chooseTab(page, 'Route')
  const steps = () => page.getByRole('list', { name: 'Directions', includeHidden: true }).textContent()
  await expect.poll(steps).toMatch(/jump to .*climb to .*arrive at Chest/)
  await page.getByLabel('Jump distance').fill('2')
  await expect.poll(steps).toMatch(/the nearest spot to the goal/)
})
