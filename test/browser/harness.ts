// Drives the built playground in Chromium, served as `wayfolk play` serves it. A test fails on any error in the console,
// any uncaught error, and any request to another origin.
import { fileURLToPath } from 'node:url'
import type { Browser, BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, expect, onTestFinished } from 'vitest'
import { launchChromium } from '../../scripts/chromium.js'
import { serve } from '../../src/cli/play-server.js'
import { gatherSite, type Site } from '../../src/cli/play-site.js'
import type { ReadOptions } from '../../src/formats/index.js'
import { filesOfMap } from '../../src/node/map-files.js'

export interface Visit extends BrowserContextOptions {
  /** A map to start with, as in `wayfolk play FILE`, and how to read it. */
  file?: string
  options?: ReadOptions
  /** What follows the site's address, such as a link's hash. */
  path?: string
  /** The folder that the site is hosted in, such as `/demos/wayfolk`. */
  base?: string
  /** Whether the first load gives an empty page at the site's address, in which to prepare its storage. */
  isBlank?: boolean
}

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true } as const

const BUILD = process.env.WAYFOLK_PLAYGROUND ?? fileURLToPath(new URL('../../dist/playground', import.meta.url))

let browser: Promise<Browser> | undefined
afterAll(async () => (await browser)?.close())

export function sharedBrowser(): Promise<Browser> {
  browser ??= launchChromium()
  return browser
}

/** Opens the playground at 1280 × 720 with nothing stored. Call it inside a test; it is closed when the test ends. */
export function openPlayground(visit: Visit = {}): Promise<Page> {
  return openSite(BUILD, visit)
}

/** The same for the static site in any folder. */
export async function openSite(folder: string, visit: Visit = {}): Promise<Page> {
  const { file, options = {}, path = '', base = '', isBlank, ...contextOptions } = visit
  const map = file === undefined ? undefined : { files: await filesOfMap(file, options), options }
  const server = await serve(movedTo(base, await gatherSite(folder, map)), 0)
  const context = await (await sharedBrowser()).newContext({
    viewport: { width: 1280, height: 720 },
    ...contextOptions,
  })
  const faults: string[] = []
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  context.on('weberror', (fault) => faults.push(fault.error().stack ?? fault.error().message))
  context.on('request', (request) => {
    const url = request.url()
    if (/^https?:/.test(url) && !url.startsWith(server.url)) faults.push(`A request for ${url}`)
  })
  onTestFinished(async () => {
    await context.close()
    server.close()
    expect(faults, 'errors in the browser').toEqual([])
  })
  const page = await context.newPage()
  const blank = { contentType: 'text/html', body: '<link rel="icon" href="data:,">' }
  if (isBlank) await page.route(server.url, (route) => route.fulfill(blank), { times: 1 })
  await page.goto(new URL(`${base}/${path}`, server.url).href)
  return page
}

function movedTo(base: string, site: Site): Site {
  return new Map([...site].map(([path, resource]) => [base + path, resource]))
}
