const EMPTY = -1

/** What the hash table reads of the edges. */
interface EdgeEnds {
  readonly directed: boolean
  tailOf(edge: number): number
  headOf(edge: number): number
}

/** Finds edges by their ends: a hash table with linear probing that is at most half full. */
export class EdgeHash {
  private table = new Int32Array(32).fill(EMPTY)
  private count = 0

  constructor(private readonly edges: EdgeEnds) {}

  /** The edge, or -1. */
  find(tail: number, head: number): number {
    return this.table[this.placeOf(tail, head)]
  }

  add(edge: number): void {
    if (2 * ++this.count > this.table.length) {
      const old = this.table
      this.table = new Int32Array(2 * old.length).fill(EMPTY)
      for (const other of old) if (other !== EMPTY) this.insert(other)
    }
    this.insert(edge)
  }

  /** Empties the edge's place, and moves up the entries that were probed past it. */
  remove(edge: number): void {
    const { table, edges } = this
    const mask = table.length - 1
    let hole = this.placeOf(edges.tailOf(edge), edges.headOf(edge))
    for (let at = (hole + 1) & mask; table[at] !== EMPTY; at = (at + 1) & mask) {
      const home = this.homeOf(edges.tailOf(table[at]), edges.headOf(table[at]))
      if (((at - home) & mask) < ((at - hole) & mask)) continue
      table[hole] = table[at]
      hole = at
    }
    table[hole] = EMPTY
    this.count--
  }

  private insert(edge: number): void {
    this.table[this.placeOf(this.edges.tailOf(edge), this.edges.headOf(edge))] = edge
  }

  private homeOf(tail: number, head: number): number {
    const isSwapped = !this.edges.directed && head < tail
    const mixed = Math.imul(isSwapped ? head : tail, 0x9e3779b1) + (isSwapped ? tail : head)
    return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> (Math.clz32(this.table.length) + 1)
  }

  /** Where the table holds an edge, or would hold it. */
  private placeOf(tail: number, head: number): number {
    const { table, edges } = this
    for (let place = this.homeOf(tail, head); ; place = (place + 1) & (table.length - 1)) {
      const edge = table[place]
      if (edge === EMPTY || (edges.tailOf(edge) === tail && edges.headOf(edge) === head)) return place
      if (!edges.directed && edges.tailOf(edge) === head && edges.headOf(edge) === tail) return place
    }
  }
}
