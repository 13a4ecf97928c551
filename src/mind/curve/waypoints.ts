/** The points at which a walker's line turns. Each can slide across the way, like a bead on a wire. */

import { distanceBetween, type Point } from '../../geometry/point.js'
import { between, cross, dot, headingOf, moved, offset } from '../../geometry/vectors.js'
import { inSteps, type Thought } from '../work.js'
import type { Aim } from './aims.js'
import { type Footing, NEAR_ENOUGH } from './footing.js'

/** In meters: how far across a gate is measured. A wider one is open ground. */
export const WIDEST_GATE = 7
/** In berths: the stretch over which a walker closes in on a wall, to reach a door or a goal beside it. */
export const APPROACH = 1.2
/** Each point moves with its neighbors, so a second sweep helps. A third hardly does. */
const SWEEPS = 2
/** In meters: a shorter slide is not worth its tests. */
const LEAST_SLIDE = 0.01
/** The shares of a slide that are tried in turn. */
const SLIDES = [1, 0.5, 0.25]

/** A line across the way, from `side` in the direction `across`. */
export interface Gate {
  readonly side: Point
  readonly across: Point
  readonly width: number
}

export interface Waypoint {
  position: Point
  /** The two ends have none. */
  readonly gate: Gate | undefined
  /** The points before it, of it and after it when it was last straightened. The same three would give the same again. */
  settledAt?: readonly Point[]
}

/** A step for each point of a line but its ends. `visit` returns `true` if it has put another point in that place. */
export function forEachTurn(line: readonly unknown[], visit: (at: number) => unknown): Thought<void> {
  let at = 1
  return inSteps(() => {
    if (at < line.length - 1 && visit(at) !== true) at++
    return at < line.length - 1
  })
}

/** An opening's gate joins its jambs. Any other starts at the wall that the walker has to get round. */
export function* waypointsOf(footing: Footing, aims: readonly Aim[]): Thought<Waypoint[]> {
  const line = aims.map(({ position }): Waypoint => ({ position, gate: undefined }))
  yield* forEachTurn(aims, (at) => {
    const { position, focalPoint } = aims[at]
    const isOpening = focalPoint !== undefined && focalPoint.kind !== 'bend'
    const gate = isOpening ? undefined : gateOfTurn(footing, aims[at - 1].position, position, aims[at + 1].position)
    line[at] = { position, gate: gate ?? (focalPoint && gateBetween(...focalPoint.jambs)) }
  })
  return line
}

function gateBetween(side: Point, other: Point): Gate {
  return { side, across: headingOf(side, other), width: distanceBetween(side, other) }
}

export function gateOfTurn(footing: Footing, before: Point, turn: Point, after: Point): Gate | undefined {
  const wall = footing.nearestWall(turn, footing.berth) ?? cornerInside(footing, before, turn, after)
  return wall && gateFrom(footing, wall, turn)
}

/** The nearest corner in the angle between a turn's two steps. */
function cornerInside(footing: Footing, before: Point, turn: Point, after: Point): Point | undefined {
  const [back, onward] = [offset(turn, before), offset(turn, after)]
  const hand = cross(back, onward)
  let nearest: Point | undefined
  let least = (WIDEST_GATE / 2) * footing.meter
  for (const { position: corner } of footing.cornersNear(turn, turn, least)) {
    const way = offset(turn, corner)
    const distance = distanceBetween(turn, corner)
    if (distance >= least || cross(back, way) * hand <= 0 || cross(way, onward) * hand <= 0) continue
    nearest = corner
    least = distance
  }
  return nearest
}

/** The gate from a point of a wall, through a free point, to the wall beyond. */
export function gateFrom(footing: Footing, side: Point, through: Point): Gate {
  const across = headingOf(side, through)
  const beyond = footing.range(through, across, WIDEST_GATE * footing.meter)
  return { side, across, width: distanceBetween(side, through) + beyond }
}

/** Slides each point to where the line between its neighbors meets its gate, and drops those that are not needed. */
export function* straighten(footing: Footing, line: Waypoint[]): Thought<void> {
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    yield* forEachTurn(line, (at) => {
      const { position, gate, settledAt } = line[at]
      const before = line[at - 1].position
      const after = line[at + 1].position
      if (settledAt?.[0] === before && settledAt[1] === position && settledAt[2] === after) return false
      const isDropped = isNeedless(footing, before, position, after)
      if (isDropped) line.splice(at, 1)
      else if (gate !== undefined) slide(footing, line, at, shortestCrossing(gate, before, after), footing.berth)
      if (!isDropped) line[at].settledAt = [before, position, after]
      return isDropped
    })
  }
}

/** Whether the straight step past a point has as much room as the point, except on its approach to a tighter end. */
function isNeedless(footing: Footing, before: Point, point: Point, after: Point): boolean {
  if (!footing.allows(before, after)) return false
  // Two points that have slid together would leave no length for a curve.
  if (distanceBetween(point, after) < footing.radius) return true
  const [atStart, wanted, atEnd] = [before, point, after].map((spot) => NEAR_ENOUGH * footing.clearanceAt(spot))
  if (!footing.isClear(before, after, Math.min(atStart, wanted, atEnd))) return false
  const share = (APPROACH * footing.berth) / distanceBetween(before, after)
  if (wanted <= Math.min(atStart, atEnd) || share >= 0.5) return true
  return footing.isClear(between(before, after, share), between(after, before, share), wanted)
}

/** How far along a gate's line the shortest way from `a` to `b` touches it. */
function shortestCrossing({ side, across }: Gate, a: Point, b: Point): number {
  const [toA, toB] = [offset(side, a), offset(side, b)]
  const [awayA, awayB] = [Math.abs(cross(across, toA)), Math.abs(cross(across, toB))]
  return dot(across, between(toA, toB, awayA / (awayA + awayB || 1)))
}

/** Moves a point toward a spot `along` its gate, but `margin` from the gate's ends, as far as its steps stay clear. */
export function slide(footing: Footing, line: Waypoint[], at: number, along: number, margin: number): void {
  const { position, gate } = line[at]
  if (gate === undefined) return
  const least = Math.min(margin, gate.width / 2)
  const target = moved(gate.side, gate.across, Math.max(least, Math.min(gate.width - least, along)))
  if (distanceBetween(position, target) < LEAST_SLIDE * footing.meter) return
  const kept = NEAR_ENOUGH * Math.min(margin, footing.clearanceAt(position))
  for (const share of SLIDES) {
    const spot = between(position, target, share)
    if (!footing.isClear(spot, spot, kept)) continue
    if (!footing.allowsAll([line[at - 1].position, spot, line[at + 1].position])) continue
    line[at].position = spot
    return
  }
}
