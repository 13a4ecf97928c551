import type { IntList } from '../../base/arrays.js'
import { WayfolkError } from '../../base/errors.js'
import { distanceBetween, lengthOf, type Point } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import { plus, type Vector } from '../../world/lattice.js'
import type { Path } from '../nav-query.js'
import { ONE_CELL, type Query } from '../options.js'
import { costRange, type QueryFilter } from '../query-filter.js'
import { type Metric, measure, type Steps } from '../search-graph.js'
import { type ShortcutPricer, smoothRoute, turningPoints } from '../smooth.js'
import { facesAround, keepsClear } from './faces.js'
import type { FloorSpace } from './floor-space.js'
import { walkLattice } from './lattice-walk.js'
import { type Move, MoveTable } from './move-table.js'

const EAST = 1
const SOUTH = 2
const WEST = 3
const NORTH = 0

/** A floor of hexagons, of voxels, or of squares that are stretched or have thin walls. It reads the cells as they are and derives nothing. */
export class LatticeSpace implements FloorSpace, ShortcutPricer<Vector> {
  readonly nodeCount: number
  readonly metric: Metric
  readonly yAxis: 'down' | 'up'
  private readonly table: MoveTable
  private readonly moves: readonly Move[]
  /** In cells. */
  private readonly radius: number
  private readonly cutsCorners: boolean

  constructor(
    readonly floor: Floor,
    private readonly query: Query,
    readonly filter: QueryFilter,
  ) {
    const { lattice, cellSize, yAxis } = floor.frame
    if (query.footprint !== ONE_CELL && lattice.kind !== 'square') {
      throw new WayfolkError(
        'unsupported',
        `A footprint is a rectangle of squares, so ${lattice.kind} worlds take none. Give a radius.`,
      )
    }
    const isOrthogonal = query.movement === 'orthogonal'
    this.nodeCount = floor.grid.length
    this.metric =
      lattice.kind === 'hex' || floor.frame.axes !== undefined ? 'euclidean' : isOrthogonal ? 'manhattan' : 'octile'
    this.yAxis = yAxis
    this.table = floor.derived(MoveTable)
    this.moves = isOrthogonal ? this.table.moves.slice(0, lattice.sides.length) : this.table.moves
    this.radius = query.radius / cellSize
    this.cutsCorners = query.cutCorners && query.radius === 0 && lattice.kind !== 'hex'
  }

  fits(cell: number): boolean {
    if (!this.isOpen(cell)) return false
    return this.radius === 0 || this.keepsRadius(this.centerOf(cell), this.centerOf(cell))
  }

  stepsFrom(cell: number, steps: Steps): void {
    this.addSteps(cell, steps, false)
  }

  stepsInto(cell: number, steps: Steps): void {
    this.addSteps(cell, steps, true)
  }

  positionOf(cell: number): Point {
    return this.floor.centerAt(cell)
  }

  leastRate(metric: Metric): number {
    const rates = this.moves.map(({ vector, length }) => {
      const { x, y, z } = this.floor.frame.stretch(vector)
      return length / measure(metric, Math.abs(x), Math.abs(y), Math.abs(z))
    })
    return Math.min(...rates) * costRange(this.filter, this.floor.grid.counts).lowest
  }

  pathOf(nodePath: IntList): Path {
    const { floor, query } = this
    const centers = Array.from(nodePath.view(), (cell) => this.centerOf(cell))
    let cost = 0
    for (let at = 1; at < centers.length; at++) cost += this.costOfStep(centers[at - 1], centers[at])
    // A footprint that slid at an angle could catch on a thin wall between its corners, so it keeps to the cells.
    const route =
      query.smooth && query.footprint === ONE_CELL
        ? smoothRoute(centers, this)
        : { corners: turningPoints(centers), cost }
    const points = route.corners.map(({ x, y, z }) => floor.labeled(floor.frame.fromGrid(x, y, z)))
    const legs = [{ start: 0, end: points.length - 1, mode: 'walk' }]
    return { points, legs, length: lengthOf(points), cost: Math.min(cost, route.cost) * floor.frame.cellSize }
  }

  costOfStep(from: Vector, to: Vector): number {
    const { grid, frame } = this.floor
    const costAt = (center: Vector): number =>
      this.filter.costs[grid.terrain[grid.indexOfCell(frame.lattice.cellAt(center))]]
    return (this.lengthBetween(from, to) * (costAt(from) + costAt(to))) / 2
  }

  costIfClear(from: Vector, to: Vector): number {
    const { floor, filter } = this
    let meanCost = 0
    const isClear = walkLattice(floor, from, to, {
      mayEnter: (cell) => cell >= 0 && this.isOpen(cell),
      mayCross: (cell, side) => this.mayCross(cell, side),
      mayGraze: this.cutsCorners,
      visit(cell, share) {
        meanCost += share * filter.costs[floor.grid.terrain[cell]]
      },
    })
    return isClear && (this.radius === 0 || this.keepsRadius(from, to))
      ? meanCost * this.lengthBetween(from, to)
      : Infinity
  }

  private addSteps(cell: number, steps: Steps, isInward: boolean): void {
    const { floor, moves, radius, cutsCorners } = this
    const { costs } = this.filter
    const { terrain } = floor.grid
    const offsets = this.table.offsetsFrom(cell)
    let open = 0
    for (let at = 0; at < moves.length; at++) if (this.isOpen(cell + offsets[at])) open |= 1 << at
    const center = radius > 0 ? this.centerOf(cell) : undefined
    const faces = center && facesAround(floor, this.filter.blocked, [center, center], radius + 1)
    const hasBoundaries = floor.boundaries.count > 0
    const halfCell = floor.frame.cellSize / 2
    for (let at = 0; at < moves.length; at++) {
      const move = moves[at]
      if (hasBoundaries || cutsCorners ? !this.hasWay(cell, move, open, isInward) : (open & move.mask) !== move.mask)
        continue
      if (center && faces && !keepsClear(floor.frame, faces, center, plus(center, move.vector), radius)) continue
      steps.add(
        cell + offsets[at],
        (costs[terrain[cell]] + costs[terrain[cell + offsets[at]]]) * move.length * halfCell,
      )
    }
  }

  /** A diagonal needs all the ways round its corner, or with `cutCorners` one of them. */
  private hasWay(cell: number, { ways, wayMasks }: Move, open: number, isInward: boolean): boolean {
    const { table } = this
    const isFree = (way: readonly number[], at: number): boolean => {
      if ((open & wayMasks[at]) !== wayMasks[at]) return false
      let here = cell
      return way.every((side) => {
        const from = here
        here += table.offsetsFrom(from)[side]
        return isInward ? this.mayCross(here, table.oppositeSides[side]) : this.mayCross(from, side)
      })
    }
    return this.cutsCorners ? ways.some(isFree) : ways.every(isFree)
  }

  /** Whether the unit covers no blocked cell and straddles no boundary. */
  private isOpen(cell: number): boolean {
    const { grid, boundaries } = this.floor
    const { blocked } = this.filter
    const { footprint } = this.query
    if (blocked[grid.terrain[cell]] === 1) return false
    return (
      footprint === ONE_CELL ||
      this.everyCovered(cell, (covered, column, row) => {
        const across = (+(column > 0) << WEST) | (+(column < footprint.columns - 1) << EAST)
        const down = (+(row > 0) << NORTH) | (+(row < footprint.rows - 1) << SOUTH)
        return blocked[grid.terrain[covered]] === 0 && (boundaries.closedSidesOf(covered) & (across | down)) === 0
      })
    )
  }

  private mayCross(cell: number, side: number): boolean {
    const { boundaries } = this.floor
    return this.everyCovered(cell, (covered) => (boundaries.closedSidesOf(covered) & (1 << side)) === 0)
  }

  private everyCovered(cell: number, test: (covered: number, column: number, row: number) => boolean): boolean {
    const { columns, rows } = this.query.footprint
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        if (!test(cell + row * this.floor.grid.stride + column, column, row)) return false
      }
    }
    return true
  }

  private keepsRadius(from: Vector, to: Vector): boolean {
    const { floor, radius } = this
    return keepsClear(floor.frame, facesAround(floor, this.filter.blocked, [from, to], radius), from, to, radius)
  }

  private lengthBetween(from: Vector, to: Vector): number {
    return distanceBetween(this.floor.frame.stretch(from), this.floor.frame.stretch(to))
  }

  private centerOf(cell: number): Vector {
    return this.floor.frame.lattice.centerOf(this.floor.grid.cellOf(cell))
  }
}
