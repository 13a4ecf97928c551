// A matrix as a spreadsheet saves it: cells between commas, semicolons or tabs.
import type { Legend } from '../../world/legend.js'
import type { Format } from '../format.js'
import type { Input } from '../input.js'
import { notATextMap, SAMPLED_SIDE } from '../other-files.js'
import { textMap } from '../text-map.js'
import { findBody, type TableBody } from './find-body.js'
import { worldOfMatrix } from './matrix-world.js'
import { SEPARATOR_LINE, separatorOf } from './separators.js'
import { forEachRow } from './split-rows.js'
import { Table } from './table.js'
import { decimalMarksIn, numberOf } from './values.js'

/** Fewer words than this share of the cells are slips in a map. */
const LEAST_WORD_SHARE = 0.1

export const csv: Format = {
  description: 'matrices in CSV',
  recognizes: (input) => input.isText && separatorOf(input.headText) !== undefined,

  async read(input, options, reader) {
    const separator = separatorOf(input.headText) ?? ','
    const legend = options.legend ?? {}
    if (separator !== ' ' && Object.hasOwn(legend, separator)) return textMap.read(input, options, reader)
    const table = tableOf(input, await input.lines(), separator)
    const decimalMarks = [...decimalMarksIn(table.texts), ...(', '.includes(separator) ? ['.'] : [])]
    const body = findBody(table, legend)
    if (isOtherText(table, body, legend)) throw notATextMap(input)
    return worldOfMatrix(table, body, decimalMarks, options)
  },
}

/** A map repeats its few words. A list of names, prose and code have many, each once or twice. */
function isOtherText({ texts }: Table, { rows }: TableBody, legend: Legend): boolean {
  const isWord = texts.map((text) => text.length > 1 && numberOf(text) === undefined && !Object.hasOwn(legend, text))
  const sample = rows.slice(0, SAMPLED_SIDE).flatMap(({ ids }) => [...ids.subarray(0, SAMPLED_SIDE)])
  const words = sample.filter((id) => isWord[id])
  const isPhrases = 2 * words.filter((id) => /[\s()<=]/.test(texts[id])).length > words.length
  const isVaried = words.length > 2 && 2 * new Set(words).size > words.length
  return ((isPhrases && words.length > 1) || isVaried) && words.length >= LEAST_WORD_SHARE * sample.length
}

function tableOf(input: Input, lines: readonly string[], separator: string): Table {
  const table = new Table(input)
  const start = SEPARATOR_LINE.test(input.headText) ? lines.findIndex((text) => /\S/.test(text)) + 1 : 0
  forEachRow(lines.slice(start), separator, (cells, index, hasOpenQuote) => {
    const first = start + index
    if (hasOpenQuote) {
      throw input.error('broken-file', 'A quote is not closed, or text follows it. Close or remove it.', first + 1)
    }
    // Of several blank lines, one is enough to show that there was a gap.
    if (lines[first] !== '' || lines[first - 1] !== '') table.addRow(cells, first + 1)
  })
  return table
}
