import { readFileSync } from 'node:fs'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { loadScenario, loadWorld } from '../../src/node/index.js'
import { rowsOf } from '../formats/helpers.js'
import { dataFiles } from './data-folder.js'

const filesOf = (ending: string) => ['movingai', 'mapf'].flatMap((folder) => dataFiles(folder, ending))

test.each(filesOf('.map'))('%s is read cell for cell', async (file) => {
  const lines = readFileSync(file, 'latin1').trimEnd().split(/\r?\n/).slice(4)
  expect(rowsOf(await loadWorld(file))).toEqual(lines.map((line) => line.replace(/[^.]/g, '#')))
})

test.each(filesOf('.scen'))('%s gives a query for each line', async (file) => {
  const lines = readFileSync(file, 'latin1').trimEnd().split(/\r?\n/).slice(1)
  const queries = await loadScenario(file)
  expect(queries.map(({ to, length }) => [to.column, to.row, length])).toEqual(
    lines.map((line) => line.split('\t').slice(6).map(Number)),
  )
})

test.each(dataFiles('image-formats/png', '.png'))('%s has walls where it is dark over white', async (file) => {
  const cells = rowsOf(await loadWorld(file, { threshold: 128, outside: 'open' })).join('')
  const rgb = await sharp(file).flatten({ background: '#fff' }).toColorspace('srgb').raw().toBuffer()
  expect(cells).toHaveLength(rgb.length / 3)
  const misread = [...cells].filter((symbol, at) => {
    const level = 0.299 * rgb[3 * at] + 0.587 * rgb[3 * at + 1] + 0.114 * rgb[3 * at + 2]
    // Rounding may put a level next to the threshold on either side.
    return Math.abs(level - 128) > 2 && (symbol === '#') !== level < 128
  })
  expect(misread).toEqual([])
})
