import type { Archive } from '../../base/archive.js'
import { type Point, transferPoints } from '../../geometry/point.js'
import type { Leg } from '../../search/core/search.js'

/** A line with its legs, as a walker leaves it behind. */
export class WalkedTrail {
  points: Point[]
  legs: Leg[] = []
  /** Whether the last point is only a pause on a straight line, which the next step replaces. */
  private isPause = false

  constructor(start: Point) {
    this.points = [start]
  }

  get end(): Point {
    return this.points[this.points.length - 1]
  }

  walkTo(point: Point, mode = 'walk'): void {
    if (point.x === this.end.x && point.y === this.end.y) return
    if (this.isPause) this.points.pop()
    this.isPause = true
    const end = this.points.push(point) - 1
    const last: Leg | undefined = this.legs[this.legs.length - 1]
    if (last?.mode === mode && last.link === undefined) last.end = end
    else this.legs.push({ start: end - 1, end, mode })
  }

  turn(): void {
    this.isPause = false
  }

  takeLink(point: Point, mode: string, link: number): void {
    const end = this.points.push(point) - 1
    this.legs.push({ start: end - 1, end, mode, link })
    this.turn()
  }

  transfer(archive: Archive): void {
    this.points = transferPoints(archive, this.points)
    this.legs = archive.value(this.legs)
    this.isPause = archive.flag(this.isPause)
  }
}
