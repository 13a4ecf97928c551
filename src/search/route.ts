import type { Point } from '../geometry/point.js'
import type { NodeId } from '../world/graph.js'

/** A stretch of a route that is traveled in one way. `start` and `end` index the route's `points`. */
export interface Leg {
  start: number
  end: number
  /** `'walk'`, or a link's kind. */
  mode: string
  /** The id of the link that it takes. */
  link?: number
}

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

interface RouteFields {
  /** The start, each turning point, and the end, in world units. One point if the start is the goal. */
  points: Point[]
  legs: Leg[]
  /** On a graph, if there is a route: the id of the node at each point. */
  nodes?: NodeId[]
  /** Whether `closest` moved a start that was blocked or off the map. */
  startMoved: boolean
  /** Nodes expanded. For diagnosis only: it differs between methods and versions. */
  expanded: number
}

interface TraveledFields extends RouteFields {
  /** In world units, without the links. */
  length: number
  /** The length weighted by terrain, plus the links' costs. */
  cost: number
  /** Which of the goals was taken; 0 for a single goal. */
  goalIndex: number
}

/** A route that reaches its goal. */
export interface FoundRoute extends TraveledFields {
  status: 'found'
  reason?: undefined
  message?: undefined
}

/** With `closest`: a route to the reachable spot nearest to a goal that cannot be reached. */
export interface PartialRoute extends TraveledFields {
  status: 'partial'
  reason: Reason
  /** A sentence that names the point and the cause. */
  message: string
}

/** No route. It has no points and no legs. */
export interface MissingRoute extends RouteFields {
  status: 'unreachable' | 'over-budget'
  length: null
  cost: null
  goalIndex: null
  reason: Reason
  /** A sentence that names the point and the cause. */
  message: string
}

/** The answer of every planner: plain data, whose type narrows on `status`. */
export type Route = FoundRoute | PartialRoute | MissingRoute
