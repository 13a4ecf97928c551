// The pictures on which Node's decoder and Chromium's would differ, if left to themselves.
import { readFileSync } from 'node:fs'
import type { Page } from 'playwright-core'
import sharp from 'sharp'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { pageWith } from '../../scripts/page-with.js'
import { readPixels, readWorld, writeWorld } from '../../src/node/formats.js'
import { darkColumnsOf, HALF_DARK_SVGS } from '../formats/svg-drawings.js'
import { sharedBrowser } from './harness.js'

let page: Page

beforeAll(async () => {
  page = await pageWith(await sharedBrowser(), 'formats', { colorScheme: 'dark' })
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

test.each(['png', 'jpeg'])('a floor plan saved as %s has the same walls as in Node', async (format) => {
  const plan = readFileSync(new URL('../../examples/building/ground.png', import.meta.url))
  const bytes = await sharp(plan).rotate(8, { background: '#fff' }).toFormat(format).toBuffer()
  const inBrowser = await page.evaluate(
    `formats.readWorld(Uint8Array.from(${JSON.stringify([...bytes])}), { plan: true }).then((world) => formats.writeWorld(world))`,
  )
  const world = await readWorld(bytes, { plan: true })
  expect(world.notes[0]).toMatch(/with \d+ rooms/)
  expect(inBrowser).toEqual(await writeWorld(world))
})
