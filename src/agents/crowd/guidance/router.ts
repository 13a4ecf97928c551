/** The ways of one kind of body to one goal, until the world is edited. */
import { IntList } from '../../../base/arrays.js'
import { finished, WORK_PER_MICROSECOND, type Work } from '../../../base/work.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { between } from '../../../geometry/vectors.js'
import { seesOnFloor } from '../../../nav/walls/line-of-sight.js'
import { hasSeeThroughNear } from '../../../nav/walls/see-through.js'
import type { Query } from '../../../route/options.js'
import { GridQuery } from '../../../route/queries/grid-query.js'
import { type MeshQuery, workOf } from '../../../route/queries/mesh-query.js'
import { meshQueryOf } from '../../../route/queries/nav-query-of.js'
import { NODES_PER_SLICE, routeInSlices, WORK_PER_NODE } from '../../../route/route-in-slices.js'
import type { Path } from '../../../search/core/search.js'
import { GridField } from '../../../search/grid/grid-field.js'
import { MeshField } from '../../../search/mesh/mesh-field.js'
import { Goal } from '../../goal.js'
import type { CrowdFooting } from '../footing.js'
import { type WaypointPath, waypointPathOf } from './path.js'

const WORK_PER_ROUTE = 30 * WORK_PER_MICROSECOND
const WORK_PER_SPOT = 2 * WORK_PER_MICROSECOND
/** For a cell of a field, and for one along a way that is straightened. */
const WORK_PER_CELL = 0.1 * WORK_PER_MICROSECOND
const WORK_PER_STEP = 3 * WORK_PER_MICROSECOND
/** How many cells of a field are expanded between two looks at the budget. */
const CELLS_PER_SLICE = 1024
/** In radii: how far into its range a way to a bank leads, so that the body does not stop just short of it. */
const INTO_RANGE = 0.05

export class Router {
  /** Whether a spot in range may lie across see-through terrain, far from any way to the goal itself. */
  private readonly looksAcross: boolean
  private readonly query: Query
  /** For each of the goal's points so far: where a body stands that has come to it. */
  private readonly spots: (Point | undefined)[] = []
  private corners: { field: MeshField; nav: MeshQuery } | undefined = undefined
  /** A search that was begun ahead of its time, and its path once it has ended. */
  private ahead: { from: Point; work: Work<WaypointPath | undefined> | undefined; path?: WaypointPath } | undefined =
    undefined
  private cells: { field: GridField; nav: GridQuery; goals: number[] } | undefined = undefined

  /** If it `isShared`, it spreads a field from the goal instead of searching from each start. */
  constructor(
    readonly footing: CrowdFooting,
    readonly goal: Goal,
    readonly isShared: boolean,
    private readonly barred: readonly number[] = [],
  ) {
    const { query, filter, world } = footing.crowdFilter
    this.looksAcross =
      goal.within > 0 &&
      goal.points.some((point) => hasSeeThroughNear(world.state.floorOf(point), filter, point, goal.within))
    const barredLinks = barred.length > 0 ? [...(query.barredLinks ?? []), ...barred] : query.barredLinks
    this.query = { ...query, barredLinks, radius: footing.radius, isByCorners: true, isUnprepared: true }
  }

  pathFrom(from: Point): WaypointPath | undefined {
    const path = this.workAhead(from, Infinity)
    this.ahead = undefined
    return path
  }

  /** Does about so much of the work of `pathFrom` for that very point, and gives the path if it is known by then. */
  workAhead(from: Point, limit: number): WaypointPath | undefined {
    if (this.ahead?.from !== from) {
      this.dropWork()
      this.ahead = { from, work: this.search(from) }
    }
    const { ahead } = this
    for (let left = limit; left > 0 && ahead.work !== undefined; ) {
      const slice = ahead.work.next()
      if (slice.done) Object.assign(ahead, { work: undefined, path: slice.value })
      else left -= slice.value
    }
    return ahead.path
  }

  dropWork(): void {
    this.ahead?.work?.return(undefined)
    this.ahead = undefined
  }

  /** Where a mind may head for. The spot nearest to a goal in a wall may lie on the wall's far side. */
  endsFrom(from: Point): Point[] {
    const { goal } = this
    const spots = finished(this.findSpots())
    const isAside = this.looksAcross || (goal.within > 0 && !goal.points.every((point) => spots.includes(point)))
    const other = isAside ? finished(this.approach(from)) : undefined
    return other === undefined ? spots : [...spots, other]
  }

  private *search(from: Point): Work<WaypointPath | undefined> {
    const spots = yield* this.findSpots()
    const path = spots.length > 0 && !this.looksAcross ? yield* this.pathTo(spots, from) : undefined
    if (path !== undefined || this.goal.within === 0) return path
    const end = yield* this.approach(from)
    return end && (yield* new Router(this.footing, new Goal([end], 0), false, this.barred).search(from))
  }

  /** Where a body may stand that has come to the goal. */
  private *findSpots(): Work<Point[]> {
    const { spots, footing, goal } = this
    while (spots.length < goal.points.length) {
      spots.push(footing.atGoal(goal.points[spots.length], goal.within))
      yield WORK_PER_SPOT
    }
    return spots.filter((spot) => spot !== undefined)
  }

  /** Any spot that is `within` reach, for when the nearest cannot be reached, as behind a wall that holds the goal. */
  private *approach(from: Point): Work<Point | undefined> {
    const { footing, goal } = this
    const nav = meshQueryOf(footing.crowdFilter.world.state, { ...this.query, within: goal.within })
    const { points, goalIndex } = yield* routeInSlices(nav, footing.near(from) ?? from, goal.points)
    const [before, end] = [points.at(-2), points.at(-1)]
    if (!this.looksAcross || !before || !end || before.floor !== end.floor) return end
    const past = footing.beside({
      ...end,
      ...between(before, end, 1 + (INTO_RANGE * footing.radius) / distanceBetween(before, end)),
    })
    const target = goal.points[goalIndex as number]
    const isInRange = past && distanceBetween(past, target) <= goal.within
    return isInRange && seesOnFloor(nav.state.floorOf(end), target, past) ? past : end
  }

  private *pathTo(spots: readonly Point[], start: Point): Work<WaypointPath | undefined> {
    const { crowdFilter } = this.footing
    // A body may lean on a wall, and one that takes the routes of a larger size may be nearer to it than they allow.
    const from = this.footing.near(start) ?? start
    yield WORK_PER_ROUTE
    if (this.isShared) {
      const path = yield* this.pathByCorners(spots, from)
      if (path === undefined) return undefined
      if (this.corners?.nav.isExact(path)) return waypointPathOf(path, true, crowdFilter)
      const byCells = yield* this.pathByCells(spots, from)
      if (byCells !== undefined) return byCells
    }
    const nav = meshQueryOf(crowdFilter.world.state, this.query)
    const route = yield* routeInSlices(nav, from, spots)
    return route.status === 'found' ? waypointPathOf(route, !nav.wentByCells, crowdFilter) : undefined
  }

  /** The shortest, from a field over the corners, which is spread only as far as the start. */
  private *pathByCorners(spots: readonly Point[], from: Point): Work<Path | undefined> {
    if (this.corners === undefined) {
      const nav = meshQueryOf(this.footing.crowdFilter.world.state, this.query)
      const before = workOf(nav)
      const goals = spots.flatMap((spot) => nav.standingAt(spot) ?? [])
      this.corners = { field: new MeshField(goals, nav.optionsFor(goals[0])), nav }
      yield workOf(nav) - before
    }
    const { field, nav } = this.corners
    const site = nav.standingAt(from)
    if (site === undefined) return undefined
    const way = field.wayFrom(site)
    for (;;) {
      const before = workOf(nav) + WORK_PER_NODE * field.expanded
      const isKnown = way.advance(field.expanded + NODES_PER_SLICE)
      yield workOf(nav) + WORK_PER_NODE * field.expanded - before
      if (isKnown) return way.path()
    }
  }

  /** From a field over the cells, which is spread only as far as the start. */
  private *pathByCells(spots: readonly Point[], from: Point): Work<WaypointPath | undefined> {
    if (this.cells === undefined) {
      const nav = new GridQuery(this.footing.crowdFilter.world.state, {
        ...this.query,
        movement: 'diagonal',
        smooth: true,
      })
      const goals = spots.map((spot) => nav.graph.nodeAt(spot))
      const field = new GridField(nav.graph, { direction: 'backward', isPaged: true })
      this.cells = { field: field.start(goals.filter((node) => node >= 0)), nav, goals }
    }
    const { field, nav, goals } = this.cells
    const start = nav.graph.nodeAt(from)
    if (start < 0 || !nav.fits(start)) return undefined
    while (!field.isSettled(start) && !field.advance(field.expanded + CELLS_PER_SLICE))
      yield WORK_PER_CELL * CELLS_PER_SLICE
    if (!field.isSettled(start)) return undefined
    const nodes = new IntList()
    for (let node = start; node >= 0; node = field.parentOf(node)) nodes.push(node)
    const { points, legs } = nav.pathOf(nodes)
    yield WORK_PER_STEP * nodes.length
    return waypointPathOf(
      { points: [...points, spots[goals.indexOf(nodes.items[nodes.length - 1])]], legs },
      false,
      this.footing.crowdFilter,
    )
  }
}
