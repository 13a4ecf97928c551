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
import { type FlaggedCells, JumpLines } from '../../nav/grid/jump-lines.js'
import { CUT_CORNERS, DIAGONAL_LENGTH, ORTHOGONAL, type StepRule } from '../../nav/grid/steps.js'
import type { ArcList } from '../hierarchy/adjacency.js'
import { type Stops, type Sweep, tabulateHops } from './sweeps.js'

/** Travel that runs southeast or northwest, and northeast or southwest: the product of its column and row steps. */
const FALLING = 1
const RISING = -1

/** Gives, for 32 cells from a position on, those that are subgoals if they are open. */
type CornerRule = (open: Int32Array, position: number, lineLength: number) => number

/** Open cells that have a wall's corner diagonally next to them, on a side that travel of this slope passes. */
function atCorner(slope: number): CornerRule {
  return (open, position, lineLength) => {
    const cornerAt = (along: number, across: number): number =>
      wordAt(open, position + along) & wordAt(open, position + across) & ~wordAt(open, position + along + across)
    return cornerAt(1, -slope * lineLength) | cornerAt(-1, slope * lineLength)
  }
}

/** Open cells from which a diagonal step cuts a corner. */
const besideCorner: CornerRule = (open, position, lineLength) => {
  let corners = 0
  for (const step of [1, -1]) {
    const ahead = wordAt(open, position + step)
    for (const side of [lineLength, -lineLength]) {
      corners |= (ahead ^ wordAt(open, position + side)) & wordAt(open, position + side + step)
    }
  }
  return corners
}

/** Is told of a subgoal that a scan found, and of its distance in cells. */
export interface SubgoalSink {
  found(subgoal: number, distance: number): void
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
  private readonly sweeps: Sweep[] = []
  readonly hops: Uint8Array
  /** For the cell being scanned from: the length of each sweep's first scan. */
  private readonly firstRuns = new Int32Array(8)
  private readonly stride: number
  private readonly height: number

  constructor(
    open: FlaggedCells,
    private readonly rule: StepRule,
    knownHops?: Uint8Array,
  ) {
    const stopsOf = (cornersAt: CornerRule): Stops => {
      const { rows, columns } = new JumpLines(open, (lines, first, last) => {
        for (let at = first; at <= last; at++) lines.forward[at] |= cornersAt(lines.open, at << 5, lines.lineLength)
      })
      return { rows: rows.forward.slice(), columns: columns.forward.slice() }
    }
    this.falling = stopsOf(rule === CUT_CORNERS ? besideCorner : atCorner(FALLING))
    this.rising = rule === CUT_CORNERS ? this.falling : stopsOf(atCorner(RISING))
    for (const scansRows of rule === ORTHOGONAL ? [true] : [true, false]) {
      for (const columnStep of [1, -1]) {
        for (const rowStep of [1, -1]) {
          const stops = columnStep * rowStep === FALLING ? this.falling : this.rising
          this.sweeps.push({ stops, columnStep, rowStep, scansRows })
        }
      }
    }
    this.hops = knownHops ?? tabulateHops(open, rule, this.sweeps)
    this.stride = open.grid.stride
    this.height = open.grid.rows + 2
    this.isSubgoal = bitSet(open.grid.length)
    this.subgoalsBefore = bitSet(open.grid.length)
    const cells = new IntList()
    for (let index = 0; index < this.isSubgoal.length; index++) {
      this.subgoalsBefore[index] = cells.length
      for (let word = this.falling.rows[index] | this.rising.rows[index]; word !== 0; word &= word - 1) {
        const cell = (index << 5) + lowestBit(word)
        if (cell >= open.cells.length || open.cells[cell] === 0) continue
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
    const { stride, falling, rising, sweeps, firstRuns: runs } = this
    const y = (cell / stride) | 0
    const position = (cell - y * stride) * this.height + y
    runs[0] = nextSetBit(falling.rows, cell) - cell
    runs[1] = nextSetBit(rising.rows, cell) - cell
    runs[2] = cell - previousSetBit(rising.rows, cell)
    runs[3] = cell - previousSetBit(falling.rows, cell)
    runs[4] = nextSetBit(falling.columns, position) - position
    runs[5] = position - previousSetBit(rising.columns, position)
    runs[6] = nextSetBit(rising.columns, position) - position
    runs[7] = position - previousSetBit(falling.columns, position)
    // Straight travel heeds both kinds of subgoal.
    this.reportRun(cell, 1, Math.min(runs[0], runs[1]), sink)
    this.reportRun(cell, -1, Math.min(runs[2], runs[3]), sink)
    this.reportRun(cell, stride, Math.min(runs[4], runs[6]), sink)
    this.reportRun(cell, -stride, Math.min(runs[5], runs[7]), sink)
    for (let slot = 0; slot < sweeps.length; slot++) {
      if (this.hops[cell * sweeps.length + slot] === 0) continue
      if (sweeps[slot].stops === falling ? goesFalling : goesRising) this.sweep(slot, cell, position, sink)
    }
  }

  private sweep(slot: number, origin: number, originPosition: number, sink: SubgoalSink): void {
    const { hops, sweeps, stride } = this
    const { stops, columnStep, rowStep, scansRows } = sweeps[slot]
    const sideways = this.rule === ORTHOGONAL ? 0 : columnStep
    const stepLength = this.rule === ORTHOGONAL ? 1 : DIAGONAL_LENGTH
    let shortestRun = this.firstRuns[slot]
    let cell = origin
    for (let steps = 0, hop = hops[cell * sweeps.length + slot]; hop !== 0; hop = hops[cell * sweeps.length + slot]) {
      steps += hop
      cell = origin + steps * (sideways + rowStep * stride)
      if (hasBit(stops.rows, cell)) {
        this.report(cell, steps * stepLength, sink)
        return
      }
      const run = scansRows
        ? runFrom(stops.rows, cell, columnStep)
        : runFrom(stops.columns, originPosition + steps * (sideways * this.height + rowStep), rowStep)
      if (run >= shortestRun) continue
      shortestRun = run
      this.report(cell + run * (scansRows ? columnStep : rowStep * stride), steps * stepLength + run, sink)
    }
  }

  private reportRun(cell: number, offset: number, run: number, sink: SubgoalSink): void {
    this.report(cell + run * offset, run, sink)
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
