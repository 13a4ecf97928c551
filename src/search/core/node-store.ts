import { grown } from '../../base/arrays.js'
import { Pool } from '../../base/pool.js'

/**
 * What a search knows of the nodes that it has reached, in the order in which it reached them.
 * A node's entry counts only if that entry names the node, so nothing is cleared between queries.
 */
export class NodeStore {
  count = 0
  nodes = new Int32Array(64)
  costs = new Float64Array(64)
  /** The entry that each was reached from, or -1. */
  parents = new Int32Array(64)
  /** Each algorithm's own two numbers for an entry, 0 at first. */
  marks = new Int32Array(64)
  estimates = new Float64Array(64)
  private entries = new Int32Array(0)

  reset(nodeCount: number): this {
    if (nodeCount > this.entries.length) this.entries = new Int32Array(Math.max(nodeCount, 1.5 * this.entries.length))
    this.count = 0
    return this
  }

  /** A node's entry, or -1. */
  find(node: number): number {
    const entry = this.entries[node]
    return entry < this.count && this.nodes[entry] === node ? entry : -1
  }

  add(node: number, parent: number, cost: number): number {
    const entry = this.count++
    if (entry === this.nodes.length) this.grow()
    this.entries[node] = entry
    this.nodes[entry] = node
    this.parents[entry] = parent
    this.costs[entry] = cost
    this.marks[entry] = 0
    this.estimates[entry] = 0
    return entry
  }

  private grow(): void {
    this.nodes = grown(this.nodes)
    this.costs = grown(this.costs)
    this.parents = grown(this.parents)
    this.marks = grown(this.marks)
    this.estimates = grown(this.estimates)
  }
}

/** The stores of one map. */
export class NodeStores extends Pool<NodeStore> {
  constructor() {
    super(() => new NodeStore())
  }
}
