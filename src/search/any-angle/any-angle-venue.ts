import type { IntList } from '../../base/arrays.js'
import type { Seat } from '../../geometry/mesh/locator.js'
import type { Point, Where } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import type { Prices } from '../prices.js'
import { describeExtent } from '../spaces/floor-space.js'
import { isBarred, linkCostsOf, pricesOn } from '../spaces/query-costs.js'
import { type Course, type End, endOf, type Nearest, type Venue, type Zone } from '../territory.js'
import { wallsOf } from '../walls/floor-walls.js'
import { Destinations } from './destinations.js'
import { nearestSpots } from './nearest-spots.js'
import { Neighborhood } from './neighborhood.js'
import { type Plane, planeOf } from './plane.js'
import type { CourseSearch, FreeSite, Hop, Level, Manner, Reporter, Site, Sites } from './site.js'
import { TangentSearch } from './tangent-search.js'
import { TautSearch } from './taut-search.js'

/** Flat floors and their links as an any-angle query sees them. Its nodes are the points that the query comes to name. */
export class AnyAngleVenue implements Venue, Sites {
  protected readonly prices: Prices
  private readonly levels: Level[] = []
  private readonly sites: Site[] = []
  private madeHops: Hop[] | undefined = undefined
  /** The regions that the last start asked about can reach. */
  private reach: { start: number; regions: Map<Level, Set<number>> } | undefined = undefined

  /** `rate` is the cost of each world unit walked. Venues that share their `points` share their nodes. */
  constructor(
    protected readonly state: WorldState,
    readonly query: Query,
    protected readonly rate: number,
    private readonly points: Point[] = [],
  ) {
    this.prices = pricesOn(state, query)
  }

  add(point: Point): Site {
    return this.at(this.points.push(point) - 1)
  }

  at(node: number): Site {
    this.sites[node] ??= this.siteAt(this.points[node], node)
    return this.sites[node]
  }

  /** Without a node, the venue does not keep it. */
  siteAt(point: Point, node = -1): Site {
    const level = this.levelOf(this.state.floorOf(point))
    return { node, point, level, seat: level.plane.locator.seatAt(point.x, point.y) }
  }

  locate(where: unknown, name: string): End {
    const { node, point, seat, level } = this.add(this.state.locate(where as Where, name))
    return endOf(where, point, seat !== undefined || level.floor.contains(point) ? node : -1)
  }

  positionOf(node: number): Point {
    return { ...this.points[node] }
  }

  fits(node: number): boolean {
    const { seat, level } = this.at(node)
    return seat !== undefined && level.room.fits(seat)
  }

  mayReach(start: number, node: number): boolean {
    if (!this.fits(node)) return false
    const { level, seat } = this.at(node) as FreeSite
    return this.reaches(start, level, seat)
  }

  settleRegions(): boolean {
    return false
  }

  /** `mayReach` is always exact here. */
  explore(): void {}

  /** Looks on the point's own floor. Only if nothing there is accepted do the other floors count. */
  nearest(point: Point, limit: number, start?: number): Nearest {
    const own = this.state.floorOf(point)
    const among = (floors: readonly Floor[], within: number): Nearest => {
      const found = floors.map((floor) => {
        const level = this.levelOf(floor)
        const accepts = (seat: Seat): boolean => start === undefined || this.reaches(start, level, seat)
        return { floor, ...nearestSpots(level.plane, level.room, point, { limit: within, accepts }) }
      })
      const distance = Math.min(...found.map((spots) => spots.distance))
      const nodes = found.flatMap(({ floor, seats, distance: own }) =>
        own > distance ? [] : seats.map(({ x, y }) => this.add(floor.labeled<Point>({ x, y })).node),
      )
      return { nodes, distance }
    }
    if (start !== undefined && !this.regionsFrom(start).has(this.levelOf(own)))
      return among(
        [...this.regionsFrom(start).keys()].map(({ floor }) => floor),
        limit,
      )
    const nearest = among([own], limit)
    return nearest.nodes.length > 0 || limit < Infinity ? nearest : among(this.state.floors, limit)
  }

  zoneAround(goal: End, distance: number, start: number): Zone {
    return new Neighborhood(this.at(goal.node), distance, this.at(start), this)
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): CourseSearch {
    return this.searchShortest(start, goals, zones as readonly Neighborhood[], this.reporter())
  }

  courseOf(_: IntList, search: CourseSearch): Course {
    return search.course()
  }

  allLevels(): Level[] {
    return this.state.floors.map((floor) => this.levelOf(floor))
  }

  /** Whether a route to a point on this level runs from corner to corner, and needs no tangents. */
  isTautOn({ room }: Level): boolean {
    return room.radius === 0 && this.hops.length === 0
  }

  get wallRule(): string | undefined {
    return this.state.wallRule
  }

  get hasLinks(): boolean {
    return this.state.links.byId.size > 0
  }

  describeExtent(point: Point): string {
    return describeExtent(this.state.floorOf(point))
  }

  blockingTerrainAt(node: number): string | undefined {
    const { seat, level, point } = this.at(node)
    if (seat !== undefined) return undefined
    const id = level.floor.terrainAt(point)
    return this.prices.blocked[id] ? level.floor.terrains.names[id] : 'wall'
  }

  withoutBody(): Venue | undefined {
    const { query } = this
    return query.radius === 0 ? undefined : new AnyAngleVenue(this.state, { ...query, radius: 0 }, 1, this.points)
  }

  wouldFitAnyAngle(): boolean {
    return false
  }

  protected searchShortest(
    start: number,
    goals: readonly number[],
    zones: readonly Neighborhood[],
    report: Reporter | undefined,
  ): CourseSearch {
    const { rate, hops } = this
    const from = this.at(start) as FreeSite
    const ends = goals.filter((goal) => this.mayReach(start, goal)).map((goal) => this.at(goal) as FreeSite)
    const manner: Manner = { rate, isAimed: this.query.algorithm !== 'dijkstra', report }
    return this.isTautOn(from.level) && zones.length === 0
      ? new TautSearch(from, ends, manner)
      : new TangentSearch(from, new Destinations(ends, zones, hops, rate), manner)
  }

  /** Gives the stops of one search nodes, by which the watcher knows them. */
  protected reporter(): Reporter | undefined {
    const { watcher } = this.query
    if (watcher === undefined) return undefined
    const nodes = new Map<number, number>()
    return (type, key, parentKey, point, cost) => {
      if (!nodes.has(key)) nodes.set(key, this.points.push(point) - 1)
      watcher.note(type, nodes.get(key) as number, nodes.get(parentKey) ?? -1, cost)
    }
  }

  protected planeFor(floor: Floor): Plane {
    return planeOf(wallsOf(floor, this.prices))
  }

  private levelOf(floor: Floor): Level {
    let level = this.levels.find((known) => known.floor === floor)
    if (level === undefined) {
      const plane = this.planeFor(floor)
      level = { floor, plane, room: plane.roomFor(this.query.radius) }
      this.levels.push(level)
    }
    return level
  }

  /** The links that this query can take, in each direction. */
  get hops(): Hop[] {
    if (this.madeHops !== undefined) return this.madeHops
    const hops: Hop[] = []
    const costOf = this.state.links.byId.size > 0 ? linkCostsOf(this.query) : undefined
    for (const link of this.state.links.byId.values()) {
      const cost = costOf?.(link) ?? Infinity
      if (!link.open || cost === Infinity) continue
      const [from, to] = [this.add(link.from), this.add(link.to)] as FreeSite[]
      if (!this.fits(from.node) || !this.fits(to.node)) continue
      if (!isBarred(this.query, link, false)) hops.push({ link, from, to, cost })
      if (!link.oneWay && !isBarred(this.query, link, true)) hops.push({ link, from: to, to: from, cost })
    }
    this.madeHops = hops
    return hops
  }

  private reaches(start: number, level: Level, seat: Seat): boolean {
    if (this.hops.length > 0) return holds(this.regionsFrom(start), level, seat)
    const from = this.at(start) as FreeSite
    if (from.level !== level) return false
    const regions = level.room.regionsAt(from.seat)
    return level.room.regionsAt(seat).some((region) => regions.includes(region))
  }

  private regionsFrom(start: number): Map<Level, Set<number>> {
    if (this.reach?.start === start) return this.reach.regions
    const regions = new Map<Level, Set<number>>()
    const enter = ({ level, seat }: FreeSite): void => {
      regions.set(level, new Set([...(regions.get(level) ?? []), ...level.room.regionsAt(seat)]))
    }
    enter(this.at(start) as FreeSite)
    const untaken = new Set(this.hops)
    for (let before = Infinity; untaken.size > 0 && untaken.size < before; ) {
      before = untaken.size
      for (const hop of untaken) if (holds(regions, hop.from.level, hop.from.seat) && untaken.delete(hop)) enter(hop.to)
    }
    this.reach = { start, regions }
    return regions
  }
}

function holds(regions: Map<Level, Set<number>>, level: Level, seat: Seat): boolean {
  const onLevel = regions.get(level)
  return onLevel !== undefined && level.room.regionsAt(seat).some((region) => onLevel.has(region))
}
