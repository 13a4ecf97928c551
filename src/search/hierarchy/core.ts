import type { Climb } from './climb.js'

/** Where the best route so far passes from the start's climb to the goal's, and its cost. */
export interface Meeting {
  rank: number
  cost: number
}

/** What a route costs at least from the start to a node of the original graph, and from there to the goal. */
export interface LowerBounds {
  fromStart(node: number): number
  toGoal(node: number): number
}

/** A way to cross the nodes that were not contracted. */
export interface Core {
  /**
   * If a route through the core beats the meeting, carries the start's climb on to where that route leaves the core and
   * moves the meeting there. Returns how many nodes it expanded, or `Infinity` if that would be more than `limit`.
   */
  cross(fromStart: Climb, fromGoal: Climb, meeting: Meeting, limit: number, bounds?: LowerBounds): number
}
