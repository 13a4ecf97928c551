import type { Point } from '../../geometry/point.js'

/** Where the traveler stands at first, and which way they face. */
export interface StartDirection {
  /** Tells the kinds of step apart. */
  kind: 'start'
  /** The step in English, with its numbers rounded. */
  text: string
  /** In world units. */
  position: Point
  /** Degrees from the x axis toward the y axis, from 0 up to 360. */
  heading: number
  /** The first place that was added in this cell, if any. On a graph: the node's id, if that is a text. */
  place?: string
}

/**
 * A turn: on the spot, or along a curve if it has a `position`.
 *
 * A round body passes a corner in many small bends, which make one curve. Bends of under 15° to one side are joined if
 * they lie on one circle, or if the stretch between two is at most a fifth of the one before or after it. A curve of
 * more than 180° is two turns. On a graph, turns are never joined.
 */
export interface TurnDirection {
  /** Tells the kinds of step apart. */
  kind: 'turn'
  /** The step in English, with its numbers rounded. */
  text: string
  /** As the traveler sees it, whichever way y points. */
  side: 'left' | 'right'
  /** Above 0, and at most 180. */
  degrees: number
  /** The heading after the turn. */
  heading: number
  /** Only along a curve: where it ends. */
  position?: Point
  /** Only along a curve: its length in world units. */
  distance?: number
  /** The distance in meters. */
  meters?: number
}

/** A straight stretch along the heading. */
export interface ForwardDirection {
  /** Tells the kinds of step apart. */
  kind: 'forward'
  /** The step in English, with its numbers rounded. */
  text: string
  /** In world units, along the slope if there is one. */
  distance: number
  /** The distance in meters. */
  meters: number
  /** Only where z changes: degrees from the level, above 0 toward higher z. */
  slope?: number
}

/** A move along z alone. The heading stays. */
export interface VerticalDirection {
  /** Tells the kinds of step apart. */
  kind: 'vertical'
  /** The step in English, with its numbers rounded. */
  text: string
  /** Up is toward higher z. */
  way: 'up' | 'down'
  /** In world units. */
  distance: number
  /** The distance in meters. */
  meters: number
}

/**
 * A link, which puts the traveler at its far end. The heading stays. Before a link that stays on its floor comes a turn
 * to face that end, unless it is a `'teleport'`.
 */
export interface LinkDirection {
  /** Tells the kinds of step apart. */
  kind: 'link'
  /** The step in English, with its numbers rounded. */
  text: string
  /** The link's id. */
  link: number
  /** The link's kind, such as `'stairs'`. */
  mode: string
  /** Where it lands. */
  position: Point
  /** The first place that was added in this cell, if any. On a graph: the node's id, if that is a text. */
  place?: string
}

/** The end of the route. */
export interface ArriveDirection {
  /** Tells the kinds of step apart. */
  kind: 'arrive'
  /** The step in English, with its numbers rounded. */
  text: string
  /** In world units. */
  position: Point
  /** `false` at the end of a partial route. */
  atGoal: boolean
  /** The first place that was added in this cell, if any. On a graph: the node's id, if that is a text. */
  place?: string
}

/** One step of a route's directions: plain data, whose type narrows on `kind`. */
export type Direction =
  StartDirection | TurnDirection | ForwardDirection | VerticalDirection | LinkDirection | ArriveDirection
