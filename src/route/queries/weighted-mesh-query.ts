/**
 * Any-angle movement where terrain costs vary or steps lead one way. The shortest route is exact if it keeps to the cheapest
 * ground and meets no such step from the wrong side. For other routes no exact method is practical: the cheapest grid route is
 * straightened and joined to the real ends, and the shortest route is taken in its place if it may be and costs no more.
 */

import { distanceBetween, type Point } from '../../geometry/point.js'
import { costAlong, obeysOneWaySteps, pricedCells } from '../../nav/walls/segment-cost.js'
import { COST_TOLERANCE, type Path, type Watcher, type Zone } from '../../search/core/search.js'
import type { Neighborhood } from '../../search/mesh/neighborhood.js'
import { PathBuilder } from '../../search/mesh/path-builder.js'
import { type Attempts, SearchSequence } from '../../search/mesh/search-sequence.js'
import type { FreeSite, PathSearch, Site } from '../../search/mesh/site.js'
import { Plan } from '../plan.js'
import type { Route } from '../route.js'
import { GridQuery } from './grid-query.js'
import { MeshQuery, type MeshReach } from './mesh-query.js'
import type { End, NavQuery, NodeQuery } from './nav-query.js'

/** In cells, beyond the radius: how far from a real end the grid route may start or stop. */
const JOINING_REACH = 2

/** Its `rate` is the lowest cost of any ground. */
export class WeightedMeshQuery extends MeshQuery {
  override search(start: number, goals: readonly number[], zones: readonly Zone[]): PathSearch {
    const ends = goals.map((goal) => this.at(goal) as FreeSite)
    return new SearchSequence(start, this.#attempts(this.at(start) as FreeSite, ends, zones as readonly Neighborhood[]))
  }

  override isExact(path: Path): boolean {
    const isCheapest = (from: Point, to: Point): boolean =>
      this.#costBetween(from, to) <= this.rate * distanceBetween(from, to) * (1 + COST_TOLERANCE)
    return this.rate > 0 && this.#isAllowed(path) && walksOf(path).every(([from, to]) => isCheapest(from, to))
  }

  override mayReach(start: number, node: number): boolean {
    return super.mayReach(start, node) && (!this.isSettled || this.#getsPastOneWaySteps(this.at(start), this.at(node)))
  }

  override withoutBody(): NavQuery | undefined {
    const { state, query, rate, points } = this
    return query.radius === 0
      ? undefined
      : new WeightedMeshQuery(state, { ...query, radius: 0, watcher: undefined }, rate, points)
  }

  /** The same world for grid movement. */
  gridNavQuery(within = 0, watcher?: Watcher): NodeQuery {
    const plain = { cutCorners: false, fewestTurns: false, closest: false, budget: Infinity }
    return new GridQuery(this.state, { ...this.query, ...plain, movement: 'diagonal', smooth: true, within, watcher })
  }

  /** Against links, a walk is taken to cost what the ground at its start does. */
  protected override rateFrom(site: Site | undefined): number {
    const cost = site && this.filter.costs[pricedCells(site.floor, this.filter).terrain[site.floor.indexAt(site.point)]]
    return cost !== undefined && cost > 0 && cost < Infinity ? cost : this.rate || 1
  }

  protected override reaches(reach: MeshReach, site: FreeSite): boolean {
    return super.reaches(reach, site) && this.#getsPastOneWaySteps(reach.start, site)
  }

  /** Whether one of the two ways of `attempts` leads from a site that fits to another. */
  #getsPastOneWaySteps(start: Site, end: Site): boolean {
    if (!this.state.floors.some(({ boundaries }) => boundaries.hasOneWaySteps)) return true
    const path = this.shortestPath(start as FreeSite, end as FreeSite)
    if (path === undefined || this.#isAllowed(path)) return path !== undefined
    const grid = this.gridNavQuery()
    const [from, to] = [this.#cellFor(grid, start).node, this.#cellFor(grid, end).node]
    grid.settle?.()
    return from >= 0 && to >= 0 && grid.mayReach(from, to)
  }

  *#attempts(start: FreeSite, goals: readonly FreeSite[], zones: readonly Neighborhood[]): Attempts {
    this.wentByCells = false
    const shortest = this.searchShortest(start, goals, zones, this.reporter())
    if ((yield shortest) !== 'found') return undefined
    const [path, rate] = [shortest.path(), this.rateFrom(start)]
    const found = { path, end: shortest.nodePath().items[1] }
    shortest.release()
    if (rate === this.rate && this.isExact(path)) return found
    this.needsAllWalls = true
    // It will not be confirmed, so the grid need not be asked.
    if (this.lacking.length > 0) return found
    const direct = this.#isAllowed(path) ? { ...found, path: this.#priced(path, rate) } : undefined

    const watcher = this.reporter()?.onCells((node) => grid.positionOf(node))
    const grid: NodeQuery = this.gridNavQuery(zones[0]?.distance, watcher)
    const ends = zones.length > 0 ? zones.map(({ goal }) => goal) : goals
    const gridEnds = ends.map((end) =>
      zones.length > 0 ? grid.locate(end.point, 'The goal') : this.#cellFor(grid, end),
    )
    const route: Route = yield* new Plan(grid, this.#cellFor(grid, start), gridEnds).steps()
    if (route.status !== 'found') return direct
    const last = route.points[route.points.length - 1]
    const end = zones.length > 0 ? zones[route.goalIndex].siteAt(last) : ends[route.goalIndex]
    const joined = this.#joined(start, route, end)
    this.wentByCells = direct === undefined || direct.path.cost > joined.cost * (1 + COST_TOLERANCE)
    return this.wentByCells ? { path: joined, end: end.node } : direct
  }

  /** A cell near a site whose center the body can walk straight to. Without one, the end lies off the grid. */
  #cellFor(grid: NodeQuery, site: Site): End {
    const { point, floor, graph } = site
    const own = grid.locate(point, 'The end').node
    const reach = JOINING_REACH * floor.frame.cellSize + graph.radius
    const cells = own >= 0 && grid.fits(own) ? [own] : grid.nearest(point, reach).nodes
    return { point, node: cells.find((cell) => this.#isClear(site, grid.positionOf(cell))) ?? -1 }
  }

  /** In both directions. */
  #isClear({ floor, graph, point }: Site, to: Point): boolean {
    if (point.floor !== to.floor) return false
    if (
      floor.indexAt(point) !== floor.indexAt(to) &&
      !(obeysOneWaySteps(floor, this.filter, point, to) && obeysOneWaySteps(floor, this.filter, to, point))
    )
      return false
    return graph.radius > 0 ? graph.rim.canSweep(point, to) : graph.navMesh.walls.sees(point.x, point.y, to.x, to.y)
  }

  #isAllowed(path: Path): boolean {
    return walksOf(path).every(([from, to]) => obeysOneWaySteps(this.state.floorOf(from), this.filter, from, to))
  }

  /** The grid route from the real start to the real end. A cell's center stays only where passing it is cheaper. */
  #joined(start: Site, { points, legs }: Route, end: Site): Path {
    const linkAt = new Map(legs.map((leg) => [leg.start, leg.link]))
    const skips = (site: Site, at: number, next: number): boolean => {
      if (points[next] === undefined || linkAt.get(Math.min(at, next)) !== undefined) return false
      const detour = this.#costBetween(site.point, points[at]) + this.#costBetween(points[at], points[next])
      return this.#isClear(site, points[next]) && this.#costBetween(site.point, points[next]) <= detour
    }
    const last = points.length - 1
    const first = skips(start, 0, 1) ? 1 : 0
    const final = last > first && skips(end, last, last - 1) ? last - 1 : last
    const builder = new PathBuilder(start.point, start.floor, 1, start.graph.tolerance)
    for (let at = first; at <= final; at++) {
      const link = this.state.links.byId.get(linkAt.get(at - 1) ?? -1)
      const cost = link && Math.min(this.filter.costOfLink(link, false), this.filter.costOfLink(link, true))
      if (link === undefined || cost === undefined) builder.walkTo(points[at].x, points[at].y)
      else builder.take(link, cost, points[at], this.state.floorOf(points[at]))
    }
    builder.walkTo(end.point.x, end.point.y)
    return this.#priced(builder.finish(), 1)
  }

  /** For a path that was made at one rate for each world unit. */
  #priced(path: Path, rate: number): Path {
    const ofLinks = path.legs.some(({ link }) => link !== undefined) ? path.cost - rate * path.length : 0
    return { ...path, cost: walksOf(path).reduce((cost, [from, to]) => cost + this.#costBetween(from, to), ofLinks) }
  }

  #costBetween(from: Point, to: Point): number {
    return distanceBetween(from, to) * costAlong(this.state.floorOf(from), this.filter, from, to, this.rate)
  }
}

/** The segments of a path that are no links. */
function walksOf({ points, legs }: Path): [Point, Point][] {
  const walks: [Point, Point][] = []
  for (const { start, end, link } of legs)
    for (let at = start; at < end && link === undefined; at++) walks.push([points[at], points[at + 1]])
  return walks
}
