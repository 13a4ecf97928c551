import type { MeshLocation } from '../../geometry/mesh/locator.js'
import type { Mesh } from '../../geometry/mesh/mesh.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { DiscMesh } from './disc-mesh.js'
import type { NavMesh } from './nav-mesh.js'

/** Distances closer than this share of themselves, or of the floor's width if that is less, are equal. */
const TIE = 1e-9
/** In tolerances. Spots closer than this are one, found twice. */
const SAME_SPOT = 1000
/** The first look round reaches this share of the floor's width beyond the nearest wall. */
const FIRST_REACH = 1 / 1024
/** In floor widths. From farther off, rounding would hide which spot is the nearest. */
const FARTHEST = 1e4

/** Rooms in which a look along all the walls found no spot where the disc fits. */
const fullRooms = new WeakSet<DiscMesh>()

interface SpotChoice {
  limit: number
  accepts: (location: MeshLocation) => boolean
}

export interface NearestSpots {
  locations: MeshLocation[]
  distance: number
}

/** The spots that tie for nearest to a point, up to `limit` away, among those where the disc fits and which are accepted. */
export function nearestSpots(navMesh: NavMesh, room: DiscMesh, target: Point, choice: SpotChoice): NearestSpots {
  const { limit, accepts } = choice
  const { point, saved } = drawnIn(target, navMesh.mesh)
  if (saved > limit || fullRooms.has(room)) return { locations: [], distance: Infinity }
  const { locations, distance } = spotsAround(navMesh, room, point, { limit: limit - saved, accepts })
  return { locations, distance: distance + saved }
}

/** Moves a very far point straight toward the floor, and tells by how much. */
function drawnIn(target: Point, { left, top, extent }: Mesh): { point: Point; saved: number } {
  const x = Math.max(left, Math.min(left + extent, target.x))
  const y = Math.max(top, Math.min(top + extent, target.y))
  const distance = Math.hypot(target.x - x, target.y - y)
  const share = (FARTHEST * extent) / distance
  if (!(share < 1)) return { point: target, saved: 0 }
  return { point: { x: x + share * (target.x - x), y: y + share * (target.y - y) }, saved: (1 - share) * distance }
}

function spotsAround(navMesh: NavMesh, room: DiscMesh, target: Point, { limit, accepts }: SpotChoice): NearestSpots {
  const { mesh, locator, walls } = navMesh
  const best: NearestSpots = { locations: [], distance: Infinity }
  const withTies = (distance: number): number => distance + TIE * Math.min(distance, mesh.extent)
  let hasRim = false
  const consider = (point: Point): void => {
    const distance = distanceBetween(point, target)
    if (distance > withTies(Math.min(limit, best.distance))) return
    const location = locator.locationAt(point.x, point.y)
    if (location === undefined || !room.fits(location) || !accepts(location)) return
    if (withTies(distance) < best.distance) best.locations = []
    best.distance = Math.min(best.distance, distance)
    if (best.locations.every((other) => distanceBetween(other, location) > SAME_SPOT * room.tolerance))
      best.locations.push(location)
  }
  consider(target)
  if (best.locations.length > 0 || 2 * room.radius > mesh.extent + room.tolerance) return best
  if (walls.index.nearestEdge(target.x, target.y, Infinity) < 0) return best

  const nearestWall = walls.index.distance
  const tried = new Set<number>()
  for (let more = FIRST_REACH * mesh.extent; tried.size < walls.outline.starts.length; more *= 2) {
    const reach = withTies(Math.min(nearestWall + more, limit, best.distance))
    for (const wall of room.wallsNear(target, target, reach)) {
      if (tried.has(wall)) continue
      tried.add(wall)
      for (const point of room.rimPointsToward(wall, target)) {
        hasRim = true
        consider(point)
      }
    }
    if (reach >= Math.min(limit, best.distance)) break
  }
  if (!hasRim && tried.size === walls.outline.starts.length) fullRooms.add(room)
  best.locations.sort((a, b) => a.y - b.y || a.x - b.x)
  return best
}
