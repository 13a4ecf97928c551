// Every release must open what the playground stored in an earlier one, and keep its hands off a later one's.
import { readFileSync } from 'node:fs'
import { deflateSync } from 'node:zlib'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { chooseTab, expectMap, lengthOn, pickFiles } from './actions.js'
import { openPlayground } from './harness.js'

const WORLD = readFileSync(new URL('../fixtures/stored/world-1.json', import.meta.url), 'utf8')
const ENDS = { start: { x: 0, y: 2, floor: 'hall' }, goals: [{ x: 3, y: 0, floor: 'hall' }] }
const SETTINGS = { app: { tab: 'route' }, route: { movement: 'orthogonal' } }
const LENGTH = 5

/** Writes the browser's storage as a release of this version did, and opens the page on it. */
async function openOnStorage(version: number): Promise<Page> {
  const page = await openPlayground()
  const address = page.url()
  await page.route('**/blank', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' }),
  )
  await page.goto(new URL('blank', address).href)
  await page.evaluate(
    async ({ version, world, ends, parts }) => {
      localStorage.setItem('wayfolk-settings', JSON.stringify({ version, parts }))
      const opening = indexedDB.open('wayfolk')
      opening.onupgradeneeded = () => opening.result.createObjectStore('work')
      await new Promise((resolve) => opening.addEventListener('success', resolve))
      const writing = opening.result.transaction('work', 'readwrite')
      const value = { bytes: new TextEncoder().encode(world), source: { name: 'Kept' }, isEdited: true }
      writing.objectStore('work').put({ version, value, visit: 1 }, 'map')
      writing.objectStore('work').put({ version, value: ends, visit: 1 }, 'ends')
      await new Promise((resolve) => writing.addEventListener('complete', resolve))
    },
    { version, world: WORLD, ends: ENDS, parts: SETTINGS },
  )
  await page.goto(address)
  return page
}

function storedIn(page: Page): Promise<unknown> {
  return page.evaluate(async () => {
    const opening = indexedDB.open('wayfolk')
    await new Promise((resolve) => opening.addEventListener('success', resolve))
    const reading = opening.result.transaction('work').objectStore('work').get('map')
    await new Promise((resolve) => reading.addEventListener('success', resolve))
    const { version, value } = reading.result
    return { version, name: value.source.name, settings: JSON.parse(localStorage.getItem('wayfolk-settings') ?? '') }
  })
}

function linkOf(version: number): string {
  const settings = JSON.stringify({ ...SETTINGS, ends: ENDS })
  return `#${new URLSearchParams({ version: `${version}`, name: 'Sent', map: deflateSync(WORLD).toString('base64'), settings })}`
}

test('work and settings of version 1 open, and what is stored says its version', async () => {
  const page = await openOnStorage(1)
  await expectMap(page, 'Kept')
  await expect.poll(() => lengthOn(page)).toBe(LENGTH)
  await pickFiles(page, { 'other.txt': '...\n...\n' })
  await expect.poll(() => storedIn(page)).toMatchObject({ version: 1, name: 'other.txt', settings: { version: 1 } })
})

test("a later release's work and settings are left as they are", async () => {
  const page = await openOnStorage(99)
  expect(await page.getByRole('alert').textContent()).toContain('later release')
  await pickFiles(page, { 'other.txt': '...\n...\n' })
  await expectMap(page, 'other.txt')
  await chooseTab(page, 'Keep')
  await page.reload()
  expect(await storedIn(page)).toEqual({ version: 99, name: 'Kept', settings: { version: 99, parts: SETTINGS } })
})

test('a link of version 1 opens, and a later one says why it does not', async () => {
  const page = await openPlayground({ path: linkOf(1) })
  await expectMap(page, 'Sent')
  await expect.poll(() => lengthOn(page)).toBe(LENGTH)
  const other = await openPlayground({ path: linkOf(99) })
  expect(await other.getByRole('alert').textContent()).toContain('later release')
})
