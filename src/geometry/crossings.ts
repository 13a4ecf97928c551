/** Where stretches and circles meet. */
import { distanceBetween, type Point } from './point.js'
import type { RimLine } from './rim.js'

/** As a share of a length. What misses by less than this touches. */
const TOUCH = 1e-9

function pointsAlong({ x, y, dx, dy, length }: RimLine, distances: readonly number[]): Point[] {
  return distances
    .filter((along) => along >= -TOUCH * length && along <= (1 + TOUCH) * length)
    .map((along) => ({ x: x + along * dx, y: y + along * dy }))
}

/** Nothing if they are parallel. */
export function lineCrossings(one: RimLine, other: RimLine): Point[] {
  const sine = one.dx * other.dy - one.dy * other.dx
  const [x, y] = [other.x - one.x, other.y - one.y]
  const meetsOne = pointsAlong(one, [(x * other.dy - y * other.dx) / sine]).length > 0
  return meetsOne ? pointsAlong(other, [(x * one.dy - y * one.dx) / sine]) : []
}

export function lineCircleCrossings(line: RimLine, center: Point, radius: number): Point[] {
  const [x, y] = [center.x - line.x, center.y - line.y]
  const height = Math.abs(y * line.dx - x * line.dy)
  if (height > radius * (1 + TOUCH)) return []
  const foot = x * line.dx + y * line.dy
  const half = Math.sqrt(Math.max(0, radius * radius - height * height))
  return pointsAlong(line, [foot - half, foot + half])
}

export function circleCrossings(center: Point, radius: number, other: Point, otherRadius: number): Point[] {
  const distance = distanceBetween(center, other)
  const along = (distance * distance + radius * radius - otherRadius * otherRadius) / (2 * distance)
  if (!(Math.abs(along) <= radius * (1 + TOUCH))) return []
  const aside = Math.sqrt(Math.max(0, radius * radius - along * along))
  const [dx, dy] = [(other.x - center.x) / distance, (other.y - center.y) / distance]
  return [aside, -aside].map((by) => ({ x: center.x + along * dx - by * dy, y: center.y + along * dy + by * dx }))
}
