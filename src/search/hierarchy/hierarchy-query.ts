import { IntList } from '../../base/arrays.js'
import type { ArcList } from './adjacency.js'
import { Climb } from './climb.js'
import { contract } from './contraction.js'
import type { Core, LowerBounds, Meeting } from './core.js'
import { CoreLandmarks } from './core-landmarks.js'
import { tabulateCore } from './core-table.js'
import { type Hierarchy, IN, OUT } from './hierarchy.js'

/** The core has this many times the square root of the node count, so that its table grows in line with the graph. */
const CORE_FACTOR = 20
/** The same for a lean hierarchy, whose table then takes 10 bytes a node. */
const LEAN_CORE_FACTOR = 1
/** A table of this side takes 26 MB. */
const LARGEST_TABLE = 1600
/** Filling the table scans every arc of the core once for each row. This many scans take about a second. */
const MOST_TABLE_SCANS = 1e8

/** A `'lean'` one gives up some speed for a fraction of the memory. */
export function buildHierarchyQuery(graph: ArcList, build: 'fast' | 'lean' = 'fast'): HierarchyQuery {
  const side = Math.sqrt(graph.nodeCount)
  const tableSize = Math.min(LARGEST_TABLE, Math.ceil(CORE_FACTOR * side))
  const isLean = build === 'lean'
  const aim = isLean ? Math.ceil(LEAN_CORE_FACTOR * side) : tableSize
  const hierarchy = contract(graph, { coreSize: aim, tableSize, isLean })
  const coreSize = hierarchy.coreNodes.length
  const coreArcs = hierarchy.others.length - hierarchy.bounds[2 * hierarchy.firstCoreRank]
  const fitsTable = coreSize <= LARGEST_TABLE && coreSize * coreArcs <= MOST_TABLE_SCANS
  return new HierarchyQuery(hierarchy, fitsTable ? tabulateCore(hierarchy) : new CoreLandmarks(hierarchy))
}

/** Cheapest routes in a static graph: `reset`, seed both climbs, `run`, then `appendPath`. */
export class HierarchyQuery {
  readonly fromStart: Climb
  readonly fromGoal: Climb
  private readonly meeting: Meeting = { rank: 0, cost: Infinity }
  /** Steps still to unpack, the next on top. */
  private readonly pending = new IntList()

  constructor(
    readonly hierarchy: Hierarchy,
    readonly core: Core,
  ) {
    this.fromStart = new Climb(hierarchy, OUT)
    this.fromGoal = new Climb(hierarchy, IN)
  }

  /** After `run`: the cheapest route's cost, or `Infinity`. */
  get cost(): number {
    return this.meeting.cost
  }

  /** The tags of the seeds that the cheapest route starts and ends in. */
  get startTag(): number {
    return tagBelow(this.fromStart, this.meeting.rank)
  }

  get goalTag(): number {
    return tagBelow(this.fromGoal, this.meeting.rank)
  }

  reset(): void {
    this.fromStart.reset()
    this.fromGoal.reset()
  }

  /** Returns how many nodes it expanded, or `Infinity` if that would have been more than `limit`. */
  run(limit: number, bounds?: LowerBounds): number {
    const { fromStart, fromGoal, meeting } = this
    let expanded = fromStart.run(limit)
    if (expanded < Infinity) expanded += fromGoal.run(limit - expanded)
    if (expanded === Infinity) return expanded
    meeting.cost = Infinity
    for (let at = 0; at < fromGoal.below.length; at++) {
      const rank = fromGoal.below.items[at]
      const cost = fromStart.costs[rank] + fromGoal.costs[rank]
      if (cost >= meeting.cost) continue
      meeting.cost = cost
      meeting.rank = rank
    }
    if (fromStart.entries.length === 0 || fromGoal.entries.length === 0) return expanded
    return expanded + this.core.cross(fromStart, fromGoal, meeting, limit - expanded, bounds)
  }

  /** Appends the labels of the cheapest route's arcs: by default its nodes of the original graph, all but the first. */
  appendPath(nodePath: IntList): void {
    const pending = this.stackSteps()
    const { parts } = this.hierarchy
    while (pending.length > 0) {
      let step = pending.pop()
      // A shortcut is first taken down from the end that it starts at to its middle, and then up.
      for (let first = parts[step ^ 1]; first >= 0; first = parts[step ^ 1]) {
        pending.push(2 * parts[step] + 1)
        step = 2 * first
      }
      nodePath.push(~parts[step])
    }
  }

  /** The cheapest route's steps, shortcuts included, the first on top. The caller must empty the stack. */
  stackSteps(): IntList {
    this.pushSteps(this.fromGoal)
    this.pending.reverse()
    this.pushSteps(this.fromStart)
    return this.pending
  }

  private pushSteps({ steps, parents }: Climb): void {
    for (let rank = this.meeting.rank; steps[rank] >= 0; rank = parents[rank]) this.pending.push(steps[rank])
  }
}

function tagBelow(climb: Climb, top: number): number {
  let rank = top
  while (climb.steps[rank] >= 0) rank = climb.parents[rank]
  return climb.parents[rank]
}
