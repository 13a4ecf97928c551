import { bitSet, wordAt } from '../../base/bits.js'
import type { CellBox, GridShape } from '../../world/cell-grid.js'
import { ODD, OPEN } from './cell-flags.js'

/** Cells with their flags, of which the lowest is set where a unit can stand. */
export interface FlaggedCells {
  readonly grid: GridShape
  readonly cells: Uint8Array
}

/** Gives, for 32 cells from a position on, those at which a scan must stop when it moves by `step` (1 or -1). */
export type StopRule = (open: Int32Array, position: number, lineLength: number, step: number) => number

/**
 * The rows of a grid, or its columns, packed one bit a cell and laid end to end, with the cells at which a
 * scan along them stops. A scan finds the next stop 32 cells at a time.
 */
export class BitLines {
  /** Stops for scans toward higher and toward lower positions. Every closed or odd cell is one. */
  readonly forward: Int32Array
  readonly backward: Int32Array
  /** The number of positions in a line, border included. */
  readonly lineLength: number
  private readonly open: Int32Array
  private readonly odd: Int32Array

  constructor(
    private readonly source: FlaggedCells,
    private readonly axis: 'rows' | 'columns',
    private readonly stopRule: StopRule,
  ) {
    const { grid } = source
    this.lineLength = axis === 'rows' ? grid.stride : grid.rows + 2
    this.open = bitSet(grid.length)
    this.odd = bitSet(grid.length)
    this.forward = bitSet(grid.length)
    this.backward = bitSet(grid.length)
    this.pack(grid.wholeBox())
    this.markStops(0, grid.length - 1)
  }

  repair(box: CellBox): void {
    this.pack(box)
    const [firstLine, lastLine, first, last] = this.linesOf(box)
    for (let line = firstLine - 1; line <= lastLine + 1; line++) {
      this.markStops(line * this.lineLength + first - 1, line * this.lineLength + last + 1)
    }
  }

  /** The box's first and last line, and its first and last place in a line. */
  private linesOf({ left, top, right, bottom }: CellBox): [number, number, number, number] {
    return this.axis === 'rows'
      ? [top + 1, bottom + 1, left + 1, right + 1]
      : [left + 1, right + 1, top + 1, bottom + 1]
  }

  private pack(box: CellBox): void {
    const { open, odd, lineLength } = this
    const { cells, grid } = this.source
    const [firstLine, lastLine, first, last] = this.linesOf(box)
    const along = this.axis === 'rows' ? 1 : grid.stride
    const across = this.axis === 'rows' ? grid.stride : 1
    for (let line = firstLine; line <= lastLine; line++) {
      let cell = line * across + first * along
      const end = line * lineLength + last + 1
      for (let position = line * lineLength + first; position < end; ) {
        const index = position >> 5
        const wordEnd = Math.min(end, (index + 1) << 5)
        const outside = ~((-1 >>> (32 - (wordEnd - position))) << position)
        let openWord = open[index] & outside
        let oddWord = odd[index] & outside
        for (; position < wordEnd; position++, cell += along) {
          const flags = cells[cell]
          openWord |= (flags & OPEN) << position
          if (flags & ODD) oddWord |= 1 << position
        }
        open[index] = openWord
        odd[index] = oddWord
      }
    }
  }

  private markStops(first: number, last: number): void {
    const { open, odd, lineLength, stopRule } = this
    for (let index = first >> 5; index <= last >> 5; index++) {
      this.forward[index] = ~open[index] | odd[index] | stopRule(open, index << 5, lineLength, 1)
      this.backward[index] = ~open[index] | odd[index] | stopRule(open, index << 5, lineLength, -1)
    }
  }
}

/** Stops where a wall beside the line has just ended: a route that may not cut corners can turn there. */
export const pastWallEnd: StopRule = (open, position, lineLength, step) =>
  (wordAt(open, position - lineLength) & ~wordAt(open, position - lineLength - step)) |
  (wordAt(open, position + lineLength) & ~wordAt(open, position + lineLength - step))

/** Stops where a wall beside the line is about to end: a route that cuts corners can turn there. */
export const beforeWallEnd: StopRule = (open, position, lineLength, step) =>
  pastWallEnd(open, position + step, lineLength, step)
