import { checkDistance, checkFlag } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { hypot } from '../base/math.js'
import { checkPoint, type Point, type PointLike, type Where } from '../geometry/point.js'
import type { WallIndex } from '../geometry/wall-index.js'
import { navMeshOf } from '../nav/mesh/nav-mesh.js'
import { nearestSpots } from '../nav/mesh/nearest-spots.js'
import { filterOf, type QueryFilter } from '../nav/query-filter.js'
import { wallsOf } from '../nav/walls/floor-walls.js'
import type { Floor } from '../world/floor.js'
import { checkWorld, type World } from '../world/world.js'
import { type Query, readQuery, type TravelOptions } from './options.js'

/** What counts as wall, as for a route, and how far to look. */
export interface WallOptions extends Pick<TravelOptions, 'costs' | 'speeds' | 'forbid'> {
  /** In world units. Default: no limit. */
  maxDistance?: number
}

/** What stops a ray, and how far it goes. */
export interface RayOptions extends WallOptions {
  /** Whether it passes over `seeThrough` terrain. With `false` it stops where a body would. Default `true`. */
  seeThrough?: boolean
}

/** A point of a wall. */
export interface WallHit {
  /** In world units. */
  position: Point
  /** From the point that was given, in world units. 0 if that is in a wall. */
  distance: number
  /** A vector of length 1 that points away from the wall. */
  normal: { x: number; y: number }
}

const WALL_OPTIONS: ReadonlySet<string> = new Set<keyof WallOptions>(['costs', 'speeds', 'forbid', 'maxDistance'])
const RAY_OPTIONS: ReadonlySet<string> = /* @__PURE__ */ new Set([...WALL_OPTIONS, 'seeThrough'])

/**
 * Where a ray first runs into a wall, or `undefined` if it gets as far as `maxDistance`. The direction is a vector of
 * any length but 0. A ray may graze a corner or run along a wall. Beyond the map's edge is wall. It passes over
 * `seeThrough` terrain, unless the options forbid that terrain.
 *
 * From a point in a wall or off the map, the hit is that point, with the normal against the ray. A point counts as on a
 * wall if it is within 1e-12 times the map's size or largest coordinate of it.
 */
export function castRay(
  world: World,
  from: Where,
  direction: PointLike,
  options: RayOptions = {},
): WallHit | undefined {
  const { floor, point, index, limit } = readQuestion(world, from, options, 'castRay', true)
  const { x: dx, y: dy } = checkPoint(direction, 'The direction')
  if (dx === 0 && dy === 0) throw new WayfolkError('invalid-argument', 'The direction of a ray must not be (0, 0).')
  const ahead = unit(dx, dy)
  const back = { x: 0 - ahead.x, y: 0 - ahead.y }
  if (!index.isFree(point.x, point.y)) return { position: point, distance: 0, normal: back }
  const edge = index.cast(point.x, point.y, ahead.x, ahead.y, limit)
  if (edge < 0) return undefined
  const normal = normalOf(index, edge)
  // At a corner, the edge that is named may face away.
  return hitOf(floor, index, normal.x * ahead.x + normal.y * ahead.y < 0 ? normal : back)
}

/**
 * The nearest point of any wall, or `undefined` if none is within `maxDistance`. A point in a wall or off the map is
 * its own nearest, with the normal toward free space.
 */
export function nearestWall(world: World, where: Where, options: WallOptions = {}): WallHit | undefined {
  const { floor, point, index, limit } = readQuestion(world, where, options, 'nearestWall')
  const { x, y } = point
  if (!index.isFree(x, y)) {
    const hasWayOut = index.nearestEdge(x, y, Infinity) >= 0
    return { position: point, distance: 0, normal: hasWayOut ? unit(index.hitX - x, index.hitY - y) : { x: 1, y: 0 } }
  }
  const edge = index.nearestEdge(x, y, limit)
  if (edge < 0) return undefined
  const isOnEdge = index.distance <= index.tolerance
  return hitOf(floor, index, isOnEdge ? normalOf(index, edge) : unit(x - index.hitX, y - index.hitY))
}

/** The radius of the largest round body that fits at a point, up to `maxDistance`. It is 0 in a wall and off the map. */
export function clearanceAt(world: World, where: Where, options: WallOptions = {}): number {
  const { point, index, limit } = readQuestion(world, where, options, 'clearanceAt')
  if (!index.isFree(point.x, point.y)) return 0
  return index.nearestEdge(point.x, point.y, limit) < 0 ? limit : index.distance
}

/** The body for `nearestFreeSpot`, and what blocks it. */
export type FreeSpotOptions = Pick<TravelOptions, 'radius' | 'costs' | 'speeds' | 'forbid'>

const FREE_SPOT_OPTIONS: ReadonlySet<string> = new Set<keyof FreeSpotOptions>(['radius', 'costs', 'speeds', 'forbid'])

/**
 * The nearest spot on a point's floor at which a round body fits, which is the point itself if it does. The point may lie
 * in a wall or off the map. The result is `undefined` if the body fits nowhere on that floor.
 */
export function nearestFreeSpot(world: World, where: Where, options: FreeSpotOptions = {}): Point | undefined {
  const { floor, point, filter, query } = ask(world, where, options, FREE_SPOT_OPTIONS, 'nearestFreeSpot')
  const choice = { limit: Infinity, accepts: () => true }
  const [location] = nearestSpots(navMeshOf(wallsOf(floor, filter)), query.radius, point, choice).locations
  return location && floor.labeled<Point>({ x: location.x, y: location.y })
}

/** The checked arguments of a question about a point on a flat floor. */
interface Asked {
  floor: Floor
  point: Point
  filter: QueryFilter
  query: Query
}

function ask(world: World, where: Where, options: TravelOptions, known: ReadonlySet<string>, owner: string): Asked {
  const { state } = checkWorld(world, owner)
  const query = readQuery(options, known, owner)
  const point = state.locate(where, 'The point')
  const floor = state.floorOf(point)
  if (floor.grid.layers === 0) return { floor, point, query, filter: filterOf(state, query) }
  const instead = 'Use lineOfSight, or findRoute with closest'
  throw new WayfolkError('unsupported', `${owner} needs a flat world, and this one is of voxels. ${instead}.`)
}

type WallQuestion = Asked & { index: WallIndex; limit: number }

function readQuestion(world: World, where: Where, options: RayOptions, owner: string, isRay = false): WallQuestion {
  const { floor, point, filter, query } = ask(world, where, options, isRay ? RAY_OPTIONS : WALL_OPTIONS, owner)
  const { maxDistance = Infinity, seeThrough = isRay } = options
  const limit = maxDistance === Infinity ? Infinity : checkDistance(maxDistance, 'maxDistance')
  const stops =
    checkFlag(seeThrough, 'seeThrough') && floor.terrains.seeThrough.includes(true) ? rayFilterOf(world, query) : filter
  return { floor, point, filter, query, index: wallsOf(floor, stops), limit }
}

/** Opens the see-through terrains first, so that the query's own costs can shut them again. */
function rayFilterOf({ state }: World, query: Query): QueryFilter {
  const { names, seeThrough } = state.terrains
  const opened = names.filter((_, id) => seeThrough[id]).map((name) => [name, 1] as const)
  return filterOf(state, { ...query, costChanges: [...opened, ...query.costChanges] })
}

function hitOf(floor: Floor, { hitX, hitY, distance }: WallIndex, normal: WallHit['normal']): WallHit {
  return { position: floor.labeled<Point>({ x: hitX, y: hitY }), distance, normal }
}

/** Toward an edge's free side. */
function normalOf(index: WallIndex, edge: number): WallHit['normal'] {
  const [ax, ay, bx, by] = index.lineOf(edge)
  return unit(ay - by, bx - ax)
}

/** Scaled first, so that not even the length overflows or loses bits. */
function unit(x: number, y: number): WallHit['normal'] {
  const scale = Math.max(Math.abs(x), Math.abs(y))
  const length = hypot(x / scale, y / scale)
  return { x: x / scale / length + 0, y: y / scale / length + 0 }
}
