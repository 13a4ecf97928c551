import type { TerrainTable } from '../world/terrain.js'
import type { Query } from './options.js'

/** How many sets of changed costs are remembered for a world. */
const MOST_REMEMBERED = 64

/** What each terrain costs in one query. */
export class QueryFilter {
  /** By terrain id. */
  readonly costs = new Float64Array(256).fill(1)
  /** By terrain id: 1 where the terrain blocks. */
  readonly blocked = new Uint8Array(256)
  /** Equal for prices with equal costs. */
  readonly key: string
  /** Equal for prices that block the same terrains. */
  readonly blockedKey: string
  /** The ids of the terrains that can be entered. */
  readonly passable: number[] = []

  constructor(costs: readonly number[]) {
    const blockedIds: number[] = []
    costs.forEach((cost, id) => {
      this.costs[id] = cost
      this.blocked[id] = cost === Infinity ? 1 : 0
      if (cost === Infinity) blockedIds.push(id)
      else this.passable.push(id)
    })
    this.key = costs.join()
    this.blockedKey = blockedIds.join()
  }
}

/** The costs of the passable terrains that a map holds now. */
export interface CostRange {
  lowest: number
  lowestAboveZero: number
  highest: number
}

export function costRange(filter: QueryFilter, cellCounts: Int32Array): CostRange {
  let lowest = Infinity
  let lowestAboveZero = Infinity
  let highest = 0
  for (const id of filter.passable) {
    if (cellCounts[id] === 0) continue
    const cost = filter.costs[id]
    if (cost < lowest) lowest = cost
    if (cost > 0 && cost < lowestAboveZero) lowestAboveZero = cost
    if (cost > highest) highest = cost
  }
  return { lowest: Math.min(lowest, highest), lowestAboveZero: highest > 0 ? lowestAboveZero : 1, highest }
}

/** Makes the prices for a world's queries, and remembers them until a terrain changes. */
export class FilterCache {
  private version = -1
  private standard: QueryFilter | undefined = undefined
  private readonly changed = new Map<string, QueryFilter>()

  constructor(private readonly terrains: TerrainTable) {}

  filterFor(changes: Query['costChanges']): QueryFilter {
    const { terrains } = this
    if (this.standard === undefined || this.version !== terrains.version) {
      this.version = terrains.version
      this.standard = new QueryFilter(terrains.costs)
      this.changed.clear()
    }
    if (changes.length === 0) return this.standard
    const costs = [...terrains.costs]
    for (const [name, cost] of changes) costs[terrains.idOf(name)] = cost
    const key = costs.join()
    let filter = this.changed.get(key)
    if (filter === undefined) {
      if (this.changed.size >= MOST_REMEMBERED) this.changed.clear()
      filter = new QueryFilter(costs)
      this.changed.set(key, filter)
    }
    return filter
  }
}
