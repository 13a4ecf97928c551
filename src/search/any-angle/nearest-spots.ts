import type { Seat } from '../../geometry/mesh/locator.js'
import type { Mesh } from '../../geometry/mesh/mesh.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { DiscRoom } from './disc-room.js'
import type { Plane } from './plane.js'

/** Distances closer than this share of themselves, or of the floor's width if that is less, are equal. */
const TIE = 1e-9
/** In tolerances. Spots closer than this are one, found twice. */
const SAME_SPOT = 1000
/** The first look round reaches this share of the floor's width beyond the nearest wall. */
const FIRST_REACH = 1 / 1024
/** In floor widths. From farther off, rounding would hide which spot is the nearest. */
const FARTHEST = 1e4

/** Rooms in which a look along all the walls found no spot where the disc fits. */
const fullRooms = new WeakSet<DiscRoom>()

interface SpotChoice {
  limit: number
  accepts: (seat: Seat) => boolean
}

export interface NearestSpots {
  seats: Seat[]
  distance: number
}

/** The spots that tie for nearest to a point, up to `limit` away, among those where the disc fits and which are accepted. */
export function nearestSpots(
  plane: Plane,
  room: DiscRoom,
  target: Point,
  { limit, accepts }: SpotChoice,
): NearestSpots {
  const { point, saved } = drawnIn(target, plane.mesh)
  if (saved > limit || fullRooms.has(room)) return { seats: [], distance: Infinity }
  const { seats, distance } = spotsAround(plane, room, point, { limit: limit - saved, accepts })
  return { seats, distance: distance + saved }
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

function spotsAround(plane: Plane, room: DiscRoom, target: Point, { limit, accepts }: SpotChoice): NearestSpots {
  const { mesh, locator, walls } = plane
  const best: NearestSpots = { seats: [], distance: Infinity }
  const withTies = (distance: number): number => distance + TIE * Math.min(distance, mesh.extent)
  let hasRim = false
  const consider = (point: Point): void => {
    const distance = distanceBetween(point, target)
    if (distance > withTies(Math.min(limit, best.distance))) return
    const seat = locator.seatAt(point.x, point.y)
    if (seat === undefined || !room.fits(seat) || !accepts(seat)) return
    if (withTies(distance) < best.distance) best.seats = []
    best.distance = Math.min(best.distance, distance)
    if (best.seats.every((other) => distanceBetween(other, seat) > SAME_SPOT * room.tolerance)) best.seats.push(seat)
  }
  consider(target)
  if (best.seats.length > 0 || 2 * room.radius > mesh.extent + room.tolerance) return best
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
  best.seats.sort((a, b) => a.y - b.y || a.x - b.x)
  return best
}
