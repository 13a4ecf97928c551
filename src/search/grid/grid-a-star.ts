/**
 * A* (Hart, Nilsson and Raphael, 1968) tuned for square grids whose costs vary. It is exact.
 *
 * Inside a patch of one terrain it tries only the directions that jump point search would, which is one or three of
 * the eight. Its queue is a ring of buckets, and stamps take the place of clearing.
 */
import { IntList } from '../../base/arrays.js'
import { BucketQueue } from '../../base/bucket-queue.js'
import type { Pool } from '../../base/pool.js'
import type { GridShape } from '../../world/cell-grid.js'
import type { CostRange } from '../query-filter.js'
import { COST_TOLERANCE, type Search, type SearchState, type Watcher } from '../search.js'
import { pathWithFewestTurns } from './fewest-turns.js'
import type { Goals } from './goals.js'
import type { LandmarkBound } from './landmarks.js'
import { type MoveMasks, PLAIN } from './move-masks.js'
import {
  COLUMN_STEP,
  CUT_CORNERS,
  DIAGONAL,
  DIAGONAL_LENGTH,
  NO_DIRECTION,
  naturalDirections,
  ORTHOGONAL,
  ROW_STEP,
} from './steps.js'

/** As a share of the cheapest step. Narrow enough that few nodes are expanded twice. */
const BUCKET_WIDTH = 1 / 8

/** A cell's mark holds the direction it was entered in, whether it was expanded, and the query's stamp. */
const ARRIVAL_MASK = 15
const EXPANDED = 16
const STAMP_STEP = 32
const LAST_STAMP = 2 ** 30 - STAMP_STEP

const NATURAL_DIRECTIONS = ([ORTHOGONAL, DIAGONAL, CUT_CORNERS] as const).map(naturalDirections)
const HALF_STEP = Float64Array.from({ length: 8 }, (_, direction) => (direction & 1 ? DIAGONAL_LENGTH : 1) / 2)
const CLEARLY_MORE = 1 + COST_TOLERANCE

/** Pruning relies on a detour costing more, which a step cheaper than this share of the route so far cannot show. */
const NEGLIGIBLE = 1000 * COST_TOLERANCE

export interface GridProblem {
  readonly moves: MoveMasks
  /** By terrain id. */
  readonly costs: Float64Array
  readonly range: CostRange
  readonly start: number
  /** Without goals, the search covers all that it can reach. */
  readonly goals: Goals | undefined
  /** What a cell of open distance is taken to cost: the lowest cost of any terrain. */
  readonly estimateScale: number
  readonly landmarks: LandmarkBound | undefined
  readonly fewestTurns: boolean
  readonly watcher?: Watcher
}

/** Owns its working memory and serves one query after another. */
export class GridAStar implements Search {
  expanded = 0
  private readonly costsSoFar: Float64Array
  private readonly marks: Int32Array
  private stamp = 0
  private readonly queue = new BucketQueue()
  private readonly waypoints = new IntList()
  private problem: GridProblem | undefined = undefined
  private reachedGoals: number[] = []
  /** No node whose estimated total is this or more needs expanding. */
  private bound = Infinity

  constructor(
    private readonly shape: GridShape,
    private readonly pool: Pool<GridAStar>,
  ) {
    this.costsSoFar = new Float64Array(shape.length)
    this.marks = new Int32Array(shape.length)
  }

  begin(problem: GridProblem): this {
    if (this.stamp === LAST_STAMP) {
      this.marks.fill(0)
      this.stamp = 0
    }
    this.stamp += STAMP_STEP
    this.problem = problem
    this.expanded = 0
    this.reachedGoals = []
    this.bound = Infinity
    this.costsSoFar[problem.start] = 0
    this.marks[problem.start] = this.stamp | NO_DIRECTION
    this.queue.reset(BUCKET_WIDTH * problem.range.lowestAboveZero, 0)
    this.queue.push(problem.start, 0)
    problem.watcher?.note('opened', problem.start, -1, 0)
    return this
  }

  advance(limit: number): SearchState {
    const { queue, marks, costsSoFar } = this
    const problem = this.problem as GridProblem
    const { goals } = problem
    const { stride } = this.shape
    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      if (marks[cell] & EXPANDED) continue
      const y = (cell / stride) | 0
      const x = cell - y * stride
      if (this.bound < Infinity) {
        if (queue.floor >= this.bound * CLEARLY_MORE) break
        if (costsSoFar[cell] + estimate(problem, cell, x, y) >= this.bound) continue
      }
      if (goals?.has(cell)) {
        this.arrive(cell, problem.fewestTurns)
        continue
      }
      if (this.expanded >= limit) {
        queue.push(cell, 0)
        return 'running'
      }
      this.expanded++
      this.expand(problem, cell, x, y)
    }
    return this.bound < Infinity ? 'found' : 'exhausted'
  }

  /** In cells, or `Infinity` if the search has not come there. */
  costTo(cell: number): number {
    return this.marks[cell] >= this.stamp ? this.costsSoFar[cell] : Infinity
  }

  nodePath(): IntList {
    const { waypoints, marks } = this
    const problem = this.problem as GridProblem
    waypoints.length = 0
    if (problem.fewestTurns) {
      const cheapest = this.reachedGoals.filter((goal) => this.costsSoFar[goal] < this.bound)
      pathWithFewestTurns(problem, (cell) => this.costTo(cell), cheapest, waypoints)
      return waypoints
    }
    let cell = this.reachedGoals.at(-1) as number
    for (; cell !== problem.start; cell -= problem.moves.offsets[marks[cell] & ARRIVAL_MASK]) waypoints.push(cell)
    waypoints.push(cell)
    waypoints.reverse()
    return waypoints
  }

  release(): void {
    this.problem = undefined
    this.pool.give(this)
  }

  /** To count turns, every cheapest route must be known, so nodes that tie with the goal are expanded too. */
  private arrive(goal: number, keepTies: boolean): void {
    const cost = this.costsSoFar[goal]
    this.marks[goal] |= EXPANDED
    this.reachedGoals.push(goal)
    const bound = keepTies ? cost * (1 + 100 * COST_TOLERANCE) + Number.MIN_VALUE : cost / CLEARLY_MORE
    this.bound = Math.min(this.bound, bound)
  }

  private expand(problem: GridProblem, cell: number, x: number, y: number): void {
    const { marks, costsSoFar, stamp } = this
    const { moves, costs, watcher } = problem
    const { terrain } = moves.room.grid
    const costHere = costs[terrain[cell]]
    const costSoFar = costsSoFar[cell]
    const mask = moves.at(cell)
    const mayPrune = mask & PLAIN && costHere > costSoFar * NEGLIGIBLE
    let directions = mayPrune ? NATURAL_DIRECTIONS[moves.rule][marks[cell] & ARRIVAL_MASK] : mask & 0xff
    marks[cell] |= EXPANDED
    watcher?.note(
      'expanded',
      cell,
      cell === problem.start ? -1 : cell - moves.offsets[marks[cell] & ARRIVAL_MASK],
      costSoFar,
    )
    while (directions !== 0) {
      const direction = 31 - Math.clz32(directions)
      directions ^= 1 << direction
      const next = cell + moves.offsets[direction]
      const cost = costSoFar + (costHere + costs[terrain[next]]) * HALF_STEP[direction]
      if (marks[next] >= stamp && cost * CLEARLY_MORE >= costsSoFar[next]) continue
      watcher?.note(marks[next] >= stamp ? 'improved' : 'opened', next, cell, cost)
      costsSoFar[next] = cost
      marks[next] = stamp | direction
      this.queue.push(next, cost + estimate(problem, next, x + COLUMN_STEP[direction], y + ROW_STEP[direction]))
    }
  }
}

function estimate({ goals, estimateScale, landmarks }: GridProblem, cell: number, x: number, y: number): number {
  if (goals === undefined) return 0
  const overOpenGround = estimateScale * goals.distanceFrom(x, y)
  return landmarks === undefined ? overOpenGround : landmarks.raise(cell, overOpenGround)
}
