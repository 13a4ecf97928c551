// The road maps of the DIMACS challenge give longitude and latitude, in whole millionths of a degree.
import type { Projection } from '../../world/projection.js'
import {
  boundsOfDegrees,
  type DegreeOptions,
  looksLikeDegrees,
  notesOnProjection,
  projectionRound,
  takesAsDegrees,
} from '../globe/degrees.js'
import type { StreamInput } from '../stream.js'

export const MILLIONTHS = 1e6
/** The comments by which a `.co` file says that it is in degrees: this library's, and the challenge's. */
export const DEGREES_COMMENT = 'c longitude and latitude, in millionths of a degree'
export const NAMES_DEGREES = /longitude and latitude|TIGER\/Line/i
/** Half the equator. No projected map has larger coordinates in meters. */
const FARTHEST_METERS = 20_040_000

/** What a `.co` file lists. */
export interface Positions {
  /** x and y of each node in turn. */
  coordinates: Float64Array
  saysDegrees: boolean
}

/** Positions as the graph takes them. */
export interface NodePlaces {
  coordinates: Float64Array
  projection?: Projection
  notes: string[]
}

export function inMeters(
  { coordinates, saysDegrees }: Positions,
  options: DegreeOptions,
  input: StreamInput,
): NodePlaces {
  const isMillionths = coordinates.some((value) => Math.abs(value) > 360)
  const degrees = isMillionths ? coordinates.map((value) => value / MILLIONTHS) : coordinates
  const bounds = boundsOfDegrees(degrees)
  const isFar = (x: number, at: number): boolean =>
    Math.max(Math.abs(x), Math.abs(coordinates[at + 1])) > FARTHEST_METERS
  const looksSo =
    bounds !== undefined &&
    (saysDegrees ||
      (isMillionths
        ? coordinates.every((value, at) => Number.isInteger(value) && (at % 2 === 1 || isFar(value, at)))
        : looksLikeDegrees(bounds) && !coordinates.every(Number.isInteger)))
  const notes: string[] = []
  if (coordinates.length === 0 || !takesAsDegrees(options, looksSo, notes)) return { coordinates, notes }
  if (bounds === undefined) {
    throw input.error('invalid-point', 'The positions are no longitude and latitude, in that order. Leave out lonLat.')
  }
  const projection = projectionRound(bounds, 'stereographic')
  for (let at = 0; at < degrees.length; at += 2) {
    const { x, y } = projection.fromLonLat([degrees[at], degrees[at + 1]])
    coordinates[at] = x
    coordinates[at + 1] = y
  }
  return { coordinates, projection, notes: notesOnProjection(projection, bounds) }
}
