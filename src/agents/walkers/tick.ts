/** A tick is the time in which the fastest walker makes one move. All moves of a tick are chosen and made together. */
import type { Random } from '../../base/random.js'
import type { AgentTable } from '../agent-table.js'
import type { CellGraph } from '../cell-graph.js'
import type { DistanceTable } from './distance-table.js'
import type { Occupancy } from './occupancy.js'
import { Pibt } from './pibt.js'
import { ramble } from './ramble.js'
import { Untangler } from './untangler.js'
import { PATIENCE, UNDECIDED, type Walker } from './walker.js'
import type { WalkerPlanner } from './walker-planner.js'

/** In moves: how often it looks again. */
const RETRY_INTERVAL = 16
/** Fewer are usual when two let each other past. */
const MOST_REVERSALS = 6

export class Tick {
  private readonly pibt: Pibt
  readonly untangler: Untangler
  /** The ticks so far. */
  count = 0

  constructor(
    private readonly table: AgentTable<Walker>,
    cellGraph: CellGraph,
    private readonly occupancy: Occupancy,
    private readonly planner: WalkerPlanner,
    private readonly random: Random,
  ) {
    this.pibt = new Pibt(cellGraph, occupancy, random)
    this.untangler = new Untangler(occupancy, (walker) => planner.unreviewed.add(walker))
  }

  run(walkers: readonly Walker[], topSpeed: number): void {
    this.count++
    for (const walker of walkers) walker.credit += walker.speed / topSpeed
    // Where its rules allow no cell, others may come, but it knows no steps to make room by.
    for (const walker of this.occupancy.buried.keys()) walker.credit = 0
    const ready = walkers.filter(({ aim, state, isReady }) => isReady && aim !== undefined && state !== 'arrived')
    for (const walker of ready) this.considerRamble(walker)
    const led = this.decide(
      ready.sort((a, b) => b.settings.priority - a.settings.priority || a.setOutAt - b.setOutAt || a.lot - b.lot),
    )
    this.occupancy.advance(walkers)
    for (const walker of walkers) {
      if (walker.link !== undefined && walker.isReady) this.leaveLink(walker)
      if (walker.isReady) this.watchStall(walker, led)
      if (walker.next !== UNDECIDED && walker.next !== walker.node) this.move(walker)
      else if (walker.isReady) this.stand(walker, topSpeed)
      walker.next = UNDECIDED
    }
  }

  /** Returns those that follow a puzzle's solution. It tries one puzzle at most, which bounds its work. */
  private decide(ready: readonly Walker[]): ReadonlySet<Walker> {
    const { pibt, untangler } = this
    const { stalemates } = untangler
    for (const walker of ready) {
      if (!walker.stall.isStuck || stalemates.has(walker)) continue
      if (this.isGoalFull(walker)) walker.stall.reset()
      else {
        untangler.untangle(walker, ready)
        break
      }
    }
    pibt.beginTick()
    const led = untangler.lead(pibt)
    pibt.decide(stalemates.size === 0 ? ready : ready.filter((walker) => stalemates.get(walker)?.hasLoop !== false))
    return led
  }

  /** For a walker that has another order, place or option, or has left. */
  disturb(walker: Walker): void {
    walker.stall.reset()
    this.untangler.disturb(walker)
  }

  /** Gives a walker a fresh start, after its goal has changed or it was put elsewhere. */
  restart(walker: Walker): void {
    walker.detour = undefined
    walker.leastCost = Infinity
    walker.heldFor = 0
    walker.reversals = 0
  }

  leaveLink(walker: Walker): void {
    if (walker.link !== undefined) this.table.noteLink(walker, 'link-left', walker.link.id)
    walker.link = undefined
  }

  /** Sets what a walker heads for, and its state. */
  review(walker: Walker): void {
    const { node, goal, directions } = walker
    const fits = walker.cellGraph.graph.fits(node)
    const hasArrived = fits && walker.endsAt(node)
    if (hasArrived) this.restart(walker)
    if (hasArrived && goal !== undefined) this.planner.arrive(walker, goal)
    if (walker.aim === undefined || walker.wasThere) walker.setOutAt = this.count
    walker.wasThere = hasArrived
    walker.aim = !fits ? undefined : hasArrived ? (directions?.table ?? walker.table) : this.aimOf(walker)
    // Each goal has one event, however often the walker gives way and comes back, and even if it was there already.
    if (hasArrived) walker.state = walker.hasArrivedOnce ? 'arrived' : 'moving'
    if (goal === undefined && directions === undefined) walker.state = 'idle'
    else this.table.setState(walker, hasArrived ? 'arrived' : this.isWaiting(walker) ? 'waiting' : 'moving')
    walker.hasArrivedOnce ||= hasArrived
  }

  /** One whose search is still to come does not know yet. */
  private isWaiting(walker: Walker): boolean {
    if (walker.isHeld || this.untangler.stalemates.has(walker)) return true
    if (walker.aim !== undefined) return walker.heldFor >= PATIENCE || walker.stall.isHopeless
    return walker.state === 'waiting' || !this.planner.isPlanning(walker)
  }

  private aimOf(walker: Walker): DistanceTable | undefined {
    const { node, directions, detour } = walker
    if (directions !== undefined) return directions.isOpenFrom(node) ? directions.table : undefined
    if (detour !== undefined && !detour.isOpenFrom(node)) walker.detour = undefined
    return walker.detour?.table ?? walker.table
  }

  /** To lose ground on a way that was planned is no setback. */
  private watchStall(walker: Walker, led: ReadonlySet<Walker>): void {
    const { node, next, stall, directions } = walker
    const table = directions === undefined ? walker.table : directions.next
    if (table === undefined || walker.aim === undefined) return
    const stands = next === UNDECIDED || next === node
    const rise = stands ? 0 : table.costOf(next) - table.costOf(node)
    stall.noteMove(rise)
    if (stands && walker.state === 'arrived') stall.noteOnGoal()
    else if (rise >= 0 && (stands || next !== walker.detour?.nextCell) && !led.has(walker)) stall.noteSetback()
  }

  private considerRamble(walker: Walker): void {
    const { table } = walker
    if (table === undefined) return
    if (walker.wander > 0) walker.detour ??= ramble(walker, table, this.random)
    walker.aim = walker.detour?.table ?? table
  }

  private move(walker: Walker): void {
    this.watchPacing(walker)
    this.noteMove(walker)
    walker.previous = walker.node
    walker.node = walker.next
    walker.credit--
    walker.moves++
    walker.heldFor = 0
    walker.directions?.visit(walker.node)
    if (!walker.detour?.visit(walker.node) || walker.detour.isDone) walker.detour = undefined
    this.review(walker)
    this.planner.follow(walker)
  }

  private noteMove(walker: Walker): void {
    const { node, next } = walker
    walker.link = walker.cellGraph.graph.links.between(node, next)?.link
    if (walker.link !== undefined) this.table.noteLink(walker, 'link-entered', walker.link.id)
    else [walker.strideFrom, walker.strideTo] = [node, next]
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
  private isGoalFull({ goal, layers }: Walker): boolean {
    if (goal === undefined) return false
    for (const cell of goal.cells) if (this.occupancy.at(cell, layers)?.state !== 'arrived') return false
    return true
  }

  /** It stays ready, so that it can give way in any tick, but saves up nothing more. */
  private stand(walker: Walker, topSpeed: number): void {
    walker.credit = 1 - walker.speed / topSpeed
    walker.previous = walker.node
    if (walker.aim === undefined || walker.state === 'arrived') return
    // At the end of what it knows, it is the planner that holds it up.
    if (walker.costAt(walker.node) === 0) return
    walker.heldFor++
    if (walker.heldFor === 1 || walker.heldFor % RETRY_INTERVAL === PATIENCE) this.planner.requestDetour(walker)
    if (walker.heldFor === PATIENCE) this.review(walker)
    // A push that fails holds up all in its chain, also those who could back out.
    if (walker.heldFor % (2 * PATIENCE) === 0 && !this.isGoalFull(walker)) this.reorder(walker)
  }
}
