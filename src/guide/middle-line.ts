/**
 * Draws a line down the middle of some areas. A* over their radar points charges more the nearer a wall is. The path is
 * then cut to a few straight lines, as by Douglas and Peucker, each of which keeps about as clear of the walls as it did.
 */
import { mostBy } from '../base/arrays.js'
import { hypot, square } from '../base/math.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { pointBetween, shareNearest, squaredDistanceToSegment } from '../geometry/segment.js'
import { moved } from '../geometry/vectors.js'
import type { Area } from '../mind/layout/areas/area.js'
import { AreaGround } from '../mind/layout/areas/ground.js'
import { nodeNear } from '../mind/layout/areas/sight.js'
import { WAYS } from '../mind/layout/radar/lattice.js'
import type { Steps } from '../nav/search-graph.js'
import type { Building } from './building.js'
import { cheapestPath } from './search.js'

/** In meters: a line this far from all walls is in the open, and need not look for the middle. */
const AMPLE_ROOM = 1.6
/** What a step along a wall costs beyond its length. More would draw the line into every open bay. */
const DISLIKE_OF_WALLS = 1.5
/** The share of the path's clearance that a straight line keeps. It gives up the swerves toward each side door. */
const KEPT_ROOM = 0.72
/** In meters: the steps in which a walker comes out of a door. */
const STRIDE = 0.1
/** By way, in spacings. */
const WAY_LENGTHS = [1, 1, Math.SQRT2, Math.SQRT2]

/** From a door straight out to the middle of the corridor, or a step into the room. */
export function stepOut(building: Building, door: Point, direction: Point, depth: number): Point {
  const { meter, body } = building
  const walls = building.wallsAt(door)
  const roomAt = ({ x, y }: Point): number =>
    walls.nearestEdge(x, y, AMPLE_ROOM * meter) < 0 ? AMPLE_ROOM * meter : walls.distance
  const edge = walls.cast(door.x, door.y, direction.x, direction.y, depth / 2 + 2 * AMPLE_ROOM * meter)
  const wanted = edge < 0 ? depth / 2 + meter : (walls.distance + depth / 2) / 2
  let best = door
  for (let gone = wanted; gone > 0 && best === door; gone -= STRIDE * meter) {
    const spot = moved(door, direction, gone)
    if (
      roomAt(spot) >= KEPT_ROOM * roomAt(door) &&
      walls.isClear(door.x, door.y, spot.x, spot.y, body.radius * (1 - 1e-9))
    )
      best = spot
  }
  return { ...door, x: best.x, y: best.y }
}

/** Both ends and the turns between them, or `undefined` if the areas do not join the two. */
export function middleLine(building: Building, areas: readonly Area[], from: Point, to: Point): Point[] | undefined {
  const { radar } = areas[0].pieces[0]
  const { radius, spacing } = radar.lattice
  const walls = building.wallsAt(from)
  const ample = Math.max(AMPLE_ROOM * building.meter, spacing)
  const path = pathOver(building, areas, from, to, ample)
  if (path === undefined) return undefined
  const roomAt = ({ x, y }: Point): number => (walls.nearestEdge(x, y, ample) < 0 ? ample : walls.distance)
  const isClear = (a: Point, b: Point): boolean => walls.isClear(a.x, a.y, b.x, b.y, radius)
  const points = [from, ...path, to]
  const rooms = points.map(roomAt)
  const costAt = (point: Point): number => radar.filter.costs[radar.lattice.floor.terrainAt(point)]
  const serves = (first: number, last: number): boolean => {
    const [a, b] = [points[first], points[last]]
    if (!isClear(a, b)) return false
    for (let at = first + 1; at < last; at++) {
      const beside = pointBetween(a, b, shareNearest(a, b, points[at]))
      const needed = Math.min(KEPT_ROOM * rooms[at], rooms[at] - spacing / 4)
      const isRoomy = rooms[at] - distanceBetween(beside, points[at]) >= needed || roomAt(beside) >= needed
      if (!isRoomy || costAt(beside) > costAt(points[at])) return false
    }
    return true
  }
  const line = cornersOf(points, serves).map((at) => points[at])
  for (let at = 1; at < line.length - 1; at++) {
    // Radar points can lie to either side of the middle.
    const fits = (spot: Point): boolean => isClear(line[at - 1], spot) && isClear(spot, line[at + 1])
    const spots = [0, -0.5, 0.5].flatMap((dx) =>
      [0, -0.5, 0.5].map((dy) => ({ ...from, x: line[at].x + dx * spacing, y: line[at].y + dy * spacing })),
    )
    line[at] = mostBy(spots, (spot) => (spot === spots[0] || fits(spot) ? roomAt(spot) : 0))
  }
  return line
}

/** The indices of the points to keep, so that the line between each two `serves`. */
export function cornersOf(points: readonly Point[], serves: (first: number, last: number) => boolean): number[] {
  const kept = [0]
  for (const ends = [points.length - 1]; ends.length > 0; ) {
    const [first, last] = [kept[kept.length - 1], ends[ends.length - 1]]
    if (last - first < 2 || serves(first, last)) kept.push(ends.pop() as number)
    else {
      const inner = Array.from({ length: last - first - 1 }, (_, at) => first + 1 + at)
      ends.push(
        mostBy(inner, (at) => squaredDistanceToSegment(points[at].x, points[at].y, points[first], points[last])),
      )
    }
  }
  for (let at = kept.length - 2; at > 0; at--) if (serves(kept[at - 1], kept[at + 1])) kept.splice(at, 1)
  return kept
}

function pathOver(
  building: Building,
  areas: readonly Area[],
  from: Point,
  to: Point,
  ample: number,
): Point[] | undefined {
  const { radar } = areas[0].pieces[0]
  const { lattice } = radar
  const { offsets, spacing, radius } = lattice
  const ground = new AreaGround(radar, { pieces: areas.flatMap(({ pieces }) => pieces), isTortuous: false })
  const [start, goal] = [from, to].map((point) => nodeNear(radar, point, ground))
  if (start < 0 || goal < 0) return undefined
  const stepsFrom = (node: number, steps: Steps): void => {
    // Radar points have diagonal links only in tight places.
    const isRoomy = radar.clearanceOf(node) >= radius + Math.SQRT2 * spacing
    for (let turn = 0; turn < 2 * WAYS; turn++) {
      const way = turn >> 1
      const next = turn & 1 ? node - offsets[way] : node + offsets[way]
      if (isRoomy ? ground.has(next) : ground.isLinked(node, way, (turn & 1) === 1))
        steps.add(
          next,
          WAY_LENGTHS[way] * (1 + DISLIKE_OF_WALLS * square(Math.max(0, 1 - radar.clearanceOf(next) / ample))),
        )
    }
  }
  const estimate = (node: number): number =>
    hypot(lattice.columnOf(node) - lattice.columnOf(goal), lattice.rowOf(node) - lattice.rowOf(goal))
  const graph = { nodeCount: lattice.nodeOf(0, lattice.shape.rows), stepsFrom }
  const { nodes } = cheapestPath(building.world, graph, start, (node) => node === goal, estimate)
  return nodes?.map((node) => radar.pointOf(node))
}
