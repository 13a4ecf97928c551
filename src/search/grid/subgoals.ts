/**
 * The subgoals of a grid (Uras, Koenig and Hernández, 2013): the cells at which a shortest route may have to bend round
 * a wall. Between two that see each other, with no other between them, the way is as short as over open ground.
 *
 * A route bends only round corners that it passes sideways, never round one that it meets head-on. So travel along
 * each of the two diagonals heeds only its own half of the subgoals, which leaves about a quarter of the edges.
 */
import { IntList } from '../../base/arrays.js'
import {
  bitCount,
  bitSet,
  hasBit,
  interleaveBits,
  lowestBit,
  nextSetBit,
  previousSetBit,
  wordAt,
} from '../../base/bits.js'
import type { ArcList } from '../hierarchy/adjacency.js'
import { BitLines, beforeWallEnd, type StopRule } from './bit-lines.js'
import type { StandingRoom } from './standing-room.js'
import { CUT_CORNERS, DIAGONAL_LENGTH, ORTHOGONAL, type StepRule } from './steps.js'

/** Travel that runs southeast or northwest, and northeast or southwest: the product of its column and row steps. */
const FALLING = 1
const RISING = -1

/** Open cells that have a wall's corner diagonally next to them, on a side that travel of this slope passes. */
function atCorner(slope: number): StopRule {
  return (open, position, lineLength) => {
    const cornerAt = (along: number, across: number): number =>
      wordAt(open, position + along) & wordAt(open, position + across) & ~wordAt(open, position + along + across)
    return cornerAt(1, -slope * lineLength) | cornerAt(-1, slope * lineLength)
  }
}

/** Open cells from which a diagonal step cuts a corner. */
const besideCorner: StopRule = (open, position, lineLength) => {
  let corners = 0
  for (const step of [1, -1]) {
    const ahead = wordAt(open, position + step)
    corners |= ahead & beforeWallEnd(open, position, lineLength, step)
    for (const side of [lineLength, -lineLength]) {
      corners |= ~ahead & wordAt(open, position + side) & wordAt(open, position + side + step)
    }
  }
  return corners
}

/** Is told of a subgoal that a scan found, and of its distance in cells. */
export interface SubgoalSink {
  found(subgoal: number, distance: number): void
}

/** The walls and the subgoals that travel of one slope heeds, packed by row and by column. */
interface Stops {
  readonly rows: Int32Array
  readonly columns: Int32Array
}

export class Subgoals {
  /** The cell of each subgoal. */
  readonly cells: Int32Array
  /** Its column and row, counting the border. */
  readonly xs: Int32Array
  readonly ys: Int32Array
  private readonly falling: Stops
  private readonly rising: Stops
  /** A bit for each cell that is a subgoal, and the number of subgoals before each word. */
  private readonly isSubgoal: Int32Array
  private readonly subgoalsBefore: Int32Array
  private readonly open: Uint8Array
  private readonly stride: number
  private readonly height: number

  constructor(
    room: StandingRoom,
    private readonly rule: StepRule,
  ) {
    const stopsOf = (stopRule: StopRule): Stops => ({
      rows: new BitLines(room, 'rows', stopRule).forward,
      columns: new BitLines(room, 'columns', stopRule).forward,
    })
    this.falling = stopsOf(rule === CUT_CORNERS ? besideCorner : atCorner(FALLING))
    this.rising = rule === CUT_CORNERS ? this.falling : stopsOf(atCorner(RISING))
    this.open = room.cells
    this.stride = room.grid.stride
    this.height = room.grid.rows + 2
    this.isSubgoal = bitSet(room.grid.length)
    this.subgoalsBefore = bitSet(room.grid.length)
    const cells = new IntList()
    for (let index = 0; index < this.isSubgoal.length; index++) {
      this.subgoalsBefore[index] = cells.length
      for (let word = this.falling.rows[index] | this.rising.rows[index]; word !== 0; word &= word - 1) {
        const cell = (index << 5) + lowestBit(word)
        if (cell >= this.open.length || this.open[cell] === 0) continue
        this.isSubgoal[index] |= 1 << cell
        cells.push(cell)
      }
    }
    this.cells = cells.view().slice()
    this.xs = this.cells.map((cell) => cell % this.stride)
    this.ys = this.cells.map((cell) => cell / this.stride)
  }

  /** The graph whose edges join the subgoals that see each other. */
  toGraph(): ArcList {
    const tails = new IntList()
    const heads = new IntList()
    const costs: number[] = []
    let tail = 0
    const sink: SubgoalSink = {
      found(head, distance) {
        if (head < tail) return
        tails.push(tail)
        heads.push(head)
        costs.push(distance)
      },
    }
    for (; tail < this.cells.length; tail++) {
      const cell = this.cells[tail]
      this.scanFrom(cell, hasBit(this.falling.rows, cell), hasBit(this.rising.rows, cell), sink)
    }
    return {
      nodeCount: tail,
      tails: tails.view(),
      heads: heads.view(),
      costs: Float64Array.from(costs),
      symmetric: true,
      localityOf: (subgoal) => interleaveBits(this.xs[subgoal] >> 2, this.ys[subgoal] >> 2),
    }
  }

  /** Reports the subgoals through which every shortest route from a cell can be led, unless it needs none. */
  connect(cell: number, sink: SubgoalSink): void {
    if (hasBit(this.isSubgoal, cell)) this.report(cell, 0, sink)
    this.scanFrom(cell, true, true, sink)
  }

  private scanFrom(cell: number, goesFalling: boolean, goesRising: boolean, sink: SubgoalSink): void {
    const { stride, falling, rising } = this
    const y = (cell / stride) | 0
    const position = (cell - y * stride) * this.height + y
    for (let step = 1; step >= -1; step -= 2) {
      const fallingRow = runFrom(falling.rows, cell, step)
      const risingRow = runFrom(rising.rows, cell, step)
      const fallingColumn = runFrom(falling.columns, position, step)
      const risingColumn = runFrom(rising.columns, position, -step)
      const alongRow = Math.min(fallingRow, risingRow)
      const alongColumn = Math.min(fallingColumn, runFrom(rising.columns, position, step))
      this.report(cell + alongRow * step, alongRow, sink)
      this.report(cell + alongColumn * step * stride, alongColumn, sink)
      if (this.rule === ORTHOGONAL) {
        if (goesFalling) this.sweepVertically(falling, cell, step, step, fallingRow - 1, sink)
        if (goesRising) this.sweepVertically(rising, cell, step, -step, risingRow - 1, sink)
      } else {
        if (goesFalling)
          this.sweepDiagonally(falling, cell, position, step, step, fallingRow - 1, fallingColumn - 1, sink)
        if (goesRising) this.sweepDiagonally(rising, cell, position, step, -step, risingRow - 1, risingColumn - 1, sink)
      }
    }
  }

  /** A scan reaches no farther than those before it: beyond lies what a route through an earlier subgoal serves. */
  private sweepDiagonally(
    { rows, columns }: Stops,
    cell: number,
    position: number,
    columnStep: number,
    rowStep: number,
    rowReach: number,
    columnReach: number,
    sink: SubgoalSink,
  ): void {
    const { open } = this
    const rowOffset = rowStep * this.stride
    const cutsCorners = this.rule === CUT_CORNERS
    for (let steps = 1; ; steps++) {
      const beside = open[cell + columnStep]
      const below = open[cell + rowOffset]
      if ((cutsCorners ? beside | below : beside & below) === 0) return
      cell += columnStep + rowOffset
      position += columnStep * this.height + rowStep
      if (hasBit(rows, cell)) {
        this.report(cell, steps * DIAGONAL_LENGTH, sink)
        return
      }
      const alongRow = runWithin(rows, cell, columnStep, rowReach)
      if (alongRow <= rowReach) {
        this.report(cell + alongRow * columnStep, steps * DIAGONAL_LENGTH + alongRow, sink)
        rowReach = alongRow - 1
      }
      const alongColumn = runWithin(columns, position, rowStep, columnReach)
      if (alongColumn <= columnReach) {
        this.report(cell + alongColumn * rowOffset, steps * DIAGONAL_LENGTH + alongColumn, sink)
        columnReach = alongColumn - 1
      }
    }
  }

  private sweepVertically(
    { rows }: Stops,
    cell: number,
    columnStep: number,
    rowStep: number,
    reach: number,
    sink: SubgoalSink,
  ): void {
    for (let steps = 1; reach > 0; steps++) {
      cell += rowStep * this.stride
      if (hasBit(rows, cell)) return
      const alongRow = runWithin(rows, cell, columnStep, reach)
      if (alongRow > reach) continue
      this.report(cell + alongRow * columnStep, steps + alongRow, sink)
      reach = alongRow - 1
    }
  }

  /** Reports the cell at which a scan stopped, unless it is a wall. */
  private report(cell: number, distance: number, sink: SubgoalSink): void {
    const word = this.isSubgoal[cell >> 5]
    if (word & (1 << cell)) sink.found(this.subgoalsBefore[cell >> 5] + bitCount(word & ~(-1 << cell)), distance)
  }
}

/** How many steps from a position the next stop is. */
function runFrom(stops: Int32Array, position: number, step: number): number {
  return step > 0 ? nextSetBit(stops, position) - position : position - previousSetBit(stops, position)
}

/** The same, but past `reach` steps it may give up and return any larger number. */
function runWithin(stops: Int32Array, position: number, step: number, reach: number): number {
  const first = position + step
  const lastIndex = (position + step * reach) >> 5
  let index = first >> 5
  if (step > 0) {
    let word = stops[index] & (-1 << first)
    while (word === 0 && index < lastIndex) word = stops[++index]
    return word === 0 ? reach + 1 : (index << 5) + lowestBit(word) - position
  }
  let word = stops[index] & ~(-2 << first)
  while (word === 0 && index > lastIndex) word = stops[--index]
  return word === 0 ? reach + 1 : position - (index << 5) - 31 + Math.clz32(word)
}
