import { IntList } from '../../base/arrays.js'
import type { ArcList } from './adjacency.js'
import { Climb } from './climb.js'
import { contract, type Hierarchy, IN, OUT } from './contraction.js'
import { CoreTable } from './core-table.js'

const T = globalThis as unknown as Record<string, number>
/** The core has this many times the square root of the node count, so that its table grows in line with the graph. */
const CORE_FACTOR = T.CORE ?? 8
/** A table of this side takes 26 MB. */
const LARGEST_CORE = T.LARGEST ?? 1600

/** Cheapest routes in a static graph: `reset`, seed both climbs, `run`, then `appendPath`. */
export class HierarchyQuery {
  readonly fromStart: Climb
  readonly fromGoal: Climb
  /** After `run`: the cheapest route's cost, or `Infinity`. */
  cost = Infinity
  private readonly hierarchy: Hierarchy
  private readonly core: CoreTable
  /** The ranks at which the best route leaves the first climb and joins the second. */
  private startTop = 0
  private goalTop = 0
  /** Arcs still to unpack, the next on top, each doubled and with 1 added if it is taken upward. */
  private readonly pending = new IntList()
  private readonly ascent = new IntList()

  constructor(graph: ArcList) {
    const { nodeCount } = graph
    this.hierarchy = contract(graph)
    const coreSize = Math.min(nodeCount, LARGEST_CORE, Math.ceil(CORE_FACTOR * Math.sqrt(nodeCount)))
    this.core = new CoreTable(this.hierarchy, coreSize)
    this.fromStart = new Climb(this.hierarchy, OUT, this.core.firstRank)
    this.fromGoal = new Climb(this.hierarchy, IN, this.core.firstRank)
  }

  reset(): void {
    this.fromStart.reset()
    this.fromGoal.reset()
  }

  /** Returns how many nodes it expanded, or `Infinity` if that would have been more than `limit`. */
  run(limit: number): number {
    let expanded = this.fromStart.run(limit)
    if (expanded < Infinity) expanded += this.fromGoal.run(limit - expanded)
    this.cost = Infinity
    this.meetBelowCore()
    this.meetInCore()
    return expanded
  }

  /** Appends the best route's nodes of the original graph, all but its first. */
  appendPath(path: IntList): void {
    const { pending, ascent, fromStart, fromGoal, core } = this
    const { others } = this.hierarchy
    for (let rank = this.goalTop; fromGoal.arcs[rank] >= 0; rank = fromGoal.parents[rank]) {
      pending.push(2 * fromGoal.arcs[rank])
    }
    pending.reverse()
    let from = this.startTop
    let to = this.goalTop
    while (from !== to) {
      const arc = core.arcBetween(from - core.firstRank, to - core.firstRank)
      if (from < to) {
        ascent.push(2 * arc + 1)
        from = others[arc]
      } else {
        pending.push(2 * arc)
        to = others[arc]
      }
    }
    while (ascent.length > 0) pending.push(ascent.pop())
    for (let rank = this.startTop; fromStart.arcs[rank] >= 0; rank = fromStart.parents[rank]) {
      pending.push(2 * fromStart.arcs[rank] + 1)
    }
    this.unpack(path)
  }

  /** The tags of the seeds that the best route starts and ends in. */
  get startTag(): number {
    return tagBelow(this.fromStart, this.startTop)
  }

  get goalTag(): number {
    return tagBelow(this.fromGoal, this.goalTop)
  }

  private unpack(path: IntList): void {
    const { pending } = this
    const { parts } = this.hierarchy
    while (pending.length > 0) {
      let step = pending.pop()
      // A shortcut is first taken down from the end that it starts at to its middle, and then up.
      for (let first = parts[step ^ 1]; first >= 0; first = parts[step ^ 1]) {
        pending.push(2 * parts[step] + 1)
        step = 2 * first
      }
      path.push(~parts[step])
    }
  }

  private meetBelowCore(): void {
    const { below, costs } = this.fromGoal
    for (let at = 0; at < below.length; at++) {
      const rank = below.items[at]
      const cost = this.fromStart.costs[rank] + costs[rank]
      if (cost >= this.cost) continue
      this.cost = cost
      this.startTop = rank
      this.goalTop = rank
    }
  }

  private meetInCore(): void {
    const { fromStart, fromGoal, core } = this
    const { costs: table, size, firstRank } = core
    const exits = fromGoal.entries.items
    const exitCount = fromGoal.entries.length
    const exitCosts = fromGoal.costs
    let best = this.cost
    for (let at = 0; at < fromStart.entries.length; at++) {
      const entry = fromStart.entries.items[at]
      const entryCost = fromStart.costs[entry]
      const row = (entry - firstRank) * size - firstRank
      for (let other = 0; other < exitCount; other++) {
        const exit = exits[other]
        const cost = entryCost + table[row + exit] + exitCosts[exit]
        if (cost >= best) continue
        best = cost
        this.startTop = entry
        this.goalTop = exit
      }
    }
    this.cost = best
  }
}

function tagBelow(climb: Climb, top: number): number {
  let rank = top
  while (climb.arcs[rank] >= 0) rank = climb.parents[rank]
  return climb.parents[rank]
}
