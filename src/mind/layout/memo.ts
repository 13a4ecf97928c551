/**
 * Values that are worked out when first read, and after an edit only if one that they were made from has really changed:
 * demand-driven incremental computation, as in Salsa and Adapton. A value is thus what a fresh build would give, whatever
 * was read or edited before.
 */
import { haveSameItems } from '../../base/arrays.js'
import { breakIfLate, WORK, work } from '../work.js'

/** Counts the edits that some memos have been told of. */
export interface EditClock {
  revision: number
}

/** What the running computation has read: each memo, and then the value that it gave. */
let reads: unknown[] | undefined
/** The numbers of that computation and of the latest. */
let reader = 0
let lastReader = 0

export class Memo<Value> {
  /** As it was last worked out, which may be outdated. */
  last: Value | undefined = undefined
  /** `undefined` if it must be worked out again. */
  private inputs: unknown[] | undefined = undefined
  private checkedAt = -1
  private readBy = 0

  /** If nothing has changed, `compute` should return the `old` value itself, which spares all that was made from it. */
  constructor(
    private readonly clock: EditClock,
    private readonly compute: (old: Value | undefined) => Value,
  ) {}

  get(): Value {
    if (this.checkedAt !== this.clock.revision) this.refresh()
    if (reads !== undefined && this.readBy !== reader) {
      this.readBy = reader
      reads.push(this, this.last)
    }
    return this.last as Value
  }

  /** For a value that is made from the world itself, when that is edited. The clock must then advance. */
  expire(): void {
    this.inputs = undefined
    this.checkedAt = -1
  }

  /** Also lets go of the value. */
  clear(): void {
    this.expire()
    this.last = undefined
  }

  private refresh(): void {
    const [outerReads, outerReader] = [reads, reader]
    try {
      reads = undefined
      if (this.isStale()) {
        reads = []
        reader = ++lastReader
        this.last = this.compute(this.last)
        this.inputs = reads
      }
      this.checkedAt = this.clock.revision
    } finally {
      reads = outerReads
      reader = outerReader
    }
    work.done += WORK.node * (this.inputs as unknown[]).length
    breakIfLate()
  }

  /** It asks in the order of reading, since a later input may only make sense while the earlier ones stand. */
  private isStale(): boolean {
    const { inputs } = this
    if (inputs === undefined) return true
    for (let at = 0; at < inputs.length; at += 2)
      if ((inputs[at] as Memo<unknown>).get() !== inputs[at + 1]) return true
    return false
  }
}

/** A list in which each item that is like an old one is that old one. If they all are, it is the old list. */
export function reusing<Item>(
  old: readonly Item[] | undefined,
  items: readonly Item[],
  areAlike: (a: Item, b: Item) => boolean,
): readonly Item[] {
  if (old === undefined) return items
  const kept = items.map((item, at) =>
    at < old.length && areAlike(old[at], item) ? old[at] : (old.find((other) => areAlike(other, item)) ?? item),
  )
  return haveSameItems(kept, old) ? old : kept
}
