export type NumberArray = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array

/** A copy of a typed array with room for at least `length` items. It doubles, so that growing costs little overall. */
export function grown<Items extends NumberArray>(items: Items, length = items.length + 1): Items {
  const larger = new (items.constructor as new (length: number) => Items)(Math.max(length, 2 * items.length))
  larger.set(items)
  return larger
}

export function bytesOfList({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength)
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0))
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}

export function haveSameItems<Item>(one: ArrayLike<Item>, other: ArrayLike<Item>): boolean {
  if (one.length !== other.length) return false
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false
  return true
}

/** A list of 32-bit integers that keeps its memory when it is emptied. */
export class IntList {
  items = new Int32Array(16)
  length = 0

  static of(...items: number[]): IntList {
    const list = new IntList()
    for (const item of items) list.push(item)
    return list
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = grown(this.items)
    this.items[this.length++] = item
  }

  pop(): number {
    return this.items[--this.length]
  }

  /** Reverses the items from `start` on. */
  reverse(start = 0): void {
    const { items } = this
    for (let low = start, high = this.length - 1; low < high; low++, high--) {
      const item = items[low]
      items[low] = items[high]
      items[high] = item
    }
  }

  /** The items, sharing the list's memory. */
  view(): Int32Array {
    return this.items.subarray(0, this.length)
  }
}

/** A copy with another length, for memory that is kept so long that doubling it would waste too much. */
export function resized<Items extends NumberArray>(items: Items, length: number): Items {
  const copy = new (items.constructor as new (length: number) => Items)(length)
  copy.set(items.subarray(0, length))
  return copy
}

/** The next length for `resized`: an eighth more. */
export function roomAfter(length: number): number {
  return length + (length >> 3) + 16
}

/** The first of the items with the least measure. There must be one. */
export function leastBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best))
}

export function mostBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item {
  return leastBy(items, (item) => -measure(item))
}
