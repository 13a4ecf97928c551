import { Steps } from '../../search/space.js'
import type { Chart, ChartReader } from './chart.js'
import { DStarLite, type Tally } from './d-star-lite.js'

/** Keeps an explorer's route the cheapest on its chart. It has no access to the world. */
export class Pilot implements ChartReader {
  /** From the goal back to the explorer. `undefined` if the chart shows no way. */
  route: number[] | undefined = undefined
  private search: DStarLite | undefined = undefined
  /** The cells that the search has not been told of. */
  private readonly changed = new Set<number>()
  private news: 'none' | 'bad' | 'good' = 'good'
  /** The price of the step out of each node of the route, when it was planned. */
  private prices: number[] = []
  private readonly steps = new Steps()

  constructor(
    private readonly chart: Chart,
    readonly goals: ReadonlySet<number>,
    private readonly tally: Tally,
  ) {}

  notice(node: number, mayBeBetter: boolean): void {
    this.changed.add(node)
    if (this.news !== 'good') this.news = mayBeBetter ? 'good' : 'bad'
  }

  startOver(): void {
    this.search = undefined
    this.news = 'good'
  }

  /** Bad news that leaves the route alone leaves it the cheapest, so the repair waits until it is needed. */
  review(node: number): void {
    const { news, route } = this
    this.news = 'none'
    if (news !== 'good' && (route === undefined || news === 'none' || this.isAsPlanned(route))) return
    if (this.search === undefined) this.changed.clear()
    this.search ??= new DStarLite(this.chart, node, this.goals, this.tally)
    this.route = this.search.replan(node, this.changed)
    this.changed.clear()
    this.prices = this.route?.map((_, at, nodes) => this.priceOf(nodes, at)) ?? []
  }

  private isAsPlanned(route: readonly number[]): boolean {
    return route.every((_, at) => this.priceOf(route, at) === this.prices[at])
  }

  private priceOf(route: readonly number[], at: number): number {
    if (at === 0) return 0
    const { steps } = this
    this.chart.listSteps(route[at], 'from', steps)
    let price = Infinity
    for (let step = 0; step < steps.count; step++)
      if (steps.nodes[step] === route[at - 1]) price = Math.min(price, steps.costs[step])
    return price
  }
}
