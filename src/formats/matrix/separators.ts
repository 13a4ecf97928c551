// Tells CSV from a text map, and finds its separator.
import { splitLines } from '../text.js'
import { forEachRow } from './split-rows.js'
import { isNumeral, numberOf, plainTextOf } from './values.js'

/** The comma comes last, since between other separators it is a decimal mark. */
const SEPARATORS = ['\t', ';', '|', ',']
/** Excel's first line. */
export const SEPARATOR_LINE = /^\s*"?sep=([\t ;,|:])/i
/** So many labels in one line are a header, which may be too long to leave room for any numbers in the file's head. */
const MANY_LABELS = 100

type FieldRows = readonly string[][]

/** The signs of a sheet, the surest first. */
const SIGNS: readonly ((rows: FieldRows, separator: string) => boolean)[] = [
  (rows) => rows.some((cells) => cells.filter(isNumeral).length > 1),
  hasRowOfSymbols,
  (rows, separator) => separator !== '\t' && rows.every(isSparseRow),
  isTitledSparseSheet,
  (rows) => rows.some((cells) => new Set(cells).size > MANY_LABELS),
]

export function separatorOf(headText: string): string | undefined {
  const stated = SEPARATOR_LINE.exec(headText)?.[1]
  if (stated !== undefined) return stated
  const lines = splitLines(headText).filter((line) => /\S/.test(line))
  // Whole numbers between spaces are a text map, even with tabs among them.
  if (lines.some((line) => /^[\d\s]+$/.test(line) && /\d +\d/.test(line))) return undefined
  const present = SEPARATORS.filter((separator) => lines.some((line) => line.includes(separator)))
  const splits = present.map((separator) => rowsOf(lines, separator))
  for (const shows of SIGNS) {
    const separator = present.find((candidate, at) => shows(splits[at], candidate))
    if (separator !== undefined) return separator
  }
  return lines.some((line) => /\d\.\d+(e[+-]?\d+)?\s+\d/i.test(line) && rowsOf([line], ' ')[0].every(isNumeral))
    ? ' '
    : undefined
}

/** A drawn map may have commas and bars too, but not in every line and as every second character. */
function hasRowOfSymbols(rows: FieldRows): boolean {
  const isSymbol = (cell: string): boolean => cell.length < 2 || numberOf(cell) !== undefined
  return (
    rows.some((cells) => cells.every(isSymbol) && cells.filter((cell) => cell !== '').length > 1) &&
    rows.every((cells) => cells.length > 1 || isTitle(cells[0]))
  )
}

/** Titles or a header, and under them rows that may hold no more than one number each. */
function isTitledSparseSheet(rows: FieldRows): boolean {
  const others = rows.filter((cells) => !isSparseRow(cells))
  const isHeader = (cells: readonly string[]): boolean =>
    cells.length > 1 && cells.slice(1).every((cell) => /^\p{L}\d*$/u.test(cell))
  return (
    others.length > 0 &&
    others.every((cells) => cells.some(isTitle) || isHeader(cells)) &&
    rows.some((cells) => isSparseRow(cells) && cells.includes('') && cells.some(isNumeral))
  )
}

function isTitle(cell: string): boolean {
  return /\p{L}{2}/u.test(cell)
}

function isSparseRow(cells: readonly string[]): boolean {
  return cells.length > 1 && cells.every((cell) => cell === '' || isNumeral(cell))
}

function rowsOf(lines: readonly string[], separator: string): FieldRows {
  const rows: string[][] = []
  forEachRow(lines, separator, (cells) => rows.push(cells.map(plainTextOf)))
  return rows
}
