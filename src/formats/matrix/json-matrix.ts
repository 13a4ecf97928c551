// A matrix in JSON: a list of rows, alone or as one field of an object. A row is a list, a record or text.
import { isRecord } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import { World, type WorldOptions } from '../../world/world.js'
import type { JsonFile } from '../json-file.js'
import { findBody } from './find-body.js'
import { worldOfMatrix } from './matrix-world.js'
import { Table } from './table.js'
import { decimalMarksIn } from './values.js'

/** The top of the document, or one key. */
type MatrixPath = [] | [string]

export function findMatrixPath(value: unknown, file: JsonFile): MatrixPath | undefined {
  if (!isRecord(value)) return []
  const keys = Object.keys(value).filter((key) => Array.isArray(value[key]) && Array.isArray(value[key][0]))
  if (keys.length < 2) return keys.length === 0 ? undefined : [keys[0]]
  throw file.error('unknown-format', `The JSON holds several matrices (${listChoices(keys)}). Keep only the map.`, [])
}

export function readJsonMatrix(value: unknown, path: MatrixPath, file: JsonFile, options: WorldOptions): World {
  const rows = (path.length === 0 ? value : (value as Record<string, unknown>)[path[0]]) as unknown[]
  if (typeof rows[0] === 'string') {
    const legend = { 0: 'ground', 1: 'wall', ...options.legend }
    return file.at(path, () => World.fromRows(rows as string[], { ...options, legend }))
  }
  const table = new Table(file.input)
  const columnNames = isRecord(rows[0]) ? Object.keys(rows[0]) : undefined
  for (const [index, row] of rows.entries()) {
    const cells = cellsOf(row, columnNames)
    if (cells === undefined) {
      const wanted =
        columnNames === undefined ? 'a list of cells, such as [0, 0, 1]' : 'an object with the keys of the first'
      throw file.error('broken-file', `A row must be ${wanted}, not ${describe(row)}.`, [...path, index])
    }
    const nested = cells.findIndex((cell) => typeof cell === 'object' && cell !== null)
    if (nested >= 0) {
      const message = `A cell must be a number or a symbol, not ${describe(cells[nested])}.`
      throw file.error('broken-file', message, [...path, index, columnNames?.[nested] ?? nested])
    }
    table.addRow(
      cells.map((cell) => String(cell ?? '')),
      undefined,
    )
  }
  const world = worldOfMatrix(
    table,
    findBody(table, options.legend ?? {}),
    ['.', ...decimalMarksIn(table.texts)],
    options,
  )
  const others = path.length === 0 ? [] : Object.keys(value as object).filter((key) => key !== path[0])
  if (others.length > 0) world.notes.push(`The map is ${describe(path[0])}. Not read: ${listChoices(others)}.`)
  return world
}

function cellsOf(row: unknown, columnNames: readonly string[] | undefined): unknown[] | undefined {
  if (columnNames === undefined) return Array.isArray(row) ? row : undefined
  if (!isRecord(row) || Object.keys(row).length !== columnNames.length) return undefined
  return columnNames.every((name) => Object.hasOwn(row, name)) ? columnNames.map((name) => row[name]) : undefined
}
