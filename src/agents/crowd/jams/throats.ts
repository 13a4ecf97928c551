/**
 * A roadmap's straight steps may graze what they go round, so they would also pass a gap that is a hair too narrow. Such a
 * throat is found exactly instead: it is the shortest line between two obstacles, and no step may cross it.
 */
import { orient } from '../../../geometry/orient.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { pointBetween, shareNearest } from '../../../geometry/segment.js'

/** All within `radius` of a segment: the edge of a wall, or a round body if its ends are one point. */
export interface Capsule {
  readonly from: Point
  readonly to: Point
  readonly radius: number
}

interface Line {
  readonly p: Point
  readonly q: Point
  readonly length: number
}

/** Whether a step leads between two obstacles that are less than `width` apart. One that begins between them may go either way. */
export function crossesThroat(a: Point, b: Point, obstacles: readonly Capsule[], width: number): boolean {
  for (let at = 1; at < obstacles.length; at++)
    for (let before = 0; before < at; before++) {
      const [one, other] = [obstacles[at], obstacles[before]]
      const { p, q, length } = shortestLine(one, other)
      if (length - one.radius - other.radius >= width) continue
      const side = sideOf(p, q, a)
      if (side !== 0 && side !== sideOf(p, q, b) && sideOf(a, b, p) !== sideOf(a, b, q)) return true
    }
  return false
}

/** Segments that do not cross are nearest at an end of one. */
function shortestLine(one: Capsule, other: Capsule): Line {
  const lines = [lineTo(one, other.from), lineTo(one, other.to), lineTo(other, one.from), lineTo(other, one.to)]
  return lines.reduce((best, line) => (line.length < best.length ? line : best))
}

function lineTo({ from, to }: Capsule, p: Point): Line {
  const q = pointBetween(from, to, shareNearest(from, to, p))
  return { p, q, length: distanceBetween(p, q) }
}

const sideOf = (from: Point, to: Point, { x, y }: Point): number => Math.sign(orient(from.x, from.y, to.x, to.y, x, y))
