/**
 * What `prepare` builds for cells: landmarks over the whole graph, and on floors of squares a hierarchy that knows only
 * which cells are open. It is exact, whatever is edited later.
 *
 * Links, cheap ground and opened walls bypass a hierarchy. The landmarks mostly show that none can help, and otherwise
 * they are joined to the route as further arcs. That route stands if it is clear and of the usual cost all the way. If
 * not, jump point search takes over, guided by the landmarks. Those stay true where ways only got dearer, and where ways
 * got cheaper is a shortcut to them.
 */

import { IntList } from '../../base/arrays.js'
import { LINK_END } from '../../nav/grid/cell-flags.js'
import type { SquareGrid } from '../../nav/grid/square-grid.js'
import { directionBetween } from '../../nav/grid/steps.js'
import type { GridLink } from '../../nav/grid-links.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { Steps } from '../../nav/search-graph.js'
import { CELLS, SIDES, TERRAINS } from '../../world/change-log.js'
import { LandmarkBounds, type Landmarks } from '../core/landmarks.js'
import { CLEARLY_MORE, FinishedSearch, NEGLIGIBLE, type Search } from '../core/search.js'
import { CoreTable } from '../hierarchy/core-table.js'
import { type Bypass, Bypasses, cellsOn } from './bypasses.js'
import type { GridPreparation } from './grid-planner.js'
import { scaleOf, unitOf } from './grid-search.js'
import { FIRST_LANDMARK, Hull, joinedPast, TileHulls } from './hull.js'
import { OpenGroundBounds } from './open-ground-bounds.js'
import { bendOfOpenWay, isWayClear } from './open-way.js'
import { patchOf, type Shortcut, ShortcutTable } from './shortcut-table.js'
import type { SubgoalSearch } from './subgoal-search.js'

/** Each goal must be joined to the subgoals round it. With more than this, jump point search is quicker. */
const MOST_HIERARCHY_GOALS = 64
/** With more bypasses than this, jump point search is quicker than chaining them. */
const MOST_BYPASSES = 128
/** How many of the landmarks' bounds a search reads. */
const BOUNDS_USED = 12

/** What a floor's steps cost when it was prepared. */
interface FloorAsPrepared {
  readonly terrain: Uint8Array
  readonly closedSides: ReadonlyMap<number, number>
  /** Round the cells whose steps have become cheaper since. */
  readonly eased: TileHulls
}

/** What one version of the world has that the landmarks do not know, and what the hierarchies do not. */
interface Unforeseen {
  readonly version: number
  readonly patches: readonly Shortcut[]
  readonly pastLandmarks: ShortcutTable
  readonly pastHierarchies: ShortcutTable
  /** Listed when first needed. `null` if they are too many. */
  bypasses?: Bypasses | null
}

export class PreparedGrid implements GridPreparation {
  readonly bounds: OpenGroundBounds
  /** The world's version when it was prepared. */
  readonly version: number
  private readonly floors: FloorAsPrepared[]
  private readonly costs: Float64Array
  /** Those that the landmarks know. */
  private readonly links: ReadonlySet<string>
  private unforeseen: Unforeseen | undefined = undefined
  private readonly waypoints = new IntList()
  private work = 0

  constructor(
    private readonly graph: NavGraph,
    readonly landmarks: Landmarks,
    /** By floor. */
    readonly hierarchies: readonly (SubgoalSearch | undefined)[],
  ) {
    this.bounds = new OpenGroundBounds(graph, landmarks)
    this.version = graph.version
    this.costs = graph.filter.costs
    this.links = new Set(graph.links.all.filter(({ from, to }) => graph.fits(from) && graph.fits(to)).map(keyOf))
    this.floors = graph.allGrids().map(({ grid, floor, margin }, level) => ({
      terrain: grid.terrain.slice(),
      closedSides: new Map(floor.boundaries.closedSides),
      eased: new TileHulls(graph, level, margin, landmarks),
    }))
  }

  landmarksFor(start: number, goals: readonly number[]): LandmarkBounds {
    const { pastLandmarks } = this.catchUp()
    const bounds = new LandmarkBounds(this.landmarks)
    for (const goal of goals) bounds.addExit(goal, 0)
    for (const [at, rest] of pastLandmarks.costsTo(this.hullsOf(goals)).entries()) {
      const { low, high } = pastLandmarks.shortcuts[at].from
      for (let axis = FIRST_LANDMARK; axis < low.length; axis++)
        bounds.addRange(axis - FIRST_LANDMARK, low[axis], high[axis], rest)
    }
    return bounds.choose(start, BOUNDS_USED)
  }

  search(start: number, goals: readonly number[], budget: number): Search | undefined {
    const { graph, waypoints } = this
    const level = graph.levelOf(start)
    if (this.hierarchies[level] === undefined || goals.length > MOST_HIERARCHY_GOALS || goals.includes(start))
      return undefined
    const unforeseen = this.catchUp()
    waypoints.length = this.work = 0
    const length = this.findWalk(start, goals, budget)
    if (unforeseen.pastHierarchies.shortcuts.length > 0 && this.work <= budget) {
      const cost = length < Infinity ? length * this.bounds.rates[level] : length
      const chain = this.bypassesBelow(cost, start, goals)
      if (chain === undefined) return undefined
      if (chain.length > 0)
        return this.takeChain(start, chain, goals) ? new FinishedSearch(waypoints, this.work) : undefined
    }
    return length === Infinity || this.takeWalk(level) ? new FinishedSearch(waypoints, this.work) : undefined
  }

  /** Those of the cheapest route, if it costs less than a walk without any. `undefined` if there are too many to tell. */
  private bypassesBelow(cost: number, start: number, goals: readonly number[]): Bypass[] | undefined {
    const unforeseen = this.catchUp()
    const least = unforeseen.pastHierarchies.leastCost(this.hullsOf([start])[0], this.hullsOf(goals))
    if (least * CLEARLY_MORE >= cost) return []
    if (unforeseen.bypasses === undefined) unforeseen.bypasses = this.listBypasses(unforeseen.patches)
    return unforeseen.bypasses?.cheapest(start, goals, cost)
  }

  /** Runs the hierarchy of a node's floor, and gives the length in cells. */
  private findWalk(from: number, goals: readonly number[], budget = Infinity): number {
    const { graph } = this
    const level = graph.levelOf(from)
    const hierarchy = this.hierarchies[level] as SubgoalSearch
    this.work += hierarchy.find(from - graph.firstNodes[level], cellsOn(graph, level, goals), budget)
    return hierarchy.length
  }

  /** Appends the walk that a floor's hierarchy has just found, unless it is not clear. */
  private takeWalk(level: number): boolean {
    const { graph, waypoints } = this
    const walkable = graph.gridAt(level) as SquareGrid
    const walk = (this.hierarchies[level] as SubgoalSearch).waypoints
    const { lowest, highest } = graph.ranges[level]
    const isAsKnown = graph.version === this.version && lowest === highest && walkable.floor.boundaries.count === 0
    const isUsual = (id: number): boolean => graph.filter.costs[id] * scaleOf(graph, level) <= this.bounds.rates[level]
    if (!isAsKnown && !isWayClear(walkable, walk, isUsual)) return false
    const { cells, offsets, grid, rule } = walkable
    const first = graph.firstNodes[level]
    const hasLinks = graph.links.all.length > 0
    for (let at = 0; at < walk.length; at++) {
      const next = walk.items[at]
      // Two waypoints in a row that a link joins would be taken for that link, so a step comes between.
      for (let cell = hasLinks && at > 0 ? walk.items[at - 1] : next; cell !== next && cells[cell] & LINK_END; ) {
        const bend = bendOfOpenWay(grid.stride, rule, cell, next)
        cell += offsets[directionBetween(grid.stride, cell, bend === cell ? next : bend)]
        waypoints.push(first + cell)
      }
      waypoints.push(first + next)
    }
    return true
  }

  private takeChain(start: number, chain: readonly Bypass[], goals: readonly number[]): boolean {
    return [start, ...chain.map(({ to }) => to)].every((from, at) => {
      const ends = at < chain.length ? [chain[at].from] : goals
      if (!ends.includes(from)) return this.findWalk(from, ends) < Infinity && this.takeWalk(this.graph.levelOf(from))
      this.waypoints.push(from)
      return true
    })
  }

  private hullsOf(nodes: readonly number[]): Hull[] {
    const hulls = nodes.map((node) => Hull.ofNode(this.graph, node, this.landmarks))
    return joinedPast(MOST_HIERARCHY_GOALS, hulls)
  }

  private catchUp(): Unforeseen {
    const { graph, unforeseen } = this
    if (unforeseen?.version === graph.version) return unforeseen
    const bounds = this.bounds.catchUp()
    const eased = this.floors
      .flatMap((_, level) => this.easedOn(level, unforeseen?.version ?? this.version))
      .map(patchOf)
    const isNew = (link: GridLink): boolean => !this.links.has(keyOf(link))
    const shortcutsOf = (test: (link: GridLink) => boolean): Shortcut[] =>
      graph.links.all.filter(test).map((link) => bounds.shortcutOf(link))
    const patches = [...eased, ...bounds.patches]
    const links = shortcutsOf((link) => isNew(link) || this.isBypass(link))
    this.unforeseen = {
      version: graph.version,
      patches,
      pastLandmarks: new ShortcutTable([...eased, ...shortcutsOf(isNew)], (from, to) => this.byLandmarks(from, to)),
      pastHierarchies: new ShortcutTable([...patches, ...links], (from, to) =>
        Math.max(this.byLandmarks(from, to), bounds.distance(from, to)),
      ),
    }
    return this.unforeseen
  }

  private easedOn(level: number, since: number): Hull[] {
    const { grid, boundaries, changes } = this.graph.state.floors[level]
    const { terrain, closedSides, eased } = this.floors[level]
    const { costs } = this.graph.filter
    return eased.update(
      changes.hasChanged(since, TERRAINS) ? undefined : changes.boxesSince(since, CELLS | SIDES, grid),
      (cell) =>
        costs[grid.terrain[cell]] < this.costs[terrain[cell]] ||
        (closedSides.size > 0 && ((closedSides.get(cell) ?? 0) & ~boundaries.closedSidesOf(cell)) !== 0),
    )
  }

  /** For a cost in world units. A door in a thin wall is none: the hierarchy has that step. */
  private isBypass({ from, to, cost }: Bypass): boolean {
    const { graph } = this
    const level = graph.levelOf(from)
    const [first, hierarchy] = [graph.firstNodes[level], this.hierarchies[level]]
    if (level !== graph.levelOf(to) || !hierarchy?.isInTheOpen(from - first, to - first)) return true
    const byHierarchy = hierarchy.openLength(from - first, to - first) * this.bounds.rates[level]
    return (cost / unitOf(graph)) * (1 + NEGLIGIBLE) < byHierarchy
  }

  private listBypasses(patches: readonly Shortcut[]): Bypasses | null {
    const { graph, hierarchies } = this
    if (!hierarchies.every((hierarchy) => hierarchy?.query.core instanceof CoreTable)) return null
    const found: Bypass[] = []
    const steps = new Steps()
    const seen = new Set<number>()
    const lookAt = (from: number): void => {
      if (found.length > MOST_BYPASSES || seen.has(from) || !graph.fits(from)) return
      seen.add(from)
      steps.count = 0
      graph.stepsFrom(from, steps)
      for (let at = 0; at < steps.count; at++) {
        const step = { from, to: steps.nodes[at], cost: steps.costs[at] }
        if (this.isBypass(step)) found.push({ ...step, cost: step.cost / unitOf(graph) })
      }
    }
    for (const from of graph.links.leaving.keys()) lookAt(from)
    for (const { level, low, high } of patches.map(({ from }) => from)) {
      const { stride } = graph.gridAt(level).grid
      for (let y = low[1]; y <= high[1] && found.length <= MOST_BYPASSES; y++)
        for (let x = low[0]; x <= high[0]; x++) lookAt(graph.firstNodes[level] + y * stride + x)
    }
    if (found.length > MOST_BYPASSES) return null
    return new Bypasses(graph, hierarchies as SubgoalSearch[], this.bounds.rates, found)
  }

  private byLandmarks(from: Hull, to: Hull): number {
    // A cell that was closed has no landmarks' costs, but lies in the hull of what opened it.
    if (from.level === to.level && from.gapTo(to, 0) + from.gapTo(to, 1) + from.gapTo(to, 2) === 0) return 0
    let most = 0
    for (let axis = FIRST_LANDMARK; axis < from.low.length; axis++) most = Math.max(most, from.gapTo(to, axis))
    return Math.max(0, most - this.landmarks.slack)
  }
}

function keyOf({ from, to, cost }: GridLink): string {
  return `${from} ${to} ${cost}`
}
