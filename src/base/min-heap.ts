import { grown } from './arrays.js'

/** A binary heap of integers by a number key. It has no decrease-key: push again, and skip the stale entry. */
export class MinHeap {
  size = 0
  /** V8 makes a typed array of up to 64 bytes several times as fast as a longer one. */
  keys = new Float64Array(8)
  items = new Int32Array(8)

  /** The lowest key, or `Infinity` if the heap is empty. */
  get topKey(): number {
    return this.size > 0 ? this.keys[0] : Infinity
  }

  /** The item with the lowest key. The heap must not be empty. */
  get top(): number {
    return this.items[0]
  }

  push(item: number, key: number): void {
    if (this.size === this.items.length) {
      this.items = grown(this.items)
      this.keys = grown(this.keys)
    }
    const { keys, items } = this
    let hole = this.size++
    while (hole > 0) {
      const parent = (hole - 1) >> 1
      if (keys[parent] <= key) break
      keys[hole] = keys[parent]
      items[hole] = items[parent]
      hole = parent
    }
    keys[hole] = key
    items[hole] = item
  }

  /** Removes the item with the lowest key. The heap must not be empty. */
  pop(): number {
    const { keys, items } = this
    const top = items[0]
    const size = --this.size
    const key = keys[size]
    let hole = 0
    for (let child = 1; child < size; child = 2 * hole + 1) {
      // Slot `size` still holds the moving key, so the right child needs no bounds check.
      child += +(keys[child + 1] < keys[child])
      if (keys[child] >= key) break
      keys[hole] = keys[child]
      items[hole] = items[child]
      hole = child
    }
    keys[hole] = key
    items[hole] = items[size]
    return top
  }
}
