/** A beat is the time in which the fastest walker makes one move. All moves of a beat are chosen and made together. */
import type { Random } from '../../base/random.js'
import type { AgentTable } from '../agent-table.js'
import type { CellGraph } from './cell-graph.js'
import type { Destination } from './destination.js'
import { overtake, ramble, wayRound } from './detours.js'
import type { Occupancy } from './occupancy.js'
import { Pibt } from './pibt.js'
import { UNDECIDED, type Walker } from './walker.js'

/** In moves. A walker that others hold up for this long is waiting, and looks for a way round them. */
const PATIENCE = 4
/** In moves: how often it looks again. */
const RETRY_INTERVAL = 16
/** Fewer are usual when two let each other past. */
const MOST_REVERSALS = 6

export class Tick {
  private readonly pibt: Pibt
  private count = 0

  constructor(
    private readonly table: AgentTable<Walker>,
    private readonly cellGraph: CellGraph,
    private readonly occupancy: Occupancy,
    private readonly random: Random,
  ) {
    this.pibt = new Pibt(cellGraph, occupancy, random)
  }

  run(walkers: readonly Walker[], topSpeed: number): void {
    this.count++
    for (const walker of walkers) walker.credit += walker.speed / topSpeed
    const ready = walkers.filter(({ aim, state, isReady }) => isReady && aim !== undefined && state !== 'arrived')
    for (const walker of ready) this.considerDetour(walker)
    this.pibt.decide(ready.sort((a, b) => a.setOutAt - b.setOutAt || a.lot - b.lot))
    const movers = new Set(walkers.filter(({ next, node }) => next !== UNDECIDED && next !== node))
    for (const walker of movers) this.occupancy.leave(walker)
    for (const walker of walkers) {
      if (movers.has(walker)) this.move(walker)
      else if (walker.isReady) this.stand(walker, topSpeed)
      walker.next = UNDECIDED
    }
  }

  /** Gives a walker a fresh start, after its goal has changed or it was put elsewhere. */
  restart(walker: Walker): void {
    walker.detour = undefined
    walker.leastCost = Infinity
    walker.heldFor = 0
    walker.reversals = 0
  }

  /** Sets what a walker heads for, and its state. */
  review(walker: Walker): void {
    const { node, goal, directions } = walker
    const hasArrived = walker.endsAt(node) && this.cellGraph.nodeQuery.fits(node)
    if (hasArrived) this.restart(walker)
    const hadWay = walker.aim !== undefined && !walker.wasThere
    walker.wasThere = hasArrived
    walker.aim = hasArrived ? (goal ?? directions?.destination) : this.aimOf(walker)
    if (!hadWay) walker.setOutAt = this.count
    if (goal === undefined && directions === undefined) walker.state = 'idle'
    else if (hasArrived) this.arrive(walker)
    else this.table.setState(walker, walker.aim === undefined || walker.heldFor >= PATIENCE ? 'waiting' : 'moving')
  }

  /** One that comes back after giving way has no second event. */
  private arrive(walker: Walker): void {
    if (walker.hasArrivedOnce) walker.state = 'arrived'
    else this.table.setState(walker, 'arrived')
    if (!walker.hasArrivedOnce && walker.goal?.users === 1) walker.goal.forgetCosts()
    walker.hasArrivedOnce = true
  }

  private aimOf(walker: Walker): Destination | undefined {
    const { node, goal, trail } = walker
    if (!this.cellGraph.nodeQuery.fits(node)) return undefined
    if (trail !== undefined) return trail.isOpenFrom(node) ? trail.destination : undefined
    return goal?.isInReachOf(node) ? goal : undefined
  }

  private considerDetour(walker: Walker): void {
    const { goal, heldFor } = walker
    if (goal === undefined) return
    const { cellGraph, occupancy } = this
    if (heldFor % RETRY_INTERVAL === PATIENCE) walker.detour = wayRound(walker, goal, cellGraph, occupancy)
    else if (heldFor === 1) walker.detour = overtake(walker, goal, cellGraph, occupancy) ?? walker.detour
    else if (walker.wander > 0) walker.detour ??= ramble(walker, goal, this.cellGraph, this.random)
    walker.aim = walker.detour?.destination ?? goal
  }

  private move(walker: Walker): void {
    this.watchPacing(walker)
    walker.previous = walker.node
    this.occupancy.enter(walker, walker.next)
    walker.credit--
    walker.heldFor = 0
    walker.directions?.visit(walker.node)
    if (!walker.detour?.visit(walker.node) || walker.detour.isDone) walker.detour = undefined
    this.review(walker)
  }

  /** Three or more at a junction can go to and fro for ever. One who keeps turning back goes first or last from then on. */
  private watchPacing(walker: Walker): void {
    if (walker.next === walker.cameFrom) walker.reversals++
    walker.cameFrom = walker.node
    if (walker.reversals < MOST_REVERSALS) return
    walker.reversals = 0
    this.reorder(walker)
  }

  private reorder(walker: Walker): void {
    walker.setOutAt = this.random() < 0.5 ? this.count : -this.count
  }

  /** Then waiting is all that it can do, and those round the goal keep their order and come to rest. */
  private isGoalFull({ goal }: Walker): boolean {
    if (goal === undefined) return false
    for (const cell of goal.cells) if (this.occupancy.at(cell)?.state !== 'arrived') return false
    return true
  }

  /** It stays ready, so that it can give way in any beat, but saves up nothing more. */
  private stand(walker: Walker, topSpeed: number): void {
    walker.credit = 1 - walker.speed / topSpeed
    walker.previous = walker.node
    if (walker.aim === undefined || walker.state === 'arrived') return
    walker.heldFor++
    if (walker.heldFor === PATIENCE) this.review(walker)
    // A push that fails holds up all in its chain, also those who could back out.
    if (walker.heldFor % (2 * PATIENCE) === 0 && !this.isGoalFull(walker)) this.reorder(walker)
  }
}
