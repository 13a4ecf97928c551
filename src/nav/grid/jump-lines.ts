import { grown } from '../../base/arrays.js'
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

/** Two numbers for each of the three lines, two directions and two sets of lines in which a wall makes a stop. */
const SAVED_PER_CELL = 24

const block = /* @__PURE__ */ new Int32Array(32)

/** The packed rows and columns of a grid, in which a scan finds its next stop 32 cells at a time. */
export class JumpLines {
  readonly rows: BitLines
  readonly columns: BitLines
  private readonly view: DataView
  /** All stops, end to end: those of the rows forward and backward, and then those of the columns. */
  readonly #stops: Int32Array
  /** The index and the former value of each word that a mark changed, in order. */
  #saved = new Int32Array(0)
  #savedCount = 0

  constructor(
    private readonly source: FlaggedCells,
    private readonly stopRule: StopRule,
  ) {
    const { grid, cells } = source
    this.view = new DataView(cells.buffer, cells.byteOffset)
    const { length } = bitSet(grid.length)
    this.#stops = new Int32Array(4 * length)
    const stopsAt = (part: number): Int32Array => this.#stops.subarray(part * length, (part + 1) * length)
    const linesOf = (lineLength: number, part: number): BitLines => {
      const [open, odd] = [bitSet(grid.length), bitSet(grid.length)]
      return { lineLength, open, odd, forward: stopsAt(part), backward: stopsAt(part + 1) }
    }
    this.rows = linesOf(grid.stride, 0)
    this.columns = linesOf(grid.rows + 2, 2)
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

  /**
   * Makes cells stops, so that no scan needs to look out for them. With a `lead` they are walls, and scans in the lines
   * beside them stop that many cells past them. Call `unmark` before any other search runs.
   */
  mark(cells: readonly number[], lead?: number): void {
    const stops = this.#stops
    const [width, height, span] = [this.rows.lineLength, this.columns.lineLength, 8 * stops.length]
    const reach = lead === undefined ? 0 : 1
    let count = this.#savedCount
    const most = count + SAVED_PER_CELL * cells.length
    if (this.#saved.length < most) this.#saved = grown(this.#saved, most)
    const saved = this.#saved
    for (const cell of cells) {
      const row = (cell / width) | 0
      const inColumns = 2 * span + (cell - row * width) * height + row
      for (let side = 0 - reach; side <= reach; side++) {
        const past = side & (lead ?? 0)
        addStop(stops, cell + side * width + past, saved, count)
        addStop(stops, cell + side * width - past + span, saved, count + 2)
        addStop(stops, inColumns + side * height + past, saved, count + 4)
        addStop(stops, inColumns + side * height - past + span, saved, count + 6)
        count += 8
      }
    }
    this.#savedCount = count
  }

  /** Undoes all marks. */
  unmark(): void {
    const [stops, saved] = [this.#stops, this.#saved]
    for (let at = this.#savedCount - 2; at >= 0; at -= 2) stops[saved[at]] = saved[at + 1]
    this.#savedCount = 0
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
}

function addStop(stops: Int32Array, position: number, saved: Int32Array, at: number): void {
  saved[at] = position >> 5
  saved[at + 1] = stops[position >> 5]
  stops[position >> 5] |= 1 << position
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
