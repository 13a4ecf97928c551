import { grown } from '../../base/arrays.js'

/** The whole numbers of an entry. */
const NODE = 0
const PARENT = 1
/** The direction of the last step, a bit that is set once it is expanded, and above those its floor. */
const STATE = 2
const RECORD_SIZE = 3
const ARRIVAL_MASK = 15
const EXPANDED = 16
const LEVEL_SHIFT = 5

/** Stamps stay small integers. */
const LAST_STAMP = 2 ** 29

/** The nodes that a grid search has reached, in entries that lie close together however far apart their cells are. */
export class GridSearchTree {
  count = 0
  /** By entry: the cost so far, and the estimate of the rest. */
  costs = new Float64Array(256)
  estimates = new Float64Array(256)
  private records = new Int32Array(256 * RECORD_SIZE)
  /** By node: its entry plus `stamp`. Each search starts above all earlier values, so nothing is cleared. */
  private stamped = new Int32Array(0)
  private stamp = 1

  reset(nodeCount: number): void {
    this.stamp += this.count
    this.count = 0
    if (nodeCount <= this.stamped.length && this.stamp < LAST_STAMP) return
    this.stamped = new Int32Array(nodeCount)
    this.stamp = 1
  }

  /** A node's entry, or a number below 0. */
  find(node: number): number {
    return this.stamped[node] - this.stamp
  }

  add(node: number): number {
    const entry = this.count++
    if (entry === this.costs.length) this.grow()
    this.stamped[node] = entry + this.stamp
    this.records[entry * RECORD_SIZE + NODE] = node
    return entry
  }

  /** Says how an entry is reached, and that it is yet to be expanded. */
  link(entry: number, parent: number, arrival: number, level: number): void {
    this.records[entry * RECORD_SIZE + PARENT] = parent
    this.records[entry * RECORD_SIZE + STATE] = arrival | (level << LEVEL_SHIFT)
  }

  nodeOf(entry: number): number {
    return this.records[entry * RECORD_SIZE + NODE]
  }

  /** An entry, or -1 for the start. */
  parentOf(entry: number): number {
    return this.records[entry * RECORD_SIZE + PARENT]
  }

  arrivalOf(entry: number): number {
    return this.records[entry * RECORD_SIZE + STATE] & ARRIVAL_MASK
  }

  levelOf(entry: number): number {
    return this.records[entry * RECORD_SIZE + STATE] >> LEVEL_SHIFT
  }

  isExpanded(entry: number): boolean {
    return (this.records[entry * RECORD_SIZE + STATE] & EXPANDED) !== 0
  }

  markExpanded(entry: number): void {
    this.records[entry * RECORD_SIZE + STATE] |= EXPANDED
  }

  private grow(): void {
    this.records = grown(this.records)
    this.costs = grown(this.costs)
    this.estimates = grown(this.estimates)
  }
}
