// PDF and DXF. Only what recognizes them is loaded before one is met.
import { checkWholeNumber, invalidOption } from '../../base/check.js'
import type { Format } from '../format.js'
import { PICTURE_OPTIONS } from '../pictures/options.js'
import { splitLines } from '../text.js'

const COMMENT_CODE = '999'

export const pdf: Format = {
  description: 'PDFs',
  recognizes: ({ headText }) => /^\s*%PDF-\d/.test(headText),
  async read(input, worldOptions, reader) {
    reader.claim([...PICTURE_OPTIONS, 'page'])
    const { page, pdfLibrary } = reader.options
    if (pdfLibrary !== undefined && typeof pdfLibrary !== 'function')
      throw invalidOption('pdfLibrary', 'a function', pdfLibrary)
    if (page !== undefined) checkWholeNumber(page, 1, 'page')
    const { readPdf } = await import('./pdf/read-pdf.js')
    return readPdf(input, worldOptions, reader.options)
  },
}

export const dxf: Format = {
  description: 'DXF drawings',
  recognizes({ headText }) {
    const lines = splitLines(headText.trimStart()).map((line) => line.trim())
    const first = lines.findIndex((line, at) => at % 2 === 0 && line !== COMMENT_CODE)
    return lines[first] === '0' && lines[first + 1] === 'SECTION'
  },
  async read(input, worldOptions, reader) {
    reader.claim(PICTURE_OPTIONS)
    const [{ readDxf }, { drawingWorld }] = await Promise.all([
      import('./dxf/read-dxf.js'),
      import('./drawing-world.js'),
    ])
    return drawingWorld(input, await readDxf(input), worldOptions, reader.options)
  },
}
