/**
 * Moves discs among walls. An edge widened by the radius is convex, so it lies wholly behind its tangent at the point
 * nearest to the disc. A move that respects the tangents of all nearby edges cannot enter or cross a wall, however long
 * it is. Repeating such moves slides the disc round corners and through gaps of exactly its width.
 */
import type { Archive } from '../../../base/archive.js'
import { grown, IntList } from '../../../base/arrays.js'
import { hypot, squaredHypot } from '../../../base/math.js'
import { type Bounds, boundsHold } from '../../../geometry/bounds.js'
import type { WallIndex } from '../../../geometry/wall-index.js'
import { AWAY, type Bodies, type BodyWalls } from '../bodies.js'
import { HalfPlanes } from './half-planes.js'

/** In radii: how far a body may sink into a wall, so that rounding does not shut a gap of exactly its width. */
const SLACK = 1e-9
/** Each move halves the way to the narrowest point of such a gap, and this many get within the slack of it. */
const MOST_MOVES = 24
/** In radii: how far to look for the nearest wall. Farther makes a look last longer, and cost more. */
const LOOK = 16
/** As a share of the distance to that wall: how far a body goes before it looks again. */
const STRAY = 0.4
/** As a share of the whole move: a shorter slide is the last. */
const LEAST_PROGRESS = 1e-6

export class WallSlider {
  /** By slot: no wall is nearer than this to where the body began the step. */
  clearances = new Float64Array(0)
  /** By slot: x, y and radius of a disc that holds no wall, and the id of the ground that this is true of, plus 1. */
  private rooms = new Float64Array(0)
  private roomGrounds = new Float64Array(0)
  private count = 0
  private readonly edges = new IntList()
  private readonly planes = new HalfPlanes()

  constructor(private readonly bodies: Bodies) {}

  /** Brings `clearances` up to date. To be called before the moves of each step. */
  survey(grounds: readonly BodyWalls[]): void {
    const { count, positions, radii, grounds: groundOf } = this.bodies
    if (this.clearances.length < count) {
      this.clearances = grown(this.clearances, count)
      this.rooms = grown(this.rooms, 3 * count)
      this.roomGrounds = grown(this.roomGrounds, count)
    }
    const { rooms, roomGrounds, clearances } = this
    roomGrounds.fill(0, count, this.count)
    this.count = count
    for (let slot = 0; slot < count; slot++) {
      if (groundOf[slot] === AWAY) continue
      const { id, walls } = grounds[groundOf[slot]]
      const x = positions[2 * slot]
      const y = positions[2 * slot + 1]
      const strayed = hypot(x - rooms[3 * slot], y - rooms[3 * slot + 1])
      clearances[slot] = rooms[3 * slot + 2] - strayed
      if (roomGrounds[slot] === id + 1 && strayed <= STRAY * rooms[3 * slot + 2]) continue
      const limit = LOOK * radii[slot]
      clearances[slot] = walls.nearestEdge(x, y, limit) < 0 ? limit : walls.distance
      rooms[3 * slot] = x
      rooms[3 * slot + 1] = y
      rooms[3 * slot + 2] = clearances[slot]
      roomGrounds[slot] = id + 1
    }
  }

  /** Has the bodies look again whose rooms a new wall may stand in. */
  forget(moved: readonly Bounds[]): void {
    const { rooms, roomGrounds, count } = this
    for (const bounds of moved)
      for (let slot = 0; slot < count; slot++)
        if (boundsHold(bounds, rooms[3 * slot], rooms[3 * slot + 1], rooms[3 * slot + 2])) roomGrounds[slot] = 0
  }

  transfer(archive: Archive): void {
    this.count = archive.integer(this.count)
    this.rooms = archive.array(this.rooms, 3 * this.count)
    this.roomGrounds = archive.array(this.roomGrounds, this.count)
    if (archive.isReading) this.clearances = new Float64Array(this.count)
  }

  /** Adds the limit that the nearest wall puts on a body's velocity in this step, if any. */
  limit(slot: number, walls: WallIndex, seconds: number, planes: HalfPlanes): void {
    const { positions, radii, speeds } = this.bodies
    const reach = radii[slot] + speeds[slot] * seconds
    const x = positions[2 * slot]
    const y = positions[2 * slot + 1]
    if (this.clearances[slot] > reach || walls.nearestEdge(x, y, reach) < 0 || walls.distance === 0) return
    const { hitX, hitY, distance } = walls
    planes.add((hitX - x) / distance, (hitY - y) / distance, Math.max(0, distance - radii[slot]) / seconds)
  }

  /** Moves a body by (dx, dy), or as near to there as it can slide and its leash allows. */
  move(slot: number, walls: WallIndex, dx: number, dy: number): void {
    const { positions, anchors, leashes } = this.bodies
    if (leashes[slot] > 0) {
      const offX = positions[2 * slot] + dx - anchors[2 * slot]
      const offY = positions[2 * slot + 1] + dy - anchors[2 * slot + 1]
      const excess = Math.max(0, 1 - leashes[slot] / Math.sqrt(offX * offX + offY * offY))
      this.moveFreely(slot, walls, dx - excess * offX, dy - excess * offY)
    } else this.moveFreely(slot, walls, dx, dy)
  }

  private moveFreely(slot: number, walls: WallIndex, dx: number, dy: number): void {
    const { positions, radii } = this.bodies
    const { rooms } = this
    const x = positions[2 * slot]
    const y = positions[2 * slot + 1]
    const spare = rooms[3 * slot + 2] - radii[slot]
    const offX = x - rooms[3 * slot]
    const offY = y - rooms[3 * slot + 1]
    if (spare > 0 && Math.max(offX * offX + offY * offY, squaredHypot(offX + dx, offY + dy)) < spare * spare) {
      positions[2 * slot] = x + dx
      positions[2 * slot + 1] = y + dy
    } else this.slide(slot, walls, x + dx, y + dy)
  }

  private slide(slot: number, walls: WallIndex, toX: number, toY: number): void {
    const { planes } = this
    const { positions, radii } = this.bodies
    const radius = Math.max(radii[slot] - Math.max(SLACK * radii[slot], walls.tolerance), walls.tolerance)
    let x = positions[2 * slot]
    let y = positions[2 * slot + 1]
    if (walls.isClear(x, y, toX, toY, radius)) {
      x = toX
      y = toY
    } else {
      const length = hypot(toX - x, toY - y)
      // Every move ends nearer to the target than it began, so no other edges come into play.
      walls.edgesNear(toX, toY, toX, toY, length + radius, this.edges)
      for (let move = 0; move < MOST_MOVES; move++) {
        this.findTangents(walls, x, y, radius, length)
        planes.project(toX - x, toY - y)
        x += planes.x
        y += planes.y
        if (Math.abs(planes.x) + Math.abs(planes.y) <= LEAST_PROGRESS * length) break
      }
    }
    positions[2 * slot] = x
    positions[2 * slot + 1] = y
  }

  private findTangents(walls: WallIndex, x: number, y: number, radius: number, length: number): void {
    const { planes, edges } = this
    const { lines } = walls
    planes.clear()
    for (let at = 0; at < edges.length; at++) {
      const start = 4 * edges.items[at]
      const end = start + 2
      const px = lines[start] - x
      const py = lines[start + 1] - y
      const ex = lines[end] - lines[start]
      const ey = lines[end + 1] - lines[start + 1]
      const share = Math.min(1, Math.max(0, -(px * ex + py * ey) / (ex * ex + ey * ey)))
      const nx = px + share * ex
      const ny = py + share * ey
      const distance = Math.sqrt(nx * nx + ny * ny)
      if (distance > 0 && distance < radius + length)
        planes.add(nx / distance, ny / distance, Math.max(0, distance - radius))
    }
    planes.sort()
  }
}
