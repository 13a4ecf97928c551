// Longitude and latitude. GeoJSON is meant to hold them, but plans and game levels put plain x and y in their place.

import { isRecord } from '../../base/check.js'
import { type Bounds, boundsOfPoints } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'

/** Of the WGS 84 ellipsoid: its radius at the equator in meters, and its squared eccentricity. */
const EQUATOR_RADIUS = 6_378_137
const ECCENTRICITY_SQUARED = 6.694_379_990_14e-3
const RADIANS_PER_DEGREE = Math.PI / 180
/** A map that is narrower than this, and further from the origin than it is wide, is hardly a plan in meters or pixels. */
const WIDEST_LIKELY_DEGREES = 1

export function isOnGlobe({ x, y }: Point): boolean {
  return Math.abs(x) <= 360 && Math.abs(y) <= 90
}

/** `crs` is the member of that name, which older files have. */
export function looksLikeDegrees({ left, right, bottom, top }: Bounds, crs: unknown): boolean {
  if (!isOnGlobe({ x: left, y: bottom }) || !isOnGlobe({ x: right, y: top })) return false
  if (isRecord(crs)) return /CRS:?84|\b4326\b/i.test(JSON.stringify(crs))
  const width = Math.max(right - left, bottom - top)
  return width < WIDEST_LIKELY_DEGREES && Math.hypot(left, bottom) > 2 * width
}

/** The middle of some points, also where they lie on both sides of the 180th meridian. */
export function middleOf(points: readonly Point[]): Point {
  const [{ x: first }] = points
  const { left, right, bottom, top } = boundsOfPoints(points.map(({ x, y }) => ({ x: wrapped(x - first), y })))
  return { x: wrapped(first + (left + right) / 2), y: (bottom + top) / 2 }
}

/**
 * To meters east and north of a center, by the equirectangular projection. It keeps GeoJSON's straight edges straight,
 * so that polygons which touch still do.
 */
export function projectionAround(center: Point): (point: Point) => Point {
  const latitude = center.y * RADIANS_PER_DEGREE
  const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude) ** 2
  const east = (RADIANS_PER_DEGREE * EQUATOR_RADIUS * Math.cos(latitude)) / Math.sqrt(flattening)
  const north = (RADIANS_PER_DEGREE * EQUATOR_RADIUS * (1 - ECCENTRICITY_SQUARED)) / flattening ** 1.5
  return ({ x, y }) => ({ x: wrapped(x - center.x) * east, y: (y - center.y) * north })
}

/** The greatest share by which the projection around a box's middle gets a length in it wrong. */
export function distortionOf({ bottom, top }: Bounds): number {
  const widthAt = (latitude: number): number => Math.cos(latitude * RADIANS_PER_DEGREE)
  return Math.max(...[bottom, top].map((latitude) => Math.abs(widthAt(latitude) / widthAt((bottom + top) / 2) - 1)))
}

function wrapped(longitude: number): number {
  return longitude - 360 * Math.round(longitude / 360)
}
