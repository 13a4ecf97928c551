import { grown } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'

/** Of items with equal keys, the lowest comes first. So what it gives depends on what it holds, and not on the order of pushes. */
export class OrderedHeap extends MinHeap {
  override push(item: number, key: number): void {
    if (this.size === this.items.length) {
      this.items = grown(this.items)
      this.keys = grown(this.keys)
    }
    const { keys, items } = this
    let hole = this.size++
    while (hole > 0) {
      const parent = (hole - 1) >> 1
      if (keys[parent] < key || (keys[parent] === key && items[parent] <= item)) break
      keys[hole] = keys[parent]
      items[hole] = items[parent]
      hole = parent
    }
    keys[hole] = key
    items[hole] = item
  }

  override pop(): number {
    const { keys, items } = this
    const top = items[0]
    const size = --this.size
    const key = keys[size]
    const item = items[size]
    let hole = 0
    for (let child = 1; child < size; child = 2 * hole + 1) {
      if (keys[child + 1] < keys[child] || (keys[child + 1] === keys[child] && items[child + 1] < items[child])) child++
      if (keys[child] > key || (keys[child] === key && items[child] >= item)) break
      keys[hole] = keys[child]
      items[hole] = items[child]
      hole = child
    }
    keys[hole] = key
    items[hole] = item
    return top
  }
}
