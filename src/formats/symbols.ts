import { describe, listChoices } from '../base/describe.js'
import type { WayfolkError } from '../base/errors.js'
import type { Input } from './input.js'
import { LOST_CHARACTER, SAVE_AS_UTF8 } from './text.js'

/** A row of a map, with the line of the file that holds it, counted from 1. */
export interface Row<Cells = string> {
  cells: Cells
  line: number
}

const SURROGATE = /[\uD800-\uDFFF]/

/** The number of characters in a row. An emoji is one cell. */
export function countCells(text: string): number {
  return SURROGATE.test(text) ? [...text].length : text.length
}

/** A pattern that finds the first character that is none of the symbols. */
export function patternOfOthers(symbols: readonly string[]): RegExp {
  const characters = symbols.filter((symbol) => countCells(symbol) === 1)
  return new RegExp(`[^${characters.map((symbol) => `\\u{${symbol.codePointAt(0)?.toString(16)}}`).join('')}]`, 'u')
}

export function unknownSymbol(
  input: Input,
  symbol: string,
  column: number,
  line: number,
  known: readonly string[],
): WayfolkError {
  if (symbol === LOST_CHARACTER) {
    return input.error('broken-file', `Column ${column} holds bytes that are no UTF-8. ${SAVE_AS_UTF8}`, line)
  }
  return input.error(
    'unknown-terrain',
    `Column ${column} holds ${describe(symbol)}, which is none of ${listChoices(known)}. Say what it stands for in a legend, or correct the cell.`,
    line,
  )
}
