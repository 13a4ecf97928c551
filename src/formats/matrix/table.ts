import { checkCellCount } from '../../base/limits.js'
import type { Input } from '../input.js'
import { plainTextOf } from './values.js'

/** The id of a cell with nothing in it. */
export const EMPTY = 0

/** Far more than a world has terrains, with room for a label on every row and column. */
const MOST_TEXTS = 1 << 16

export interface TableRow {
  /** For each cell, the position of its text in the table's `texts`. */
  ids: Uint16Array
  /** In the file, counted from 1. */
  line: number | undefined
}

/** The cells of a sheet as it was saved, titles and all. Each distinct text is kept once, so that it is judged once. */
export class Table {
  readonly rows: TableRow[] = []
  readonly texts: string[] = ['']
  private readonly ids = new Map<string, number>([['', EMPTY]])
  private cellCount = 0

  constructor(readonly input: Input) {}

  addRow(cells: readonly string[], line: number | undefined): void {
    this.cellCount += cells.length
    checkCellCount([this.cellCount], `${this.input.name}: The matrix`)
    const ids = new Uint16Array(cells.length)
    for (let column = 0; column < ids.length; column++) {
      ids[column] = this.ids.get(cells[column]) ?? this.addText(cells[column], line)
    }
    this.rows.push({ ids, line })
  }

  private addText(cell: string, line: number | undefined): number {
    if (this.ids.size >= MOST_TEXTS) {
      throw this.input.error('too-large', 'The matrix has too many different values. Round them to fewer.', line)
    }
    const text = plainTextOf(cell)
    const id = this.ids.get(text) ?? this.texts.push(text) - 1
    this.ids.set(text, id).set(cell, id)
    return id
  }
}
