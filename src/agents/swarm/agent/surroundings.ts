/** Turns a ring of readings into points that fence in the space which the agent knows to be free. */
import { grown } from '../../../base/arrays.js'
import { square, squaredHypot } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import { type Build, type SonarRing, sectorOf } from './senses.js'
import type { Thoroughness } from './thoroughness.js'

/** As a share of the narrowest gap: how far apart the points of a straight wall are kept, and how far a dropped one may stick out. */
const WALL_SPACING = 0.75
const WALL_ROUGHNESS = 0.03
/** As a share of the clearance: how far apart the points at the edge of the unseen are. */
const UNSEEN_SPACING = 0.5

export class Surroundings {
  count = 0
  xs = new Float64Array(0)
  ys = new Float64Array(0)
  /** 1 where a point is no wall, but the edge of what was seen. */
  isUnseen = new Uint8Array(0)
  /** The distance to the nearest wall. */
  clearance = 0
  readonly gap: number
  private ring: SonarRing | undefined = undefined

  constructor(
    private readonly build: Build,
    readonly thoroughness: Thoroughness,
  ) {
    this.gap = thoroughness.gap
  }

  read(ring: SonarRing): void {
    const { count, distances, echoes, range } = ring
    const { gap } = this
    this.ring = ring
    this.count = 0
    this.clearance = range
    for (let at = 0; at < count; at++) this.clearance = Math.min(this.clearance, distances[at])
    const unseenSpacing = Math.max(gap / 2, UNSEEN_SPACING * this.clearance)
    for (let at = 0, kept = -1; at < count; at++) {
      const next = at + 1 < count ? at + 1 : 0
      const x = echoes[2 * at]
      const y = echoes[2 * at + 1]
      const dx = echoes[2 * next] - x
      const dy = echoes[2 * next + 1] - y
      const isWall = distances[at] < range
      const span = Math.sqrt(dx * dx + dy * dy)
      const isClosed = isWall && distances[next] < range && span < gap
      if (!isClosed || kept < 0 || !this.liesOnWall(kept, x, y, x + dx, y + dy)) {
        kept = isClosed ? this.count : -1
        this.add(x, y, !isWall)
      }
      if (isClosed || (!isWall && span < unseenSpacing)) continue
      const pieces = Math.max(2, Math.ceil(span / unseenSpacing))
      for (let piece = 1; piece < pieces; piece++) this.add(x + (dx * piece) / pieces, y + (dy * piece) / pieces, true)
    }
    this.addPosts(ring)
  }

  /** Whether a point lies in the space that the ring has shown to be free. */
  isInSight(x: number, y: number): boolean {
    const ring = this.ring as SonarRing
    const dx = x - ring.x
    const dy = y - ring.y
    return dx * dx + dy * dy <= square(ring.distances[sectorOf(dx, dy, ring.count)])
  }

  /** Whether any wall lies inside the triangle of the look's own spot and two other points, or hides the way between those. */
  hasWallBetween(a: Point, b: Point): boolean {
    if (![0.25, 0.5, 0.75].every((share) => this.isInSight(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y))))
      return true
    const ring = this.ring as SonarRing
    const side = (from: Point, to: Point, at: number): number =>
      Math.sign((to.x - from.x) * (this.ys[at] - from.y) - (to.y - from.y) * (this.xs[at] - from.x))
    for (let at = 0; at < this.count; at++) {
      if (!this.isUnseen[at] && Math.abs(side(ring, a, at) + side(a, b, at) + side(b, ring, at)) === 3) return true
    }
    return false
  }

  /** Whether no wall that was seen keeps a body from going straight between two points. */
  isClearBetween(a: Point, b: Point): boolean {
    const squared = squaredHypot(this.build.radius, (WALL_SPACING * this.gap) / 2)
    for (let at = 0; at < this.count; at++) {
      if (!this.isUnseen[at] && squaredDistanceToSegment(this.xs[at], this.ys[at], a, b) < squared) return false
    }
    return true
  }

  private liesOnWall(kept: number, x: number, y: number, nextX: number, nextY: number): boolean {
    const dx = nextX - this.xs[kept]
    const dy = nextY - this.ys[kept]
    const squared = dx * dx + dy * dy
    const aside = dx * (y - this.ys[kept]) - dy * (x - this.xs[kept])
    return squared < square(WALL_SPACING * this.gap) && aside * aside <= square(WALL_ROUGHNESS * this.gap) * squared
  }

  /**
   * A hall has no walls to keep between, so agents imagine posts in it, on a lattice that all know from their own pose.
   * They then search it as they would a street grid.
   */
  private addPosts({ x, y, range, count, distances, echoes }: SonarRing): void {
    const spacing = this.thoroughness.postSpacing
    const squaredRoom = (spacing * spacing) / 4
    for (let row = Math.ceil((y - range) / spacing); row * spacing < y + range; row++) {
      for (let column = Math.ceil((x - range) / spacing); column * spacing < x + range; column++) {
        const postX = column * spacing
        const postY = row * spacing
        let isInOpen = this.isInSight(postX, postY)
        for (let at = 0; isInOpen && at < count; at++) {
          isInOpen =
            distances[at] >= range || squaredHypot(echoes[2 * at] - postX, echoes[2 * at + 1] - postY) >= squaredRoom
        }
        if (isInOpen) this.add(postX, postY, false)
      }
    }
  }

  private add(x: number, y: number, isUnseen: boolean): void {
    if (this.count === this.xs.length) {
      this.xs = grown(this.xs)
      this.ys = grown(this.ys)
      this.isUnseen = grown(this.isUnseen)
    }
    this.xs[this.count] = x
    this.ys[this.count] = y
    this.isUnseen[this.count++] = +isUnseen
  }
}
