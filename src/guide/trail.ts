/** A walk on one floor, measured along its length, with the passages that it goes through. */
import { leastBy } from '../base/arrays.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { pointBetween, shareNearest } from '../geometry/segment.js'
import { otherSide } from '../mind/districts.js'
import type { Area, Passage } from '../mind/layout/areas/area.js'
import { type Building, isWithinRoom, outwardOf } from './building.js'

/** In meters. A walk that is back in an area this soon only grazed the one between. */
const GRAZE = 2

/** A passage, as it is gone through. */
export interface TrailCrossing {
  readonly passage: Passage
  readonly from: Area
  readonly into: Area
  /** In world units from the start of the trail. */
  readonly along: number
  readonly direction: Point
}

export class GuideTrail {
  readonly length: number
  readonly crossings: TrailCrossing[] = []
  /** The area that it starts in. A walk through a nook may have none. */
  readonly first: Area | undefined
  /** By point: how far along it is. */
  private readonly marks = [0]

  constructor(
    building: Building,
    readonly points: readonly Point[],
  ) {
    const { marks, crossings } = this
    for (let at = 1; at < points.length; at++) marks.push(marks[at - 1] + distanceBetween(points[at - 1], points[at]))
    this.length = marks[marks.length - 1]
    let here = building.footingAt(points[0])?.area
    this.first = here
    for (let at = 1; at < points.length; at++) {
      for (const { area, point } of building.layout.areasAlong(points[at - 1], points[at])) {
        const along = marks[at - 1] + distanceBetween(points[at - 1], point)
        for (const passage of here === undefined || here === area ? [] : passagesBetween(here, area, point)) {
          const from = here as Area
          const last = crossings.at(-1)
          here = otherSide(passage, from)
          if (last?.passage === passage && along - last.along < GRAZE * building.meter) crossings.pop()
          else {
            const nearest = this.alongNearest(
              passage.point.position,
              Math.max(last?.along ?? 0, along - building.meter),
              along,
            )
            crossings.push({ passage, from, into: here, along: nearest, direction: outwardOf(passage, from) })
          }
        }
        here = area
        this.first ??= area
      }
    }
  }

  /** The crossings from one room into another. */
  get ways(): TrailCrossing[] {
    return this.crossings.filter(({ passage }) => !isWithinRoom(passage))
  }

  pointAt(along: number): Point {
    const { marks, points } = this
    const next = marks.findIndex((mark) => mark > along)
    if (next <= 0) return { ...points[next === 0 ? 0 : points.length - 1] }
    return {
      ...pointBetween(points[next - 1], points[next], (along - marks[next - 1]) / (marks[next] - marks[next - 1])),
    }
  }

  /** Two distances along it, and those of its points between them. */
  marksBetween(from: number, to: number): number[] {
    return [from, ...this.marks.filter((mark) => mark > from && mark < to), to]
  }

  /** How far along, within some limits, it comes nearest to a point. */
  alongNearest(point: Point, from: number, to: number): number {
    const marks = this.marksBetween(from, to)
    const nearest = marks.slice(1).map((end, at) => {
      const share = shareNearest(this.pointAt(marks[at]), this.pointAt(end), point) || 0
      return marks[at] + share * (end - marks[at])
    })
    return leastBy(nearest, (along) => distanceBetween(this.pointAt(along), point))
  }

  /** The areas that it is in between two distances along it. */
  areasBetween(from: number, to: number): Area[] {
    const start = this.crossings.findLast(({ along }) => along <= from)?.into ?? this.first
    const later = this.crossings.filter(({ along }) => along > from && along < to).map(({ into }) => into)
    return start === undefined ? later : [start, ...later]
  }
}

/** The passage near a point between two areas, or the two round an area too small to have been noticed. */
function passagesBetween(from: Area, to: Area, point: Point): Passage[] {
  const between = (one: Area): Passage[] =>
    one.passages.filter((passage) => !passage.isScrap && otherSide(passage, one) === to)
  const direct = between(from).map((passage) => [passage])
  const ways =
    direct.length > 0
      ? direct
      : from.passages
          .filter(({ isScrap }) => !isScrap)
          .flatMap((first) => between(otherSide(first, from)).map((second) => [first, second]))
  return ways.length === 0 ? [] : leastBy(ways, ([first]) => distanceBetween(first.point.position, point))
}
