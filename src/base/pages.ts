/** A page has 16 nodes: small, because a search or a sensor may cover only a short run of each row. */
const PAGE_BITS = 4
export const PAGE_SIZE = 1 << PAGE_BITS
/** 2³² over the golden ratio, which scatters the pages of neighboring rows. */
const SCATTER = 0x9e3779b1

/** Gives nodes slots in arrays that grow with the ground that is covered, and not with the map. */
export class Pages {
  /** The slots so far. The first page is never handed out, so that it can stand in for all others, blank. */
  slotCount = PAGE_SIZE
  /** A hash table, at most half full, of pairs: a page and its first slot. A `Map` is slower, and `clear` litters. */
  private pairs = new Int32Array(16)

  /** Below `PAGE_SIZE` if the node has no slot of its own. */
  slotOf(node: number): number {
    return this.pairs[this.placeOf(node >> PAGE_BITS) + 1] + (node & (PAGE_SIZE - 1))
  }

  /** A node's own slot. Its page is handed out if it has none yet. */
  claim(node: number): number {
    const slot = this.slotOf(node)
    if (slot >= PAGE_SIZE) return slot
    const { pairs } = this
    if (4 * (this.slotCount >> PAGE_BITS) > pairs.length) {
      this.pairs = new Int32Array(2 * pairs.length)
      for (let at = 0; at < pairs.length; at += 2) if (pairs[at + 1] > 0) this.put(pairs[at], pairs[at + 1])
    }
    this.put(node >> PAGE_BITS, this.slotCount)
    this.slotCount += PAGE_SIZE
    return this.slotCount - PAGE_SIZE + slot
  }

  /** The first node of each page that was handed out, in rising order. */
  firstNodes(): Int32Array {
    const pages = this.pairs.filter((_, at, pairs) => at % 2 === 0 && pairs[at + 1] > 0)
    return pages.map((page) => page << PAGE_BITS).sort()
  }

  /** The same in the order of their slots. */
  firstNodesBySlot(): number[] {
    const { pairs } = this
    const nodes = new Array<number>(this.slotCount / PAGE_SIZE - 1)
    for (let at = 0; at < pairs.length; at += 2)
      if (pairs[at + 1] > 0) nodes[(pairs[at + 1] >> PAGE_BITS) - 1] = pairs[at] << PAGE_BITS
    return nodes
  }

  /** Starts over with those pages, in that order. */
  claimAll(firstNodes: readonly number[]): void {
    this.pairs = new Int32Array(16 << (32 - Math.clz32(firstNodes.length >> 2)))
    this.slotCount = PAGE_SIZE
    for (const node of firstNodes) this.claim(node)
  }

  clear(): void {
    this.pairs.fill(0)
    this.slotCount = PAGE_SIZE
  }

  private put(page: number, start: number): void {
    const at = this.placeOf(page)
    this.pairs[at] = page
    this.pairs[at + 1] = start
  }

  /** Of a page's pair, or of the empty one that it would take. */
  private placeOf(page: number): number {
    const { pairs } = this
    let at = (Math.imul(page, SCATTER) >>> (Math.clz32(pairs.length) + 1)) & ~1
    while (pairs[at + 1] > 0 && pairs[at] !== page) at = (at + 2) & (pairs.length - 1)
    return at
  }
}
