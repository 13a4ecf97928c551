import type { Destination } from './destination.js'
import type { DistanceTable } from './distance-table.js'
import type { Legs } from './legs.js'
import type { Walker } from './walker.js'

/** In nodes expanded: how often a search can pause. */
export const SLICE = 256

/** What a job that looks for a walker's way needs of the planner. */
export interface Planning {
  /** Whether it waits for a way to a new goal. */
  isOrdered(walker: Walker): boolean
  /** `false` proves that it has no way to a goal. `expanded` is what the search for one has cost so far. */
  mayReach(walker: Walker, goal: Destination, expanded: number): boolean
  /** Ends a walker's planning for a goal, which may be its last but one. Without a table, it has no way. */
  adopt(walker: Walker, goal: Destination, table: DistanceTable | undefined, legs?: Legs): void
  /** No way was found. Either there is none, or the world has changed under the search. */
  fail(walker: Walker, goal: Destination): void
  repair(walker: Walker): void
}
