/**
 * Ways for the filters to judge where the districts show none, as through a gap barely wider than the body: the exact best
 * route, and the exact routes that are left when the ground of its worst districts is shut.
 */
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Route } from '../../route/route.js'
import { type Atlas, District } from '../districts.js'
import type { Area } from '../layout/areas/area.js'
import { areasOnRoute } from '../line-in-areas.js'
import { inOneStep, type Thought } from '../work.js'
import { angleBetween } from './forks.js'
import type { PerceivedCosts } from './perceived-costs.js'
import type { FoundWay, WayFinder, WayStage, Weighing } from './task.js'

/** An area is worth a way round if it seems this much worse than those at the ends. */
const DISLIKE = 1.25
/** For ways round areas that it need not keep out of. Each is a search of the whole trip. */
const MOST_SEARCHES = 12

/** How a body finds its exact routes for one trip. */
export interface ExactSearch {
  /** The best route that keeps out of the cells under some points. */
  without(blocked: Point[]): Thought<Route>
  /** Where a route takes the body, if its points do not tell. */
  lineOf?(route: Route): Pick<Route, 'points' | 'legs'>
}

/** `undefined` if the best route passes no area at all. */
export function* exactWayFinder(
  best: Route,
  goals: readonly Point[],
  perceived: PerceivedCosts,
  search: ExactSearch,
): Thought<WayFinder | undefined> {
  const { atlas } = perceived
  const first = yield* foundWayOf(best, atlas, search)
  if (first.stages.length === 0) return undefined
  const goalAreas = yield* inOneStep(() => goals.flatMap((goal) => atlas.layout.areaAt(goal) ?? []))
  const ends = [first.stages[0].area, first.stages[first.stages.length - 1].area]
  function* find({ rateOf, isStrict }: Weighing): Thought<FoundWay[]> {
    const dislikeOf = (area: Area): number => rateOf(area) / area.cost
    // With several goals, it can keep out of the one to which the best route leads.
    const most = yield* inOneStep(() => DISLIKE * Math.max(...(goals.length > 1 ? [ends[0]] : ends).map(dislikeOf)))
    const isWorse = (area: Area): boolean => !tried.has(area) && dislikeOf(area) > most
    const ways = [first]
    const tried = new Set<Area>()
    let shut: Area[] = []
    for (let searches = isStrict ? MOST_SEARCHES : 1; searches > 0; ) {
      const worse = yield* inOneStep(() => ways[ways.length - 1].stages.map(({ area }) => area).filter(isWorse))
      if (worse.length === 0) break
      // However many districts it must keep out of, it seeks a way round each.
      if (!isStrict || perceived.reasonToAvoid(worse[0]) === undefined) searches--
      // One at a time tells those that no way can miss from the others.
      const more = isStrict
        ? yield* inOneStep(() => District.areasOf(atlas.districtOf(worse[0])).filter(isWorse))
        : worse
      for (const area of more) tried.add(area)
      const route = yield* search.without(yield* inOneStep(() => [...shut, ...more].flatMap(pointsOf)))
      const way = route.status === 'found' ? yield* foundWayOf(route, atlas, search) : undefined
      if (way === undefined || way.stages.length === 0) continue
      shut = [...shut, ...more]
      ways.push(way)
    }
    return ways
  }
  return { start: { point: best.points[0], area: ends[0] }, goalAreas: goals.length > 1 ? goalAreas : [ends[1]], find }
}

function pointsOf({ pieces }: Area): Point[] {
  return pieces.flatMap(({ radar, nodes }) => nodes.map((node) => radar.pointOf(node)))
}

function* foundWayOf(route: Route, atlas: Atlas, search: ExactSearch): Thought<FoundWay> {
  const { goalIndex } = route
  const { points, legs } = search.lineOf?.(route) ?? route
  const entries = yield* areasOnRoute({ points, legs }, atlas.layout)
  const [start, end] = [points[0], points[points.length - 1]]
  const linkEnds = new Set(legs.flatMap(({ end, link }) => (link === undefined ? [] : [end])))
  const stepTo = (at: number, point: Point): number => (linkEnds.has(at) ? 0 : distanceBetween(points[at - 1], point))
  let [reached, walked, before] = [1, 0, 0]
  const stages = entries.map(({ area }, at): WayStage => {
    const { position, pointIndex } = entries[at + 1] ?? { position: end, pointIndex: points.length - 1 }
    for (; reached < pointIndex; reached++) walked += stepTo(reached, points[reached])
    const length = walked + (pointIndex > 0 ? stepTo(pointIndex, position) : 0) - before
    before += length
    return { area, point: position, length, goal: at === entries.length - 1 ? (goalIndex as number) : undefined }
  })
  return { stages, bearing: angleBetween(start, stages[0]?.point ?? end, end), strays: false, route }
}
