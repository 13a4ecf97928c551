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
import { Latest } from '../../base/latest.js'
import type { BlockedCells } from '../../nav/blocked-cells.js'
import { LINK_END } from '../../nav/grid/cell-flags.js'
import type { SquareGrid } from '../../nav/grid/square-grid.js'
import { directionBetween } from '../../nav/grid/steps.js'
import type { GridLink, GridLinks } from '../../nav/grid-links.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { Steps } from '../../nav/search-graph.js'
import { LandmarkBounds, type Landmarks } from '../core/landmarks.js'
import { CLEARLY_MORE, FinishedSearch, NEGLIGIBLE, type Search } from '../core/search.js'
import { CoreTable } from '../hierarchy/core-table.js'
import { type Bypass, Bypasses, cellsOn } from './bypasses.js'
import type { GridPreparation } from './grid-planner.js'
import { scaleOf, unitOf } from './grid-search.js'
import { FIRST_LANDMARK, Hull } from './hull.js'
import { mendWay } from './mend-way.js'
import { OpenGroundBounds } from './open-ground-bounds.js'
import { bendOfOpenWay, firstShutLeg } from './open-way.js'
import { Patches } from './patches.js'
import { leastCostBy, mergeShortcuts, type Shortcut, ShortcutTable } from './shortcut-table.js'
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
  readonly eased: Patches
}

/** The shortcuts that the landmarks do not know, and those that the hierarchies do not. */
interface ShortcutTables {
  readonly pastLandmarks: ShortcutTable
  readonly pastHierarchies: ShortcutTable
  /** What may hold bypasses. */
  readonly links: readonly GridLink[]
  readonly patches: readonly Patches[]
}

export class PreparedGrid implements GridPreparation {
  readonly bounds: OpenGroundBounds
  /** The world's version when it was prepared. */
  readonly version: number
  private readonly floors: FloorAsPrepared[]
  private readonly costs: Float64Array
  /** Those that the landmarks know. */
  private readonly links: GridLinks
  private current: { version: number; tables: ShortcutTables; bypasses?: Bypasses | null } | undefined = undefined
  private readonly latestLinks = new Latest<{ list: GridLink[]; merged: readonly Shortcut[] }[]>()
  private readonly latestTables = new Latest<ShortcutTables>()
  private readonly latestBypasses = new Latest<Bypasses>()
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
    this.links = graph.links
    this.floors = graph.allGrids().map(({ grid, floor, margin }, level) => ({
      terrain: grid.terrain.slice(),
      closedSides: new Map(floor.boundaries.closedSides),
      eased: new Patches(level, margin, landmarks, graph.version),
    }))
  }

  landmarksFor(start: number, goals: readonly number[]): LandmarkBounds {
    const { pastLandmarks } = this.catchUp().tables
    const bounds = new LandmarkBounds(this.landmarks)
    for (const goal of goals) bounds.addExit(goal, 0)
    for (const [at, rest] of pastLandmarks.costsTo(this.hullsOf(goals)).entries()) {
      const { low, high } = pastLandmarks.shortcuts[at].from
      for (let axis = FIRST_LANDMARK; axis < low.length; axis++)
        bounds.addRange(axis - FIRST_LANDMARK, low[axis], high[axis], rest)
    }
    return bounds.choose(start, BOUNDS_USED)
  }

  search(start: number, goals: readonly number[], budget: number, blocked?: BlockedCells): Search | number {
    const { graph, waypoints } = this
    const level = graph.levelOf(start)
    if (this.hierarchies[level] === undefined || goals.length > MOST_HIERARCHY_GOALS || goals.includes(start)) return 0
    waypoints.length = this.work = 0
    const length = this.findWalk(start, goals, budget)
    if (this.work > budget) return new FinishedSearch(waypoints, this.work)
    const cost = length < Infinity ? length * this.bounds.catchUp().rates[level] : length
    const chain = this.bypassesBelow(cost, start, goals)
    if (chain === undefined) return this.work
    const take = (): boolean =>
      chain.length > 0 ? this.takeChain(start, chain, goals) : length === Infinity || this.takeWalk(level)
    const stands =
      blocked === undefined
        ? take()
        : blocked.whileMasked(graph, () => chain.every((bypass) => this.isOpen(bypass)) && take())
    return stands ? new FinishedSearch(waypoints, this.work) : this.work
  }

  /** The bypasses on the cheapest route, if that is below a walk's cost. `undefined` if there are too many to tell. */
  private bypassesBelow(cost: number, start: number, goals: readonly number[]): Bypass[] | undefined {
    const current = this.catchUp()
    const { pastHierarchies } = current.tables
    if (pastHierarchies.shortcuts.length === 0) return []
    if (leastCostBy(pastHierarchies, this.hullsOf([start])[0], this.hullsOf(goals)) * CLEARLY_MORE >= cost) return []
    if (current.bypasses === undefined) current.bypasses = this.listBypasses(current.tables)
    return current.bypasses?.cheapest(start, goals, cost)
  }

  /** Runs the hierarchy of a node's floor, and gives the length in cells. */
  private findWalk(from: number, goals: readonly number[], budget = Infinity): number {
    const { graph } = this
    const level = graph.levelOf(from)
    const hierarchy = this.hierarchies[level] as SubgoalSearch
    this.work += hierarchy.find(from - graph.firstNodes[level], cellsOn(graph, level, goals), budget)
    return hierarchy.length
  }

  /** Appends the walk that a floor's hierarchy has just found, unless it is not clear. It is led past masked cells if that is no longer. */
  private takeWalk(level: number): boolean {
    const { graph, waypoints } = this
    const walkable = graph.gridAt(level) as SquareGrid
    const found = (this.hierarchies[level] as SubgoalSearch).waypoints
    const { lowest, highest } = graph.ranges[level]
    const isAsKnown = graph.version === this.version && lowest === highest && walkable.floor.boundaries.count === 0
    const isUsual = (id: number): boolean => graph.filter.costs[id] * scaleOf(graph, level) <= this.bounds.rates[level]
    if (!isAsKnown && !isUsual(walkable.grid.terrain[found.items[0]])) return false
    const walk = walkable.masked === undefined ? found : mendWay(walkable, found, isUsual)
    if (walk === undefined || (!isAsKnown && !walkable.masked && firstShutLeg(walkable, walk, isUsual) < walk.length))
      return false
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

  /** Whether a bypass can be taken while cells are masked. */
  private isOpen({ from, to, cost }: Bypass): boolean {
    const { graph } = this
    const least = Math.min(graph.costOfStep(from, to), graph.links.between(from, to)?.cost ?? Infinity)
    return graph.fits(from) && graph.fits(to) && least / unitOf(graph) <= cost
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
    return Hull.ofNodes(this.graph, nodes, MOST_HIERARCHY_GOALS, this.landmarks)
  }

  private catchUp(): NonNullable<PreparedGrid['current']> {
    const { graph } = this
    if (this.current?.version === graph.version) return this.current
    const bounds = this.bounds.catchUp()
    const eased = this.floors.map((_, level) => this.easedOn(level))
    const patches = [...eased, ...bounds.patches]
    const [added, quick] = this.latestLinks.get([graph.links, ...bounds.rates], () =>
      [false, true].map((withBypasses) => {
        const list = graph.links.all.filter((link) => this.isNew(link) || (withBypasses && this.isBypass(link)))
        return { list, merged: mergeShortcuts(list.map((link) => bounds.shortcutOf(link))) }
      }),
    )
    const mergedOf = (parts: { merged: readonly Shortcut[] }[]): Shortcut[] => parts.flatMap(({ merged }) => merged)
    const byBoth = (from: Hull, to: Hull): number => Math.max(this.byLandmarks(from, to), bounds.distance(from, to))
    const tables = this.latestTables.get([quick, ...patches.map(({ all }) => all)], () => ({
      pastLandmarks: new ShortcutTable(mergedOf([...eased, added]), (from, to) => this.byLandmarks(from, to)),
      pastHierarchies: new ShortcutTable(mergedOf([...patches, quick]), byBoth),
      links: quick.list,
      patches,
    }))
    this.current = { version: graph.version, tables }
    return this.current
  }

  private easedOn(level: number): Patches {
    const { grid, boundaries } = this.graph.state.floors[level]
    const { terrain, closedSides, eased } = this.floors[level]
    const { costs } = this.graph.filter
    const hasOpenedSide = (cell: number): boolean =>
      closedSides.size > 0 && ((closedSides.get(cell) ?? 0) & ~boundaries.closedSidesOf(cell)) !== 0
    const isEased = (cell: number): boolean => costs[grid.terrain[cell]] < this.costs[terrain[cell]]
    return eased.catchUp(this.graph, (cell) => isEased(cell) || hasOpenedSide(cell))
  }

  /** Whether the landmarks know no link as cheap. They have no costs for an end on which the body did not fit. */
  private isNew({ from, to, cost }: GridLink): boolean {
    const { costs, count } = this.landmarks
    return (
      cost < (this.links.between(from, to)?.cost ?? Infinity) || Number.isNaN(costs[from * count] + costs[to * count])
    )
  }

  /** Takes a step's cost in world units. A door in a thin wall is no bypass: the hierarchy has that step. */
  private isBypass({ from, to, cost }: Bypass): boolean {
    const { graph } = this
    const level = graph.levelOf(from)
    const [first, hierarchy] = [graph.firstNodes[level], this.hierarchies[level]]
    if (level !== graph.levelOf(to) || !hierarchy?.isInTheOpen(from - first, to - first)) return true
    const byHierarchy = hierarchy.openLength(from - first, to - first) * this.bounds.rates[level]
    return (cost / unitOf(graph)) * (1 + NEGLIGIBLE) < byHierarchy
  }

  private listBypasses({ links, patches }: ShortcutTables): Bypasses | null {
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
    for (const { from } of links) lookAt(from)
    for (const { level, low, high } of patches.flatMap(({ all }) => all.map(({ from }) => from))) {
      const { stride } = graph.gridAt(level).grid
      for (let y = low[1]; y <= high[1] && found.length <= MOST_BYPASSES; y++)
        for (let x = low[0]; x <= high[0]; x++) lookAt(graph.firstNodes[level] + y * stride + x)
    }
    if (found.length > MOST_BYPASSES) return null
    const { rates } = this.bounds
    const make = (): Bypasses => new Bypasses(graph, hierarchies as SubgoalSearch[], rates, found)
    return this.latestBypasses.get([...rates, ...found.flatMap(Object.values)], make)
  }

  private byLandmarks(from: Hull, to: Hull): number {
    // A cell that was closed has no landmarks' costs, but lies in the hull of what opened it.
    if (from.level === to.level && from.gapTo(to, 0) + from.gapTo(to, 1) + from.gapTo(to, 2) === 0) return 0
    let most = 0
    for (let axis = FIRST_LANDMARK; axis < from.low.length; axis++) most = Math.max(most, from.gapTo(to, axis))
    return Math.max(0, most - this.landmarks.slack)
  }
}
