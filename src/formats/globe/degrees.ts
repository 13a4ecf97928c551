// Tells longitude and latitude from plain x and y, which plans and game levels put in their place.
import { formatNumber } from '../../base/describe.js'
import type { Bounds } from '../../geometry/bounds.js'
import type { LonLat, Projection } from '../../world/projection.js'
import { distortionAt, isOnGlobe, projectionOf, tidy, wrapped } from './projections.js'

/** A map that is narrower than this, and further from the origin than it is wide, is hardly a plan in meters or pixels. */
const WIDEST_LIKELY_DEGREES = 1
/** A projection that gets lengths wrong by a larger share is worth a warning. */
const NOTABLE_DISTORTION = 0.005

/** What the user said of a file's coordinates. */
export interface DegreeOptions {
  lonLat?: boolean
  metersPerUnit?: number
}

/** Whether to turn coordinates into meters. A scale of the user's own says that they are wanted as they are. */
export function takesAsDegrees(
  { lonLat, metersPerUnit = 1 }: DegreeOptions,
  looksSo: boolean,
  notes: string[],
): boolean {
  if (lonLat !== undefined || !looksSo || metersPerUnit === 1) return lonLat ?? looksSo
  notes.push('The coordinates look like longitude and latitude, but have a scale. Leave it out to get true meters.')
  return false
}

/** Of x and y in turn. It also holds degrees that lie on both sides of the 180th meridian. Undefined off the globe. */
export function boundsOfDegrees(coordinates: ArrayLike<number>): Bounds | undefined {
  const bounds = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity }
  for (let at = 0; at < coordinates.length; at += 2) {
    const y = coordinates[at + 1]
    if (!isOnGlobe({ x: coordinates[at], y })) return undefined
    const x = coordinates[at] + 360 * Math.round((coordinates[0] - coordinates[at]) / 360)
    bounds.left = Math.min(bounds.left, x)
    bounds.right = Math.max(bounds.right, x)
    bounds.top = Math.min(bounds.top, y)
    bounds.bottom = Math.max(bounds.bottom, y)
  }
  return coordinates.length > 0 ? bounds : undefined
}

export function looksLikeDegrees(bounds: Bounds): boolean {
  return mayBeDegrees(bounds) && widthOf(bounds) < WIDEST_LIKELY_DEGREES
}

/** Plans and game levels lie round the origin. */
export function mayBeDegrees(bounds: Bounds): boolean {
  return widthOf(bounds) > 0 && Math.hypot(bounds.left, bounds.bottom) > 2 * widthOf(bounds)
}

function widthOf({ left, right, bottom, top }: Bounds): number {
  return Math.max(right - left, bottom - top)
}

export function projectionRound({ left, right, top, bottom }: Bounds, kind: Projection['kind']): Projection {
  return projectionOf({ kind, center: [tidy(wrapped((left + right) / 2)), tidy((bottom + top) / 2)] })
}

export function notesOnProjection(projection: Projection, { left, top, bottom }: Bounds): string[] {
  const [longitude, latitude] = projection.center.map(formatNumber)
  const corners = [top, bottom].map((y): LonLat => [wrapped(left), y])
  const distortion = Math.max(...corners.map((corner) => distortionAt(projection, corner)))
  return [
    `Points are meters east and north of longitude ${longitude}, latitude ${latitude}.`,
    ...(distortion > NOTABLE_DISTORTION
      ? [`The map is so large that lengths are off by up to ${Math.ceil(100 * distortion)}%.`]
      : []),
  ]
}
