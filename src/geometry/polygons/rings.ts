import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import type { Outline } from '../outline.js'
import { checkPoint, formatPoint, type Point, type PointLike } from '../point.js'

/** The corners of a closed line, in either direction. The last may repeat the first. */
export type Ring = readonly PointLike[]

/** Checked rings, frozen, with no point that repeats the one before it. */
export type Rings = readonly (readonly Readonly<Point>[])[]

/** Past this, whole numbers begin to round. */
const LARGEST_COORDINATE = 1e15

/** A checked copy of one ring or a list of rings. `owner` ends a ring's name in errors, as in "Ring 2 of obstacle 0". */
export function checkRings(shape: unknown, owner: string): Rings {
  if (!Array.isArray(shape) || shape.length === 0) {
    const found = Array.isArray(shape) ? 'an empty list' : describe(shape)
    throw new WayfolkError('invalid-argument', `The rings of ${owner} must be lists of points { x, y }, not ${found}.`)
  }
  const isOneRing = !Array.isArray(shape[0]) || typeof shape[0][0] === 'number'
  return Object.freeze(Array.from(isOneRing ? [shape] : shape, (ring, at) => checkRing(ring, `${at} of ${owner}`)))
}

function checkRing(ring: unknown, name: string): Rings[number] {
  if (!Array.isArray(ring)) {
    throw new WayfolkError('invalid-argument', `Ring ${name} must be a list of points { x, y }, not ${describe(ring)}.`)
  }
  const points: Point[] = []
  const isLast = ({ x, y }: Point): boolean => x === points.at(-1)?.x && y === points.at(-1)?.y
  for (let at = 0; at < ring.length; at++) {
    const point: Point = ring[at]
    if (!isCoordinate(point?.x) || !isCoordinate(point.y)) throw invalidCorner(point, `Point ${at} of ring ${name}`)
    if (!isLast(point)) points.push(Object.freeze({ x: point.x, y: point.y }))
  }
  if (points.length > 1 && isLast(points[0])) points.pop()
  if (points.length >= 3) return Object.freeze(points)
  const count = ['no points', 'only 1 point', 'only 2 points'][points.length]
  const repeats = ring.length > points.length ? ' without its repeats' : ''
  throw new WayfolkError('invalid-argument', `Ring ${name} has ${count}${repeats}. A ring needs at least 3.`)
}

function isCoordinate(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) <= LARGEST_COORDINATE
}

function invalidCorner(point: unknown, name: string): WayfolkError {
  const { x, y } = checkPoint(point, name)
  return new WayfolkError(
    'invalid-point',
    `${name} is ${formatPoint({ x, y })}, past the limit of ±${LARGEST_COORDINATE.toExponential()}. Use larger units.`,
  )
}

/** The rings' edges as they are given, so without the promises of an outline. */
export function edgesOfRings(rings: Rings): Outline {
  const coords: number[] = []
  const ends: number[] = []
  for (const ring of rings) {
    for (const { x, y } of ring) ends.push(coords.push(x, y) / 2)
    ends[ends.length - 1] -= ring.length
  }
  return { coords: Float64Array.from(coords), starts: Int32Array.from(ends.keys()), ends: Int32Array.from(ends) }
}

/** Positive if the ring runs counterclockwise with y up. */
export function signedAreaOf(ring: readonly Point[]): number {
  const [first] = ring
  let twice = 0
  for (let at = 2; at < ring.length; at++) {
    const [a, b] = [ring[at - 1], ring[at]]
    twice += (a.x - first.x) * (b.y - first.y) - (b.x - first.x) * (a.y - first.y)
  }
  return twice / 2
}
