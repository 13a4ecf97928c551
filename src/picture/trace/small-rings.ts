// A ring of few lines is mostly a simple figure, such as a turned rectangle, whose true corners lie on no grid. So try
// it with fewer corners, each where the least-squares lines of its two sides meet.

import { hypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { squaredGap } from './lines.js'
import { Span } from './span.js'
import type { TraceStop, Tracing } from './tracing.js'

const MOST_LINES = 10
/** Rounds of fitting the sides and then parting the outline anew at their corners. */
const ROUNDS = 3
/** In tolerances, a little short of one for the sake of rounding. */
const FARTHEST_SHIFT = 0.999

export function refitSmallRings(tracing: Tracing): void {
  const { outline, next } = tracing
  for (let ring = 1; ring < outline.firsts.length; ring++) {
    const [first, end] = [outline.firsts[ring - 1], outline.firsts[ring]]
    const corners: number[] = []
    for (let at = first; at < end && corners.length <= MOST_LINES; at++) if (next[at] >= 0) corners.push(at)
    const isExact = corners.length === end - first
    if (isExact || corners.length > MOST_LINES || corners.some((corner) => outline.pinned[corner])) continue
    const span = new Span(outline, first, first)
    for (const fewer of thinnings(tracing, corners)) {
      const places = fewer.map((corner) => corner - first)
      if (tryFigure(tracing, corners, span, places)) break
    }
  }
}

/** The corners without one, two and more of those that cut off the least area. The fewest come first. */
function thinnings({ xs, ys }: Tracing, all: readonly number[]): number[][] {
  const found: number[][] = []
  for (let corners = all; corners.length > 3; corners = found[0]) {
    const areas = corners.map((b, at) => {
      const [a, c] = [corners[(at + corners.length - 1) % corners.length], corners[(at + 1) % corners.length]]
      return Math.abs((xs[b] - xs[a]) * (ys[c] - ys[a]) - (ys[b] - ys[a]) * (xs[c] - xs[a]))
    })
    found.unshift(corners.toSpliced(areas.indexOf(Math.min(...areas)), 1))
  }
  return found
}

function tryFigure(tracing: Tracing, old: readonly number[], span: Span, firstPlaces: readonly number[]): boolean {
  let places = firstPlaces
  for (let round = 0; round < ROUNDS; round++) {
    const sides = places.map((place, at) => span.bestLine(place, places[(at + 1) % places.length]))
    const points = sides.map((side, at) => meetingOf(sides[(at + sides.length - 1) % sides.length], side))
    places = points.map((point) => nearestPlace(tracing, span, point))
    const wraps = places.filter((place, at) => place >= places[(at + 1) % places.length]).length
    if (wraps !== 1) return false
    const stops = points.map((point, at) => stopNear(tracing, span.corners[places[at]], point))
    if (tryStops(tracing, old, stops)) return true
  }
  return false
}

/** As near to a point as the tolerance lets a corner go from its edge. Cells blunt a sharp tip by more than that. */
function stopNear({ outline, rules }: Tracing, corner: number, { x, y }: Point): Omit<TraceStop, 'before'> {
  const { xs, ys, after } = outline
  const [dx, dy] = [xs[after[corner]] - xs[corner], ys[after[corner]] - ys[corner]]
  const along = Math.max(0, Math.min(1, ((x - xs[corner]) * dx + (y - ys[corner]) * dy) / (dx * dx + dy * dy)))
  const [footX, footY] = [xs[corner] + along * dx, ys[corner] + along * dy]
  const share = Math.min(1, (FARTHEST_SHIFT * rules.tolerance) / hypot(x - footX, y - footY))
  return { corner, x: footX + share * (x - footX), y: footY + share * (y - footY) }
}

function tryStops(tracing: Tracing, old: readonly number[], stops: readonly Omit<TraceStop, 'before'>[]): boolean {
  tracing.select([...old, old[0]])
  let last: TraceStop = { ...stops[0], before: undefined }
  for (const { corner, x, y } of [...stops.slice(1), stops[0]]) {
    if (!tracing.isOnMap(x, y) || !tracing.allows(last, corner, x, y)) return false
    last = { corner, x, y, before: last }
  }
  return tracing.replace(last)
}

/** Not finite for parallel lines. */
function meetingOf([a, along]: [Point, Point], [b, other]: [Point, Point]): Point {
  const share = ((b.x - a.x) * other.y - (b.y - a.y) * other.x) / (along.x * other.y - along.y * other.x)
  return { x: a.x + share * along.x, y: a.y + share * along.y }
}

/** The place at which the nearest edge starts. */
function nearestPlace({ outline: { xs, ys, after } }: Tracing, { corners }: Span, { x, y }: Point): number {
  let [nearest, least] = [0, Infinity]
  corners.forEach((corner, place) => {
    const squared = squaredGap(x, y, xs[corner], ys[corner], xs[after[corner]], ys[after[corner]])
    if (squared < least) [nearest, least] = [place, squared]
  })
  return nearest
}
