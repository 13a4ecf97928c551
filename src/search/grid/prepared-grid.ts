/**
 * What `prepare` builds for cells: landmarks over the whole graph, and on floors of squares a hierarchy that knows only
 * which cells are open. It is exact, whatever is edited later.
 *
 * The hierarchy's route stands if it is clear and of the usual cost all the way, and if no shortcut could beat it: no
 * link, cheap ground or opened wall. Otherwise jump point search takes over, guided by the landmarks. Those stay true
 * where ways only got dearer; where they got cheaper is a shortcut to them too. So neither an odd cell nor an edit slows
 * a query that it cannot affect.
 */

import type { IntList } from '../../base/arrays.js'
import { OPEN } from '../../nav/grid/cell-flags.js'
import type { SquareGrid } from '../../nav/grid/square-grid.js'
import { COLUMN_STEP, directionBetween } from '../../nav/grid/steps.js'
import type { GridLink } from '../../nav/grid-links.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { CELLS, SIDES, TERRAINS } from '../../world/change-log.js'
import { LandmarkBounds, type Landmarks } from '../core/landmarks.js'
import type { Search, SearchState } from '../core/search.js'
import { CLEARLY_MORE } from '../core/search.js'
import type { GridPreparation } from './grid-planner.js'
import { scaleOf } from './grid-search.js'
import { FIRST_LANDMARK, Hull, TileHulls } from './hull.js'
import { joinedByFloor, OpenGroundBounds } from './open-ground-bounds.js'
import { bendOfOpenWay } from './open-way.js'
import { patchOf, ShortcutTable } from './shortcut-table.js'
import type { SubgoalSearch } from './subgoal-search.js'

/** Each goal must be joined to the subgoals round it. With more than this, jump point search is quicker. */
const MOST_HIERARCHY_GOALS = 64
/** How many of the landmarks' bounds a search reads. */
const BOUNDS_USED = 12

/** What a floor's steps cost when it was prepared. */
interface FloorAsPrepared {
  readonly terrain: Uint8Array
  readonly closedSides: ReadonlyMap<number, number>
  /** Round the cells whose steps have become cheaper since. */
  readonly eased: TileHulls
}

export class PreparedGrid implements GridPreparation {
  readonly bounds: OpenGroundBounds
  /** The world's version when it was prepared. */
  readonly version: number
  private readonly floors: FloorAsPrepared[]
  private readonly costs: Float64Array
  /** Those that the landmarks know. */
  private readonly links: ReadonlySet<string>
  private caughtUp = -1
  private pastLandmarks!: ShortcutTable
  private pastHierarchy!: ShortcutTable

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
    const { landmarks } = this
    const bounds = new LandmarkBounds(landmarks)
    for (const goal of goals) bounds.addExit(goal, 0)
    this.catchUp()
    const table = this.pastLandmarks
    if (table.shortcuts.length === 0) return bounds.choose(start, BOUNDS_USED)
    for (const [at, rest] of table.costsTo(this.hullsOf(goals)).entries()) {
      const { low, high } = table.shortcuts[at].from
      for (let landmark = 0; landmark < landmarks.count; landmark++) {
        bounds.addRange(landmark, low[FIRST_LANDMARK + landmark], high[FIRST_LANDMARK + landmark], rest)
      }
    }
    return bounds.choose(start, BOUNDS_USED)
  }

  search(start: number, goals: readonly number[], startOther: () => Search): Search {
    const { graph } = this
    const level = graph.levelOf(start)
    const first = graph.firstNodes[level]
    const hierarchy = this.hierarchies[level]
    const cells =
      graph.floorCount === 1 ? goals : goals.filter((goal) => graph.levelOf(goal) === level).map((goal) => goal - first)
    if (hierarchy === undefined || cells.length === 0 || cells.length > MOST_HIERARCHY_GOALS) return startOther()
    if (!hierarchy.knows(start - first) || !cells.every((cell) => hierarchy.knows(cell))) return startOther()
    return new HierarchyFirst(hierarchy.begin(start - first, cells), first, startOther, () =>
      this.stands(hierarchy, start, goals),
    )
  }

  private stands(hierarchy: SubgoalSearch, start: number, goals: readonly number[]): boolean {
    this.catchUp()
    const { graph } = this
    const table = this.pastHierarchy
    const level = graph.levelOf(start)
    const rate = this.bounds.rates[level]
    if (hierarchy.length === Infinity) return table.shortcuts.length === 0
    const { lowest, highest } = graph.ranges[level]
    const walkable = graph.gridAt(level) as SquareGrid
    const isUntouched = graph.version === this.version && lowest === highest && walkable.floor.boundaries.count === 0
    if (
      !isUntouched &&
      !isWayClear(walkable, hierarchy.nodePath(), (id) => graph.filter.costs[id] * scaleOf(graph, level) <= rate)
    )
      return false
    if (table.shortcuts.length === 0) return true
    return (
      table.leastCost(Hull.ofNode(graph, start, this.landmarks), this.hullsOf(goals)) * CLEARLY_MORE >=
      hierarchy.length * rate
    )
  }

  private hullsOf(goals: readonly number[]): Hull[] {
    const hulls = goals.map((goal) => Hull.ofNode(this.graph, goal, this.landmarks))
    return hulls.length > MOST_HIERARCHY_GOALS ? joinedByFloor(hulls) : hulls
  }

  private catchUp(): void {
    const { graph } = this
    if (this.caughtUp === graph.version) return
    const bounds = this.bounds.catchUp()
    const eased = this.floors.flatMap((_, level) => this.easedOn(level)).map(patchOf)
    const isNew = (link: GridLink): boolean => !this.links.has(keyOf(link))
    const [known, added] = [graph.links.all.filter((link) => !isNew(link)), graph.links.all.filter(isNew)]
    const changes = [...eased, ...added.map((link) => bounds.shortcutOf(link))]
    this.pastLandmarks = new ShortcutTable(changes, (from, to) => this.byLandmarks(from, to))
    const bypasses = known.filter((link) => !this.runsBesideWay(link)).map((link) => bounds.shortcutOf(link))
    this.pastHierarchy = new ShortcutTable([...changes, ...bypasses, ...bounds.patches], (from, to) =>
      Math.max(this.byLandmarks(from, to), bounds.distance(from, to)),
    )
    this.caughtUp = graph.version
  }

  private easedOn(level: number): Hull[] {
    const { changes, floors } = this.graph.state
    const { grid, boundaries } = floors[level]
    const { terrain, closedSides, eased } = this.floors[level]
    const { costs } = this.graph.filter
    const since = Math.max(this.version, this.caughtUp)
    eased.update(
      changes.hasChanged(since, TERRAINS) ? undefined : changes.boxesSince(since, CELLS | SIDES, grid),
      (cell) =>
        costs[grid.terrain[cell]] < this.costs[terrain[cell]] ||
        (closedSides.size > 0 && ((closedSides.get(cell) ?? 0) & ~boundaries.closedSidesOf(cell)) !== 0),
    )
    return eased.list()
  }

  /** Whether the hierarchy has a way between a link's ends that costs no more, as it has for a door in a thin wall. */
  private runsBesideWay(link: GridLink): boolean {
    const level = this.graph.levelOf(link.from)
    const first = this.graph.firstNodes[level]
    if (this.bounds.beatsWalking(this.bounds.shortcutOf(link))) return false
    return this.hierarchies[level]?.isInTheOpen(link.from - first, link.to - first) ?? false
  }

  private byLandmarks(from: Hull, to: Hull): number {
    // A cell that was closed has no landmarks' costs, but lies in the hull of what opened it.
    if (from.level === to.level && from.gapTo(to, 0) + from.gapTo(to, 1) + from.gapTo(to, 2) === 0) return 0
    let most = 0
    for (let axis = FIRST_LANDMARK; axis < from.low.length; axis++)
      most = Math.max(most, from.gapTo(to, axis) - this.landmarks.slack)
    return most
  }
}

function keyOf({ from, to, cost }: GridLink): string {
  return `${from} ${to} ${cost}`
}

/** Whether every step of the open ways between some cells can be taken, on terrains that pass a test. */
function isWayClear(walkable: SquareGrid, { items, length }: IntList, passes: (terrain: number) => boolean): boolean {
  const { cells, grid, offsets, rule } = walkable
  let cell = items[0]
  if (!passes(grid.terrain[cell])) return false
  for (let at = 1; at < length; at++) {
    for (const end of [bendOfOpenWay(grid.stride, rule, cell, items[at]), items[at]]) {
      const direction = directionBetween(grid.stride, cell, end)
      const beside = direction & 1 ? COLUMN_STEP[direction] : 0
      while (cell !== end) {
        const next = cell + offsets[direction]
        // Between regular cells the cost stays the same.
        const isRegular = cells[next] === OPEN && (cells[cell + beside] & cells[next - beside] & OPEN) !== 0
        if (!isRegular && !(walkable.movesFrom(cell) & (1 << direction) && passes(grid.terrain[next]))) return false
        cell = next
      }
    }
  }
  return true
}

/** A hierarchy's search, and another if its answer does not stand. */
class HierarchyFirst implements Search {
  private other: Search | undefined = undefined
  private spent = 0

  constructor(
    private readonly hierarchy: SubgoalSearch,
    /** The first node of its floor. */
    private readonly first: number,
    private readonly startOther: () => Search,
    private readonly stands: () => boolean,
  ) {}

  get expanded(): number {
    return this.spent + (this.other?.expanded ?? 0)
  }

  get takesNoLinks(): boolean {
    return this.other === undefined
  }

  advance(limit: number): SearchState {
    if (this.other === undefined) {
      const state = this.hierarchy.advance(limit)
      this.spent = this.hierarchy.expanded
      if (state === 'running' || this.stands()) return state
      this.other = this.startOther()
    }
    return this.other.advance(limit - this.spent)
  }

  nodePath(): IntList {
    if (this.other !== undefined) return this.other.nodePath()
    const nodePath = this.hierarchy.nodePath()
    for (let at = 0; at < nodePath.length; at++) nodePath.items[at] += this.first
    return nodePath
  }

  release(): void {
    this.other?.release()
  }
}
