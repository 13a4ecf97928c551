// Tells longitude and latitude from plain x and y, which plans and game levels put in their place.
import { formatNumber } from '../../base/describe.js'
import { hypot } from '../../base/math.js'
import type { Bounds } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import type { LonLat, Projection } from '../../world/projection.js'
import { CENTER_NOTE, distortionAt, isOnGlobe, projectionOf, tidy, wrapped } from './projections.js'

/** A map that is narrower than this, and further from the origin than it is wide, is hardly a plan in meters or pixels. */
const WIDEST_LIKELY_DEGREES = 1
/** As a share of its width: how far a wider map must lie from the origin. Russia's share is about 0.3. */
const LEAST_GAP = 0.25
/** A corner with a smaller cosine was drawn square, and then rounded. */
const SQUARE_COSINE = 1e-3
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
  const width = widthOf(bounds)
  return width > 0 && width < WIDEST_LIKELY_DEGREES && hypot(bounds.left, bounds.bottom) > 2 * width
}

/** Plans and game levels lie round the origin, or begin near it. */
export function liesOffOrigin(bounds: Bounds): boolean {
  const { left, right, top, bottom } = bounds
  return hypot(Math.max(left, -right, 0), Math.max(top, -bottom, 0)) > LEAST_GAP * widthOf(bounds)
}

/** Whether most of the rings' length is like a coast or a border. A plan's edges have round ends or square corners. */
export function looksSurveyed(rings: readonly (readonly Point[])[]): boolean {
  const isRound = ({ x, y }: Point): boolean => [x, y].every((value) => tidy(value) === Number(value.toFixed(2)))
  let balance = 0
  for (const ring of rings) {
    const edges = ring
      .map((from, at) => ({ from, to: ring[(at + 1) % ring.length] }))
      .map(({ from, to }) => ({ x: to.x - from.x, y: to.y - from.y, hasRoundEnds: isRound(from) && isRound(to) }))
      .filter(({ x, y }) => x !== 0 || y !== 0)
    for (const [at, { x, y, hasRoundEnds }] of edges.entries()) {
      const length = hypot(x, y)
      const isSquareTo = (other: Point): boolean =>
        Math.abs(x * other.x + y * other.y) < SQUARE_COSINE * length * hypot(other.x, other.y)
      const neighbors = [at + 1, at + edges.length - 1].map((index) => edges[index % edges.length])
      balance += hasRoundEnds || neighbors.some(isSquareTo) ? -length : length
    }
  }
  return balance > 0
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
    `${CENTER_NOTE} longitude ${longitude}, latitude ${latitude}.`,
    ...(distortion > NOTABLE_DISTORTION
      ? [`The map is so large that lengths are off by up to ${Math.ceil(100 * distortion)}%.`]
      : []),
  ]
}
