import { linkSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { rename } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { drawWorld, toSvg } from '../../src/draw/index.js'
import { loadWorld, saveDrawing } from '../../src/node/index.js'
import { checkNotInput } from '../../src/node/write-file.js'
import { World } from '../../src/world/world.js'
import { expectRefusal, rowsOf } from '../formats/helpers.js'
import { scratchFolder } from './scratch.js'

vi.mock('node:fs/promises', { spy: true })

const folder = scratchFolder({ 'old.svg': 'old', 'linked.svg': 'old', 'input.png': '' })
const at = (name: string) => join(folder, name)
const drawing = drawWorld(World.fromRows(['#.', '..']), { pixelsPerCell: 2 })

test('the ending picks the format', async () => {
  await saveDrawing(at('a.svg'), drawing)
  await saveDrawing(at('a.PNG'), drawing)
  expect(readFileSync(at('a.svg'), 'utf8')).toBe(toSvg(drawing))
  expect(rowsOf(await loadWorld(at('a.PNG')))).toEqual(['##..', '##..', '....', '....'])
  await expectRefusal(saveDrawing(at('a.jpg'), drawing), 'unknown-format', /\.svg or \.png/)
})

test('a write that fails leaves the folder as it was', async () => {
  const before = readdirSync(folder)
  vi.mocked(rename).mockRejectedValueOnce(new Error('the disk is gone'))
  await expectRefusal(saveDrawing(at('old.svg'), drawing), 'cannot-write', /old\.svg: the disk is gone/)
  expect(readFileSync(at('old.svg'), 'utf8')).toBe('old')
  expect(readdirSync(folder)).toEqual(before)
})

test('a missing folder, or a folder in the way, is named', async () => {
  mkdirSync(at('folder.svg'))
  await expectRefusal(saveDrawing(at('absent/a.svg'), drawing), 'cannot-write', /no such file or directory/)
  await expectRefusal(saveDrawing(at('folder.svg'), drawing), 'cannot-write', /not an ordinary file/)
})

test('a symbolic link is written through', async () => {
  symlinkSync(at('linked.svg'), at('link.svg'))
  await saveDrawing(at('link.svg'), drawing)
  expect(lstatSync(at('link.svg')).isSymbolicLink()).toBe(true)
  expect(readFileSync(at('linked.svg'), 'utf8')).toBe(toSvg(drawing))
})

test('the input is recognized under any name', async () => {
  symlinkSync(at('input.png'), at('soft.png'))
  linkSync(at('input.png'), at('hard.png'))
  for (const output of [`${folder}/./input.png`, at('soft.png'), at('hard.png')]) {
    await expectRefusal(checkNotInput([output], at('input.png')), 'cannot-write', /overwrite the input/)
  }
})
