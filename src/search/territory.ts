import type { IntList } from '../base/arrays.js'
import type { Point } from '../geometry/point.js'
import type { CellBox } from '../world/edit-log.js'
import type { Query } from './options.js'
import type { Leg } from './route.js'
import type { Search } from './search.js'

/** The measurable part of a route. */
export interface Course {
  points: Point[]
  legs: Leg[]
  length: number
  cost: number
}

/** The nodes that tie for nearest, and their distance in world units. */
export interface Nearest {
  nodes: number[]
  distance: number
}

/** The nodes that are near enough to a goal and have it in sight. */
export interface Zone {
  /** The cells that hold it. */
  readonly box: CellBox
  /** Whether listing its nodes, which lets the fastest searches aim at them, saves more time than it takes. */
  readonly isWorthListing: boolean
  contains(node: number): boolean
  /** Whether `test` holds for any node of the box. */
  some(test: (node: number) => boolean): boolean
}

/** A world as one query sees it: all that the planner needs to know of any kind of world. */
export interface Territory {
  readonly query: Query
  /** The node that holds a point, or -1 off the map. */
  nodeAt(point: Point): number
  /** Whether the query's unit can stand on a node. */
  fits(node: number): boolean
  /** No route joins nodes of different regions. 0 where the unit does not fit. */
  regionOf(node: number): number
  /** After edits, one region may cover parts that no longer connect. This splits them, and says if there was doubt. */
  settleRegions(): boolean
  /**
   * The nodes nearest to a point in a straight line, up to `limit` world units away, on which the unit fits and, with a
   * `start`, which it can reach from there.
   */
  nearest(point: Point, limit: number, start?: number): Nearest
  zoneAround(point: Point, distance: number, start: number): Zone
  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search
  courseOf(path: IntList): Course

  /** The map's size, for a message. */
  describeExtent(): string
  /** The name of the terrain on a node, if it blocks this query. */
  blockingTerrainAt(node: number): string | undefined
  /** The same for a unit of no size, or `undefined` if size makes no difference. */
  withoutBody(): Territory | undefined
  /** Whether the body is known to get through if it need not keep to cell centers. */
  wouldFitAnyAngle(start: number, goal: number): boolean
}
