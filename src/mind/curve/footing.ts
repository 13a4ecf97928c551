import { IntList } from '../../base/arrays.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { squaredGap } from '../../geometry/segment.js'
import { cross, headingOf } from '../../geometry/vectors.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { discPasses } from '../../nav/walls/disc-fits.js'
import { WORK, work } from '../work.js'

/** In the index's tolerances. The exact search allows as much, so a gap of just the body's width lets it through. */
const SLACK = 4
/** In meters: the air that a person likes between shoulder and wall. A small body wants no more than its own width. */
const ELBOW_ROOM = 0.4
/** The share of a wanted clearance that is as good as all of it. Without it, the line would fuss over every bump. */
export const NEAR_ENOUGH = 0.85

/** A corner that juts into free space, and the directions of the walls that come to it and leave it. */
export interface Corner {
  readonly position: Point
  readonly arriving: Point
  readonly leaving: Point
}

/** What one body may do among the walls of one floor. */
export class Footing {
  /** In world units: the distance from walls that the walker keeps where there is room. */
  readonly berth: number
  private readonly nearby = new IntList()

  /** `meter` is a meter in world units. */
  constructor(
    private readonly walls: WallIndex,
    readonly radius: number,
    readonly meter: number,
    private readonly mayCross: ((a: Point, b: Point) => boolean) | undefined,
  ) {
    this.berth = radius + Math.min(ELBOW_ROOM * meter, 2 * radius)
  }

  /** Whether a straight step from a free point keeps `clearance` from all walls, and at least the radius. */
  isClear(a: Point, b: Point, clearance = 0): boolean {
    work.done += WORK.probe + WORK.node * Math.ceil(distanceBetween(a, b) / this.meter)
    return discPasses(this.walls, a, b, Math.max(clearance, this.radius), SLACK)
  }

  /** Whether the step is clear, and the walker is willing to take it. */
  allows(a: Point, b: Point, clearance = 0): boolean {
    return this.isClear(a, b, clearance) && (this.mayCross?.(a, b) ?? true)
  }

  /** The walls are asked first, since they answer sooner. */
  allowsAll(points: readonly Point[], clearance = 0): boolean {
    return this.isAllClear(points, clearance) && this.isWilling(points)
  }

  isAllClear(points: readonly Point[], clearance: number): boolean {
    for (let at = 1; at < points.length; at++) if (!this.isClear(points[at - 1], points[at], clearance)) return false
    return true
  }

  isWilling(points: readonly Point[]): boolean {
    const { mayCross } = this
    return mayCross === undefined || points.every((point, at) => at === 0 || mayCross(points[at - 1], point))
  }

  sees(a: Point, b: Point): boolean {
    work.done += 2 * WORK.probe
    return this.walls.sees(a.x, a.y, b.x, b.y)
  }

  /** Whether a segment anywhere lies in free space. */
  isOpen(a: Point, b: Point): boolean {
    return this.walls.isFree(a.x, a.y) && this.sees(a, b)
  }

  /** The distance to the nearest wall, or the berth if that is less. */
  clearanceAt({ x, y }: Point): number {
    return this.walls.nearestEdge(x, y, this.berth) < 0 ? this.berth : this.walls.distance
  }

  /** The clearance of a clear step, rounded down to a third of the way from the radius to a good berth, or `most`. */
  clearanceAlong(a: Point, b: Point, most: number): number {
    const spare = NEAR_ENOUGH * this.berth - this.radius
    let known = this.radius
    for (let thirds = 1; thirds <= 3 && known < most; thirds++) {
      const clearance = this.radius + (spare * thirds) / 3
      if (!this.isClear(a, b, clearance)) break
      known = clearance
    }
    return Math.min(known, most)
  }

  nearestWall({ x, y }: Point, limit: number): Point | undefined {
    const { walls } = this
    return walls.nearestEdge(x, y, limit) < 0 ? undefined : { x: walls.hitX, y: walls.hitY }
  }

  /** How far a ray from a free point goes, up to `limit`. */
  range({ x, y }: Point, direction: Point, limit: number): number {
    return this.walls.cast(x, y, direction.x, direction.y, limit) < 0 ? limit : this.walls.distance
  }

  /** The jutting corners within `reach` of a segment. */
  cornersNear(a: Point, b: Point, reach: number): Corner[] {
    const { walls, nearby } = this
    walls.edgesNear(a.x, a.y, b.x, b.y, reach, nearby)
    const { lines } = walls
    const [x, y, dx, dy] = [a.x, a.y, b.x - a.x, b.y - a.y]
    // Both hold places in `lines`: of the ends and of the starts that are near.
    const ends: number[] = []
    const starts: number[] = []
    for (let at = 0; at < nearby.length; at++) {
      const start = 4 * nearby.items[at]
      if (squaredGap(lines[start] - x, lines[start + 1] - y, dx, dy) <= reach * reach) starts.push(start)
      if (squaredGap(lines[start + 2] - x, lines[start + 3] - y, dx, dy) <= reach * reach) ends.push(start + 2)
    }
    work.done += WORK.node * nearby.length + WORK.probe * (1 + ends.length)
    const compare = (one: number, other: number): number =>
      lines[one] - lines[other] || lines[one + 1] - lines[other + 1]
    const pointAt = (place: number): Point => ({ x: lines[place], y: lines[place + 1] })
    // The order of the edges depends on the edits that led to them, which must not break ties.
    ends.sort((one, other) => compare(one, other) || compare(one - 2, other - 2))
    starts.sort((one, other) => compare(one, other) || compare(one + 2, other + 2))
    const corners: Corner[] = []
    let first = 0
    for (const end of ends) {
      while (first < starts.length && compare(starts[first], end) < 0) first++
      let last = first
      while (last < starts.length && compare(starts[last], end) === 0) last++
      for (let at = first; at < last; at++) {
        // Where several walls meet, the edge that leads straight back is the other face of a thin wall.
        const isTip = compare(starts[at] + 2, end - 2) === 0
        if (isTip && last - first > 1) continue
        const corner = pointAt(end)
        const arriving = headingOf(pointAt(end - 2), corner)
        const leaving = headingOf(corner, pointAt(starts[at] + 2))
        if (isTip || cross(arriving, leaving) < 0) corners.push({ position: corner, arriving, leaving })
      }
    }
    return corners
  }
}
