// Opens an example's page in Chromium, served by the example's own Vite as `npm start` serves it. A test fails on any
// error in the console, any uncaught error, and any request to another origin.
import { createRequire } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { Page } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import type { Point } from 'wayfolk'
import { launchChromium } from '../../scripts/chromium.js'
import { colorsOf } from './colors.js'

/** Call it inside a test; all is closed when the test ends. It returns once the first frame has run. */
export async function openExample(name: string): Promise<Page> {
  const root = fileURLToPath(new URL(`../../examples/${name}/`, import.meta.url))
  const { createServer } = await import(pathToFileURL(createRequire(root).resolve('vite')).href)
  const server = await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0, watch: null } })
  onTestFinished(() => server.close())
  const [url] = (await server.listen()).resolvedUrls.local

  const browser = await launchChromium({ webGl: true })
  const faults: string[] = []
  onTestFinished(async () => {
    await browser.close()
    expect(faults, 'errors in the browser').toEqual([])
  })
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } })
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message))
  page.on('request', (sent) => /^https?:/.test(sent.url()) && !sent.url().startsWith(url) && faults.push(sent.url()))
  await page.goto(url)
  await page.locator('output:not(:empty)').waitFor()
  return page
}

/** The value of an expression in which `main` is the page's running module. It is text, or vitest would rewrite the import. */
export function ask<Value>(page: Page, expression: string): Promise<Value> {
  return page.evaluate(`import('/main.js').then((main) => ${expression})`)
}

export function clickCanvas(page: Page, position: Point): Promise<void> {
  return page.locator('canvas').click({ position })
}

/** What the canvas shows, as `#rrggbb` by row and column. */
export async function canvasColors(page: Page): Promise<string[][]> {
  const clip = await page.locator('canvas').boundingBox()
  return colorsOf(await page.screenshot({ clip }))
}
