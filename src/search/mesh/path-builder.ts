import { square } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import type { Floor } from '../../world/floor.js'
import type { Link } from '../../world/links.js'
import type { Path } from '../core/search.js'

/** In tolerances. A point this near to the straight way past it is no turning point. */
const STRAIGHT = 2

/** A corner of the walls in a path, and the side on which it stays: 1 is left, and -1 right. */
export interface CornerPoint extends Point {
  readonly side?: number
}

/** Collects the points of a path, and leaves out those at which it goes straight on. */
export class PathBuilder {
  private readonly path: Path
  /** Where the walk under way starts among the points. */
  private walkStart = 0

  constructor(
    start: Point,
    private floor: Floor,
    private readonly rate: number,
    private readonly tolerance: number,
  ) {
    this.path = { points: [{ ...start }], legs: [], length: 0, cost: 0 }
  }

  walkTo(x: number, y: number): void {
    const { points } = this.path
    const point = this.floor.labeled<Point>({ x, y })
    const last = points[points.length - 1]
    const slack = square(STRAIGHT * this.tolerance)
    const mayGo = points.length - 1 > this.walkStart && !('side' in last)
    if (mayGo && squaredDistanceToSegment(last.x, last.y, points[points.length - 2], point) <= slack) points.pop()
    // However near it is, it may be the goal, on which the path must end exactly.
    if (distanceBetween(points[points.length - 1], point) > 0) points.push(point)
  }

  pass({ x, y }: Point, side: number): void {
    this.path.points.push(this.floor.labeled<CornerPoint>({ x, y, side }))
  }

  take(link: Link, cost: number, to: Point, floor: Floor): void {
    const { path } = this
    this.#endWalk()
    path.legs.push({ start: path.points.length - 1, end: path.points.length, mode: link.kind, link: link.id })
    path.cost += cost
    this.walkStart = path.points.push({ ...to }) - 1
    this.floor = floor
  }

  finish(): Path {
    const { path } = this
    this.#endWalk()
    if (path.legs.length === 0) path.legs.push({ start: 0, end: 0, mode: 'walk' })
    return path
  }

  #endWalk(): void {
    const { path, walkStart: start } = this
    const end = path.points.length - 1
    let length = 0
    for (let at = start; at < end; at++) length += distanceBetween(path.points[at], path.points[at + 1])
    if (end > start) path.legs.push({ start, end, mode: 'walk' })
    path.length += length
    path.cost += length * this.rate
  }
}
