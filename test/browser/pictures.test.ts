// The pictures on which Node's decoder and Chromium's would differ, if left to themselves.
import { fileURLToPath } from 'node:url'
import type { Page } from 'playwright-core'
import sharp from 'sharp'
import { build } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { readPixels } from '../../src/node/formats.js'
import { darkColumnsOf, HALF_DARK_SVGS } from '../formats/svg-drawings.js'
import { sharedBrowser } from './harness.js'

let page: Page

beforeAll(async () => {
  const entry = fileURLToPath(new URL('../../dist/formats/read-pixels.js', import.meta.url))
  const lib = { entry, name: 'formats', formats: ['iife' as const] }
  const [{ output }] = (await build({ configFile: false, logLevel: 'error', build: { write: false, lib } })) as {
    output: { code: string }[]
  }[]
  page = await (await sharedBrowser()).newPage({ colorScheme: 'dark' })
  await page.addScriptTag({ content: output[0].code })
})
afterAll(() => page?.close())

const pixelsInBrowser = (bytes: Uint8Array): Promise<{ width: number; height: number; data: number[] }> =>
  page.evaluate(
    `formats.readPixels(Uint8Array.of(${[...bytes]})).then(({ width, height, data }) => ({ width, height, data: [...data] }))`,
  )

test.each(HALF_DARK_SVGS)('an SVG with %s is drawn as in Node', async (_, text) => {
  const pixels = await pixelsInBrowser(Buffer.from(text))
  expect([pixels.width, pixels.height, darkColumnsOf(pixels)]).toEqual([96, 8, [...Array(48).keys()]])
})

test.each([1, 2, 3, 4, 5, 6, 7, 8])('a WebP of orientation %i is turned as in Node', async (orientation) => {
  const grays = sharp(Uint8Array.of(0, 50, 100, 150, 200, 250), { raw: { width: 3, height: 2, channels: 1 } })
  const bytes = await grays.withMetadata({ orientation }).webp({ lossless: true }).toBuffer()
  const { width, height, data } = await readPixels(bytes)
  expect(await pixelsInBrowser(bytes)).toEqual({ width, height, data: [...data] })
})
