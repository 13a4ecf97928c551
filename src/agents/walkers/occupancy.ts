import { distanceBetween, type Point } from '../../geometry/point.js'
import type { CellGraph } from './cell-graph.js'
import type { Walker } from './walker.js'

/** Who stands where. */
export class Occupancy {
  private readonly byNode = new Map<number, Walker>()
  /** The search for room is kept while nobody leaves a cell, so that adding many on one spot takes linear time. */
  private search: { origin: number; cells: Iterator<number, undefined> } | undefined = undefined

  constructor(private readonly cellGraph: CellGraph) {}

  at(node: number): Walker | undefined {
    return this.byNode.get(node)
  }

  enter(walker: Walker, node: number): void {
    walker.node = node
    this.byNode.set(node, walker)
  }

  leave(walker: Walker): void {
    this.byNode.delete(walker.node)
    this.search = undefined
  }

  takeEdits(): void {
    this.search = undefined
  }

  /** The vacant cell at a point or the fewest steps from it. `undefined` if all are taken. */
  roomNear(point: Point): number | undefined {
    const { nodeQuery } = this.cellGraph
    const own = this.cellGraph.nodeAt(point)
    const origins = own >= 0 && nodeQuery.fits(own) ? [own] : nodeQuery.nearest(point, Infinity).nodes
    if (origins.length === 0) return undefined
    const vacant = origins.find((node) => !this.byNode.has(node))
    if (vacant !== undefined) return vacant
    if (this.search?.origin !== origins[0])
      this.search = { origin: origins[0], cells: this.vacanciesAround(origins[0]) }
    return this.search.cells.next().value
  }

  /** Vacant cells by the number of steps, and then those that no steps lead to, by their distance. */
  private *vacanciesAround(origin: number): Generator<number, undefined> {
    const seen = new Set([origin])
    for (const node of seen) {
      while (!this.byNode.has(node)) yield node
      for (const neighbor of this.cellGraph.neighborsOf(node)) seen.add(neighbor)
    }
    const { nodeQuery } = this.cellGraph
    const center = nodeQuery.positionOf(origin)
    for (;;) {
      let nearest: number | undefined
      let least = Infinity
      for (let node = 0; node < nodeQuery.graph.nodeCount; node++) {
        if (!nodeQuery.fits(node) || this.byNode.has(node)) continue
        const distance = distanceBetween(center, nodeQuery.positionOf(node))
        if (distance < least) [nearest, least] = [node, distance]
      }
      if (nearest === undefined) return undefined
      yield nearest
    }
  }
}
