import type { IntList } from '../../base/arrays.js'
import type { Point } from '../../geometry/point.js'
import type { CellBox } from '../../world/cell-grid.js'
import type { NodeId } from '../../world/node-table.js'

export type SearchState = 'running' | 'found' | 'exhausted'

/** One run of an algorithm, which can be paused. */
export interface Search {
  readonly expanded: number
  /** Works until it ends or until it would have to expand more than `limit` nodes in all. */
  advance(limit: number): SearchState
  /** Once found: the nodes from the start to the goal. They are valid until `release`. */
  nodePath(): IntList
  /** Gives the working memory back. */
  release(): void
}

/** Two costs closer than this share of themselves differ only by rounding. */
export const COST_TOLERANCE = 1e-12

export const CLEARLY_MORE = 1 + COST_TOLERANCE

/** Pruning relies on a detour costing more, which a step cheaper than this share of the route so far cannot show. */
export const NEGLIGIBLE = 1000 * COST_TOLERANCE

/** A goal of many nodes, such as those that are near enough to a point and have it in sight. */
export interface Zone {
  /** In a world: the floor and the cells that hold it. */
  readonly cells?: { readonly level: number; readonly box: CellBox }
  /** A ball in world units that holds it, if there is one. */
  readonly ball?: { readonly center: Point; readonly radius: number }
  /** Whether listing its nodes, which lets the fastest searches aim at them, saves more time than it takes. */
  readonly isWorthListing: boolean
  contains(node: number): boolean
  /** Whether `test` holds for any of a set of nodes that includes the zone's. */
  some(test: (node: number) => boolean): boolean
}

export type SearchEventType = 'opened' | 'improved' | 'expanded'

/** Hears of what a search does. It must not touch the map. */
export interface Watcher {
  /** `parent` is -1 where a search starts. `cost` is in world units. */
  note(type: SearchEventType, node: number, parent: number, cost: number): void
}

/** A search whose work was done at once, and is reported at the pace that is asked for. No nodes mean no route. */
export class FinishedSearch implements Search {
  expanded = 0

  constructor(
    private readonly nodes: IntList,
    private readonly work: number,
  ) {}

  advance(limit: number): SearchState {
    this.expanded = Math.min(limit, this.work)
    if (limit < this.work) return 'running'
    return this.nodes.length > 0 ? 'found' : 'exhausted'
  }

  nodePath(): IntList {
    return this.nodes
  }

  release(): void {}
}

/** A stretch of a route that is traveled in one way. `start` and `end` index the route's `points`. */
export interface Leg {
  /** The index of its first point. */
  start: number
  /** The index of its last point. */
  end: number
  /** `'walk'`, or a link's kind. */
  mode: string
  /** The id of the link that it takes. */
  link?: number
  /** For a jump or a drop under gravity: the line through the air, from its first point to its last. */
  arc?: Point[]
}

/** The measurable part of a route. */
export interface Path {
  points: Point[]
  legs: Leg[]
  length: number
  cost: number
  nodes?: NodeId[]
}
