/** Below 0 if `a` comes before `b`, and above 0 if it comes after. */
export type Compare<Item> = (a: Item, b: Item) => number

/**
 * A binary heap of any items, for searches of your own. Wherever `cmp` is left out, the smallest by `<` comes first.
 * The static methods do the same on a plain list.
 */
export class Heap<Item = unknown> {
  /** The order of the items. */
  cmp: Compare<Item>
  /** The items, in heap order. */
  nodes: Item[] = []

  /** An empty heap. */
  constructor(cmp?: Compare<Item>) {
    this.cmp = cmp ?? ascending
  }

  /** Adds an item. */
  static push<Item>(items: Item[], item: Item, cmp?: Compare<Item>): Item {
    rise(items, items.push(item) - 1, 0, cmp ?? ascending)
    return item
  }

  /** Takes out the first item, if there is one. */
  static pop<Item>(items: Item[], cmp?: Compare<Item>): Item | undefined {
    const last = items.pop()
    return items.length === 0 ? last : Heap.replace(items, last as Item, cmp)
  }

  /** Takes out the first item, and then adds one. */
  static replace<Item>(items: Item[], item: Item, cmp?: Compare<Item>): Item | undefined {
    const first = items[0]
    items[0] = item
    sink(items, 0, cmp ?? ascending)
    return first
  }

  /** Adds an item, and then takes out the first. */
  static pushpop<Item>(items: Item[], item: Item, cmp?: Compare<Item>): Item {
    const isFirst = items.length === 0 || !((cmp ?? ascending)(items[0], item) < 0)
    return isFirst ? item : (Heap.replace(items, item, cmp) as Item)
  }

  /** Puts a list into heap order. */
  static heapify<Item>(items: Item[], cmp?: Compare<Item>): void {
    for (let at = (items.length >> 1) - 1; at >= 0; at--) sink(items, at, cmp ?? ascending)
  }

  /** Moves an item whose key has changed to its new place. */
  static updateItem<Item>(items: Item[], item: Item, cmp?: Compare<Item>): void {
    const at = items.indexOf(item)
    if (at < 0) return
    rise(items, at, 0, cmp ?? ascending)
    sink(items, at, cmp ?? ascending)
  }

  /** The last `count` items of any list, the last first. */
  static nlargest<Item>(items: Item[], count: number, cmp?: Compare<Item>): Item[] {
    return Heap.nsmallest(items, count, (a, b) => (cmp ?? ascending)(b, a))
  }

  /** The first `count` items of any list, in order. */
  static nsmallest<Item>(items: Item[], count: number, cmp?: Compare<Item>): Item[] {
    return items.toSorted(cmp ?? ascending).slice(0, Math.max(0, count))
  }

  /** Adds an item. */
  push(item: Item): Item {
    return Heap.push(this.nodes, item, this.cmp)
  }

  /** Takes out the first item, if there is one. */
  pop(): Item | undefined {
    return Heap.pop(this.nodes, this.cmp)
  }

  /** The first item, if there is one. */
  peek(): Item | undefined {
    return this.nodes[0]
  }

  /** Whether it holds an item. */
  contains(item: Item): boolean {
    return this.nodes.includes(item)
  }

  /** Takes out the first item, and then adds one. */
  replace(item: Item): Item | undefined {
    return Heap.replace(this.nodes, item, this.cmp)
  }

  /** Adds an item, and then takes out the first. */
  pushpop(item: Item): Item {
    return Heap.pushpop(this.nodes, item, this.cmp)
  }

  /** Restores the order after many keys have changed. */
  heapify(): void {
    Heap.heapify(this.nodes, this.cmp)
  }

  /** Moves an item whose key has changed to its new place. */
  updateItem(item: Item): void {
    Heap.updateItem(this.nodes, item, this.cmp)
  }

  /** Takes out all items. */
  clear(): void {
    this.nodes = []
  }

  /** Whether it holds no item. */
  empty(): boolean {
    return this.nodes.length === 0
  }

  /** The number of items. */
  size(): number {
    return this.nodes.length
  }

  /** A heap of the same items in the same order. */
  clone(): Heap<Item> {
    const heap = new Heap(this.cmp)
    heap.nodes = this.toArray()
    return heap
  }

  /** A new list of the items, in heap order. */
  toArray(): Item[] {
    return this.nodes.slice()
  }

  /** The same as `push`. */
  insert(item: Item): Item {
    return this.push(item)
  }

  /** The same as `peek`. */
  top(): Item | undefined {
    return this.peek()
  }

  /** The same as `peek`. */
  front(): Item | undefined {
    return this.peek()
  }

  /** The same as `contains`. */
  has(item: Item): boolean {
    return this.contains(item)
  }

  /** The same as `clone`. */
  copy(): Heap<Item> {
    return this.clone()
  }
}

function ascending<Item>(a: Item, b: Item): number {
  return a < b ? -1 : a > b ? 1 : 0
}

/** Moves an item up past the parents that come after it, at most to `top`. */
function rise<Item>(items: Item[], from: number, top: number, cmp: Compare<Item>): void {
  const item = items[from]
  let hole = from
  for (; hole > top && cmp(item, items[(hole - 1) >> 1]) < 0; hole = (hole - 1) >> 1)
    items[hole] = items[(hole - 1) >> 1]
  items[hole] = item
}

/** Moves an item all the way down and then back up, which takes fewer comparisons than stopping on the way. */
function sink<Item>(items: Item[], from: number, cmp: Compare<Item>): void {
  const item = items[from]
  let hole = from
  for (let child = 2 * hole + 1; child < items.length; child = 2 * hole + 1) {
    if (child + 1 < items.length && !(cmp(items[child], items[child + 1]) < 0)) child++
    items[hole] = items[child]
    hole = child
  }
  items[hole] = item
  rise(items, hole, from, cmp)
}
