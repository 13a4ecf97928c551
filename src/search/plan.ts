/**
 * Turns a query into searches, and their outcome into a `Route`.
 *
 * A plan yields each search that it needs and is sent back how that search ended, so the same code serves a caller
 * that runs searches to their end and one that runs them a step at a time.
 */
import { distanceBetween, type Point } from '../geometry/point.js'
import { type Explanation, explainBudget, explainEnd, explainGoal, explainGoals } from './explain.js'
import type { MissingRoute, Route } from './route.js'
import type { Search, SearchState } from './search.js'
import { Targets } from './targets.js'
import type { Territory } from './territory.js'

export type Plan = Generator<Search, Route, SearchState>

/** A search that comes back as `'running'` has used up the budget. */
export function planRoute(territory: Territory, from: Point, goals: readonly Point[]): Plan {
  const start = territory.nodeAt(from)
  return start >= 0 && territory.fits(start)
    ? planFrom(territory, from, start, goals)
    : planMovedStart(territory, from, goals)
}

function* planMovedStart(territory: Territory, from: Point, goals: readonly Point[]): Plan {
  const starts = territory.query.closest ? territory.nearest(from, Infinity, (node) => territory.fits(node)).nodes : []
  let best: Route | undefined
  let expanded = 0
  // Spots that tie for nearest may lie on different sides of a wall, so each is tried.
  for (const start of starts) {
    const route = yield* planFrom(territory, from, start, goals)
    expanded += route.expanded
    if (best === undefined || route.status === 'over-budget' || isBetter(route, best, goals)) best = route
    if (route.status === 'over-budget') break
  }
  if (best === undefined) return missing(explainEnd(territory, 'start', from), 0)
  return { ...best, startMoved: true, expanded }
}

function* planFrom(territory: Territory, from: Point, start: number, goals: readonly Point[]): Plan {
  const { query } = territory
  // Which goals a search aims at can sway its choice among equal routes, and that must not depend on earlier queries.
  if (goals.length > 1 || query.within > 0) territory.settleRegions()
  let targets = Targets.reaching(territory, start, goals)
  let isPartial = false
  let expanded = 0
  for (;;) {
    if (!targets.isEmpty) {
      const search = territory.search(start, targets.nodes, targets.zones)
      const state = yield search
      expanded += search.expanded
      const route = state === 'found' ? routeOf(territory, search, targets, expanded) : undefined
      search.release()
      if (route !== undefined) {
        return isPartial
          ? { ...route, status: 'partial', ...explainGoal(territory, from, start, goals[route.goalIndex]) }
          : route
      }
      const isCutOff = territory.settleRegions() && Targets.reaching(territory, start, goals).isEmpty
      if (state === 'running' && !isCutOff) return missing(explainBudget(query, from, goals), expanded)
    }
    if (!query.closest || isPartial || goals.length === 0)
      return missing(explainGoals(territory, from, start, goals), expanded)
    territory.settleRegions()
    const region = territory.regionOf(start)
    targets = Targets.nearest(territory, goals, (node) => territory.regionOf(node) === region)
    isPartial = true
  }
}

function routeOf(
  territory: Territory,
  search: Search,
  targets: Targets,
  expanded: number,
): Route & { status: 'found' } {
  const path = search.path()
  const goalIndex = targets.goalIndexOf(path.items[path.length - 1])
  const { points, legs, length, cost } = territory.courseOf(path)
  return { status: 'found', points, legs, length, cost, goalIndex, startMoved: false, expanded }
}

function missing({ reason, message }: Explanation, expanded: number): MissingRoute {
  const status = reason === 'over-budget' ? reason : 'unreachable'
  return {
    status,
    points: [],
    legs: [],
    length: null,
    cost: null,
    goalIndex: null,
    startMoved: false,
    expanded,
    reason,
    message,
  }
}

/** A route that arrives beats one that does not; then the one that ends nearer to its goal; then the cheaper. */
function isBetter(route: Route, other: Route, goals: readonly Point[]): boolean {
  if (route.cost === null || other.cost === null) return route.cost !== null
  const [gap, otherGap] = [route, other].map(({ status, points, goalIndex }) =>
    status === 'found' ? -1 : distanceBetween(points[points.length - 1], goals[goalIndex]),
  )
  return gap === otherGap ? route.cost < other.cost : gap < otherGap
}
