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

/** The sector that a direction lies in. A polynomial for the angle, good to 1e-5, is much faster than `atan2`. */
export function sectorOf(dx: number, dy: number, count: number): number {
  const across = Math.abs(dy)
  const along = Math.abs(dx)
  const slope = (across - along) / (across + along) || 0
  const z = slope * slope
  const angle = Math.PI / 4 + slope * (0.999866 + z * (-0.3302995 + z * (0.180141 + z * (-0.085133 + z * 0.0208351))))
  const upper = dx < 0 ? Math.PI - angle : angle
  return Math.min(count - 1, ((dy < 0 ? 2 * Math.PI - upper : upper) * (count / (2 * Math.PI))) | 0)
}

/** The four steering sensors. Left is where +y lies from +x. */
export const FRONT_LEFT = 0
export const FRONT_RIGHT = 1
export const SIDE_LEFT = 2
export const SIDE_RIGHT = 3

/** Where an agent is, and its heading as a unit vector. */
export interface Pose {
  readonly x: number
  readonly y: number
  readonly headingX: number
  readonly headingY: number
}

export interface Senses extends Pose {
  /** By steering sensor: 0 if it meets nothing, rising to nearly 1 for a wall that touches the body. */
  readonly nearness: Float64Array
  /** Moves the sensor head within the body, as near to a point as it can. What is in sight is judged from there. */
  turnEyeTo(point: Point): void
  /** Looks round from the sensor head, so far that it covers `range` round a point. The ring is valid until any agent looks again. */
  lookRound(about: Point, range: number, count: number): SonarRing
  /** The goal, if it was in sight and in range of the last look. */
  goalInSight(): Point | undefined
  /** The oldest marker in sight that passes a test and has a point in its junction. */
  markerAt(point: Point, test: (marker: Marker) => boolean): Marker | undefined
  /** Puts a marker down where the agent last looked round. */
  putMarker(draft: MarkerDraft): Marker
  /** A reading of the clock by which markers are dated. It only rises. */
  now(): number
}
