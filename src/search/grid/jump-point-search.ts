/**
 * Jump point search (Harabor and Grastien, 2011) with block scans and without intermediate jump points (2014).
 *
 * On ground of one cost, of all equally short routes it follows only the one that goes diagonally first, and so needs
 * nodes only where a wall ends. With four neighbors, vertical steps play the diagonal's part. It is exact.
 */
import { grown, IntList } from '../../base/arrays.js'
import { nextSetBit, previousSetBit } from '../../base/bits.js'
import { BucketQueue } from '../../base/bucket-queue.js'
import type { Pool } from '../../base/pool.js'
import type { GridShape } from '../../world/cell-grid.js'
import type { Search, SearchEventType, SearchState, Watcher } from '../search.js'
import { GOAL } from './cell-flags.js'
import { Goals } from './goals.js'
import type { JumpLines } from './jump-lines.js'
import {
  COLUMN_STEP,
  CUT_CORNERS,
  DIAGONAL,
  DIAGONAL_LENGTH,
  EAST,
  NO_DIRECTION,
  NORTH,
  ORTHOGONAL,
  ROW_STEP,
  SOUTH,
  type StepRule,
  WEST,
} from './steps.js'
import { successorTable } from './successors.js'

/** In cells. Narrow enough that few nodes are expanded twice. */
const BUCKET_WIDTH = 1 / 8

/** In cells. A sweep pauses once it has strayed this far from the goal, so that open maps are not scanned whole. */
const SWEEP_SLACK = 24

/** The fields of a node's record. */
const X = 0
const Y = 1
const PARENT = 2
/** The direction of the last step, or EXPANDED. */
const ARRIVAL = 3
const RECORD_SIZE = 4
const EXPANDED = -1

const NO_WORDS: Int32Array = new Int32Array(0)

/** Owns its working memory and serves one query after another. */
export class JumpPointSearch implements Search {
  expanded = 0
  private readonly stride: number
  private readonly height: number
  /** A cell's node, valid only if that node's record names the cell. So nothing is cleared between queries. */
  private readonly nodeOfCell: Int32Array
  private records = new Int32Array(256 * RECORD_SIZE)
  private costs = new Float64Array(256)
  private nodeCount = 0
  private readonly queue = new BucketQueue()
  private readonly waypoints = new IntList()

  private rule: StepRule = DIAGONAL
  private successors = successorTable(DIAGONAL)
  private cells: Uint8Array = new Uint8Array(0)
  private lines: JumpLines | undefined = undefined
  private eastStops = NO_WORDS
  private westStops = NO_WORDS
  private southStops = NO_WORDS
  private northStops = NO_WORDS
  private goals: Goals
  private watcher: Watcher | undefined = undefined
  /** The node being expanded. */
  private current = 0
  /** The cost of the cell that is being scanned from. As an argument it would be boxed on every call. */
  private cost = 0
  private bestGoal = -1
  private bestCost = Infinity

  constructor(
    shape: GridShape,
    private readonly pool: Pool<JumpPointSearch>,
  ) {
    this.stride = shape.stride
    this.height = shape.rows + 2
    this.nodeOfCell = new Int32Array(shape.length)
    this.goals = new Goals(shape, [], [], 0)
  }

  begin(cells: Uint8Array, lines: JumpLines, rule: StepRule, start: number, goals: Goals, watcher?: Watcher): this {
    this.watcher = watcher
    this.rule = rule
    this.successors = successorTable(rule)
    this.cells = cells
    this.lines = lines
    this.eastStops = lines.rows.forward
    this.westStops = lines.rows.backward
    this.southStops = lines.columns.forward
    this.northStops = lines.columns.backward
    this.goals = goals
    this.expanded = 0
    this.nodeCount = 0
    this.current = -1
    this.cost = 0
    this.bestGoal = -1
    this.bestCost = Infinity
    const y = (start / this.stride) | 0
    const x = start - y * this.stride
    this.queue.reset(BUCKET_WIDTH, goals.distanceFrom(x, y))
    this.reach(start, x, y, 0, NO_DIRECTION)
    if (goals.has(start)) {
      this.bestGoal = 0
      this.bestCost = 0
    }
    return this
  }

  advance(limit: number): SearchState {
    const lines = this.lines as JumpLines
    lines.markGoals(this.goals.cells)
    try {
      return this.expandUpTo(limit)
    } finally {
      lines.unmarkGoals(this.goals.cells)
    }
  }

  nodePath(): IntList {
    const { records, waypoints } = this
    waypoints.length = 0
    for (let node = this.bestGoal; node >= 0; node = records[node * RECORD_SIZE + PARENT]) {
      waypoints.push(this.cellOf(node))
    }
    waypoints.reverse()
    return waypoints
  }

  release(): void {
    this.watcher = undefined
    this.pool.give(this)
  }

  private expandUpTo(limit: number): SearchState {
    const { queue } = this
    for (let node = queue.pop(); node >= 0; node = queue.pop()) {
      const record = node * RECORD_SIZE
      const arrival = this.records[record + ARRIVAL]
      if (arrival === EXPANDED) continue
      const x = this.records[record + X]
      const y = this.records[record + Y]
      if (this.bestGoal >= 0) {
        if (queue.floor >= this.bestCost) break
        if (this.costs[node] + this.goals.distanceFrom(x, y) >= this.bestCost) continue
      }
      if (this.expanded >= limit) {
        queue.push(node, 0)
        return 'running'
      }
      this.expanded++
      this.records[record + ARRIVAL] = EXPANDED
      this.current = node
      if (this.watcher !== undefined) this.tell('expanded', node)
      this.expand(x, y, arrival)
    }
    return this.bestGoal >= 0 ? 'found' : 'exhausted'
  }

  private expand(x: number, y: number, arrival: number): void {
    const cell = y * this.stride + x
    const { cells, stride } = this
    const open =
      (cells[cell - stride] & 1) |
      ((cells[cell - stride + 1] & 1) << 1) |
      ((cells[cell + 1] & 1) << 2) |
      ((cells[cell + stride + 1] & 1) << 3) |
      ((cells[cell + stride] & 1) << 4) |
      ((cells[cell + stride - 1] & 1) << 5) |
      ((cells[cell - 1] & 1) << 6) |
      ((cells[cell - stride - 1] & 1) << 7)
    let directions = this.successors[(arrival << 8) | open]
    while (directions !== 0) {
      const direction = 31 - Math.clz32(directions)
      directions ^= 1 << direction
      this.cost = this.costs[this.current]
      if (direction & 1) this.sweepDiagonally(cell, x, y, direction)
      else if (direction & 2) this.scanRow(cell, x, y, direction)
      else if (this.rule === ORTHOGONAL) this.sweepVertically(cell, x, y, direction)
      else this.scanColumn(cell, x, y, direction)
    }
  }

  private scanRow(cell: number, x: number, y: number, direction: number): void {
    const stop = direction === EAST ? nextSetBit(this.eastStops, cell) : previousSetBit(this.westStops, cell)
    if (this.cells[stop] !== 0) this.reach(stop, x + stop - cell, y, Math.abs(stop - cell), direction)
  }

  private scanColumn(cell: number, x: number, y: number, direction: number): void {
    const position = x * this.height + y
    const rows =
      (direction === SOUTH ? nextSetBit(this.southStops, position) : previousSetBit(this.northStops, position)) -
      position
    const stop = cell + rows * this.stride
    if (this.cells[stop] !== 0) this.reach(stop, x, y + rows, Math.abs(rows), direction)
  }

  /** Walks a diagonal, and scans a row and a column from each of its cells. */
  private sweepDiagonally(cell: number, x: number, y: number, direction: number): void {
    const { cells, goals } = this
    const columnStep = COLUMN_STEP[direction]
    const rowStep = ROW_STEP[direction]
    const rowOffset = rowStep * this.stride
    const cutsCorners = this.rule === CUT_CORNERS
    const pauseAt = this.queue.floor + SWEEP_SLACK
    for (let steps = 1; ; steps++) {
      const beside = cells[cell + columnStep] & 1
      const below = cells[cell + rowOffset] & 1
      cell += columnStep + rowOffset
      if (cells[cell] === 0 || (cutsCorners ? beside | below : beside & below) === 0) return
      x += columnStep
      y += rowStep
      this.cost += DIAGONAL_LENGTH
      const mayTurn = (beside & below) === 0 || (cells[cell] & GOAL) !== 0
      if (mayTurn || ((steps & 7) === 0 && this.cost + goals.distanceFrom(x, y) > pauseAt)) break
      this.scanRow(cell, x, y, columnStep > 0 ? EAST : WEST)
      this.scanColumn(cell, x, y, rowStep > 0 ? SOUTH : NORTH)
    }
    this.reach(cell, x, y, 0, direction)
  }

  /** Walks a column, and scans the row both ways from each of its cells. */
  private sweepVertically(cell: number, x: number, y: number, direction: number): void {
    const { cells, goals } = this
    const rowStep = ROW_STEP[direction]
    const pauseAt = this.queue.floor + SWEEP_SLACK
    for (let steps = 1; ; steps++) {
      cell += rowStep * this.stride
      if (cells[cell] === 0) return
      y += rowStep
      this.cost += 1
      if (cells[cell] & GOAL || ((steps & 7) === 0 && this.cost + goals.distanceFrom(x, y) > pauseAt)) break
      this.scanRow(cell, x, y, EAST)
      this.scanRow(cell, x, y, WEST)
    }
    this.reach(cell, x, y, 0, direction)
  }

  /** Offers a cell that lies `run` straight steps beyond the one being scanned from. */
  private reach(cell: number, x: number, y: number, run: number, direction: number): void {
    const cost = this.cost + run
    const countBefore = this.nodeCount
    let node = this.nodeOfCell[cell]
    if (
      node < this.nodeCount &&
      this.records[node * RECORD_SIZE + X] === x &&
      this.records[node * RECORD_SIZE + Y] === y
    ) {
      if (cost >= this.costs[node]) return
    } else {
      node = this.nodeCount++
      if (node === this.costs.length) this.grow()
      this.nodeOfCell[cell] = node
    }
    const { records } = this
    const record = node * RECORD_SIZE
    records[record + X] = x
    records[record + Y] = y
    records[record + PARENT] = this.current
    records[record + ARRIVAL] = direction
    this.costs[node] = cost
    if (this.watcher !== undefined) this.tell(node < countBefore ? 'improved' : 'opened', node)
    if ((this.cells[cell] & GOAL) === 0) this.queue.push(node, cost + this.goals.distanceFrom(x, y))
    else if (cost < this.bestCost) {
      this.bestCost = cost
      this.bestGoal = node
    }
  }

  private tell(type: SearchEventType, node: number): void {
    const parent = this.records[node * RECORD_SIZE + PARENT]
    this.watcher?.note(type, this.cellOf(node), parent < 0 ? -1 : this.cellOf(parent), this.costs[node])
  }

  private cellOf(node: number): number {
    return this.records[node * RECORD_SIZE + Y] * this.stride + this.records[node * RECORD_SIZE + X]
  }

  private grow(): void {
    this.records = grown(this.records)
    this.costs = grown(this.costs)
  }
}
