import type { Point } from '../geometry/point.js'
import type { Leg } from '../search/core/search.js'
import type { NodeId } from '../world/node-table.js'

/** Why a goal was not reached. */
export type Reason =
  | 'start-outside'
  | 'start-blocked'
  | 'goal-outside'
  | 'goal-blocked'
  | 'no-goal'
  | 'no-connection'
  | 'too-narrow'
  | 'too-deep'
  | 'over-budget'

/** What every route has, whatever its status. */
export interface RouteFields {
  /** The start, each turning point, and the end, in world units. One point if the start is the goal. */
  points: Point[]
  /** How each stretch of the points is traveled. */
  legs: Leg[]
  /** On a graph, if there is a route: the id of the node at each point. */
  nodes?: NodeId[]
  /** Whether `closest` moved a start that was blocked or off the map. */
  startMoved: boolean
  /** Nodes expanded. For diagnosis only: it differs between methods and versions. */
  expanded: number
}

/** A route that reaches its goal. */
export interface FoundRoute extends RouteFields {
  /** It ends on its goal, or `within` reach of it. */
  status: 'found'
  /** In world units, without the links. */
  length: number
  /** The length weighted by terrain, plus the links' costs. */
  cost: number
  /** Which of the goals was taken; 0 for a single goal. */
  goalIndex: number
  /** Only other routes have one. */
  reason?: undefined
  /** Only other routes have one. */
  message?: undefined
}

/** With `closest`: a route to the reachable spot nearest to a goal that cannot be reached. */
export interface PartialRoute extends Omit<FoundRoute, 'status' | 'reason' | 'message'> {
  /** It stops short of its goal. */
  status: 'partial'
  /** Why the goal was not reached. */
  reason: Reason
  /** A sentence that names the point and the cause. */
  message: string
}

/** No route. It has no points and no legs. */
export interface MissingRoute extends RouteFields {
  /** `'over-budget'` if the search was cut short, so that there may be a route. */
  status: 'unreachable' | 'over-budget'
  /** There is nothing to measure. */
  length: null
  /** There is nothing to weigh. */
  cost: null
  /** No goal was taken. */
  goalIndex: null
  /** Why the goal was not reached. */
  reason: Reason
  /** A sentence that names the point and the cause. */
  message: string
}

/** The answer of every planner: plain data, whose type narrows on `status`. */
export type Route = FoundRoute | PartialRoute | MissingRoute
