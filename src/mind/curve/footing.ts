import { IntList } from '../../base/arrays.js'
import { appendTo } from '../../base/maps.js'
import { atan2 } from '../../base/math.js'
import type { WallLine } from '../../geometry/outline.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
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
export interface Corner extends Point {
  readonly arriving: Point
  readonly leaving: Point
}

const angleOf = ({ x, y }: Point): number => atan2(y, x)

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
    private readonly mayCross: (a: Point, b: Point) => boolean,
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
    return this.isClear(a, b, clearance) && this.mayCross(a, b)
  }

  /** The walls are asked first, since they answer sooner. */
  allowsAll(points: readonly Point[], clearance = 0): boolean {
    return (
      points.every((point, at) => at === 0 || this.isClear(points[at - 1], point, clearance)) &&
      points.every((point, at) => at === 0 || this.mayCross(points[at - 1], point))
    )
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

  /** The clearance of a clear step, rounded down to a third of the way from the radius to a good berth. */
  clearanceAlong(a: Point, b: Point): number {
    const spare = NEAR_ENOUGH * this.berth - this.radius
    for (let thirds = 3; thirds > 0; thirds--) {
      const clearance = this.radius + (spare * thirds) / 3
      if (this.isClear(a, b, clearance)) return clearance
    }
    return this.radius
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
    this.walls.edgesNear(a.x, a.y, b.x, b.y, reach, this.nearby)
    const isNear = (x: number, y: number): boolean => squaredDistanceToSegment(x, y, a, b) <= reach * reach
    const edges: WallLine[] = []
    const leavingAt = new Map<number, WallLine[]>()
    for (const id of this.nearby.view()) {
      const edge = this.walls.lineOf(id)
      if (isNear(edge[2], edge[3])) edges.push(edge)
      if (isNear(edge[0], edge[1])) appendTo(leavingAt, edge[0], edge)
    }
    work.done += WORK.node * this.nearby.length + WORK.probe * (1 + edges.length)
    const corners: Corner[] = []
    for (const [fromX, fromY, x, y] of edges) {
      const onward = leavingAt.get(x)?.filter((next) => next[1] === y) ?? []
      // Where several walls meet, the edge that leads straight back is the other face of a thin wall.
      for (const [, , toX, toY] of onward) {
        const isTip = toX === fromX && toY === fromY
        if (isTip && onward.length !== 1) continue
        const arriving = headingOf({ x: fromX, y: fromY }, { x, y })
        const leaving = headingOf({ x, y }, { x: toX, y: toY })
        if (isTip || cross(arriving, leaving) < 0) corners.push({ x, y, arriving, leaving })
      }
    }
    // The order of the edges depends on the edits that led to them, which must not break ties.
    return corners.sort(
      (one, other) =>
        one.x - other.x ||
        one.y - other.y ||
        angleOf(one.arriving) - angleOf(other.arriving) ||
        angleOf(one.leaving) - angleOf(other.leaving),
    )
  }
}
