import { distanceBetween, type Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import type { Course } from '../territory.js'
import type { Hop, Level } from './site.js'

/** In tolerances. A point this near to the straight way past it is no turning point. */
const STRAIGHT = 2

/** Collects the points of a course, and leaves out those at which it goes straight on. */
export class CourseBuilder {
  private readonly course: Course
  /** Where the walk under way starts among the points. */
  private walkStart = 0

  constructor(
    start: Point,
    private level: Level,
    private readonly rate: number,
  ) {
    this.course = { points: [{ ...start }], legs: [], length: 0, cost: 0 }
  }

  walkTo(x: number, y: number): void {
    const { points } = this.course
    const point = this.level.floor.labeled<Point>({ x, y })
    const last = points[points.length - 1]
    const slack = (STRAIGHT * this.level.room.tolerance) ** 2
    if (points.length - 1 > this.walkStart) {
      if (squaredDistanceToSegment(last.x, last.y, points[points.length - 2], point) <= slack) points.pop()
    } else if ((x - last.x) ** 2 + (y - last.y) ** 2 <= slack) return
    points.push(point)
  }

  take({ link, to, cost }: Omit<Hop, 'from'>): void {
    const { course } = this
    this.endWalk()
    course.legs.push({ start: course.points.length - 1, end: course.points.length, mode: link.kind, link: link.id })
    course.cost += cost
    this.walkStart = course.points.push({ ...to.point }) - 1
    this.level = to.level
  }

  finish(): Course {
    const { course } = this
    this.endWalk()
    if (course.legs.length === 0) course.legs.push({ start: 0, end: 0, mode: 'walk' })
    return course
  }

  private endWalk(): void {
    const { course, walkStart: start } = this
    const end = course.points.length - 1
    let length = 0
    for (let at = start; at < end; at++) length += distanceBetween(course.points[at], course.points[at + 1])
    if (end > start) course.legs.push({ start, end, mode: 'walk' })
    course.length += length
    course.cost += length * this.rate
  }
}
