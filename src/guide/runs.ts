/** The few straight stretches that a visitor takes part of a trail for. Small swerves are not worth telling. */

import { mostBy } from '../base/arrays.js'
import { square } from '../base/math.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { squaredDistanceToSegment } from '../geometry/segment.js'
import { between, cross, dot, headingOf, leftOf } from '../geometry/vectors.js'
import type { Building } from './building.js'
import { cornersOf } from './middle-line.js'
import type { Trail } from './trail.js'

/** In meters: how far a walk strays from a straight line before it has turned, and the shortest stretch that counts. */
const SWERVE = 0.7
const SHORTEST_RUN = 0.9
/** In meters: the longest stretch that only cuts a corner. */
const CUT_CORNER = 3
/** In meters: the least length of a stretch that walls give their direction to, and how near they are. */
const SHORTEST_GUIDED = 2.5
const GUIDING_WALL = 2
/** The cosines of the angles within which a wall runs along a stretch, and within which a way goes straight on. */
const ALONG_WALL = 0.9
export const STRAIGHT_ON = 0.85

export interface Run {
  /** How far along the trail it begins and ends. */
  start: number
  end: number
  /** The way that a visitor faces on it. */
  heading: Point
}

/** `facing` is the way that the visitor faces at first, if that is known. */
export function runsOf(building: Building, trail: Trail, from: number, to: number, facing: Point | undefined): Run[] {
  const runs: Run[] = []
  let before = facing
  for (const line of withoutCutCorners(building, linesOf(building, trail, from, to))) {
    const heading =
      alongWalls(building, trail, line) ?? (before === undefined ? line.heading : squaredTo(before, line.heading))
    const last = runs.at(-1)
    if (last !== undefined && dot(last.heading, heading) > STRAIGHT_ON) {
      if (line.end - line.start > last.end - last.start) last.heading = heading
      last.end = line.end
    } else runs.push({ ...line, heading })
    before = heading
  }
  return runs
}

function linesOf({ meter }: Building, trail: Trail, from: number, to: number): Run[] {
  const marks = trail.marksBetween(from, to)
  const points = marks.map((mark) => trail.pointAt(mark))
  const isStraight = (first: number, last: number): boolean =>
    points
      .slice(first, last)
      .every(({ x, y }) => squaredDistanceToSegment(x, y, points[first], points[last]) <= square(SWERVE * meter))
  const corners = cornersOf(points, isStraight)
  return corners.slice(1).flatMap((last, at) => {
    const [a, b] = [points[corners[at]], points[last]]
    return distanceBetween(a, b) < SHORTEST_RUN * meter
      ? []
      : { start: marks[corners[at]], end: marks[last], heading: headingOf(a, b) }
  })
}

function withoutCutCorners({ meter }: Building, lines: readonly Run[]): Run[] {
  const kept: Run[] = []
  for (const [at, line] of lines.entries()) {
    const [before, after] = [kept.at(-1), lines[at + 1]]
    const isCut =
      before !== undefined &&
      after !== undefined &&
      line.end - line.start < CUT_CORNER * meter &&
      cross(before.heading, line.heading) * cross(line.heading, after.heading) > 0 &&
      dot(before.heading, after.heading) > -0.5
    if (isCut) before.end = after.start = (line.start + line.end) / 2
    else kept.push(line)
  }
  return kept
}

/** The direction of the walls beside a stretch, if most of them agree with it. */
function alongWalls(building: Building, trail: Trail, { start, end, heading }: Run): Point | undefined {
  const { meter } = building
  if (end - start < SHORTEST_GUIDED * meter) return undefined
  const [from, to] = [trail.pointAt(start), trail.pointAt(end)]
  const walls = building.wallsAt(from)
  const aside = leftOf(heading)
  const shares = [0.1, 0.3, 0.5, 0.7, 0.9]
  const directions = [1, -1].flatMap((sign) => {
    const hits = shares.map((share) => {
      const { x, y } = between(from, to, share)
      return walls.cast(x, y, sign * aside.x, sign * aside.y, GUIDING_WALL * meter) < 0
        ? undefined
        : { x: walls.hitX, y: walls.hitY }
    })
    // From one hit to the next, as the edges of a slanted wall in a picture are all upright or level.
    return hits.flatMap((hit, at) => {
      const next = hits[at + 1]
      return hit === undefined || next === undefined ? [] : headingOf(hit, next)
    })
  })
  const agreeing = directions.filter((direction) => dot(direction, heading) > ALONG_WALL)
  if (agreeing.length < 3) return undefined
  return agreeing.sort((a, b) => cross(heading, a) - cross(heading, b))[agreeing.length >> 1]
}

/** Of the four directions at right angles to one, that nearest to another. People cross a room by its walls. */
export function squaredTo(axis: Point, direction: Point): Point {
  const aside = leftOf(axis)
  const choices = [axis, aside, { x: -aside.x, y: -aside.y }, { x: -axis.x, y: -axis.y }]
  return mostBy(choices, (choice) => dot(choice, direction))
}
