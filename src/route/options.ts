import {
  checkChoice,
  checkCost,
  checkDistance,
  checkFlag,
  checkOptionNames,
  checkWholeNumber,
  invalidOption,
  isRecord,
} from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Point, Where } from '../geometry/point.js'
import type { BlockedCells } from '../nav/blocked-cells.js'
import type { ExtraCost } from '../nav/extra-cost.js'
import type { Metric } from '../nav/search-graph.js'
import { type CostChange, ONE_CELL, type Travel } from '../nav/travel.js'
import type { Algorithm, Heuristic } from '../search/classic/estimate.js'
import type { Watcher } from '../search/core/search.js'
import type { Reporter } from '../search/mesh/site.js'
import type { Cell } from '../world/cell-grid.js'
import type { GridSize } from '../world/read-cells.js'

const MOVEMENTS = ['orthogonal', 'diagonal', 'any-angle'] as const satisfies readonly Movement[]
const EXACT_ALGORITHMS = ['auto', 'a-star', 'dijkstra', 'bidirectional', 'jump-point'] as const
const INEXACT_ALGORITHMS = ['breadth-first', 'wavefront', 'depth-first', 'depth-limited'] as const
const ALGORITHMS: readonly Algorithm[] = [...EXACT_ALGORITHMS, ...INEXACT_ALGORITHMS]
const METRICS: readonly Metric[] = ['manhattan', 'octile', 'euclidean']

/** To the cells that share a side, also to those that share a corner, or free of the cells. */
export type Movement = 'orthogonal' | 'diagonal' | 'any-angle'

/** Who travels, and what the ground costs them. */
export interface TravelOptions {
  /**
   * `'orthogonal'` has 4 neighbors and `'diagonal'` 8; in voxels, 6 and 26. Hexagons always have 6. `'any-angle'` is
   * not bound to cells. Default `'diagonal'`. On polygons the default is `'any-angle'`, unless you give `cutCorners`,
   * `fewestTurns` or an option that needs cells.
   */
  movement?: Movement
  /** Lets a diagonal step pass one blocked side cell, never two. A body with a radius never does. Default `false`. */
  cutCorners?: boolean
  /** For a round body: the route keeps this many world units from every wall. Touching is allowed. Default 0. */
  radius?: number
  /**
   * On squares: a unit that covers this many cells. The route, its costs and a `radius` are those of its top left cell.
   * Beside a thin wall, `smooth` leaves its route as it is. Default one cell.
   */
  footprint?: GridSize
  /**
   * Other costs for this query, by terrain or link kind. `Infinity` blocks, and a finite cost opens a blocked terrain,
   * even `'wall'`. Default: the world's.
   */
  costs?: Readonly<Record<string, number>>
  /**
   * This traveler's speeds, so that a route's cost is its time. A terrain then costs 1 / speed, and a kind of link has
   * its cost divided by the speed. 0 blocks. Default: none.
   */
  speeds?: Readonly<Record<string, number>>
  /** Terrains that count as wall for this query, and kinds of link not to take. Default: none. */
  forbid?: readonly string[]
}

/** What holds for one route, field or reach, without an edit of the world. Not on a graph. */
export interface QueryOptions extends TravelOptions {
  /**
   * Points or places whose cells count as wall, such as those of other units. No `costs` opens them. The cells that the
   * unit covers at its start stay open, except in a flow field, which has no start. Points off the map are ignored.
   * Default: none.
   */
  blocked?: readonly Where[]
  /**
   * What entering a cell costs beyond the step, in the units of `cost`: 0 or more. `Infinity` shuts the cell, but
   * unlike a wall does not keep a diagonal step or a wide body from its corner. The function is given the cell with the
   * `x` and `y` of its center, is called at most once for each, and must not edit the world. It needs grid movement.
   * Default: none.
   */
  extraCost?: (cell: Cell & Point) => number
}

/** Options of `findNearest`, which `findRoute` has too. */
export interface NearestOptions extends QueryOptions {
  /**
   * Straighten the route, never through a wall and never at a higher cost. A straight line pays each cell's cost for
   * its length in that cell. On a graph, it pays the mean rate of the edges that it replaces. Default `false`.
   */
  smooth?: boolean
  /** On a graph, `smooth` needs this: whether the straight way between two positions is clear. Default: none. */
  canPass?: (from: Point, to: Point) => boolean
  /** Of the cheapest routes, take one with the fewest turns. This looks at all of them, so it is much slower. Default `false`. */
  fewestTurns?: boolean
  /**
   * The most nodes to expand before giving up with `'over-budget'`. Finding the spot for `closest` does not count. At
   * any angle, how many a route needs may depend on earlier queries. Default: no limit.
   */
  budget?: number
}

/** Options of `findRoute`. */
export interface RouteOptions extends NearestOptions {
  /** Default `'auto'`, the fastest exact method. */
  algorithm?: Algorithm
  /**
   * If no goal can be reached, go to the reachable spot that is nearest to one in a straight line. The goal's own floor
   * comes first, and of two equally near spots the cheaper to reach. A start that is blocked or off the map moves to
   * the nearest spot that fits. Default `false`.
   */
  closest?: boolean
  /**
   * Stop this many world units from the goal, with the goal in sight. On cells, the distance is from a cell's center,
   * and the goal's own cell always counts. The goal may be blocked. Walls and `blocked` cells hide it, but terrains
   * that are `seeThrough` or only in `forbid` do not. Default 0.
   */
  within?: number
  /**
   * A*'s estimate. A named one is scaled to the cheapest step on the map, so the route is always the cheapest. With a
   * function, that holds if it never estimates too high. Default: the best named one.
   */
  heuristic?: Heuristic
  /** For `'depth-limited'`: the most steps in a route. Default: no limit. */
  maxDepth?: number
}

export interface QueryWatcher extends Watcher {
  /** For a search at any angle, whose query numbers its nodes by these points. */
  onMesh?(points: Point[]): Reporter
}

/** Checked options with every default filled in. */
export interface Query extends Travel {
  /** At any angle: whether a path turns at the corners themselves, for a body that steers round them on its own. */
  readonly isByCorners?: boolean
  /** Whether a search on cells does without `prepare`, which may pick another of equally cheap routes. An agent's run must not depend on it. */
  readonly isUnprepared?: boolean
  /** If not, a world of polygons may choose any-angle movement. */
  readonly isMovementGiven: boolean
  readonly algorithm: Algorithm
  readonly closest: boolean
  readonly within: number
  readonly smooth: boolean
  readonly fewestTurns: boolean
  readonly budget: number
  readonly heuristic: Heuristic | undefined
  readonly maxDepth: number
  readonly canPass: NearestOptions['canPass']
  /** `withCells` fills these two in. */
  readonly blocked: BlockedCells | undefined
  readonly extraCost: ExtraCost | undefined
  /** Whether the search must be able to pause, and who watches it. */
  readonly isStepped: boolean
  readonly watcher: QueryWatcher | undefined
}

export const TRAVEL_OPTIONS: ReadonlySet<string> = new Set<keyof TravelOptions>([
  'movement',
  'cutCorners',
  'radius',
  'footprint',
  'costs',
  'speeds',
  'forbid',
])

export const QUERY_OPTIONS: ReadonlySet<string> = new Set([
  ...TRAVEL_OPTIONS,
  ...(['blocked', 'extraCost'] satisfies (keyof QueryOptions)[]),
])

export const NEAREST_OPTIONS: ReadonlySet<string> = new Set([
  ...QUERY_OPTIONS,
  ...(['smooth', 'canPass', 'fewestTurns', 'budget'] satisfies (keyof NearestOptions)[]),
])

export const ROUTE_OPTIONS: ReadonlySet<string> = new Set([
  ...NEAREST_OPTIONS,
  ...(['algorithm', 'closest', 'within', 'heuristic', 'maxDepth'] satisfies (keyof RouteOptions)[]),
])

const NO_CHANGES: Query['costChanges'] = []

export function readQuery(options: RouteOptions, known: ReadonlySet<string>, owner: string): Query {
  checkOptionNames(options, known, owner)
  const { movement, radius, footprint, costs, speeds, forbid, within, heuristic, canPass, blocked, extraCost } = options
  checkFunction(canPass, 'canPass')
  checkFunction(extraCost, 'extraCost')
  if (blocked !== undefined && !Array.isArray(blocked)) throw invalidOption('blocked', 'a list of points', blocked)
  return {
    movement: movement === undefined ? 'diagonal' : checkChoice(movement, MOVEMENTS, 'movement'),
    isMovementGiven: movement !== undefined,
    cutCorners: checkFlag(options.cutCorners, 'cutCorners'),
    radius: radius === undefined ? 0 : checkDistance(radius, 'radius'),
    footprint: footprint === undefined ? ONE_CELL : readFootprint(footprint),
    costChanges:
      costs === undefined && speeds === undefined && forbid === undefined ? NO_CHANGES : readCostChanges(options),
    algorithm: readAlgorithm(options),
    closest: checkFlag(options.closest, 'closest'),
    within: within === undefined ? 0 : checkDistance(within, 'within'),
    smooth: checkFlag(options.smooth, 'smooth'),
    fewestTurns: checkFlag(options.fewestTurns, 'fewestTurns'),
    budget: readLimit(options.budget, 'budget'),
    heuristic:
      heuristic === undefined || typeof heuristic === 'function'
        ? heuristic
        : checkChoice(heuristic, METRICS, 'heuristic'),
    maxDepth: readLimit(options.maxDepth, 'maxDepth'),
    canPass,
    blocked: undefined,
    extraCost: undefined,
    isStepped: false,
    watcher: undefined,
  }
}

function checkFunction(value: unknown, name: string): void {
  if (value !== undefined && typeof value !== 'function') throw invalidOption(name, 'a function', value)
}

/** Other libraries take `x0, y0, x1, y1`. */
export function refuseCoordinates(from: unknown, options: unknown): void {
  if (typeof options === 'number' && typeof from === 'number') {
    throw new WayfolkError('invalid-point', 'findRoute takes two points { x, y }, not four coordinates.')
  }
}

export function readLimit(limit: unknown, name: string): number {
  return limit === undefined || limit === Infinity ? Infinity : checkWholeNumber(limit, 0, name)
}

/** A heuristic or a depth limit picks its algorithm, and is refused beside one that would ignore it. */
function readAlgorithm({ algorithm = 'auto', heuristic, maxDepth, fewestTurns }: RouteOptions): Algorithm {
  if (algorithm === 'auto' && heuristic === undefined && maxDepth === undefined) return algorithm
  checkChoice(algorithm, ALGORITHMS, 'algorithm')
  const chosen = algorithm === 'auto' ? (heuristic === undefined ? 'depth-limited' : 'a-star') : algorithm
  const refuse = (option: string, needed: string): WayfolkError =>
    new WayfolkError('invalid-option', `${option} needs ${needed}, not the algorithm ${describe(chosen)}.`)
  if (heuristic !== undefined && chosen !== 'a-star') throw refuse('heuristic', '"a-star"')
  if (maxDepth !== undefined && chosen !== 'depth-limited') throw refuse('maxDepth', '"depth-limited"')
  if (fewestTurns && !EXACT_ALGORITHMS.some((exact) => exact === chosen))
    throw refuse('fewestTurns', 'a search for the cheapest route')
  return chosen
}

function readFootprint(footprint: unknown): Readonly<GridSize> {
  if (!isRecord(footprint)) throw invalidOption('footprint', '{ columns, rows }', footprint)
  const columns = checkWholeNumber(footprint.columns, 1, 'footprint.columns')
  const rows = checkWholeNumber(footprint.rows, 1, 'footprint.rows')
  return columns * rows === 1 ? ONE_CELL : { columns, rows }
}

function readCostChanges({ costs = {}, speeds = {}, forbid = [] }: TravelOptions): Query['costChanges'] {
  for (const [name, table] of Object.entries({ costs, speeds })) {
    if (!isRecord(table) || table instanceof Map)
      throw invalidOption(name, 'a plain object such as { water: 3 }', table)
  }
  if (!Array.isArray(forbid)) throw invalidOption('forbid', 'a list of names such as ["water"]', forbid)
  const changes: CostChange[] = []
  for (const name in speeds) {
    const speed = checkDistance(speeds[name], `The speed on ${describe(name)}`)
    changes.push([name, checkCost(1 / (speed + 0), describe(name)), true])
  }
  for (const name in costs) changes.push([name, checkCost(costs[name], describe(name))])
  for (const name of forbid) {
    if (typeof name !== 'string') throw invalidOption('Each entry of forbid', 'a name', name)
    changes.push([name, Infinity])
  }
  return changes
}
