/**
 * Gives each walker a table of costs to head by, within a budget for each step. A walker keeps the table that it has
 * until its turn comes. That is safe, because its moves are chosen among the steps of the world as it is.
 */
import { getOrAdd } from '../../base/maps.js'
import type { Goal } from '../goal.js'
import { Destination, keyOf } from './destination.js'
import { findDetour } from './detours.js'
import type { DistanceTable } from './distance-table.js'
import { testFor } from './edit-backlog.js'
import { JobQueue, type WalkerJob } from './job-queue.js'
import type { Legs } from './legs.js'
import type { Occupancy } from './occupancy.js'
import type { Planning } from './planning.js'
import { RouteJob } from './route-job.js'
import { TableJob } from './table-job.js'
import type { Walker } from './walker.js'
import type { WalkerGraph } from './walker-graph.js'
import type { WalkerGraphs } from './walker-graphs.js'

/** In nodes expanded: what a second of the walkers' time allows. At 60 steps a second, that is 1 or 2 ms of each. */
const WORK_PER_SECOND = 180_000
/** In seconds. A shorter step has the budget of this one, so that orders are taken in a pause too. */
const SHORTEST_STEP = 1 / 60
/** Each move that a step asks for adds about twice what its legs cost, so that planning keeps up at any speed. */
const WORK_PER_MOVE = 64
/** Beginning and ending a job take about as long as expanding this many nodes. */
const WORK_PER_JOB = 32
/** Of a budget: what each kind of upkeep keeps from new orders, so that a chase cannot bring others to a halt. */
const UPKEEP_SHARE = 1 / 8
/** The walkers of one goal share a table of the whole way if the map has no more than this many cells for each. */
const CELLS_PER_USER = 4096
/** Labeling a map takes about as long as expanding one node in this many. After an edit, a shorter search goes first. */
const CELLS_PER_EXPANSION = 64
/** In cells. A map this small is labeled at once. */
const SMALL_MAP = 1 << 16

export class WalkerPlanner implements Planning {
  /** Those whose state must be worked out before the next tick. */
  readonly unreviewed = new Set<Walker>()
  private readonly destinations = new Map<WalkerGraph, Map<string, Destination<Walker>>>()
  private readonly orders = new JobQueue((walker) => this.plan(walker, false))
  private readonly nextLegs = new JobQueue((walker) => void this.takeNextLeg(walker))
  private readonly repairs = new JobQueue((walker) => this.plan(walker, true))
  private readonly detours = new JobQueue((walker) => findDetour(walker, this.occupancy))
  /** The most urgent first. */
  readonly queues = [this.orders, this.nextLegs, this.repairs, this.detours]
  /** The work that this step's budget allows. */
  private limit = 0

  constructor(
    private readonly graphs: WalkerGraphs,
    private readonly occupancy: Occupancy,
  ) {}

  /** Returns whether the goal is another than before. */
  setGoal(walker: Walker, goal: Goal | undefined): boolean {
    const before = walker.goal
    walker.goal = goal && this.destinationOf(walker.cellGraph, goal)
    if (walker.goal === before) return false
    if (before?.users.delete(walker) && before.users.size === 0) this.strikeOff(before)
    if (walker.goal === undefined) this.reset(walker)
    else {
      walker.goal.users.add(walker)
      this.repairs.drop(walker)
      // A search for its last goal goes on, or one who chases would never see the end of any.
      this.orders.waiting.add(walker)
    }
    return true
  }

  /** For a restored goal that has users. */
  enlist(goal: Destination<Walker>): void {
    this.destinationsOn(goal.cellGraph).set(goal.key, goal)
  }

  /** For a walker that leaves, or takes other rules. */
  forget(walker: Walker): void {
    this.setGoal(walker, undefined)
    this.reset(walker)
    for (const { job } of this.queues) if (job instanceof TableJob) job.drop(walker)
    this.unreviewed.delete(walker)
    walker.aim = walker.detour = undefined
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

  isOrdered(walker: Walker): boolean {
    return this.orders.waiting.has(walker)
  }

  /** Takes the edits, and sets the budget. */
  beginStep(seconds: number, walkers: readonly Walker[]): void {
    this.takeEdits(walkers)
    for (const { job } of this.queues) job?.resume?.()
    const moves = walkers.reduce(
      (sum, walker) => (walker.legs !== undefined && walker.legs.dueAt >= 0 ? sum + walker.topSpeed * seconds : sum),
      0,
    )
    this.graphs.meter.work = 0
    this.limit = WORK_PER_SECOND * Math.max(seconds, SHORTEST_STEP) + WORK_PER_MOVE * moves
  }

  /** Serves the queues with what is left of the budget. */
  work(): void {
    const { queues, limit } = this
    const { meter } = this.graphs
    const reserve = UPKEEP_SHARE * Math.max(0, limit - meter.work)
    for (const [at, queue] of queues.entries()) {
      const until = Math.max(limit - reserve * (queues.length - 1 - at), Math.min(limit, meter.work + reserve))
      queue.runWhile(() => meter.work < until)
    }
    for (const queue of queues) queue.runWhile(() => meter.work < limit)
  }

  /** Queues those whose way was edited, and those without a way. */
  private takeEdits(walkers: readonly Walker[]): void {
    if (this.graphs.plain.backlog.isEmpty) return
    const edited = [...this.graphs.values()].filter(({ backlog }) => !backlog.isEmpty)
    const editsOf = new Map(
      edited.map((cellGraph) => {
        const { version, touched } = cellGraph.backlog.take()
        cellGraph.isInDoubt = cellGraph.graph.nodeCount > SMALL_MAP
        return [cellGraph, { version, touched, nodes: touched && [...touched], isTouched: testFor(touched) }]
      }),
    )
    const moved = new Set<Destination>()
    for (const [cellGraph, { version, nodes }] of editsOf)
      for (const goal of this.destinations.get(cellGraph)?.values() ?? [])
        if (goal.takeEdits(version, nodes)) moved.add(goal)
    for (const { job } of this.queues) {
      if (job instanceof RouteJob && editsOf.has(job.goal.cellGraph))
        job.takeEdits(editsOf.get(job.goal.cellGraph)?.touched)
    }
    for (const walker of walkers) {
      const { goal, table, legs, trail } = walker
      const edits = editsOf.get(walker.cellGraph)
      if (edits === undefined) continue
      trail?.takeEdits()
      if (trail !== undefined || (goal !== undefined && moved.has(goal))) this.unreviewed.add(walker)
      if (goal === undefined || this.isPlanning(walker)) continue
      if (table?.goals !== goal.cells) table?.takeEdits(edits.nodes)
      if (table === undefined || table.isStale || moved.has(goal) || legs?.someAhead(edits.isTouched))
        this.repairs.waiting.add(walker)
    }
  }

  private destinationOf(cellGraph: WalkerGraph, goal: Goal): Destination<Walker> {
    const key = keyOf(cellGraph, goal)
    return getOrAdd(this.destinationsOn(cellGraph), key, () => new Destination(cellGraph, goal, key))
  }

  private destinationsOn(cellGraph: WalkerGraph): Map<string, Destination<Walker>> {
    return getOrAdd(this.destinations, cellGraph, () => new Map())
  }

  private strikeOff({ cellGraph, key }: Destination): void {
    const others = this.destinationsOn(cellGraph)
    others.delete(key)
    if (others.size === 0) this.destinations.delete(cellGraph)
  }

  private reset(walker: Walker): void {
    for (const queue of this.queues) queue.drop(walker)
    walker.table = walker.legs = undefined
  }

  private plan(walker: Walker, isRepair: boolean): WalkerJob | undefined {
    const goal = walker.goal as Destination<Walker>
    if (!this.mayReach(walker, goal, 0)) return void this.adopt(walker, goal, undefined)
    const isShared = goal.cellGraph.graph.nodeCount <= CELLS_PER_USER * goal.users.size
    if (!isShared && !goal.cells.has(walker.node)) return new RouteJob(this, walker, goal)
    const table = isRepair ? goal.freshTable() : goal.table
    if (!isShared || goal.filledTable === table) return new TableJob(this, goal, table, [walker])
    // A new table serves all its users in one job. If each had its turn, each might find the table out of date again.
    goal.filledTable = table
    return new TableJob(this, goal, table, [...goal.users].reverse())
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

  fail(walker: Walker, goal: Destination): void {
    this.adopt(walker, goal, undefined)
    if (this.mayReach(walker, goal, Infinity)) this.repair(walker)
  }

  adopt(walker: Walker, goal: Destination, table: DistanceTable | undefined, legs?: Legs): void {
    this.graphs.meter.work += WORK_PER_JOB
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

  repair(walker: Walker): void {
    if (!this.orders.waiting.has(walker)) this.repairs.waiting.add(walker)
  }

  mayReach({ node, state, table }: Walker, { cellGraph, cells }: Destination, expanded: number): boolean {
    const { graph, meter } = cellGraph
    if (!graph.fits(node)) return false
    if (CELLS_PER_EXPANSION * expanded >= graph.nodeCount) cellGraph.isInDoubt = false
    // One who had no way most likely has none now, which the labels can often tell as they are.
    const isHopeful = cellGraph.isInDoubt && !(state === 'waiting' && table === undefined)
    for (const cell of cells) {
      meter.work++
      if (isHopeful || cellGraph.leadsTo(node, cell)) return true
    }
    return false
  }
}
