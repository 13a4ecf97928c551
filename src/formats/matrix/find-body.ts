// Finds the map in a sheet: without titles, a header row and column, empty rows, and the empty cells round it.
import { describe } from '../../base/describe.js'
import type { Legend } from '../../world/legend.js'
import { EMPTY, type Table, type TableRow } from './table.js'
import { numberOf } from './values.js'

/** A title, or a line such as "Floor,2", fills at most this many cells. */
const MOST_TITLE_CELLS = 2
/** In cells. 0, 1, 2 may well be terrains, so only a longer count is taken for a header with no other sign of one. */
const SHORTEST_BARE_COUNT = 4

const SPREADSHEET_ERROR = /^#([\p{Lu}\d/]+[!?]|N\/?[AV])$/u

export interface TableBody {
  rows: TableRow[]
  /** Whether only the obstacles were typed, so that an empty cell is a cell of the map. */
  isSparse: boolean
  notes: string[]
}

export function findBody(table: Table, legend: Legend): TableBody {
  const cropped = new BodyFinder(table, legend).find(true)
  // Where empty cells are ground, so are those at the edges.
  return cropped.isSparse ? new BodyFinder(table, legend).find(false) : cropped
}

class BodyFinder {
  private readonly numbers: (number | undefined)[]
  /** By id: whether the text stands for no terrain. */
  private readonly isLabel: boolean[]
  private readonly notes: string[] = []
  private rows: TableRow[]

  constructor(
    private readonly table: Table,
    private readonly legend: Legend,
  ) {
    this.numbers = table.texts.map(numberOf)
    this.isLabel = table.texts.map(
      (text, id) => id !== EMPTY && this.numbers[id] === undefined && !Object.hasOwn(legend, text),
    )
    this.rows = table.rows
  }

  find(crops: boolean): TableBody {
    const headers = this.dropTitles(crops)
    if (this.rows.length === 0) return { rows: [], isSparse: false, notes: [] }
    this.dropHeaders(crops ? this.cropColumns(headers.at(-1)) : headers.at(-1))
    const isSparse = this.isSparse()
    // Even in a sparse sheet, a line without separators is no row.
    const kept = this.rows.filter((row) => isFilled(row) || (isSparse && row.ids.length > 1))
    if (kept.length < this.rows.length) this.notes.push('Empty rows within the matrix were left out.')
    return { rows: kept, isSparse, notes: this.notes }
  }

  /** Drops the rows of text above and below the map, and returns those above. */
  private dropTitles(crops: boolean): TableRow[] {
    const filled = this.rows.filter(isFilled)
    const width = filled.reduce((most, { ids }) => Math.max(most, ids.length), 0)
    const first = filled.findIndex((row) => !this.isTitle(row, width) && !this.isHeader(row))
    // With no row of values, all is kept, so that the first strange cell is named.
    const start = Math.max(first, 0)
    const end = first < 0 ? filled.length : filled.findLastIndex((row) => !this.isTitle(row, width)) + 1
    const dropped = [...filled.slice(0, start), ...filled.slice(end)]
    if (dropped.length > 0) {
      const count = dropped.length === 1 ? 'One row of text was' : `${dropped.length} rows of text were`
      const text = this.table.texts[dropped[0].ids.find((id) => id !== EMPTY) ?? EMPTY]
      this.notes.push(`${count} left out as titles or headers, starting with ${describe(text)}.`)
    }
    const isEmptyRow = (row: TableRow | undefined): boolean => row !== undefined && row.ids.length > 1 && !isFilled(row)
    let [top, bottom] = [this.rows.indexOf(filled[start]), this.rows.indexOf(filled[end - 1]) + 1]
    // Empty rows beside a title only set it off. As ground, they would open a way round the walls.
    const isUnderTitle = start > 0 && this.isTitle(filled[start - 1], width)
    const isOverFooter = end < filled.length
    const hasSpacer =
      (isUnderTitle && isEmptyRow(this.rows[top - 1])) || (isOverFooter && isEmptyRow(this.rows[bottom]))
    if (!crops && hasSpacer) this.notes.push('Empty rows between the matrix and a title were left out.')
    while (!crops && !isUnderTitle && isEmptyRow(this.rows[top - 1])) top--
    while (!crops && !isOverFooter && isEmptyRow(this.rows[bottom])) bottom++
    this.rows = this.rows.slice(top, bottom)
    return filled.slice(0, start).filter((row) => !this.isTitle(row, width))
  }

  private isTitle({ ids }: TableRow, width: number): boolean {
    const first = ids.find((id) => id !== EMPTY) ?? EMPTY
    // A single character is more likely a symbol that the legend lacks.
    const opensWithWord = this.isLabel[first] && this.table.texts[first].length > 1
    const isComment = ids[0] === first && /^(#\s*\p{L}|\/\/)/u.test(this.table.texts[first]) && this.isLabel[first]
    // A spreadsheet's error, such as #DIV/0! or #N/A, is a broken cell of the map and must be named, not dropped.
    if (!opensWithWord || SPREADSHEET_ERROR.test(this.table.texts[first])) return false
    return isComment || ids.filter((id) => id !== EMPTY).length <= Math.min(MOST_TITLE_CELLS, width - 1)
  }

  /** Labels differ from each other, which a row of some unknown symbol does not. */
  private isHeader({ ids }: TableRow): boolean {
    if (!ids.every((id) => id === EMPTY || this.isLabel[id])) return false
    const labels = ids.filter((id) => id !== EMPTY)
    return new Set(labels).size === labels.length || labels.every((id) => this.table.texts[id].length > 1)
  }

  /** Drops the columns at either side that are empty from top to bottom, and returns the header so cropped. */
  private cropColumns(header: TableRow | undefined): TableRow | undefined {
    let [left, right] = [Infinity, 0]
    for (const { ids } of [...(header ? [header] : []), ...this.rows].filter(isFilled)) {
      left = Math.min(
        left,
        ids.findIndex((id) => id !== EMPTY),
      )
      right = Math.max(right, ids.findLastIndex((id) => id !== EMPTY) + 1)
    }
    const crop = ({ ids, line }: TableRow): TableRow => ({ ids: ids.subarray(left, right), line })
    this.rows = this.rows.map(crop)
    return header && crop(header)
  }

  /** Drops a first row that numbers the columns, and a first column that numbers or names the rows. */
  private dropHeaders(header: TableRow | undefined): void {
    const filled = this.rows.filter(isFilled)
    const top = filled[0].ids
    const side = Uint16Array.from(filled, ({ ids }) => ids[0])
    const isCorner = (id: number): boolean => id === EMPTY || this.isLabel[id]
    const hasCorner =
      header === undefined && isCorner(top[0]) && this.counts(top.subarray(1)) && this.headsRows(side.subarray(1))
    const isUnderHeader = header !== undefined && isCorner(header.ids[0]) && header.ids.length === top.length
    const hasRow = hasCorner || (header === undefined && filled.length > 1 && this.isBareCount(top, 'row'))
    const rest = hasRow ? side.subarray(1) : side
    const hasColumn =
      hasCorner ||
      (isUnderHeader && (header.ids[0] === EMPTY || rest.length > 2) && this.headsRows(rest)) ||
      (top.length > 1 && ((rest.length > 1 && this.namesRows(rest)) || this.isBareCount(rest, 'column')))
    if (hasRow) {
      this.rows = this.rows.slice(this.rows.indexOf(filled[0]) + 1)
      this.notes.push('The first row numbers the columns, so it was left out.')
    }
    if (hasColumn) {
      this.rows = this.rows.map(({ ids, line }) => ({ ids: ids.subarray(1), line }))
      this.notes.push('The first column numbers or names the rows, so it was left out.')
    } else if (isUnderHeader && header.ids[0] === EMPTY) {
      this.notes.push('The first column has no heading, but was read as cells. If it names the rows, remove it.')
    }
  }

  private headsRows(ids: Uint16Array): boolean {
    return ids.length > 0 && (this.counts(ids) || this.namesRows(ids))
  }

  private namesRows(ids: Uint16Array): boolean {
    return ids.every((id) => this.isLabel[id]) && new Set(ids).size === ids.length
  }

  /** Whether the cells count up from 0 or 1. */
  private counts(ids: Uint16Array): boolean {
    const first = this.numbers[ids[0]]
    return (first === 0 || first === 1) && ids.every((id, at) => this.numbers[id] === first + at)
  }

  /** A count is a header if it is long, and its last number means nothing else. A doubtful one stays, with a note. */
  private isBareCount(ids: Uint16Array, what: 'row' | 'column'): boolean {
    const last = ids[ids.length - 1]
    if (ids.length < SHORTEST_BARE_COUNT - 1 || !this.counts(ids)) return false
    if (Object.hasOwn(this.legend, String(this.numbers[last]))) return false
    const isInMap = this.rows.slice(1).some((row) => row.ids.includes(last, 1))
    if (ids.length >= SHORTEST_BARE_COUNT && !isInMap) return true
    this.notes.push(`The first ${what} counts up, but was read as cells. If it is a header, remove it.`)
    return false
  }

  private isSparse(): boolean {
    if (Object.hasOwn(this.legend, '')) return true
    const isPresent = new Uint8Array(this.table.texts.length)
    for (const { ids } of this.rows.filter(isFilled)) for (let at = 0; at < ids.length; at++) isPresent[ids[at]] = 1
    const present = this.numbers.filter((_, id) => isPresent[id] && id !== EMPTY)
    return !present.includes(0) && (isPresent[EMPTY] === 1 || present.every((number) => number === 1))
  }
}

function isFilled({ ids }: TableRow): boolean {
  return ids.some((id) => id !== EMPTY)
}
