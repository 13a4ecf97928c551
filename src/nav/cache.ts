/** Keeps the values that were used last. Past its capacity, the one that has lain longest goes, unless it is pinned. */
export class Cache<Value> {
  /** In order of last use. */
  private readonly entries = new Map<string | number, Value>()
  private lastKey: string | number | undefined = undefined

  constructor(
    private readonly capacity: number,
    private readonly isPinned?: (value: Value) => boolean,
  ) {}

  get(key: string | number, create: () => Value): Value {
    const { entries } = this
    let value = entries.get(key)
    if (value !== undefined && key === this.lastKey) return value
    if (value === undefined) {
      const loose = [...entries].filter(([, kept]) => !this.isPinned?.(kept))
      if (loose.length >= this.capacity) entries.delete(loose[0][0])
      value = create()
    } else entries.delete(key)
    entries.set(key, value)
    this.lastKey = key
    return value
  }

  has(key: string | number): boolean {
    return this.entries.has(key)
  }

  values(): Iterable<Value> {
    return this.entries.values()
  }

  clear(): void {
    this.entries.clear()
  }
}
