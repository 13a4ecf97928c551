import type { Point } from '../../geometry/point.js'
import type { NodeId } from '../../world/node-table.js'

/** A stretch of a route that is traveled in one way. `start` and `end` index the route's `points`. */
export interface Leg {
  /** The index of its first point. */
  start: number
  /** The index of its last point. */
  end: number
  /** `'walk'`, or a link's kind. */
  mode: string
  /** The id of the link that it takes. */
  link?: number
}

/** The measurable part of a route. */
export interface Path {
  points: Point[]
  legs: Leg[]
  length: number
  cost: number
  nodes?: NodeId[]
}
