/**
 * Turns that start early. Each is a parabola (a quadratic Bézier curve) that leaves one straight and joins the next
 * without a kink. A parabola passes inside its corner, so the corner is first swung out by as much: the walker then goes
 * through the spot that was chosen, and comes at a door more squarely.
 */

import { sin } from '../../base/math.js'
import { distanceBetween, goesStraight, type Point } from '../../geometry/point.js'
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
/** In meters. Where two curves meet, their ends differ by rounding alone. */
const SAME_SPOT = 1e-9

export function* roundTurns(footing: Footing, turns: readonly Point[]): Thought<Point[]> {
  const corners = [...turns]
  const clearances = turns.map((turn) => footing.radius + AIR_KEPT * (footing.clearanceAt(turn) - footing.radius))
  yield* forEachTurn(corners, (at) => swingOut(footing, corners, at, clearances[at]))
  const points = [corners[0]]
  yield* forEachTurn(corners, (at) => points.push(...curveAt(footing, corners, at, clearances[at])))
  points.push(corners[corners.length - 1])
  return withoutIdlePoints(points, footing.meter)
}

/** Where a turn starts and ends. Two turns share the straight between them, and the sharper gets more. */
function endsOfTurn(footing: Footing, corners: readonly Point[], at: number, size: number): Point[] {
  const neighbors = [at - 1, at + 1]
  const needOf = (turn: number): number => PIECE_ANGLE + angleAt(corners[turn - 1], corners[turn], corners[turn + 1])
  const leads = neighbors.map((other) => {
    const isShared = other > 0 && other < corners.length - 1
    return distanceBetween(corners[at], corners[other]) / (isShared ? 1 + needOf(other) / needOf(at) : 1)
  })
  const longest = size * Math.min(LONGEST_LEAD * footing.meter, MOST_LOPSIDED * Math.min(...leads))
  return neighbors.map((other, side) =>
    moved(corners[at], headingOf(corners[at], corners[other]), Math.min(size * leads[side], longest)),
  )
}

/** Moves a corner outward, for the largest curve at which its straights keep the room that they have. */
function swingOut(footing: Footing, corners: Point[], at: number, clearance: number): void {
  const [before, corner, after] = corners.slice(at - 1, at + 2)
  const [roomBefore, roomAfter] = [before, after].map((end) => Math.min(clearance, footing.clearanceAlong(end, corner)))
  for (const size of SIZES) {
    // By the shorter lead on both sides, or the corner would overshoot along the longer straight.
    const lead = Math.min(...endsOfTurn(footing, corners, at, size).map((end) => distanceBetween(corner, end)))
    const swung = moved(moved(corner, headingOf(before, corner), lead / 4), headingOf(after, corner), lead / 4)
    if (!footing.allows(before, swung, roomBefore) || !footing.allows(swung, after, roomAfter)) continue
    corners[at] = swung
    return
  }
}

function curveAt(footing: Footing, corners: readonly Point[], at: number, clearance: number): Point[] {
  const corner = corners[at]
  for (const size of SIZES) {
    const [start, end] = endsOfTurn(footing, corners, at, size)
    const curve = parabola(start, corner, end)
    const room = Math.min(clearance, footing.clearanceAlong(start, corner), footing.clearanceAlong(corner, end))
    if (footing.allowsAll(curve, room)) return curve
  }
  return [corner]
}

/** Its points lie at equal changes of heading, so they crowd where it is tightest. */
function parabola(start: Point, corner: Point, end: Point): Point[] {
  const angle = angleAt(start, corner, end)
  const pieces = Math.ceil(angle / PIECE_ANGLE)
  const points = [start]
  for (let piece = 1; piece < pieces; piece++) {
    const turned = (angle * piece) / pieces
    const done = distanceBetween(start, corner) * sin(turned)
    const share = done / (done + distanceBetween(corner, end) * sin(angle - turned))
    points.push(between(between(start, corner, share), between(corner, end, share), share))
  }
  return [...points, end]
}

function withoutIdlePoints(points: readonly Point[], meter: number): Point[] {
  const kept = [points[0]]
  for (let at = 1; at < points.length - 1; at++) {
    const [before, point, after] = [kept[kept.length - 1], points[at], points[at + 1]]
    const isRepeat = Math.min(distanceBetween(before, point), distanceBetween(point, after)) < SAME_SPOT * meter
    if (!isRepeat && !goesStraight(before, point, after)) kept.push(point)
  }
  return [...kept, points[points.length - 1]]
}
