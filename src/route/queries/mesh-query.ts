import type { IntList } from '../../base/arrays.js'
import { getOrAdd } from '../../base/maps.js'
import { type Bounds, segmentMeets } from '../../geometry/bounds.js'
import { distanceBetween, type Point, type Where } from '../../geometry/point.js'
import type { Nearest } from '../../nav/grid/nearest.js'
import { type MeshLocation, navMeshOf, workOfMesh } from '../../nav/mesh/nav-mesh.js'
import { nearestSpots } from '../../nav/mesh/nearest-spots.js'
import { type TangentGraph, tangentGraphOf } from '../../nav/mesh/tangent-graph.js'
import { filterOf, type QueryFilter } from '../../nav/query-filter.js'
import { type FloorWalls, wallsOf } from '../../nav/walls/floor-walls.js'
import type { Path, Zone } from '../../search/core/search.js'
import { Neighborhood } from '../../search/mesh/neighborhood.js'
import type {
  FreeSite,
  MeshSearchOptions,
  OffMeshLink,
  PathSearch,
  Reporter,
  Site,
  Sites,
} from '../../search/mesh/site.js'
import { TangentSearch } from '../../search/mesh/tangent-search.js'
import type { Floor } from '../../world/floor.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import type { Route } from '../route.js'
import { type End, endOf, type NavQuery } from './nav-query.js'

/** What is known of where one start leads. */
export interface MeshReach {
  readonly start: FreeSite
  /** The start, and one far end of a link in each other region that links lead to. */
  entries?: FreeSite[]
  /** For a disc: a search that has been everywhere. */
  everywhere?: TangentSearch
}

/** Flat floors and their links as an any-angle query sees them. Its nodes are the points that the query comes to name. */
export class MeshQuery implements NavQuery, Sites {
  /** Whether its last path came from the grid. */
  wentByCells = false
  protected readonly filter: QueryFilter
  protected isSettled = false
  /** The walls that lack obstacles. */
  protected readonly lacking: FloorWalls[] = []
  /** Whether its answer needs all walls, wherever the route runs. */
  protected needsAllWalls = false
  #isHasty = false
  readonly #graphs = new Map<Floor, TangentGraph>()
  readonly #sites: Site[] = []
  #madeLinks: OffMeshLink[] | undefined
  #reach: MeshReach | undefined

  /** `rate` is the cost of each world unit walked. Queries that share their `points` share their nodes. */
  constructor(
    readonly state: WorldState,
    readonly query: Query,
    readonly rate: number,
    protected readonly points: Point[] = [],
  ) {
    this.filter = filterOf(state, query)
  }

  add(point: Point): Site {
    return this.at(this.points.push(point) - 1)
  }

  at(node: number): Site {
    this.#sites[node] ??= this.#siteAt(this.points[node], node)
    return this.#sites[node]
  }

  standingAt(point: Point): FreeSite | undefined {
    const site = this.#siteAt(point, -1)
    return isFitting(site) ? site : undefined
  }

  graphOf(floor: Floor): TangentGraph {
    return getOrAdd(this.#graphs, floor, () => {
      const walls = wallsOf(floor, this.filter, this.#isHasty)
      if (walls.postponed.length > 0) this.lacking.push(walls)
      return tangentGraphOf(navMeshOf(walls), this.query.radius)
    })
  }

  /** Only a point's way to a point depends on nothing but the walls that it meets. */
  hurry(): void {
    this.#isHasty = this.query.radius === 0 && this.query.within === 0
  }

  confirms(route: Route): boolean {
    if (this.lacking.length === 0) return true
    const isShortest = route.status === 'found' && !route.startMoved && !this.needsAllWalls
    const isMet = (obstacle: Bounds): boolean =>
      !isShortest ||
      route.points.some(({ x, y }, at, points) => {
        const next = points[at + 1] ?? points[at]
        return segmentMeets(x, y, next.x, next.y, obstacle)
      })
    return this.lacking.filter((walls) => walls.takeIn(isMet)).length === 0 && isShortest
  }

  locate(where: unknown, name: string): End {
    const { node, point, location, floor } = this.add(this.state.locate(where as Where, name))
    return endOf(where, point, location !== undefined || floor.contains(point) ? node : -1)
  }

  positionOf(node: number): Point {
    return { ...this.points[node] }
  }

  fits(node: number): boolean {
    return isFitting(this.at(node))
  }

  /** Until it is settled, it leaves that to the search. After that it can still err where a disc just fails to get through. */
  mayReach(start: number, node: number): boolean {
    return this.fits(node) && (!this.isSettled || this.#mayJoin(this.reachOf(start), this.at(node) as FreeSite))
  }

  /** The same, and it never errs. */
  joins(start: number, node: number): boolean {
    return this.fits(start) && this.fits(node) && this.reaches(this.reachOf(start), this.at(node) as FreeSite)
  }

  /** Whether a shortest path is also the cheapest, and may be taken. */
  isExact(_: Path): boolean {
    return true
  }

  settle(): void {
    this.isSettled = true
  }

  /** Looks on the point's own floor. Only if nothing there is accepted do the other floors count. */
  nearest(point: Point, limit: number, start?: number): Nearest {
    const own = this.state.floorOf(point)
    const reach = start === undefined ? undefined : this.reachOf(start)
    const among = (floors: readonly Floor[]): Nearest => {
      const found = floors.map((floor) => {
        const graph = this.graphOf(floor)
        const pointAt = ({ x, y }: MeshLocation): Point => floor.labeled<Point>({ x, y })
        const accepts = (location: MeshLocation): boolean =>
          reach === undefined || this.reaches(reach, { node: -1, point: pointAt(location), floor, graph, location })
        // The start itself will do if the body has no room to move.
        const staying = reach?.start.floor === floor ? distanceBetween(reach.start.location, point) : Infinity
        const { locations, distance } = nearestSpots(graph.navMesh, graph.radius, point, {
          // From very far off, rounding makes the start seem as near as any spot.
          limit: Math.min(limit, staying * (1 + 8 * Number.EPSILON)),
          accepts,
        })
        const stays = reach !== undefined && locations.length === 0 && staying <= limit && staying < Infinity
        return stays ? { points: [reach.start.point], distance: staying } : { points: locations.map(pointAt), distance }
      })
      const distance = Math.min(...found.map((spots) => spots.distance))
      const nodes = found.flatMap((spots) =>
        spots.distance > distance ? [] : spots.points.map((spot) => this.add(spot).node),
      )
      return { nodes, distance }
    }
    const floors =
      reach === undefined || reach.start.floor === own
        ? this.state.floors
        : [...new Set(this.#entriesOf(reach).map(({ floor }) => floor))]
    if (!floors.includes(own)) return among(floors)
    const nearest = among([own])
    return nearest.nodes.length > 0 || limit < Infinity ? nearest : among(floors)
  }

  zoneAround(goal: End, distance: number, start: number): Zone {
    return new Neighborhood(this.at(goal.node), distance, this.at(start), this)
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): PathSearch {
    const ends = goals.map((goal) => this.at(goal) as FreeSite)
    return this.searchShortest(this.at(start) as FreeSite, ends, zones as readonly Neighborhood[], this.reporter())
  }

  pathOf(_: IntList, search: PathSearch): Path {
    return search.path()
  }

  optionsFor(start: Site | undefined, reporter?: Reporter, isHopeless?: (most: number) => boolean): MeshSearchOptions {
    const { algorithm, isByCorners } = this.query
    return {
      sites: this,
      links: this.#offMeshLinks,
      rate: this.rateFrom(start),
      isAimed: algorithm !== 'dijkstra',
      isByCorners,
      reporter,
      isHopeless,
    }
  }

  blockingTerrainAt(node: number): string | undefined {
    const { location, floor, point } = this.at(node)
    if (location !== undefined) return undefined
    const id = floor.terrainAt(point)
    return this.filter.blocked[id] ? floor.terrains.names[id] : 'wall'
  }

  withoutBody(): NavQuery | undefined {
    const { query } = this
    return query.radius === 0 ? undefined : new MeshQuery(this.state, { ...query, radius: 0 }, 1, this.points)
  }

  /** The links that this query can take, in each direction. */
  get #offMeshLinks(): OffMeshLink[] {
    if (this.#madeLinks !== undefined) return this.#madeLinks
    this.#madeLinks = []
    for (const link of this.state.links.byId.values()) {
      const [cost, costBack] = [this.filter.costOfLink(link, false), this.filter.costOfLink(link, true)]
      if (cost < Infinity) this.#madeLinks.push({ link, from: link.from, to: link.to, cost })
      if (costBack < Infinity) this.#madeLinks.push({ link, from: link.to, to: link.from, cost: costBack })
    }
    return this.#madeLinks
  }

  /** The cost of each world unit on a walk from a site. */
  protected rateFrom(_: Site | undefined): number {
    return this.rate
  }

  protected searchShortest(
    start: FreeSite,
    goals: readonly FreeSite[],
    zones: readonly Neighborhood[],
    reporter?: Reporter,
  ): PathSearch {
    const isHopeless = (most: number): boolean => {
      const isShutOff = (goal: Site): boolean => !isFitting(goal) || this.#isShutOff(start, goal, most)
      return (
        goals.every(isShutOff) &&
        zones.every((zone) => !zone.some((node) => !isShutOff(this.at(node)) && zone.contains(node)))
      )
    }
    return new TangentSearch([start], goals, zones, this.optionsFor(start, reporter, isHopeless))
  }

  protected shortestPath(start: FreeSite, goal: FreeSite): Path | undefined {
    const search = this.searchShortest(start, [goal], [])
    const path = search.advance(Infinity) === 'found' ? search.path() : undefined
    search.release()
    return path
  }

  /** A new one for each search. */
  protected reporter(): Reporter | undefined {
    return this.query.watcher?.onMesh?.(this.points)
  }

  /** Exactly. A disc may not get between a corner and a wall that the regions let it pass, so a search has the last word. */
  protected reaches(reach: MeshReach, site: FreeSite): boolean {
    if (!this.#mayJoin(reach, site)) return false
    if (site.graph.radius === 0) return true
    if (reach.everywhere === undefined) {
      if (this.shortestPath(reach.start, site) !== undefined) return true
      reach.everywhere = new TangentSearch([reach.start], [], [], {
        ...this.optionsFor(site),
        isAimed: false,
        entersPockets: true,
      })
      reach.everywhere.advance(Infinity)
    }
    return reach.everywhere.hasWayTo(site)
  }

  protected reachOf(start: number): MeshReach {
    if (this.#reach?.start.node !== start) this.#reach = { start: this.at(start) as FreeSite }
    return this.#reach
  }

  #siteAt(point: Point, node: number): Site {
    const floor = this.state.floorOf(point)
    const graph = this.graphOf(floor)
    return { node, point, floor, graph, location: graph.navMesh.locationAt(point.x, point.y) }
  }

  /** Whether a little flooding proves that neither walking nor any link leads from a start to a goal. */
  #isShutOff(start: FreeSite, goal: FreeSite, most: number): boolean {
    const hasNoLink = (site: FreeSite, end: 'from' | 'to'): boolean =>
      this.#offMeshLinks.every(
        (link) => link[end].floor !== site.point.floor || areApart(site, this.standingAt(link[end]), most),
      )
    return areApart(start, goal, most) && (hasNoLink(goal, 'to') || hasNoLink(start, 'from'))
  }

  #mayJoin(reach: MeshReach, site: FreeSite): boolean {
    return !areApart(reach.start, site) || this.#entriesOf(reach).some((entry) => !areApart(entry, site))
  }

  #entriesOf(reach: MeshReach): FreeSite[] {
    if (reach.entries !== undefined) return reach.entries
    const entries = [reach.start]
    const untaken = new Set(this.#offMeshLinks.map(({ from, to }) => [this.standingAt(from), this.standingAt(to)]))
    for (const entry of entries) {
      for (const ends of untaken) {
        const [from, to] = ends
        if (to === undefined || areApart(entry, from)) continue
        untaken.delete(ends)
        if (entries.every((known) => areApart(known, to))) entries.push(to)
      }
    }
    reach.entries = entries
    return entries
  }
}

/** All that the meshes of a query's floors have done so far, as `workOfMesh` counts. */
export function workOf(nav: MeshQuery): number {
  return nav.state.floors.reduce((sum, floor) => sum + workOfMesh(nav.graphOf(floor).navMesh), 0)
}

function isFitting(site: Site): site is FreeSite {
  return site.location !== undefined && site.graph.fits(site.location)
}

function areApart(one: FreeSite, other: FreeSite | undefined, most = Infinity): boolean {
  return one.floor !== other?.floor || one.graph.areApart(one.location, other.location, most)
}
