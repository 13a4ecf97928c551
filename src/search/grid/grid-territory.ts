import type { IntList } from '../../base/arrays.js'
import { formatNumber } from '../../base/describe.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import { ONE_CELL, type Query } from '../options.js'
import { type CostRange, costRange, type Prices } from '../prices.js'
import type { Search } from '../search.js'
import type { Course, Nearest, Territory, Zone } from '../territory.js'
import { chooseSearch } from './choose-search.js'
import { cornersOf, costOfRuns } from './corners.js'
import { GridCache, SMALL_BODY } from './grid-cache.js'
import { HalfCellRoom } from './half-cell-room.js'
import { nearestCells } from './nearest.js'
import { Shortcuts } from './shortcuts.js'
import { smoothRoute } from './smooth.js'
import { DERIVED, type StandingRoom } from './standing-room.js'
import { CUT_CORNERS, type StepRule, stepRuleOf } from './steps.js'
import { zoneAround } from './zone.js'

/** On larger maps, finding out whether any-angle movement would fit takes more memory than a hint is worth. */
const MOST_CELLS_FOR_HINT = 2 ** 22

/** One floor of square cells, as one query sees it. Its nodes are cell indices. */
export class GridTerritory implements Territory {
  readonly cache: GridCache
  readonly prices: Prices
  readonly range: CostRange
  readonly room: StandingRoom
  readonly rule: StepRule

  constructor(
    readonly floor: Floor,
    readonly query: Query,
  ) {
    this.cache = floor.derived(GridCache)
    this.prices = this.cache.priceBook.pricesFor(query.costChanges)
    this.range = costRange(this.prices, floor.grid.counts)
    this.room = this.cache.roomFor(this.prices, this.cache.bodyOf(query))
    this.rule = stepRuleOf(query)
  }

  nodeAt(point: Point): number {
    return this.floor.indexAt(point)
  }

  fits(node: number): boolean {
    return this.room.cells[node] !== 0
  }

  regionOf(node: number): number {
    return this.room.regions.regionOf(node)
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

  zoneAround(point: Point, distance: number, start: number): Zone {
    return zoneAround(this.floor, point, distance, start)
  }

  search(start: number, goals: readonly number[], zones: readonly Zone[]): Search {
    return chooseSearch(this, start, goals, zones)
  }

  courseOf(path: IntList): Course {
    const { grid, frame } = this.floor
    const { range, prices, query } = this
    let { corners, length } = cornersOf(path, grid.stride, this.rule)
    let cost = range.lowest === range.highest ? length * range.lowest : costOfRuns(corners, grid, prices.costs)
    if (query.smooth && corners.length > 2) {
      const shortcuts = new Shortcuts(this.room, prices.costs, query.radius / frame.cellSize, this.rule === CUT_CORNERS)
      const smoothed = smoothRoute(corners, shortcuts)
      corners = smoothed.corners
      length = corners.reduce((sum, corner, at) => (at > 0 ? sum + distanceBetween(corners[at - 1], corner) : 0), 0)
      cost = range.lowest === range.highest ? length * range.lowest : Math.min(cost, smoothed.cost)
    }
    const points = frame.isIdentity ? corners : corners.map(({ x, y }) => frame.centerOf(x, y))
    const legs = [{ start: 0, end: points.length - 1, mode: 'walk' }]
    return { points, legs, length: length * frame.cellSize, cost: cost * frame.cellSize }
  }

  describeExtent(): string {
    const { grid, frame } = this.floor
    const span = (start: number, cells: number): string =>
      `${formatNumber(start)} to ${formatNumber(start + cells * frame.cellSize)}`
    const size = `${grid.columns} × ${grid.rows} cells`
    if (frame.isIdentity) return size
    return `${size} (x from ${span(frame.origin.x, grid.columns)}, y from ${span(frame.origin.y, grid.rows)})`
  }

  blockingTerrainAt(node: number): string | undefined {
    const id = this.floor.grid.terrain[node]
    return this.prices.blocked[id] ? this.floor.terrains.names[id] : undefined
  }

  withoutBody(): Territory | undefined {
    if (this.room.body === SMALL_BODY) return undefined
    return new GridTerritory(this.floor, { ...this.query, radius: 0, footprint: ONE_CELL })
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
