/** What walkers have found out about their ways, and the searches that are under way. What was shared is shared again. */
import { type Archive, type Transfer, transferNumber } from '../../../base/archive.js'
import type { NodeStore } from '../../../search/core/node-store.js'
import type { AgentTable } from '../../agent-table.js'
import { type Goal, transferGoal } from '../../goal.js'
import { Destination, keyOf } from '../destination.js'
import { DetourJob } from '../detours.js'
import { DistanceTable } from '../distance-table.js'
import type { JobQueue, WalkerJob } from '../job-queue.js'
import { Legs } from '../legs.js'
import type { Occupancy } from '../occupancy.js'
import { RouteJob } from '../route-job.js'
import { TableJob } from '../table-job.js'
import { Trail } from '../trail.js'
import type { Walker } from '../walker.js'
import type { WalkerGraph } from '../walker-graph.js'
import type { WalkerPlanner } from '../walker-planner.js'
import { CostPacker } from './cost-packer.js'

type SavedCells = ReadonlySet<number>

export const transferNode: Transfer<number> = (archive, node) => archive.integer(node)

export function transferNodes(archive: Archive, nodes?: SavedCells): Set<number> {
  const count = archive.integer(nodes?.size)
  const set = (nodes as Set<number> | undefined) ?? new Set<number>()
  if (archive.isReading) while (set.size < count) set.add(archive.integer(undefined))
  else for (const node of set) archive.integer(node)
  return set
}

/** Tables and goals tell by the identity of such a set whether they are for the same cells. */
export function transferCells(archive: Archive, cells?: SavedCells): SavedCells {
  return archive.shared(cells, transferNodes) as SavedCells
}

export class PlanTransfer {
  private readonly packer = new CostPacker()
  /** That of the walker at hand. All that a walker holds is of its own graph. */
  private cellGraph!: WalkerGraph

  constructor(
    private readonly archive: Archive,
    private readonly walkers: AgentTable<Walker>,
    private readonly occupancy: Occupancy,
    private readonly planner: WalkerPlanner,
  ) {}

  transfer(): void {
    const { archive, planner } = this
    const goals = new Set<Destination<Walker>>()
    for (const walker of this.walkers.values()) {
      this.transferWays(walker)
      if (walker.goal !== undefined) goals.add(walker.goal)
    }
    for (const goal of goals) {
      archive.set(goal.users, this.walker)
      if (archive.isReading) planner.enlist(goal)
    }
    archive.set(planner.unreviewed, this.walker)
    for (const queue of planner.queues) this.transferQueue(queue)
  }

  private transferWays(walker: Walker): void {
    const { archive } = this
    this.cellGraph = walker.cellGraph
    walker.goal = archive.shared(walker.goal, this.destination)
    walker.table = archive.shared(walker.table, this.table)
    walker.aim = archive.shared(walker.aim, this.table)
    walker.legs = archive.optional(walker.legs, this.legs)
    walker.detour = archive.optional(walker.detour, this.trail)
    if (walker.detour) walker.detour.next = archive.shared(walker.detour.next, this.table)
    if (walker.directions) walker.directions.next = archive.shared(walker.directions.next, this.table)
  }

  private readonly walker: Transfer<Walker> = (archive, walker) => this.walkers.get(archive.number(walker?.id))

  private readonly trail: Transfer<Trail> = (archive, trail) =>
    new Trail(this.cellGraph, archive.list(trail?.onward, transferNode))

  private readonly table: Transfer<DistanceTable> = (archive, given) => {
    const goals = transferCells(archive, given?.goals)
    const table = given ?? new DistanceTable(this.cellGraph, goals)
    table.transfer(archive, this.packer)
    return table
  }

  private readonly destination: Transfer<Destination<Walker>> = (archive, given) => {
    const goal = transferGoal(archive, given?.goal) as Goal
    const cells = transferCells(archive, given?.cells)
    const destination = given ?? new Destination<Walker>(this.cellGraph, goal, keyOf(this.cellGraph, goal), cells)
    destination.madeTable = archive.shared(destination.madeTable, this.table)
    destination.filledTable = archive.shared(destination.filledTable, this.table)
    return destination
  }

  private goal(goal: Destination | undefined): Destination {
    return this.archive.shared(goal as Destination<Walker> | undefined, this.destination) as Destination
  }

  private readonly legs: Transfer<Legs> = (archive, given) => {
    const goal = this.goal(given?.goal)
    const cells = transferRoute(archive, given?.onward)
    const legs = given ?? new Legs(goal, cells)
    legs.dueAt = archive.number(legs.dueAt)
    return legs
  }

  private transferQueue(queue: JobQueue): void {
    const { archive } = this
    archive.set(queue.waiting, this.walker)
    queue.isTurnOfNewest = archive.flag(queue.isTurnOfNewest)
    queue.served = archive.optional(queue.served, this.walker)
    if (queue.served !== undefined) queue.job = this.job(queue.served, queue.job)
  }

  private job(walker: Walker, job: WalkerJob | undefined): WalkerJob {
    this.cellGraph = walker.cellGraph
    const kind = this.archive.choice(job?.constructor, [TableJob, RouteJob, DetourJob])
    if (kind === TableJob) return this.tableJob(job as TableJob | undefined)
    if (kind === RouteJob) return this.routeJob(walker, job as RouteJob | undefined)
    return this.detourJob(walker, job as DetourJob | undefined)
  }

  private tableJob(given: TableJob | undefined): TableJob {
    const { archive } = this
    const goal = this.goal(given?.goal)
    const table = archive.shared(given?.table, this.table) as DistanceTable
    const walkers = archive.list(given?.walkers, this.walker)
    const job = given ?? new TableJob(this.planner, goal, table, walkers)
    job.expanded = archive.integer(job.expanded)
    return job
  }

  private routeJob(walker: Walker, given: RouteJob | undefined): RouteJob {
    const { archive } = this
    const goal = this.goal(given?.goal)
    const cells = transferCells(archive, given?.cells)
    const [start, moves] = [archive.integer(given?.start), archive.number(given?.moves)]
    const job = given ?? new RouteJob(this.planner, walker, goal, cells, start, moves)
    job.touched = archive.optional(job.touched, transferNodes)
    job.search.arrivals = archive.list(job.search.arrivals, transferNode)
    job.search.bound = archive.number(job.search.bound)
    this.transferTree(job.search)
    return job
  }

  private detourJob(walker: Walker, given: DetourJob | undefined): DetourJob {
    const { archive } = this
    const { start, table, ends, goalCells, lane, mostCost } = given?.problem ?? {}
    const problem = {
      start: archive.integer(start),
      table: archive.shared(table, this.table) as DistanceTable,
      ends: transferCells(archive, ends),
      goalCells: transferCells(archive, goalCells),
      lane: archive.optional(lane, (_, cells) => archive.list(cells, transferNumber)),
      mostCost: archive.number(mostCost),
    }
    const job = given ?? new DetourJob(walker, this.occupancy, problem)
    this.transferTree(job.search)
    return job
  }

  /** A search makes its queue anew when it resumes. */
  private transferTree(search: { expanded: number; readonly store: NodeStore }): void {
    const { archive } = this
    const { store } = search
    search.expanded = archive.integer(search.expanded)
    const count = archive.integer(store.count)
    const nodes = archive.array(archive.isReading ? new Int32Array(count) : store.nodes, count)
    if (archive.isReading) {
      store.reset(this.cellGraph.graph.nodeCount)
      for (const node of nodes) store.add(node, -1, 0)
    }
    for (const items of [store.parents, store.costs, store.marks, store.estimates]) archive.array(items, count)
  }
}

/** As straight runs, each a stride and the place at which it ends. */
function transferRoute(archive: Archive, given: Int32Array | undefined): Int32Array {
  const length = archive.integer(given?.length)
  const cells = given ?? new Int32Array(length)
  cells[0] = archive.integer(cells[0])
  for (let first = 1, end = 2; first < length; first = end++) {
    const stride = archive.integer(cells[first] - cells[first - 1])
    while (given !== undefined && end < length && cells[end] - cells[end - 1] === stride) end++
    end = archive.integer(end)
    if (given === undefined) for (let at = first; at < end; at++) cells[at] = cells[at - 1] + stride
  }
  return cells
}
