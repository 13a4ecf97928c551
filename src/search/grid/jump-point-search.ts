/**
 * Jump point search (Harabor and Grastien, 2011) with block scans and without intermediate jump points (2014).
 *
 * Across regular squares, of all equally cheap routes it follows only the one that goes diagonally first, and so needs
 * nodes only where a wall ends. With four neighbors, vertical steps play the diagonal's part. A jump stops at an odd
 * cell, which is expanded step by step. Sweeps that leave a border side by side skip each other's scans, as in weighted
 * jump point search (Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, 2023). It is exact.
 */

import { lowestBit, nextSetBit, previousSetBit } from '../../base/bits.js'
import { GOAL, IRREGULAR, ODD, OPEN } from '../../nav/grid/cell-flags.js'
import { SquareGrid } from '../../nav/grid/square-grid.js'
import type { StepRule } from '../../nav/grid/steps.js'
import {
  COLUMN_STEP,
  CUT_CORNERS,
  DIAGONAL,
  directionBit,
  EAST,
  HALF_LENGTHS,
  NO_DIRECTION,
  NORTH,
  ORTHOGONAL,
  openNeighbors,
  passableDirections,
  ROW_STEP,
  SOUTH,
  WEST,
} from '../../nav/grid/steps.js'
import { CLEARLY_MORE, NEGLIGIBLE } from '../core/search.js'
import { GridSearch } from './grid-search.js'
import { successorsAfter, successorTable } from './successors.js'

/** In cells. A sweep pauses once it has strayed this far from the goal, so that open maps are not scanned whole. */
const SWEEP_SLACK = 24

const NO_WORDS: Int32Array = new Int32Array(0)

export class JumpPointSearch extends GridSearch {
  // The floor at hand, if it is of squares.
  private squares!: SquareGrid
  private cells: Uint8Array = new Uint8Array(0)
  private terrain = this.cells
  private prices: Float64Array = HALF_LENGTHS
  private offsets = NO_WORDS
  private stride = 0
  private height = 0
  private rule: StepRule = DIAGONAL
  private successors = successorTable(DIAGONAL)
  private eastStops = NO_WORDS
  private westStops = NO_WORDS
  private southStops = NO_WORDS
  private northStops = NO_WORDS
  /** Zones and ties are found only by visiting every cell. */
  private mayJump = true
  /** The cost of a step from the cell being expanded, and that of the cell being scanned from. */
  private rate = 1
  private scanCost = 0

  protected override enter(level: number): void {
    super.enter(level)
    const { walkable, problem } = this
    if (!(walkable instanceof SquareGrid)) return
    const { rows, columns } = walkable.jumpLines
    this.squares = walkable
    this.cells = walkable.cells
    this.terrain = walkable.grid.terrain
    this.prices = problem.costs
    this.offsets = walkable.offsets
    this.stride = rows.lineLength
    this.height = columns.lineLength
    this.rule = walkable.rule
    this.successors = successorTable(walkable.rule)
    this.eastStops = rows.forward
    this.westStops = rows.backward
    this.southStops = columns.forward
    this.northStops = columns.backward
    this.mayJump = problem.zones.length === 0 && !problem.fewestTurns
  }

  protected expandSquare(cell: number, arrival: number): void {
    const { cells, stride } = this
    const y = (cell / stride) | 0
    const x = cell - y * stride
    const costSoFar = this.tree.costs[this.current]
    this.rate = this.prices[this.terrain[cell]] * this.scale
    const open = openNeighbors(cells, cell, stride)
    let directions = this.successors[(arrival << 8) | open]
    if (cells[cell] & ODD || !this.mayJump || this.rate <= costSoFar * NEGLIGIBLE) {
      this.step(cell, x, y, this.stepsWorthTrying(cell, arrival, open))
      return
    }
    const isFromOdd = arrival !== NO_DIRECTION && cells[cell - this.offsets[arrival]] & ODD
    const shadowed = isFromOdd ? this.shadowedScans(cell, arrival, open) : 0
    for (directions &= ~shadowed; directions !== 0; ) {
      const direction = 31 - Math.clz32(directions)
      directions ^= 1 << direction
      this.scanCost = costSoFar
      if (direction & 1) this.sweepDiagonally(cell, x, y, direction, direction === arrival ? shadowed : 0)
      else if (direction & 2) this.scanRow(cell, x, y, direction)
      else if (this.rule === ORTHOGONAL)
        this.sweepVertically(cell, x, y, direction, direction === arrival ? shadowed : 0)
      else this.scanColumn(cell, x, y, direction)
    }
  }

  /**
   * Jump point search's pruning needs one cost on a step and on the way round it. That holds where the cell before is
   * regular, and where it costs the same as this one and the cell after is regular.
   */
  private stepsWorthTrying(cell: number, arrival: number, open: number): number {
    const { cells, offsets, squares, rate } = this
    const isIrregular = (cells[cell] & IRREGULAR) !== 0
    const moves = isIrregular ? squares.movesFrom(cell) : passableDirections(this.rule, open)
    if (arrival === NO_DIRECTION || rate <= this.tree.costs[this.current] * NEGLIGIBLE) return moves
    const before = cell - offsets[arrival]
    const onward = moves & ~directionBit(arrival + 4)
    if (this.prices[this.terrain[before]] * this.scale !== rate) return onward
    let kept = isIrregular
      ? successorsAfter(this.rule, arrival, squares.movesFrom(before))
      : this.successors[(arrival << 8) | open]
    if ((cells[cell] & ODD) === 0) return kept
    // Seen from a regular cell, only the steps ahead lead out of its neighborhood.
    const beyond = cells[before] & ODD || isIrregular ? 0xff : directionBit(arrival - 1) | directionBit(arrival + 1)
    for (let doubted = onward & beyond & ~kept; doubted !== 0; doubted &= doubted - 1) {
      if (cells[cell + offsets[lowestBit(doubted)]] & ODD) kept |= doubted & -doubted
    }
    return kept & onward
  }

  private step(cell: number, x: number, y: number, moves: number): void {
    const { offsets, prices, terrain, rate, scale } = this
    const costSoFar = this.tree.costs[this.current]
    for (let left = moves; left !== 0; ) {
      const direction = 31 - Math.clz32(left)
      left ^= 1 << direction
      const next = cell + offsets[direction]
      this.cost = costSoFar + (rate + prices[terrain[next]] * scale) * HALF_LENGTHS[direction]
      this.reach(next, x + COLUMN_STEP[direction], y + ROW_STEP[direction], direction)
    }
  }

  /**
   * For a cell on a sweep: the scans to its sides that a parallel sweep reaches more cheaply. That stays so for as long
   * as the parallel one is not blocked.
   */
  private shadowedScans(cell: number, arrival: number, open: number): number {
    const { tree, rate } = this
    const turn = this.rule === ORTHOGONAL ? 2 : 1
    if (this.rule === ORTHOGONAL ? arrival & 2 : ~arrival & 1) return 0
    const sweepStep = 2 * HALF_LENGTHS[arrival] * rate
    let shadowed = 0
    for (let side = -1; side <= 1; side += 2) {
      const rival = tree.find(this.first + cell + this.offsets[(arrival + 3 * side) & 7])
      if (rival < 0 || (open & directionBit(arrival + 2 * side)) === 0) continue
      if ((tree.costs[rival] + sweepStep) * CLEARLY_MORE < tree.costs[this.current] + rate)
        shadowed |= directionBit(arrival + turn * side)
    }
    return shadowed & open
  }

  private scanRow(cell: number, x: number, y: number, direction: number): void {
    const stop = direction === EAST ? nextSetBit(this.eastStops, cell) : previousSetBit(this.westStops, cell)
    if (this.cells[stop] === 0) return
    this.cost = this.scanCost + Math.abs(stop - cell) * this.rate
    this.reach(stop, x + stop - cell, y, direction)
  }

  private scanColumn(cell: number, x: number, y: number, direction: number): void {
    const position = x * this.height + y
    const rows =
      (direction === SOUTH ? nextSetBit(this.southStops, position) : previousSetBit(this.northStops, position)) -
      position
    const stop = cell + rows * this.stride
    if (this.cells[stop] === 0) return
    this.cost = this.scanCost + Math.abs(rows) * this.rate
    this.reach(stop, x, y + rows, direction)
  }

  /** Walks a diagonal, and scans a row and a column from each of its cells. */
  private sweepDiagonally(cell: number, x: number, y: number, direction: number, shadowed: number): void {
    const { cells } = this
    const columnStep = COLUMN_STEP[direction]
    const rowStep = ROW_STEP[direction]
    const rowOffset = rowStep * this.stride
    const alongRow = columnStep > 0 ? EAST : WEST
    const alongColumn = rowStep > 0 ? SOUTH : NORTH
    const cutsCorners = this.rule === CUT_CORNERS
    let skipsRow = shadowed & (1 << alongRow) && OPEN
    let skipsColumn = shadowed & (1 << alongColumn) && OPEN
    for (let steps = 1; ; steps++) {
      const beside = cells[cell + columnStep] & OPEN
      const below = cells[cell + rowOffset] & OPEN
      cell += columnStep + rowOffset
      if (cells[cell] === 0 || (cutsCorners ? beside | below : beside & below) === 0) return
      x += columnStep
      y += rowStep
      this.scanCost += Math.SQRT2 * this.rate
      if ((beside & below) === 0 || cells[cell] & (ODD | GOAL)) break
      if (skipsRow !== 0) skipsRow = cells[cell + columnStep] & cells[cell + columnStep - rowOffset] & OPEN
      if (skipsColumn !== 0) skipsColumn = cells[cell + rowOffset] & cells[cell + rowOffset - columnStep] & OPEN
      if ((steps & 7) === 0 && (skipsRow | skipsColumn) === 0 && this.hasStrayed(cell, x, y)) break
      if (skipsRow === 0) this.scanRow(cell, x, y, alongRow)
      if (skipsColumn === 0) this.scanColumn(cell, x, y, alongColumn)
    }
    this.cost = this.scanCost
    this.reach(cell, x, y, direction)
  }

  /** Walks a column, and scans the row both ways from each of its cells. */
  private sweepVertically(cell: number, x: number, y: number, direction: number, shadowed: number): void {
    const { cells } = this
    const rowStep = ROW_STEP[direction]
    let skipsEast = shadowed & (1 << EAST) && OPEN
    let skipsWest = shadowed & (1 << WEST) && OPEN
    for (let steps = 1; ; steps++) {
      cell += rowStep * this.stride
      if (cells[cell] === 0) return
      y += rowStep
      this.scanCost += this.rate
      if (cells[cell] & (ODD | GOAL)) break
      skipsEast &= cells[cell + 1]
      skipsWest &= cells[cell - 1]
      if ((steps & 7) === 0 && (skipsEast | skipsWest) === 0 && this.hasStrayed(cell, x, y)) break
      if (skipsEast === 0) this.scanRow(cell, x, y, EAST)
      if (skipsWest === 0) this.scanRow(cell, x, y, WEST)
    }
    this.cost = this.scanCost
    this.reach(cell, x, y, direction)
  }

  private hasStrayed(cell: number, x: number, y: number): boolean {
    const estimate = this.raise(this.heuristic.estimateOnSquares(x, y), cell)
    return this.scanCost + estimate > this.queue.floor + SWEEP_SLACK * this.rate
  }

  /** Offers `cost` for a cell. */
  private reach(cell: number, x: number, y: number, direction: number): void {
    const entry = this.improve(cell, direction)
    if (entry < 0) return
    const { estimates } = this.tree
    if (estimates[entry] < 0) estimates[entry] = this.raise(this.heuristic.estimateOnSquares(x, y), cell)
    this.enqueue(entry, cell)
  }
}
