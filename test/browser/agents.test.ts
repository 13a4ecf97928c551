import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { press, worldOn } from './actions.js'
import {
  downloaded,
  expectStat,
  openPaused,
  outputOfProgram,
  PATIENCE,
  paintedShare,
  playFast,
  statOf,
} from './live.js'

test('5,000 agents are placed, painted and stepped, and leave a heat map', async () => {
  const page = await openPaused('hall', 'agents', { agents: { count: 5000 } })
  await expectStat(page, 'Agents', '5,000')
  await expect.poll(() => paintedShare(page)).toBeGreaterThan(0.05)
  await page.getByRole('button', { name: 'Step' }).click()
  await expectStat(page, 'Time', '0.1 s')
  const bare = await paintedShare(page)
  await page.getByLabel('Heat map').check()
  await expect.poll(() => paintedShare(page), PATIENCE).toBeGreaterThan(1.5 * bare)
  await page.getByRole('button', { name: 'Restart' }).click()
  await expectStat(page, 'Time', '0.0 s')
})

test.for(['crowd', 'walkers'])('%s: all leave, and the program takes as long', async (kind) => {
  // So many that they jostle, and one bit of difference would grow into seconds.
  const page = await openPaused('office', 'agents', { agents: { kind, errand: 'leave', count: 200, people: true } })
  await playFast(page)
  await page.getByText('All 200 are out.').waitFor({ timeout: 100_000 })
  const time = await statOf(page, 'Time')
  expect(await outputOfProgram(page)).toBe(`200 agents, 200 arrivals in ${time}\n`)
})

test('a wall that is drawn while they walk stops those behind it, until it is taken back', async () => {
  const ends = { start: { x: 3, y: 36 }, goals: [{ x: 104, y: 36 }] }
  const page = await openPaused('hall', 'agents', { agents: { errand: 'meet', count: 50 }, ends })
  await page.getByRole('button', { name: 'Play', exact: true }).click()
  await expectStat(page, 'Held up', '0')
  await page.getByRole('button', { name: 'Draw a wall' }).click()
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.getByRole('application').boundingBox()) ?? {}
  await page.mouse.move(x + 0.7 * width, y + 3)
  await page.mouse.down()
  await page.mouse.move(x + 0.7 * width, y + height - 3)
  await page.mouse.up()
  await expect.poll(async () => Number(await statOf(page, 'Held up')), PATIENCE).toBeGreaterThan(15)
  await page.getByRole('button', { name: 'Take back the last wall' }).click()
  await expectStat(page, 'Held up', '0')
})

/** Gives the pixel of a point of the world, from where the two handles are. */
async function pixelsOn(page: Page, { start, goals: [goal] }: typeof ENDS) {
  const [from, to] = await Promise.all(
    ['Start', 'Goal'].map(async (name) => {
      const box = await page.getByRole('button', { name, exact: true }).boundingBox()
      return { x: (box?.x ?? NaN) + (box?.width ?? 0) / 2, y: (box?.y ?? NaN) + (box?.height ?? 0) / 2 }
    }),
  )
  const scale = (to.x - from.x) / (goal.x - start.x)
  return (x: number, y: number) => [from.x + scale * (x - start.x), from.y + scale * (y - start.y)] as const
}

const ENDS = { start: { x: 15.5, y: 42.5 }, goals: [{ x: 72.5, y: 12.5 }] }

async function openLevel(agents: object) {
  const page = await openPaused('level', 'route', { agents })
  const pixelOf = await pixelsOn(page, ENDS)
  await page.getByRole('tab', { name: 'Agents' }).click()
  await expectStat(page, 'Agents', '10')
  return { page, pixelOf }
}

test.for(['crowd', 'walkers'])('%s: those in a box are sent off, and the program repeats it', async (kind) => {
  const { page, pixelOf } = await openLevel({ kind, errand: 'stand', count: 10 })
  await press(page, 'Select and order')
  await page.mouse.move(...pixelOf(0, 0))
  await page.mouse.down()
  await page.mouse.move(...pixelOf(40, 56))
  await page.mouse.up()
  const count = Number.parseInt(await page.getByText(/^\d+ selected\.$/).innerText(), 10)
  expect(count).toBeGreaterThan(1)
  expect(count).toBeLessThan(10)
  await page.getByRole('button', { name: 'Step' }).click()
  await expect.poll(() => statOf(page, 'Engine, a tick')).toMatch(/^\d+\.\d ms$/)
  await page.mouse.click(...pixelOf(15, 36))
  await playFast(page)
  await expectStat(page, 'Arrived', String(count))
  expect(Number.parseFloat(await statOf(page, 'Frame time'))).toBeGreaterThan(0)
  await page.getByRole('button', { name: 'Pause' }).click()
  expect(await outputOfProgram(page)).toContain(`10 agents, ${count} arrivals`)
})

test('those who hold do not leave until they are dismissed', async () => {
  const page = await openPaused('office', 'agents', { agents: { errand: 'leave', count: 10 } })
  await expectStat(page, 'Agents', '10')
  for (const button of ['Select and order', 'Select all', 'Hold']) await press(page, button)
  await playFast(page)
  await expect.poll(async () => Number.parseFloat(await statOf(page, 'Time'))).toBeGreaterThan(30)
  expect(await statOf(page, 'Out')).toBe('0')
  await press(page, 'Dismiss')
  await page.getByText('All 10 are out.').waitFor()
})

test('a building goes up on open ground, but not in the only door, and can be taken back after a reload', async () => {
  const { page, pixelOf } = await openLevel({ errand: 'stand', count: 10 })
  const takeBack = page.getByRole('button', { name: 'Take back the last wall' })
  await press(page, 'Build')
  await page.mouse.click(...pixelOf(70.5, 19.5))
  await page.getByText('would shut the last way through').waitFor()
  expect(await takeBack.isDisabled()).toBe(true)
  await page.mouse.click(...pixelOf(15.5, 42.5))
  await expect.poll(() => takeBack.isEnabled()).toBe(true)
  await page.getByRole('tab', { name: 'Route' }).click()
  await page.getByText('The start (15.5, 42.5) is in a wall').waitFor()
  await worldOn(page)
  await page.reload()
  await page.getByRole('tab', { name: 'Agents' }).click()
  await takeBack.click()
  await expect.poll(() => takeBack.isDisabled()).toBe(true)
  expect((await worldOn(page)).obstacles).toEqual([])
})

test('explorers lift the fog on their way, and the program takes as long', async () => {
  const page = await openPaused('level', 'agents', { agents: { kind: 'explorers' } })
  await expect.poll(() => paintedShare(page), PATIENCE).toBeGreaterThan(0.6)
  const atFirst = await paintedShare(page)
  await playFast(page)
  await expectStat(page, 'Arrived', '3 of 3')
  await expect.poll(() => paintedShare(page)).toBeLessThan(atFirst - 0.1)
  const time = await statOf(page, 'Time')
  expect(await outputOfProgram(page)).toBe(`3 of 3 arrived in ${time}\n`)
  expect(await downloaded(page, 'Export SVG')).toContain('fog')
})

test('gatherers fetch every item, also one that is dropped after they have ended', async () => {
  const page = await openPaused('valley', 'agents', { agents: { kind: 'gatherers', items: 10 } })
  await playFast(page)
  await page.getByText('All is gathered').waitFor()
  await expectStat(page, 'Gathered', '10')
  await page.getByRole('button', { name: 'Drop items' }).click()
  const camp = await page.getByRole('button', { name: 'Start', exact: true }).boundingBox()
  await page.mouse.click((camp?.x ?? 0) - 15, camp?.y ?? 0)
  await expectStat(page, 'Gathered', '11')
  const counts = (await outputOfProgram(page)).match(/\d+/g) ?? []
  expect(counts.reduce((sum, count) => sum + Number(count), 0)).toBe(11)
})
