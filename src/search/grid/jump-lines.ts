import type { CellBox } from '../../world/edit-log.js'
import { BitLines, beforeWallEnd, pastWallEnd } from './bit-lines.js'
import { GOAL } from './cell-flags.js'
import type { WalkableGrid } from './walkable-grid.js'

/** The packed rows and columns that jump point search scans. */
export class JumpLines {
  readonly rows: BitLines
  readonly columns: BitLines
  /** The words that `markGoals` changed, in order. */
  private readonly savedWords: number[] = []

  constructor(
    private readonly room: WalkableGrid,
    cutCorners: boolean,
  ) {
    const stopRule = cutCorners ? beforeWallEnd : pastWallEnd
    this.rows = new BitLines(room, 'rows', stopRule)
    this.columns = new BitLines(room, 'columns', stopRule)
  }

  repair(box: CellBox): void {
    this.rows.repair(box)
    this.columns.repair(box)
  }

  /** Makes the goals stops, so that no scan needs to look out for them. Undo it before any other search runs. */
  markGoals(goals: readonly number[]): void {
    for (const cell of goals) {
      this.room.cells[cell] |= GOAL
      this.addStop(this.rows, cell)
      this.addStop(this.columns, this.columnPosition(cell))
    }
  }

  unmarkGoals(goals: readonly number[]): void {
    for (let at = goals.length - 1; at >= 0; at--) {
      const cell = goals[at]
      this.room.cells[cell] &= ~GOAL
      this.removeStop(this.columns, this.columnPosition(cell))
      this.removeStop(this.rows, cell)
    }
  }

  private columnPosition(cell: number): number {
    const { stride } = this.room.grid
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
