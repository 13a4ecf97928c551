import type { Point } from '../../geometry/point.js'

interface Worded {
  /** The step in English, with its numbers rounded. */
  text: string
}

/** Where the traveler stands at first, and which way they face. */
export interface StartDirection extends Worded {
  kind: 'start'
  position: Point
  /** Degrees from the x axis toward the y axis, from 0 up to 360. */
  heading: number
  place?: string
}

/** A turn: on the spot, or along a curve if it has a `position`. */
export interface TurnDirection extends Worded {
  kind: 'turn'
  /** As the traveler sees it, whichever way y points. */
  side: 'left' | 'right'
  /** Above 0, and at most 180. */
  degrees: number
  /** The heading after the turn. */
  heading: number
  /** Only along a curve: where it ends, and its length in world units and in meters. */
  position?: Point
  distance?: number
  meters?: number
}

/** A straight stretch along the heading. */
export interface ForwardDirection extends Worded {
  kind: 'forward'
  /** In world units, along the slope if there is one. */
  distance: number
  meters: number
  /** Only where z changes: degrees from the level, above 0 toward higher z. */
  slope?: number
}

/** A move along z alone. The heading stays. */
export interface VerticalDirection extends Worded {
  kind: 'vertical'
  /** Up is toward higher z. */
  way: 'up' | 'down'
  /** In world units. */
  distance: number
  meters: number
}

/** A link, which puts the traveler at its far end. The heading stays. */
export interface LinkDirection extends Worded {
  kind: 'link'
  /** The link's id. */
  link: number
  /** The link's kind, such as `'stairs'`. */
  mode: string
  /** Where it lands. */
  position: Point
  place?: string
}

/** The end of the route. */
export interface ArriveDirection extends Worded {
  kind: 'arrive'
  position: Point
  /** `false` at the end of a partial route. */
  atGoal: boolean
  place?: string
}

/** One step of a route's directions: plain data, whose type narrows on `kind`. */
export type Direction =
  StartDirection | TurnDirection | ForwardDirection | VerticalDirection | LinkDirection | ArriveDirection
