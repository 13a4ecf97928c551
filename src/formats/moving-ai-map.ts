// The grid maps of the Moving AI benchmarks (Sturtevant 2012): a header with the size, then one character a cell.
import { describe, listChoices } from '../base/describe.js'
import { checkCellCount } from '../base/limits.js'
import type { GridSize } from '../world/read-cells.js'
import { World } from '../world/world.js'
import type { Format } from './format.js'
import type { Input } from './input.js'
import { countCells, patternOfOthers, type Row, unknownSymbol } from './symbols.js'
import { splitLines } from './text.js'

const GROUND_SYMBOLS = [...'.GS']
const WALL_SYMBOLS = [...'@OTW#']

interface MapHeader extends GridSize {
  lineCount: number
}

export const movingAiMap: Format = {
  description: 'Moving AI maps',
  recognizes: (input) => /^\s*(type\s+[a-z]|(height|width)\s+-?\d)/i.test(input.headText),

  async read(input, options) {
    const header = readHeader(input)
    const rows = (await input.lines())
      .map((text, index) => ({ cells: text.trim(), line: index + 1 }))
      .filter(({ cells, line }) => line > header.lineCount && cells !== '')
    const known = [...new Set([...GROUND_SYMBOLS, ...WALL_SYMBOLS, ...Object.keys(options.legend ?? {})])]
    checkSize(input, rows, header)
    const otherLetters = findOtherLetters(input, rows, known)
    const defaults = [...GROUND_SYMBOLS, ...WALL_SYMBOLS, ...otherLetters].map((symbol) => [
      symbol,
      GROUND_SYMBOLS.includes(symbol) ? 'ground' : 'wall',
    ])
    const world = World.fromRows(
      rows.map(({ cells }) => cells),
      { ...options, legend: { ...Object.fromEntries(defaults), ...options.legend } },
    )
    if (otherLetters.length > 0) {
      world.notes.push(`Letters that Moving AI maps do not define were read as wall: ${listChoices(otherLetters)}.`)
    }
    return world
  },
}

function readHeader(input: Input): MapHeader {
  const lines = splitLines(input.headText.trimEnd())
  const sides: { height?: number; width?: number } = {}
  for (const [index, text] of lines.entries()) {
    const line = index + 1
    const [key, ...values] = text.trim().toLowerCase().split(/\s+/)
    if (key === 'map') return { ...checkSides(input, sides.width, sides.height, line), lineCount: line }
    if (key === '' || key === 'type' || line === lines.length) continue
    if (key !== 'height' && key !== 'width') {
      const message = `The header holds ${describe(text)} where "type", "height", "width" or "map" belongs. Correct it.`
      throw input.error('broken-file', message, line)
    }
    const value = values.join(' ')
    if (!/^\d+$/.test(value)) {
      throw input.error('broken-file', `The ${key} must be a whole number of cells, not ${describe(value)}.`, line)
    }
    sides[key] = Number(value)
  }
  const message = 'The file is truncated: its header ends before the line "map". Copy or export it again.'
  throw input.error('truncated-file', message, lines.length)
}

function checkSides(input: Input, columns: number | undefined, rows: number | undefined, line: number): GridSize {
  if (columns === undefined || rows === undefined) {
    const missing = columns === undefined ? 'width' : 'height'
    throw input.error('broken-file', `The header gives no ${missing}. Add it above the line "map".`, line)
  }
  if (columns === 0 || rows === 0) {
    throw input.error('empty-map', `The map is empty (${columns} × ${rows} cells). Give it at least one cell.`, line)
  }
  checkCellCount([columns, rows], `${input.name}, line ${line}: By its header the map`)
  return { columns, rows }
}

function checkSize(input: Input, rows: readonly Row[], header: MapHeader): void {
  const ragged = rows.slice(0, header.rows).find(({ cells }) => countCells(cells) !== header.columns)
  const last = rows.at(-1)
  const endsInRow = ragged !== undefined && ragged === last && countCells(ragged.cells) < header.columns
  if (ragged !== undefined && !endsInRow) {
    const message = `The rows are ragged: this one has ${countCells(ragged.cells)} cells, but the header's width is ${header.columns}. Correct the row or the header.`
    throw input.error('ragged-rows', message, ragged.line)
  }
  if (endsInRow || rows.length < header.rows) {
    const whole = endsInRow ? rows.length - 1 : rows.length
    const message = `The file is truncated: it ends after ${whole} whole rows of the ${header.rows} that its header gives. Copy or export it again.`
    throw input.error('truncated-file', message, last?.line ?? header.lineCount)
  }
  if (rows.length > header.rows) {
    const message = `The map has ${rows.length} rows, but the header's height is ${header.rows}. Correct the header, or remove the extra rows.`
    throw input.error('broken-file', message, rows[header.rows].line)
  }
}

/** Any other letter blocks. What is no letter is more likely damage than terrain, and is refused. */
function findOtherLetters(input: Input, rows: readonly Row[], known: readonly string[]): string[] {
  const letters: string[] = []
  let others = patternOfOthers(known)
  for (const { cells, line } of rows) {
    for (let found = others.exec(cells); found !== null; found = others.exec(cells)) {
      if (!/[a-z]/i.test(found[0])) {
        throw unknownSymbol(input, found[0], countCells(cells.slice(0, found.index)), line, known)
      }
      letters.push(found[0])
      others = patternOfOthers([...known, ...letters])
    }
  }
  return letters
}
