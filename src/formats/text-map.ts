// A map typed as text, with no header: one character a cell, or rows of numbers.
import { checkCellCount } from '../base/limits.js'
import { World, type WorldOptions } from '../world/world.js'
import type { Format } from './format.js'
import type { Input } from './input.js'
import { notATextMap, SAMPLED_SIDE } from './other-files.js'
import { countCells, patternOfOthers, type Row, unknownSymbol } from './symbols.js'

const DRAWN_LEGEND = { '#': 'wall', '.': 'ground', ' ': 'ground' }
const NUMBER_LEGEND = { 0: 'ground', 1: 'wall' }
/** Of the rows of a drawn map, at least this share is equally long. A title or a slip may not be. */
const LEAST_EVEN_SHARE = 0.75
/** Enough for walls drawn in box characters, and fewer than a few words have. */
const MOST_SYMBOLS = 16

export const textMap: Format = {
  description: 'text maps',
  recognizes: (input) => input.isText,

  async read(input, options) {
    const lines = (await input.lines()).map((cells, index) => ({ cells, line: index + 1 }))
    if (lines.every(isBlank)) {
      throw input.error('empty-map', 'The map is empty. Give it at least one row, such as "..#.".', 1)
    }
    const spaceHasMeaning = options.legend?.[' '] !== undefined
    if (spaceHasMeaning || lines.some(({ cells }) => /[^\d\s]/.test(cells))) return readDrawing(input, lines, options)
    const rows = trimRows(lines, isBlank).map(({ cells, line }) => ({ cells: cells.trim(), line }))
    if (rows.some(({ cells }) => /\s/.test(cells))) return readSpacedNumbers(input, rows, options)
    return readCharacters(input, rows, { ...options, legend: { ...NUMBER_LEGEND, ...options.legend } })
  },
}

/**
 * Space is ground, yet editors also leave it at the ends of lines, where it would open a way round the walls. So it
 * counts there only in a map that is drawn with spaces, and whose lines all agree on the width.
 */
function readDrawing(input: Input, lines: readonly Row[], options: WorldOptions): World {
  const drawn = lines.filter((row) => !isBlank(row))
  const usesSpace = options.legend?.[' '] !== undefined || !drawn.some(({ cells }) => cells.includes('.'))
  const firstWidth = countCells(drawn[0].cells)
  const keepsEnds = usesSpace && drawn.every(({ cells }) => countCells(cells) === firstWidth && !cells.includes('\t'))
  const width = keepsEnds
    ? firstWidth
    : drawn.reduce((widest, { cells }) => Math.max(widest, countCells(cells.trimEnd())), 0)
  const isPadding = (row: Row): boolean => isBlank(row) && !(usesSpace && row.cells.length === width)
  const rows = trimRows(lines, isPadding).map(({ cells, line }) => ({ cells: cutSpacesPast(cells, width), line }))
  const world = readCharacters(input, rows, { ...options, legend: { ...DRAWN_LEGEND, ...options.legend } })
  if (options.legend?.[' '] === undefined) world.notes.push(...doubtsAboutSpaces(rows))
  return world
}

function cutSpacesPast(text: string, width: number): string {
  const drawn = text.trimEnd()
  return text.slice(0, drawn.length + width - countCells(drawn))
}

function doubtsAboutSpaces(rows: readonly Row[]): string[] {
  const all = (pattern: RegExp): boolean => rows.every(({ cells }) => pattern.test(cells))
  if (all(/^ /)) return ['Every line starts with a space, which was read as ground. If it is an indent, remove it.']
  if (all(/ $/))
    return ['Every line ends with a space, which was read as ground. If it is not part of the map, remove it.']
  if (all(/\S \S/) && !rows.some(({ cells }) => /\S\S| {2}/.test(cells))) {
    return ['Every second column is a space, which was read as ground. If spaces only separate the cells, remove them.']
  }
  return []
}

function readCharacters(input: Input, rows: readonly Row[], options: WorldOptions): World {
  const known = Object.keys(options.legend ?? {})
  const others = patternOfOthers(known)
  checkCellCount([countCells(rows[0].cells), rows.length], `${input.name}: The map`)
  for (const { cells, line } of rows) {
    const found = others.exec(cells)
    if (found === null) continue
    if (!looksDrawn(rows, known)) throw notATextMap(input)
    throw unknownSymbol(input, found[0], countCells(cells.slice(0, found.index)), line, known)
  }
  checkEqualWidths(input, rows, countCells)
  return World.fromRows(
    rows.map(({ cells }) => cells),
    options,
  )
}

/** Whether it is mostly known symbols, or else a block that repeats a few. Prose and lists of decimals are neither. */
function looksDrawn(rows: readonly Row[], known: readonly string[]): boolean {
  const sample = rows.slice(0, SAMPLED_SIDE).map(({ cells }) => [...cells.slice(0, SAMPLED_SIDE)])
  const marks = sample.flat().filter((symbol) => symbol !== ' ')
  if (2 * marks.filter((symbol) => known.includes(symbol)).length >= marks.length) return true
  if (sample.some((symbols) => / -?\d+\.\d/.test(symbols.join('')))) return false
  const width = sample[sample.length >> 1].length
  const isBlock =
    sample.filter(({ length }) => length === width).length >= Math.max(2, LEAST_EVEN_SHARE * sample.length)
  const symbols = new Set(marks).size
  if (2 * symbols >= marks.length) return false
  return (isBlock || sample.length === 1) && symbols <= (isBlock ? MOST_SYMBOLS : MOST_SYMBOLS / 4)
}

function readSpacedNumbers(input: Input, lines: readonly Row[], options: WorldOptions): World {
  const split = (text: string): string[] => text.match(/\d+/g) ?? []
  checkCellCount([split(lines[0].cells).length, lines.length], `${input.name}: The map`)
  const rows = lines.map(({ cells, line }) => ({ cells: split(cells), line }))
  const known = new Set(Object.keys({ ...NUMBER_LEGEND, ...options.legend }))
  checkEqualWidths(input, rows, (cells) => cells.length)
  for (const { cells, line } of rows) {
    const column = cells.findIndex((symbol) => !known.has(symbol))
    if (column >= 0) throw unknownSymbol(input, cells[column], column, line, [...known])
  }
  return World.fromMatrix(
    rows.map(({ cells }) => cells),
    options,
  )
}

function checkEqualWidths<Cells>(input: Input, rows: readonly Row<Cells>[], widthOf: (cells: Cells) => number): void {
  const width = widthOf(rows[0].cells)
  const ragged = rows.find(({ cells }) => widthOf(cells) !== width)
  if (ragged === undefined) return
  const mayBeCut = ragged === rows.at(-1) && widthOf(ragged.cells) < width
  const cause = mayBeCut ? 'The rows are ragged, or the file is truncated: the last' : 'The rows are ragged: this'
  const message = `${cause} one has ${widthOf(ragged.cells)} cells, but line ${rows[0].line} has ${width}. Make all rows equally long.`
  throw input.error('ragged-rows', message, ragged.line)
}

function isBlank({ cells }: Row): boolean {
  return !/\S/.test(cells)
}

function trimRows(rows: readonly Row[], isPadding: (row: Row) => boolean): Row[] {
  const isKept = (row: Row): boolean => !isPadding(row)
  return rows.slice(rows.findIndex(isKept), rows.findLastIndex(isKept) + 1)
}
