import type { IntList } from '../../base/arrays.js'
import type { Pool } from '../../base/pool.js'
import type { Point } from '../../geometry/point.js'
import type { Nearest } from '../../nav/grid/nearest.js'
import type { Metric, SearchGraph } from '../../nav/search-graph.js'
import type { NodeStore } from '../../search/core/node-store.js'
import type { Path, Search, Zone } from '../../search/core/search.js'
import type { NodeId } from '../../world/node-table.js'
import type { WorldState } from '../../world/world-state.js'
import type { Query } from '../options.js'
import type { Route } from '../route.js'

/** The start or a goal of a query. */
export interface End {
  readonly point: Point
  /** -1 off the map. */
  readonly node: number
  /** What messages call it beside its point: a place's name or a node's id. */
  readonly name?: NodeId
}

export function endOf(where: unknown, point: Point, node: number): End {
  return { point, node, name: typeof where === 'string' ? where : undefined }
}

/** A map as one query sees it: all that the planner needs to know of any kind of world, or of a graph. */
export interface NavQuery {
  readonly query: Query
  /** Whether a node is in use and the query's unit can stand on it. */
  fits(node: number): boolean
  /** A new point, in world units. */
  positionOf(node: number): Point
  /** Checks what the user gave as an end. `name` is what an error calls it. */
  locate(where: unknown, name: string): End
  /** `false` proves that no route leads from a start that fits to a node. */
  mayReach(start: number, node: number): boolean
  /** Where `mayReach` can err on the safe side: makes it exact. */
  settle?(): void
  /**
   * The nodes nearest to a point in a straight line, up to `limit` world units away, on which the unit fits and, with a
   * `start`, which it can reach from there.
   */
  nearest(point: Point, limit: number, start?: number): Nearest
  zoneAround(goal: End, distance: number, start: number): Zone
  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search
  pathOf(nodePath: IntList, search: Search): Path
  /** Before all else: lets it leave out obstacles that are new. Its route then counts only if it `confirms` that. */
  hurry?(): void
  confirms?(route: Route): boolean
  /** Where it has its own way to make later queries faster. */
  prepare?(): void
  /** On a graph: a node's id. */
  idOf?(node: number): NodeId

  /** Unless the map is a graph. */
  readonly state?: WorldState
  /** The name of the terrain on a node, if it blocks this query. */
  blockingTerrainAt?(node: number): string | undefined
  /** Whether a point is free, and only its cell is blocked because a polygon reaches into it. */
  isInCoveredCell?(point: Point): boolean
  /** Where that is not for the unit's width: why it cannot stand on a free node, to follow "The start". */
  whyUnfit?(node: number): string
  /** The same for a unit of no size, or `undefined` if size makes no difference. */
  withoutBody?(): NavQuery | undefined
  /** Whether the body is known to get through if it need not keep to cell centers. */
  wouldFitAnyAngle?(start: number, goal: number): boolean
}

/** A query whose nodes and steps can be listed: cells, or the nodes of a graph. */
export interface NodeQuery extends NavQuery {
  readonly graph: SearchGraph
  /** Working memory for the classic searches. */
  readonly stores: Pool<NodeStore>
  /** The least that any step costs for each world unit by a metric. Distances times this never overestimate. */
  leastRate(metric: Metric): number
  /** For any path of neighboring nodes. */
  pathOf(nodePath: IntList): Path
}
