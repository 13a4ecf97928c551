// Every release must open what the playground stored in an earlier one, and keep its hands off a later one's.
import { readFileSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { chooseStep, chooseTab, expectMap, lengthOn, pickFiles, press, rowsOf, worldOn } from './actions.js'
import { openPlayground } from './harness.js'

interface Storage {
  localStorage: Record<string, string>
  /** A `File` is `{ $file, type, base64 }`, and bytes are `{ $text }`. */
  database: Record<string, unknown>
}

/** A map as that release showed it: its route's length, its saved file and its link. */
type Shown = { length: number; world: string; link: string }

/** Copied out of a browser after release 0.1.0 was used in it. The picture got options, paint, a place, a scale, a floor and a link. */
const FIRST: Storage & { shown: Record<'example' | 'setAside' | 'onScreen', Shown> } = JSON.parse(
  readFileSync(new URL('../fixtures/stored/playground-1.json', import.meta.url), 'utf8'),
)

/** Fills the browser's storage before the page has ever run, and opens the page on it. */
async function openOn({ localStorage: items, database }: Storage): Promise<Page> {
  const page = await openPlayground({ isBlank: true })
  await page.evaluate(
    async ({ items, json }) => {
      Object.assign(localStorage, items)
      const entries = JSON.parse(json, (_, value) => {
        if (value?.$text !== undefined) return new TextEncoder().encode(value.$text)
        if (value?.$file === undefined) return value
        return new File([Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0))], value.$file, value)
      })
      const opening = indexedDB.open('wayfolk')
      opening.onupgradeneeded = () => opening.result.createObjectStore('work')
      await new Promise((resolve) => opening.addEventListener('success', resolve))
      const writing = opening.result.transaction('work', 'readwrite')
      for (const [key, value] of Object.entries(entries)) writing.objectStore('work').put(value, key)
      await new Promise((resolve) => writing.addEventListener('complete', resolve))
    },
    { items, json: JSON.stringify(database) },
  )
  await page.reload()
  return page
}

async function expectShown(page: Page, { length, world }: Shown): Promise<void> {
  await chooseTab(page, 'Route')
  const stored = await readWorld(world)
  // That release gave lengths in the map's units.
  await expect.poll(() => lengthOn(page)).toBe(length * stored.metersPerUnit)
  expect(await writeWorld(await worldOn(page))).toEqual(await writeWorld(stored))
}

test('the work and the settings of version 1 open whole, and its paint outlasts new reading options', async () => {
  const page = await openOn(FIRST)
  await expectMap(page, 'yard.txt')
  expect(await page.getByLabel('Movement').inputValue()).toBe('orthogonal')
  await expectShown(page, FIRST.shown.onScreen)
  await page.reload()
  await expectShown(page, FIRST.shown.onScreen)
  await chooseTab(page, 'Open')
  expect(await rowsOf(page, 'My maps')).toHaveLength(2)
  await press(page, 'rooms.png')
  await expectMap(page, 'rooms.png')
  await expectShown(page, FIRST.shown.setAside)

  await chooseStep(page, 'Walls')
  expect(await page.getByLabel('Level', { exact: true }).inputValue()).toBe('128')
  await page.getByLabel('Level', { exact: true }).fill('240')
  await page.getByText('darker than 240 of 255').waitFor()
  const [before, after] = [await readWorld(FIRST.shown.setAside.world), await worldOn(page)]
  expect(after.countCells('wall')).toBe(before.countCells('wall') + 4 * 30)
  expect([after.floors, after.places, after.links, after.metersPerUnit]).toEqual([
    before.floors,
    before.places,
    before.links,
    0.5,
  ])
})

test('links of version 1 open, and a later one says why it does not', async () => {
  const { example, setAside } = FIRST.shown
  const page = await openPlayground({ path: example.link })
  await expect.poll(() => lengthOn(page)).toBe(example.length)
  await page.goto(new URL(setAside.link, page.url()).href)
  await expectMap(page, 'rooms.png')
  await expectShown(page, setAside)
  await page.goto(new URL(example.link.replace('version=1', 'version=99'), page.url()).href)
  expect(await page.getByRole('alert').textContent()).toContain('later release')
})

test("a later release's work and settings are left as they are", async () => {
  const settings = JSON.stringify({ version: 99, parts: { app: { tab: 'route' } } })
  const listing = { version: 99, id: 'new', name: 'From the future', time: 0, revision: 1 }
  const page = await openOn({
    localStorage: { 'wayfolk-settings': settings },
    database: { 'listing new': listing, 'work new': {} },
  })
  await pickFiles(page, { 'other.txt': '...\n...\n' })
  await expectMap(page, 'other.txt')
  await page.reload()
  await press(page, 'From the future')
  expect(await page.getByRole('alert').textContent()).toContain('later release')
  expect(await page.evaluate(() => localStorage.getItem('wayfolk-settings'))).toBe(settings)
})
