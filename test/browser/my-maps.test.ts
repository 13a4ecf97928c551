// The list of the user's maps: nothing but the user takes work out of it.
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { World } from '../../src/index.js'
import { addPlace, chooseStep, chooseTab, expectMap, pickFiles, press, rowsOf, worldOn } from './actions.js'
import { openPlayground } from './harness.js'

const ROWS = '.........\n.#######.\n.........\n'
const YARD = World.fromRows(ROWS.trim())

const placesOn = async (page: Page): Promise<string[]> => (await worldOn(page)).places.map(({ name }) => name)

async function namesListed(page: Page): Promise<string[]> {
  await chooseTab(page, 'Open')
  return (await rowsOf(page, 'My maps')).map((row) => row.split('\n')[0])
}

async function anotherTab(page: Page): Promise<Page> {
  const other = await page.context().newPage()
  await other.goto(page.url())
  return other
}

test('each browser tab keeps its own work, and two that edit one map both keep theirs', async () => {
  const page = await openPlayground()
  await pickFiles(page, { 'yard.txt': ROWS })
  await expectMap(page, 'yard.txt')
  await addPlace(page, YARD, 'Gate', { x: 0, y: 0 })
  expect(await placesOn(page)).toEqual(['Gate'])

  const other = await anotherTab(page)
  await expectMap(other, 'yard.txt')
  await chooseTab(other, 'Open')
  await press(other, 'Hex board')
  await expectMap(other, 'Hex board')
  await page.reload()
  await expectMap(page, 'yard.txt')
  expect(await placesOn(page)).toEqual(['Gate'])

  await press(other, 'yard.txt')
  await expectMap(other, 'yard.txt')
  await addPlace(other, YARD, 'Well', { x: 4, y: 2 })
  expect(await placesOn(other)).toEqual(['Gate', 'Well'])
  await addPlace(page, YARD, 'Shed', { x: 8, y: 0 })
  await page.getByText('Another tab changed this map').waitFor()
  await expect.poll(() => namesListed(other)).toEqual(['yard.txt (copy)', 'yard.txt'])
  for (const tab of [page, other]) await tab.reload()
  expect([await placesOn(page), await placesOn(other)]).toEqual([
    ['Gate', 'Shed'],
    ['Gate', 'Well'],
  ])
})

test('a reload keeps an edit that the engine has not even begun, and only the user deletes a map', async () => {
  const page = await openPlayground({ permissions: ['clipboard-read', 'clipboard-write'] })
  await pickFiles(page, { 'yard.txt': ROWS })
  await expectMap(page, 'yard.txt')
  await addPlace(page, YARD, 'Gate', { x: 0, y: 0 })
  await page.reload()
  expect(await placesOn(page)).toEqual(['Gate'])

  // An engine that hears nothing is as slow as one can be.
  await page.evaluate(() => Object.assign(Worker.prototype, { postMessage() {} }))
  await chooseStep(page, 'Floors')
  await press(page, 'Add a copy')
  await page.reload()
  await expectMap(page, '2 floors')
  await page.reload()
  expect((await worldOn(page)).floors).toEqual(['Ground', 'Floor 1'])

  for (const text of ['..\n..', '...\n...']) {
    await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text)
    await page.keyboard.press('ControlOrMeta+V')
    await expectMap(page, `Pasted map${text.indexOf('\n')} × 2`)
  }
  await expect.poll(() => namesListed(page)).toEqual(['Pasted map', 'Pasted map', 'yard.txt'])
  await press(page, 'Delete Pasted map')
  await press(page, 'Delete for good')
  await expect.poll(() => namesListed(page)).toEqual(['Pasted map', 'yard.txt'])
  await page.reload()
  await expectMap(page, 'Game level')
  expect(await namesListed(page)).toEqual(['Pasted map', 'yard.txt'])
  await press(page, 'yard.txt')
  await expectMap(page, 'yard.txt')
  expect(await placesOn(page)).toEqual(['Gate'])
})

test('a map that storage refuses stays in the list, and is stored once there is room', async () => {
  const page = await openPlayground()
  await pickFiles(page, { 'old.txt': '..\n..' })
  await expectMap(page, 'old.txt')
  await worldOn(page)
  // Storage is full until something is deleted.
  await page.evaluate(() => {
    const { put, delete: remove } = IDBObjectStore.prototype
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError')
    }
    IDBObjectStore.prototype.delete = function (key) {
      IDBObjectStore.prototype.put = put
      return remove.call(this, key)
    }
  })
  await pickFiles(page, { 'yard.txt': ROWS })
  await page.getByRole('alert').getByText('will not store this map').waitFor()
  await addPlace(page, YARD, 'Gate', { x: 0, y: 0 })
  await chooseTab(page, 'Open')
  expect(await page.getByRole('alert').count()).toBe(0)
  await press(page, 'Hex board')
  await expectMap(page, 'Hex board')
  expect((await rowsOf(page, 'My maps'))[0]).toBe('yard.txt\nNot stored')
  await press(page, 'yard.txt')
  await expectMap(page, 'yard.txt9 × 3 · edited')
  await press(page, 'Delete old.txt')
  await press(page, 'Delete for good')
  expect(await placesOn(page)).toEqual(['Gate'])
  await page.reload()
  expect([await placesOn(page), await namesListed(page)]).toEqual([['Gate'], ['yard.txt']])

  const other = await anotherTab(page)
  await chooseTab(other, 'Open')
  await press(other, 'Delete yard.txt')
  await press(other, 'Delete for good')
  await chooseTab(page, 'Keep')
  await page.getByText('deleted in another tab').waitFor()
})

test('edits that wait for a busy engine reach their own map, though another is opened meanwhile', async () => {
  const page = await openPlayground()
  await pickFiles(page, { 'yard.txt': ROWS })
  await expectMap(page, 'yard.txt')
  await worldOn(page)
  const goOn = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype
    const held: (() => void)[] = []
    Worker.prototype.postMessage = function (message: unknown) {
      held.push(() => postMessage.call(this, message))
    }
    return () => {
      Worker.prototype.postMessage = postMessage
      for (const send of held) send()
    }
  })
  await addPlace(page, YARD, 'Gate', { x: 0, y: 0 })
  await chooseStep(page, 'Floors')
  await press(page, 'Add empty')
  await chooseTab(page, 'Open')
  await press(page, 'Hex board')
  await goOn.evaluate((release) => release())
  await expectMap(page, 'Hex board')
  expect((await worldOn(page)).floors).toEqual([])
  expect(await namesListed(page)).toEqual(['yard.txt'])
  await press(page, 'yard.txt')
  await expectMap(page, '2 floors')
  expect(await placesOn(page)).toEqual(['Gate'])
})
