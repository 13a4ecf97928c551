import type { Link } from '../world/links.js'
import type { TerrainTable } from '../world/terrain.js'
import type { WorldState } from '../world/world-state.js'
import { Cache } from './cache.js'
import type { CostChange, Travel } from './travel.js'

/** How many filters with changed costs are remembered for a map. */
const MOST_REMEMBERED = 64

const NO_KINDS: ReadonlySet<string> = new Set()

/** Maps with equal costs share their filter, so that a new small world need not make one. */
const standardFilters = /* @__PURE__ */ new Cache<QueryFilter>(MOST_REMEMBERED)

/** What each terrain and each link costs in one query. */
export class QueryFilter {
  /** By terrain id. */
  readonly costs = new Float64Array(256).fill(1)
  /** By terrain id: 1 where the terrain blocks. */
  readonly blocked = new Uint8Array(256)
  /** By terrain id: the first id of the same cost, which for all that block is 0, the map's outside. */
  readonly classes: number[]
  /** Equal for filters with equal terrain costs, and for those that block the same terrains. */
  readonly key: string
  readonly blockedKey: string
  /** The ids of the terrains that can be entered, the cheapest first. */
  readonly passable: number[] = []

  constructor(
    costs: readonly number[],
    /** Names how it differs from the map's own costs. */
    readonly changeKey = '',
    /** By kind of link. A speed's cost is a factor. */
    private readonly changesByKind?: ReadonlyMap<string, CostChange>,
    private readonly barredLinks?: readonly number[],
  ) {
    const blockedIds: number[] = []
    costs.forEach((cost, id) => {
      this.costs[id] = cost
      this.blocked[id] = cost === Infinity ? 1 : 0
      if (cost === Infinity) blockedIds.push(id)
      else this.passable.push(id)
    })
    this.passable.sort((a, b) => costs[a] - costs[b])
    this.classes = costs.map((cost) => costs.indexOf(cost))
    this.key = costs.join()
    this.blockedKey = blockedIds.join()
  }

  /** `Infinity` if the link cannot be taken in that direction. */
  costOfLink(link: Link, isBack: boolean): number {
    if (!link.open || (isBack && link.oneWay) || isBarred(this.barredLinks, link, isBack)) return Infinity
    const change = this.changesByKind?.get(link.kind)
    return change === undefined ? link.cost : change[2] && change[1] < Infinity ? change[1] * link.cost : change[1]
  }
}

export function isBarred(barredLinks: Travel['barredLinks'], { id }: Link, isBack: boolean): boolean {
  return barredLinks?.includes(isBack ? ~id : id) ?? false
}

/** The costs of the passable terrains that a floor holds now. */
export interface CostRange {
  lowest: number
  lowestAboveZero: number
  highest: number
}

export function costRange(filter: QueryFilter, cellCounts: Int32Array): CostRange {
  const costs = filter.passable.filter((id) => cellCounts[id] > 0).map((id) => filter.costs[id])
  return { lowest: costs[0] ?? 0, lowestAboveZero: costs.find((cost) => cost > 0) ?? 1, highest: costs.at(-1) ?? 0 }
}

export function filterOf({ terrains, links }: WorldState, travel: Travel): QueryFilter {
  return terrains.derived(FilterCache).filterFor(travel, links.kinds)
}

export const sharedFilter = (costs: readonly number[]): QueryFilter =>
  standardFilters.get(costs.join(), () => new QueryFilter(costs))

/** Makes the filters for a map's queries, and remembers them until a terrain changes. */
export class FilterCache {
  #version = -1
  #own: QueryFilter | undefined
  readonly #changed = new Cache<QueryFilter>(MOST_REMEMBERED)

  constructor(private readonly terrains: TerrainTable) {}

  /** By the map's own costs. */
  get standard(): QueryFilter {
    if (this.#own === undefined || this.#version !== this.terrains.version) {
      this.#version = this.terrains.version
      this.#own = sharedFilter(this.terrains.costs)
      this.#changed.clear()
    }
    return this.#own
  }

  filterFor({ costChanges, barredLinks }: Travel, linkKinds = NO_KINDS): QueryFilter {
    const { terrains, standard } = this
    if (costChanges.length === 0 && !barredLinks?.length) return standard
    const costs = [...terrains.costs]
    const byKind = new Map<string, CostChange>()
    for (const change of costChanges) {
      const [name, cost, isSpeed] = change
      const isTerrain = terrains.find(name) !== undefined
      const isKind = linkKinds.has(name) && !(isSpeed && isTerrain)
      if (isKind) byKind.set(name, change)
      if (!isKind || isTerrain) costs[terrains.idOf(name)] = cost
    }
    const differences: string[] = [...byKind.values()].map((change) => JSON.stringify(change)).sort()
    for (let id = 0; id < costs.length; id++)
      if (costs[id] !== terrains.costs[id]) differences.push(`${id} ${costs[id]}`)
    const key = [...differences, ...(barredLinks ?? [])].join()
    return key === '' ? standard : this.#changed.get(key, () => new QueryFilter(costs, key, byKind, barredLinks))
  }
}
