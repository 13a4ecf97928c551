// The cells of a large map as text: one byte a cell, compressed by zlib, in base64.

import { toBase64 } from '@exodus/bytes/base64.js'
import { WayfolkError } from '../../base/errors.js'
import { CellGrid } from '../../world/cell-grid.js'
import { bytesOfBase64, inflateInto } from '../inflate.js'
import type { PackedCells } from './schema.js'

/** Each cell's terrain id looked up in a table: row by row, and layer by layer, without the border. */
export function cellBytes(grid: CellGrid, byId: readonly number[]): Uint8Array {
  const table = Uint8Array.from(byId)
  const { columns, terrain } = grid
  const bytes = new Uint8Array(columns * rowCountOf(grid))
  for (let line = 0; line < rowCountOf(grid); line++) {
    const first = firstIndexOf(grid, line)
    for (let column = 0; column < columns; column++) bytes[line * columns + column] = table[terrain[first + column]]
  }
  return bytes
}

/** A cell's byte is its terrain's position in `world.terrains`. The cells are read at once. */
export async function packCells(grid: CellGrid, terrainCount: number): Promise<PackedCells> {
  const positions = Array.from({ length: terrainCount + 1 }, (_, id) => id - 1)
  const bytes = cellBytes(grid, positions)
  const { zlibSync } = await import('fflate')
  return {
    columns: grid.columns,
    rows: grid.rows,
    layers: grid.layers || undefined,
    deflated: toBase64(zlibSync(bytes)),
  }
}

/** The size must have been checked against the limit. */
export async function unpackCells(cells: PackedCells, terrainCount: number): Promise<CellGrid> {
  const { columns, rows, layers, deflated } = cells
  const bytes = await inflate(deflated, columns * rows * (layers ?? 1))
  const grid = new CellGrid(columns, rows, layers)
  for (let line = 0; line < rowCountOf(grid); line++) {
    const first = firstIndexOf(grid, line)
    for (let column = 0; column < columns; column++) {
      const position = bytes[line * columns + column]
      if (position >= terrainCount) {
        const message = `A cell holds terrain number ${position}, but the last is number ${terrainCount - 1}. Put back the missing entry of "terrains".`
        throw new WayfolkError('unknown-terrain', message)
      }
      grid.terrain[first + column] = position + 1
    }
  }
  grid.countTerrains()
  return grid
}

function rowCountOf({ rows, layers }: CellGrid): number {
  return rows * Math.max(1, layers)
}

function firstIndexOf(grid: CellGrid, line: number): number {
  return grid.indexOfCell({ column: 0, row: line % grid.rows, layer: Math.floor(line / grid.rows) })
}

async function inflate(base64: string, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length)
  let filled = 0
  try {
    filled = await inflateInto(bytes, bytesOfBase64(base64), 'deflate')
  } catch (cause) {
    throw new WayfolkError('broken-file', 'The deflated cells are damaged. Copy or write the file again.', { cause })
  }
  if (filled === length) return bytes
  const found = filled > length ? 'more' : `only ${filled}`
  throw new WayfolkError(
    'broken-file',
    `The size makes ${length} cells, but the data holds ${found}. Correct the size.`,
  )
}
