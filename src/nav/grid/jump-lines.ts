import { bitSet, lowBitsOfBytes, setBits, transpose, wordAt } from '../../base/bits.js'
import type { CellBox, GridShape } from '../../world/cell-grid.js'

/** Cells with their flags. */
export interface FlaggedCells {
  readonly grid: GridShape
  readonly cells: Uint8Array
}

/** Adds to the stops of the words from one index to another, for scans in both directions. */
export type StopRule = (lines: BitLines, first: number, last: number) => void

/** The rows of a grid, or its columns, packed one bit a cell and laid end to end. */
export interface BitLines {
  /** The number of positions in a line, border included. */
  readonly lineLength: number
  readonly open: Int32Array
  readonly odd: Int32Array
  /** Stops for scans toward higher and toward lower positions. Every closed or odd cell is one. */
  readonly forward: Int32Array
  readonly backward: Int32Array
}

const block = /* @__PURE__ */ new Int32Array(32)

/** The packed rows and columns of a grid, in which a scan finds its next stop 32 cells at a time. */
export class JumpLines {
  readonly rows: BitLines
  readonly columns: BitLines
  private readonly view: DataView
  /** The words that `markGoal` changed, in order. */
  readonly #savedWords: number[] = []

  constructor(
    private readonly source: FlaggedCells,
    private readonly stopRule: StopRule,
  ) {
    const { grid, cells } = source
    this.view = new DataView(cells.buffer, cells.byteOffset)
    const linesOf = (lineLength: number): BitLines => {
      const [open, odd, forward, backward] = Array.from({ length: 4 }, () => bitSet(grid.length))
      return { lineLength, open, odd, forward, backward }
    }
    this.rows = linesOf(grid.stride)
    this.columns = linesOf(grid.rows + 2)
    this.repair(grid.wholeBox())
  }

  repair(box: CellBox): void {
    const { rows, columns } = this
    const [left, top, right, bottom] = [box.left + 1, box.top + 1, box.right + 1, box.bottom + 1]
    forEachSpan(rows, top, bottom, left, right, (first, last) => this.#pack(first, last))
    for (let y = top; y <= bottom; y += 32) {
      for (let x = left; x <= right; x += 32) {
        const [width, height] = [Math.min(32, right - x + 1), Math.min(32, bottom - y + 1)]
        this.#copyToColumns(rows.open, columns.open, x, y, width, height)
        this.#copyToColumns(rows.odd, columns.odd, x, y, width, height)
      }
    }
    this.#markStops(rows, top - 1, bottom + 1, left - 1, right + 1)
    this.#markStops(columns, left - 1, right + 1, top - 1, bottom + 1)
  }

  /** Makes a goal a stop, so that no scan needs to look out for it. Undo it before any other search runs. */
  markGoal(cell: number): void {
    this.#addStop(this.rows, cell)
    this.#addStop(this.columns, this.#columnPosition(cell))
  }

  /** The last marked goes first. */
  unmarkGoal(cell: number): void {
    this.#removeStop(this.columns, this.#columnPosition(cell))
    this.#removeStop(this.rows, cell)
  }

  /** Packs the words from one index to another, four cells at a time. */
  #pack(first: number, last: number): void {
    const { open, odd } = this.rows
    const { view } = this
    const { length } = this.source.cells
    for (let index = first; index <= last; index++) {
      let openWord = 0
      let oddWord = 0
      // The last three cells are border.
      for (let bit = 0, cell = index << 5; bit < 32 && cell + 4 <= length; bit += 4, cell += 4) {
        const flags = view.getInt32(cell, true)
        openWord |= lowBitsOfBytes(flags) << bit
        oddWord |= lowBitsOfBytes(flags >> 1) << bit
      }
      open[index] = openWord
      odd[index] = oddWord
    }
  }

  #copyToColumns(from: Int32Array, to: Int32Array, x: number, y: number, width: number, height: number): void {
    let any = 0
    for (let row = 0; row < 32; row++) {
      block[row] = row < height ? wordAt(from, (y + row) * this.rows.lineLength + x) : 0
      any |= block[row]
    }
    if (any !== 0) transpose(block)
    for (let column = 0; column < width; column++)
      setBits(to, (x + column) * this.columns.lineLength + y, height, block[column])
  }

  #markStops(lines: BitLines, ...span: [number, number, number, number]): void {
    const { open, odd, forward, backward } = lines
    forEachSpan(lines, ...span, (first, last) => {
      for (let index = first; index <= last; index++) forward[index] = backward[index] = ~open[index] | odd[index]
      this.stopRule(lines, first, last)
    })
  }

  #columnPosition(cell: number): number {
    const { stride } = this.source.grid
    return (cell % stride) * this.columns.lineLength + ((cell / stride) | 0)
  }

  #addStop({ forward, backward }: BitLines, position: number): void {
    const index = position >> 5
    this.#savedWords.push(forward[index], backward[index])
    forward[index] |= 1 << position
    backward[index] |= 1 << position
  }

  #removeStop({ forward, backward }: BitLines, position: number): void {
    backward[position >> 5] = this.#savedWords.pop() as number
    forward[position >> 5] = this.#savedWords.pop() as number
  }
}

/** Visits the words that hold some places of some lines, as their first and last index. Whole lines make one span. */
function forEachSpan(
  { lineLength }: BitLines,
  firstLine: number,
  lastLine: number,
  first: number,
  last: number,
  visit: (first: number, last: number) => void,
): void {
  const count = last - first + 3 >= lineLength ? lastLine - firstLine + 1 : 1
  for (let line = firstLine; line <= lastLine; line += count)
    visit((line * lineLength + first) >> 5, ((line + count - 1) * lineLength + last) >> 5)
}

/**
 * Stops where a wall beside the line has just ended, since a route that may not cut corners can turn there. One that
 * cuts them turns a cell earlier.
 */
export function atWallEnds(cutsCorners: boolean): StopRule {
  return ({ open, forward, backward, lineLength }, first, last) => {
    for (let side = -lineLength; side <= lineLength; side += 2 * lineLength) {
      let before = wordAt(open, (first << 5) + side - 32)
      let beside = wordAt(open, (first << 5) + side)
      for (let index = first; index <= last; index++) {
        const after = wordAt(open, (index << 5) + side + 32)
        const lower = (beside << 1) | (before >>> 31)
        const higher = (beside >>> 1) | (after << 31)
        forward[index] |= cutsCorners ? higher & ~beside : beside & ~lower
        backward[index] |= cutsCorners ? lower & ~beside : beside & ~higher
        before = beside
        beside = after
      }
    }
  }
}
