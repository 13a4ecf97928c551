import { grown } from '../base/arrays.js'
import type { Steps } from '../nav/search-graph.js'

/** Below this many moves, those that edits have left behind are not worth sweeping out. */
const FEWEST_SWEPT = 1 << 16

/**
 * The moves of those footholds that have been asked about, side by side in typed arrays. A list is known by its
 * foothold's slot.
 */
export class MoveLists {
  /** By slot: where its moves start and end. It has no list while its start is 0. */
  starts = new Int32Array(256)
  ends = new Int32Array(256)
  /** By move: the slot at its other end, its cost in world units, and its kind. */
  others = new Int32Array(1024)
  costs = new Float64Array(1024)
  kinds = new Uint8Array(1024)
  #length = 1
  #forgotten = 0

  has(slot: number): boolean {
    return slot < this.starts.length && this.starts[slot] !== 0
  }

  /** The nodes of the steps are slots. */
  set(slot: number, { nodes, costs, count }: Steps, kinds: readonly number[]): void {
    if (slot >= this.starts.length) {
      this.starts = grown(this.starts, slot + 1)
      this.ends = grown(this.ends, slot + 1)
    }
    const start = this.#length
    this.#length += count
    if (this.#length > this.others.length) {
      this.others = grown(this.others, this.#length)
      this.costs = grown(this.costs, this.#length)
      this.kinds = grown(this.kinds, this.#length)
    }
    for (let at = 0; at < count; at++) {
      this.others[start + at] = nodes[at]
      this.costs[start + at] = costs[at]
      this.kinds[start + at] = kinds[at]
    }
    this.starts[slot] = start
    this.ends[slot] = this.#length
  }

  forget(slot: number): void {
    if (!this.has(slot)) return
    this.#forgotten += this.ends[slot] - this.starts[slot]
    this.starts[slot] = 0
    if (this.#forgotten > FEWEST_SWEPT && 2 * this.#forgotten > this.#length) this.#sweep()
  }

  #sweep(): void {
    const { starts, ends } = this
    const [others, costs, kinds] = [this.others.slice(), this.costs.slice(), this.kinds.slice()]
    let length = 1
    for (let slot = 0; slot < starts.length; slot++) {
      if (starts[slot] === 0) continue
      const start = length
      for (let move = starts[slot]; move < ends[slot]; move++, length++) {
        this.others[length] = others[move]
        this.costs[length] = costs[move]
        this.kinds[length] = kinds[move]
      }
      starts[slot] = start
      ends[slot] = length
    }
    this.#length = length
    this.#forgotten = 0
  }
}
