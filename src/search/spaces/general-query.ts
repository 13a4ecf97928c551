import type { IntList } from '../../base/arrays.js'
import type { Pool } from '../../base/pool.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { BreadthFirstSearch } from '../classic/breadth-first.js'
import { chooseClassic } from '../classic/choose-classic.js'
import type { NodeStore } from '../classic/node-store.js'
import { TreeSearch } from '../classic/tree-search.js'
import type { End, Nearest, NodeQuery, Path, Zone } from '../nav-query.js'
import type { Query } from '../options.js'
import type { Search } from '../search.js'
import type { Metric, Steps } from '../search-graph.js'
import { ProbedSearch } from './probed-search.js'
import { type GeneralCache, ReachableSet } from './reach-memo.js'

/** Distances closer than this share of themselves are a tie. */
const TIE_TOLERANCE = 1e-9

/**
 * A graph that knows only its nodes and steps, which may be one-way. It runs the classic searches, and remembers
 * where those that failed could get, so that the same goal is refused at once the next time.
 */
export abstract class GeneralQuery implements NodeQuery {
  abstract readonly nodeCount: number
  abstract readonly metric: Metric
  abstract readonly yAxis: 'down' | 'up'
  /** Whether every step can also be taken back. */
  protected abstract readonly isSymmetric: boolean
  readonly stores: Pool<NodeStore>
  private explored: { start: number; reach: ReachableSet } | undefined = undefined
  private travelerKey = ''

  /** `cache` is kept with the map, and `version` rises with each edit of it. */
  constructor(
    readonly query: Query,
    private readonly cache: GeneralCache,
    private readonly version: number,
  ) {
    this.stores = cache.stores
  }

  abstract locate(where: unknown, name: string): End
  abstract fits(node: number): boolean
  abstract stepsFrom(node: number, steps: Steps): void
  abstract stepsInto(node: number, steps: Steps): void
  abstract positionOf(node: number): Point
  abstract leastRate(metric: Metric): number
  abstract zoneAround(goal: End, distance: number, start: number): Zone
  abstract pathOf(nodePath: IntList): Path
  abstract describeExtent(point: Point): string

  blockingTerrainAt(_node: number): string | undefined {
    return undefined
  }

  withoutBody(): NodeQuery | undefined {
    return undefined
  }

  wouldFitAnyAngle(_start: number, _goal: number): boolean {
    return false
  }

  mayReach(start: number, node: number): boolean {
    if (!this.fits(node)) return false
    if (this.explored?.start === start) return this.explored.reach.has(node)
    if (!this.mayCutShort) return true
    return this.cache
      .reachesAt(this.version)
      .every((reach) => reach.traveler !== this.traveler || !reach.has(start) || reach.has(node))
  }

  settleRegions(): boolean {
    return false
  }

  explore(start: number): void {
    const isFromStart = (reach: ReachableSet): boolean =>
      reach.start === start || (this.isSymmetric && reach.has(start))
    if (this.explored?.start === start) return
    const known = this.cache
      .reachesAt(this.version)
      .find((reach) => reach.traveler === this.traveler && isFromStart(reach))
    if (known !== undefined) {
      this.explored = { start, reach: known }
      return
    }
    const flood = new BreadthFirstSearch({
      space: this,
      stores: this.stores,
      starts: [start],
      isGoal: () => false,
      watcher: undefined,
    })
    flood.advance(Infinity)
    this.explored = { start, reach: this.remember(start, flood.store) }
    flood.release()
  }

  nearest(point: Point, limit: number, start?: number): Nearest {
    if (start !== undefined) this.explore(start)
    return this.nearestAmong(point, limit, (node) =>
      start === undefined ? this.fits(node) : this.mayReach(start, node),
    )
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search {
    const search = chooseClassic(this, start, goals, zones)
    if (!this.mayCutShort || !(search instanceof TreeSearch)) return search
    const isGoal = (node: number): boolean => node === start
    const startProbe = (): Search =>
      new BreadthFirstSearch({
        space: this,
        stores: this.stores,
        starts: goals,
        isGoal,
        backward: true,
        watcher: undefined,
      })
    return new ProbedSearch(search, zones.length === 0 ? startProbe : undefined, () =>
      this.remember(start, search.store),
    )
  }

  /** The accepted nodes nearest to a point, up to `limit` away, of those that `visit` hands over: by default all. */
  protected nearestAmong(
    point: Point,
    limit: number,
    accepts: (node: number) => boolean,
    visit = (look: (node: number) => void): void => {
      for (let node = 0; node < this.nodeCount; node++) look(node)
    },
  ): Nearest {
    let nodes: number[] = []
    let least = limit
    visit((node) => {
      if (!accepts(node)) return
      const distance = Math.min(Number.MAX_VALUE, distanceBetween(point, this.positionOf(node)))
      if (distance > least * (1 + TIE_TOLERANCE)) return
      if (distance < least * (1 - TIE_TOLERANCE)) nodes = []
      least = Math.min(least, distance)
      nodes.push(node)
    })
    return { nodes, distance: nodes.length > 0 ? least : Infinity }
  }

  /**
   * Whether a search may be cut short by what else is known. With a limit, its status would then depend on earlier
   * queries, and one that is watched is there to be seen in full.
   */
  private get mayCutShort(): boolean {
    const { budget, maxDepth, watcher } = this.query
    return budget === Infinity && maxDepth === Infinity && watcher === undefined
  }

  /** Equal for queries whose units can take the same steps. */
  private get traveler(): string {
    const { movement, cutCorners, radius, footprint, costChanges, barredLinks } = this.query
    this.travelerKey ||= JSON.stringify([movement, cutCorners, radius, footprint, costChanges, barredLinks])
    return this.travelerKey
  }

  private remember(start: number, store: NodeStore): ReachableSet {
    const reach = new ReachableSet(this.traveler, start, this.nodeCount, store)
    this.cache.remember(this.version, reach)
    return reach
  }
}
