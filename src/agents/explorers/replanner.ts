import { AdaptiveAStar } from './adaptive-a-star.js'
import { DStarLite, type Tally } from './d-star-lite.js'
import type { GridReader, OccupancyGrid } from './occupancy-grid.js'

/**
 * Keeps an explorer's route the cheapest on its occupancy grid. It has no access to the world. It starts with Adaptive A*, which
 * gets round small obstacles with the least work, and changes for good to D* Lite once a price falls or work is repeated.
 */
export class Replanner implements GridReader {
  /** From the goal back to the explorer. `undefined` if the occupancy grid shows no way. */
  route: number[] | undefined = undefined
  private search: AdaptiveAStar | DStarLite | undefined = undefined
  private needsRepairs = false
  /** The cells that the search has not been told of. */
  private readonly changed = new Set<number>()
  private news: 'none' | 'bad' | 'good' = 'good'
  /** The price of the step out of each node of the route, when it was planned. */
  private prices: number[] = []

  constructor(
    private readonly occupancyGrid: OccupancyGrid,
    readonly goals: ReadonlySet<number>,
    private readonly tally: Tally,
  ) {}

  notice(node: number, mayBeBetter: boolean): void {
    if (mayBeBetter && this.search instanceof AdaptiveAStar) {
      this.needsRepairs = true
      this.startOver()
    }
    if (this.search instanceof DStarLite) this.changed.add(node)
    if (this.news !== 'good') this.news = mayBeBetter ? 'good' : 'bad'
  }

  startOver(): void {
    this.search = undefined
    this.changed.clear()
    this.news = 'good'
  }

  /** Bad news that leaves the route alone leaves it the cheapest, so the repair waits until it is needed. */
  review(node: number): void {
    const { news, route, occupancyGrid, goals, tally } = this
    this.news = 'none'
    // With every goal off the map, all estimates are infinite, and a search would have no order.
    if (goals.size === 0) return
    if (news === 'none' || (news === 'bad' && (route === undefined || this.isAsPlanned(route)))) return
    if (this.search instanceof AdaptiveAStar && this.search.isRepeating) {
      this.needsRepairs = true
      this.search = undefined
    }
    this.search ??= this.needsRepairs
      ? new DStarLite(occupancyGrid, node, goals, tally)
      : new AdaptiveAStar(occupancyGrid, goals, tally)
    const { search } = this
    this.route = search instanceof DStarLite ? search.replan(node, this.changed) : search.replan(node)
    this.changed.clear()
    this.prices = this.route?.map((_, at, nodes) => this.priceOf(nodes, at)) ?? []
  }

  private isAsPlanned(route: readonly number[]): boolean {
    return route.every((_, at) => this.priceOf(route, at) === this.prices[at])
  }

  private priceOf(route: readonly number[], at: number): number {
    return at === 0 ? 0 : this.occupancyGrid.priceOf(route[at], route[at - 1])
  }
}
