// What the tests of the Swarm and Agents parts share.
import { execFile } from 'node:child_process'
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import type { Page } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { openPlayground } from './harness.js'

/** Inside the package, so that a program there can import it by its name. */
const SCRATCH = fileURLToPath(new URL('../../out', import.meta.url))
export const PATIENCE = { timeout: 30_000 }

/** Opens a tab on an example, paused, as it is for those who ask for less motion. */
export async function openPaused(example: string, tab: string, settings: object = {}): Promise<Page> {
  const link = new URLSearchParams({ example, settings: JSON.stringify({ app: { tab }, ...settings }) })
  const page = await openPlayground({ path: `#${link}`, reducedMotion: 'reduce' })
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor()
  return page
}

export async function playFast(page: Page): Promise<void> {
  await page.getByLabel('Speed').selectOption('16')
  await page.getByRole('button', { name: 'Play', exact: true }).click()
}

export const statOf = (page: Page, name: string): Promise<string> => page.getByTestId(`stat-${name}`).innerText()

export const expectStat = (page: Page, name: string, text: string): Promise<void> =>
  expect.poll(() => statOf(page, name), PATIENCE).toBe(text)

/** The share of the pixels over the map that are painted. */
export function paintedShare(page: Page): Promise<number> {
  return page.locator('canvas[data-layer=overlay]').evaluate((canvas: HTMLCanvasElement) => {
    const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? []
    let painted = 0
    for (let at = 3; at < data.length; at += 4) if (data[at] > 0) painted++
    return (4 * painted) / data.length
  })
}

/** The text of a file that the Keep tab gives. */
export async function downloaded(page: Page, button: string): Promise<string> {
  await page.getByRole('tab', { name: 'Keep' }).click()
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: button, exact: true }).click()
  return readFile(await (await download).path(), 'utf8')
}

/** What the part's program prints in Node. */
export async function outputOfProgram(page: Page): Promise<string> {
  await mkdir(SCRATCH, { recursive: true })
  const folder = await mkdtemp(join(SCRATCH, 'program-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  await writeFile(join(folder, 'program.mjs'), await downloaded(page, 'Download'))
  return (await promisify(execFile)(process.execPath, ['program.mjs'], { cwd: folder })).stdout
}
