import { checkWholeNumber, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import { CellGrid } from './cell-grid.js'
import type { Cell } from './frame.js'
import type { SymbolReader } from './legend.js'

/** The size of a grid, in cells. */
export interface GridSize {
  columns: number
  rows: number
}

/** What a matrix or a callback may give for a cell: a symbol of the legend, or `true` for wall and `false` for ground. */
export type CellValue = number | string | boolean

const SURROGATE = /[\uD800-\uDFFF]/

/** Reads rows of text, one character a cell. */
export function gridFromRows(text: string | readonly string[], symbols: SymbolReader): CellGrid {
  const lines: readonly unknown[] = typeof text === 'string' ? text.split(/\r\n?|\n/) : checkList(text, 'rows of text')
  const rows = lines.map((line, row) => {
    if (typeof line !== 'string') throw invalidRow(row, 'text', line)
    const bare = line.replace(/^\uFEFF/, '').replace(/\r$/, '')
    return SURROGATE.test(bare) ? [...bare] : bare
  })
  while (rows.at(-1)?.length === 0) rows.pop()
  // A template literal usually opens with a line break.
  if (typeof text === 'string' && rows[0]?.length === 0) rows.shift()
  return gridFromLists(rows, symbols)
}

export function gridFromMatrix(matrix: readonly ArrayLike<CellValue>[], symbols: SymbolReader): CellGrid {
  checkList(matrix, 'rows')
  for (let row = 0; row < matrix.length; row++) {
    const cells: unknown = matrix[row]
    if (!Array.isArray(cells) && !ArrayBuffer.isView(cells)) throw invalidRow(row, 'a list of cells', cells)
  }
  return gridFromLists(matrix, symbols)
}

export function gridFromCallback(size: GridSize, valueAt: (cell: Cell) => CellValue, symbols: SymbolReader): CellGrid {
  if (!isRecord(size) || typeof valueAt !== 'function') {
    throw new WayfolkError('invalid-argument', 'World.fromCallback takes a size { columns, rows }, then a function.')
  }
  const grid = emptyGrid(checkWholeNumber(size.columns, 0, 'columns'), checkWholeNumber(size.rows, 0, 'rows'))
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) {
      grid.terrain[grid.indexOf(column, row)] = symbols.idAt(valueAt({ column, row }), column, row)
    }
  }
  grid.countTerrains()
  return grid
}

function gridFromLists(rows: readonly ArrayLike<CellValue>[], symbols: SymbolReader): CellGrid {
  const columns = rows[0]?.length ?? 0
  const ragged = rows.findIndex((cells) => cells.length !== columns)
  if (ragged >= 0) {
    throw new WayfolkError(
      'ragged-rows',
      `The rows are ragged: row ${ragged} has ${rows[ragged].length} cells, but row 0 has ${columns}. Make all rows equally long.`,
    )
  }
  const grid = emptyGrid(columns, rows.length)
  // Nearly every cell is a byte or an ASCII character, and a table reads those several times faster than a Map.
  const byNumber = Uint8Array.from({ length: 256 }, (_, value) => symbols.find(value) ?? 0)
  const byCode = Uint8Array.from({ length: 256 }, (_, code) => symbols.find(String.fromCharCode(code)) ?? 0)
  rows.forEach((cells, row) => {
    const ids = grid.terrain.subarray(grid.indexOf(0, row), grid.indexOf(columns, row))
    if (typeof cells === 'string') lookUpCharacters(cells, byCode, ids)
    else lookUpNumbers(cells, byNumber, ids)
    for (let column = ids.indexOf(0); column >= 0 && column < columns; column++) {
      ids[column] ||= symbols.idAt(cells[column], column, row)
    }
  })
  grid.countTerrains()
  return grid
}

function lookUpCharacters(text: string, table: Uint8Array, ids: Uint8Array): void {
  for (let column = 0; column < ids.length; column++) {
    const code = text.charCodeAt(column)
    if (code < 256) ids[column] = table[code]
  }
}

function lookUpNumbers(cells: ArrayLike<CellValue>, table: Uint8Array, ids: Uint8Array): void {
  for (let column = 0; column < ids.length; column++) {
    const value = cells[column]
    if (typeof value === 'number' && (value & 255) === value) ids[column] = table[value & 255]
  }
}

function emptyGrid(columns: number, rows: number): CellGrid {
  if (columns === 0 || rows === 0) {
    throw new WayfolkError('empty-map', `The map is empty (${columns} × ${rows} cells). Give it at least one cell.`)
  }
  checkCellCount([columns, rows])
  return new CellGrid(columns, rows)
}

function checkList<Item>(value: readonly Item[], items: string): readonly Item[] {
  if (Array.isArray(value)) return value
  throw new WayfolkError('invalid-argument', `The map must be a list of ${items}, not ${describe(value)}.`)
}

function invalidRow(row: number, wanted: string, value: unknown): WayfolkError {
  return new WayfolkError('invalid-argument', `Row ${row} of the map must be ${wanted}, not ${describe(value)}.`)
}
