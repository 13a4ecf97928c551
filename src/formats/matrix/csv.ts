// A matrix as a spreadsheet saves it: cells between commas, semicolons or tabs.
import type { Format } from '../format.js'
import type { Input } from '../input.js'
import { textMap } from '../text-map.js'
import { findBody } from './find-body.js'
import { worldOfMatrix } from './matrix-world.js'
import { hasOddQuotes, SEPARATOR_LINE, separatorOf, splitRow } from './separators.js'
import { Table } from './table.js'
import { decimalMarksIn } from './values.js'

export const csv: Format = {
  description: 'matrices in CSV',
  recognizes: (input) => input.isText && separatorOf(input.headText) !== undefined,

  async read(input, options, reader) {
    const separator = separatorOf(input.headText) ?? ','
    const legend = options.legend ?? {}
    if (separator !== ' ' && Object.hasOwn(legend, separator)) return textMap.read(input, options, reader)
    const table = tableOf(input, await input.lines(), separator)
    const decimalMarks = [...decimalMarksIn(table.texts), ...(', '.includes(separator) ? ['.'] : [])]
    return worldOfMatrix(table, findBody(table, legend), decimalMarks, options)
  },
}

function tableOf(input: Input, lines: readonly string[], separator: string): Table {
  const table = new Table(input)
  const start = SEPARATOR_LINE.test(input.headText) ? lines.findIndex((text) => /\S/.test(text)) + 1 : 0
  for (let first = start, last = start; first < lines.length; first = ++last) {
    // A quoted cell may hold line breaks.
    if (hasOddQuotes(lines[first]) && splitRow(lines[first], separator).some((cell) => /^\s*"/.test(cell))) {
      do last++
      while (last < lines.length && !hasOddQuotes(lines[last]))
      if (last === lines.length)
        throw input.error('broken-file', 'A quote is not closed. Close or remove it.', first + 1)
    }
    const text = lines.slice(first, last + 1).join(' ')
    // Of several blank lines, one is enough to show that there was a gap.
    if (text !== '' || lines[first - 1] !== '') table.addRow(splitRow(text, separator), first + 1)
  }
  return table
}
