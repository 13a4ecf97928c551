// The query lists of the Moving AI benchmarks: a line "version 1", then one query a line.
import { checkOptionNames } from '../base/check.js'
import { describe } from '../base/describe.js'
import type { Cell } from '../world/frame.js'
import type { GridSize } from '../world/read-cells.js'
import { type Content, contentOf, Input, type Source } from './input.js'
import { checkName } from './options.js'

/** One query of a Moving AI scenario. */
export interface ScenarioQuery {
  /** The line of the file, counted from 1. */
  line: number
  /** The file's grouping of queries by length. */
  bucket: number
  /** The map's file name, as the scenario writes it. */
  map: string
  mapSize: GridSize
  from: Cell
  to: Cell
  /** The shortest length in cells, with diagonal movement and no corner cutting. */
  length: number
  /** In cells: how far the true length may lie from `length`, which files round. */
  tolerance: number
}

const WHOLE_FIELDS = ['map width', 'map height', 'start x', 'start y', 'goal x', 'goal y']
/** The bucket and the map come before the whole numbers, and the length after them. */
const FIELD_COUNT = WHOLE_FIELDS.length + 3
const VERSION_LINE = /^\s*version\s+\d/i
const SIGNIFICANT_DIGITS = 6
/** In cells. The oldest scenarios round every length to two decimals. */
const TWO_DECIMALS_TOLERANCE = 0.005
/** A share of the length, for the error of the sums by which it was computed. */
const SUM_ERROR = 1e-7

/** Reads a Moving AI `.scen` file. `options.name` is what messages call it. */
export async function readScenario(source: Source, options: { name?: string } = {}): Promise<ScenarioQuery[]> {
  checkOptionNames(options, new Set(['name']), 'readScenario')
  checkName(options.name)
  return scenarioFromContent(contentOf(source, options.name))
}

export function isScenario(input: Input): boolean {
  return VERSION_LINE.test(input.headText)
}

export async function scenarioFromContent(content: Content): Promise<ScenarioQuery[]> {
  const input = await Input.open(content)
  if (!input.isText) throw input.error('unknown-format', 'The content is not text. Give a Moving AI .scen file.')
  const lines = (await input.lines())
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => text !== '' && !VERSION_LINE.test(text))
  if (lines.length === 0) throw input.error('broken-file', 'The scenario holds no queries. Give it one a line.', 1)
  const hasTwoDecimals = lines.every(({ text }) => /[.,]\d\d$/.test(text))
  return lines.map(({ text, line }, index) => {
    const fields = text.split(/\s+/)
    if (fields.length < FIELD_COUNT) throw missingFields(input, fields.length, line, index === lines.length - 1)
    const query = readQuery(input, fields, line)
    const rounding = Math.max(roundingOf(query.length), hasTwoDecimals ? TWO_DECIMALS_TOLERANCE : 0)
    return { ...query, tolerance: rounding + SUM_ERROR * query.length }
  })
}

function missingFields(input: Input, count: number, line: number, isLast: boolean): Error {
  const fault = `has ${count} of a query's ${FIELD_COUNT} fields (bucket, map, ${WHOLE_FIELDS.join(', ')}, length)`
  return isLast
    ? input.error('truncated-file', `The file is truncated: its last line ${fault}. Copy or export it again.`, line)
    : input.error('broken-file', `This line ${fault}. Separate them with tabs or spaces.`, line)
}

/** Counts the numbers from the end of the line, because a map's name may hold spaces. */
function readQuery(input: Input, fields: readonly string[], line: number): Omit<ScenarioQuery, 'tolerance'> {
  const readNumber = (text: string, field: string, pattern: RegExp, wanted: string): number => {
    const value = Number(text.replace(',', '.'))
    if (pattern.test(text) && Number.isFinite(value)) return value
    throw input.error('broken-file', `The ${field} must be ${wanted}, 0 or more, not ${describe(text)}.`, line)
  }
  const readWhole = (text: string, field: string): number => readNumber(text, field, /^\d+$/, 'a whole number')
  const numbers = fields.slice(-WHOLE_FIELDS.length - 1)
  const [columns, rows, fromX, fromY, toX, toY] = WHOLE_FIELDS.map((field, index) => readWhole(numbers[index], field))
  return {
    line,
    bucket: readWhole(fields[0], 'bucket'),
    map: fields.slice(1, -numbers.length).join(' '),
    mapSize: { columns, rows },
    from: { column: fromX, row: fromY },
    to: { column: toX, row: toY },
    length: readNumber(numbers[WHOLE_FIELDS.length], 'length', /^\d+([.,]\d*)?(e[+-]?\d+)?$/i, 'a number'),
  }
}

/** Half a unit of the last significant digit. */
function roundingOf(length: number): number {
  return 0.5 * 10 ** (Math.floor(Math.log10(length)) + 1 - SIGNIFICANT_DIGITS)
}
