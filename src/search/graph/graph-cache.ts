import { Pool } from '../../base/pool.js'
import { Cache } from '../../nav/cache.js'
import type { QueryFilter } from '../../nav/query-filter.js'
import type { Metric, SearchGraph } from '../../nav/search-graph.js'
import type { GraphStore } from '../../world/graph-store.js'
import { BreadthFirstSearch } from '../classic/breadth-first.js'
import { type NodeStore, NodeStores } from '../core/node-store.js'
import { EdgeRates } from './edge-rates.js'
import { NodeFinder } from './node-finder.js'
import type { PreparedGraph } from './prepared-graph.js'
import { TwoWayLabels } from './two-way-labels.js'

const labelPool = (): Pool<TwoWayLabels> => new Pool(() => new TwoWayLabels())

/** How many starts keep what they can reach. */
const MOST_REACHES = 2

/** What searches derive from a graph. Each part follows the edits, except preparations, which an edit drops. */
export class GraphCache {
  readonly stores = new NodeStores()
  readonly finder: NodeFinder
  labels = labelPool()
  private readonly rates: Partial<Record<Metric, EdgeRates>> = {}
  /** By the key of their filter. */
  private readonly preparations = new Map<string, PreparedGraph>()
  private preparedVersion = -1
  private reachKey = ''
  private readonly reaches = new Cache<NodeStore>(MOST_REACHES)

  constructor(private readonly store: GraphStore) {
    this.finder = new NodeFinder(store)
  }

  leastRate(metric: Metric, filter: QueryFilter): number {
    this.rates[metric] ??= new EdgeRates(this.store, metric)
    return this.rates[metric].least(filter)
  }

  /** The nodes that can be reached from a start. Without one-way edges, any of them reaches the same. */
  reachFrom(graph: SearchGraph, filter: QueryFilter, start: number): NodeStore {
    const key = `${this.store.version} ${filter.blockedKey}`
    if (key !== this.reachKey) this.reaches.clear()
    this.reachKey = key
    for (const known of this.store.edges.directed ? [] : this.reaches.values()) if (known.find(start) >= 0) return known
    return this.reaches.get(start, () => {
      const search = new BreadthFirstSearch({ graph, stores: this.stores, starts: [start], isGoal: () => false })
      search.advance(Infinity)
      return search.store
    })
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
