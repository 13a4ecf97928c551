import { hypot } from '../../base/math.js'
import type { Bounds } from '../../geometry/bounds.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { DiscMesh } from './disc-mesh.js'
import type { MeshLocation, NavMesh } from './nav-mesh.js'

/** Distances closer than this share of themselves, or of the floor's width if that is less, are equal. */
const TIE = 1e-9
/** In tolerances. Spots closer than this are one, found twice. */
const SAME_SPOT = 1000
/** The first look round reaches this share of the floor's width beyond the nearest wall. */
const FIRST_REACH = 1 / 1024
/** In floor widths. From farther off, rounding would hide which spot is the nearest. */
const FARTHEST = 1e4

interface SpotChoice {
  limit: number
  accepts: (location: MeshLocation) => boolean
}

export interface NearestSpots {
  locations: MeshLocation[]
  distance: number
}

/** The spots that tie for nearest to a point, up to `limit` away, among those where the disc fits and which are accepted. */
export function nearestSpots(navMesh: NavMesh, radius: number, target: Point, choice: SpotChoice): NearestSpots {
  const { limit, accepts } = choice
  const { point, saved } = drawnIn(target, navMesh.walls.bounds)
  if (saved > limit || radius >= navMesh.tooWide) return { locations: [], distance: Infinity }
  const { locations, distance } = spotsAround(navMesh, radius, point, { limit: limit - saved, accepts })
  return { locations, distance: distance + saved }
}

const extentOf = ({ left, top, right, bottom }: Bounds): number => Math.max(right - left, bottom - top)

/** Moves a very far point straight toward the floor, and tells by how much. */
function drawnIn(target: Point, bounds: Bounds): { point: Point; saved: number } {
  const x = Math.max(bounds.left, Math.min(bounds.right, target.x))
  const y = Math.max(bounds.top, Math.min(bounds.bottom, target.y))
  const distance = hypot(target.x - x, target.y - y)
  const share = (FARTHEST * extentOf(bounds)) / distance
  if (!(share < 1)) return { point: target, saved: 0 }
  return { point: { x: x + share * (target.x - x), y: y + share * (target.y - y) }, saved: (1 - share) * distance }
}

/** Tries the points on the rim in the order of their distance, since `accepts` may cost a search. */
function spotsAround(navMesh: NavMesh, radius: number, target: Point, { limit, accepts }: SpotChoice): NearestSpots {
  const { walls } = navMesh
  const room = new DiscMesh(navMesh, radius)
  const extent = extentOf(walls.bounds)
  const best: NearestSpots = { locations: [], distance: Infinity }
  const withTies = (distance: number): number => distance + TIE * Math.min(distance, extent)
  const consider = (point: Point, distance: number): void => {
    const location = navMesh.locationAt(point.x, point.y)
    if (location === undefined || !room.fits(location)) return
    if (best.locations.some((other) => distanceBetween(other, location) <= SAME_SPOT * room.tolerance)) return
    if (!accepts(location)) return
    best.distance = Math.min(best.distance, distance)
    best.locations.push(location)
  }
  consider(target, 0)
  if (best.locations.length > 0 || 2 * room.radius > extent + room.tolerance) return best
  if (walls.nearestEdge(target.x, target.y, withTies(limit) + radius + room.tolerance) < 0) return best

  const nearestWall = walls.distance
  const tried = new Set<number>()
  let waiting: { point: Point; distance: number }[] = []
  let hasRim = false
  for (let more = FIRST_REACH * extent; best.locations.length === 0; more *= 2) {
    const reach = Math.min(nearestWall + more, limit)
    for (const wall of room.wallsNear(target, target, withTies(withTies(reach)))) {
      if (tried.has(wall)) continue
      tried.add(wall)
      for (const point of room.rimPointsToward(wall, target))
        waiting.push({ point, distance: distanceBetween(point, target) })
    }
    hasRim ||= waiting.length > 0
    waiting.sort((a, b) => a.distance - b.distance || a.point.y - b.point.y || a.point.x - b.point.x)
    waiting = waiting.filter(({ point, distance }) => {
      const isDue = distance <= withTies(best.distance < Infinity ? best.distance : reach)
      if (isDue) consider(point, distance)
      return !isDue
    })
    if (reach === limit) break
    if (more < 2 * extent) continue
    if (!hasRim) navMesh.tooWide = radius
    break
  }
  best.locations.sort((a, b) => a.y - b.y || a.x - b.x)
  return best
}
