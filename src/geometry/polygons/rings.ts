import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import type { Outline } from '../outline.js'
import { checkPoint, formatPoint, type Point, type PointLike } from '../point.js'

/** The corners of a closed line, in either direction. The last may repeat the first. */
export type Ring = readonly PointLike[]

/** Checked rings, frozen, with no point that repeats the one before it. */
export type Rings = readonly (readonly Readonly<Point>[])[]

/** A rectangle with its sides. `top` is the least y. */
export interface Bounds {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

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
  const count = rings.reduce((sum, ring) => sum + ring.length, 0)
  const edges = { coords: new Float64Array(2 * count), starts: new Int32Array(count), ends: new Int32Array(count) }
  let vertex = 0
  for (const ring of rings) {
    for (const { x, y } of ring) {
      edges.coords[2 * vertex] = x
      edges.coords[2 * vertex + 1] = y
      edges.starts[vertex] = vertex
      edges.ends[vertex] = ++vertex
    }
    edges.ends[vertex - 1] = vertex - ring.length
  }
  return edges
}

export function boundsOf(coords: Float64Array): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  for (let at = 0; at < coords.length; at += 2) {
    bounds.left = Math.min(bounds.left, coords[at])
    bounds.right = Math.max(bounds.right, coords[at])
    bounds.top = Math.min(bounds.top, coords[at + 1])
    bounds.bottom = Math.max(bounds.bottom, coords[at + 1])
  }
  return bounds
}

export function largestCoordinateOf({ left, top, right, bottom }: Bounds): number {
  return Math.max(-left, -top, right, bottom)
}

export function boundsHold({ left, top, right, bottom }: Bounds, x: number, y: number): boolean {
  return x >= left && x <= right && y >= top && y <= bottom
}

export function boundsMeet(a: Bounds, b: Bounds): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom
}
