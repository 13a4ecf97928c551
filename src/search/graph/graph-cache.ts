import { bitSet, hasBit } from '../../base/bits.js'
import { Pool } from '../../base/pool.js'
import { Cache } from '../../nav/cache.js'
import type { QueryFilter } from '../../nav/query-filter.js'
import type { Metric, SearchGraph } from '../../nav/search-graph.js'
import type { GraphStore } from '../../world/graph-store.js'
import { BreadthFirstSearch } from '../classic/breadth-first.js'
import { NodeStores } from '../core/node-store.js'
import { EdgeRates } from './edge-rates.js'
import { NodeFinder } from './node-finder.js'
import type { PreparedGraph } from './prepared-graph.js'
import { TwoWayLabels } from './two-way-labels.js'

const labelPool = (): Pool<TwoWayLabels> => new Pool(() => new TwoWayLabels())

/** How many starts keep what they can reach. */
const MOST_REACHES = 8

interface Reachable {
  /** Equal for the same graph and the same blocked terrains. */
  readonly traveler: string
  readonly bits: Int32Array
}

const caches = new WeakMap<GraphStore, GraphCache>()

/** What searches derive from a graph. Each part follows the edits, except preparations, which an edit drops. */
export class GraphCache {
  readonly stores = new NodeStores()
  readonly finder: NodeFinder
  labels = labelPool()
  private readonly rates: Partial<Record<Metric, EdgeRates>> = {}
  /** By the key of their filter. */
  private readonly preparations = new Map<string, PreparedGraph>()
  private preparedVersion = -1
  private readonly reaches = new Cache<Reachable>(MOST_REACHES)

  private constructor(private readonly store: GraphStore) {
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

  /** A bit for each node that can be reached from a start. */
  reachFrom(graph: SearchGraph, filter: QueryFilter, start: number): Int32Array {
    const { version, edges } = this.store
    const traveler = `${version} ${filter.blockedKey}`
    // Without one-way edges, all that a start can reach can reach the same.
    const known = edges.directed
      ? undefined
      : [...this.reaches.values()].find((reach) => reach.traveler === traveler && hasBit(reach.bits, start))
    const flood = (): Reachable => {
      const search = new BreadthFirstSearch({
        graph,
        stores: this.stores,
        starts: [start],
        isGoal: () => false,
        watcher: undefined,
      })
      search.advance(Infinity)
      const bits = bitSet(graph.nodeCount)
      for (const node of search.store.nodes.subarray(0, search.store.count)) bits[node >> 5] |= 1 << node
      search.release()
      return { traveler, bits }
    }
    return (known ?? this.reaches.get(`${traveler}/${start}`, flood)).bits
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
