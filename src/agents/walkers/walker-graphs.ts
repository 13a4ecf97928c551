import { getOrAdd } from '../../base/maps.js'
import type { NavBookmark } from '../../nav/bookmark.js'
import type { CostChange } from '../../nav/travel.js'
import type { Query } from '../../route/options.js'
import type { World } from '../../world/world.js'
import { type Meter, WalkerGraph } from './walker-graph.js'

/** A `WalkerGraph` for each set of rules that some walker has. */
export class WalkerGraphs {
  readonly meter: Meter = { work: 0 }
  /** For walkers without rules of their own. All graphs number the cells alike, so it also says where any lies. */
  readonly plain: WalkerGraph
  private readonly byKey = new Map<string, WalkerGraph>()

  constructor(
    readonly world: World,
    /** The options that hold for all. */
    readonly query: Query,
  ) {
    this.plain = this.graphFor([])
    this.join(this.plain)
  }

  values(): IterableIterator<WalkerGraph> {
    return this.byKey.values()
  }

  /** It is kept only once a walker has joined it. Throws if a change names no terrain and no kind of link. */
  graphFor(changes: readonly CostChange[]): WalkerGraph {
    // The order of the names makes no difference, but the last change of a name is the one that holds.
    const sorted = changes.toSorted(([a], [b]) => Number(a > b) - Number(a < b))
    const key = JSON.stringify(sorted)
    return this.byKey.get(key) ?? new WalkerGraph(this.world, this.query, sorted, key, this.meter)
  }

  /** One on which nothing is open that is barred on any of some others. */
  sharedBy(graphs: readonly WalkerGraph[]): WalkerGraph {
    const distinct = [...new Set(graphs)]
    if (distinct.length === 1) return distinct[0]
    return this.graphFor(distinct.flatMap(({ changes }) => changes.filter(([, cost]) => cost === Infinity)))
  }

  join(graph: WalkerGraph): void {
    getOrAdd(this.byKey, graph.key, () => graph).userCount++
  }

  leave(graph: WalkerGraph): void {
    if (--graph.userCount === 0) this.byKey.delete(graph.key)
  }

  /** As `CellGraph.catchUp` does. The bookmark is the plain graph's. */
  catchUp(): NavBookmark | undefined {
    const bookmark = this.plain.catchUp()
    if (bookmark !== undefined) for (const graph of this.values()) graph.catchUp()
    return bookmark
  }
}
