import type { Node } from './node.js'

/** A list of nodes that is filled when it is first looked at, and knows whether it was ever written to. */
export class LazyRow {
  /** What the user sees. */
  readonly list: Node[]
  /** The same list, to be read without the cost of the proxy. */
  private readonly items: Node[] = []
  isWritten = false
  private isFilled = false

  constructor(
    private readonly length: number,
    private readonly nodeAt: (x: number) => Node,
  ) {
    // An assignment ends in `defineProperty`, so it needs no trap of its own.
    this.list = new Proxy(this.items, {
      get: (_, key) => Reflect.get(this.nodes(), key),
      has: (_, key) => Reflect.has(this.nodes(), key),
      ownKeys: () => Reflect.ownKeys(this.nodes()),
      getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(this.nodes(), key),
      preventExtensions: () => Reflect.preventExtensions(this.nodes()),
      defineProperty: (_, key, descriptor) => Reflect.defineProperty(this.nodesToWrite(), key, descriptor),
      deleteProperty: (_, key) => Reflect.deleteProperty(this.nodesToWrite(), key),
    })
  }

  nodes(): Node[] {
    if (!this.isFilled) {
      this.isFilled = true
      for (let x = 0; x < this.length; x++) this.items.push(this.nodeAt(x))
    }
    return this.items
  }

  private nodesToWrite(): Node[] {
    this.isWritten = true
    return this.nodes()
  }
}
