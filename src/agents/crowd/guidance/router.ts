/** The ways of one kind of body to one goal. */
import type { Point } from '../../../geometry/point.js'
import type { FreeSite } from '../../../search/any-angle/site.js'
import { type FlowField, fieldFor } from '../../../search/fields/flow-field.js'
import { Plan } from '../../../search/plan.js'
import type { Route } from '../../../search/route.js'
import type { Venue } from '../../../search/territory.js'
import { locateGoals } from '../../../search/territory-of.js'
import { venueOf } from '../../../search/venue-of.js'
import { Goal } from '../goal.js'
import { CornerField } from './corner-field.js'
import { type Path, pathOf } from './path.js'
import { PluggedVenue } from './plugged-venue.js'
import type { Traveler } from './traveler.js'

/** Work is counted in corners expanded, not in time, so that a run can be repeated. These are what other things take. */
const WORK_PER_ROUTE = 30
const WORK_PER_CELL = 0.1

export class Router {
  /** All that it has done so far. */
  work = 0
  private readonly spots: Point[]
  private corners: { field: CornerField; venue: PluggedVenue } | undefined = undefined
  private cells: FlowField | undefined = undefined

  constructor(
    private readonly traveler: Traveler,
    private readonly goal: Goal,
  ) {
    this.spots = goal.points.flatMap((point) => traveler.standingAt(point, goal.within) ?? [])
  }

  /** Goes on with the field that many can share, and says whether it is ready. */
  share(mostWork: number): boolean {
    const { world, query, rate } = this.traveler
    if (this.spots.length === 0) return true
    if (rate === undefined) {
      if (this.cells === undefined)
        this.work += WORK_PER_CELL * world.state.floors.reduce((sum, { grid }) => sum + grid.length, 0)
      this.cells ??= fieldFor(world, { ...query, movement: 'diagonal', smooth: true }, this.spots)
      return true
    }
    if (this.corners === undefined) {
      const venue = new PluggedVenue(world.state, query, rate)
      const goals = this.spots
        .map((spot) => venue.add(spot))
        .filter((site): site is FreeSite => site.seat !== undefined)
      this.corners = { field: new CornerField(goals, venue.hops, rate), venue }
    }
    this.work += this.corners.field.advance(mostWork)
    return this.corners.field.isComplete
  }

  pathFrom(from: Point): Path | undefined {
    const path = this.pathToSpots(from)
    if (path !== undefined || this.goal.within === 0) return path
    const { points, expanded } = this.traveler.approach(from, this.goal)
    this.work += expanded
    return new Router(this.traveler, new Goal(points.slice(-1), 0)).pathToSpots(from)
  }

  private pathToSpots(from: Point): Path | undefined {
    const { world, query, rate } = this.traveler
    this.work += WORK_PER_ROUTE
    if (this.spots.length === 0) return undefined
    if (this.corners?.field.isComplete) {
      const site = this.corners.venue.siteAt(from)
      const course = site.seat && this.corners.field.courseFrom(site as FreeSite)
      return course && pathOf(course, true)
    }
    const shared = this.cells?.routeFrom(from)
    const route =
      shared?.status === 'found'
        ? shared
        : this.search(from, rate === undefined ? venueOf(world, query) : new PluggedVenue(world.state, query, rate))
    if (route.status !== 'found') return undefined
    return pathOf(
      rate === undefined ? { ...route, points: [...route.points, this.spots[route.goalIndex]] } : route,
      rate !== undefined,
    )
  }

  private search(from: Point, venue: Venue): Route {
    const route = new Plan(venue, venue.locate(from, 'The agent'), locateGoals(venue, this.spots)).run()
    this.work += route.expanded
    return route
  }
}
