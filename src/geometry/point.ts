import { describe, formatNumber } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'

/** A point in world units. Other fields are ignored, so a game engine's vectors fit as they are. */
export interface Point {
  x: number
  y: number
}

export function checkPoint(value: unknown, name: string): Point {
  const point = value as Point
  if (typeof value === 'object' && value !== null && Number.isFinite(point.x) && Number.isFinite(point.y)) return point
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value)
  const found = isObject ? `x is ${describe(point.x)} and y is ${describe(point.y)}` : `it is ${describe(value)}`
  const hint = isObject && 'column' in value ? ' Turn a cell into a point with world.centerOf(cell).' : ''
  throw new WayfolkError('invalid-point', `${name} must be a point { x, y } of finite numbers, but ${found}.${hint}`)
}

export function formatPoint(point: Point): string {
  return `(${formatNumber(point.x)}, ${formatNumber(point.y)})`
}

export function distanceBetween(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)
}
