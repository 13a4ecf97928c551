import { grown } from '../../base/arrays.js'

/** A static graph as a list of arcs. In a symmetric one, each arc stands for both directions. */
export interface ArcList {
  readonly nodeCount: number
  readonly tails: Int32Array
  readonly heads: Int32Array
  readonly costs: Float64Array
  readonly symmetric: boolean
  /** A sort key that keeps nearby nodes together, and so the table entries that one query reads. */
  localityOf(node: number): number
}

/** Lists of arcs, one for each node, that can grow and shrink. They share one pool of typed arrays. */
export class Adjacency {
  /** Where each node's list starts and ends in the pool. */
  readonly starts: Int32Array
  readonly ends: Int32Array
  /** The node at each arc's other end. */
  others: Int32Array
  costs: Float64Array
  /** What each arc stands for: see `Hierarchy.parts`. */
  parts: Int32Array
  private readonly limits: Int32Array
  private used = 0

  constructor(degrees: Int32Array) {
    this.starts = new Int32Array(degrees.length)
    this.limits = new Int32Array(degrees.length)
    for (let node = 0; node < degrees.length; node++) {
      this.starts[node] = this.used
      this.used += degrees[node] + 1
      this.limits[node] = this.used
    }
    this.ends = this.starts.slice()
    this.others = new Int32Array(2 * this.used)
    this.costs = new Float64Array(2 * this.used)
    this.parts = new Int32Array(4 * this.used)
  }

  degreeOf(node: number): number {
    return this.ends[node] - this.starts[node]
  }

  /** Adds an arc, or replaces a dearer one between the same nodes. */
  offer(node: number, other: number, cost: number, nearPart: number, farPart: number): void {
    let arc = this.find(node, other)
    if (arc < 0) {
      if (this.ends[node] === this.limits[node]) this.relocate(node)
      arc = this.ends[node]++
    } else if (this.costs[arc] <= cost) return
    this.others[arc] = other
    this.costs[arc] = cost
    this.parts[2 * arc] = nearPart
    this.parts[2 * arc + 1] = farPart
  }

  remove(node: number, other: number): void {
    const arc = this.find(node, other)
    this.copy(--this.ends[node], arc)
  }

  private find(node: number, other: number): number {
    const { others } = this
    for (let arc = this.starts[node], end = this.ends[node]; arc < end; arc++) if (others[arc] === other) return arc
    return -1
  }

  private copy(from: number, to: number): void {
    this.others[to] = this.others[from]
    this.costs[to] = this.costs[from]
    this.parts[2 * to] = this.parts[2 * from]
    this.parts[2 * to + 1] = this.parts[2 * from + 1]
  }

  private relocate(node: number): void {
    const degree = this.degreeOf(node)
    const start = this.used
    this.used += 2 * degree
    if (this.used > this.others.length) {
      this.others = grown(this.others, this.used)
      this.costs = grown(this.costs, this.used)
      this.parts = grown(this.parts, 2 * this.others.length)
    }
    for (let offset = 0; offset < degree; offset++) this.copy(this.starts[node] + offset, start + offset)
    this.starts[node] = start
    this.ends[node] = start + degree
    this.limits[node] = this.used
  }
}
