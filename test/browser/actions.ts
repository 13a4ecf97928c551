// What a user does on the Open and Keep tabs, for any test that needs a map or its result.
import { execFile } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'

export const chooseTab = (page: Page, name: string): Promise<void> => page.getByRole('tab', { name }).click()

export const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name }).first().click()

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
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Choose files')])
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
