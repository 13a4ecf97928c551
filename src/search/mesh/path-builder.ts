import { distanceBetween, type Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import type { Path } from '../core/search.js'
import type { MeshFloor, OffMeshLink } from './site.js'

/** In tolerances. A point this near to the straight way past it is no turning point. */
const STRAIGHT = 2

/** Collects the points of a path, and leaves out those at which it goes straight on. */
export class PathBuilder {
  private readonly path: Path
  /** Where the walk under way starts among the points. */
  private walkStart = 0

  constructor(
    start: Point,
    private level: MeshFloor,
    private readonly rate: number,
  ) {
    this.path = { points: [{ ...start }], legs: [], length: 0, cost: 0 }
  }

  walkTo(x: number, y: number): void {
    const { points } = this.path
    const point = this.level.floor.labeled<Point>({ x, y })
    const last = points[points.length - 1]
    const slack = (STRAIGHT * this.level.room.tolerance) ** 2
    if (points.length - 1 > this.walkStart) {
      if (squaredDistanceToSegment(last.x, last.y, points[points.length - 2], point) <= slack) points.pop()
    } else if ((x - last.x) ** 2 + (y - last.y) ** 2 <= slack) return
    points.push(point)
  }

  take({ link, to, cost }: Omit<OffMeshLink, 'from'>): void {
    const { path } = this
    this.endWalk()
    path.legs.push({ start: path.points.length - 1, end: path.points.length, mode: link.kind, link: link.id })
    path.cost += cost
    this.walkStart = path.points.push({ ...to.point }) - 1
    this.level = to.level
  }

  finish(): Path {
    const { path } = this
    this.endWalk()
    if (path.legs.length === 0) path.legs.push({ start: 0, end: 0, mode: 'walk' })
    return path
  }

  private endWalk(): void {
    const { path, walkStart: start } = this
    const end = path.points.length - 1
    let length = 0
    for (let at = start; at < end; at++) length += distanceBetween(path.points[at], path.points[at + 1])
    if (end > start) path.legs.push({ start, end, mode: 'walk' })
    path.length += length
    path.cost += length * this.rate
  }
}
