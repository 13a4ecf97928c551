/**
 * A large crowd moves as a copy in which neighbors in space are neighbors in memory, since a step otherwise spends much of
 * its time waiting for memory. The crowd's own slots, whose order callers see, stay as they are.
 */
import type { Archive } from '../../../base/archive.js'
import { grown } from '../../../base/arrays.js'
import { Bodies } from '../bodies.js'

/** In bodies: a smaller crowd fits the processor's caches so well that copying it costs more than it saves. */
export const FEWEST_SORTED = 30_000
/** In seconds: how long an order serves. Bodies mix slowly, and after a sort each must look for its walls again. */
const SORT_INTERVAL = 2
/** In cells: the side of the grid over the crowd by which it is sorted, row by row as `PairFinder` meets it. */
const SIDE = 256

export class Lineup {
  /** Valid from `take` to `giveBack`. */
  readonly bodies = new Bodies()
  /** For each slot of the copy, that of the crowd. */
  private order = new Int32Array(0)
  private count = 0
  private sinceSort = Infinity

  constructor(private readonly crowd: Bodies) {}

  take(seconds: number): void {
    const { bodies, crowd } = this
    if (crowd.count < FEWEST_SORTED) {
      Object.assign(bodies, crowd)
      return
    }
    this.resize(crowd.count)
    if (this.sinceSort >= SORT_INTERVAL) this.sort()
    this.sinceSort += seconds
    bodies.gather(crowd, this.order)
  }

  giveBack(): void {
    if (this.crowd.count >= FEWEST_SORTED) this.bodies.scatter(this.crowd, this.order)
  }

  transfer(archive: Archive): void {
    this.count = archive.integer(this.count)
    this.order = archive.array(this.order, this.count)
    this.sinceSort = archive.number(this.sinceSort)
  }

  /** New slots go last, and the last fill the places of those that are gone, so that all others keep theirs. */
  private resize(count: number): void {
    if (this.order.length < count) this.order = grown(this.order, count)
    const { order } = this
    for (let slot = this.count; slot < count; slot++) order[slot] = slot
    for (let place = 0, last = this.count; place < count && last > count; place++)
      while (order[place] >= count) order[place] = order[--last]
    this.count = count
  }

  private sort(): void {
    const { count, positions } = this.crowd
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
    for (let slot = 0; slot < count; slot++) {
      left = Math.min(left, positions[2 * slot])
      right = Math.max(right, positions[2 * slot])
      top = Math.min(top, positions[2 * slot + 1])
      bottom = Math.max(bottom, positions[2 * slot + 1])
    }
    const keys = new Float64Array(count)
    for (let slot = 0; slot < count; slot++) {
      const column = Math.floor(((SIDE - 1) * (positions[2 * slot] - left)) / (right - left || 1))
      const row = Math.floor(((SIDE - 1) * (positions[2 * slot + 1] - top)) / (bottom - top || 1))
      const key = row * SIDE + column
      keys[slot] = key * count + slot
    }
    keys.sort()
    for (let place = 0; place < count; place++) this.order[place] = keys[place] % count
    this.sinceSort = 0
  }
}
