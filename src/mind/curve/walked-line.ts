/**
 * The line that a living walker takes along a chosen way. It aims at the last visible focal point, crosses each opening
 * where its line meets it, gives corners a berth, keeps its lane, and turns early on a curve.
 *
 * The first stage finds a line on which the body is clear of all walls. Each later change is tested and made only if the
 * body stays clear, so the result is.
 */

import type { Point } from '../../geometry/point.js'
import { filterOf } from '../../nav/query-filter.js'
import { wallsOf } from '../../nav/walls/floor-walls.js'
import { obeysOneWaySteps } from '../../nav/walls/segment-cost.js'
import type { World } from '../../world/world.js'
import type { SpeciesFilter } from '../abilities.js'
import type { WayWithin } from '../choice/way-ground.js'
import { exactWay } from '../exact-route.js'
import type { FocalPoint } from '../layout/areas/focal-point.js'
import type { Thought } from '../work.js'
import { type Aim, aimsAlong } from './aims.js'
import { giveBerth } from './berth.js'
import { Footing } from './footing.js'
import { keepLanes } from './lanes.js'
import { turnSooner } from './open-ground.js'
import { roundTurns } from './turns.js'
import { straighten, waypointsOf } from './waypoints.js'

/** A walk on one floor. The body fits at both ends. */
export interface FloorWalk {
  readonly from: Point
  /** The focal points or the turns of the chosen way, in order. */
  readonly via: readonly Aim[]
  readonly to: Point
  /** Whether a shortcut or a curve may take this straight step. */
  readonly mayCross?: (a: Point, b: Point) => boolean
  readonly wayWithin?: WayWithin
}

export interface WalkedLine {
  /** From `from` to `to`. One point if they coincide. */
  points: Point[]
  /** Those of `via` that the walker headed for. */
  aimedAt: FocalPoint[]
}

/** The line that a walker takes past focal points, or `undefined` if the body cannot get there on this floor, or only against a one-way step. */
export function* walkedLine(
  world: World,
  speciesFilter: SpeciesFilter,
  stretch: FloorWalk,
): Thought<WalkedLine | undefined> {
  const { from, via, to, mayCross, wayWithin } = stretch
  const floor = world.state.floorOf(from)
  const onFloor = ({ x, y }: Point): Point => floor.labeled<Point>({ x, y })
  if (from.x === to.x && from.y === to.y) return { points: [onFloor(from)], aimedAt: [] }
  const filter = filterOf(world.state, speciesFilter.query)
  const obeys = (a: Point, b: Point): boolean => obeysOneWaySteps(floor, filter, a, b)
  const isWilling = (a: Point, b: Point): boolean => obeys(a, b) && (mayCross?.(onFloor(a), onFloor(b)) ?? true)
  const footing = new Footing(
    wallsOf(floor, filter),
    speciesFilter.radius,
    1 / speciesFilter.metersPerUnit,
    mayCross || floor.boundaries.hasOneWaySteps ? isWilling : undefined,
  )
  const aims = yield* aimsAlong(
    footing,
    from,
    via,
    to,
    (a, b) => exactWay(world, speciesFilter.query, onFloor(a), onFloor(b)),
    wayWithin && ((a, b, allows) => wayWithin(onFloor(a), onFloor(b), allows)),
  )
  if (aims === undefined) return undefined
  const line = yield* waypointsOf(footing, aims)
  yield* straighten(footing, line)
  yield* turnSooner(footing, line)
  yield* giveBerth(footing, line)
  yield* straighten(footing, line)
  yield* keepLanes(footing, line)
  const turns = line.map(({ position }) => position)
  const aimedAt = aims.flatMap(({ focalPoint }) => focalPoint ?? [])
  const points = yield* roundTurns(footing, turns)
  return points.every((point, at) => at === 0 || obeys(points[at - 1], point))
    ? { points: points.map(onFloor), aimedAt }
    : undefined
}
