import type { IntList } from '../base/arrays.js'
import type { Pool } from '../base/pool.js'
import type { Point } from '../geometry/point.js'
import type { CellBox } from '../world/edit-log.js'
import type { NodeId } from '../world/graph.js'
import type { NodeStore } from './classic/node-store.js'
import type { Query } from './options.js'
import type { Leg } from './route.js'
import type { Search } from './search.js'
import type { SearchGraph } from './search-graph.js'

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

/** The measurable part of a route. */
export interface Path {
  points: Point[]
  legs: Leg[]
  length: number
  cost: number
  nodes?: NodeId[]
}

/** The nodes that tie for nearest, and their distance in world units. */
export interface Nearest {
  nodes: number[]
  distance: number
}

/** A goal of many nodes, such as those that are near enough to a point and have it in sight. */
export interface Zone {
  /** On a plain floor: the cells that hold it. */
  readonly box?: CellBox
  /** A ball in world units that holds it, if there is one. */
  readonly ball?: { readonly center: Point; readonly radius: number }
  /** Whether listing its nodes, which lets the fastest searches aim at them, saves more time than it takes. */
  readonly isWorthListing: boolean
  contains(node: number): boolean
  /** Whether `test` holds for any of a set of nodes that includes the zone's. */
  some(test: (node: number) => boolean): boolean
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
  /** After edits, `mayReach` can be out of date. This brings it up to date, and says if there was doubt. */
  settleRegions(): boolean
  /** Makes `mayReach` exact for this start, which may take a flood. */
  explore(start: number): void
  /**
   * The nodes nearest to a point in a straight line, up to `limit` world units away, on which the unit fits and, with a
   * `start`, which it can reach from there.
   */
  nearest(point: Point, limit: number, start?: number): Nearest
  zoneAround(goal: End, distance: number, start: number): Zone
  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search
  pathOf(nodePath: IntList, search: Search): Path
  /** On a graph: a node's id. */
  idOf?(node: number): NodeId

  /** If the walls came from a picture: a sentence on how. */
  readonly wallRule?: string
  /** Whether the map has links, open or not. */
  readonly hasLinks?: boolean
  /** The size of the map that a point lies outside of, for a message. */
  describeExtent(point: Point): string
  /** The name of the terrain on a node, if it blocks this query. */
  blockingTerrainAt(node: number): string | undefined
  /** Whether a point is free, and only its cell is blocked because a polygon reaches into it. */
  isInCoveredCell?(point: Point): boolean
  /** The same for a unit of no size, or `undefined` if size makes no difference. */
  withoutBody(): NavQuery | undefined
  /** Whether the body is known to get through if it need not keep to cell centers. */
  wouldFitAnyAngle(start: number, goal: number): boolean
}

/** A query whose nodes and steps can be listed: cells, or the nodes of a graph. */
export interface NodeQuery extends NavQuery, SearchGraph {
  /** Working memory for the classic searches. */
  readonly stores: Pool<NodeStore>
  /** For any path of neighboring nodes. */
  pathOf(nodePath: IntList): Path
}
