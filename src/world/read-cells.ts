import { checkWholeNumber, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import { type Cell, CellGrid } from './cell-grid.js'
import type { SymbolReader } from './legend.js'
import { GROUND, OUTSIDE, WALL } from './terrain.js'

/** The size of a grid, in cells. */
export interface GridSize {
  /** How many cells it is wide. */
  columns: number
  /** How many cells it is high. */
  rows: number
  /** Only for voxels. */
  layers?: number
}

/** What a matrix or a callback may give for a cell: a symbol of the legend, or `true` for wall and `false` for ground. */
export type CellValue = number | string | boolean

const SURROGATE = /[\uD800-\uDFFF]/

// Nearly every cell is a byte or an ASCII character, and a table reads those several times faster than a Map.
const byNumber = /* @__PURE__ */ new Uint8Array(256)
const byCode = /* @__PURE__ */ new Uint8Array(256)

type Rows = readonly ArrayLike<CellValue>[]

/** Reads rows of text, one character a cell. */
export function gridFromRows(text: string | readonly string[], symbols: SymbolReader): CellGrid {
  return gridFromLayers([textRows(text)], false, symbols)
}

export function gridFromMatrix(matrix: Rows, symbols: SymbolReader): CellGrid {
  return gridFromLayers([matrixRows(matrix)], false, symbols)
}

/** Each layer is a matrix or rows of text. */
export function gridFromVoxels(layers: readonly (Rows | string)[], symbols: SymbolReader): CellGrid {
  const rowsOf = (layer: Rows | string): Rows =>
    typeof layer === 'string' || typeof layer?.[0] === 'string'
      ? textRows(layer as string | string[])
      : matrixRows(layer)
  return gridFromLayers(Array.from(checkList(layers, 'layers'), rowsOf), true, symbols)
}

export function gridFromCallback(size: GridSize, valueAt: (cell: Cell) => CellValue, symbols: SymbolReader): CellGrid {
  if (!isRecord(size) || typeof valueAt !== 'function') {
    throw new WayfolkError('invalid-argument', 'World.fromCallback takes a size { columns, rows }, then a function.')
  }
  const names = size.layers === undefined ? (['columns', 'rows'] as const) : (['columns', 'rows', 'layers'] as const)
  const grid = emptyGrid(names.map((name) => checkWholeNumber(size[name], 0, name)))
  for (let layer = 0; layer < Math.max(1, grid.layers); layer++) {
    for (let row = 0; row < grid.rows; row++) {
      const first = grid.indexOfCell({ column: 0, row, layer })
      for (let column = 0; column < grid.columns; column++) {
        const cell = grid.layers > 0 ? { column, row, layer } : { column, row }
        grid.terrain[first + column] = symbols.idAt(valueAt(cell), cell)
      }
    }
  }
  grid.countTerrains()
  return grid
}

function textRows(text: string | readonly string[]): Rows {
  const lines: readonly unknown[] = typeof text === 'string' ? text.split(/\r\n?|\n/) : checkList(text, 'rows of text')
  const rows = Array.from(lines, (line, row) => {
    if (typeof line !== 'string') throw invalidRow(row, 'text (World.fromMatrix takes lists)', line)
    const bare = line.replace(/^\uFEFF/, '').replace(/\r$/, '')
    return SURROGATE.test(bare) ? [...bare] : bare
  })
  while (rows.at(-1)?.length === 0) rows.pop()
  // A template literal usually opens with a line break.
  if (typeof text === 'string' && rows[0]?.length === 0) rows.shift()
  return rows
}

function matrixRows(matrix: Rows): Rows {
  checkList(matrix, 'rows')
  for (let row = 0; row < matrix.length; row++) {
    const cells: unknown = matrix[row]
    if (!Array.isArray(cells) && !ArrayBuffer.isView(cells)) throw invalidRow(row, 'a list of cells', cells)
  }
  return matrix
}

function gridFromLayers(layers: readonly Rows[], isVoxels: boolean, symbols: SymbolReader): CellGrid {
  const rowCount = layers[0]?.length ?? 0
  const columns = layers[0]?.[0]?.length ?? 0
  for (const [layer, rows] of layers.entries()) checkEven(rows, columns, rowCount, isVoxels ? ` of layer ${layer}` : '')
  const grid = emptyGrid(isVoxels ? [columns, rowCount, layers.length] : [columns, rowCount])
  symbols.tabulate(byNumber, byCode)
  const { terrain, counts } = grid
  const view = new DataView(terrain.buffer)
  counts[OUTSIDE] = grid.length - columns * rowCount * layers.length
  for (const [layer, rows] of layers.entries()) {
    for (
      let row = 0, first = grid.indexOfCell({ column: 0, row, layer });
      row < rowCount;
      row++, first += grid.stride
    ) {
      const cells = rows[row]
      const grounds =
        typeof cells === 'string'
          ? lookUpCharacters(cells, terrain, first)
          : cells instanceof Uint8Array
            ? lookUpBytes(cells, terrain, first)
            : lookUpNumbers(cells, view, first)
      if (grounds >= 0) {
        counts[GROUND] += grounds
        counts[WALL] += columns - grounds
      }
      for (let column = 0; grounds < 0 && column < columns; column++) {
        terrain[first + column] ||= symbols.idAt(cells[column], isVoxels ? { column, row, layer } : { column, row })
        counts[terrain[first + column]]++
      }
    }
  }
  return grid
}

function checkEven(rows: Rows, columns: number, rowCount: number, ofLayer: string): void {
  const ragged = rows.findIndex((cells) => cells.length !== columns)
  if (ragged < 0 && rows.length === rowCount) return
  const fault =
    ragged < 0
      ? `the rows${ofLayer} are ${rows.length}, but layer 0 has ${rowCount}. Make all layers equally large`
      : `row ${ragged}${ofLayer} has ${rows[ragged].length} cells, but row 0 has ${columns}. Make all rows equally long`
  throw new WayfolkError('ragged-rows', `The rows are ragged: ${fault}.`)
}

// Each of these three counts a row's ground, since its id is 2 and that of wall 1. It gives -1 if the row holds anything else.

function lookUpCharacters(text: string, ids: Uint8Array, first: number): number {
  let grounds = 0
  let bits = 0
  for (let column = 0; column < text.length; column++) {
    const code = text.charCodeAt(column)
    const id = code < 256 ? byCode[code] : 0
    ids[first + column] = id
    grounds += id - 1
    bits |= id - 1
  }
  return bits >>> 1 === 0 ? grounds : -1
}

function lookUpBytes(bytes: Uint8Array, ids: Uint8Array, first: number): number {
  let grounds = 0
  let bits = 0
  for (let column = 0; column < bytes.length; column++) {
    const id = byNumber[bytes[column]]
    ids[first + column] = id
    grounds += id - 1
    bits |= id - 1
  }
  return bits >>> 1 === 0 ? grounds : -1
}

function lookUpNumbers(cells: ArrayLike<CellValue>, ids: DataView, first: number): number {
  const { length } = cells
  let walls = 0
  let column = 0
  // The usual matrix, of 0 for ground and 1 for wall, needs no table and goes four cells at a time.
  for (const end = byNumber[0] === 2 && byNumber[1] === 1 ? length - 3 : 0; column < end; column += 4) {
    const a = cells[column]
    const b = cells[column + 1]
    const c = cells[column + 2]
    const d = cells[column + 3]
    if (typeof a !== 'number' || typeof b !== 'number' || typeof c !== 'number' || typeof d !== 'number') break
    if ((a & 1) !== a || (b & 1) !== b || (c & 1) !== c || (d & 1) !== d) break
    ids.setInt32(first + column, 0x02020202 - (a | (b << 8) | (c << 16) | (d << 24)), true)
    walls += a + b + c + d
  }
  let grounds = column - walls
  let bits = 0
  for (; column < length; column++) {
    const value = cells[column]
    const id = typeof value === 'number' && (value & 255) === value ? byNumber[value & 255] : 0
    ids.setUint8(first + column, id)
    grounds += id - 1
    bits |= id - 1
  }
  return bits >>> 1 === 0 ? grounds : -1
}

function emptyGrid(sides: readonly number[]): CellGrid {
  if (sides.includes(0)) {
    throw new WayfolkError('empty-map', `The map is empty (${sides.join(' × ')} cells). Give it at least one cell.`)
  }
  checkCellCount(sides)
  return new CellGrid(sides[0], sides[1], sides[2])
}

function checkList<Item>(value: readonly Item[], items: string): readonly Item[] {
  if (Array.isArray(value)) return value
  throw new WayfolkError('invalid-argument', `The map must be a list of ${items}, not ${describe(value)}.`)
}

function invalidRow(row: number, wanted: string, value: unknown): WayfolkError {
  return new WayfolkError('invalid-argument', `Row ${row} of the map must be ${wanted}, not ${describe(value)}.`)
}
