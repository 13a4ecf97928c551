/**
 * Turns a query into searches, and their outcome into a `Route`.
 *
 * A plan yields each search that it needs and is sent back how that search ended, so the same code serves a caller
 * that runs searches to their end and one that runs them a step at a time.
 */
import { distanceBetween, roundingAt } from '../geometry/point.js'
import type { Search, SearchState } from '../search/core/search.js'
import { type Explanation, explainBudget, explainEnd, explainGoal, explainGoals, missingRoute } from './explain.js'
import type { End, NavQuery } from './queries/nav-query.js'
import type { FoundRoute, MissingRoute, Route } from './route.js'
import { Targets } from './targets.js'

/** A search that comes back as `'running'` has used up the budget. */
export type PlanSteps = Generator<Search, Route, SearchState>

/** Scores closer than this share of themselves differ only by rounding. */
const TIE = 1e-10

export class Plan {
  /** By the searches that have ended. */
  expanded = 0
  private startMoved = false

  constructor(
    protected readonly nav: NavQuery,
    protected readonly from: End,
    private readonly goals: readonly End[],
  ) {}

  /** How many nodes the search that was last yielded may expand. */
  get budgetLeft(): number {
    return this.nav.query.budget - this.expanded
  }

  run(): Route {
    const steps = this.steps()
    let step = steps.next()
    while (!step.done) step = steps.next(step.value.advance(this.budgetLeft))
    return step.value
  }

  steps(): PlanSteps {
    const start = this.from.node
    return start >= 0 && this.nav.fits(start) ? this.stepsFrom(start) : this.#stepsFromMovedStart()
  }

  *#stepsFromMovedStart(): PlanSteps {
    const { nav, from } = this
    let best: Route | undefined
    // Spots that tie for nearest may lie on different sides of a wall, so each is tried.
    for (const start of nav.query.closest ? nav.nearest(from.point, Infinity).nodes : []) {
      this.startMoved = true
      const route = yield* this.stepsFrom(start)
      if (route.status === 'over-budget') return route
      if (best === undefined || this.#isBetter(route, best)) best = route
    }
    return best === undefined ? this.missing(explainEnd(nav, 'start', from)) : { ...best, expanded: this.expanded }
  }

  protected *stepsFrom(start: number): PlanSteps {
    const { nav, from, goals } = this
    let targets = Targets.reaching(nav, start, goals)
    for (let isPartial = false; ; isPartial = true) {
      if (!targets.isEmpty) {
        const search = nav.search(start, targets.nodes, targets.zones)
        const state = yield search
        if (state === 'found') {
          const route = this.routeOf(search, targets)
          return isPartial
            ? { ...route, status: 'partial', ...explainGoal(nav, from, start, goals[route.goalIndex]) }
            : route
        }
        // A search that the components could have spared does not count, or the answer would depend on earlier ones.
        const mayBeNeedless = !isPartial && nav.settle !== undefined
        if (mayBeNeedless) nav.settle?.()
        const wasNeedless = mayBeNeedless && Targets.reaching(nav, start, goals).isEmpty
        if (!wasNeedless) this.expanded += search.expanded
        search.release()
        if (state === 'running' && !wasNeedless) return this.missing(explainBudget(nav.query, from, goals))
      }
      if (!nav.query.closest || isPartial || goals.length === 0)
        return this.missing(explainGoals(nav, from, start, goals))
      targets = Targets.nearest(nav, start, goals)
    }
  }

  protected routeOf(search: Search, targets: Targets): FoundRoute {
    const nodePath = search.nodePath()
    const goalIndex = targets.goalIndexOf(nodePath.items[nodePath.length - 1])
    const { points, legs, length, cost, nodes } = this.nav.pathOf(nodePath, search)
    this.expanded += search.expanded
    search.release()
    const { startMoved, expanded } = this
    const route: FoundRoute = { status: 'found', points, legs, length, cost, goalIndex, startMoved, expanded }
    if (nodes !== undefined) route.nodes = nodes
    return route
  }

  protected missing(explanation: Explanation): MissingRoute {
    return missingRoute(explanation, this.expanded, this.startMoved)
  }

  /** A route that arrives beats one that does not; then the one that ends nearer, the cheaper, and the straighter. */
  #isBetter(route: Route, other: Route): boolean {
    if (route.cost === null || other.cost === null) return route.cost !== null
    const [scores, otherScores] = [route, other].map(({ status, points, goalIndex, cost }) => [
      status === 'found' ? -1 : distanceBetween(points[points.length - 1], this.goals[goalIndex].point),
      cost,
      points.length,
    ])
    const rounding = roundingAt(this.from.point)
    const first = scores.findIndex((score, at) => Math.abs(score - otherScores[at]) > TIE * Math.abs(score) + rounding)
    return first >= 0 && scores[first] < otherScores[first]
  }
}
