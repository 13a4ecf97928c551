import { expect, test } from 'vitest'
import { ask, canvasColors, clickCanvas, openExample } from './pages.js'

const [FLOOR, PILLAR] = ['#1e293b', '#64748b']
const IN_A_STREAM = { x: 150, y: 100 }
/** In pixels: a square of this half side lies inside a pillar. */
const CORE = 22

async function colorsNear(page, { x, y }) {
  const rows = (await canvasColors(page)).slice(y - CORE, y + CORE)
  return new Set(rows.flatMap((row) => row.slice(x - CORE, x + CORE)))
}

async function agentsNear(page, { x, y }) {
  const positions = await ask<number[]>(page, '[...main.crowd.positions]')
  const isNear = (index) => Math.abs(positions[index] - x) < CORE && Math.abs(positions[index + 1] - y) < CORE
  return positions.filter((_, index) => index % 2 === 0 && isNear(index)).length
}

test('thousands of agents are drawn and cross the hall, round a pillar for as long as it stands', async () => {
  const page = await openExample('pixi')
  await expect.poll(() => page.textContent('output'), { timeout: 60_000 }).toMatch(/^Agents: 4000\. Crossings: \d{3}/)
  const agentPixels = (await canvasColors(page)).flat().filter((color) => color !== FLOOR && color !== PILLAR).length
  // A disc of radius 2 covers 12.6 pixels, and touches at most 25.
  expect(agentPixels / 4000).toBeGreaterThan(10)
  expect(agentPixels / 4000).toBeLessThan(26)
  await expect.poll(() => agentsNear(page, IN_A_STREAM)).toBeGreaterThan(0)

  await clickCanvas(page, IN_A_STREAM)
  await expect.poll(() => colorsNear(page, IN_A_STREAM)).toEqual(new Set([PILLAR]))
  const time = await ask<number>(page, 'main.crowd.time')
  await expect.poll(() => ask(page, 'main.crowd.time')).toBeGreaterThan(time + 1)
  expect(await agentsNear(page, IN_A_STREAM)).toBe(0)

  await clickCanvas(page, IN_A_STREAM)
  await expect.poll(() => agentsNear(page, IN_A_STREAM)).toBeGreaterThan(0)
  expect(await colorsNear(page, IN_A_STREAM)).toContain(FLOOR)
}, 240_000)
