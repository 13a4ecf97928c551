/**
 * Any-angle movement where terrain costs vary, for which no exact method is practical. The cheapest grid route is
 * straightened and joined to the real ends, and the shortest route is taken in its place if that costs no more.
 */

import { distanceBetween, type Point } from '../../geometry/point.js'
import { costAlong } from '../../nav/walls/segment-cost.js'
import { COST_TOLERANCE, type Path, type Watcher, type Zone } from '../../search/core/search.js'
import type { Neighborhood } from '../../search/mesh/neighborhood.js'
import { PathBuilder } from '../../search/mesh/path-builder.js'
import { type Attempts, SearchSequence } from '../../search/mesh/search-sequence.js'
import type { FreeSite, PathSearch, Site } from '../../search/mesh/site.js'
import { Plan } from '../plan.js'
import type { Route } from '../route.js'
import { GridQuery } from './grid-query.js'
import { MeshQuery } from './mesh-query.js'
import type { End, NodeQuery } from './nav-query.js'

/** In cells, beyond the radius: how far from a real end the grid route may start or stop. */
const JOINING_REACH = 2

export class WeightedMeshQuery extends MeshQuery {
  override search(start: number, goals: readonly number[], zones: readonly Zone[]): PathSearch {
    return new SearchSequence(start, this.attempts(this.at(start), goals, zones as readonly Neighborhood[]))
  }

  /** The same world for grid movement. */
  gridNavQuery(within = 0, watcher?: Watcher): NodeQuery {
    const plain = { cutCorners: false, fewestTurns: false, closest: false, budget: Infinity }
    return new GridQuery(this.state, { ...this.query, ...plain, movement: 'diagonal', smooth: true, within, watcher })
  }

  private *attempts(start: Site, goals: readonly number[], zones: readonly Neighborhood[]): Attempts {
    const shortest = this.searchShortest(start.node, goals, zones, undefined)
    if ((yield shortest) !== 'found') return undefined
    const direct = { path: this.priced(shortest.path()), end: shortest.nodePath().items[1] }
    shortest.release()

    const report = this.reporter()
    const watcher: Watcher | undefined = report && {
      note: (type, node, parent, cost) => report(type, node, parent, grid.positionOf(node), cost),
    }
    const grid: NodeQuery = this.gridNavQuery(zones[0]?.distance, watcher)
    const ends = zones.length > 0 ? zones.map(({ goal }) => goal) : goals.map((goal) => this.at(goal))
    const gridEnds = ends.map((end) =>
      zones.length > 0 ? grid.locate(end.point, 'The goal') : this.cellFor(grid, end),
    )
    const route: Route = yield* new Plan(grid, this.cellFor(grid, start), gridEnds).steps()
    if (route.status !== 'found') return direct
    const last = route.points[route.points.length - 1]
    const end = zones.length > 0 ? zones[route.goalIndex].siteAt(last) : ends[route.goalIndex]
    const joined = this.joined(start, route, end)
    return direct.path.cost <= joined.cost * (1 + COST_TOLERANCE) ? direct : { path: joined, end: end.node }
  }

  /** A cell near a site whose center the body can walk straight to. Without one, the end lies off the grid. */
  private cellFor(grid: NodeQuery, site: Site): End {
    const { point, level } = site
    const own = grid.locate(point, 'The end').node
    const reach = JOINING_REACH * level.floor.frame.cellSize + level.room.radius
    const cells = own >= 0 && grid.fits(own) ? [own] : grid.nearest(point, reach).nodes
    return { point, node: cells.find((cell) => this.isClear(site, grid.positionOf(cell))) ?? -1 }
  }

  private isClear({ level, point }: Site, to: Point): boolean {
    if (point.floor !== to.floor) return false
    return level.room.radius > 0
      ? level.room.canSweep(point, to)
      : level.navMesh.walls.index.sees(point.x, point.y, to.x, to.y)
  }

  /** The grid route from the real start to the real end. A cell's center stays only where passing it is cheaper. */
  private joined(start: Site, { points, legs }: Route, end: Site): Path {
    const linkAt = new Map(legs.map((leg) => [leg.start, leg.link]))
    const skips = (site: Site, at: number, next: number): boolean => {
      if (points[next] === undefined || linkAt.get(Math.min(at, next)) !== undefined) return false
      const detour = this.costBetween(site.point, points[at]) + this.costBetween(points[at], points[next])
      return this.isClear(site, points[next]) && this.costBetween(site.point, points[next]) <= detour
    }
    const last = points.length - 1
    const first = skips(start, 0, 1) ? 1 : 0
    const final = last > first && skips(end, last, last - 1) ? last - 1 : last
    const builder = new PathBuilder(start.point, start.level, 1)
    for (let at = first; at <= final; at++) {
      const link = this.state.links.byId.get(linkAt.get(at - 1) ?? -1)
      const cost = link && Math.min(this.filter.costOfLink(link, false), this.filter.costOfLink(link, true))
      if (link === undefined || cost === undefined) builder.walkTo(points[at].x, points[at].y)
      else builder.take({ link, to: this.add(points[at]) as FreeSite, cost })
    }
    builder.walkTo(end.point.x, end.point.y)
    return this.priced(builder.finish())
  }

  /** For a path made at a cost of 1 for each world unit. */
  private priced(path: Path): Path {
    const { points, legs, length } = path
    let cost = path.cost - length
    for (const { start, end, link } of legs) {
      for (let at = start; at < end && link === undefined; at++) cost += this.costBetween(points[at], points[at + 1])
    }
    return { ...path, cost }
  }

  private costBetween(from: Point, to: Point): number {
    return distanceBetween(from, to) * costAlong(this.state.floorOf(from), this.filter, from, to)
  }
}
