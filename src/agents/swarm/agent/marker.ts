import type { Point } from '../../../geometry/point.js'

/** Green is unexplored, yellow is being explored, and red is known not to lead to the goal. */
export type ArrowColor = 'green' | 'yellow' | 'red'

/** A point of a way, and how far from it the walls are at least. */
export interface MarkedWaypoint extends Point {
  readonly clearance: number
  /** On the way of an arrow: whether an agent has come back past it with nothing found. Those who follow turn back there. */
  isSpent?: boolean
}

/** Two points of wall that an agent goes on between. */
export interface WallGate {
  readonly right: Point
  readonly left: Point
}

/** A spot to look round from, and the gate beyond which to look. */
export interface Lookout extends MarkedWaypoint {
  readonly gate: WallGate
}

/** Names an arrow, so that an agent can speak of one that is out of sight. */
export interface ArrowName {
  readonly marker: number
  readonly arrow: number
}

export interface Arrow {
  color: ArrowColor
  /** From the marker to the edge of its junction. For the way back, all the way to the marker before. */
  readonly way: readonly MarkedWaypoint[]
  /** Where exploring goes on. The way back has none. */
  readonly lookout: Lookout | undefined
  /** How many agents have taken it, and when the first did. */
  takers: number
  openedAt: number
}

/** A walk from one marker to another, as written on the second by an agent who made it. */
interface MarkedWalk {
  readonly from: ArrowName
  /** The arrow of the second marker that it came in by, or -1 if that is not known. */
  readonly by: number
  readonly trail: readonly MarkedWaypoint[]
}

export interface MarkerDraft extends MarkedWaypoint {
  readonly arrows: Arrow[]
  /** The arrow that its maker came from. Then its own first arrow is the way back. The first marker has none. */
  readonly parent: ArrowName | undefined
  readonly walks: MarkedWalk[]
}

export interface Marker extends MarkerDraft {
  readonly id: number
  readonly placedAt: number
}

/**
 * As a share of a marker's clearance: a junction this near to it is its own. Its arrows start farther out, at the full
 * clearance, so that one who leaves by them does not count as arriving.
 */
export const JUNCTION_SHARE = 0.8

export function isSameArrow(one: ArrowName | undefined, other: ArrowName): boolean {
  return one?.marker === other.marker && one.arrow === other.arrow
}

/** The distance between two points on a floor. */
export function gapBetween(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y))
}
