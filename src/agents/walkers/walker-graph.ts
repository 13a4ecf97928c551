import { ComponentGraph } from '../../nav/component-graph.js'
import { SquareGrid } from '../../nav/grid/square-grid.js'
import type { QueryFilter } from '../../nav/query-filter.js'
import type { CostChange } from '../../nav/travel.js'
import type { Query } from '../../route/options.js'
import type { Link } from '../../world/links.js'
import type { World } from '../../world/world.js'
import { CellGraph } from '../cell-graph.js'
import { withOwnChanges } from '../rules.js'
import { EditBacklog } from './edit-backlog.js'

/** Counts the nodes that the searches of one step have expanded, or the like in other work. */
export interface Meter {
  work: number
}

/** The cells as the walkers with one set of rules find them. */
export class WalkerGraph extends CellGraph {
  /** The edits that its walkers' plans have yet to take. */
  readonly backlog = new EditBacklog(this.graph)
  /** The highest factor that its `speeds` put on a walker's speed, and at least 1. */
  readonly topPace: number
  userCount = 0
  /** Whether it was edited since a search last had reason to ask for exact components. */
  isInDoubt = false
  /** What blocked before the latest edits, and for restored walkers the cells on which that errs. See `FormerGround`. */
  former: { readonly filter: QueryFilter; readonly flipped?: ReadonlySet<number> } = { filter: this.graph.filter }
  /** By the name of a terrain or a kind of link. */
  private readonly paces = new Map<string, number>()

  constructor(
    world: World,
    ofAll: Query,
    /** Its walkers' own. */
    readonly changes: readonly CostChange[],
    /** Equal for equal changes. */
    readonly key: string,
    readonly meter: Meter,
  ) {
    super(world, { ...ofAll, costChanges: withOwnChanges(ofAll.costChanges, changes) })
    for (const [name, cost, isSpeed] of changes) if (isSpeed && cost < Infinity) this.paces.set(name, 1 / cost)
    this.topPace = Math.max(1, ...this.paces.values())
    // The first search on a floor would label it and pack its lines, in the middle of some step.
    this.nodeQuery.settle()
    for (const grid of this.graph.allGrids()) if (grid instanceof SquareGrid) void grid.jumpLines
  }

  /** The factor on the speed of a walker that stands on a cell, or is on a link. */
  paceAt(node: number, link: Pick<Link, 'kind'> | undefined): number {
    const { graph, paces } = this
    if (paces.size === 0) return 1
    const level = graph.levelOf(node)
    const terrain = graph.state.floors[level].grid.terrain[node - graph.firstNodes[level]]
    return paces.get(link?.kind ?? graph.state.terrains.names[terrain]) ?? 1
  }

  /**
   * Whether a way leads from one open cell to another. What the labels know after an edit depends on who has used
   * them, and that must not show in a run. So this answer is exact, though it may take labeling a floor afresh.
   */
  leadsTo(from: number, to: number): boolean {
    const components = this.graph.derived(ComponentGraph)
    if (!this.graph.fits(to) || !components.mayReach(from, to)) return false
    components.settle()
    return components.mayReach(from, to)
  }
}
