import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ask, canvasColors, clickCanvas, openExample } from './pages.js'

const COLORS = { player: '#ef4444', slime: '#a855f7', coin: '#fcd34d', water: '#5aa9dd' }
const TILE = 32
const BLOCKING_TILES = [5, 6, 7]
const START = { x: 112, y: 432 }
const COIN_BEHIND_TREES = { x: 304, y: 400 }
const POND = { x: 304, y: 496 }

const map = JSON.parse(readFileSync(new URL('../../examples/phaser/garden.tmj', import.meta.url), 'utf8'))
const isBlocked = ({ x, y }) =>
  map.layers.some(({ data }) =>
    BLOCKING_TILES.includes(data?.[Math.floor(y / TILE) * map.width + Math.floor(x / TILE)]),
  )
const colorAt = async (page, { x, y }) => (await canvasColors(page))[Math.round(y)][Math.round(x)]
const playerOf = (page) => ask(page, 'main.garden.crowd.agent(main.garden.player)')
const stateOf = async (page) => (await playerOf(page)).state

test('a click sends the player round the trees to a coin, and one on the pond to its bank', async () => {
  const page = await openExample('phaser')
  expect(await colorAt(page, START)).toBe(COLORS.player)
  expect(await colorAt(page, { ...COIN_BEHIND_TREES, x: COIN_BEHIND_TREES.x + 4 })).toBe(COLORS.coin)
  expect(await colorAt(page, POND)).toBe(COLORS.water)
  // Without slimes, nothing pushes the player while the test looks, however slow the machine is.
  await ask(page, 'main.garden.slimes.splice(0)')

  await clickCanvas(page, COIN_BEHIND_TREES)
  await expect.poll(() => stateOf(page)).toBe('arrived')
  expect(await colorAt(page, COIN_BEHIND_TREES)).toBe(COLORS.player)
  expect(await colorAt(page, START)).not.toBe(COLORS.player)
  expect(await page.textContent('output')).toBe('Coins: 1 of 7. Bites: 0.')

  await clickCanvas(page, POND)
  const bank = { x: expect.closeTo(POND.x, -0.5), y: expect.closeTo(15 * TILE - 10, 0) }
  await expect.poll(() => playerOf(page)).toMatchObject({ state: 'arrived', position: bank })
  expect(await colorAt(page, { ...COIN_BEHIND_TREES, x: COIN_BEHIND_TREES.x + 4 })).not.toBe(COLORS.coin)
})

test('the slimes cross the river and bite the player, and no one enters a tile that collides', async () => {
  const page = await openExample('phaser')
  const slimePixelsWestOfRiver = async () =>
    (await canvasColors(page)).flatMap((row) => row.slice(0, 16 * TILE)).filter((color) => color === COLORS.slime)
      .length
  expect(await slimePixelsWestOfRiver()).toBe(0)
  await ask(
    page,
    `void main.garden.events.on('postupdate', () => {
      for (const { x, y } of main.garden.sprites.values()) (window.seen ??= []).push({ x, y })
    })`,
  )

  await clickCanvas(page, { x: 368, y: 304 })
  await expect.poll(slimePixelsWestOfRiver, { timeout: 180_000, interval: 1000 }).toBeGreaterThan(300)
  await expect.poll(() => page.textContent('output')).toMatch(/Bites: [1-9]/)
  const seen = await page.evaluate('window.seen')
  expect(seen.length).toBeGreaterThan(500)
  expect(seen.filter(isBlocked)).toEqual([])
}, 240_000)
