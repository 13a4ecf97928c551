import { boundOf, type Hierarchy, IN, OUT, type Side } from './contraction.js'

/**
 * The costs between all pairs of a hierarchy's highest nodes, as in transit node routing (Bast, Funke, Sanders and
 * Schultes, 2007). A search that has climbed to them looks the rest up.
 */
export class CoreTable {
  /** The lowest rank in the core. Core nodes are numbered from it. */
  readonly firstRank: number
  /** By `from * size + to`. */
  readonly costs: Float64Array
  /** For each pair, which arc of its lower end the cheapest route takes, counted from that end's first. */
  private readonly arcs: Uint16Array

  constructor(
    private readonly hierarchy: Hierarchy,
    readonly size: number,
  ) {
    this.firstRank = hierarchy.ranks.length - size
    this.costs = new Float64Array(size * size).fill(Infinity)
    this.arcs = new Uint16Array(size * size)
    // A route between a node and a higher one takes one of the node's arcs, and the rest of it is already known.
    for (let node = size - 1; node >= 0; node--) {
      this.costs[node * size + node] = 0
      this.fillLine(node, OUT, size, 1)
      if (hierarchy.symmetric) this.mirrorRow(node)
      else this.fillLine(node, IN, 1, size)
    }
  }

  /** The first arc from one core node to another if `from` is the lower, else the last arc. */
  arcBetween(from: number, to: number): number {
    const { hierarchy } = this
    const bound = boundOf(hierarchy, this.firstRank + Math.min(from, to), from < to ? OUT : IN)
    return hierarchy.bounds[bound] + this.arcs[from * this.size + to]
  }

  /** Fills a node's row (routes out) or column (routes in), as far as it concerns higher nodes. */
  private fillLine(node: number, side: Side, lineStep: number, entryStep: number): void {
    const { hierarchy, costs, arcs, size, firstRank } = this
    const bound = boundOf(hierarchy, firstRank + node, side)
    const firstArc = hierarchy.bounds[bound]
    const end = node * lineStep + size * entryStep
    for (let arc = firstArc; arc < hierarchy.bounds[bound + 1]; arc++) {
      const arcCost = hierarchy.costs[arc]
      const toNeighbor = (hierarchy.others[arc] - firstRank - node) * lineStep
      for (let entry = node * lineStep + (node + 1) * entryStep; entry < end; entry += entryStep) {
        const cost = arcCost + costs[entry + toNeighbor]
        if (cost >= costs[entry]) continue
        costs[entry] = cost
        arcs[entry] = arc - firstArc
      }
    }
  }

  private mirrorRow(node: number): void {
    const { costs, arcs, size } = this
    for (let other = node + 1; other < size; other++) {
      costs[other * size + node] = costs[node * size + other]
      arcs[other * size + node] = arcs[node * size + other]
    }
  }
}
