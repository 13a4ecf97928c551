/** Someone who walks a third of the way across a corridor stays about there round a corner or through an opening. */

import { distanceBetween, type Point } from '../../geometry/point.js'
import { cross, dot, headingOf, leftOf, moved, offset } from '../../geometry/vectors.js'
import type { Thought } from '../work.js'
import type { Footing } from './footing.js'
import { forEachTurn, type Gate, slide, type Waypoint, WIDEST_GATE } from './waypoints.js'

/** How far a turn moves from the short line toward the lane. Recorded people go a little more than halfway. */
const LANE_PULL = 0.6
/** The most that a turn moves, for each unit of its shorter step. More would make a hook beside a door. */
const STEEPEST_CHANGE = 0.35
/** In meters: lanes fade out over this much width, up to the widest gate. */
const FADE = 2
/** In meters: what is thinner than this is an object, which is walked round and makes no lanes. */
const LARGEST_OBJECT = 2

export function keepLanes(footing: Footing, line: Waypoint[]): Thought<void> {
  const short = line.map(({ position }) => position)
  return forEachTurn(line, (at) => {
    const { gate, position } = line[at]
    if (gate === undefined) return
    const { side, across, width } = gate
    const [before, after] = [short[at - 1], short[at + 1]]
    const pull = LANE_PULL * Math.min(1, (WIDEST_GATE - width / footing.meter) / FADE)
    if (pull <= 0 || turnsRoundObject(footing, gate, before, position, after)) return
    const middle = moved(side, across, width / 2)
    const fromRight =
      (laneAt(footing, before, headingOf(before, middle)) + laneAt(footing, after, headingOf(middle, after))) / 2
    const lane = cross(offset(before, after), across) > 0 ? fromRight : 1 - fromRight
    const along = dot(across, offset(side, position))
    const most = STEEPEST_CHANGE * Math.min(distanceBetween(before, position), distanceBetween(position, after))
    const change = Math.max(-most, Math.min(most, pull * (lane * width - along)))
    slide(footing, line, at, along + change, (footing.radius + footing.berth) / 2)
  })
}

/** Where a walker is between the walls beside it, from 0 on its right to 1 on its left. Open ground gives a half. */
function laneAt(footing: Footing, point: Point, forward: Point): number {
  const limit = (WIDEST_GATE / 2) * footing.meter
  const left = leftOf(forward)
  const toRight = footing.range(point, { x: -left.x, y: -left.y }, limit)
  return toRight / (toRight + footing.range(point, left, limit) || 1)
}

/** Whether one could also pass behind what is on the inside of a turn. */
function turnsRoundObject(footing: Footing, gate: Gate, before: Point, turn: Point, after: Point): boolean {
  const travel = headingOf(before, after)
  const size = LARGEST_OBJECT * footing.meter
  const isSideInner = cross(travel, offset(before, turn)) * cross(travel, gate.across) > 0
  const behind = moved(gate.side, gate.across, isSideInner ? -size : gate.width + size)
  return footing.isOpen(moved(behind, travel, -size / 2), moved(behind, travel, size / 2))
}
