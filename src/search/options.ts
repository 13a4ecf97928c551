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
import type { GridSize } from '../world/read-cells.js'

const MOVEMENTS = ['orthogonal', 'diagonal', 'any-angle'] as const
const ALGORITHMS = ['auto', 'a-star', 'dijkstra', 'jump-point'] as const

export type Movement = (typeof MOVEMENTS)[number]
export type Algorithm = (typeof ALGORITHMS)[number]

/** Who travels, and what the ground costs them. */
export interface TravelOptions {
  /** `'orthogonal'` has 4 neighbors, `'diagonal'` 8. Default `'diagonal'`. */
  movement?: Movement
  /** Lets a diagonal step pass one blocked side cell, never two. A body with a radius never does. Default `false`. */
  cutCorners?: boolean
  /** A round body: every segment keeps this many world units from every blocked cell. Default 0. */
  radius?: number
  /** A tile unit of this many cells, placed by its top left cell. Default one cell. */
  footprint?: GridSize
  /** Other costs for this query, by terrain name. `Infinity` blocks, and a finite cost opens a blocked terrain. */
  costs?: Readonly<Record<string, number>>
  /** Terrains that count as wall for this query. */
  forbid?: readonly string[]
}

export interface RouteOptions extends TravelOptions {
  /** Default `'auto'`, the fastest exact method. */
  algorithm?: Algorithm
  /**
   * If no goal can be reached, go to the reachable spot nearest to one, and move a start that is blocked or off the map
   * to the nearest spot that fits. Default `false`.
   */
  closest?: boolean
  /** Stop this many world units from the goal, with the goal in sight. The goal may be blocked. Default 0. */
  within?: number
  /** Straighten the route, never through a wall and never at a higher cost. Default `false`. */
  smooth?: boolean
  /** Of the cheapest routes, take one with the fewest turns. Default `false`. */
  fewestTurns?: boolean
  /** The most nodes to expand. Default: no limit. */
  budget?: number
}

/** Checked options with every default filled in. */
export interface Query {
  readonly movement: Movement
  readonly cutCorners: boolean
  readonly radius: number
  readonly footprint: Readonly<GridSize>
  /** `costs` and then `forbid`, as pairs of a name and its cost. */
  readonly costChanges: readonly (readonly [string, number])[]
  readonly algorithm: Algorithm
  readonly closest: boolean
  readonly within: number
  readonly smooth: boolean
  readonly fewestTurns: boolean
  readonly budget: number
}

export const TRAVEL_OPTIONS: ReadonlySet<string> = new Set<keyof TravelOptions>([
  'movement',
  'cutCorners',
  'radius',
  'footprint',
  'costs',
  'forbid',
])

export const ROUTE_OPTIONS: ReadonlySet<string> = new Set([
  ...TRAVEL_OPTIONS,
  ...(['algorithm', 'closest', 'within', 'smooth', 'fewestTurns', 'budget'] satisfies (keyof RouteOptions)[]),
])

export const ONE_CELL: Readonly<GridSize> = { columns: 1, rows: 1 }
const NO_CHANGES: Query['costChanges'] = []

export function readQuery(options: RouteOptions, known: ReadonlySet<string>, owner: string): Query {
  checkOptionNames(options, known, owner)
  const { movement, algorithm, radius, footprint, costs, forbid, within, budget } = options
  return {
    movement: movement === undefined ? 'diagonal' : checkChoice(movement, MOVEMENTS, 'movement'),
    cutCorners: checkFlag(options.cutCorners, 'cutCorners'),
    radius: radius === undefined ? 0 : checkDistance(radius, 'radius'),
    footprint: footprint === undefined ? ONE_CELL : readFootprint(footprint),
    costChanges: costs === undefined && forbid === undefined ? NO_CHANGES : readCostChanges(costs, forbid),
    algorithm: algorithm === undefined ? 'auto' : checkChoice(algorithm, ALGORITHMS, 'algorithm'),
    closest: checkFlag(options.closest, 'closest'),
    within: within === undefined ? 0 : checkDistance(within, 'within'),
    smooth: checkFlag(options.smooth, 'smooth'),
    fewestTurns: checkFlag(options.fewestTurns, 'fewestTurns'),
    budget: budget === undefined || budget === Infinity ? Infinity : checkWholeNumber(budget, 0, 'budget'),
  }
}

function readFootprint(footprint: unknown): Readonly<GridSize> {
  if (!isRecord(footprint)) throw invalidOption('footprint', '{ columns, rows }', footprint)
  const columns = checkWholeNumber(footprint.columns, 1, 'footprint.columns')
  const rows = checkWholeNumber(footprint.rows, 1, 'footprint.rows')
  return columns * rows === 1 ? ONE_CELL : { columns, rows }
}

function readCostChanges(costs: unknown = {}, forbid: unknown = []): Query['costChanges'] {
  if (!isRecord(costs) || costs instanceof Map)
    throw invalidOption('costs', 'a plain object such as { water: 3 }', costs)
  if (!Array.isArray(forbid)) throw invalidOption('forbid', 'a list of names such as ["water"]', forbid)
  const changes = Object.keys(costs).map((name): [string, number] => [name, checkCost(costs[name], describe(name))])
  for (const name of forbid) {
    if (typeof name !== 'string') throw invalidOption('Each entry of forbid', 'a name', name)
    changes.push([name, Infinity])
  }
  return changes
}
