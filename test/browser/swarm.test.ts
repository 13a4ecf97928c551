import { expect, test } from 'vitest'
import { expectStat, openPaused, outputOfProgram, PATIENCE, paintedShare, playFast, statOf } from './live.js'

test('the swarm solves a maze, leaves each marker one yellow arrow, and the program agrees', async () => {
  const page = await openPaused('turned-maze', 'swarm', { swarm: { agents: 6, seed: 3 } })
  await expectStat(page, 'Arrived', '0 of 6')
  await playFast(page)
  await expectStat(page, 'Arrived', '6 of 6')
  const [steps, markers] = [(await statOf(page, 'Steps')).replace(',', ''), await statOf(page, 'Markers')]
  expect(Number(markers)).toBeGreaterThan(3)
  expect(await page.getByTestId('arrows-yellow').innerText()).toBe(markers)
  expect(await outputOfProgram(page)).toContain(`done after ${steps} steps, with ${markers} markers`)
})

test('sensors, trails and markers can each be hidden', async () => {
  const page = await openPaused('turned-maze', 'swarm')
  const hide = async (layer: string): Promise<void> => {
    await expect.poll(() => paintedShare(page), PATIENCE).toBeGreaterThan(0)
    const before = await paintedShare(page)
    await page.getByLabel(layer, { exact: true }).uncheck()
    await expect.poll(() => paintedShare(page), PATIENCE).toBeLessThan(before)
  }
  await hide('Sensors')
  await page.getByRole('button', { name: 'Skip to the end' }).click()
  await page.getByText('The first arrived at step').waitFor()
  await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 50))))
  await hide('Trails')
  await hide('Markers')
})

test('a start in a wall is told in the panel', async () => {
  const page = await openPaused('hall', 'swarm', { ends: { start: { x: 54, y: 36 }, goals: [{ x: 3, y: 36 }] } })
  await expect.poll(() => page.locator('.note.warning').innerText(), PATIENCE).toMatch(/wall/)
})
