// The query lists of the Moving AI benchmarks: a line "version 1", then one query a line.
import { checkOptionNames } from '../base/check.js'
import { describe } from '../base/describe.js'
import { log10, pow } from '../base/math.js'
import type { Cell } from '../world/cell-grid.js'
import type { GridSize } from '../world/read-cells.js'
import { type Content, Input } from './input.js'
import { checkName } from './options.js'
import { contentOf, type Source } from './source.js'

/** One query of a Moving AI scenario. */
export interface ScenarioQuery {
  /** The line of the file, counted from 1. */
  line: number
  /** The file's grouping of queries by length. A voxel scenario has none. */
  bucket?: number
  /** The map's file name, as the scenario writes it. */
  map: string
  /** A voxel scenario gives none. */
  mapSize?: GridSize
  /** The start's cell. */
  from: Cell
  /** The goal's cell. */
  to: Cell
  /** The shortest length in cells, with diagonal movement and no corner cutting. */
  length: number
  /** In cells: how far the true length may lie from `length`, which files round. */
  tolerance: number
}

const WHOLE_FIELDS = ['map width', 'map height', 'start x', 'start y', 'goal x', 'goal y']
const GRID_FIELDS = ['bucket', 'map', ...WHOLE_FIELDS, 'length']
const VOXEL_FIELDS = ['start x', 'start y', 'start z', 'goal x', 'goal y', 'goal z', 'length', 'detour ratio']
const VERSION_LINE = /^\s*version\s+\d/i
const SIGNIFICANT_DIGITS = 6
/** In cells. The oldest scenarios round every length to two decimals. */
const TWO_DECIMALS_TOLERANCE = 0.005
/** A share of the length, for the error of the sums by which it was computed. */
const SUM_ERROR = 1e-7

/** Reads a Moving AI `.scen` or `.3dscen` file. `options.name` is what messages call it. */
export async function readScenario(source: Source, options: { name?: string } = {}): Promise<ScenarioQuery[]> {
  checkOptionNames(options, new Set(['name']), 'readScenario')
  checkName(options.name)
  return scenarioFromContent(await contentOf(source, options.name))
}

export function isScenario(input: Input): boolean {
  return VERSION_LINE.test(input.headText)
}

export async function scenarioFromContent(content: Content): Promise<ScenarioQuery[]> {
  const input = await Input.open(content)
  if (!input.isText)
    throw input.error('unknown-format', 'The content is not text. Give a Moving AI .scen or .3dscen file.')
  const lines = (await input.lines())
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => text !== '' && !VERSION_LINE.test(text))
  if (lines.length === 0) throw input.error('broken-file', 'The scenario holds no queries. Give it one a line.', 1)
  const listsVoxels = opensWithMapName(lines)
  const queries = listsVoxels ? lines.slice(1) : lines
  const fieldNames = listsVoxels ? VOXEL_FIELDS : GRID_FIELDS
  const hasTwoDecimals = !listsVoxels && lines.every(({ text }) => /[.,]\d\d$/.test(text))
  return queries.map(({ text, line }, index) => {
    const fields = text.split(/\s+/)
    if (fields.length < fieldNames.length) {
      throw missingFields(input, fields.length, fieldNames, line, index === queries.length - 1)
    }
    const query = listsVoxels ? readVoxelQuery(input, fields, line, lines[0].text) : readGridQuery(input, fields, line)
    const rounding = Math.max(roundingOf(query.length), hasTwoDecimals ? TWO_DECIMALS_TOLERANCE : 0)
    return { ...query, tolerance: rounding + SUM_ERROR * query.length }
  })
}

/** A `.3dscen` file names its map once, on a line of its own, and its queries hold nothing but numbers. */
function opensWithMapName([first, second]: readonly { text: string }[]): boolean {
  return second !== undefined && !/\s[\d.,]+$/.test(first.text) && /^\S+\s+-?\d+(\s|$)/.test(second.text)
}

function missingFields(input: Input, count: number, names: readonly string[], line: number, isLast: boolean): Error {
  const fault = `has ${count} of a query's ${names.length} fields (${names.join(', ')})`
  return isLast
    ? input.error('truncated-file', `The file is truncated: its last line ${fault}. Copy or export it again.`, line)
    : input.error('broken-file', `This line ${fault}. Separate them with tabs or spaces.`, line)
}

/** Counts the numbers from the end of the line, because a map's name may hold spaces. */
function readGridQuery(input: Input, fields: readonly string[], line: number): Omit<ScenarioQuery, 'tolerance'> {
  const numbers = fields.slice(-WHOLE_FIELDS.length - 1)
  const [columns, rows, fromX, fromY, toX, toY] = WHOLE_FIELDS.map((name, at) =>
    readWhole(input, numbers[at], name, line),
  )
  return {
    line,
    bucket: readWhole(input, fields[0], 'bucket', line),
    map: fields.slice(1, -numbers.length).join(' '),
    mapSize: { columns, rows },
    from: { column: fromX, row: fromY },
    to: { column: toX, row: toY },
    length: readLength(input, numbers[WHOLE_FIELDS.length], line),
  }
}

function readVoxelQuery(
  input: Input,
  fields: readonly string[],
  line: number,
  map: string,
): Omit<ScenarioQuery, 'tolerance'> {
  if (fields.length > VOXEL_FIELDS.length) {
    const message = `This line has ${fields.length} fields, but a query has ${VOXEL_FIELDS.length} (${VOXEL_FIELDS.join(', ')}). Correct it.`
    throw input.error('broken-file', message, line)
  }
  const cellFrom = (first: number): Cell => {
    const [column, row, layer] = [first, first + 1, first + 2].map((at) =>
      readWhole(input, fields[at], VOXEL_FIELDS[at], line),
    )
    return { column, row, layer }
  }
  const length = readLength(input, fields[VOXEL_FIELDS.indexOf('length')], line)
  return { line, map, from: cellFrom(0), to: cellFrom(3), length }
}

function readWhole(input: Input, text: string, name: string, line: number): number {
  if (/^\d+$/.test(text) && Number.isFinite(Number(text))) return Number(text)
  throw input.error('broken-file', `The ${name} must be a whole number, 0 or more, not ${describe(text)}.`, line)
}

function readLength(input: Input, text: string, line: number): number {
  const length = Number(text.replace(',', '.'))
  if (/^\d+([.,]\d*)?(e[+-]?\d+)?$/i.test(text) && Number.isFinite(length)) return length
  throw input.error('broken-file', `The length must be a number, 0 or more, not ${describe(text)}.`, line)
}

/** Half a unit of the last significant digit. */
function roundingOf(length: number): number {
  return 0.5 * pow(10, Math.floor(log10(length)) + 1 - SIGNIFICANT_DIGITS)
}
