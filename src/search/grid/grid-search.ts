/**
 * A* (Hart, Nilsson and Raphael, 1968) on the cells and links of a `NavGraph`, on a ring of buckets. It is exact.
 *
 * This is the part that holds for any cell: the queue, the goals, the floors, and expanding a cell step by step.
 * `JumpPointSearch` adds the jumps across regular squares.
 */

import { IntList } from '../../base/arrays.js'
import { lowestBit } from '../../base/bits.js'
import { BucketQueue } from '../../base/bucket-queue.js'
import type { BlockedCells } from '../../nav/blocked-cells.js'
import { ComponentGraph } from '../../nav/component-graph.js'
import type { ExtraCost } from '../../nav/extra-cost.js'
import { GOAL, LINK_END } from '../../nav/grid/cell-flags.js'
import { placeOn } from '../../nav/grid/places.js'
import { SquareGrid } from '../../nav/grid/square-grid.js'
import { NO_DIRECTION } from '../../nav/grid/steps.js'
import type { WalkableGrid } from '../../nav/grid/walkable-grid.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { pathWithFewestTurns } from '../core/fewest-turns.js'
import type { GoalHeuristic } from '../core/goal-heuristic.js'
import type { LandmarkBounds } from '../core/landmarks.js'
import { NodeStore } from '../core/node-store.js'
import {
  CLEARLY_MORE,
  COST_TOLERANCE,
  type Search,
  type SearchEventType,
  type SearchState,
  type Watcher,
  type Zone,
} from '../core/search.js'

/** As a share of the cheapest step. Narrow enough that few nodes are expanded twice. */
const BUCKET_WIDTH = 1 / 8

/** An entry's mark holds the direction of the last step, whether it was expanded, and its floor. */
const ARRIVAL_MASK = 15
export const EXPANDED = 16
const LEVEL_SHIFT = 5

/** Labeling the components takes about as long as expanding one node in this many. */
const CELLS_PER_EXPANSION = 16
/** A search of this many nodes is over too soon to be worth cutting short. */
const FEWEST_DOUBTED = 4096

/** Costs are counted in cells of the first floor, so that a map's scale cannot change how ties fall. */
export interface GridProblem {
  readonly graph: NavGraph
  /** By terrain id. */
  readonly costs: Float64Array
  readonly start: number
  readonly goals: readonly number[]
  /** Goals that must be tested cell by cell. */
  readonly zones: readonly Pick<Zone, 'contains'>[]
  /** By floor. */
  readonly heuristics: readonly GoalHeuristic[]
  readonly landmarks: LandmarkBounds | undefined
  readonly fewestTurns: boolean
  readonly watcher: Watcher | undefined
  /** The cells to mask. */
  readonly blocked: BlockedCells | undefined
  /** With it, squares too are expanded step by step. */
  readonly extraCost: ExtraCost | undefined
}

/** Owns its working memory and serves one query after another. */
export abstract class GridSearch implements Search {
  expanded = 0
  protected readonly store = new NodeStore()
  protected readonly queue = new BucketQueue()
  protected problem!: GridProblem
  /** The floor at hand: its grid and first node, the size of its cells, and the estimate on it. */
  protected walkable!: WalkableGrid
  protected cells: Uint8Array = new Uint8Array(0)
  protected first = 0
  protected scale = 1
  protected heuristic!: GoalHeuristic
  /** The entry being expanded. */
  protected current = -1
  /** The cost that `reach` offers. As an argument it would be boxed on every call. */
  protected cost = 0
  #level = -1
  #isOnSquares = true
  #landmarks: LandmarkBounds | undefined
  #watcher: Watcher | undefined
  /** The entries of the goals reached, the cheapest last. */
  protected arrivals: number[] = []
  /** No node whose estimated total is this or more needs expanding. */
  protected bound = Infinity
  protected doubtAt = Infinity
  private readonly waypoints = new IntList()

  constructor(private readonly pool: { give(search: GridSearch): void }) {}

  /** Expands the current entry, which is a square. */
  protected abstract expandSquare(cell: number, arrival: number): void

  /** `expanded` is the work that the query has cost already. */
  begin(problem: GridProblem, expanded: number): this {
    const { graph, start } = problem
    this.problem = problem
    this.#watcher = problem.watcher
    this.#landmarks = problem.landmarks
    this.expanded = expanded
    this.arrivals = []
    this.bound = Infinity
    this.doubtAt =
      problem.zones.length > 0 ? Infinity : Math.max(FEWEST_DOUBTED, Math.ceil(graph.nodeCount / CELLS_PER_EXPANSION))
    this.current = -1
    this.#level = -1
    this.store.reset(graph.nodeCount)
    this.enter(graph.levelOf(start))
    const estimate = this.raise(this.#estimateAt(start - this.first), start - this.first)
    this.queue.reset(bucketWidthOf(graph), estimate < Infinity ? estimate : 0)
    this.cost = 0
    this.#land(start)
    if (problem.goals.includes(start)) this.#arrive(0)
    return this
  }

  advance(limit: number): SearchState {
    const { graph, start, goals, blocked } = this.problem
    // A search that goes on for long may be in vain, which the components can tell sooner.
    if (this.doubtAt < limit) {
      const state = this.advance(this.doubtAt)
      if (state !== 'running') return state
      this.doubtAt = Infinity
      graph.derived(ComponentGraph).settle()
      if (!goals.some((goal) => graph.derived(ComponentGraph).mayReach(start, goal))) return 'exhausted'
    }
    return blocked?.whileMasked(graph, () => this.#run(limit), true) ?? this.#run(limit)
  }

  #run(limit: number): SearchState {
    const { graph, goals } = this.problem
    const spots = goals.map(
      (goal) => [graph.gridAt(graph.levelOf(goal)), goal - graph.firstNodes[graph.levelOf(goal)]] as const,
    )
    for (const [walkable, cell] of spots) walkable.markGoal(cell)
    try {
      return this.#expandUpTo(limit)
    } finally {
      for (const [walkable, cell] of spots) walkable.unmarkGoal(cell)
    }
  }

  nodePath(): IntList {
    const { store, waypoints, problem } = this
    if (problem.fewestTurns) {
      const unit = unitOf(problem.graph)
      const cheapest = this.arrivals
        .filter((entry) => store.costs[entry] < this.bound)
        .map((entry) => store.nodes[entry])
      const costTo = (node: number): number => (store.find(node) < 0 ? Infinity : store.costs[store.find(node)] * unit)
      return pathWithFewestTurns(problem.graph, problem.start, cheapest, costTo, problem.extraCost)
    }
    waypoints.length = 0
    for (let entry = this.arrivals.at(-1) as number; entry >= 0; entry = store.parents[entry])
      waypoints.push(store.nodes[entry])
    waypoints.reverse()
    return waypoints
  }

  release(): void {
    // Small worlds share the pool, which must not keep them alive.
    this.problem = this.walkable = undefined as never
    this.#landmarks = this.#watcher = undefined
    this.pool.give(this)
  }

  protected enter(level: number): void {
    const { graph, heuristics } = this.problem
    this.#level = level
    this.walkable = graph.gridAt(level)
    this.cells = this.walkable.cells
    this.#isOnSquares = this.walkable instanceof SquareGrid && this.problem.extraCost === undefined
    this.first = graph.firstNodes[level]
    this.scale = scaleOf(graph, level)
    this.heuristic = heuristics[level]
  }

  /** Offers `cost` for a cell of the floor at hand. `x` and `y` are its place, if it is a square. */
  protected reach(cell: number, x: number, y: number, arrival: number): void {
    const { store, cost } = this
    let entry = store.find(this.first + cell)
    const isNew = entry < 0
    if (isNew) {
      entry = store.add(this.first + cell, -1, 0)
      const overOpenGround = this.#isOnSquares ? this.heuristic.estimateOnSquares(x, y) : this.#estimateAt(cell)
      store.estimates[entry] = this.raise(overOpenGround, cell)
    } else if (cost * CLEARLY_MORE >= store.costs[entry]) return
    store.costs[entry] = cost
    store.parents[entry] = this.current
    store.marks[entry] = arrival | (this.#level << LEVEL_SHIFT)
    if (this.#watcher !== undefined) this.#tell(isNew ? 'opened' : 'improved', entry)
    // An infinite estimate, which leads to no goal, is never below the bound.
    const total = cost + store.estimates[entry]
    if (this.cells[cell] & GOAL) this.#arrive(entry)
    else if (total < this.bound) this.queue.push(entry, total)
  }

  /** The best estimate for a cell, given that over open ground. */
  protected raise(estimate: number, cell: number): number {
    return this.#landmarks === undefined ? estimate : this.#landmarks.raise(estimate, this.first + cell)
  }

  #expandUpTo(limit: number): SearchState {
    const { queue, store } = this
    const { zones } = this.problem
    for (let entry = queue.pop(); entry >= 0; entry = queue.pop()) {
      if (store.marks[entry] & EXPANDED) continue
      if (this.bound < Infinity) {
        if (queue.floor >= this.bound) break
        if (store.costs[entry] + store.estimates[entry] >= this.bound) continue
      }
      if (zones.length > 0 && this.#isInZone(store.nodes[entry])) {
        this.#arrive(entry)
        continue
      }
      if (this.expanded >= limit) {
        queue.push(entry, 0)
        return 'running'
      }
      this.expanded++
      this.#expand(entry)
    }
    return this.arrivals.length > 0 ? 'found' : 'exhausted'
  }

  #isInZone(node: number): boolean {
    return this.problem.zones.some((zone) => zone.contains(node))
  }

  #expand(entry: number): void {
    const { store } = this
    store.marks[entry] |= EXPANDED
    this.current = entry
    if (this.#watcher !== undefined) this.#tell('expanded', entry)
    if (store.marks[entry] >> LEVEL_SHIFT !== this.#level) this.enter(store.marks[entry] >> LEVEL_SHIFT)
    const cell = store.nodes[entry] - this.first
    if (this.#isOnSquares) this.expandSquare(cell, store.marks[entry] & ARRIVAL_MASK)
    else this.#expandOnLattice(cell)
    if (this.cells[cell] & LINK_END) this.#takeLinks(entry)
  }

  #expandOnLattice(cell: number): void {
    const { walkable, scale } = this
    const { costs, extraCost } = this.problem
    const { terrain } = walkable.grid
    const offsets = walkable.offsetsFrom(cell)
    const costSoFar = this.store.costs[this.current]
    for (let moves = walkable.movesFrom(cell); moves !== 0; moves &= moves - 1) {
      const move = lowestBit(moves)
      const next = cell + offsets[move]
      this.cost = costSoFar + (costs[terrain[cell]] + costs[terrain[next]]) * walkable.halfLengths[move] * scale
      if (extraCost === undefined || this.#mayEnter(this.first + next)) this.reach(next, 0, 0, NO_DIRECTION)
    }
  }

  /** Adds a node's extra cost to `cost`, and says whether that leaves it open. */
  #mayEnter(node: number): boolean {
    this.cost += (this.problem.extraCost?.(node) ?? 0) / unitOf(this.problem.graph)
    return this.cost < Infinity
  }

  #estimateAt(cell: number): number {
    const { x, y, z } = placeOn(this.walkable.floor, cell)
    return this.heuristic.estimate(x, y, z)
  }

  #takeLinks(entry: number): void {
    const { graph } = this.problem
    for (const { to, cost } of graph.links.leaving.get(this.store.nodes[entry]) ?? []) {
      this.cost = this.store.costs[entry] + cost / unitOf(graph)
      if (graph.fits(to) && this.#mayEnter(to)) this.#land(to)
    }
  }

  /** Offers `cost` for a node on any floor, which is entered from no direction. */
  #land(node: number): void {
    const level = this.problem.graph.levelOf(node)
    if (level !== this.#level) this.enter(level)
    const cell = node - this.first
    const { grid } = this.walkable
    this.reach(cell, grid.columnOf(cell) + 1, grid.rowOf(cell) + 1, NO_DIRECTION)
  }

  /** To count turns, every cheapest route must be known, so nodes that tie with the goal are expanded too. */
  #arrive(entry: number): void {
    const cost = this.store.costs[entry]
    this.store.marks[entry] |= EXPANDED
    if (cost >= this.bound) return
    this.arrivals.push(entry)
    const bound = this.problem.fewestTurns ? cost * (1 + 100 * COST_TOLERANCE) + Number.MIN_VALUE : cost / CLEARLY_MORE
    this.bound = Math.min(this.bound, bound)
  }

  #tell(type: SearchEventType, entry: number): void {
    const { store } = this
    const parent = store.parents[entry]
    const cost = store.costs[entry] * unitOf(this.problem.graph)
    this.#watcher?.note(type, store.nodes[entry], parent < 0 ? -1 : store.nodes[parent], cost)
  }
}

export function bucketWidthOf(graph: NavGraph): number {
  let cheapest = Infinity
  graph.ranges.forEach(({ lowestAboveZero }, level) => {
    cheapest = Math.min(cheapest, lowestAboveZero * scaleOf(graph, level))
  })
  return BUCKET_WIDTH * cheapest
}

/** In world units: what the grid searches count costs in. */
export function unitOf({ state }: NavGraph): number {
  return state.floors[0].frame.cellSize
}

/** The size of a floor's cells in that unit. */
export function scaleOf(graph: NavGraph, level: number): number {
  return graph.state.floors[level].frame.cellSize / unitOf(graph)
}
