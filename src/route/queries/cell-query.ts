import type { IntList } from '../../base/arrays.js'
import type { Point, Where } from '../../geometry/point.js'
import type { BlockedCells } from '../../nav/blocked-cells.js'
import { ComponentGraph } from '../../nav/component-graph.js'
import { type Nearest, nearestCells, tiedWith } from '../../nav/grid/nearest.js'
import { type NavGraph, navGraphFor } from '../../nav/nav-graph.js'
import { ONE_CELL } from '../../nav/travel.js'
import { seesPastCells } from '../../nav/walls/line-of-sight.js'
import type { Path, Search, Zone } from '../../search/core/search.js'
import { GridPlanner } from '../../search/grid/grid-planner.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import { gridPath } from './grid-path.js'
import { zoneAround } from './grid-zone.js'
import { type End, endOf, type NavQuery } from './nav-query.js'

/**
 * The cells and links of a world as one query sees them. Its nodes are those of its `NavGraph`.
 * It runs the tuned search, and knows polygons only by the cells that they block. `GridQuery` adds the rest.
 */
export class CellQuery implements NavQuery {
  /** The blocked cells, unless `state` is a stand-in that has them shut already. */
  readonly #toMask: BlockedCells | undefined

  constructor(
    readonly state: WorldState,
    readonly query: Query,
    readonly graph: NavGraph = navGraphFor(state, query),
  ) {
    this.#toMask = query.blocked?.source === state ? query.blocked : undefined
  }

  locate(where: unknown, name: string): End {
    const point = this.state.locate(where as Where, name)
    return endOf(where, point, this.graph.nodeAt(point))
  }

  fits(node: number): boolean {
    return this.graph.fits(node) && !this.#toMask?.holds(this.positionOf(node))
  }

  positionOf(node: number): Point {
    return this.graph.positionOf(node)
  }

  mayReach(start: number, node: number): boolean {
    const isShut = !this.fits(node) || (node !== start && this.query.extraCost?.(node) === Infinity)
    return !isShut && this.graph.derived(ComponentGraph).mayReach(start, node)
  }

  settle(): void {
    this.graph.derived(ComponentGraph).settle()
  }

  /** Looks on the point's own floor. Only if nothing there is accepted do the other floors count. */
  nearest(point: Point, limit: number, start?: number): Nearest {
    const { graph, state } = this
    const reaches = start === undefined ? undefined : this.#reachFrom(start)
    const nearestOn = (level: number, within: number): Nearest => {
      const first = graph.firstNodes[level]
      const accepts = (cell: number): boolean => reaches?.(first + cell) ?? true
      const { nodes, distance } = nearestCells(graph.gridAt(level), point, within, accepts, !this.query.extraCost)
      return { nodes: nodes.map((cell) => first + cell), distance }
    }
    const own = state.floors.indexOf(state.floorOf(point))
    const nearest = nearestOn(own, limit)
    if (nearest.nodes.length > 0 || graph.floorCount === 1) return nearest
    if (limit < Infinity && nearestOn(own, Infinity).nodes.length > 0) return nearest
    const found = state.floors.map((_, level) => (level === own ? nearest : nearestOn(level, limit)))
    const distance = Math.min(...found.map((spots) => spots.distance))
    const tied = found.filter((spots) => spots.distance <= tiedWith(distance, point))
    return { nodes: tied.flatMap(({ nodes }) => nodes), distance }
  }

  zoneAround(goal: End, distance: number, start: number): Zone {
    return zoneAround(this.graph, goal, distance, seesPastCells, start)
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search {
    return this.graph.derived(GridPlanner).search(start, goals, zones, this.query, this.#toMask)
  }

  pathOf(nodePath: IntList): Path {
    const { graph, query } = this
    const measure = (): Path => gridPath(graph, nodePath, query)
    // Only straightening, and telling a link from a step, look beside the route.
    const looksAround = query.smooth || graph.links.all.length > 0
    return (looksAround && this.#toMask?.whileMasked(graph, measure)) || measure()
  }

  blockingTerrainAt(node: number): string | undefined {
    const { graph, state } = this
    const level = graph.levelOf(node)
    const id = state.floors[level].grid.terrain[node - graph.firstNodes[level]]
    return graph.filter.blocked[id] ? state.terrains.names[id] : undefined
  }

  isInCoveredCell(point: Point): boolean {
    return !this.graph.filter.blocked[this.state.floorOf(point).terrainAt(point)]
  }

  withoutBody(): NavQuery | undefined {
    const { query } = this
    if (
      this.graph.bodies.every(
        ({ radius, footprint, doorwayRadius }) => radius === 0 && !doorwayRadius && footprint === ONE_CELL,
      )
    )
      return undefined
    const cutCorners = query.cutCorners && query.radius === 0
    const Kind = this.constructor as typeof CellQuery
    return new Kind(this.state, { ...query, radius: 0, cutCorners, footprint: ONE_CELL, watcher: undefined })
  }

  /** The components do not know the cells that `extraCost` shuts, so with that a search goes everywhere. */
  #reachFrom(start: number): (node: number) => boolean {
    if (this.query.extraCost === undefined) return this.graph.derived(ComponentGraph).reachFrom(start)
    const reached = new Set<number>()
    const everywhere: Zone = { isWorthListing: false, contains: (node) => !reached.add(node), some: () => true }
    const search = this.graph
      .derived(GridPlanner)
      .search(start, [], [everywhere], { ...this.query, watcher: undefined })
    search.advance(Infinity)
    search.release()
    return (node) => reached.has(node)
  }
}
