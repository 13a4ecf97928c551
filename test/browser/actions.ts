// What a user does on the Open and Keep tabs, for any test that needs a map or its result.
import { execFile } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { drawWorld, toPage } from '../../src/draw/index.js'
import { readWorld } from '../../src/formats/index.js'
import type { Point, World } from '../../src/index.js'

export const chooseTab = (page: Page, name: string): Promise<void> => page.getByRole('tab', { name }).click()

export const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name }).first().click()

export const choose = (page: Page, group: string, name: string): Promise<void> =>
  page.getByRole('group', { name: group, exact: true }).getByRole('radio', { name }).check()

export const rowsOf = (page: Page, name: string): Promise<string[]> =>
  page.getByRole('list', { name }).getByRole('listitem').allInnerTexts()

export async function chooseStep(page: Page, step: string): Promise<void> {
  await chooseTab(page, 'Prepare')
  await choose(page, 'Step', step)
}

/** Where a point of the world is on the screen, while the map is fitted. */
export async function screenOf(page: Page, world: World, point: Point): Promise<[x: number, y: number]> {
  const box = await page.getByRole('application').boundingBox()
  if (box === null) throw new Error('The map is not shown.')
  const drawing = drawWorld(world)
  const [{ x, y }, { bounds }] = [toPage(drawing, point), drawing]
  const room = (side: number): number => side - 2 * Math.min(24, side / 30)
  const scale = Math.min(room(box.width) / bounds.width, room(box.height) / bounds.height)
  return [
    box.x + box.width / 2 + (x - bounds.x - bounds.width / 2) * scale,
    box.y + box.height / 2 + (y - bounds.y - bounds.height / 2) * (drawing.yAxis === 'up' ? -scale : scale),
  ]
}

export async function clickAt(page: Page, world: World, point: Point): Promise<void> {
  await page.mouse.click(...(await screenOf(page, world, point)))
}

export async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...from)
  await page.mouse.down()
  await page.mouse.move(...to, { steps: 3 })
  await page.mouse.up()
}

/** Names a point. It does not wait for the result. */
export async function addPlace(page: Page, world: World, name: string, point: Point): Promise<void> {
  await chooseStep(page, 'Places')
  await page.getByLabel('Name', { exact: true }).fill(name)
  await press(page, 'Put it on the map')
  await clickAt(page, world, point)
}

/** The world of the saved file, once every edit has been stored. */
export async function worldOn(page: Page): Promise<World> {
  await chooseTab(page, 'Keep')
  await page.getByText('Saved in this browser').waitFor()
  return readWorld((await downloadBy(page, 'Save as a file')).bytes)
}

/** Waits for the header to show this name and size. */
export function expectMap(page: Page, text: string): Promise<void> {
  return expect.poll(() => page.getByTestId('map-name').textContent()).toContain(text)
}

/** The length that the Route tab shows, which is in meters if the map has a scale. */
export async function lengthOn(page: Page): Promise<number> {
  return Number.parseFloat((await page.getByTestId('stat-Length').innerText()).replaceAll(',', ''))
}

/** Picks files, given as contents by name. */
export async function pickFiles(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  await chooseTab(page, 'Open')
  await giveFiles(page, 'Choose files', files)
}

export async function giveFiles(page: Page, button: string, files: Record<string, string | Uint8Array>): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, button)])
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
  )
}

export async function downloadBy(page: Page, button: string): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)])
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) }
}

/** Runs a program in Node on the built package, and gives what it prints. The files that it writes go into `folder`. */
export function runProgram(program: string, folder: string): Promise<string> {
  // Only inside the package does the name wayfolk resolve without an install.
  const cwd = fileURLToPath(new URL('../..', import.meta.url))
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, ['--input-type=module'], { cwd }, (error, stdout) =>
      error === null ? resolve(stdout) : reject(error),
    )
    child.stdin?.end(`process.chdir(${JSON.stringify(folder)})\n${program}`)
  })
}
