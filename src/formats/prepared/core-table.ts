// The table of a hierarchy's core. Only the last arc of each route is saved, which makes the file a tenth of the size.
// Those of a row form a tree, and adding up from its root gives the very costs that the search gave.
import { CoreTable } from '../../search/hierarchy/core-table.js'
import { boundOf, type Hierarchy, IN } from '../../search/hierarchy/hierarchy.js'
import { type BodyReader, type BodyWriter, checkSound } from './body.js'

/** The entry of a row's own node, and of those out of reach. Others are one more than the place of the last arc. */
const NO_ARC = 0
/** A cost that is yet to be added up. */
const UNKNOWN = -1

export function writeTable(body: BodyWriter, { costs, lastArcs }: CoreTable): void {
  const size = Math.sqrt(costs.length)
  const entries = new Int32Array(costs.length)
  for (let at = 0; at < costs.length; at++) entries[at] = costs[at] < Infinity ? lastArcs[at] + 1 : NO_ARC
  for (let node = 0; node < size; node++) entries[node * size + node] = NO_ARC
  body.integers(entries)
}

export function readTable(body: BodyReader, hierarchy: Hierarchy): CoreTable {
  const size = hierarchy.coreNodes.length
  const entries = body.integers(size * size, size + 1)
  const costs = new Float64Array(size * size)
  const lastArcs = new Uint16Array(size * size)
  const trees = new RouteTrees(hierarchy)
  for (let from = 0; from < size; from++) {
    const [start, end] = [from * size, (from + 1) * size]
    trees.plant(from, entries.subarray(start, end), lastArcs.subarray(start, end))
    costs.set(trees.addUp(), start)
  }
  return new CoreTable(hierarchy, costs, lastArcs)
}

/** Works on one row at a time. Nodes are counted from the first of the core. */
class RouteTrees {
  private readonly firstArcs: Int32Array
  private readonly parents: Int32Array
  private readonly stepCosts: Float64Array
  private readonly costs: Float64Array
  private readonly waiting: Int32Array
  /** The last row's nodes, each after its parent. Neighboring rows have similar trees, so few nodes must wait. */
  private order: Int32Array
  private nextOrder: Int32Array

  constructor(private readonly hierarchy: Hierarchy) {
    const { coreNodes, bounds, firstCoreRank } = hierarchy
    const size = coreNodes.length
    this.firstArcs = coreNodes.map((_, node) => bounds[boundOf(hierarchy, firstCoreRank + node, IN)])
    this.parents = new Int32Array(size)
    this.stepCosts = new Float64Array(size)
    this.costs = new Float64Array(size)
    this.waiting = new Int32Array(size)
    this.order = coreNodes.map((_, node) => node)
    this.nextOrder = new Int32Array(size)
  }

  /** Takes in a row's entries, and fills its `lastArcs`. */
  plant(root: number, entries: Int32Array, lastArcs: Uint16Array): void {
    const { firstArcs, parents, stepCosts, costs } = this
    const { others, costs: arcCosts, firstCoreRank } = this.hierarchy
    costs.fill(UNKNOWN)
    for (let node = 0; node < entries.length; node++) {
      if (entries[node] === NO_ARC) {
        parents[node] = -1
        stepCosts[node] = node === root ? 0 : Infinity
        continue
      }
      lastArcs[node] = entries[node] - 1
      const arc = firstArcs[node] + entries[node] - 1
      parents[node] = others[arc] - firstCoreRank
      stepCosts[node] = arcCosts[arc]
      checkSound(parents[node] >= 0)
    }
  }

  /** The row's costs, valid until the next is planted. */
  addUp(): Float64Array {
    const { parents, stepCosts, costs, waiting, order, nextOrder } = this
    for (let at = 0, done = 0; at < order.length; at++) {
      let depth = 0
      let node = order[at]
      for (; node >= 0 && costs[node] === UNKNOWN; node = parents[node]) {
        checkSound(depth < waiting.length)
        waiting[depth++] = node
      }
      for (let cost = node < 0 ? 0 : costs[node]; depth > 0; ) {
        node = waiting[--depth]
        cost += stepCosts[node]
        costs[node] = cost
        nextOrder[done++] = node
      }
    }
    this.order = nextOrder
    this.nextOrder = order
    return costs
  }
}
