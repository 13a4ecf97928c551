import { lowestBit } from '../base/bits.js'
import { Derivable } from '../base/derivable.js'
import type { Point } from '../geometry/point.js'
import { LINKS } from '../world/change-log.js'
import type { WorldState } from '../world/world-state.js'
import { Cache } from './cache.js'
import { LINK_END } from './grid/cell-flags.js'
import { LatticeGrid } from './grid/lattice-grid.js'
import { SquareGrid } from './grid/square-grid.js'
import { ORTHOGONAL } from './grid/steps.js'
import type { WalkableGrid } from './grid/walkable-grid.js'
import { type GridLink, GridLinks } from './grid-links.js'
import { type CostRange, costRange, filterOf, type QueryFilter } from './query-filter.js'
import { type Metric, type SearchGraph, Steps } from './search-graph.js'
import { type Body, bodyOn, type Travel } from './travel.js'

/** Graphs that are not prepared are kept up to about this many cells in all, at 2 to 10 bytes each, and within these counts. */
const KEPT_CELLS = 1 << 24
const FEWEST_KEPT = 3
const MOST_KEPT = 32

/** The links that polygons add to a graph. It is an interface, so that programs without polygons do not carry its code. */
export interface DoorwayLinks {
  readonly all: readonly GridLink[]
  /** Is told of each new grid. */
  attach(walkable: WalkableGrid): void
  /** Follows the edits since a version. Returns whether any link differs. */
  catchUp(graph: NavGraph, version: number): boolean
}

/** A world's cells and links as one traveler sees them, up to date with all edits. It has a body for each floor. */
export function navGraphFor(
  state: WorldState,
  travel: Travel,
  bodies = state.floors.map((floor) => bodyOn(floor, travel)),
  doorways?: () => DoorwayLinks,
): NavGraph {
  const filter = filterOf(state, travel)
  const bodyKey = bodies.every((body) => body === bodies[0]) ? bodies[0].key : bodies.map(({ key }) => key).join()
  const key = filter.changeKey === '' ? bodyKey : `${bodyKey}/${filter.changeKey}`
  return state
    .derived(NavGraphs)
    .get(key + (travel.label ?? ''), () => new NavGraph(state, bodies, filter, doorways?.()))
    .catchUp(filter)
}

class NavGraphs extends Cache<NavGraph> {
  constructor({ floors }: WorldState) {
    const cells = floors.reduce((sum, { grid }) => sum + grid.length, 0)
    super(Math.max(FEWEST_KEPT, Math.min(MOST_KEPT, KEPT_CELLS / cells)), ({ isPinned }) => isPinned)
  }
}

/** The cells of all floors, numbered in one series, with the steps and links between them. A floor is built when first met. */
export class NavGraph extends Derivable implements SearchGraph {
  /** The first node of each floor, and after them the node count. */
  readonly firstNodes = [0]
  readonly floorCount: number
  readonly nodeCount: number
  readonly metric: Metric
  readonly yAxis: 'down' | 'up'
  /** The world's version at the last `catchUp`. */
  version: number
  links: GridLinks
  /** By floor. */
  ranges: CostRange[]
  /** Whether it holds what `prepare` built, and so must stay in the cache. */
  isPinned = false
  private readonly grids: WalkableGrid[] = []
  /** Those of the grids that have caught up. */
  #current: WalkableGrid[] = []

  constructor(
    readonly state: WorldState,
    readonly bodies: readonly Body[],
    public filter: QueryFilter,
    private readonly doorways: DoorwayLinks | undefined,
  ) {
    super()
    const { floors } = state
    for (const [level, { grid }] of floors.entries()) this.firstNodes.push(this.firstNodes[level] + grid.length)
    this.floorCount = floors.length
    this.nodeCount = this.firstNodes[floors.length]
    const { lattice, axes, yAxis } = floors[0].frame
    const onSquares = bodies[0].rule === ORTHOGONAL ? 'manhattan' : 'octile'
    this.metric = lattice.kind === 'hex' || axes !== undefined ? 'euclidean' : onSquares
    this.yAxis = yAxis
    this.version = state.version
    doorways?.catchUp(this, -1)
    this.links = this.#listLinks()
    this.ranges = floors.map(({ grid }) => costRange(filter, grid.counts))
  }

  catchUp(filter: QueryFilter): this {
    const { changes, floors } = this.state
    if (this.version === changes.version) return this
    this.filter = filter
    this.ranges = floors.map(({ grid }) => costRange(filter, grid.counts))
    this.#current = []
    if (this.doorways?.catchUp(this, this.version) || changes.hasChanged(this.version, LINKS))
      this.links = this.#listLinks()
    this.version = changes.version
    return this
  }

  gridAt(level: number): WalkableGrid {
    return this.#current[level] ?? this.#updateGrid(level)
  }

  allGrids(): WalkableGrid[] {
    return this.state.floors.map((_, level) => this.gridAt(level))
  }

  /** The place of a node's floor among the floors. */
  levelOf(node: number): number {
    let level = 0
    while (this.firstNodes[level + 1] <= node) level++
    return level
  }

  /** The node that holds a checked point, or -1 off the map. */
  nodeAt(point: Point): number {
    const floor = this.state.floorOf(point)
    const cell = floor.indexAt(point)
    return cell < 0 ? cell : this.firstNodes[this.state.floors.indexOf(floor)] + cell
  }

  fits(node: number): boolean {
    const level = this.levelOf(node)
    return this.gridAt(level).fits(node - this.firstNodes[level])
  }

  stepsFrom(node: number, steps: Steps): void {
    this.#addSteps(node, steps, false)
  }

  stepsInto(node: number, steps: Steps): void {
    this.#addSteps(node, steps, true)
  }

  /** In world units: the cost of one step that needs no link, or `Infinity`. */
  costOfStep(from: number, to: number): number {
    const steps = new Steps()
    this.#addWalks(from, steps, false)
    return steps.costs[steps.nodes.subarray(0, steps.count).indexOf(to)] ?? Infinity
  }

  positionOf(node: number): Point {
    const level = this.levelOf(node)
    return this.state.floors[level].centerAt(node - this.firstNodes[level])
  }

  #listLinks(): GridLinks {
    return new GridLinks(this.state.links.byId.values(), this.filter, (point) => this.nodeAt(point), this.doorways?.all)
  }

  /** Travelers whose costs differ, but change at the same borders, share a grid. */
  #updateGrid(level: number): WalkableGrid {
    const { state, filter, grids } = this
    const key = `${this.bodies[level].key}/${filter.classes}`
    if (grids[level]?.key !== key) {
      const floor = state.floors[level]
      const shared = [...state.derived(NavGraphs).values()].find((other) => other.grids[level]?.key === key)
      grids[level] =
        shared?.grids[level] ??
        new (floor.hasSquareCells ? SquareGrid : LatticeGrid)(floor, filter, this.bodies[level], key)
      if (shared === undefined) this.doorways?.attach(grids[level])
    }
    grids[level].catchUp(state)
    this.#current[level] = grids[level]
    return grids[level]
  }

  #addSteps(node: number, steps: Steps, isInward: boolean): void {
    if ((this.#addWalks(node, steps, isInward) & LINK_END) === 0) return
    for (const { from, to, cost } of (isInward ? this.links.entering : this.links.leaving).get(node) ?? []) {
      if (this.fits(isInward ? from : to)) steps.add(isInward ? from : to, cost)
    }
  }

  /** Returns the cell's flags. */
  #addWalks(node: number, steps: Steps, isInward: boolean): number {
    const level = this.levelOf(node)
    const walkable = this.gridAt(level)
    const cell = node - this.firstNodes[level]
    const { terrain } = walkable.grid
    const { costs } = this.filter
    const { cellSize } = walkable.floor.frame
    const offsets = walkable.offsetsFrom(cell)
    for (let moves = isInward ? walkable.movesInto(cell) : walkable.movesFrom(cell); moves !== 0; moves &= moves - 1) {
      const move = lowestBit(moves)
      const sum = costs[terrain[cell]] + costs[terrain[cell + offsets[move]]]
      steps.add(node + offsets[move], sum * walkable.halfLengths[move] * cellSize)
    }
    return walkable.cells[cell]
  }
}
