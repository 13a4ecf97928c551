import type { Seat } from '../../geometry/mesh/locator.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { DiscRoom } from './disc-room.js'
import type { Plane } from './plane.js'

/** Distances closer than this share of themselves are equal. */
const TIE = 1e-9
/** In tolerances. Spots closer than this are one, found twice. */
const SAME_SPOT = 1000
/** The first look round reaches this share of the floor's width beyond the nearest wall. */
const FIRST_REACH = 1 / 1024

export interface NearestSpots {
  seats: Seat[]
  distance: number
}

/** The spots that tie for nearest to a point, up to `limit` away, among those where the disc fits and which are accepted. */
export function nearestSpots(
  plane: Plane,
  room: DiscRoom,
  target: Point,
  { limit, accepts }: { limit: number; accepts: (seat: Seat) => boolean },
): NearestSpots {
  const { mesh, locator, walls } = plane
  const best: NearestSpots = { seats: [], distance: Infinity }
  const consider = (point: Point): void => {
    const distance = distanceBetween(point, target)
    if (distance > Math.min(limit, best.distance) * (1 + TIE)) return
    const seat = locator.seatAt(point.x, point.y)
    if (seat === undefined || !room.fits(seat) || !accepts(seat)) return
    if (distance < best.distance * (1 - TIE)) best.seats = []
    best.distance = Math.min(best.distance, distance)
    if (best.seats.every((other) => distanceBetween(other, seat) > SAME_SPOT * room.tolerance)) best.seats.push(seat)
  }
  consider(target)
  if (best.seats.length > 0 || 2 * room.radius > mesh.extent + room.tolerance) return best
  if (walls.index.nearestEdge(target.x, target.y, Infinity) < 0) return best

  const nearestWall = walls.index.distance
  const tried = new Set<number>()
  for (let more = FIRST_REACH * mesh.extent; tried.size < walls.outline.starts.length; more *= 2) {
    const reach = Math.min(nearestWall + more, limit, best.distance) * (1 + TIE)
    for (const wall of room.wallsNear(target, target, reach)) {
      if (tried.has(wall)) continue
      tried.add(wall)
      for (const point of room.rimPointsToward(wall, target)) consider(point)
    }
    if (reach >= Math.min(limit, best.distance)) break
  }
  best.seats.sort((a, b) => a.y - b.y || a.x - b.x)
  return best
}
