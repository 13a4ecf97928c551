import type { Archive } from '../base/archive.js'
import { describe, formatNumber } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { hypot } from '../base/math.js'

/** A point in world units. It has a `z` in voxel worlds and graphs, and a `floor` in worlds of several floors. */
export interface Point {
  /** To the right, in world units. */
  x: number
  /** Down, or with `yAxis: 'up'` up, in world units. */
  y: number
  /** Only in voxel worlds and graphs. */
  z?: number
  /** The floor's name, in a world of several. */
  floor?: string
}

/** A point as input. Fields that a world has no use for are ignored, so a game engine's vectors fit as they are. */
export interface PointLike {
  /** To the right, in world units. */
  readonly x: number
  /** Down, or with `yAxis: 'up'` up, in world units. */
  readonly y: number
  /** Default 0. */
  readonly z?: number
  /** A floor's name. Default: the first floor. A vector's `floor` method is ignored. */
  readonly floor?: unknown
}

/** A point, or the name of a place. */
export type Where = PointLike | string

/** In radians. A bend below this is rounding. */
const STRAIGHT_TOLERANCE = 1e-8

export function checkPoint(value: unknown, name: string): Point {
  const point = value as Point
  if (typeof value === 'object' && value !== null && Number.isFinite(point.x) && Number.isFinite(point.y)) return point
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value)
  const found = isObject ? `x is ${describe(point.x)} and y is ${describe(point.y)}` : `it is ${describe(value)}`
  const hint = isObject && 'column' in value ? ' Turn a cell into a point with world.centerOf(cell).' : ''
  throw new WayfolkError('invalid-point', `${name} must be a point { x, y } of finite numbers, but ${found}.${hint}`)
}

/** A point's checked `z`. */
export function heightOf({ z = 0 }: PointLike, name: string): number {
  if (Number.isFinite(z)) return z
  throw new WayfolkError('invalid-point', `${name} must have a finite z, not ${describe(z)}.`)
}

export function formatPoint({ x, y, z, floor }: Point): string {
  const coordinates = `(${(z === undefined ? [x, y] : [x, y, z]).map(formatNumber).join(', ')})`
  return floor === undefined ? coordinates : `${coordinates} on floor ${describe(floor)}`
}

/** In world units: the most that rounding can have done to a distance near a point. It matters far from the origin. */
export function roundingAt({ x, y, z = 0 }: Point): number {
  return 8 * Number.EPSILON * Math.min(FARTHEST_ROUNDED, Math.max(Math.abs(x), Math.abs(y), Math.abs(z)))
}

/** Past this, a point is a way of saying "far off", and no position on a map. */
const FARTHEST_ROUNDED = 1e10

/** The straight distance, whatever the floors. */
export function distanceBetween(a: Point, b: Point): number {
  return hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0))
}

/** Whether a way from `a` through `b` to `c` goes straight on at `b`. */
export function goesStraight(a: Point, b: Point, c: Point): boolean {
  const first = distanceBetween(a, b)
  const second = distanceBetween(b, c)
  const swerve = hypot(
    (b.x - a.x) * second - (c.x - b.x) * first,
    (b.y - a.y) * second - (c.y - b.y) * first,
    ((b.z ?? 0) - (a.z ?? 0)) * second - ((c.z ?? 0) - (b.z ?? 0)) * first,
  )
  return a.floor === b.floor && b.floor === c.floor && swerve <= STRAIGHT_TOLERANCE * first * second
}

export function lengthOf(points: readonly Point[]): number {
  let length = 0
  for (let at = 1; at < points.length; at++) length += distanceBetween(points[at - 1], points[at])
  return length
}

export function transferPoint(archive: Archive, given?: Point): Point {
  const x = archive.number(given?.x)
  const y = archive.number(given?.y)
  const z = archive.number(given?.z ?? Number.NaN)
  const floor = archive.text(given?.floor)
  if (!archive.isReading) return given as Point
  const point: Point = Number.isNaN(z) ? { x, y } : { x, y, z }
  if (floor !== undefined) point.floor = floor
  return point
}

export function transferPoints(archive: Archive, points?: readonly Point[]): Point[] {
  return archive.list(points, transferPoint)
}
