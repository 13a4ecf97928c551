// Between degrees and meters, on the WGS 84 ellipsoid.
import { isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { atan2, atanh, cos, hypot, pow, sin, sinh, square } from '../../base/math.js'
import { checkPoint, type Point } from '../../geometry/point.js'
import { reframed } from '../../world/in-cells.js'
import type { LonLat, Projection } from '../../world/projection.js'

/** In meters. */
const EQUATOR_RADIUS = 6_378_137
const ECCENTRICITY = Math.sqrt(6.694_379_990_14e-3)
const RADIANS_PER_DEGREE = Math.PI / 180
/** Each round makes a latitude 150 times as exact. */
const LATITUDE_ROUNDS = 7
/** Of a degree: a tenth of a micrometer, which drops only what rounding added. */
const DEGREE_DECIMALS = 12

/** How the note begins that says where a map's point (0, 0) lies. */
export const CENTER_NOTE = 'Points are meters east and north of'

export const PROJECTION_KINDS = ['equirectangular', 'stereographic'] as const

/** What a file keeps of a projection. */
export interface StoredProjection {
  kind: Projection['kind']
  center: LonLat
}

/** In radians: the longitude east of the center, and the latitude. */
type Angles = [east: number, latitude: number]

interface Formulas {
  forward(angles: Angles): Point
  back(point: Point): Angles
}

export function projectionOf({ kind, center }: StoredProjection): Projection {
  const { forward, back } = (kind === 'stereographic' ? stereographic : equirectangular)(center[1] * RADIANS_PER_DEGREE)
  const fromLonLat = (position: readonly number[]): Point => {
    const [longitude, latitude] = checkLonLat(position)
    return forward([wrapped(longitude - center[0]) * RADIANS_PER_DEGREE, latitude * RADIANS_PER_DEGREE])
  }
  const projection: Projection = Object.freeze<Projection>({
    kind,
    center: Object.freeze<LonLat>([...center]),
    fromLonLat,
    toLonLat(point) {
      const [east, latitude] = back(checkPoint(point, 'The point'))
      return [tidy(wrapped(center[0] + east / RADIANS_PER_DEGREE)), tidy(latitude / RADIANS_PER_DEGREE)]
    },
    adopt({ state, projection: own }) {
      const { x, y } = fromLonLat(own?.center ?? center)
      if (x === 0 && y === 0) return state
      return reframed(state, ({ cellSize, origin, yAxis }) => ({
        cellSize,
        yAxis,
        origin: { x: origin.x + x, y: origin.y + y },
      }))
    },
    notesOf: (notes, own) => notes.filter((note) => own === projection || !note.includes(CENTER_NOTE)),
  })
  return projection
}

export function storedProjectionOf(projection: Projection | undefined): StoredProjection | undefined {
  return projection && { kind: projection.kind, center: [...projection.center] }
}

export function readProjection(stored: unknown): Projection {
  const kind = isRecord(stored) ? PROJECTION_KINDS.find((name) => name === stored.kind) : undefined
  if (isRecord(stored) && kind !== undefined) return projectionOf({ kind, center: checkLonLat(stored.center) })
  const example = '{ "kind": "equirectangular", "center": [10.75, 59.91] }'
  throw new WayfolkError('broken-file', `A projection must be like ${example}, or "stereographic".`)
}

export function isOnGlobe({ x, y }: Point): boolean {
  return Math.abs(x) <= 360 && Math.abs(y) <= 90
}

/** Without the noise in its last digits, and never -0. */
export function tidy(degrees: number): number {
  return Math.round(degrees * pow(10, DEGREE_DECIMALS)) / pow(10, DEGREE_DECIMALS) + 0
}

/** The same longitude, from -180 to 180. */
export function wrapped(longitude: number): number {
  return Math.abs(longitude) <= 180 ? longitude : longitude - 360 * Math.round(longitude / 360)
}

/** The share by which a projection gets lengths wrong at a position. */
export function distortionAt({ kind, center, fromLonLat }: Projection, position: LonLat): number {
  if (kind === 'equirectangular') {
    return Math.abs(cos(position[1] * RADIANS_PER_DEGREE) / cos(center[1] * RADIANS_PER_DEGREE) - 1)
  }
  const { x, y } = fromLonLat(position)
  return (x * x + y * y) / square(2 * EQUATOR_RADIUS)
}

function checkLonLat(position: unknown): LonLat {
  const [x, y] = Array.isArray(position) ? position : []
  if (typeof x === 'number' && typeof y === 'number' && isOnGlobe({ x, y })) return [x, y]
  const found = Array.isArray(position) ? `[${describe(x)}, ${describe(y)}]` : describe(position)
  throw new WayfolkError('invalid-point', `A position must be [longitude, latitude] in degrees, not ${found}.`)
}

/** In meters: of the circle of latitude. */
function parallelRadiusAt(latitude: number): number {
  return (EQUATOR_RADIUS * cos(latitude)) / Math.sqrt(1 - square(ECCENTRICITY * sin(latitude)))
}

/** It keeps GeoJSON's straight edges straight, so that polygons which touch still do. */
function equirectangular(middle: number): Formulas {
  const parallel = parallelRadiusAt(middle)
  const meridian = (EQUATOR_RADIUS * (1 - square(ECCENTRICITY))) / pow(1 - square(ECCENTRICITY * sin(middle)), 1.5)
  return {
    forward: ([east, latitude]) => ({ x: east * parallel, y: (latitude - middle) * meridian }),
    back: ({ x, y }) => [x / parallel, middle + y / meridian],
  }
}

/** By way of the sphere of conformal latitudes. It keeps angles, and so the turns of directions. */
function stereographic(middle: number): Formulas {
  const flatteningAt = (latitude: number): number => ECCENTRICITY * atanh(ECCENTRICITY * sin(latitude))
  // atan(sinh(asinh(tan(latitude)) + by)), by the rule for the sinh of a sum.
  const shifted = (latitude: number, by: number): number =>
    atan2(sin(latitude) * hypot(1, sinh(by)) + sinh(by), cos(latitude))
  const conformalOf = (latitude: number): number => shifted(latitude, -flatteningAt(latitude))
  const [sine, cosine] = [sin(conformalOf(middle)), cos(conformalOf(middle))]
  const diameter = (2 * parallelRadiusAt(middle)) / cosine
  return {
    forward([east, latitude]) {
      const conformal = conformalOf(latitude)
      const [across, polar] = [cos(conformal) * cos(east), sin(conformal)]
      const scale = diameter / (1 + sine * polar + cosine * across)
      return { x: scale * cos(conformal) * sin(east), y: scale * (cosine * polar - sine * across) }
    },
    back({ x, y }) {
      const [right, up, out] = [2 * x, 2 * y, diameter - (x * x + y * y) / diameter]
      const across = cosine * out - sine * up
      const conformal = atan2(sine * out + cosine * up, hypot(right, across))
      let latitude = conformal
      for (let round = 0; round < LATITUDE_ROUNDS; round++) latitude = shifted(conformal, flatteningAt(latitude))
      return [atan2(right, across), latitude]
    },
  }
}
