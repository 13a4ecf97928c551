import { grown } from '../../base/arrays.js'

/** A static graph as a list of arcs. In a symmetric one, each arc stands for both directions. */
export interface ArcList {
  readonly nodeCount: number
  readonly tails: Int32Array
  readonly heads: Int32Array
  readonly costs: Float64Array
  readonly symmetric: boolean
  /** What a path lists for taking each arc to its head, and back to its tail; 0 or more. Default: those nodes. */
  readonly labels?: { readonly forward: Int32Array; readonly back: Int32Array }
  /** A sort key that keeps nearby nodes together, and so the table entries that one query reads. */
  localityOf(node: number): number
}

/** The pool is kept at least this many times as large as its lists, so that it seldom needs compacting. */
const POOL_ROOM = 1.5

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
    const size = Math.ceil(POOL_ROOM * this.used)
    this.others = new Int32Array(size)
    this.costs = new Float64Array(size)
    this.parts = new Int32Array(2 * size)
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

  clear(node: number): void {
    this.ends[node] = this.starts[node]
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

  /** Moves a full list to the end of the pool, with room to grow. */
  private relocate(node: number): void {
    const room = 2 * this.degreeOf(node) + 1
    if (this.used + room > this.others.length) this.compact(room)
    this.moveToEnd(node, room)
  }

  /** Closes the gaps that moved and cleared lists have left, and makes sure of `room` more. */
  private compact(room: number): void {
    const { starts } = this
    const nodes = starts.map((_, node) => node).filter((node) => this.degreeOf(node) > 0)
    this.limits.set(this.ends)
    this.used = 0
    for (const node of nodes.sort((a, b) => starts[a] - starts[b])) this.moveToEnd(node, this.degreeOf(node))
    if (POOL_ROOM * (this.used + room) <= this.others.length) return
    this.others = grown(this.others, this.used + room)
    this.costs = grown(this.costs, this.used + room)
    this.parts = grown(this.parts, 2 * this.others.length)
  }

  private moveToEnd(node: number, room: number): void {
    const degree = this.degreeOf(node)
    for (let offset = 0; offset < degree; offset++) this.copy(this.starts[node] + offset, this.used + offset)
    this.starts[node] = this.used
    this.ends[node] = this.used + degree
    this.used += room
    this.limits[node] = this.used
  }
}
