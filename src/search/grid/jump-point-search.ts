/**
 * Jump point search (Harabor and Grastien, 2011) with block scans and without intermediate jump points (2014).
 *
 * Across regular squares, of all equally cheap routes it follows only the one that goes diagonally first, and so needs
 * nodes only where a wall ends. With four neighbors, vertical steps play the diagonal's part. A jump stops at an odd
 * cell, which is expanded step by step. Sweeps that leave a border side by side skip each other's scans, as in weighted
 * jump point search (Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, 2023). It is exact.
 */

import { lowestBit, nextSetBit, previousSetBit } from '../../base/bits.js'
import { GOAL, IRREGULAR, LINK_END, ODD, OPEN } from '../../nav/grid/cell-flags.js'
import { SquareGrid } from '../../nav/grid/square-grid.js'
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
  type StepRule,
  WEST,
} from '../../nav/grid/steps.js'
import { CLEARLY_MORE, NEGLIGIBLE } from '../core/search.js'
import { GridSearch } from './grid-search.js'
import { NOT_BEHIND, successorsAfter, successorTable } from './successors.js'

/** In cells. A sweep pauses once it has strayed this far from the goal, so that open maps are not scanned whole. */
const SWEEP_SLACK = 24

const NO_WORDS: Int32Array = new Int32Array(0)

export class JumpPointSearch extends GridSearch {
  // The floor at hand, if it is of squares.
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
  #isPacked = false
  /** Zones and ties are found only by visiting every cell. */
  #mayJump = true
  /** The cost of a step from the cell being expanded, and that of the cell being scanned from. */
  private rate = 1
  private scanCost = 0

  protected override enter(level: number): void {
    super.enter(level)
    const { walkable, problem } = this
    if (!(walkable instanceof SquareGrid)) return
    const { rows, columns } = walkable.jumpLines ?? {}
    this.terrain = walkable.grid.terrain
    this.prices = problem.costs
    this.offsets = walkable.offsets
    this.stride = walkable.grid.stride
    this.height = walkable.grid.rows + 2
    this.rule = walkable.rule
    this.successors = successorTable(walkable.rule)
    this.eastStops = rows?.forward ?? NO_WORDS
    this.westStops = rows?.backward ?? NO_WORDS
    this.southStops = columns?.forward ?? NO_WORDS
    this.northStops = columns?.backward ?? NO_WORDS
    this.#isPacked = rows !== undefined
    this.#mayJump = problem.zones.length === 0 && !problem.fewestTurns
  }

  protected expandSquare(cell: number, arrival: number): void {
    const { cells, stride } = this
    const y = (cell / stride) | 0
    const x = cell - y * stride
    const costSoFar = this.store.costs[this.current]
    this.rate = this.prices[this.terrain[cell]] * this.scale
    const open = openNeighbors(cells, cell, stride)
    const mayJump = this.#mayJump && this.rate > costSoFar * NEGLIGIBLE
    if (cells[cell] & ODD || !mayJump) {
      // A jump from a link's end could not be told from the link in the path.
      this.#leaveOdd(cell, x, y, this.#stepsWorthTrying(cell, arrival, open), mayJump && (cells[cell] & LINK_END) === 0)
      return
    }
    for (let left = this.successors[(arrival << 8) | open]; left !== 0; ) {
      const direction = 31 - Math.clz32(left)
      left ^= 1 << direction
      this.#jump(cell, x, y, direction, 0)
    }
  }

  /** A sweep leaves out the scans in the directions that are `shadowed`. */
  #jump(cell: number, x: number, y: number, direction: number, shadowed: number): void {
    this.scanCost = this.store.costs[this.current]
    if (direction & 1) this.#sweepDiagonally(cell, x, y, direction, shadowed)
    else if (direction & 2) this.#scanRow(cell, x, y, direction)
    else if (this.rule === ORTHOGONAL) this.#sweepVertically(cell, x, y, direction, shadowed)
    else this.#scanColumn(cell, x, y, direction)
  }

  /**
   * Jump point search's pruning needs one cost on a step and on the way round it. That holds where the cell before is
   * regular, and where it costs the same as this one and the cell after is regular.
   */
  #stepsWorthTrying(cell: number, arrival: number, open: number): number {
    const { cells, offsets, walkable, rate } = this
    const isIrregular = (cells[cell] & IRREGULAR) !== 0
    const moves = isIrregular ? walkable.movesFrom(cell) : passableDirections(this.rule, open)
    if (arrival === NO_DIRECTION || rate <= this.store.costs[this.current] * NEGLIGIBLE) return moves
    const before = cell - offsets[arrival]
    const onward = moves & (isIrregular ? ~directionBit(arrival + 4) : NOT_BEHIND[arrival])
    if (this.prices[this.terrain[before]] * this.scale !== rate) return onward
    let kept = isIrregular
      ? successorsAfter(this.rule, arrival, walkable.movesFrom(before))
      : this.successors[(arrival << 8) | open]
    if ((cells[cell] & ODD) === 0) return kept
    // Seen from a regular cell, only the steps ahead lead out of its neighborhood.
    const beyond = cells[before] & ODD || isIrregular ? 0xff : directionBit(arrival - 1) | directionBit(arrival + 1)
    for (let doubted = onward & beyond & ~kept; doubted !== 0; doubted &= doubted - 1) {
      if (cells[cell + offsets[lowestBit(doubted)]] & ODD) kept |= doubted & -doubted
    }
    return kept & onward
  }

  /** Steps onto odd neighbors, and jumps on across regular ones unless the cell beside has a better way there. */
  #leaveOdd(cell: number, x: number, y: number, moves: number, mayJump: boolean): void {
    const { cells, offsets, prices, terrain, rate, scale } = this
    const costSoFar = this.store.costs[this.current]
    for (let left = moves; left !== 0; ) {
      const direction = 31 - Math.clz32(left)
      left ^= 1 << direction
      const next = cell + offsets[direction]
      if (cells[next] !== OPEN || !mayJump) {
        this.cost = costSoFar + (rate + prices[terrain[next]] * scale) * HALF_LENGTHS[direction]
        this.reach(next, x + COLUMN_STEP[direction], y + ROW_STEP[direction], direction)
      } else if (!this.#isBeaten(cell, direction))
        this.#jump(cell, x, y, direction, this.#shadowedScans(cell, direction))
    }
  }

  #sweeps(direction: number): boolean {
    return this.rule === ORTHOGONAL ? (direction & 2) === 0 : (direction & 1) === 1
  }

  /** Whether a regular neighbor is cheaper to reach from a node beside the step to it. A tie goes against a sweep. */
  #isBeaten(cell: number, direction: number): boolean {
    const { store, offsets, rate } = this
    const isByDiagonal = (direction & 1) === 0 && this.rule !== ORTHOGONAL
    const own = store.costs[this.current] + 2 * HALF_LENGTHS[direction] * rate
    const limit =
      (this.#sweeps(direction) ? own * CLEARLY_MORE : own / CLEARLY_MORE) - (isByDiagonal ? Math.SQRT2 : 1) * rate
    for (let side = -1; side <= 1; side += 2) {
      const beside = cell + offsets[(direction + side) & 7]
      const rival = store.find(this.first + (isByDiagonal ? cell + offsets[(direction + 2 * side) & 7] : beside))
      if (rival >= 0 && store.costs[rival] < limit && this.cells[beside] !== 0) return true
    }
    return false
  }

  /**
   * For a sweep: the directions of scan in which a parallel sweep is ahead, since the cell beside this one is cheaper to
   * reach by another way. That stays so for as long as the parallel one is not blocked.
   */
  #shadowedScans(cell: number, direction: number): number {
    if (!this.#sweeps(direction)) return 0
    const { store } = this
    const limit = (store.costs[this.current] + this.rate) / CLEARLY_MORE
    let shadowed = 0
    for (let side = -1; side <= 1; side += 2) {
      const scan = (direction + (this.rule === ORTHOGONAL ? 2 : 1) * side) & 7
      const beside = cell + this.offsets[scan]
      const known = store.find(this.first + beside)
      if ((known >= 0 && store.costs[known] < limit) || (this.cells[beside] === OPEN && this.#isBeaten(cell, scan)))
        shadowed |= 1 << scan
    }
    return shadowed
  }

  #scanRow(cell: number, x: number, y: number, direction: number): void {
    let stop: number
    if (!this.#isPacked) stop = this.#walkToStop(cell, direction)
    else stop = direction === EAST ? nextSetBit(this.eastStops, cell) : previousSetBit(this.westStops, cell)
    if (this.cells[stop] === 0) return
    this.cost = this.scanCost + Math.abs(stop - cell) * this.rate
    this.reach(stop, x + stop - cell, y, direction)
  }

  #scanColumn(cell: number, x: number, y: number, direction: number): void {
    const position = x * this.height + y
    const rows = !this.#isPacked
      ? ((this.#walkToStop(cell, direction) - cell) / this.stride) | 0
      : (direction === SOUTH ? nextSetBit(this.southStops, position) : previousSetBit(this.northStops, position)) -
        position
    if (this.cells[cell + rows * this.stride] === 0) return
    this.cost = this.scanCost + Math.abs(rows) * this.rate
    this.reach(cell + rows * this.stride, x, y + rows, direction)
  }

  /** Finds the stop that the packed lines would, cell by cell. */
  #walkToStop(cell: number, direction: number): number {
    const { cells } = this
    const [step, side] = [this.offsets[direction], this.offsets[(direction + 2) & 7]]
    const lead = this.rule === CUT_CORNERS ? step : 0
    for (let stop = cell + step; ; stop += step) {
      if (cells[stop] !== OPEN) return stop
      const right = stop + lead + side
      const left = stop + lead - side
      if (((cells[right] & ~cells[right - step]) | (cells[left] & ~cells[left - step])) & OPEN) return stop
    }
  }

  /** Walks a diagonal, and scans a row and a column from each of its cells. */
  #sweepDiagonally(cell: number, x: number, y: number, direction: number, shadowed: number): void {
    const { cells } = this
    const columnStep = COLUMN_STEP[direction]
    const rowStep = ROW_STEP[direction]
    const rowOffset = rowStep * this.stride
    const alongRow = columnStep > 0 ? EAST : WEST
    const alongColumn = rowStep > 0 ? SOUTH : NORTH
    const cutsCorners = this.rule === CUT_CORNERS
    const stepCost = Math.SQRT2 * this.rate
    let skipped = shadowed
    for (let steps = 1; ; steps++) {
      const beside = cells[cell + columnStep] & OPEN
      const below = cells[cell + rowOffset] & OPEN
      cell += columnStep + rowOffset
      const flags = cells[cell]
      if (flags === 0 || (cutsCorners ? beside | below : beside & below) === 0) return
      x += columnStep
      y += rowStep
      this.scanCost += stepCost
      // It may turn here if it has cut a corner, or if the cell is odd or a goal.
      if ((beside & below) !== flags) break
      if (skipped !== 0) {
        if ((cells[cell + columnStep] & cells[cell + columnStep - rowOffset] & OPEN) === 0) skipped &= ~(1 << alongRow)
        if ((cells[cell + rowOffset] & cells[cell + rowOffset - columnStep] & OPEN) === 0)
          skipped &= ~(1 << alongColumn)
      } else if ((steps & 7) === 0 && this.#hasStrayed(cell, x, y)) break
      if ((skipped & (1 << alongRow)) === 0) this.#scanRow(cell, x, y, alongRow)
      if ((skipped & (1 << alongColumn)) === 0) this.#scanColumn(cell, x, y, alongColumn)
    }
    this.cost = this.scanCost
    this.reach(cell, x, y, direction)
  }

  /** Walks a column, and scans the row both ways from each of its cells. */
  #sweepVertically(cell: number, x: number, y: number, direction: number, shadowed: number): void {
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
      if ((steps & 7) === 0 && (skipsEast | skipsWest) === 0 && this.#hasStrayed(cell, x, y)) break
      if (skipsEast === 0) this.#scanRow(cell, x, y, EAST)
      if (skipsWest === 0) this.#scanRow(cell, x, y, WEST)
    }
    this.cost = this.scanCost
    this.reach(cell, x, y, direction)
  }

  #hasStrayed(cell: number, x: number, y: number): boolean {
    const estimate = this.raise(this.heuristic.estimateOnSquares(x, y), cell)
    return this.scanCost + estimate > this.queue.floor + SWEEP_SLACK * this.rate
  }
}
