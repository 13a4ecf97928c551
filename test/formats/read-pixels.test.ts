import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readPixels } from '../../src/formats/index.js'
import { readPixels as readPixelsInNode } from '../../src/node/formats.js'

test('readPixels gives the pixels of a picture, and refuses any other map', async () => {
  const { width, height, data } = await readPixels('P3 2 1 255 10 20 30 255 0 0\n')
  expect([width, height, ...data]).toEqual([2, 1, 10, 20, 30, 255, 255, 0, 0, 255])
  await expect(readPixels('..#\n...\n')).rejects.toMatchObject({ code: 'unknown-format' })
})

test('in Node it decodes what a browser would', async () => {
  const bytes = readFileSync(new URL('../../examples/maze.png', import.meta.url))
  const { width, height, data } = await readPixelsInNode(bytes)
  expect([width, height, data.length]).toEqual([488, 328, 488 * 328 * 4])
})
