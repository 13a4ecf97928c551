/** The few straight stretches that a visitor takes part of a trail for. Small swerves are not worth telling. */

import { mostBy } from '../base/arrays.js'
import { square } from '../base/math.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { squaredDistanceToSegment } from '../geometry/segment.js'
import { between, cross, dot, headingOf, leftOf } from '../geometry/vectors.js'
import type { Building } from './building.js'
import { cornersOf } from './middle-line.js'
import type { GuideTrail } from './trail.js'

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
/** The cosine of the widest turn that is slight. */
export const SLIGHT = 0.55
/** In meters: the longest slant by which a corridor only shifts to one side. */
const LONGEST_SHIFT = 5
/** In meters: with a wall this near, a stretch follows a corridor whatever its slant. */
const TIGHT = 1.1
/** The sine of the least angle from the stretch at which that wall must lie. */
const SQUARELY_BESIDE = 0.97

export interface Run {
  /** How far along the trail it begins and ends. */
  start: number
  end: number
  /** The way that a visitor faces on it. */
  heading: Point
}

/** `facing` is the way that the visitor faces at first, if that is known. */
export function runsOf(
  building: Building,
  trail: GuideTrail,
  from: number,
  to: number,
  facing: Point | undefined,
): Run[] {
  const runs: Run[] = []
  let before = facing
  for (const line of withoutSlants(building, trail, linesOf(building, trail, from, to))) {
    const heading = alongWalls(building, trail, line) ?? headingAfter(building, trail, before, line)
    const last = runs.at(-1)
    if (last !== undefined && dot(last.heading, heading) > STRAIGHT_ON) {
      if (line.end - line.start > last.end - last.start) last.heading = heading
      last.end = line.end
    } else runs.push({ ...line, heading })
    before = heading
  }
  return runs
}

function headingAfter(building: Building, trail: GuideTrail, before: Point | undefined, line: Run): Point {
  if (before === undefined) return line.heading
  const squared = squaredTo(before, line.heading)
  if (dot(squared, line.heading) > STRAIGHT_ON || line.end - line.start < SHORTEST_GUIDED * building.meter)
    return squared
  const isTight = [0.25, 0.5, 0.75].every((share) => {
    const point = trail.pointAt(line.start + share * (line.end - line.start))
    const walls = building.wallsAt(point)
    if (walls.nearestEdge(point.x, point.y, TIGHT * building.meter) < 0) return false
    return Math.abs(cross(headingOf(point, { x: walls.hitX, y: walls.hitY }), line.heading)) > SQUARELY_BESIDE
  })
  return isTight ? line.heading : squared
}

/** Whether a line is a short slant between two that face the same way, with no other way to take by mistake. */
function isShift(
  { meter }: Building,
  trail: GuideTrail,
  before: Run,
  { start, end, heading }: Run,
  after: Run,
): boolean {
  return (
    end - start < LONGEST_SHIFT * meter &&
    dot(before.heading, after.heading) > STRAIGHT_ON &&
    dot(heading, after.heading) > SLIGHT &&
    !trail.crossings.some(({ along }) => along > start - meter && along < end + meter)
  )
}

function linesOf({ meter }: Building, trail: GuideTrail, from: number, to: number): Run[] {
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

function withoutSlants(building: Building, trail: GuideTrail, lines: readonly Run[]): Run[] {
  const kept: Run[] = []
  for (const [at, line] of lines.entries()) {
    const [before, after] = [kept.at(-1), lines.at(at + 1)]
    const isSlant =
      before && after && (cutsCorner(building, before, line, after) || isShift(building, trail, before, line, after))
    if (isSlant) before.end = after.start = (line.start + line.end) / 2
    else kept.push(line)
  }
  return kept
}

function cutsCorner({ meter }: Building, before: Run, { start, end, heading }: Run, after: Run): boolean {
  const isOneWay = cross(before.heading, heading) * cross(heading, after.heading) > 0
  return end - start < CUT_CORNER * meter && isOneWay && dot(before.heading, after.heading) > -SLIGHT
}

/** The direction of the walls beside a stretch, if most of them agree with it. */
function alongWalls(building: Building, trail: GuideTrail, { start, end, heading }: Run): Point | undefined {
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
