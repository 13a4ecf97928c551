/** The ways of one kind of body to one goal. */
import type { Point } from '../../../geometry/point.js'
import { type FlowField, fieldFor } from '../../../route/fields/flow-field.js'
import { Plan } from '../../../route/plan.js'
import type { NavQuery } from '../../../route/queries/nav-query.js'
import { navQueryOf } from '../../../route/queries/nav-query-of.js'
import { locateGoals } from '../../../route/queries/node-query-of.js'
import type { Route } from '../../../route/route.js'
import type { FreeSite } from '../../../search/mesh/site.js'
import { CrowdGoal } from '../goal.js'
import { CornerField } from './corner-field.js'
import type { CrowdFilter } from './crowd-filter.js'
import { type WaypointPath, waypointPathOf } from './path.js'
import { PluggedMeshQuery } from './plugged-mesh-query.js'

/** Work is counted in corners expanded, not in time, so that a run can be repeated. These are what other things take. */
const WORK_PER_ROUTE = 30
const WORK_PER_CELL = 0.1

export class Router {
  /** All that it has done so far. */
  work = 0
  private readonly spots: Point[]
  private corners: { field: CornerField; nav: PluggedMeshQuery } | undefined = undefined
  private cells: FlowField | undefined = undefined

  constructor(
    private readonly crowdFilter: CrowdFilter,
    private readonly goal: CrowdGoal,
  ) {
    this.spots = goal.points.flatMap((point) => crowdFilter.standingAt(point, goal.within) ?? [])
  }

  /** Goes on with the field that many can share, and says whether it is ready. */
  share(mostWork: number): boolean {
    const { world, query, rate } = this.crowdFilter
    if (this.spots.length === 0) return true
    if (rate === undefined) {
      if (this.cells === undefined)
        this.work += WORK_PER_CELL * world.state.floors.reduce((sum, { grid }) => sum + grid.length, 0)
      this.cells ??= fieldFor(world, { ...query, movement: 'diagonal', smooth: true }, this.spots)
      return true
    }
    if (this.corners === undefined) {
      const nav = new PluggedMeshQuery(world.state, query, rate)
      const goals = this.spots
        .map((spot) => nav.add(spot))
        .filter((site): site is FreeSite => site.location !== undefined)
      this.corners = { field: new CornerField(goals, nav.offMeshLinks, rate), nav }
    }
    this.work += this.corners.field.advance(mostWork)
    return this.corners.field.isComplete
  }

  pathFrom(from: Point): WaypointPath | undefined {
    const path = this.pathToSpots(from)
    if (path !== undefined || this.goal.within === 0) return path
    const { points, expanded } = this.crowdFilter.approach(from, this.goal)
    this.work += expanded
    return new Router(this.crowdFilter, new CrowdGoal(points.slice(-1), 0)).pathToSpots(from)
  }

  private pathToSpots(from: Point): WaypointPath | undefined {
    const { world, query, rate } = this.crowdFilter
    this.work += WORK_PER_ROUTE
    if (this.spots.length === 0) return undefined
    if (this.corners?.field.isComplete) {
      const site = this.corners.nav.siteAt(from)
      const path = site.location && this.corners.field.pathFrom(site as FreeSite)
      return path && waypointPathOf(path, true)
    }
    const shared = this.cells?.routeFrom(from)
    const route =
      shared?.status === 'found'
        ? shared
        : this.search(
            from,
            rate === undefined ? navQueryOf(world, query) : new PluggedMeshQuery(world.state, query, rate),
          )
    if (route.status !== 'found') return undefined
    return waypointPathOf(
      rate === undefined ? { ...route, points: [...route.points, this.spots[route.goalIndex]] } : route,
      rate !== undefined,
    )
  }

  private search(from: Point, nav: NavQuery): Route {
    const route = new Plan(nav, nav.locate(from, 'The agent'), locateGoals(nav, this.spots)).run()
    this.work += route.expanded
    return route
  }
}
