import { grown } from './arrays.js'
import { MinHeap } from './min-heap.js'

const RING_SIZE = 4096
const RING_MASK = RING_SIZE - 1
const RING_WORDS = RING_SIZE / 32
const END = -1

/**
 * A priority queue for keys that mostly rise: a ring of buckets (Dial, 1969), with a heap for keys beyond the ring.
 * Pushing and popping cost O(1). Within a bucket the last in is the first out, so items come in order only up to the
 * bucket's width. A search stays exact by expanding a node again when it improves, and by stopping on `floor`.
 */
export class BucketQueue {
  private readonly heads = new Int32Array(RING_SIZE)
  private readonly occupied = new Int32Array(RING_WORDS)
  /** Pairs of an item and the next entry of its bucket. */
  private entries = new Int32Array(256)
  private entryCount = 0
  private freeEntry = END
  private inRing = 0
  private readonly beyond = new MinHeap()
  private bucketsPerKey = 1
  /** The number of the lowest bucket in use, counted from key 0, and its place in the ring. */
  private bucket = 0
  private slot = 0

  reset(bucketWidth: number, lowestKey: number): void {
    if (this.inRing > 0) this.occupied.fill(0)
    this.entryCount = 0
    this.freeEntry = END
    this.inRing = 0
    this.beyond.size = 0
    this.bucketsPerKey = 1 / bucketWidth
    this.bucket = Math.floor(lowestKey * this.bucketsPerKey)
    this.slot = 0
  }

  /** No key in the queue is below this, unless it was already so when pushed. */
  get floor(): number {
    return this.bucket / this.bucketsPerKey
  }

  push(item: number, key: number): void {
    const ahead = key * this.bucketsPerKey - this.bucket
    if (ahead < RING_SIZE) this.#insert(item, ahead > 0 ? ahead | 0 : 0)
    else this.beyond.push(item, key * this.bucketsPerKey)
  }

  /** Removes an item of the lowest bucket, or returns -1 if the queue is empty. */
  pop(): number {
    if ((this.occupied[this.slot >> 5] & (1 << this.slot)) === 0 && !this.#moveOn()) return END
    const { entries, slot } = this
    const entry = this.heads[slot]
    const next = entries[entry + 1]
    this.heads[slot] = next
    if (next === END) this.occupied[slot >> 5] &= ~(1 << slot)
    entries[entry + 1] = this.freeEntry
    this.freeEntry = entry
    this.inRing--
    return entries[entry]
  }

  #insert(item: number, ahead: number): void {
    let entry = this.freeEntry
    if (entry === END) {
      entry = this.entryCount
      this.entryCount += 2
      if (entry === this.entries.length) this.entries = grown(this.entries)
    } else {
      this.freeEntry = this.entries[entry + 1]
    }
    const slot = (this.slot + ahead) & RING_MASK
    const word = this.occupied[slot >> 5]
    this.entries[entry] = item
    // Without a branch: the old head if the bucket is occupied, else END.
    this.entries[entry + 1] = this.heads[slot] | (((word >>> slot) & 1) - 1)
    this.heads[slot] = entry
    this.occupied[slot >> 5] = word | (1 << slot)
    this.inRing++
  }

  /** Moves to the next bucket that holds anything, and says whether there is one. */
  #moveOn(): boolean {
    const { beyond, occupied } = this
    if (this.inRing > 0) {
      let index = this.slot >> 5
      let word = occupied[index] & (-1 << this.slot)
      while (word === 0) {
        index = (index + 1) & (RING_WORDS - 1)
        word = occupied[index]
      }
      const slot = (index << 5) + 31 - Math.clz32(word & -word)
      this.bucket += (slot - this.slot) & RING_MASK
      this.slot = slot
    } else if (beyond.size > 0) {
      this.bucket = Math.floor(beyond.topKey)
    } else {
      return false
    }
    while (beyond.size > 0 && beyond.topKey - this.bucket < RING_SIZE) {
      const ahead = beyond.topKey - this.bucket
      this.#insert(beyond.pop(), ahead | 0)
    }
    return true
  }
}
