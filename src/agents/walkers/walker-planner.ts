/**
 * Gives each walker a table of costs to head by, within a budget for each step. A walker keeps the table that it has
 * until its turn comes. That is safe, because its moves are chosen among the steps of the world as it is.
 */
import { getOrAdd } from '../../base/maps.js'
import { bookmarkOf, type NavBookmark, touchedSince } from '../../nav/bookmark.js'
import { ComponentGraph } from '../../nav/component-graph.js'
import { SquareGrid } from '../../nav/grid/square-grid.js'
import type { CellGraph } from '../cell-graph.js'
import type { Goal } from '../goal.js'
import { Destination } from './destination.js'
import { findDetour } from './detours.js'
import type { DistanceTable } from './distance-table.js'
import { JobQueue, type WalkerJob } from './job-queue.js'
import { Legs } from './legs.js'
import type { Occupancy } from './occupancy.js'
import type { Walker } from './walker.js'

/** In nodes expanded: what a second of the walkers' time allows. At 60 steps a second, that is 1 or 2 ms of each. */
const WORK_PER_SECOND = 180_000
/** In seconds. A shorter step has the budget of this one, so that orders are taken in a pause too. */
const SHORTEST_STEP = 1 / 60
/** Each move that a step asks for adds about twice what its legs cost, so that planning keeps up at any speed. */
const WORK_PER_MOVE = 64
/** Beginning a job takes about as long as expanding this many nodes. */
const WORK_PER_JOB = 32
/** In nodes expanded: how often a search can pause. */
const SLICE = 256
/** Of a budget: what each kind of upkeep keeps from new orders, so that a chase cannot bring others to a halt. */
const UPKEEP_SHARE = 1 / 8
/** The walkers of one goal share a table of the whole way if the map has no more than this many cells for each. */
const CELLS_PER_USER = 4096
/** Past this many edited cells, looking for them in each walker's way takes longer than it saves. */
const MOST_TOUCHED = 4096

export class WalkerPlanner {
  /** Those whose state must be worked out before the next tick. */
  readonly unreviewed = new Set<Walker>()
  private readonly destinations = new Map<string, Destination<Walker>>()
  private readonly orders = new JobQueue((walker) => this.plan(walker, false))
  private readonly nextLegs = new JobQueue((walker) => void this.takeNextLeg(walker))
  private readonly repairs = new JobQueue((walker) => this.plan(walker, true))
  private readonly detours = new JobQueue((walker) => findDetour(walker, this.cellGraph, this.occupancy))
  /** The most urgent first. */
  private readonly queues = [this.orders, this.nextLegs, this.repairs, this.detours]
  private bookmark: NavBookmark
  /** The count of work at which this step's budget is spent. */
  private limit = 0

  constructor(
    private readonly cellGraph: CellGraph,
    private readonly occupancy: Occupancy,
  ) {
    this.bookmark = bookmarkOf(cellGraph.graph)
    // A goal in another component is then known without a search.
    cellGraph.nodeQuery.settle()
    // The first search on a floor would pack its lines, in the middle of some step.
    for (const grid of cellGraph.graph.allGrids()) if (grid instanceof SquareGrid) void grid.jumpLines
  }

  /** Returns whether the goal is another than before. */
  setGoal(walker: Walker, goal: Goal | undefined): boolean {
    const before = walker.goal
    walker.goal = goal && this.destinationOf(goal)
    if (walker.goal === before) return false
    if (before?.users.delete(walker) && before.users.size === 0) this.destinations.delete(before.key)
    if (walker.goal === undefined) this.reset(walker)
    else {
      walker.goal.users.add(walker)
      this.repairs.drop(walker)
      // A search for its last goal goes on, or one who chases would never see the end of any.
      this.orders.waiting.add(walker)
    }
    return true
  }

  /** For a walker that was put somewhere else. */
  startOver(walker: Walker): void {
    walker.previous = walker.node
    walker.detour = undefined
    walker.directions?.visit(walker.node)
    this.reset(walker)
    if (walker.goal !== undefined) this.orders.waiting.add(walker)
    this.unreviewed.add(walker)
  }

  /** For a walker on its goal. All that it still needs is the way back after giving way. */
  arrive(walker: Walker, goal: Destination): void {
    if (walker.state === 'arrived' && walker.table?.goals === goal.cells) return
    if (!walker.hasArrivedOnce && goal.users.size === 1) goal.forgetCosts()
    this.reset(walker)
    walker.table = goal.table
    if (walker.table.isStale) this.repairs.waiting.add(walker)
  }

  /** For a walker that has moved. */
  follow(walker: Walker): void {
    const { legs, table, node } = walker
    if (table === undefined) return
    const cost = table.costAt(node)
    // On a detour, it can be pushed to where its table knows no way.
    if (cost === Infinity) this.repair(walker)
    else if (legs !== undefined && cost <= legs.dueAt) this.nextLegs.waiting.add(walker)
  }

  requestDetour(walker: Walker): void {
    this.detours.waiting.add(walker)
  }

  isPlanning(walker: Walker): boolean {
    return this.orders.has(walker) || this.repairs.has(walker)
  }

  /** Queues those whose way was edited, and those without a way. */
  takeEdits(walkers: readonly Walker[]): void {
    const { graph } = this.cellGraph
    const { bookmark } = this
    if (bookmark.version === graph.version) return
    this.bookmark = bookmarkOf(graph)
    const touched = touchedSince(graph, bookmark, MOST_TOUCHED)
    const nodes = touched && [...touched]
    const isTouched = testFor(touched)
    const moved = new Set([...this.destinations.values()].filter((goal) => goal.takeEdits(bookmark.version, nodes)))
    for (const walker of walkers) {
      const { goal, table, legs, trail } = walker
      trail?.takeEdits()
      if (trail !== undefined || (goal !== undefined && moved.has(goal))) this.unreviewed.add(walker)
      if (goal === undefined || this.isPlanning(walker)) continue
      if (table?.goals !== goal.cells) table?.takeEdits(nodes)
      if (table === undefined || table.isStale || moved.has(goal) || legs?.someAhead(isTouched))
        this.repairs.waiting.add(walker)
    }
  }

  /** Sets the budget of a step. */
  grant(seconds: number, walkers: readonly Walker[]): void {
    const moves = walkers.reduce(
      (sum, { legs, speed }) => (legs !== undefined && legs.dueAt >= 0 ? sum + speed * seconds : sum),
      0,
    )
    this.limit = this.cellGraph.work + WORK_PER_SECOND * Math.max(seconds, SHORTEST_STEP) + WORK_PER_MOVE * moves
  }

  /** Serves the queues with what is left of the budget. */
  work(): void {
    const { cellGraph, queues, limit } = this
    const reserve = UPKEEP_SHARE * Math.max(0, limit - cellGraph.work)
    for (const [at, queue] of queues.entries()) {
      const until = Math.max(limit - reserve * (queues.length - 1 - at), Math.min(limit, cellGraph.work + reserve))
      queue.runWhile(() => cellGraph.work < until)
    }
    for (const queue of queues) queue.runWhile(() => cellGraph.work < limit)
  }

  private destinationOf(goal: Goal): Destination<Walker> {
    const { cellGraph, destinations } = this
    const key = goal.within === 0 ? goal.points.map((point) => cellGraph.graph.nodeAt(point)).join() : goal.key
    return getOrAdd(destinations, key, () => new Destination(cellGraph, goal, key))
  }

  private reset(walker: Walker): void {
    for (const queue of this.queues) queue.drop(walker)
    walker.table = walker.legs = undefined
  }

  private plan(walker: Walker, isRepair: boolean): WalkerJob | undefined {
    const goal = walker.goal as Destination<Walker>
    if (!this.mayReach(walker.node, goal)) return void this.adopt(walker, goal, undefined)
    if (goal.cells.has(walker.node) || this.cellGraph.graph.nodeCount <= CELLS_PER_USER * goal.users.size)
      return this.fillTable(walker, goal, isRepair ? goal.freshTable() : goal.table)
    return this.searchRoute(walker, goal)
  }

  /** A new table serves all its users in one job. If each had its turn, each might find the table out of date again. */
  private *fillTable(first: Walker, goal: Destination<Walker>, table: DistanceTable): WalkerJob {
    const isForAll = goal.filledTable !== table && this.cellGraph.graph.nodeCount <= CELLS_PER_USER * goal.users.size
    if (isForAll) goal.filledTable = table
    for (const walker of isForAll ? [...goal.users] : [first]) {
      const isWanted = (): boolean => walker.goal === goal || this.orders.waiting.has(walker)
      const mayReach = isWanted() && this.mayReach(walker.node, goal)
      while (mayReach && !table.goals.has(walker.node) && !table.settle(walker.node, SLICE)) yield
      if (!isWanted()) continue
      if (!mayReach || table.costAt(walker.node) === Infinity) this.fail(walker, goal)
      else {
        if (!table.goals.has(walker.node)) table.prepare(walker.node, [])
        this.adopt(walker, goal, table)
      }
      yield
    }
  }

  /** The search goes on across edits, or digging in every frame would keep a long one from ever ending. */
  private *searchRoute(walker: Walker, goal: Destination): WalkerJob {
    const { cellGraph } = this
    const { graph } = cellGraph
    const [bookmark, { filter }, { cells }, { moves }] = [bookmarkOf(graph), graph, goal, walker]
    const goals = [...cells]
    const search = cellGraph.nodeQuery.search(walker.node, goals, [])
    let legs: Legs | undefined
    try {
      for (let counted = 0; graph.filter === filter && goals.every((node) => graph.fits(node)); yield) {
        const state = search.advance(counted + SLICE + goals.length)
        cellGraph.work += search.expanded - counted + goals.length
        counted = search.expanded
        if (state === 'found') legs = new Legs(cellGraph, goal, search.nodePath())
        if (state !== 'running') break
      }
    } finally {
      search.release()
    }
    const isCut =
      bookmark.version !== graph.version && legs?.someAhead(testFor(touchedSince(graph, bookmark, MOST_TOUCHED)))
    const table = legs?.first(walker.node, walker.lot, walker.moves - moves)
    if (table === undefined) return this.fail(walker, goal)
    this.adopt(walker, goal, table, legs)
    if (isCut || goal.cells !== cells) this.repair(walker)
  }

  private takeNextLeg(walker: Walker): void {
    const { node, table, legs } = walker
    if (table === undefined || legs === undefined || table.costAt(node) > legs.dueAt) return
    const cost = table.costAt(node)
    const next = legs.next(node, table)
    if (next === undefined) walker.legs = undefined
    // A wanderer's record is carried over, or each leg would earn it a ramble.
    else walker.leastCost += next.costAt(node) - cost
    this.head(walker, next)
    if (next === undefined) this.repair(walker)
  }

  /** No way was found. Either there is none, or the world has changed under the search. */
  private fail(walker: Walker, goal: Destination): void {
    this.cellGraph.nodeQuery.settle()
    this.adopt(walker, goal, undefined)
    if (this.mayReach(walker.node, goal)) this.repair(walker)
  }

  /** Ends a walker's planning for a goal, which may be its last but one. Without a table, it has no way. */
  private adopt(walker: Walker, goal: Destination, table: DistanceTable | undefined, legs?: Legs): void {
    if (walker.goal !== goal) this.orders.waiting.add(walker)
    else for (const { waiting } of [this.orders, this.repairs]) waiting.delete(walker)
    walker.legs = legs
    this.head(walker, table)
    walker.detour = undefined
    walker.leastCost = Infinity
    if (table?.isStale) this.repair(walker)
  }

  private head(walker: Walker, table: DistanceTable | undefined): void {
    walker.table = table
    this.follow(walker)
    this.unreviewed.add(walker)
  }

  private repair(walker: Walker): void {
    if (!this.orders.waiting.has(walker)) this.repairs.waiting.add(walker)
  }

  /** `false` proves that no way leads from a node to a goal. */
  private mayReach(node: number, { cells }: Destination): boolean {
    const { graph } = this.cellGraph
    this.cellGraph.work += WORK_PER_JOB
    if (!graph.fits(node)) return false
    for (const cell of cells) {
      this.cellGraph.work++
      if (graph.derived(ComponentGraph).mayReach(node, cell)) return true
    }
    return false
  }
}

/** A test for the nodes of a set, or for all. The range spares most of the look-ups along a thousand routes. */
function testFor(nodes: ReadonlySet<number> | undefined): (node: number) => boolean {
  if (nodes === undefined) return () => true
  const [low, high] = [Math.min(...nodes), Math.max(...nodes)]
  return (node) => node >= low && node <= high && nodes.has(node)
}
