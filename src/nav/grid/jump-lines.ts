import type { CellBox } from '../../world/cell-grid.js'
import type { FlaggedCells } from './bit-lines.js'
import { BitLines, beforeWallEnd, pastWallEnd } from './bit-lines.js'

/** The packed rows and columns that jump point search scans. */
export class JumpLines {
  readonly rows: BitLines
  readonly columns: BitLines
  /** The words that `markGoal` changed, in order. */
  private readonly savedWords: number[] = []

  constructor(
    private readonly source: FlaggedCells,
    cutCorners: boolean,
  ) {
    const stopRule = cutCorners ? beforeWallEnd : pastWallEnd
    this.rows = new BitLines(source, 'rows', stopRule)
    this.columns = new BitLines(source, 'columns', stopRule)
  }

  repair(box: CellBox): void {
    this.rows.repair(box)
    this.columns.repair(box)
  }

  /** Makes a goal a stop, so that no scan needs to look out for it. Undo it before any other search runs. */
  markGoal(cell: number): void {
    this.addStop(this.rows, cell)
    this.addStop(this.columns, this.columnPosition(cell))
  }

  /** The last marked goes first. */
  unmarkGoal(cell: number): void {
    this.removeStop(this.columns, this.columnPosition(cell))
    this.removeStop(this.rows, cell)
  }

  private columnPosition(cell: number): number {
    const { stride } = this.source.grid
    return (cell % stride) * this.columns.lineLength + ((cell / stride) | 0)
  }

  private addStop({ forward, backward }: BitLines, position: number): void {
    const index = position >> 5
    this.savedWords.push(forward[index], backward[index])
    forward[index] |= 1 << position
    backward[index] |= 1 << position
  }

  private removeStop({ forward, backward }: BitLines, position: number): void {
    backward[position >> 5] = this.savedWords.pop() as number
    forward[position >> 5] = this.savedWords.pop() as number
  }
}
