import type { IntList } from '../../base/arrays.js'
import type { Pool } from '../../base/pool.js'
import { lengthOf, type Point, type Where } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import type { WorldState } from '../../world/world-state.js'
import { chooseClassic } from '../classic/choose-classic.js'
import type { NodeStore } from '../classic/node-store.js'
import { type End, endOf, type Nearest, type NodeQuery, type Path, type Zone } from '../nav-query.js'
import { ONE_CELL, type Query } from '../options.js'
import { type CostRange, costRange, type QueryFilter } from '../query-filter.js'
import type { Search } from '../search.js'
import type { Metric, Steps } from '../search-graph.js'
import { smoothRoute } from '../smooth.js'
import { blockingTerrainAt, describeExtent, type FloorSpace, isInCoveredCell } from '../spaces/floor-space.js'
import { chooseSearch, moveMasksOf } from './choose-search.js'
import { cellsOfRuns, cornersOf, costOfRuns } from './corners.js'
import { GridCache, SMALL_BODY } from './grid-cache.js'
import { HalfCellRoom } from './half-cell-room.js'
import type { MoveMasks } from './move-masks.js'
import { nearestCells } from './nearest.js'
import { Shortcuts } from './shortcuts.js'
import { CUT_CORNERS, ORTHOGONAL, type StepRule, stepRuleOf } from './steps.js'
import { DERIVED, type WalkableGrid } from './walkable-grid.js'
import { zoneAround } from './zone.js'

/** On larger maps, finding out whether any-angle movement would fit takes more memory than a hint is worth. */
const MOST_CELLS_FOR_HINT = 2 ** 22

/** One floor of square cells, as one query sees it. Its nodes are cell indices. */
export class GridQuery implements NodeQuery, FloorSpace {
  readonly cache: GridCache
  readonly filter: QueryFilter
  readonly range: CostRange
  readonly room: WalkableGrid
  readonly rule: StepRule
  private moves: MoveMasks | undefined = undefined

  constructor(
    private readonly state: WorldState,
    readonly floor: Floor,
    readonly query: Query,
  ) {
    this.cache = floor.derived(GridCache)
    this.filter = this.cache.filters.filterFor(query.costChanges)
    this.range = costRange(this.filter, floor.grid.counts)
    this.room = this.cache.roomFor(this.filter, this.cache.bodyOf(query))
    this.rule = stepRuleOf(query)
  }

  get nodeCount(): number {
    return this.floor.grid.length
  }

  get metric(): Metric {
    return this.rule === ORTHOGONAL ? 'manhattan' : 'octile'
  }

  get yAxis(): 'down' | 'up' {
    return this.floor.frame.yAxis
  }

  get stores(): Pool<NodeStore> {
    return this.cache.stores
  }

  /** Whether the tuned searches answer the query. They count turns faster than any classic one. */
  private get isTuned(): boolean {
    const { algorithm, fewestTurns, heuristic } = this.query
    return (
      algorithm === 'auto' ||
      algorithm === 'jump-point' ||
      (fewestTurns && algorithm !== 'dijkstra' && heuristic === undefined)
    )
  }

  locate(where: unknown, name: string): End {
    const point = this.state.locate(where as Where, name)
    return endOf(where, point, this.floor.indexAt(point))
  }

  fits(node: number): boolean {
    return this.room.cells[node] !== 0
  }

  stepsFrom(cell: number, steps: Steps): void {
    this.moves ??= moveMasksOf(this)
    const { offsets } = this.moves
    const { costs } = this.filter
    const { grid, frame } = this.floor
    const mask = this.moves.at(cell)
    for (let direction = 0; direction < 8; direction++) {
      if ((mask & (1 << direction)) === 0) continue
      const next = cell + offsets[direction]
      const length = direction & 1 ? Math.SQRT2 * frame.cellSize : frame.cellSize
      steps.add(next, ((costs[grid.terrain[cell]] + costs[grid.terrain[next]]) / 2) * length)
    }
  }

  stepsInto(cell: number, steps: Steps): void {
    this.stepsFrom(cell, steps)
  }

  positionOf(cell: number): Point {
    return this.floor.centerAt(cell)
  }

  leastRate(metric: Metric): number {
    return this.range.lowest * (metric === 'manhattan' && this.rule !== ORTHOGONAL ? Math.SQRT1_2 : 1)
  }

  mayReach(start: number, node: number): boolean {
    // A classic search that is watched is there to be seen in full, also when it fails.
    if (this.query.watcher !== undefined && !this.isTuned && this.query.budget === Infinity) return this.fits(node)
    return this.room.regions.regionOf(node) === this.room.regions.regionOf(start)
  }

  explore(): void {
    this.settleRegions()
  }

  settleRegions(): boolean {
    return this.room.regions.settle()
  }

  nearest(point: Point, limit: number, start?: number): Nearest {
    const { grid, frame } = this.floor
    const { regions, cells } = this.room
    if (start !== undefined) regions.settle()
    const accepts = (cell: number): boolean => start === undefined || regions.regionOf(cell) === regions.regionOf(start)
    const nearest = nearestCells({ shape: grid, cells }, frame.toGrid(point), limit / frame.cellSize, accepts)
    return { nodes: nearest.cells, distance: nearest.distance * frame.cellSize }
  }

  zoneAround({ point }: End, distance: number, start: number): Zone {
    return zoneAround(this.floor, point, distance, this.isTuned ? start : undefined)
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search {
    return this.isTuned ? chooseSearch(this, start, goals, zones) : chooseClassic(this, start, goals, zones)
  }

  pathOf(nodePath: IntList): Path {
    const { grid, frame } = this.floor
    const { range, filter, query } = this
    let { corners, length } = cornersOf(nodePath, grid.stride, this.rule)
    let cost = range.lowest === range.highest ? length * range.lowest : costOfRuns(corners, grid, filter.costs)
    if (query.smooth && corners.length > 2) {
      const shortcuts = new Shortcuts(this.room, filter.costs, query.radius / frame.cellSize, this.rule === CUT_CORNERS)
      const smoothed = smoothRoute(cellsOfRuns(corners), shortcuts)
      corners = smoothed.corners
      length = lengthOf(corners)
      cost = range.lowest === range.highest ? length * range.lowest : Math.min(cost, smoothed.cost)
    }
    const points =
      frame.isIdentity && this.floor.name === undefined
        ? corners
        : corners.map(({ x, y }) => this.floor.labeled(frame.fromGrid(x, y)))
    const legs = [{ start: 0, end: points.length - 1, mode: 'walk' }]
    return { points, legs, length: length * frame.cellSize, cost: cost * frame.cellSize }
  }

  get wallRule(): string | undefined {
    return this.state.wallRule
  }

  describeExtent(): string {
    return describeExtent(this.floor)
  }

  blockingTerrainAt(node: number): string | undefined {
    return blockingTerrainAt(this, node)
  }

  isInCoveredCell(point: Point): boolean {
    return isInCoveredCell(this, point)
  }

  withoutBody(): NodeQuery | undefined {
    if (this.room.body === SMALL_BODY) return undefined
    return new GridQuery(this.state, this.floor, {
      ...this.query,
      radius: 0,
      footprint: ONE_CELL,
      watcher: undefined,
    })
  }

  wouldFitAnyAngle(start: number, goal: number): boolean {
    const { room } = this
    const { grid } = room
    if (this.query.budget < Infinity) return false
    if (room.body.footprint !== ONE_CELL || room.body.radius === 0 || grid.length > MOST_CELLS_FOR_HINT) return false
    const lattice = room.derived(DERIVED.halfCells, () => new HalfCellRoom(room, room.body.radius))
    const cellOf = (node: number): Point => ({ x: grid.columnOf(node), y: grid.rowOf(node) })
    return lattice.connects(cellOf(start), cellOf(goal))
  }
}
