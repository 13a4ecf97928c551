/** Tells whether a point or a trail belongs to the junction that a marker stands in. */

import { square } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import { gapBetween, type Marker, type WallGate } from './marker.js'

/** As a share of the clearance: how far apart two looks may put the same middle line. */
const SAME_LINE = 0.35
/** In clearances of a marker: how far back a trail is searched for the arrow that it came in by. */
const NEARBY = 3

/** Whether a point is on a marker's ways out. A marker knows nothing of the forks behind it, however near they are. */
export function isOnWaysOf(marker: Marker, point: Point): boolean {
  const isNear = (end: Point, at: number, way: readonly Point[]): boolean =>
    squaredDistanceToSegment(point.x, point.y, way[at - 1] ?? marker, end) < square(SAME_LINE * marker.clearance)
  return marker.arrows.some(({ way, lookout }) => lookout !== undefined && way.some(isNear))
}

/** The arrow that a trail has come in along, past its lookout and through its gate, or -1. */
export function arrowAlong(marker: Marker, trail: readonly Point[]): number {
  return marker.arrows.findIndex(({ lookout }) => {
    if (lookout === undefined) return false
    let hasPassed = false
    let hasCrossed = false
    for (let at = trail.length - 1; at > 0 && gapBetween(trail[at], marker) < NEARBY * marker.clearance; at--) {
      const squared = squaredDistanceToSegment(lookout.x, lookout.y, trail[at], trail[at - 1])
      hasPassed ||= squared < square(SAME_LINE * lookout.clearance)
      hasCrossed ||= leadsOutOf(lookout.gate, trail[at], trail[at - 1])
    }
    return hasPassed && (hasCrossed || sideOf(lookout.gate.right, lookout.gate.left, marker) < 0)
  })
}

function leadsOutOf({ right, left }: WallGate, from: Point, to: Point): boolean {
  const isThrough = sideOf(right, left, from) >= 0 && sideOf(right, left, to) < 0
  return isThrough && sideOf(from, to, right) * sideOf(from, to, left) < 0
}

/** Positive if a point lies to the left of the line from a to b. */
export function sideOf(a: Point, b: Point, point: Point): number {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)
}
