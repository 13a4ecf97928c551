/** A route for those who plan on a budget. */
import { WORK_PER_MICROSECOND, type Work } from '../base/work.js'
import type { Point } from '../geometry/point.js'
import type { SearchState } from '../search/core/search.js'
import { Plan } from './plan.js'
import { MeshQuery, workOf } from './queries/mesh-query.js'
import type { NavQuery } from './queries/nav-query.js'
import { locateGoals } from './queries/node-query-of.js'
import type { Route } from './route.js'

/** Beside what the mesh counts itself. */
export const WORK_PER_NODE = WORK_PER_MICROSECOND
/** How many nodes are expanded between two looks at the budget. */
export const NODES_PER_SLICE = 4

export function* routeInSlices(nav: NavQuery, from: Point, goals: readonly Point[]): Work<Route> {
  const meshWork = (): number => (nav instanceof MeshQuery ? workOf(nav) : 0)
  let before = meshWork()
  const steps = new Plan(nav, nav.locate(from, 'The start'), locateGoals(nav, goals)).steps()
  for (let step = steps.next(); ; ) {
    if (step.done) return step.value
    const search = step.value
    let state: SearchState = 'running'
    let isDropped = true
    try {
      while (state === 'running') {
        const { expanded } = search
        state = search.advance(expanded + NODES_PER_SLICE)
        yield WORK_PER_NODE * (search.expanded - expanded) + Math.max(0, meshWork() - before)
        before = meshWork()
      }
      isDropped = false
    } finally {
      if (isDropped) search.release()
    }
    step = steps.next(state)
  }
}
