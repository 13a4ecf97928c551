/** How many spare items a pool keeps. Searches that run side by side need more, but should not pin them for good. */
const MOST_SPARES = 4

/** Lends working memory, so that a query need not allocate any. */
export class Pool<Item> {
  private readonly spares: Item[] = []

  constructor(private readonly create: () => Item) {}

  take(): Item {
    return this.spares.pop() ?? this.create()
  }

  give(item: Item): void {
    if (this.spares.length < MOST_SPARES) this.spares.push(item)
  }
}
