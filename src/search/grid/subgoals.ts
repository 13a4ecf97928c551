/**
 * The subgoals of a grid (Uras, Koenig and Hernández, 2013): the cells at which a shortest route may have to bend round
 * a wall. Between two that see each other, with no other between them, the way is as short as over open ground.
 */
import { IntList } from '../../base/arrays.js'
import { lowestBit, nextSetBit, previousSetBit, wordAt } from '../../base/bits.js'
import type { ArcList } from '../hierarchy/adjacency.js'
import { BitLines, beforeWallEnd, pastWallEnd, type StopRule } from './bit-lines.js'
import type { StandingRoom } from './standing-room.js'
import { CUT_CORNERS, DIAGONAL_LENGTH, ORTHOGONAL, type StepRule } from './steps.js'

/** Open cells that have a wall's corner diagonally next to them. */
const atCorner: StopRule = (open, position, lineLength) =>
  (wordAt(open, position - 1) & pastWallEnd(open, position, lineLength, 1)) |
  (wordAt(open, position + 1) & pastWallEnd(open, position, lineLength, -1))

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

export class Subgoals {
  /** The cell of each subgoal. */
  readonly cells: Int32Array
  /** For each cell, its subgoal, or -1. */
  private readonly subgoalAt: Int32Array
  private readonly rowStops: Int32Array
  private readonly columnStops: Int32Array
  private readonly open: Uint8Array
  private readonly stride: number
  private readonly height: number

  constructor(
    room: StandingRoom,
    private readonly rule: StepRule,
  ) {
    const stopRule = rule === CUT_CORNERS ? besideCorner : atCorner
    this.rowStops = new BitLines(room, 'rows', stopRule).forward
    this.columnStops = new BitLines(room, 'columns', stopRule).forward
    this.open = room.cells
    this.stride = room.grid.stride
    this.height = room.grid.rows + 2
    this.subgoalAt = new Int32Array(room.grid.length).fill(-1)
    const cells = new IntList()
    this.rowStops.forEach((stops, index) => {
      for (let word = stops; word !== 0; word &= word - 1) {
        const cell = (index << 5) + lowestBit(word)
        if (cell >= this.open.length || this.open[cell] === 0) continue
        this.subgoalAt[cell] = cells.length
        cells.push(cell)
      }
    })
    this.cells = cells.view().slice()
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
    for (; tail < this.cells.length; tail++) this.scanFrom(this.cells[tail], sink)
    return {
      nodeCount: tail,
      tails: tails.view(),
      heads: heads.view(),
      costs: Float64Array.from(costs),
      symmetric: true,
    }
  }

  /** Reports the subgoals through which every shortest route from a cell can be led, unless it needs none. */
  connect(cell: number, sink: SubgoalSink): void {
    if (this.subgoalAt[cell] >= 0) sink.found(this.subgoalAt[cell], 0)
    else this.scanFrom(cell, sink)
  }

  private scanFrom(cell: number, sink: SubgoalSink): void {
    const { stride, height } = this
    const y = (cell / stride) | 0
    const position = (cell - y * stride) * height + y
    const east = this.scanRow(cell, 1, stride, 0, sink)
    const west = this.scanRow(cell, -1, stride, 0, sink)
    const south = this.scanColumn(cell, position, 1, height, 0, sink)
    const north = this.scanColumn(cell, position, -1, height, 0, sink)
    if (this.rule === ORTHOGONAL) {
      this.sweepVertically(cell, 1, south, east, west, sink)
      this.sweepVertically(cell, -1, north, east, west, sink)
      return
    }
    this.sweepDiagonally(cell, position, 1, 1, east, south, sink)
    this.sweepDiagonally(cell, position, 1, -1, east, north, sink)
    this.sweepDiagonally(cell, position, -1, 1, west, south, sink)
    this.sweepDiagonally(cell, position, -1, -1, west, north, sink)
  }

  /** A scan reaches no farther than those before it: beyond lies what a route through an earlier subgoal serves. */
  private sweepDiagonally(
    cell: number,
    position: number,
    columnStep: number,
    rowStep: number,
    rowReach: number,
    columnReach: number,
    sink: SubgoalSink,
  ): void {
    const { open, rowStops } = this
    const rowOffset = rowStep * this.stride
    const cutsCorners = this.rule === CUT_CORNERS
    for (let distance = DIAGONAL_LENGTH; ; distance += DIAGONAL_LENGTH) {
      const beside = open[cell + columnStep]
      const below = open[cell + rowOffset]
      if ((cutsCorners ? beside | below : beside & below) === 0) return
      cell += columnStep + rowOffset
      position += columnStep * this.height + rowStep
      if (rowStops[cell >> 5] & (1 << cell)) {
        if (open[cell] !== 0) sink.found(this.subgoalAt[cell], distance)
        return
      }
      if (rowReach > 0) rowReach = this.scanRow(cell, columnStep, rowReach, distance, sink)
      if (columnReach > 0) columnReach = this.scanColumn(cell, position, rowStep, columnReach, distance, sink)
    }
  }

  private sweepVertically(
    cell: number,
    step: number,
    rows: number,
    east: number,
    west: number,
    sink: SubgoalSink,
  ): void {
    for (let distance = 1; distance <= rows && east + west > 0; distance++) {
      cell += step * this.stride
      if (east > 0) east = this.scanRow(cell, 1, east, distance, sink)
      if (west > 0) west = this.scanRow(cell, -1, west, distance, sink)
    }
  }

  /** Looks `reach` cells along a row, and returns how many it passed before a wall or a subgoal. */
  private scanRow(cell: number, step: number, reach: number, distance: number, sink: SubgoalSink): number {
    const run = step > 0 ? nextSetBit(this.rowStops, cell) - cell : cell - previousSetBit(this.rowStops, cell)
    return run > reach ? reach : this.stopAt(cell + run * step, run, distance, sink)
  }

  private scanColumn(
    cell: number,
    position: number,
    step: number,
    reach: number,
    distance: number,
    sink: SubgoalSink,
  ): number {
    const { columnStops } = this
    const run =
      step > 0 ? nextSetBit(columnStops, position) - position : position - previousSetBit(columnStops, position)
    return run > reach ? reach : this.stopAt(cell + run * step * this.stride, run, distance, sink)
  }

  private stopAt(cell: number, run: number, distance: number, sink: SubgoalSink): number {
    if (this.open[cell] !== 0) sink.found(this.subgoalAt[cell], distance + run)
    return run - 1
  }
}
