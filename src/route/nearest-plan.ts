import type { Zone } from '../search/core/search.js'
import { explainBudget, explainTest } from './explain.js'
import { Plan, type PlanSteps } from './plan.js'
import type { End, NavQuery } from './queries/nav-query.js'
import { Targets } from './targets.js'

/** A plan whose goals are whatever passes a test. */
export class NearestPlan extends Plan {
  constructor(
    nav: NavQuery,
    from: End,
    private readonly passing: Zone,
  ) {
    super(nav, from, [])
  }

  protected override *stepsFrom(start: number): PlanSteps {
    const { nav, from, passing } = this
    const targets = new Targets()
    targets.addZone(nav, passing, 0)
    const search = nav.search(start, targets.nodes, targets.zones)
    const state = yield search
    if (state === 'found') return this.routeOf(search, targets)
    this.expanded += search.expanded
    search.release()
    return this.missing(state === 'running' ? explainBudget(nav.query, from, []) : explainTest(from))
  }
}
