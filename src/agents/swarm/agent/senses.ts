/**
 * All that an agent can know and do. The code in this folder decides with nothing else: it may import neither the world
 * nor any search.
 */
import type { Point } from '../../../geometry/point.js'
import type { Marker, MarkerDraft } from './marker.js'

/** What every agent of a swarm is built like, in world units. */
export interface Build {
  readonly radius: number
  /** The distance that it moves in each step. */
  readonly speed: number
  /** How far its sensors reach. */
  readonly reach: number
}

/** One look round, as by a ring of sonars. Sector 0 starts along +x, and the next lies to its left. */
export interface SonarRing {
  readonly x: number
  readonly y: number
  readonly range: number
  readonly count: number
  /** For each sector: the distance to the nearest wall in it, or `range` if there is none. */
  readonly distances: Float64Array
  /** x and y of each sector's echo, or of the far end of its middle. */
  readonly echoes: Float64Array
}

/** In radians from the heading, positive to the left: two front and two side sensors. */
export const WHISKER_ANGLES = [0.4, -0.4, 1.3, -1.3] as const

export interface Senses {
  /** The agent's own pose. */
  readonly x: number
  readonly y: number
  readonly headingX: number
  readonly headingY: number
  /** For each of `WHISKER_ANGLES`: 0 if the sensor meets nothing, rising to 1 for a wall at the body's center. */
  readonly nearness: Float64Array
  /** Moves the sensor head to a point inside the body. What is in sight is judged from there. */
  turnEyeTo(point: Point): void
  /** Looks round from a point inside the body. The ring is valid until any agent looks again. */
  lookRound(from: Point, range: number, count: number): SonarRing
  /** The goal, if it was in sight and in range of the last look. */
  goalInSight(): Point | undefined
  /** The oldest marker in sight that passes a test and has a point in its junction. */
  markerAt(point: Point, test: (marker: Marker) => boolean): Marker | undefined
  /** Puts a marker down where the agent last looked round. */
  putMarker(draft: MarkerDraft): Marker
  /** A reading of the clock by which markers are dated. It only rises. */
  now(): number
}
