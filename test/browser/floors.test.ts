// Each floor has its own file, options and scale, and what the user adds lies over them.
import type { Page } from 'playwright-core'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import { World } from '../../src/index.js'
import {
  addPlace,
  choose,
  chooseStep,
  chooseTab,
  clickAt,
  downloadBy,
  drag,
  expectMap,
  giveFiles,
  lengthOn,
  pickFiles,
  press,
  rowsOf,
  screenOf,
  worldOn,
} from './actions.js'
import { openPlayground, PHONE } from './harness.js'

/** 60 by 40 pixels, with a black wall from x = 40 and a pale one from x = 20. */
const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"><rect width="60" height="40" fill="#fff"/>
  <rect x="40" width="4" height="30"/><rect x="20" width="4" height="30" fill="#dcdcdc"/></svg>`
const PNG = await sharp(Buffer.from(SVG)).png().toBuffer()
const BLANK = World.fromCallback({ columns: 60, rows: 40 }, () => 'ground')
const [GROUND, UPPER] = ['Ground', 'Floor 1']

async function setLevel(page: Page, level: number, floor?: string): Promise<void> {
  await chooseStep(page, 'Walls')
  if (floor !== undefined) await page.getByLabel('Floor', { exact: true }).selectOption(floor)
  await page.getByLabel('Find walls by').selectOption('A level I set')
  await page.getByLabel('Level', { exact: true }).fill(String(level))
  await page.getByText(`darker than ${level} of 255`).waitFor()
}

const hasPaleWall = (world: World, floor: string): boolean =>
  world.terrainAt(world.centerOf({ column: Math.round(0.35 * world.sizeOf(floor).columns), row: 1, floor })) === 'wall'

test('options and the scale belong to one floor, and all else outlasts them, also through a saved file', async () => {
  const page = await openPlayground()
  await pickFiles(page, { 'rooms.png': PNG })
  await expectMap(page, 'rooms.png')
  await setLevel(page, 128)
  await addPlace(page, BLANK, 'Kitchen', { x: 10, y: 10 })
  await page.getByLabel('One unit is').fill('0.5')
  await expect.poll(() => rowsOf(page, 'Places')).toContain('Kitchen')
  await addPlace(page, BLANK, 'Kitchen', { x: 50, y: 10 })
  expect(await page.getByRole('alert').textContent()).toContain('There is a place "Kitchen" on this floor already')
  await chooseStep(page, 'Floors')
  await giveFiles(page, 'Add a file', { 'upper.png': PNG })
  await expectMap(page, '2 floors')
  const two = await worldOn(page)
  await addPlace(page, two, 'Kitchen', { x: 50, y: 10, floor: UPPER })
  await choose(page, 'Step', 'Floors')
  await press(page, 'Link two points')
  await clickAt(page, two, { x: 6, y: 36, floor: GROUND })
  await clickAt(page, two, { x: 8, y: 36, floor: UPPER })
  await choose(page, 'Step', 'Paint')
  await choose(page, 'Tool', 'Box')
  await drag(
    page,
    await screenOf(page, two, { x: 30, y: 2, floor: UPPER }),
    await screenOf(page, two, { x: 34, y: 5, floor: UPPER }),
  )

  await choose(page, 'Step', 'Places')
  await page.getByLabel('Floor', { exact: true }).selectOption(UPPER)
  await page.getByLabel('One unit is').fill('1')
  await expect.poll(() => page.getByTestId('stat-Width').textContent()).toBe('60 m')
  await page.getByLabel('Floor', { exact: true }).selectOption(GROUND)
  await expect.poll(() => page.getByTestId('stat-Width').textContent()).toBe('30 m')

  const expectKept = (world: World): void => {
    expect(world.metersPerUnit).toBe(0.5)
    expect(world.places.filter(({ name }) => name === 'Kitchen').map(({ position }) => position)).toEqual([
      { x: 10, y: 10, floor: GROUND },
      { x: 100, y: 20, floor: UPPER },
    ])
    expect(world.links).toMatchObject([{ from: { x: 6, y: 36 }, to: { x: 16, y: 72 }, cost: 20 }])
    expect([64, 74].map((x) => world.terrainAt({ x, y: 7, floor: UPPER }))).toEqual(['wall', 'ground'])
  }
  await setLevel(page, 240, UPPER)
  await page.getByLabel('Cell size').fill('2')
  await page.getByText('A cell is 2 pixels wide').waitFor()
  const reread = await worldOn(page)
  expectKept(reread)
  expect([hasPaleWall(reread, GROUND), hasPaleWall(reread, UPPER), reread.sizeOf(UPPER).columns]).toEqual([
    false,
    true,
    30,
  ])

  await chooseTab(page, 'Route')
  const first = await lengthOn(page)
  await page.getByRole('button', { name: /^Start/ }).press('Shift+ArrowDown')
  await expect.poll(() => lengthOn(page)).not.toBe(first)
  const length = await lengthOn(page)
  await chooseTab(page, 'Keep')
  const { name, bytes } = await downloadBy(page, 'Save as a file')
  expectKept(await readWorld(bytes))
  await pickFiles(page, { [name]: bytes })
  await expectMap(page, name)
  await chooseTab(page, 'Route')
  expect(await lengthOn(page)).toBe(length)
  await chooseStep(page, 'Floors')
  await giveFiles(page, 'Add a file', { 'attic.png': PNG })
  await expectMap(page, '3 floors')
  expect(hasPaleWall(await worldOn(page), 'Floor 2')).toBe(true)
  await setLevel(page, 100, 'Floor 2')
  await setLevel(page, 110, UPPER)
  await setLevel(page, 230, GROUND)
  const last = await worldOn(page)
  expectKept(last)
  expect(last.floors.map((floor) => hasPaleWall(last, floor))).toEqual([true, false, false])

  await pickFiles(page, { 'torn.json': String(bytes).replace('"ends":', '"torn":') })
  await page.getByText('only its map was opened').waitFor()
  expectKept(await worldOn(page))
})

test('a floor is read from any file that Open reads, and two fingers pan without painting', async () => {
  const page = await openPlayground(PHONE)
  await pickFiles(page, { 'yard.txt': '......\n......\n......\n' })
  await expectMap(page, 'yard.txt')
  await chooseStep(page, 'Paint')
  const box = await page.getByRole('application').boundingBox()
  const [x, y] = [(box?.x ?? 0) + (box?.width ?? 0) / 2, (box?.y ?? 0) + (box?.height ?? 0) / 2]
  const devTools = await page.context().newCDPSession(page)
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...xs: number[]) =>
    devTools.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((right, id) => ({ id, x: x + right, y })) })
  await touch('touchStart', 0)
  await touch('touchMove', 20)
  await touch('touchStart', 20, 80)
  await touch('touchMove', -40, 20)
  await touch('touchEnd')
  expect((await worldOn(page)).countCells('wall')).toBe(0)
  await chooseTab(page, 'Prepare')
  await page.touchscreen.tap(x, y + 5)
  expect((await worldOn(page)).countCells('wall')).toBe(1)

  await chooseStep(page, 'Floors')
  const yaml =
    'image: room.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 1\noccupied_thresh: 0.65\nfree_thresh: 0.2\n'
  const tiles = '<layer name="Walls" width="3" height="1"><data encoding="csv">0,1,0</data></layer>'
  await giveFiles(page, 'Add a file', { 'room.yaml': yaml })
  expect(await page.getByRole('alert').textContent()).toContain('It refers to "room.pgm". Open that file now')
  const floors: Record<string, string>[] = [
    { 'room.pgm': 'P2 4 2 255\n0 0 254 0\n0 0 0 0\n' },
    { 'rooms.svg': SVG },
    { 'park.tmx': `<map width="3" height="1" tilewidth="8" tileheight="8">${tiles}</map>` },
  ]
  for (const [at, files] of floors.entries()) {
    await giveFiles(page, 'Add a file', files)
    await expectMap(page, `${at + 2} floors`)
  }
  const world = await worldOn(page)
  const [, robot, drawn, park] = world.floors.map((floor) => world.extractFloor(floor))
  expect([robot.cellSize * robot.metersPerUnit, robot.yAxis, robot.countCells('wall')]).toEqual([0.5, 'up', 1])
  expect([drawn.size.columns, park.size.columns, park.countCells('wall')]).toEqual([960, 3, 1])
})
