import type { IntList } from '../../base/arrays.js'
import type { MeshLocation } from '../../geometry/mesh/locator.js'
import type { Point, Where } from '../../geometry/point.js'
import type { Nearest } from '../../nav/grid/nearest.js'
import { type NavMesh, navMeshOf } from '../../nav/mesh/nav-mesh.js'
import { nearestSpots } from '../../nav/mesh/nearest-spots.js'
import { filterOf, type QueryFilter } from '../../nav/query-filter.js'
import { wallsOf } from '../../nav/walls/floor-walls.js'
import type { Path, Zone } from '../../search/core/search.js'
import { MeshTargets } from '../../search/mesh/mesh-targets.js'
import { Neighborhood } from '../../search/mesh/neighborhood.js'
import type {
  FreeSite,
  MeshFloor,
  MeshSearchOptions,
  OffMeshLink,
  PathSearch,
  Reporter,
  Site,
  Sites,
} from '../../search/mesh/site.js'
import { TangentSearch } from '../../search/mesh/tangent-search.js'
import { TautSearch } from '../../search/mesh/taut-search.js'
import type { Floor } from '../../world/floor.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import { type End, endOf, type NavQuery } from './nav-query.js'

/** Flat floors and their links as an any-angle query sees them. Its nodes are the points that the query comes to name. */
export class MeshQuery implements NavQuery, Sites {
  protected readonly filter: QueryFilter
  private readonly levels: MeshFloor[] = []
  private readonly sites: Site[] = []
  private madeLinks: OffMeshLink[] | undefined = undefined
  /** The regions that the last start asked about can reach. */
  private reach: { start: number; regions: Map<MeshFloor, Set<number>> } | undefined = undefined

  /** `rate` is the cost of each world unit walked. Queries that share their `points` share their nodes. */
  constructor(
    readonly state: WorldState,
    readonly query: Query,
    protected readonly rate: number,
    private readonly points: Point[] = [],
  ) {
    this.filter = filterOf(state, query)
  }

  add(point: Point): Site {
    return this.at(this.points.push(point) - 1)
  }

  at(node: number): Site {
    this.sites[node] ??= this.siteAt(this.points[node], node)
    return this.sites[node]
  }

  /** Without a node, the query does not keep it. */
  siteAt(point: Point, node = -1): Site {
    const level = this.levelOf(this.state.floorOf(point))
    return { node, point, level, location: level.navMesh.locator.locationAt(point.x, point.y) }
  }

  locate(where: unknown, name: string): End {
    const { node, point, location, level } = this.add(this.state.locate(where as Where, name))
    return endOf(where, point, location !== undefined || level.floor.contains(point) ? node : -1)
  }

  positionOf(node: number): Point {
    return { ...this.points[node] }
  }

  fits(node: number): boolean {
    const { location, level } = this.at(node)
    return location !== undefined && level.room.fits(location)
  }

  mayReach(start: number, node: number): boolean {
    if (!this.fits(node)) return false
    const { level, location } = this.at(node) as FreeSite
    return this.reaches(start, level, location)
  }

  /** Looks on the point's own floor. Only if nothing there is accepted do the other floors count. */
  nearest(point: Point, limit: number, start?: number): Nearest {
    const own = this.state.floorOf(point)
    const floorOf = ({ floor }: MeshFloor): Floor => floor
    const among = (floors: readonly Floor[], within: number): Nearest => {
      const found = floors.map((floor) => {
        const level = this.levelOf(floor)
        const accepts = (location: MeshLocation): boolean => start === undefined || this.reaches(start, level, location)
        return { floor, ...nearestSpots(level.navMesh, level.room, point, { limit: within, accepts }) }
      })
      const distance = Math.min(...found.map((spots) => spots.distance))
      const nodes = found.flatMap(({ floor, locations, distance: own }) =>
        own > distance ? [] : locations.map(({ x, y }) => this.add(floor.labeled<Point>({ x, y })).node),
      )
      return { nodes, distance }
    }
    if (start !== undefined && !this.regionsFrom(start).has(this.levelOf(own)))
      return among(Array.from(this.regionsFrom(start).keys(), floorOf), limit)
    const nearest = among([own], limit)
    return nearest.nodes.length > 0 || limit < Infinity ? nearest : among(this.state.floors, limit)
  }

  zoneAround(goal: End, distance: number, start: number): Zone {
    return new Neighborhood(this.at(goal.node), distance, this.at(start), this)
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): PathSearch {
    return this.searchShortest(start, goals, zones as readonly Neighborhood[], this.reporter())
  }

  pathOf(_: IntList, search: PathSearch): Path {
    return search.path()
  }

  allLevels(): MeshFloor[] {
    return this.state.floors.map((floor) => this.levelOf(floor))
  }

  /** Whether a route to a point on this level runs from corner to corner, and needs no tangents. */
  isTautOn({ room }: MeshFloor): boolean {
    return room.radius === 0 && this.offMeshLinks.length === 0
  }

  blockingTerrainAt(node: number): string | undefined {
    const { location, level, point } = this.at(node)
    if (location !== undefined) return undefined
    const id = level.floor.terrainAt(point)
    return this.filter.blocked[id] ? level.floor.terrains.names[id] : 'wall'
  }

  withoutBody(): NavQuery | undefined {
    const { query } = this
    return query.radius === 0 ? undefined : new MeshQuery(this.state, { ...query, radius: 0 }, 1, this.points)
  }

  protected searchShortest(
    start: number,
    goals: readonly number[],
    zones: readonly Neighborhood[],
    report: Reporter | undefined,
  ): PathSearch {
    const { rate, offMeshLinks } = this
    const from = this.at(start) as FreeSite
    const ends = goals.filter((goal) => this.mayReach(start, goal)).map((goal) => this.at(goal) as FreeSite)
    const options: MeshSearchOptions = { rate, isAimed: this.query.algorithm !== 'dijkstra', report }
    return this.isTautOn(from.level) && zones.length === 0
      ? new TautSearch(from, ends, options)
      : new TangentSearch(from, new MeshTargets(ends, zones, offMeshLinks, rate), options)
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

  protected navMeshFor(floor: Floor): NavMesh {
    return navMeshOf(wallsOf(floor, this.filter))
  }

  private levelOf(floor: Floor): MeshFloor {
    let level = this.levels.find((known) => known.floor === floor)
    if (level === undefined) {
      const navMesh = this.navMeshFor(floor)
      level = { floor, navMesh, room: navMesh.discMeshFor(this.query.radius) }
      this.levels.push(level)
    }
    return level
  }

  /** The links that this query can take, in each direction. */
  get offMeshLinks(): OffMeshLink[] {
    if (this.madeLinks !== undefined) return this.madeLinks
    const offMeshLinks: OffMeshLink[] = []
    for (const link of this.state.links.byId.values()) {
      const [cost, costBack] = [false, true].map((isBack) => this.filter.costOfLink(link, isBack))
      if (Math.min(cost, costBack) === Infinity) continue
      const [from, to] = [this.add(link.from), this.add(link.to)] as FreeSite[]
      if (!this.fits(from.node) || !this.fits(to.node)) continue
      if (cost < Infinity) offMeshLinks.push({ link, from, to, cost })
      if (costBack < Infinity) offMeshLinks.push({ link, from: to, to: from, cost: costBack })
    }
    this.madeLinks = offMeshLinks
    return offMeshLinks
  }

  private reaches(start: number, level: MeshFloor, location: MeshLocation): boolean {
    if (this.offMeshLinks.length > 0) return holds(this.regionsFrom(start), level, location)
    const from = this.at(start) as FreeSite
    return from.level === level && level.room.joins(from.location, location)
  }

  private regionsFrom(start: number): Map<MeshFloor, Set<number>> {
    if (this.reach?.start === start) return this.reach.regions
    const regions = new Map<MeshFloor, Set<number>>()
    const enter = ({ level, location }: FreeSite): void => {
      regions.set(level, new Set([...(regions.get(level) ?? []), ...level.room.regionsAt(location)]))
    }
    enter(this.at(start) as FreeSite)
    const untaken = new Set(this.offMeshLinks)
    for (let before = Infinity; untaken.size > 0 && untaken.size < before; ) {
      before = untaken.size
      for (const offMeshLink of untaken)
        if (holds(regions, offMeshLink.from.level, offMeshLink.from.location) && untaken.delete(offMeshLink))
          enter(offMeshLink.to)
    }
    this.reach = { start, regions }
    return regions
  }
}

function holds(regions: Map<MeshFloor, Set<number>>, level: MeshFloor, location: MeshLocation): boolean {
  const onLevel = regions.get(level)
  return onLevel !== undefined && level.room.regionsAt(location).some((region) => onLevel.has(region))
}
