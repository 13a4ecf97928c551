import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { MAX_CELLS } from '../base/limits.js'

/** Walks the cells between two others (Bresenham, 1965). Halfway between two, it keeps to the one nearer to its start. */
export class BresenhamLine {
  x: number
  y: number
  private readonly columns: number
  private readonly rows: number
  private readonly columnStep: number
  private readonly rowStep: number
  private stepsLeft: number
  private drift: number

  constructor(x0: number, y0: number, x1: number, y1: number) {
    checkLine(x0, y0, x1, y1)
    this.x = +x0
    this.y = +y0
    this.columns = Math.abs(x1 - x0)
    this.rows = Math.abs(y1 - y0)
    this.columnStep = x1 - x0 > 0 ? 1 : -1
    this.rowStep = y1 - y0 > 0 ? 1 : -1
    this.stepsLeft = Math.max(this.columns, this.rows)
    this.drift = this.columns - this.rows
  }

  /** Moves to the next cell, if there is one. */
  advance(): boolean {
    if (this.stepsLeft-- <= 0) return false
    const twice = 2 * this.drift
    if (twice > -this.rows) {
      this.drift -= this.rows
      this.x += this.columnStep
    }
    if (twice < this.columns) {
      this.drift += this.columns
      this.y += this.rowStep
    }
    return true
  }
}

export function checkLine(x0: number, y0: number, x1: number, y1: number): void {
  const [columns, rows] = [Math.abs(x1 - x0), Math.abs(y1 - y0)]
  if (Number.isInteger(columns) && Number.isInteger(rows) && Math.max(columns, rows) <= MAX_CELLS) return
  const ends = `(${describe(x0)}, ${describe(y0)}) to (${describe(x1)}, ${describe(y1)})`
  throw new WayfolkError('invalid-point', `No line of cells leads from ${ends}. Give two cells of a grid.`)
}
