import { readFileSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import type { Point } from 'wayfolk'
import { colorsOf } from './colors.js'
import { ask, openExample } from './pages.js'

interface Unit extends Point {
  id: number
  kind: string
  health: number
}

const TILE = 32
const COLORS = { blue: '#3b82f6', red: '#ef4444', tower: '#1e40af' }
/** By their numbers in the map. */
const TILES = { river: [5, 6, 7], solid: [9, 10, 15, 16], blueDoor: 11, redDoor: 12 }
const centerOf = (column: number, row: number): Point => ({ x: (column + 0.5) * TILE, y: (row + 0.5) * TILE })
const KNIGHTS = [centerOf(4, 4), { x: 280, y: 274 }] as const
const ARCHERS = [{ x: 280, y: 274 }, centerOf(4, 11)] as const
/** The raiders' only way into the village: three cells, one below the other. */
const GAP = [14, 15, 16].map((row) => centerOf(6, row))

const map = JSON.parse(readFileSync(new URL('../../examples/phaser/valley.tmj', import.meta.url), 'utf8'))
const tilesUnder = (points: Point[]): Set<number> =>
  new Set(
    points.flatMap(({ x, y }) =>
      map.layers.flatMap(({ data }) => data?.[Math.floor(y / TILE) * map.width + Math.floor(x / TILE)] ?? []),
    ),
  )

/** The game, paused. Its time passes only in `play`, so a slow machine sees the same game. */
async function openGame(): Promise<Page> {
  const page = await openExample('phaser')
  await pause(page)
  await play(page, 3)
  return page
}

async function pause(page: Page): Promise<void> {
  // WebGL in software would otherwise take all the processor's time, to draw the same frame.
  await page.evaluate('window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 1000)')
  await page.keyboard.press('p')
}

/** Returns where each team's units were at every sixth tick. */
function play(page: Page, seconds: number): Promise<Record<'blue' | 'red', Unit[]>> {
  return ask(
    page,
    `Promise.all([import('/battle.js'), import('/units.js')]).then(([{ tick, TICK }, { teamOf }]) => {
      const seen = { blue: [], red: [] }
      for (let n = 1; n <= Math.round(${seconds} / TICK); n++) {
        tick(main.scene.battle)
        if (n % 6 === 0) for (const team in seen) seen[team].push(...teamOf(main.scene.battle, team))
      }
      // The frame that follows the ticks in a game, and takes the fallen out of the selection.
      main.scene.update(0, 0)
      return JSON.stringify(seen)
    })`,
  ).then((text) => JSON.parse(text as string))
}

const teamOf = (page: Page, team: string): Promise<Unit[]> =>
  ask(page, `import('/units.js').then(({ teamOf }) => teamOf(main.scene.battle, '${team}'))`)
const blues = async (page: Page, kind: string) => (await teamOf(page, 'blue')).filter((unit) => unit.kind === kind)
const selectionOf = (page: Page): Promise<number[]> => ask(page, '[...main.scene.selection].sort((a, b) => a - b)')
const idsOf = (units: Unit[]) => units.map(({ id }) => id)
const scoreOf = (page: Page) => page.textContent('output')
const messageOf = (page: Page) => page.getByRole('status').and(page.locator('p')).textContent()
const press = (page: Page, name: string) => page.getByRole('button', { name }).click()
const spanOf = (units: Unit[], axis: 'x' | 'y') =>
  Math.max(...units.map((unit) => unit[axis])) - Math.min(...units.map((unit) => unit[axis]))

async function moveTo(page: Page, { x, y }: Point): Promise<void> {
  const canvas = await page.locator('canvas').boundingBox()
  await page.mouse.move(canvas.x + x, canvas.y + y)
}

async function drag(page: Page, from: Point, to = from, button: 'left' | 'right' = 'left'): Promise<void> {
  await moveTo(page, from)
  await page.mouse.down({ button })
  await moveTo(page, to)
  await page.mouse.up({ button })
}

const click = (page: Page, point: Point) => drag(page, point)
const rightClick = (page: Page, point: Point) => drag(page, point, point, 'right')

async function shows(page: Page, { x, y }: Point, color: string): Promise<boolean> {
  const canvas = await page.locator('canvas').boundingBox()
  const clip = { x: Math.round(canvas.x + x) - 7, y: Math.round(canvas.y + y) - 7, width: 15, height: 15 }
  return (await colorsOf(await page.screenshot({ clip }))).flat().includes(color)
}

test('a click or a box selects blue units, and the game runs by itself', async () => {
  const page = await openGame()
  const [knights, archers] = [await blues(page, 'knight'), await blues(page, 'archer')]
  const [sentry] = await teamOf(page, 'red')
  await expect.poll(() => shows(page, knights[0], COLORS.blue)).toBe(true)
  expect(await shows(page, sentry, COLORS.red)).toBe(true)

  await drag(page, ...KNIGHTS)
  expect(await selectionOf(page)).toEqual(idsOf(knights))
  await page.keyboard.down('Shift')
  await click(page, archers[2])
  await page.keyboard.up('Shift')
  expect(await selectionOf(page)).toEqual([...idsOf(knights), archers[2].id])
  await click(page, sentry)
  expect(await selectionOf(page)).toEqual([])
  await drag(page, centerOf(28, 16), { x: -8, y: -8 })
  expect(await selectionOf(page), 'a box that ends off the map').toEqual(idsOf([...knights, ...archers]))

  const goal = centerOf(4, 13)
  await click(page, archers[0])
  await rightClick(page, goal)
  await press(page, 'Pause')
  await expect.poll(() => shows(page, goal, COLORS.blue)).toBe(true)
  expect(await shows(page, archers[0], COLORS.blue), 'where it stood').toBe(false)
})

test('a right click sends the selection off in the chosen formation', async () => {
  const page = await openGame()
  const knights = await blues(page, 'knight')
  await drag(page, ...ARCHERS)
  const marchIn = async (formation: string, goal: Point): Promise<Unit[]> => {
    await page.getByLabel(formation).check()
    await rightClick(page, goal)
    await play(page, 8)
    const archers = await blues(page, 'archer')
    for (const axis of ['x', 'y'] as const)
      expect(archers.reduce((sum, unit) => sum + unit[axis], 0) / archers.length).toBeCloseTo(goal[axis], -1)
    return archers
  }

  const line = await marchIn('Line', { x: 150, y: 320 })
  expect(spanOf(line, 'x')).toBeLessThan(15)
  expect(spanOf(line, 'y')).toBeGreaterThan(120)
  const kept = await marchIn('Keep', { x: 110, y: 440 })
  for (const [n, { x, y }] of kept.entries())
    expect(Math.hypot(x + 40 - line[n].x, y - 120 - line[n].y)).toBeLessThan(6)
  const block = await marchIn('Block', { x: 110, y: 260 })
  expect(Math.max(spanOf(block, 'x'), spanOf(block, 'y'))).toBeLessThan(65)
  expect((await blues(page, 'knight'))[2]).toEqual(knights[2])
})

test('each team passes its own doors and no others', async () => {
  const page = await openGame()
  await drag(page, KNIGHTS[0], ARCHERS[0])
  await rightClick(page, centerOf(20, 2))
  const march = await play(page, 14)
  expect(tilesUnder(march.blue)).toContain(TILES.blueDoor)
  await rightClick(page, centerOf(24, 4))
  const siege = await play(page, 6)
  expect(tilesUnder(siege.blue)).not.toContain(TILES.redDoor)

  await rightClick(page, centerOf(12, 1))
  await play(page, 8)
  await press(page, 'Next raid')
  const raid = tilesUnder((await play(page, 30)).red)
  expect(raid).toContain(TILES.redDoor)
  expect([TILES.blueDoor, ...TILES.river, ...TILES.solid].filter((tile) => raid.has(tile))).toEqual([])
  await expect.poll(() => scoreOf(page), { message: 'they went round' }).toMatch(/^Grain \d · .* Raid 1 of 3/)
})

test('archers shoot a sentry from their own bank', async () => {
  const page = await openGame()
  const [sentry, other] = await teamOf(page, 'red')
  await drag(page, ...ARCHERS)
  await rightClick(page, sentry)
  const { blue } = await play(page, 10)
  expect(idsOf(await teamOf(page, 'red'))).toEqual([other.id])
  expect(Math.max(...blue.map(({ x }) => x))).toBeLessThan(15 * TILE)
  await expect.poll(() => scoreOf(page)).toContain('Gold 13')
})

test('a unit that holds is not pushed by a raid, and marches again when it is told to', async () => {
  const page = await openGame()
  await click(page, (await blues(page, 'knight'))[0])
  await rightClick(page, { x: 230, y: 456 })
  await play(page, 8)
  await page.keyboard.press('h')
  const [{ id, x, y }] = await blues(page, 'knight')
  await ask(page, `main.scene.battle.units.get(${id}).health = 100`)
  await press(page, 'Next raid')
  const { blue, red } = await play(page, 20)
  expect(Math.min(...red.map((raider) => Math.hypot(raider.x - x, raider.y - y)))).toBeLessThan(25)
  expect(blue.filter((unit) => unit.id === id && (unit.x !== x || unit.y !== y))).toEqual([])

  await rightClick(page, { x, y: y + 40 })
  await play(page, 3)
  expect((await blues(page, 'knight'))[0].y).toBeCloseTo(y + 40, -1)
})

test('towers are built, but not the one that would shut the way', async () => {
  const page = await openGame()
  await press(page, 'Build towers')
  await click(page, GAP[0])
  await click(page, GAP[2])
  await expect.poll(() => scoreOf(page)).toContain('Gold 6')
  await click(page, GAP[1])
  expect(await messageOf(page)).toBe('A tower there would shut the way to the granary.')
  await click(page, centerOf(16, 8))
  expect(await messageOf(page)).toBe('A tower needs free ground.')
  await expect.poll(() => shows(page, GAP[2], COLORS.tower)).toBe(true)
  expect(await shows(page, GAP[1], COLORS.tower)).toBe(false)
  expect(await scoreOf(page)).toContain('Gold 6')

  await press(page, 'Next raid')
  const inGap = (await play(page, 25)).red.filter(({ x, y }) => Math.abs(x - GAP[1].x) < TILE / 2 && y > 13 * TILE)
  expect(new Set(inGap.map(({ y }) => Math.floor(y / TILE)))).toEqual(new Set([15]))
})

test('a game that is loaded into a fresh page goes on bit for bit', async () => {
  const page = await openGame()
  await drag(page, ...ARCHERS)
  await page.keyboard.press('n')
  await play(page, 4)
  await rightClick(page, (await teamOf(page, 'red')).at(-1))
  await page.keyboard.press('b')
  await click(page, GAP[0])
  await play(page, 1)
  await press(page, 'Save')
  await expect.poll(() => messageOf(page)).toBe('Saved.')
  const original = await play(page, 20)
  expect(new Set(original.red.map(({ health }) => health)).size, 'there was a fight').toBeGreaterThan(3)

  await page.reload()
  await page.locator('output:not(:empty)').waitFor()
  await pause(page)
  expect(await shows(page, GAP[0], COLORS.tower)).toBe(false)
  await press(page, 'Load')
  await expect.poll(() => messageOf(page)).toBe('Loaded.')
  await expect.poll(() => shows(page, GAP[0], COLORS.tower)).toBe(true)
  expect(await play(page, 20)).toEqual(original)
})

test('a save that is missing, of another version or damaged is refused, and the game stays', async () => {
  const page = await openGame()
  const loadWith = async (change: string, message: RegExp): Promise<void> => {
    await press(page, 'Save')
    await expect.poll(() => messageOf(page)).toBe('Saved.')
    await ask(page, 'void (window.before = main.scene.battle)')
    await page.evaluate(`{
      const key = localStorage.key(0)
      let saved = JSON.parse(localStorage.getItem(key))
      ${change}
      if (saved) localStorage.setItem(key, JSON.stringify(saved))
      else localStorage.clear()
    }`)
    await press(page, 'Load')
    await expect.poll(() => messageOf(page)).toMatch(message)
    expect(await ask(page, 'main.scene.battle === window.before')).toBe(true)
  }
  await loadWith('saved = undefined', /no saved game/)
  await loadWith('saved.version++', /another version/)
  await loadWith('saved.state.crowd = {}', /crowd/i)
})
