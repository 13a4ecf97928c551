import { IntList, resized, roomAfter } from '../base/arrays.js'
import { EdgeHash } from './edge-hash.js'

/** The end of a list, and the answer for an edge that is not there. */
export const NONE = -1

/** Lists up to this long are simply walked. A longer one is a hub's, and makes the table keep an index from then on. */
const LONGEST_WALK = 32

/** An edge table as plain data. */
export interface EdgeImage
  extends Pick<EdgeTable, 'arcs' | 'firstOut' | 'firstIn' | 'costs' | 'terrains' | 'followsLength'> {
  readonly freeSlots: Int32Array
  readonly hasIndex: boolean
}

/**
 * A graph's edges, as adjacency lists that are linked through typed arrays. Adding, finding and removing take O(1).
 *
 * Edge e has two arcs: 2e points along it and is listed at its tail, 2e + 1 points back and is listed at its head.
 * A directed graph lists the two kinds apart. An undirected one has one list a node, which holds a loop once.
 */
export class EdgeTable {
  count = 0
  /** Edges are numbered below this. The number of a removed edge is used again. */
  slotCount = 0
  /** Two numbers an arc: the node that it points to, and the next arc of its list. */
  arcs = new Int32Array(64)
  /** By node: the first arc along the edges that leave it, and the first back along those that enter it. */
  firstOut = new Int32Array(0)
  firstIn = this.firstOut
  /** By edge: its cost before the terrain's factor, its terrain's id, and 1 if the cost is its length. */
  costs = new Float64Array(16)
  terrains = new Uint8Array(16)
  followsLength = new Uint8Array(16)
  /** The index: edges by their ends, and for each arc the one before it in its list (for the first, the last). */
  private index: { hash: EdgeHash; previous: Int32Array } | undefined = undefined
  private readonly freeSlots = new IntList()

  constructor(readonly directed: boolean) {}

  /** Makes room for the lists of the nodes below `nodeCount`. */
  reserveNodes(nodeCount: number): void {
    const { length } = this.firstOut
    if (nodeCount <= length) return
    this.firstOut = resized(this.firstOut, roomAfter(nodeCount)).fill(NONE, length)
    this.firstIn = this.directed ? resized(this.firstIn, roomAfter(nodeCount)).fill(NONE, length) : this.firstOut
  }

  toImage(): EdgeImage {
    const firstOut = this.firstOut.slice()
    return {
      arcs: this.arcs.slice(0, 4 * this.slotCount),
      firstOut,
      firstIn: this.directed ? this.firstIn.slice() : firstOut,
      costs: this.costs.slice(0, this.slotCount),
      terrains: this.terrains.slice(0, this.slotCount),
      followsLength: this.followsLength.slice(0, this.slotCount),
      freeSlots: this.freeSlots.view().slice(),
      hasIndex: this.index !== undefined,
    }
  }

  /** Makes an empty table an exact copy of another. It takes over the image's arrays. */
  restore({ freeSlots, hasIndex, ...arrays }: EdgeImage): void {
    Object.assign(this, arrays)
    this.slotCount = this.costs.length
    this.count = this.slotCount - freeSlots.length
    for (const edge of freeSlots) this.freeSlots.push(edge)
    if (hasIndex) this.buildIndex()
  }

  isUsed(edge: number): boolean {
    return this.headOf(edge) !== NONE
  }

  tailOf(edge: number): number {
    return this.arcs[4 * edge + 2]
  }

  headOf(edge: number): number {
    return this.arcs[4 * edge]
  }

  find(tail: number, head: number): number {
    if (this.index !== undefined) return this.index.hash.find(tail, head)
    const { arcs } = this
    for (let arc = this.firstOut[tail]; arc !== NONE; arc = arcs[2 * arc + 1])
      if (arcs[2 * arc] === head) return arc >> 1
    return NONE
  }

  /** The edges that leave a node. */
  leaving(node: number): number[] {
    return this.listFrom(this.firstOut[node])
  }

  /** The edges that leave or enter a node, each once. */
  touching(node: number): number[] {
    if (!this.directed) return this.leaving(node)
    return this.leaving(node).concat(this.listFrom(this.firstIn[node]).filter((edge) => this.tailOf(edge) !== node))
  }

  /** The edge must not be there yet. */
  add(tail: number, head: number): number {
    if (this.freeSlots.length === 0 && this.slotCount === this.costs.length) this.resize(roomAfter(this.slotCount))
    const edge = this.freeSlots.length > 0 ? this.freeSlots.pop() : this.slotCount++
    this.arcs[4 * edge] = head
    this.arcs[4 * edge + 2] = tail
    this.index?.hash.add(edge)
    this.link(2 * edge, this.firstOut, tail)
    if (this.directed || tail !== head) this.link(2 * edge + 1, this.firstIn, head)
    this.count++
    return edge
  }

  remove(edge: number): void {
    const tail = this.tailOf(edge)
    const head = this.headOf(edge)
    this.index?.hash.remove(edge)
    this.unlink(2 * edge, this.firstOut, tail)
    if (this.directed || tail !== head) this.unlink(2 * edge + 1, this.firstIn, head)
    this.arcs[4 * edge] = NONE
    this.freeSlots.push(edge)
    this.count--
  }

  private listFrom(first: number): number[] {
    const edges: number[] = []
    for (let arc = first; arc !== NONE; arc = this.arcs[2 * arc + 1]) edges.push(arc >> 1)
    return edges
  }

  private link(arc: number, firsts: Int32Array, node: number): void {
    const last = this.arcBefore(NONE, firsts[node])
    this.arcs[2 * arc + 1] = NONE
    if (last === NONE) firsts[node] = arc
    else this.arcs[2 * last + 1] = arc
    if (this.index === undefined) return
    this.index.previous[arc] = last
    this.index.previous[firsts[node]] = arc
  }

  private unlink(arc: number, firsts: Int32Array, node: number): void {
    const { arcs, index } = this
    const first = firsts[node]
    const next = arcs[2 * arc + 1]
    if (arc === first) firsts[node] = next
    else arcs[2 * this.arcBefore(arc, first) + 1] = next
    if (index !== undefined) index.previous[next === NONE ? first : next] = index.previous[arc]
  }

  /** The arc before another in the list that starts with `first`. Before `NONE` comes the last. */
  private arcBefore(arc: number, first: number): number {
    if (first === NONE) return NONE
    if (this.index !== undefined) return this.index.previous[arc === NONE ? first : arc]
    let before = first
    let walked = 0
    for (; this.arcs[2 * before + 1] !== arc; walked++) before = this.arcs[2 * before + 1]
    if (walked >= LONGEST_WALK) this.buildIndex()
    return before
  }

  private buildIndex(): void {
    const { arcs } = this
    const hash = new EdgeHash(this)
    const previous = new Int32Array(2 * this.costs.length)
    for (let edge = 0; edge < this.slotCount; edge++) if (this.isUsed(edge)) hash.add(edge)
    for (const firsts of new Set([this.firstOut, this.firstIn])) {
      for (const first of firsts) {
        for (let arc = first; arc !== NONE; arc = arcs[2 * arc + 1]) {
          previous[arcs[2 * arc + 1] === NONE ? first : arcs[2 * arc + 1]] = arc
        }
      }
    }
    this.index = { hash, previous }
  }

  private resize(room: number): void {
    this.arcs = resized(this.arcs, 4 * room)
    this.costs = resized(this.costs, room)
    this.terrains = resized(this.terrains, room)
    this.followsLength = resized(this.followsLength, room)
    if (this.index !== undefined) this.index.previous = resized(this.index.previous, 2 * room)
  }
}
