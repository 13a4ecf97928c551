import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { GRAIN, Network, OUTPUTS } from '../../src/picture/plan/network.js'

const pathOf = (name) => fileURLToPath(new URL(`plan-reader/${name}`, import.meta.url))

test('the shipped network gives the outputs that PyTorch gave', async () => {
  const stored = JSON.parse(readFileSync(pathOf('outputs.json'), 'utf8'))
  const { data, info } = await sharp(pathOf('input.png')).raw().toBuffer({ resolveWithObject: true })
  const { width, height } = info
  const network = await Network.load()
  const { scores, scales } = network.run({ width, height, data: new Uint8ClampedArray(data) }, 0, 0, width, height)
  const [perRow, columns] = [(width / 2) * OUTPUTS, width / GRAIN]
  const scoreAt = (at) => network.floats[scores.at + Math.floor(at / perRow) * scores.rowLength + (at % perRow)]
  const scaleAt = (at) =>
    network.floats[scales.at + Math.floor(at / columns) * scales.rowLength + (at % columns) * scales.channels]
  const errors = [
    ...stored.scores.map((value, at) => Math.abs(scoreAt(at * stored.stride) - value)),
    ...stored.scales.map((value, at) => Math.abs(scaleAt(at) - value)),
  ]
  expect(errors.length).toBeGreaterThan(2000)
  expect(Math.max(...errors)).toBeLessThan(0.002)
})
