/** A world as a body of one size finds it divided: areas, the passages between them, and focal points. */
import type { Point } from '../../geometry/point.js'

/** A spot at which a walker may have to turn. */
export interface FocalPoint {
  /** In world units. */
  readonly position: Readonly<Point>
  /**
   * The one point of a doorway or of a gap between columns, an entrance of a corridor, an extra point along a bend, or the
   * middle of a border where the terrain or a drawn district changes.
   */
  readonly kind: 'doorway' | 'entrance' | 'bend' | 'border'
  /** The two ends of the line across the way, whose middle it is. */
  readonly jambs: readonly [Readonly<Point>, Readonly<Point>]
  /** In world units. */
  readonly width: number
  /** Whether the way on each side of it winds. */
  readonly tortuous: readonly [boolean, boolean]
}

/** Where a walker goes from one area to another. */
export interface Passage {
  readonly point: FocalPoint
  readonly sides: readonly [Area, Area]
}

/** How to cross an area, from one point of it to another. */
export interface Crossing {
  /** In world units. */
  readonly length: number
  /** The bends on the way, in order. Each point sees the next, but for small objects, which are walked round. */
  readonly via: readonly FocalPoint[]
}

/** A room, a corridor or a stretch of open ground: connected for the body, of one terrain and in one drawn district. */
export interface Area {
  /** Unique in its layout, and the same whatever edits led to this world. */
  readonly id: number
  /** A point of it at which the body fits, near its middle. */
  readonly center: Readonly<Point>
  readonly kind: 'room' | 'corridor'
  /** In square world units. */
  readonly size: number
  readonly terrain: string
  /** Of each world unit, for this body. */
  readonly cost: number
  readonly isTortuous: boolean
  /** The name of the drawn district whose ring holds it. */
  readonly drawn: string | undefined
  /** In an order that depends on the world alone. */
  readonly passages: readonly Passage[]
  readonly bends: readonly FocalPoint[]
  /** The length of the crossing between passages i and j, at `i * passages.length + j`. Made on first use. */
  readonly lengths: Float64Array
  /** For points of this area and points of its passages. */
  cross(from: Point, to: Point): Crossing
  /** Rings that enclose it by the even-odd rule, for drawing. */
  outline(): Point[][]
}

/** All floors of a flat world. An area that no edit has touched stays the same object. */
export interface Layout {
  /** Rises whenever an area changes. */
  readonly version: number
  /** In the order of their ids. */
  readonly areas: readonly Area[]
  readonly focalPoints: readonly FocalPoint[]
  /** The area of a point at which the body fits, or `undefined` in a nook too tight to have one. */
  areaAt(point: Point): Area | undefined
}
