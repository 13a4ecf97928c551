import { grown } from '../../base/arrays.js'
import { Pool } from '../../base/pool.js'

/** Stamps stay small integers. */
const LAST_STAMP = 1 << 29

/**
 * What a search knows of the nodes that it has reached, in the order in which it reached them.
 * So they lie close together in memory, however far apart the nodes are.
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
  /** By node: its entry plus `stamp`. Each search starts above all earlier values, so nothing is cleared. */
  #entries = new Int32Array(0)
  #stamp = 1

  reset(nodeCount: number): this {
    this.#stamp += this.count
    this.count = 0
    if (nodeCount <= this.#entries.length && this.#stamp < LAST_STAMP) return this
    this.#entries = new Int32Array(nodeCount + (this.#entries.length >> 3))
    this.#stamp = 1
    return this
  }

  /** A node's entry, or a number below 0. */
  find(node: number): number {
    return this.#entries[node] - this.#stamp
  }

  add(node: number, parent: number, cost: number): number {
    const entry = this.count++
    if (entry === this.nodes.length) this.#grow()
    this.#entries[node] = entry + this.#stamp
    this.nodes[entry] = node
    this.parents[entry] = parent
    this.costs[entry] = cost
    this.marks[entry] = 0
    this.estimates[entry] = 0
    return entry
  }

  #grow(): void {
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
