import type { MeshLocation } from '../../../geometry/mesh/locator.js'
import type { Point } from '../../../geometry/point.js'
import type { WallIndex } from '../../../geometry/wall-index.js'
import { barredLinksOf, speciesFilterOf } from '../../../mind/abilities.js'
import type { Species } from '../../../mind/species.js'
import { navMeshOf } from '../../../nav/mesh/nav-mesh.js'
import { nearestSpots } from '../../../nav/mesh/nearest-spots.js'
import { filterOf, type QueryFilter } from '../../../nav/query-filter.js'
import { type FloorWalls, wallsOf } from '../../../nav/walls/floor-walls.js'
import { lineOfSight } from '../../../nav/walls/line-of-sight.js'
import { type Query, readQuery, TRAVEL_OPTIONS } from '../../../route/options.js'
import { Plan } from '../../../route/plan.js'
import { navQueryOf, soleCostOf } from '../../../route/queries/nav-query-of.js'
import { locateGoals } from '../../../route/queries/node-query-of.js'
import type { Route } from '../../../route/route.js'
import type { Floor } from '../../../world/floor.js'
import type { World } from '../../../world/world.js'
import type { CrowdGoal } from '../goal.js'
import { pluggedNavMesh } from './plugged-mesh-query.js'

/** In radii: a body that cannot stand on a free goal has arrived when it is as near as it gets, and no farther than this. */
const GOAL_REACH = 3
/** In radii: how far from a wall a body is set down, so that rounding does not leave it inside. */
const SET_DOWN = 1 + 1e-9

/** A world, as it is now, for all bodies of one radius and species. */
export class CrowdFilter {
  readonly query: Query
  readonly filter: QueryFilter
  /** By terrain id: how many times slower a species is there. The crowd's `costs` only choose the way. */
  readonly slowness: Float64Array
  /** The cost of all ground, unless it varies or the world must be crossed cell by cell. */
  readonly rate: number | undefined

  constructor(
    readonly world: World,
    readonly radius: number,
    species: Species | undefined,
    ofCrowd: Query['costChanges'],
  ) {
    const base = species
      ? speciesFilterOf(world, species).query
      : readQuery({ movement: 'any-angle' }, TRAVEL_OPTIONS, 'A Crowd')
    // No cost opens a terrain to a species that cannot enter it.
    const costChanges = [...base.costChanges, ...ofCrowd, ...base.costChanges.filter(([, cost]) => cost === Infinity)]
    this.query = { ...base, radius, costChanges, barredLinks: species && barredLinksOf(world, species) }
    this.slowness = filterOf(world.state, base).costs
    this.filter = filterOf(world.state, this.query)
    this.rate = world.state.keepsToCells ? undefined : soleCostOf(world.state, this.query)
  }

  wallsOn(floor: Floor): FloorWalls {
    return wallsOf(floor, this.filter)
  }

  /** The walls, with the gaps plugged that are too narrow for it. */
  barriersOn(floor: Floor): WallIndex {
    return pluggedNavMesh(floor, navMeshOf(this.wallsOn(floor)), this.radius).walls.index
  }

  /** The point itself if the body fits there, else the nearest spot where it does, if there is any. */
  footingNear(point: Point): Point | undefined {
    if (this.fits(point)) return point
    const { index } = this.wallsOn(this.world.state.floorOf(point))
    // A body that only leans on a wall stays on its own side of it.
    const inSight = index.isFree(point.x, point.y) ? this.spotNear(point, GOAL_REACH * this.radius, true) : undefined
    return inSight ?? this.spotNear(point, Infinity, false)
  }

  /** Where a body stands that has come to a goal, if it can come near enough. */
  standingAt(goal: Point, within: number): Point | undefined {
    if (this.fits(goal)) return goal
    const floor = this.world.state.floorOf(goal)
    if (this.wallsOn(floor).index.isFree(goal.x, goal.y))
      return this.spotNear(goal, Math.max(within, GOAL_REACH * this.radius), true)
    const spot = floor.contains(goal) ? this.spotNear(goal, within, false) : undefined
    return spot && lineOfSight(this.world, spot, goal) ? spot : undefined
  }

  /** The route to any spot that is `within` reach, for when the nearest cannot be reached, as behind a wall that holds the goal. */
  approach(from: Point, { points, within }: CrowdGoal): Route {
    const nav = navQueryOf(this.world, { ...this.query, within })
    return new Plan(nav, nav.locate(this.footingNear(from) ?? from, 'The agent'), locateGoals(nav, points)).run()
  }

  private fits(point: Point): boolean {
    const { index } = this.wallsOn(this.world.state.floorOf(point))
    const { x, y } = point
    return index.isClear(x, y, x, y, this.radius - index.tolerance) && index.isFree(x, y)
  }

  private spotNear(point: Point, limit: number, mustSee: boolean): Point | undefined {
    const floor = this.world.state.floorOf(point)
    const walls = this.wallsOn(floor)
    const navMesh = navMeshOf(walls)
    const accepts = ({ x, y }: MeshLocation): boolean => !mustSee || walls.index.sees(x, y, point.x, point.y)
    const among = (radius: number): MeshLocation | undefined =>
      nearestSpots(navMesh, navMesh.discMeshFor(radius), point, { limit, accepts }).locations[0]
    const location = among(SET_DOWN * this.radius) ?? among(this.radius)
    return location && floor.labeled<Point>({ x: location.x, y: location.y })
  }
}

/** How many radii get routes of their own. Others share those of the next larger size, a fifth apart. */
const MOST_EXACT_RADII = 6
const SIZES_PER_DOUBLING = 4

/** The travelers of one crowd, until the world is edited. */
export class Travelers {
  private readonly bySpecies = new Map<Species | undefined, Map<number, CrowdFilter>>()
  private readonly exactRadii = new Set<number>()

  constructor(
    private readonly world: World,
    private readonly costChanges: Query['costChanges'],
  ) {}

  exact(radius: number, species: Species | undefined): CrowdFilter {
    const byRadius = this.bySpecies.get(species) ?? new Map<number, CrowdFilter>()
    this.bySpecies.set(species, byRadius)
    const crowdFilter = byRadius.get(radius) ?? new CrowdFilter(this.world, radius, species, this.costChanges)
    byRadius.set(radius, crowdFilter)
    return crowdFilter
  }

  /** The traveler whose routes a body takes. */
  shared(radius: number, species: Species | undefined): CrowdFilter {
    if (this.exactRadii.size < MOST_EXACT_RADII) this.exactRadii.add(radius)
    const size = 2 ** (Math.ceil(SIZES_PER_DOUBLING * Math.log2(radius)) / SIZES_PER_DOUBLING)
    return this.exact(this.exactRadii.has(radius) ? radius : size, species)
  }
}
