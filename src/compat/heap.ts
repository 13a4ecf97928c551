import BinaryHeap from 'heap'

/** Below 0 if `a` comes before `b`, and above 0 if it comes after. */
export type Compare<Item> = (a: Item, b: Item) => number

/**
 * A binary heap of any items, for searches of your own. It has all methods of the package `heap`, which PathFinding.js
 * exports under this name. Wherever `cmp` is left out, the smallest by `<` comes first.
 */
export class Heap<Item = unknown> extends BinaryHeap<Item> {
  /** The order of the items. */
  declare cmp: Compare<Item>
  /** The items, in heap order. */
  declare nodes: Item[]
  /** Adds an item. */
  declare push: (item: Item) => Item
  /** The same as `push`. */
  declare insert: (item: Item) => Item
  /** Adds an item to a plain list that is in heap order. */
  declare static push: <Item>(items: Item[], item: Item, cmp?: Compare<Item>) => Item

  /** The first `count` items of any list, in order. The list is left as it is. */
  static override nsmallest<Item>(items: Item[], count: number, cmp?: Compare<Item>): Item[] {
    return BinaryHeap.nsmallest([...items], Math.max(0, count), cmp)
  }

  /** A heap of the same items in the same order. */
  override clone(): Heap<Item> {
    return Object.assign(new Heap(this.cmp), { nodes: this.toArray() })
  }

  /** The same as `clone`. */
  override copy(): Heap<Item> {
    return this.clone()
  }
}
