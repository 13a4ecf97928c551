import type { IntList } from '../../base/arrays.js'
import type { Pool } from '../../base/pool.js'
import type { Point, Where } from '../../geometry/point.js'
import { ComponentGraph } from '../../nav/component-graph.js'
import { TOUCH_TOLERANCE } from '../../nav/grid/clearance.js'
import { type Nearest, nearestCells, tiedWith } from '../../nav/grid/nearest.js'
import { type NavGraph, navGraphOf } from '../../nav/nav-graph.js'
import { ONE_CELL } from '../../nav/travel.js'
import { chooseClassic } from '../../search/classic/choose-classic.js'
import { type NodeStore, NodeStores } from '../../search/core/node-store.js'
import type { Path, Search, Zone } from '../../search/core/search.js'
import { GridPlanner } from '../../search/grid/grid-planner.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import { gridPath } from './grid-path.js'
import { zoneAround } from './grid-zone.js'
import { MeshQuery } from './mesh-query.js'
import { type End, endOf, type NodeQuery } from './nav-query.js'

/** On larger maps, finding out whether any-angle movement would fit takes more memory than a hint is worth. */
const MOST_CELLS_FOR_HINT = 2 ** 22

/** A search this short shows that a goal is in reach, far sooner than labeling a large map would. */
const PROBE = { algorithm: 'auto', fewestTurns: false, budget: 2048, isStepped: true, watcher: undefined } as const

/** The cells and links of a world as one query sees them. Its nodes are those of its `NavGraph`. */
export class GridQuery implements NodeQuery {
  readonly graph: NavGraph
  private isSettled = false

  constructor(
    readonly state: WorldState,
    readonly query: Query,
  ) {
    this.graph = navGraphOf(state, query)
  }

  get stores(): Pool<NodeStore> {
    return this.state.derived(NodeStores)
  }

  /** Whether the tuned searches answer the query. They count turns faster than any classic one. */
  private get isTuned(): boolean {
    const { algorithm, fewestTurns, heuristic } = this.query
    if (algorithm === 'auto' || algorithm === 'jump-point') return true
    return fewestTurns && algorithm !== 'dijkstra' && heuristic === undefined
  }

  locate(where: unknown, name: string): End {
    const point = this.state.locate(where as Where, name)
    return endOf(where, point, this.graph.nodeAt(point))
  }

  fits(node: number): boolean {
    return this.graph.fits(node)
  }

  positionOf(node: number): Point {
    return this.graph.positionOf(node)
  }

  mayReach(start: number, node: number): boolean {
    const { watcher, budget } = this.query
    if (!this.fits(node)) return false
    // A classic search that is watched is there to be seen in full, also when it fails.
    if (watcher !== undefined && !this.isTuned && budget === Infinity) return true
    // Only the tuned search asks for the components by itself, and what a watcher sees must not depend on whether it has.
    if ((watcher !== undefined || !this.isTuned) && !this.isSettled) {
      const probe = this.graph.derived(GridPlanner).search(start, [node], [], PROBE)
      const isNear = probe.advance(PROBE.budget) === 'found'
      probe.release()
      if (isNear) return true
      this.settle()
    }
    return this.graph.derived(ComponentGraph).mayReach(start, node)
  }

  settle(): void {
    this.isSettled = true
    this.graph.derived(ComponentGraph).settle()
  }

  /** Looks on the point's own floor. Only if nothing there is accepted do the other floors count. */
  nearest(point: Point, limit: number, start?: number): Nearest {
    const { graph, state } = this
    const reaches = start === undefined ? undefined : graph.derived(ComponentGraph).reachFrom(start)
    const nearestOn = (level: number, within: number): Nearest => {
      const first = graph.firstNodes[level]
      const accepts = (cell: number): boolean => reaches?.(first + cell) ?? true
      const { nodes, distance } = nearestCells(graph.gridAt(level), point, within, accepts)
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
    return zoneAround(this.graph, goal, distance, this.isTuned ? start : undefined)
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search {
    const { graph, query } = this
    return this.isTuned
      ? graph.derived(GridPlanner).search(start, goals, zones, query)
      : chooseClassic(this, start, goals, zones)
  }

  pathOf(nodePath: IntList): Path {
    return gridPath(this.graph, nodePath, this.query)
  }

  blockingTerrainAt(node: number): string | undefined {
    const { graph, state } = this
    const level = graph.levelOf(node)
    const id = state.floors[level].grid.terrain[node - graph.firstNodes[level]]
    return graph.filter.blocked[id] ? state.terrains.names[id] : undefined
  }

  isInCoveredCell(point: Point): boolean {
    const floor = this.state.floorOf(point)
    return floor.shapes !== undefined && !this.graph.filter.blocked[floor.terrainAt(point)]
  }

  withoutBody(): NodeQuery | undefined {
    const { query } = this
    if (
      this.graph.bodies.every(
        ({ radius, footprint, doorwayRadius }) => radius === 0 && !doorwayRadius && footprint === ONE_CELL,
      )
    )
      return undefined
    const cutCorners = query.cutCorners && query.radius === 0
    return new GridQuery(this.state, { ...query, radius: 0, cutCorners, footprint: ONE_CELL, watcher: undefined })
  }

  wouldFitAnyAngle(start: number, goal: number): boolean {
    const { state, query, graph } = this
    if (query.footprint !== ONE_CELL || query.radius === 0 || query.budget < Infinity) return false
    if (graph.nodeCount > MOST_CELLS_FOR_HINT) return false
    if (state.floors.some(({ grid, boundaries }) => grid.layers > 0 || boundaries.hasOneWaySteps)) return false
    // A search at any angle that fails takes long, so on one floor of squares the proof is a footprint that holds the body.
    if (graph.levelOf(start) === graph.levelOf(goal) && state.floors.every(({ isSquare }) => isSquare)) {
      if (this.joinsAsSquare(start, goal)) return true
      if (graph.links.all.length === 0) return false
    }
    const mesh = new MeshQuery(state, query, 1)
    const [from, to] = [start, goal].map((node) => mesh.add(this.positionOf(node)).node)
    return mesh.joins(from, to)
  }

  /** Whether the least square round the body can walk from one cell to another. With even sides, its middle is a corner. */
  private joinsAsSquare(start: number, goal: number): boolean {
    const { state, query, graph } = this
    const { grid, frame } = state.floors[graph.levelOf(start)]
    const side = 2 * Math.ceil(query.radius / frame.cellSize - TOUCH_TOLERANCE)
    const barredLinks = [...state.links.byId.keys()].flatMap((id) => [id, ~id])
    const footprint = { columns: side, rows: side }
    const squares = navGraphOf(state, { ...query, radius: 0, cutCorners: false, footprint, barredLinks })
    const placings = (node: number): number[] =>
      [0, 1, grid.stride, grid.stride + 1]
        .map((corner) => node + corner - (side / 2) * (grid.stride + 1))
        .filter((topLeft) => topLeft >= graph.firstNodes[graph.levelOf(node)] && squares.fits(topLeft))
    return placings(start).some((from) => placings(goal).some(squares.derived(ComponentGraph).reachFrom(from)))
  }
}
