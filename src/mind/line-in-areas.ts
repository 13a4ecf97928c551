/** How a walked line lies among the areas. */

import { square } from '../base/math.js'
import type { Point } from '../geometry/point.js'
import { squaredDistanceToSegment } from '../geometry/segment.js'
import type { WayStage } from './choice/task.js'
import type { Atlas, District } from './districts.js'
import type { Area } from './layout/areas/area.js'
import type { Layout } from './layout/layout.js'
import type { PlannedPassage, RouteGait } from './mind-route.js'
import { inOneStep, type Thought } from './work.js'

/** The areas that a line happens to pass, and where it enters each. */
export function* areasOnRoute(
  { points, legs }: Pick<RouteGait, 'points' | 'legs'>,
  layout: Layout,
): Thought<(PlannedPassage & { area: Area })[]> {
  const entries: (PlannedPassage & { area: Area })[] = []
  const linkEnds = new Set(legs.flatMap(({ end, link }) => (link === undefined ? [] : [end])))
  for (const [pointIndex, point] of points.entries()) {
    const from = pointIndex === 0 || linkEnds.has(pointIndex) ? point : points[pointIndex - 1]
    for (const { area, point: position } of yield* inOneStep(() => layout.areasAlong(from, point)))
      if (area !== entries.at(-1)?.area) entries.push({ area, position, pointIndex })
  }
  return entries
}

/** The districts that a line happens to pass, and where it enters each but the first. */
export function* districtsAlong(
  line: Pick<RouteGait, 'points' | 'legs'>,
  atlas: Atlas,
): Thought<{ districts: District[]; passages: PlannedPassage[] }> {
  const districts: District[] = []
  const passages: PlannedPassage[] = []
  for (const { area, position, pointIndex } of yield* areasOnRoute(line, atlas.layout)) {
    const district = yield* inOneStep(() => atlas.districtOf(area))
    if (district !== districts.at(-1) && districts.push(district) > 1) passages.push({ position, pointIndex })
  }
  return { districts, passages }
}

/** Finds each passage of a way on its line, on the segment that comes nearest to it. */
export function placeAlong(points: readonly Point[], stages: readonly WayStage[]): PlannedPassage[] {
  let first = 1
  return stages.slice(0, -1).map(({ point, area, passage, leap }) => {
    const position = leap?.to.point ?? point
    let least = Infinity
    for (let at = first; at < points.length; at++) {
      if (points[at].floor !== position.floor) continue
      const gap = squaredDistanceToSegment(position.x, position.y, points[at - 1], points[at])
      if (gap < least) [least, first] = [gap, at]
      else if (least <= square(passage?.point.width ?? 0) / 4) break
    }
    return { position, passage, choices: area.passages, pointIndex: Math.min(first, points.length - 1) }
  })
}
