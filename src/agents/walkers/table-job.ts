import type { Destination } from './destination.js'
import type { DistanceTable } from './distance-table.js'
import type { WalkerJob } from './job-queue.js'
import { type Planning, SLICE } from './planning.js'
import type { Walker } from './walker.js'

/** Fills a goal's table as far as some walkers need it. */
export class TableJob implements WalkerJob {
  /** The nodes expanded for the walker whose turn it is. */
  expanded = 0

  constructor(
    private readonly planning: Planning,
    readonly goal: Destination,
    readonly table: DistanceTable,
    /** Those who are left, the next one last. */
    readonly walkers: Walker[],
  ) {}

  advance(): boolean {
    const { planning, goal, table, walkers } = this
    const walker = walkers.at(-1)
    if (walker === undefined) return true
    // One who chases takes the way to its last goal, or it would never get any.
    if (walker.goal === goal || planning.isOrdered(walker)) {
      const { node } = walker
      const mayReach = planning.mayReach(walker, goal, this.expanded)
      if (mayReach && !table.goals.has(node) && !table.settle(node, SLICE)) {
        this.expanded += SLICE
        return false
      }
      if (!mayReach || table.costAt(node) === Infinity) planning.fail(walker, goal)
      else {
        if (!table.goals.has(node)) table.prepare(node, [])
        planning.adopt(walker, goal, table)
      }
    }
    walkers.pop()
    this.expanded = 0
    return walkers.length === 0
  }

  drop(walker: Walker): void {
    const at = this.walkers.indexOf(walker)
    if (at === this.walkers.length - 1) this.expanded = 0
    if (at >= 0) this.walkers.splice(at, 1)
  }
}
