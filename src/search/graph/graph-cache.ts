import { Pool } from '../../base/pool.js'
import type { GraphStore } from '../../world/graph-store.js'
import { FilterCache, type QueryFilter } from '../query-filter.js'
import type { Metric } from '../search-graph.js'
import { GeneralCache } from '../spaces/reach-memo.js'
import { EdgeRates } from './edge-rates.js'
import { NodeFinder } from './node-finder.js'
import type { PreparedGraph } from './prepared-graph.js'
import { TwoWayLabels } from './two-way-labels.js'

const labelPool = (): Pool<TwoWayLabels> => new Pool(() => new TwoWayLabels())

const caches = new WeakMap<GraphStore, GraphCache>()

/** What searches derive from a graph. Each part follows the edits, except preparations, which an edit drops. */
export class GraphCache extends GeneralCache {
  readonly filters: FilterCache
  readonly finder: NodeFinder
  labels = labelPool()
  private readonly rates: Partial<Record<Metric, EdgeRates>> = {}
  /** By the key of their filter. */
  private readonly preparations = new Map<string, PreparedGraph>()
  private preparedVersion = -1

  private constructor(private readonly store: GraphStore) {
    super()
    this.filters = new FilterCache(store.terrains)
    this.finder = new NodeFinder(store)
  }

  static of(store: GraphStore): GraphCache {
    const cache = caches.get(store) ?? new GraphCache(store)
    caches.set(store, cache)
    return cache
  }

  leastRate(metric: Metric, filter: QueryFilter): number {
    this.rates[metric] ??= new EdgeRates(this.store, metric)
    return this.rates[metric].least(filter)
  }

  preparedFor(filter: QueryFilter): PreparedGraph | undefined {
    if (this.preparedVersion !== this.store.version) this.preparations.clear()
    return this.preparations.get(filter.key)
  }

  prepare(filter: QueryFilter, build: () => PreparedGraph): void {
    if (this.preparedFor(filter) !== undefined) return
    this.preparations.set(filter.key, build())
    this.preparedVersion = this.store.version
    // The unprepared search's memory would mostly lie idle now.
    this.labels = labelPool()
  }
}
