import type { IntList } from '../../base/arrays.js'
import { isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import type { Pool } from '../../base/pool.js'
import { checkPoint, type Point } from '../../geometry/point.js'
import { type Nearest, offerNearest } from '../../nav/grid/nearest.js'
import { FilterCache, type QueryFilter } from '../../nav/query-filter.js'
import type { Metric, SearchGraph, Steps } from '../../nav/search-graph.js'
import { ONE_CELL } from '../../nav/travel.js'
import { chooseClassic } from '../../search/classic/choose-classic.js'
import type { NodeStore } from '../../search/core/node-store.js'
import { COST_TOLERANCE, type Path, type Search, type Zone } from '../../search/core/search.js'
import { GraphCache } from '../../search/graph/graph-cache.js'
import { graphPath } from '../../search/graph/graph-path.js'
import { TwoWaySearch } from '../../search/graph/two-way-search.js'
import { NONE } from '../../world/edge-table.js'
import type { GraphStore } from '../../world/graph-store.js'
import type { NodeId } from '../../world/node-table.js'
import type { Query } from '../options.js'
import type { End, NodeQuery } from './nav-query.js'

/** What is read of a `Graph`. The methods throw if there is no such node or terrain. */
interface GraphSource {
  readonly store: GraphStore
  readonly yAxis: 'down' | 'up'
  slotOf(id: NodeId): number
  terrainId(name: string): number
}

/** A graph as one query sees it. Its nodes are the graph's slots. */
export class GraphQuery implements NodeQuery, SearchGraph {
  readonly graph: SearchGraph = this
  readonly stores: Pool<NodeStore>
  readonly nodeCount: number
  readonly metric: Metric = 'euclidean'
  readonly yAxis: 'down' | 'up'
  readonly store: GraphStore
  readonly derived: GraphCache
  readonly filter: QueryFilter

  constructor(
    private readonly map: GraphSource,
    readonly query: Query,
  ) {
    const { store } = map
    checkGraphQuery(query)
    for (const [name] of query.costChanges) map.terrainId(name)
    this.store = store
    this.yAxis = map.yAxis
    this.derived = store.derived(GraphCache)
    this.filter = store.terrains.derived(FilterCache).filterFor(query)
    this.nodeCount = store.nodes.slotCount
    this.stores = this.derived.stores
  }

  locate(where: unknown, name: string): End {
    if (typeof where === 'number' || typeof where === 'string') {
      const node = this.map.slotOf(where)
      return { point: this.positionOf(node), node, name: where }
    }
    if (!isRecord(where) || !('x' in where))
      throw new WayfolkError(
        'invalid-point',
        `${name} must be a node's id or a point { x, y }, not ${describe(where)}.`,
      )
    if (typeof where.floor === 'string') {
      throw new WayfolkError('invalid-point', `${name} names a floor, but a graph has none. Give the node's id.`)
    }
    const { x, y, z = 0 } = checkPoint(where, name)
    if (!Number.isFinite(z))
      throw new WayfolkError('invalid-point', `${name} must have a finite number for z, or none, not ${describe(z)}.`)
    const point = { x, y, z }
    return { point, node: this.derived.finder.nearest(point) }
  }

  idOf(node: number): NodeId {
    return this.store.nodes.idOf(node)
  }

  fits(node: number): boolean {
    return this.store.nodes.isUsed(node)
  }

  stepsFrom(node: number, steps: Steps): void {
    this.addSteps(this.store.edges.firstOut[node], steps)
  }

  stepsInto(node: number, steps: Steps): void {
    this.addSteps(this.store.edges.firstIn[node], steps)
  }

  positionOf(node: number): Point {
    return this.store.nodes.positionOf(node)
  }

  leastRate(metric: Metric): number {
    return this.derived.leastRate(metric, this.filter)
  }

  /** The search from both ends finds out soon enough if one of them is shut in. */
  mayReach(_start: number, node: number): boolean {
    return this.fits(node)
  }

  nearest(point: Point, limit: number, start?: number): Nearest {
    const reach = start === undefined ? undefined : this.derived.reachFrom(this, this.filter, start)
    const nearest: Nearest = { nodes: [], distance: limit }
    for (let node = 0; node < this.nodeCount; node++) {
      if (this.fits(node) && (reach?.find(node) ?? 0) >= 0) offerNearest(nearest, point, node, this.positionOf(node))
    }
    return nearest.nodes.length > 0 ? nearest : { nodes: [], distance: Infinity }
  }

  /** A graph has no walls, so only the user's `canPass` can put a goal out of sight. */
  zoneAround({ point, node: own }: End, distance: number): Zone {
    const { canPass } = this.query
    const near = this.derived.finder.within(point, distance * (1 + COST_TOLERANCE))
    const nodes = near.filter((node) => node !== own && (canPass?.(this.positionOf(node), { ...point }) ?? true))
    nodes.push(own)
    const members = new Set(nodes)
    return { isWorthListing: true, contains: (node) => members.has(node), some: (test) => nodes.some(test) }
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search {
    const { algorithm, heuristic, budget, watcher } = this.query
    if (algorithm !== 'auto' || heuristic !== undefined || zones.length > 0)
      return chooseClassic(this, start, goals, zones)
    // The hierarchy's shortcuts would mean nothing to a watcher.
    const prepared = watcher === undefined ? this.derived.preparedFor(this.filter) : undefined
    if (prepared !== undefined) return prepared.search(start, goals, budget)
    const options = { factors: this.filter.costs, leastRate: this.leastRate('euclidean'), watcher }
    return new TwoWaySearch(this.store, options, this.derived.labels, start, goals)
  }

  pathOf(nodePath: IntList): Path {
    const { smooth, canPass } = this.query
    return graphPath(this.store, this.filter.costs, nodePath, smooth ? canPass : undefined)
  }

  private addSteps(first: number, steps: Steps): void {
    const { arcs, costs, terrains } = this.store.edges
    for (let arc = first; arc !== NONE; arc = arcs[2 * arc + 1]) {
      const cost = costs[arc >> 1] * this.filter.costs[terrains[arc >> 1]]
      if (cost < Infinity) steps.add(arcs[2 * arc], cost)
    }
  }
}

const NO_WIDTH = 'its edges have no width. Pass it to graphFromWorld, or give narrow edges a terrain and forbid that'
const NO_CELLS = 'its edges say which steps there are. Pass it to graphFromWorld, or leave it out'

function checkGraphQuery({ radius, footprint, movement, cutCorners, fewestTurns, smooth, canPass }: Query): void {
  if (radius > 0) throw unsupported('radius', NO_WIDTH)
  if (footprint !== ONE_CELL) throw unsupported('footprint', NO_WIDTH)
  if (movement !== 'diagonal') throw unsupported('movement', NO_CELLS)
  if (cutCorners) throw unsupported('cutCorners', NO_CELLS)
  if (fewestTurns) throw unsupported('fewestTurns', 'its edges run in no fixed directions. Use smooth with canPass')
  if (smooth && canPass === undefined) {
    throw new WayfolkError(
      'invalid-option',
      'A graph has no walls, so smooth needs canPass: (a, b) => whether the straight line between two positions is clear.',
    )
  }
}

function unsupported(option: string, why: string): WayfolkError {
  return new WayfolkError('unsupported', `${option} does not work on a graph, because ${why}.`)
}
