// Adaptive A* (Koenig and Likhachev, 2005) searches from the explorer, and after each search raises the estimates of the
// nodes that it expanded to what it has proved of them. As in Multipath Adaptive A* (Hernández, Baier and Asín, 2014), it
// stops where it meets the intact end of any earlier route. Its route is the cheapest on the occupancy grid while no price falls.
// Open ground has many equally cheap routes, and ties are broken toward the last one, so as to meet it soon.

import { hypot } from '../../base/math.js'
import { Steps } from '../../nav/search-graph.js'
import type { Tally } from './d-star-lite.js'
import type { OccupancyGrid } from './occupancy-grid.js'
import { Vertex, VertexQueue } from './vertex-queue.js'

/** Past so many expansions for each node that it knows, one search from the goal and its repairs cost less. */
const MOST_REPEATS = 3

export class AdaptiveAStar {
  private readonly estimates = new Map<number, number>()
  /** The next node, for each node of an earlier route that is not known to be broken. */
  private readonly onward = new Map<number, number>()
  private readonly steps = new Steps()
  private expanded = 0
  /** From the goal back, with each node's price to the goal. */
  private lastRoute: { node: number; rest: number }[] = []

  constructor(
    private readonly occupancyGrid: OccupancyGrid,
    private readonly goals: ReadonlySet<number>,
    private readonly tally: Tally,
  ) {}

  /** Whether it keeps searching the same ground, as it does in a maze. */
  get isRepeating(): boolean {
    return this.expanded > MOST_REPEATS * this.estimates.size
  }

  /** The cheapest route from the goal back to the start, if there is one. */
  replan(start: number): number[] | undefined {
    const { steps } = this
    const first = new Vertex(start)
    const vertices = new Map([[start, first]])
    const parents = new Map<number, number>()
    const queue = new VertexQueue()
    const offer = (vertex: Vertex, price: number): void => {
      vertex.offered = price
      const rest = this.estimateOf(vertex.node)
      vertex.key = price + rest
      vertex.tie = this.tieOf(vertex.node, rest)
      queue.put(vertex)
    }
    offer(first, 0)
    for (let top = queue.top; top !== undefined; top = queue.top) {
      const { node, offered, key } = top
      queue.remove(top)
      this.tally.expanded++
      this.expanded++
      const route = this.knownRouteFrom(node)
      if (route !== undefined) {
        for (const other of vertices.values()) if (other.slot < 0) this.estimates.set(other.node, key - other.offered)
        for (let back = parents.get(node); back !== undefined; back = parents.get(back)) {
          this.onward.set(back, route[route.length - 1])
          route.push(back)
        }
        this.lastRoute = route.map((onRoute) => ({ node: onRoute, rest: this.estimateOf(onRoute) }))
        return route
      }
      this.occupancyGrid.listSteps(node, 'from', steps)
      for (let at = 0; at < steps.count; at++) {
        const [next, price] = [steps.nodes[at], offered + steps.costs[at]]
        const known = vertices.get(next)
        if (price >= (known?.offered ?? Infinity)) continue
        const vertex = known ?? new Vertex(next)
        vertices.set(next, vertex)
        parents.set(next, node)
        offer(vertex, price)
      }
    }
    return undefined
  }

  /** The steps from the latest node go first, and of those the nearest to where the last route had as far to go. */
  private tieOf(node: number, rest: number): number {
    const { lastRoute } = this
    if (lastRoute.length === 0) return rest
    let [low, high] = [0, lastRoute.length - 1]
    while (low < high) {
      const middle = (low + high) >> 1
      if (lastRoute[middle].rest < rest) low = middle + 1
      else high = middle
    }
    const { x, y } = this.occupancyGrid.layout.offset(node, lastRoute[low].node)
    return -this.expanded - 1 / (2 + hypot(x, y))
  }

  /** From the goal back to a node, if an earlier route leads from there and still costs just what is estimated. */
  private knownRouteFrom(start: number): number[] | undefined {
    const route = [start]
    for (let node = start; !this.goals.has(node); route.push(node)) {
      const next = this.onward.get(node)
      if (
        next === undefined ||
        this.estimateOf(node) !== this.occupancyGrid.priceOf(node, next) + this.estimateOf(next)
      ) {
        for (const broken of route) this.onward.delete(broken)
        return undefined
      }
      node = next
    }
    return route.reverse()
  }

  private estimateOf(node: number): number {
    const learned = this.estimates.get(node)
    if (learned !== undefined) return learned
    let least = Infinity
    for (const goal of this.goals) least = Math.min(least, this.occupancyGrid.estimate(node, goal))
    return least
  }
}
