/** How a walked line lies among the areas. */
import { distanceBetween, type Point } from '../geometry/point.js'
import { squaredDistanceToSegment } from '../geometry/segment.js'
import type { WayStage } from './choice/task.js'
import type { Atlas, District } from './districts.js'
import type { Area } from './layout/layout.js'
import type { MindPlan, RouteGait } from './mind-route.js'

/** In radii: how far apart the points are at which a segment's areas are looked up. */
const SAMPLING = 2
/** A segment far longer than the body is looked up at no more points than this. */
const MOST_SAMPLES = 512

/** Whether a test holds for any area along a segment, from its start on. */
export function someAreaAlong(
  { layout }: Atlas,
  [a, b]: readonly [Point, Point],
  radius: number,
  test: (area: Area, position: Point) => boolean,
): boolean {
  const samples = Math.min(MOST_SAMPLES, Math.ceil(distanceBetween(a, b) / (SAMPLING * radius))) || 1
  for (let at = 0; at <= samples; at++) {
    const position = { ...b, x: a.x + ((b.x - a.x) * at) / samples, y: a.y + ((b.y - a.y) * at) / samples }
    const area = layout.areaAt(position)
    if (area !== undefined && test(area, position)) return true
  }
  return false
}

/** The districts that a line happens to pass, and where it enters each but the first. */
export function districtsAlong(
  { points, legs }: Pick<RouteGait, 'points' | 'legs'>,
  atlas: Atlas,
  radius: number,
): { districts: District[]; passages: MindPlan['passages'] } {
  const districts: District[] = []
  const passages: MindPlan['passages'][number][] = []
  const linkEnds = new Set(legs.flatMap(({ end, link }) => (link === undefined ? [] : [end])))
  points.forEach((point, pointIndex) => {
    const from = pointIndex === 0 || linkEnds.has(pointIndex) ? point : points[pointIndex - 1]
    someAreaAlong(atlas, [from, point], radius, (area, position) => {
      const district = atlas.districtOf(area)
      if (district !== districts[districts.length - 1] && districts.push(district) > 1)
        passages.push({ position, pointIndex })
      return false
    })
  })
  return { districts, passages }
}

/** Finds each passage of a way on its line, on the segment that comes nearest to it. */
export function placeAlong(points: readonly Point[], stages: readonly WayStage[]): MindPlan['passages'] {
  let first = 1
  return stages.slice(0, -1).map(({ point, passage, leap }) => {
    const position = leap?.to.point ?? point
    let least = Infinity
    for (let at = first; at < points.length; at++) {
      if (points[at].floor !== position.floor) continue
      const gap = squaredDistanceToSegment(position.x, position.y, points[at - 1], points[at])
      if (gap < least) [least, first] = [gap, at]
      else if (least <= (passage?.point.width ?? 0) ** 2 / 4) break
    }
    return { position, passage, pointIndex: Math.min(first, points.length - 1) }
  })
}
