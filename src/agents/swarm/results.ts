/** What a swarm has found, as its users see it. */

import { square } from '../../base/math.js'
import { distanceBetween, lengthOf, type Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import { FilterCache } from '../../nav/query-filter.js'
import { costAlong } from '../../nav/walls/segment-cost.js'
import type { FoundRoute } from '../../route/route.js'
import type { Floor } from '../../world/floor.js'
import type { World } from '../../world/world.js'
import { type Arrow, type ArrowColor, gapBetween, type MarkedWaypoint, type Marker } from './agent/marker.js'
import type { Expedition } from './expedition.js'

/** A marker's pointer into one of its passages. */
export interface SwarmArrow {
  /** A unit vector. */
  direction: Point
  /** What is known of that passage. */
  color: ArrowColor
  /** Once the swarm is done, on each yellow arrow: the index of the next marker, or the goal. */
  leadsTo?: number | 'goal'
}

/** What agents leave at a junction. */
export interface SwarmMarker {
  /** In world units. */
  position: Point
  /** Of the free circle round it, in world units. */
  radius: number
  /** One for each passage that leaves it. */
  arrows: SwarmArrow[]
}

/** As a share of the clearance. A waypoint this near to the straight way past it is no turning point. */
const STRAIGHT = 0.05

export function showMarkers(floor: Floor, { arena, onwards }: Expedition): SwarmMarker[] {
  // Agents keep a marker at the start even in a dead end, but only there to know when all is explored.
  const skipped = arena.markers[0]?.arrows.length > 1 ? 0 : 1
  return arena.markers.slice(skipped).map((marker) => ({
    position: floor.labeled<Point>({ x: marker.x, y: marker.y }),
    radius: marker.clearance,
    arrows: marker.arrows.map((arrow, at) => {
      const shown = { direction: directionOf(marker, arrow), color: arrow.color }
      if (onwards[marker.id]?.arrow !== at) return shown
      const next = onwards[marker.id].to
      const to = next === 0 && skipped ? onwards[0].to : next
      return { ...shown, leadsTo: to === 'goal' ? to : to - skipped }
    }),
  }))
}

function directionOf(marker: Marker, { way }: Arrow): Point {
  const toward = way.find((point) => gapBetween(point, marker) >= marker.clearance) ?? way[way.length - 1]
  const distance = gapBetween(toward, marker)
  return { x: (toward.x - marker.x) / distance, y: (toward.y - marker.y) / distance }
}

export function routeAlong(world: World, way: readonly (Point | MarkedWaypoint)[], expanded: number): FoundRoute {
  const { state } = world
  const floor = state.floorOf(way[0])
  const filter = state.terrains.derived(FilterCache).standard
  const points = straightened(way).map(({ x, y }) => floor.labeled<Point>({ x, y }))
  let cost = 0
  for (let at = 1; at < points.length; at++)
    cost += distanceBetween(points[at - 1], points[at]) * costAlong(floor, filter, points[at - 1], points[at])
  const legs = [{ start: 0, end: points.length - 1, mode: 'walk' }]
  return { status: 'found', points, legs, length: lengthOf(points), cost, goalIndex: 0, startMoved: false, expanded }
}

function straightened(way: readonly (Point | MarkedWaypoint)[]): Point[] {
  if (gapBetween(way[0], way[way.length - 1]) === 0) return [way[0]]
  const kept = [way[0]]
  let passed: (Point | MarkedWaypoint)[] = []
  for (const point of way.slice(1)) {
    const isStraight = (one: Point | MarkedWaypoint): boolean =>
      squaredDistanceToSegment(one.x, one.y, kept[kept.length - 1], point) <=
      square('clearance' in one ? STRAIGHT * one.clearance : 0)
    if (!passed.every(isStraight)) {
      kept.push(passed[passed.length - 1])
      passed = []
    }
    passed.push(point)
  }
  return [...kept, way[way.length - 1]]
}
