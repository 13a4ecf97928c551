import { Pool } from '../../base/pool.js'
import type { BlockedCells } from '../../nav/blocked-cells.js'
import type { ExtraCost } from '../../nav/extra-cost.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { Algorithm } from '../classic/estimate.js'
import type { LandmarkBounds } from '../core/landmarks.js'
import type { Search, Watcher, Zone } from '../core/search.js'
import type { GridProblem, GridSearch } from './grid-search.js'
import { Hull } from './hull.js'
import { JumpPointSearch } from './jump-point-search.js'
import { OpenGroundBounds } from './open-ground-bounds.js'

/** Up to this many nodes, worlds share their searches' memory, so that a new small world allocates none. */
const MOST_SHARED_NODES = 1 << 16

/** With more goals than this, one box round those of each floor stands in. */
const MOST_GOALS = 12

const FAR = Number.MAX_SAFE_INTEGER

class SearchPool extends Pool<GridSearch> {
  constructor() {
    super(() => new JumpPointSearch(this))
  }
}
const sharedSearches = /* @__PURE__ */ new SearchPool()

/** Where all ground is free, any route is cheapest, and a unit still wants the shortest. */
const UNIT_COSTS = /* @__PURE__ */ new Float64Array(256).fill(1)

/** How a search on cells goes about its work. */
export interface GridSearchOptions {
  readonly algorithm: Algorithm
  readonly fewestTurns: boolean
  readonly budget: number
  /** Whether it must be able to pause. */
  readonly isStepped: boolean
  readonly watcher: Watcher | undefined
  readonly extraCost?: ExtraCost | undefined
  readonly isUnprepared?: boolean
}

/** What `prepare` adds. It is an interface, so that programs that never prepare do not carry its code. */
export interface GridPreparation {
  readonly bounds: OpenGroundBounds
  landmarksFor(start: number, goals: readonly number[]): LandmarkBounds | undefined
  /** If no hierarchy's route stands: how many nodes were expanded to find that out. */
  search(start: number, goals: readonly number[], budget: number, blocked?: BlockedCells): Search | number
}

/** Starts the tuned searches on one `NavGraph`, and keeps what they share. */
export class GridPlanner {
  preparation: GridPreparation | undefined = undefined
  readonly #bounds: OpenGroundBounds
  readonly #searches: Pool<GridSearch>

  constructor(private readonly graph: NavGraph) {
    this.#bounds = new OpenGroundBounds(graph)
    this.#searches = graph.nodeCount <= MOST_SHARED_NODES ? sharedSearches : graph.state.derived(SearchPool)
  }

  /** `blocked` is masked while it runs. */
  search(
    start: number,
    goals: readonly number[],
    zones: readonly Zone[],
    options: GridSearchOptions,
    blocked?: BlockedCells,
  ): Search {
    const { graph } = this
    const prepared = options.isUnprepared ? undefined : this.preparation
    const preparation = options.algorithm === 'auto' && zones.length === 0 ? prepared : undefined
    const needsEveryStep = options.fewestTurns || options.extraCost || options.isStepped
    const tried = needsEveryStep ? undefined : preparation?.search(start, goals, options.budget, blocked)
    if (typeof tried === 'object') return tried
    const bounds = prepared?.bounds ?? this.#bounds
    const problem = gridProblemOf(graph, bounds, start, goals, zones, options, preparation, blocked)
    return this.#searches.take().begin(problem, tried ?? 0)
  }
}

export function gridProblemOf(
  graph: NavGraph,
  bounds: OpenGroundBounds,
  start: number,
  goals: readonly number[],
  zones: readonly Zone[],
  { fewestTurns, watcher, extraCost }: Pick<GridSearchOptions, 'fewestTurns' | 'watcher' | 'extraCost'>,
  preparation?: GridPreparation,
  blocked?: BlockedCells,
): GridProblem {
  const hulls = Hull.ofNodes(graph, goals, MOST_GOALS)
  for (const zone of zones) hulls.push(...hullsOf(graph, zone))
  const heuristics = bounds.catchUp().heuristicsFor(start, hulls)
  const isFree =
    !fewestTurns && !extraCost && graph.links.all.length === 0 && graph.ranges.every(({ highest }) => highest === 0)
  const costs = isFree ? UNIT_COSTS : graph.filter.costs
  const landmarks = preparation?.landmarksFor(start, goals)
  const problem = { graph, costs, start, goals, zones, heuristics, landmarks, fewestTurns, watcher, blocked, extraCost }
  if (extraCost === undefined) return problem
  // The user's function may ask for another route, which must find no goals marked in the grid.
  const listed = new Set(goals)
  return { ...problem, goals: [], zones: [...zones, { contains: (node) => listed.has(node) }] }
}

/** A zone that names no cells may be anywhere. */
function hullsOf(graph: NavGraph, { cells }: Zone): Hull[] {
  if (cells !== undefined) return [Hull.ofBox(graph, cells.level, cells.box)]
  return graph.state.floors.map((_, level) => new Hull(level).addPoint(-FAR, -FAR, -FAR).addPoint(FAR, FAR, FAR))
}
