/**
 * The cost from any cell to the nearest of some goal cells, other walkers aside.
 *
 * It is a field that spreads from the goals toward the first cell asked about, and goes on whenever a cell is asked about
 * that it has not settled (Reverse Resumable A*: Silver, "Cooperative Pathfinding", 2005). Those answers are exact. Questions
 * may cost only so much, though: past that, a cell gets the cost by its best known neighbor, which is that of a real way.
 */
import { type Archive, transferNumber } from '../../base/archive.js'
import { PAGE_SIZE, type Pages } from '../../base/pages.js'
import { type Point, transferPoint } from '../../geometry/point.js'
import { measure, Steps } from '../../nav/search-graph.js'
import { DistanceField } from '../../search/core/distance-field.js'
import { OrderedHeap } from './ordered-heap.js'
import type { CostPacker } from './saved/cost-packer.js'
import type { WalkerGraph } from './walker-graph.js'

/** In cells: what questions may make it settle. That covers a leg, and keeps one about a pit from flooding the map. */
const ALLOWANCE = 1024
/** In cells, and as a share of the cost so far: the least that a step counts, so that free ground still slopes. */
const LEAST_STEP = 1e-9
const LEAST_RISE = 1e-13

const OPTIONS = { direction: 'backward', isPaged: true } as const
/** No table asks another while it lists steps, and a thousand lists would take long to make. */
const sharedSteps = /* @__PURE__ */ new Steps()

export class DistanceTable extends DistanceField {
  /** Whether an edit may have changed its answers. They still serve until there are better ones. */
  isStale = false
  private allowance = ALLOWANCE
  private aim: Point | undefined = undefined
  private leastRate = 0
  /** A restored table makes its queue only if it has to spread further. */
  private isQueued = true
  /** By node, for those that were asked about and the ways from them. A new cost or an edit can change the ways. */
  private lengths: Map<number, number> | undefined = undefined
  private lengthsVersion = -1

  constructor(
    readonly cellGraph: WalkerGraph,
    public goals: ReadonlySet<number>,
  ) {
    super(cellGraph.graph, OPTIONS, undefined, new OrderedHeap(), sharedSteps)
  }

  /** Starts over for other goals, in the memory that it has. */
  reset(goals: ReadonlySet<number>): this {
    this.goals = goals
    this.aim = this.lengths = undefined
    this.isStale = false
    return this
  }

  /** In world units, or `Infinity` if it knows no way to a goal. */
  costAt(node: number): number {
    if (this.aim !== undefined && this.isSettled(node)) return this.costOf(node)
    if (this.goals.has(node)) return 0
    // A walker with other rules may stand where these allow none, and no search would ever come there.
    if (!this.cellGraph.graph.fits(node)) return this.costOf(node)
    const { work } = this.cellGraph.meter
    if (!this.settle(node, this.allowance)) this.relax(node)
    this.allowance -= this.cellGraph.meter.work - work
    return this.costOf(node)
  }

  /** Settles up to `limit` cells. Returns whether the cost of one is exact by then. */
  settle(node: number, limit: number): boolean {
    if (this.aim === undefined) {
      this.aim = this.cellGraph.graph.positionOf(node)
      this.leastRate = this.cellGraph.leastRate
      this.start([...this.goals])
    }
    for (let left = limit; !this.isSettled(node); left--) {
      if (left <= 0) return false
      if (!this.isQueued) this.requeue()
      if (this.advance(this.expanded + 1)) break
    }
    return true
  }

  /** Learns a way from a walker's cell to a goal, and the costs round that cell, so that its next move takes no search. */
  prepare(node: number, way: readonly number[]): void {
    this.settle(node, 0)
    for (let at = way.length - 1; at >= 0; at--) this.relax(way[at])
    this.allowance = ALLOWANCE + way.length
    for (const cell of this.cellGraph.neighborsOf(node)) this.costAt(cell)
    this.allowance = Math.max(this.allowance, ALLOWANCE / 2)
  }

  /** The neighbor on the cheapest way from a cell, or the cell itself if none is nearer. */
  downhill(node: number): number {
    const own = this.costAt(node)
    const { nodes, costs, count } = this.cellGraph.stepsFrom(node)
    let [best, least] = [node, Infinity]
    for (let at = 0; at < count; at++) {
      const rest = this.costOf(nodes[at])
      if (rest < own && costs[at] + rest < least) [best, least] = [nodes[at], costs[at] + rest]
    }
    return best
  }

  /** The length of the way that it knows from a cell. It settles nothing, so asking does not change a run. */
  lengthFrom(node: number): number {
    if (this.aim === undefined || this.costOf(node) === Infinity) return Infinity
    if (this.lengthsVersion !== this.cellGraph.graph.version) this.lengths = undefined
    this.lengthsVersion = this.cellGraph.graph.version
    this.lengths ??= new Map([[-1, 0]])
    const way = [node]
    while (!this.lengths.has(way[way.length - 1])) way.push(this.parentOf(way[way.length - 1]))
    for (let at = way.length - 2; at >= 0; at--) {
      const step = way[at + 1] < 0 ? 0 : this.cellGraph.lengthAlong([way[at], way[at + 1]])
      this.lengths.set(way[at], step + (this.lengths.get(way[at + 1]) as number))
    }
    return this.lengths.get(node) as number
  }

  /** `touched` holds the nodes whose steps may have changed, and is `undefined` if any may have. */
  takeEdits(touched: readonly number[] | undefined): void {
    this.isStale ||= touched?.some((node) => this.costOf(node) < Infinity) ?? true
  }

  /** Its queue follows from the costs, and is not written. */
  transfer(archive: Archive, packer: CostPacker): void {
    const pages = this.pages as Pages
    this.isStale = archive.flag(this.isStale)
    this.allowance = archive.integer(this.allowance)
    this.aim = archive.optional(this.aim, transferPoint)
    if (this.aim === undefined) return
    this.leastRate = archive.number(this.leastRate)
    if (archive.flag(this.levelParents.size > 0)) archive.map(this.levelParents, transferNumber, transferNumber)
    if (!archive.isReading)
      return void packer.write(archive, { firstNodes: pages.firstNodesBySlot(), costs: this.costs, marks: this.marks })
    const { firstNodes, costs, marks } = packer.read(archive)
    pages.claimAll(firstNodes)
    this.costs = costs
    this.marks = marks
    this.sources = this.goals
    this.isQueued = false
  }

  private requeue(): void {
    this.restart()
    for (const first of (this.pages as Pages).firstNodesBySlot())
      for (let node = first; node < first + PAGE_SIZE; node++)
        if (this.costOf(node) < Infinity && !this.isSettled(node)) this.queue.push(node, this.costOf(node))
  }

  protected override restart(): void {
    super.restart()
    this.isQueued = true
  }

  protected override estimateAt(node: number): number {
    const { graph } = this.cellGraph
    const aim = this.aim as Point
    // `positionOf` adds the floor's name to its point, which would make this several times as slow.
    const level = graph.levelOf(node)
    const { frame, grid } = graph.state.floors[level]
    const { x, y, z = 0 } = frame.centerOf(grid.cellOf(node - graph.firstNodes[level]))
    return this.leastRate * measure(graph.metric, Math.abs(x - aim.x), Math.abs(y - aim.y), Math.abs(z - (aim.z ?? 0)))
  }

  /** In a stale table, the node may have been built over. */
  protected override expandSteps(node: number): void {
    this.cellGraph.meter.work++
    if (this.cellGraph.graph.fits(node)) super.expandSteps(node)
  }

  protected override relax(node: number): void {
    this.cellGraph.meter.work++
    super.relax(node)
  }

  protected override record(node: number, cost: number, arrival: number): void {
    this.lengths = undefined
    super.record(node, cost, arrival)
  }

  protected override offer(node: number, parent: number, parentCost: number, stepCost: number): void {
    super.offer(node, parent, parentCost, Math.max(stepCost, LEAST_STEP * this.cellGraph.unit, LEAST_RISE * parentCost))
  }
}
