/**
 * Running state as numbers and texts, exact to the bit. One function both writes and reads a thing, so that the two cannot
 * disagree: `this.time = archive.number(this.time)`. When it writes, each method returns what it was given. When it reads,
 * each ignores that, which may be `undefined`, and returns what was written.
 */
import { grown, type NumberArray } from './arrays.js'
import { WayfolkError } from './errors.js'

/** Is given the item to write, or nothing if it is to read one. */
export type Transfer<Item> = (archive: Archive, item?: Item) => Item

export const transferNumber: Transfer<number> = (archive, value) => archive.number(value)

/** In place of an index: there is no item. */
const NONE = -1

/** In numbers: about as long as the last that was written, so that the next seldom has to grow. */
let usualLength = 0

export class Archive {
  readonly isReading: boolean
  readonly texts: string[]
  private numbers: Float64Array
  private at = 0
  /** Of the texts, and of the shared items, when it writes. */
  private readonly indices = new Map<unknown, number>()
  private readonly items: unknown[] = []

  /** Without content, it writes. */
  constructor(content?: { numbers: Float64Array; texts: string[] }) {
    this.isReading = content !== undefined
    this.numbers = content?.numbers ?? new Float64Array(usualLength)
    this.texts = content?.texts ?? []
  }

  takeWritten(): Float64Array {
    usualLength = Math.ceil(1.1 * this.at)
    return this.numbers.subarray(0, this.at)
  }

  number(value: number | undefined): number {
    if (this.at === this.numbers.length) this.makeRoom(1)
    if (this.isReading) return this.numbers[this.at++]
    this.numbers[this.at++] = value as number
    return value as number
  }

  /** For what fits in 32 bits. A field that is handed a float once is slower ever after. */
  integer(value: number | undefined): number {
    return this.number(value) | 0
  }

  flag(value: boolean | undefined): boolean {
    return this.number(value ? 1 : 0) === 1
  }

  /** New choices go last. */
  choice<Choice>(value: Choice | undefined, choices: readonly Choice[]): Choice {
    return choices[this.integer(choices.indexOf(value as Choice))]
  }

  /** The first `length` items of a typed array. When it reads into one that is too short, it returns a longer one. */
  array<Items extends NumberArray>(items: Items, length = this.integer(items.length)): Items {
    if (this.at + length > this.numbers.length) this.makeRoom(length)
    const target = items.length < length ? grown(items, length) : items
    if (this.isReading) target.set(this.numbers.subarray(this.at, this.at + length))
    else this.numbers.set(length === items.length ? items : items.subarray(0, length), this.at)
    this.at += length
    return target
  }

  /** What it reads is a view of the archive, which is much quicker to make than an array of its own. */
  floats(floats: Float64Array | undefined): Float64Array {
    if (!this.isReading) return this.array(floats as Float64Array)
    const length = this.integer(undefined)
    if (this.at + length > this.numbers.length) this.makeRoom(length)
    this.at += length
    return this.numbers.subarray(this.at - length, this.at)
  }

  /** Eight to a number. What it reads is a view of the archive. */
  bytes(bytes: Uint8Array | undefined): Uint8Array {
    const length = this.integer(bytes?.length)
    const count = Math.ceil(length / 8)
    if (this.at + count > this.numbers.length) this.makeRoom(count)
    const view = new Uint8Array(this.numbers.buffer, this.numbers.byteOffset + 8 * this.at, length)
    if (!this.isReading) view.set(bytes as Uint8Array)
    this.at += count
    return view
  }

  /** Equal texts are stored once. */
  text(text: string | undefined): string | undefined {
    if (this.isReading) {
      const index = this.integer(undefined)
      return index === NONE ? undefined : this.texts[index]
    }
    if (text !== undefined && !this.indices.has(text)) this.indices.set(text, this.texts.push(text) - 1)
    this.number(text === undefined ? NONE : this.indices.get(text))
    return text
  }

  /** Plain data, by way of JSON. That is slow, so it is for what is rare. */
  value<Value>(value: Value | undefined): Value {
    const text = this.text(this.isReading || value === undefined ? undefined : textOfValue(value))
    return (this.isReading ? text && valueOfText(text) : value) as Value
  }

  optional<Item>(item: Item | undefined, transfer: Transfer<Item>): Item | undefined {
    if (!this.flag(item !== undefined)) return undefined
    const read = transfer(this, this.isReading ? undefined : item)
    return this.isReading ? read : item
  }

  /** An optional item that is written once, and is one object again wherever it was one. It must not lead back to itself. */
  shared<Item extends object>(item: Item | undefined, transfer: Transfer<Item>): Item | undefined {
    const { items, indices } = this
    const index = this.integer(this.isReading || item === undefined ? NONE : (indices.get(item) ?? items.length))
    if (index < items.length) return index === NONE ? undefined : (items[index] as Item)
    items.push(item)
    if (this.isReading) items[index] = transfer(this)
    else {
      indices.set(item, index)
      transfer(this, item)
    }
    return items[index] as Item
  }

  list<Item>(items: readonly Item[] | undefined, transfer: Transfer<Item>): Item[] {
    const length = this.integer(items?.length)
    const list = this.isReading ? [] : (items as Item[])
    for (let at = 0; at < length; at++) {
      if (this.isReading) list.push(transfer(this))
      else transfer(this, list[at])
    }
    return list
  }

  /** In their order. What a set or a map held before is replaced. */
  set<Item>(set: Set<Item>, transfer: Transfer<Item>): Set<Item> {
    const items = this.list([...set], transfer)
    if (!this.isReading) return set
    set.clear()
    for (const item of items) set.add(item)
    return set
  }

  map<Key, Value>(map: Map<Key, Value>, transferKey: Transfer<Key>, transferValue: Transfer<Value>): Map<Key, Value> {
    const keys = this.list([...map.keys()], transferKey)
    const values = this.list([...map.values()], transferValue)
    if (!this.isReading) return map
    map.clear()
    for (const [at, key] of keys.entries()) map.set(key, values[at])
    return map
  }

  /** The version of a world that something was made for. Only its age means anything in another world. */
  version(version: number, now: number): number {
    return now - this.number(now - version)
  }

  /** A typed array of a known length whose items mostly repeat. */
  runs(items: NumberArray): void {
    for (let first = 0, end = 1; first < items.length; first = end++) {
      while (!this.isReading && items[end] === items[first]) end++
      const value = this.number(items[first])
      end = this.integer(end)
      if (this.isReading) items.fill(value, first, end)
    }
  }

  private makeRoom(count: number): void {
    if (this.isReading) throw new WayfolkError('broken-file', 'The saved data is damaged: it ends too soon.')
    this.numbers = grown(this.numbers, this.at + count)
  }
}

/** JSON has no `Infinity`, `NaN` or -0. Each is kept as an object with this key, and the number as a text. */
const NUMBER_KEY = '$number'

export function textOfValue(value: unknown): string | undefined {
  return JSON.stringify(value, (_, item: unknown) => {
    if (Object.is(item, -0)) return { [NUMBER_KEY]: '-0' }
    return typeof item === 'number' && !Number.isFinite(item) ? { [NUMBER_KEY]: String(item) } : item
  })
}

export function valueOfText(text: string): unknown {
  return JSON.parse(text, (_, item: Record<string, unknown> | null) =>
    typeof item?.[NUMBER_KEY] === 'string' ? Number(item[NUMBER_KEY]) : item,
  )
}
