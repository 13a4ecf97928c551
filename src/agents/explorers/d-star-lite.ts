// D* Lite (Koenig and Likhachev, 2002) searches from the goal to the explorer, and after a discovery repairs only the
// prices that both changed and matter. Its route is the cheapest on the occupancy grid. Of vertices with equal keys it takes those
// whose price rose, and then the nearest to the explorer, so that it does not fill the plateaus of open ground.
import { getOrAdd } from '../../base/maps.js'
import { Steps } from '../../nav/search-graph.js'
import type { OccupancyGrid } from './occupancy-grid.js'
import { Vertex, VertexQueue } from './vertex-queue.js'

export interface Tally {
  expanded: number
}

export class DStarLite {
  private readonly vertices = new Map<number, Vertex>()
  private readonly queue = new VertexQueue()
  private readonly into = new Steps()
  private readonly from = new Steps()
  /** How far the start has moved, which keeps old keys lower bounds: the paper's km. */
  private drift = 0

  constructor(
    private readonly occupancyGrid: OccupancyGrid,
    private start: number,
    private readonly goals: ReadonlySet<number>,
    private readonly tally: Tally,
  ) {
    for (const goal of goals) this.reconsider(goal)
  }

  /** The cheapest route after some cells changed, from the goal back to the start, or `undefined` if there is none. */
  replan(start: number, changed: Iterable<number>): number[] | undefined {
    this.drift += this.occupancyGrid.estimate(this.start, start)
    this.start = start
    const affected = new Set<number>()
    for (const node of changed) {
      this.occupancyGrid.listSteps(node, 'into', this.into)
      affected.add(node)
      for (let at = 0; at < this.into.count; at++) affected.add(this.into.nodes[at])
    }
    for (const node of affected) this.reconsider(node)
    const first = this.vertexAt(start)
    this.repair(first)
    if (first.settled === Infinity) return undefined
    const route = [start]
    for (let node = start; !this.goals.has(node); route.push(node)) node = this.bestStep(node).node
    return route.reverse()
  }

  private repair(start: Vertex): void {
    const { queue } = this
    for (let top = queue.top; top !== undefined; top = queue.top) {
      const { key, tie } = top
      const limit = start.settled + this.drift
      if (start.slot < 0 && (key > limit || (key === limit && tie >= 0))) return
      this.enqueue(top)
      if (top.key === key && top.tie === tie) this.expand(top)
    }
  }

  private expand(vertex: Vertex): void {
    const { into } = this
    const before = vertex.settled
    const hasFallen = vertex.offered < before
    this.tally.expanded++
    vertex.settled = hasFallen ? vertex.offered : Infinity
    this.enqueue(vertex)
    this.occupancyGrid.listSteps(vertex.node, 'into', into)
    for (let at = 0; at < into.count; at++) {
      const price = into.costs[at]
      if (price === Infinity) continue
      const other = this.vertexAt(into.nodes[at])
      if (!hasFallen && other.offered === before + price) this.reconsider(other.node)
      else if (vertex.settled + price < other.offered) {
        other.offered = vertex.settled + price
        this.enqueue(other)
      }
    }
  }

  private reconsider(node: number): void {
    const offered = this.goals.has(node) ? 0 : this.bestStep(node).price
    if (offered === Infinity && !this.vertices.has(node)) return
    const vertex = this.vertexAt(node)
    vertex.offered = offered
    this.enqueue(vertex)
  }

  private bestStep(node: number): { node: number; price: number } {
    const { from } = this
    const best = { node, price: Infinity }
    this.occupancyGrid.listSteps(node, 'from', from)
    for (let at = 0; at < from.count; at++) {
      const price = from.costs[at] + (this.vertices.get(from.nodes[at])?.settled ?? Infinity)
      if (price >= best.price) continue
      best.node = from.nodes[at]
      best.price = price
    }
    return best
  }

  /** The queue holds exactly the vertices whose two prices differ. */
  private enqueue(vertex: Vertex): void {
    const { settled, offered } = vertex
    if (settled === offered) {
      this.queue.remove(vertex)
      return
    }
    const ahead = this.occupancyGrid.estimate(this.start, vertex.node) + this.drift
    vertex.key = Math.min(settled, offered) + ahead
    // Below 0 if its price rose, and the lower the nearer to the goal.
    vertex.tie = settled < offered ? -1 / (1 + settled) : ahead
    this.queue.put(vertex)
  }

  private vertexAt(node: number): Vertex {
    return getOrAdd(this.vertices, node, () => new Vertex(node))
  }
}
