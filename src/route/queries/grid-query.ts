import type { Pool } from '../../base/pool.js'
import { ComponentGraph } from '../../nav/component-graph.js'
import { navGraphOf } from '../../nav/doorway-links.js'
import { TOUCH_TOLERANCE } from '../../nav/grid/clearance.js'
import { ORTHOGONAL } from '../../nav/grid/steps.js'
import { type Metric, measure } from '../../nav/search-graph.js'
import { ONE_CELL } from '../../nav/travel.js'
import { seesOnFloor } from '../../nav/walls/line-of-sight.js'
import { chooseClassic } from '../../search/classic/choose-classic.js'
import { type NodeStore, NodeStores } from '../../search/core/node-store.js'
import type { Search, Zone } from '../../search/core/search.js'
import { GridPlanner } from '../../search/grid/grid-planner.js'
import type { Vector } from '../../world/lattice.js'
import { MoveTable } from '../../world/move-table.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import { CellQuery } from './cell-query.js'
import { zoneAround } from './grid-zone.js'
import { MeshQuery } from './mesh-query.js'
import type { End, NodeQuery } from './nav-query.js'

/** On larger maps, finding out whether any-angle movement would fit takes more memory than a hint is worth. */
const MOST_CELLS_FOR_HINT = 1 << 22

/** A search this short shows that a goal is in reach, far sooner than labeling a large map would. */
const PROBE = { algorithm: 'auto', fewestTurns: false, budget: 2048, isStepped: true, watcher: undefined } as const

/** Grid movement in full: with the classic searches, doorways, sight past polygons, and the hint at any-angle movement. */
export class GridQuery extends CellQuery implements NodeQuery {
  #isSettled = false

  constructor(state: WorldState, query: Query, graph = navGraphOf(state, query)) {
    super(state, query, graph)
  }

  get stores(): Pool<NodeStore> {
    return this.state.derived(NodeStores)
  }

  /** Whether the tuned searches answer the query. They count turns faster than any classic one. */
  get #isTuned(): boolean {
    const { algorithm, fewestTurns, heuristic, extraCost } = this.query
    if (algorithm === 'auto' || algorithm === 'jump-point') return true
    return fewestTurns && (extraCost !== undefined || (algorithm !== 'dijkstra' && heuristic === undefined))
  }

  override mayReach(start: number, node: number): boolean {
    const { watcher, budget } = this.query
    if (!this.fits(node)) return false
    // A classic search that is watched is there to be seen in full, also when it fails.
    if (watcher !== undefined && !this.#isTuned && budget === Infinity) return true
    // Only the tuned search asks for the components by itself, and what a watcher sees must not depend on whether it has.
    if ((watcher !== undefined || !this.#isTuned) && !this.#isSettled) {
      const probe = this.graph.derived(GridPlanner).search(start, [node], [], PROBE)
      const isNear = probe.advance(PROBE.budget) === 'found'
      probe.release()
      if (isNear) return true
      this.settle()
    }
    return super.mayReach(start, node)
  }

  leastRate(metric: Metric): number {
    const { graph } = this
    const spanOf = ({ x, y, z }: Vector): number => measure(metric, Math.abs(x), Math.abs(y), Math.abs(z))
    let least = Infinity
    for (const [level, floor] of this.state.floors.entries()) {
      for (const { ways, vector, length } of floor.derived(MoveTable).moves) {
        if (graph.bodies[level].rule === ORTHOGONAL && ways[0].length > 1) continue
        least = Math.min(least, (graph.ranges[level].lowest * length) / spanOf(floor.frame.stretch(vector)))
      }
    }
    for (const link of graph.links.all) {
      const [from, to] = [graph.positionOf(link.from), graph.positionOf(link.to)]
      const span = spanOf({ x: to.x - from.x, y: to.y - from.y, z: (to.z ?? 0) - (from.z ?? 0) })
      if (span > 0) least = Math.min(least, link.cost / span)
    }
    return least
  }

  override settle(): void {
    this.#isSettled = true
    super.settle()
  }

  override zoneAround(goal: End, distance: number, start: number): Zone {
    return zoneAround(this.graph, goal, distance, seesOnFloor, this.#isTuned ? start : undefined)
  }

  override search(start: number, goals: readonly number[], zones: readonly Zone[]): Search {
    return this.#isTuned ? super.search(start, goals, zones) : chooseClassic(this, start, goals, zones)
  }

  wouldFitAnyAngle(start: number, goal: number): boolean {
    const { state, query, graph } = this
    if (query.footprint !== ONE_CELL || query.radius === 0 || query.budget < Infinity || query.extraCost) return false
    if (graph.nodeCount > MOST_CELLS_FOR_HINT) return false
    if (state.floors.some(({ grid, boundaries }) => grid.layers > 0 || boundaries.hasOneWaySteps)) return false
    // A search at any angle that fails takes long, so on one floor of squares the proof is a footprint that holds the body.
    if (graph.levelOf(start) === graph.levelOf(goal) && state.floors.every(({ isSquare }) => isSquare)) {
      if (this.#joinsAsSquare(start, goal)) return true
      if (graph.links.all.length === 0) return false
    }
    const mesh = new MeshQuery(state, query, 1)
    const [from, to] = [start, goal].map((node) => mesh.add(this.positionOf(node)).node)
    return mesh.joins(from, to)
  }

  /** Whether the least square round the body can walk from one cell to another. With even sides, its middle is a corner. */
  #joinsAsSquare(start: number, goal: number): boolean {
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
