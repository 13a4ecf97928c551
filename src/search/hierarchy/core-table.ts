import { IntList } from '../../base/arrays.js'
import { flood } from '../core/flood.js'
import type { Climb } from './climb.js'
import type { Core, LowerBounds, Meeting } from './core.js'
import { boundOf, type Hierarchy, IN, stepOf } from './hierarchy.js'

/** Gives the cost from the seeds of any climb to those of one that is kept, in a few reads. */
export type HubLabel = (climb: Climb) => number

/**
 * The costs between all pairs of a small core, as in transit node routing (Bast, Funke, Sanders and Schultes, 2007).
 * A search that has climbed to the core looks the rest up.
 */
export class CoreTable implements Core {
  private readonly size: number
  private readonly entryBounds: Float64Array
  private readonly exits = new IntList()

  constructor(
    private readonly hierarchy: Hierarchy,
    /** By `from * size + to`: the cost, and which of the arcs into `to` the route takes. */
    readonly costs: Float64Array,
    readonly lastArcs: Uint16Array,
  ) {
    this.size = hierarchy.coreNodes.length
    this.entryBounds = new Float64Array(this.size)
  }

  /** Reading the table mostly misses the processor's caches, so the bounds first rule out what they can. */
  cross(fromStart: Climb, fromGoal: Climb, meeting: Meeting, _limit: number, bounds?: LowerBounds): number {
    const { exits, entryBounds } = this
    const { firstCoreRank, coreNodes } = this.hierarchy
    const { items: entries, length: entryCount } = fromStart.entries
    let likeliest = 0
    for (let at = 0; at < entryCount; at++) {
      entryBounds[at] = fromStart.costs[entries[at]] + (bounds?.toGoal(coreNodes[entries[at] - firstCoreRank]) ?? 0)
      if (entryBounds[at] < entryBounds[likeliest]) likeliest = at
    }
    let bestEntry = -1
    if (this.tryEntry(entries[likeliest], fromStart, fromGoal.entries, fromGoal.costs, meeting)) bestEntry = likeliest
    exits.length = 0
    for (let at = 0; at < fromGoal.entries.length; at++) {
      const exit = fromGoal.entries.items[at]
      if (fromGoal.costs[exit] + (bounds?.fromStart(coreNodes[exit - firstCoreRank]) ?? 0) < meeting.cost)
        exits.push(exit)
    }
    for (let at = 0; at < entryCount; at++) {
      if (at === likeliest || entryBounds[at] >= meeting.cost) continue
      if (this.tryEntry(entries[at], fromStart, exits, fromGoal.costs, meeting)) bestEntry = at
    }
    if (bestEntry >= 0) this.extend(fromStart, entries[bestEntry], meeting.rank)
    return 0
  }

  /** For a symmetric hierarchy. */
  labelOf({ below, entries, costs }: Climb): HubLabel {
    const { size, costs: table } = this
    const { firstCoreRank } = this.hierarchy
    const ranks = [...below.view()]
    const belowCosts = ranks.map((rank) => costs[rank])
    const coreCosts = new Float64Array(size).fill(Infinity)
    for (const entry of entries.view()) {
      const row = (entry - firstCoreRank) * size
      for (let to = 0; to < size; to++) coreCosts[to] = Math.min(coreCosts[to], costs[entry] + table[row + to])
    }
    return ({ costs: own, entries: { items, length } }) => {
      let least = Infinity
      for (let at = 0; at < ranks.length; at++) least = Math.min(least, own[ranks[at]] + belowCosts[at])
      for (let at = 0; at < length; at++) least = Math.min(least, own[items[at]] + coreCosts[items[at] - firstCoreRank])
      return least
    }
  }

  /** Says whether a route that enters the core here beats the meeting, and if so moves the meeting to its exit. */
  private tryEntry(entry: number, fromStart: Climb, exits: IntList, rests: Float64Array, meeting: Meeting): boolean {
    const { costs: table } = this
    const { firstCoreRank } = this.hierarchy
    const row = (entry - firstCoreRank) * this.size - firstCoreRank
    const entryCost = fromStart.costs[entry]
    let best = meeting.cost
    for (let at = 0; at < exits.length; at++) {
      const exit = exits.items[at]
      const cost = entryCost + table[row + exit] + rests[exit]
      if (cost >= best) continue
      best = cost
      meeting.rank = exit
    }
    const isBetter = best < meeting.cost
    meeting.cost = best
    return isBetter
  }

  private extend(fromStart: Climb, entry: number, exit: number): void {
    const { hierarchy } = this
    const { firstCoreRank, bounds, others } = hierarchy
    const row = (entry - firstCoreRank) * this.size - firstCoreRank
    for (let rank = exit; rank !== entry; ) {
      const arc = bounds[boundOf(hierarchy, rank, IN)] + this.lastArcs[row + rank]
      fromStart.steps[rank] = stepOf(arc, IN)
      fromStart.parents[rank] = others[arc]
      rank = others[arc]
    }
  }
}

export function tabulateCore(hierarchy: Hierarchy): CoreTable {
  const size = hierarchy.coreNodes.length
  const costs = new Float64Array(size * size).fill(Infinity)
  const lastArcs = new Uint16Array(size * size)
  const arcs = new Int32Array(size)
  const places = placesAtHead(hierarchy)
  for (let from = 0; from < size; from++) {
    const row = costs.subarray(from * size, (from + 1) * size)
    flood(hierarchy, from, 'out', { first: hierarchy.firstCoreRank, costs: row, arcs })
    for (let to = 0; to < size; to++) lastArcs[from * size + to] = places[arcs[to]]
  }
  return new CoreTable(hierarchy, costs, lastArcs)
}

/** For each arc out of a core node, the place of its twin among the arcs into its head. */
function placesAtHead(hierarchy: Hierarchy): Uint16Array {
  const { bounds, others, firstCoreRank, ranks } = hierarchy
  const places = new Uint16Array(others.length + 1)
  for (let rank = firstCoreRank; rank < ranks.length; rank++) {
    for (let arc = bounds[2 * rank]; arc < bounds[2 * rank + 1]; arc++) {
      const first = bounds[boundOf(hierarchy, others[arc], IN)]
      places[arc] = others.indexOf(rank, first) - first
    }
  }
  return places
}
