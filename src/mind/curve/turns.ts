/**
 * Turns that start early. Each is a parabola (a quadratic Bézier curve) that leaves one straight and joins the next
 * without a kink. A parabola passes inside its corner, so the corner is first swung out by as much: the walker then goes
 * through the spot that was chosen, and comes at a door more squarely.
 */

import { sin } from '../../base/math.js'
import { distanceBetween, goesStraight, type Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import { angleAt, between, headingOf, moved } from '../../geometry/vectors.js'
import type { Thought } from '../work.js'
import type { Footing } from './footing.js'
import { forEachTurn } from './waypoints.js'

/** In meters: how early a turn may start. It is about two seconds of walking. */
const LONGEST_LEAD = 3
/** One side of a turn is at most this many times as long as the other, or it would end in a hook. */
const MOST_LOPSIDED = 2
/** The shares of the longest lead that are tried in turn. Where none fits, the corner stays sharp. */
const SIZES = [1, 0.7, 0.5, 0.3, 0.15]
/** The share of a turning point's air, between body and wall, that its curve must leave. */
const AIR_KEPT = 0.5
/** In radians: how much of a turn one straight piece may stand for, 10°. */
const PIECE_ANGLE = Math.PI / 18
/** How many pieces of a curve are tested at once. */
const PIECES_OF_CHORD = 3
/** In meters. Where two curves meet, their ends differ by rounding alone. */
const SAME_SPOT = 1e-9

export function* roundTurns(footing: Footing, turns: readonly Point[]): Thought<Point[]> {
  // A turn that has slid onto its neighbor has no angle.
  const corners = withoutIdlePoints(turns, footing.meter)
  const clearances = corners.map((turn) => footing.radius + AIR_KEPT * (footing.clearanceAt(turn) - footing.radius))
  yield* forEachTurn(corners, (at) => swingOut(footing, corners, at, clearances[at]))
  const points = [corners[0]]
  yield* forEachTurn(corners, (at) => points.push(...curveAt(footing, corners, at, clearances[at])))
  points.push(corners[corners.length - 1])
  return withoutIdlePoints(points, footing.meter)
}

/** The longest lead of a turn toward a neighbor. Two turns share the straight between them, and the sharper gets more. */
function leadOf(corners: readonly Point[], at: number, other: number, angle: number): number {
  const length = distanceBetween(corners[at], corners[other])
  if (other === 0 || other === corners.length - 1) return length
  return length / (1 + (PIECE_ANGLE + angleOfTurn(corners, other)) / (PIECE_ANGLE + angle))
}

/** How far before its corner the largest curve starts, and how far after it that ends. */
function leadsOf(
  footing: Footing,
  corners: readonly Point[],
  at: number,
  angle: number,
): { before: number; after: number } {
  const before = leadOf(corners, at, at - 1, angle)
  const after = leadOf(corners, at, at + 1, angle)
  const longest = Math.min(LONGEST_LEAD * footing.meter, MOST_LOPSIDED * Math.min(before, after))
  return { before: Math.min(before, longest), after: Math.min(after, longest) }
}

function angleOfTurn(corners: readonly Point[], at: number): number {
  return angleAt(corners[at - 1], corners[at], corners[at + 1])
}

/** Moves a corner outward, for the largest curve at which its straights keep the room that they have. */
function swingOut(footing: Footing, corners: Point[], at: number, clearance: number): void {
  const corner = corners[at]
  const before = corners[at - 1]
  const after = corners[at + 1]
  const leads = leadsOf(footing, corners, at, angleOfTurn(corners, at))
  // Mostly the wanted clearance is there. Only if not is a straight asked how much it has.
  const rooms: number[] = []
  const keepsRoom = (side: number, end: Point, swung: Point): boolean => {
    if (rooms[side] === undefined) {
      if (footing.isClear(swung, end, clearance)) return true
      rooms[side] = footing.clearanceAlong(corner, end, clearance)
      if (rooms[side] === clearance) return false
    }
    return footing.isClear(swung, end, rooms[side])
  }
  for (const size of SIZES) {
    // By the shorter lead on both sides, or the corner would overshoot along the longer straight.
    const lead = size * Math.min(leads.before, leads.after)
    const swung = moved(moved(corner, headingOf(before, corner), lead / 4), headingOf(after, corner), lead / 4)
    if (!keepsRoom(0, before, swung) || !keepsRoom(1, after, swung) || !footing.isWilling([before, swung, after]))
      continue
    corners[at] = swung
    return
  }
}

function curveAt(footing: Footing, corners: readonly Point[], at: number, clearance: number): Point[] {
  const corner = corners[at]
  const angle = angleOfTurn(corners, at)
  const leads = leadsOf(footing, corners, at, angle)
  for (const size of SIZES) {
    const start = moved(corner, headingOf(corner, corners[at - 1]), size * leads.before)
    const end = moved(corner, headingOf(corner, corners[at + 1]), size * leads.after)
    const curve = parabola(start, corner, end, angle)
    if (!isCurveClear(footing, curve, clearance)) {
      const room = footing.clearanceAlong(corner, end, footing.clearanceAlong(start, corner, clearance))
      if (room === clearance || !isCurveClear(footing, curve, room)) continue
    }
    if (footing.isWilling(curve)) return curve
  }
  return [corner]
}

/** One test of a chord, with more clearance for the bulge, mostly answers for all of its pieces. */
function isCurveClear(footing: Footing, curve: readonly Point[], clearance: number): boolean {
  for (let first = 0; first < curve.length - 1; first += PIECES_OF_CHORD) {
    const last = Math.min(first + PIECES_OF_CHORD, curve.length - 1)
    let bulge = 0
    for (let at = first + 1; at < last; at++)
      bulge = Math.max(bulge, squaredDistanceToSegment(curve[at].x, curve[at].y, curve[first], curve[last]))
    if (footing.isClear(curve[first], curve[last], Math.max(clearance, footing.radius) + Math.sqrt(bulge))) continue
    if (bulge === 0 || !footing.isAllClear(curve.slice(first, last + 1), clearance)) return false
  }
  return true
}

/** Its points lie at equal changes of heading, so they crowd where it is tightest. */
function parabola(start: Point, corner: Point, end: Point, angle: number): Point[] {
  const pieces = Math.ceil(angle / PIECE_ANGLE)
  const sines = [0]
  for (let piece = 1; piece < pieces; piece++) sines.push(sin((angle * piece) / pieces))
  const before = distanceBetween(start, corner)
  const after = distanceBetween(corner, end)
  const points = [start]
  for (let piece = 1; piece < pieces; piece++) {
    const done = before * sines[piece]
    const share = done / (done + after * sines[pieces - piece])
    points.push(between(between(start, corner, share), between(corner, end, share), share))
  }
  points.push(end)
  return points
}

function withoutIdlePoints(points: readonly Point[], meter: number): Point[] {
  const kept = [points[0]]
  for (let at = 1; at < points.length - 1; at++) {
    const before = kept[kept.length - 1]
    const point = points[at]
    const after = points[at + 1]
    const isRepeat = Math.min(distanceBetween(before, point), distanceBetween(point, after)) < SAME_SPOT * meter
    if (!isRepeat && !goesStraight(before, point, after)) kept.push(point)
  }
  return [...kept, points[points.length - 1]]
}
