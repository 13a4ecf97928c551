import { grown, IntList } from '../base/arrays.js'

/** The end of a list, and the answer for an edge that is not there. */
export const NONE = -1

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
  /** By arc: the one before it in its list. For the first, the last. */
  private previous = new Int32Array(32)
  /** A hash table of the edges by their ends, with linear probing. It is at most half full. */
  private table = new Int32Array(32).fill(NONE)
  private readonly freeSlots = new IntList()

  constructor(readonly directed: boolean) {}

  /** Makes room for the lists of the nodes below `nodeCount`. */
  reserveNodes(nodeCount: number): void {
    const { length } = this.firstOut
    if (nodeCount <= length) return
    this.firstOut = grown(this.firstOut, nodeCount).fill(NONE, length)
    this.firstIn = this.directed ? grown(this.firstIn, nodeCount).fill(NONE, length) : this.firstOut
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
    return this.table[this.placeOf(tail, head)]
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
    if (this.freeSlots.length === 0 && this.slotCount === this.costs.length) this.grow()
    const edge = this.freeSlots.length > 0 ? this.freeSlots.pop() : this.slotCount++
    this.arcs[4 * edge] = head
    this.arcs[4 * edge + 2] = tail
    this.table[this.placeOf(tail, head)] = edge
    this.link(2 * edge, this.firstOut, tail)
    if (this.directed || tail !== head) this.link(2 * edge + 1, this.firstIn, head)
    this.count++
    return edge
  }

  remove(edge: number): void {
    const tail = this.tailOf(edge)
    const head = this.headOf(edge)
    this.vacate(this.placeOf(tail, head))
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
    const { arcs, previous } = this
    const first = firsts[node]
    arcs[2 * arc + 1] = NONE
    if (first === NONE) firsts[node] = arc
    else {
      arcs[2 * previous[first] + 1] = arc
      previous[arc] = previous[first]
    }
    previous[firsts[node]] = arc
  }

  private unlink(arc: number, firsts: Int32Array, node: number): void {
    const { arcs, previous } = this
    const next = arcs[2 * arc + 1]
    previous[next === NONE ? firsts[node] : next] = previous[arc]
    if (firsts[node] === arc) firsts[node] = next
    else arcs[2 * previous[arc] + 1] = next
  }

  private homeOf(tail: number, head: number): number {
    const isSwapped = !this.directed && head < tail
    const mixed = Math.imul(isSwapped ? head : tail, 0x9e3779b1) + (isSwapped ? tail : head)
    return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> (Math.clz32(this.table.length) + 1)
  }

  /** Where the hash table holds an edge, or would hold it. */
  private placeOf(tail: number, head: number): number {
    const { table } = this
    for (let place = this.homeOf(tail, head); ; place = (place + 1) & (table.length - 1)) {
      const edge = table[place]
      if (edge === NONE || (this.tailOf(edge) === tail && this.headOf(edge) === head)) return place
      if (!this.directed && this.tailOf(edge) === head && this.headOf(edge) === tail) return place
    }
  }

  /** Empties a place of the hash table, and moves up the entries that were probed past it. */
  private vacate(place: number): void {
    const { table } = this
    const mask = table.length - 1
    let hole = place
    for (let at = (hole + 1) & mask; table[at] !== NONE; at = (at + 1) & mask) {
      const home = this.homeOf(this.tailOf(table[at]), this.headOf(table[at]))
      if (((at - home) & mask) < ((at - hole) & mask)) continue
      table[hole] = table[at]
      hole = at
    }
    table[hole] = NONE
  }

  /** Doubles the room, once every slot is in use. */
  private grow(): void {
    this.arcs = grown(this.arcs)
    this.previous = grown(this.previous)
    this.costs = grown(this.costs)
    this.terrains = grown(this.terrains)
    this.followsLength = grown(this.followsLength)
    this.table = new Int32Array(2 * this.table.length).fill(NONE)
    for (let edge = 0; edge < this.slotCount; edge++) {
      this.table[this.placeOf(this.tailOf(edge), this.headOf(edge))] = edge
    }
  }
}
