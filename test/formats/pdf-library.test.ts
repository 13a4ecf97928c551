import { expect, test, vi } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import { pdfOf } from './drawing-files.js'
import { expectRefusal } from './helpers.js'

vi.mock('unpdf/pdfjs', () => {
  throw new Error("Cannot find package 'unpdf'")
})

test('without the PDF library, the message says what to install', () =>
  expectRefusal(readWorld(pdfOf([''])), 'missing-dependency', /npm install --save-exact unpdf@\d/))

test('a bundle can hand the library in', async () => {
  const pdfLibrary = () => vi.importActual('unpdf/pdfjs')
  const error = await readWorld(pdfOf(['']), { pdfLibrary, page: 2 }).catch((thrown) => thrown)
  expect(error.message).toMatch(/page/)
  expect(error.code).not.toBe('missing-dependency')
})
