import { checkOptionNames, checkPositive, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkPoint, type Point } from '../geometry/point.js'
import type { CellGrid } from './cell-grid.js'
import { Floor } from './floor.js'
import { type Cell, Frame, type FrameOptions } from './frame.js'
import { type Legend, SymbolReader } from './legend.js'
import { type CellValue, type GridSize, gridFromCallback, gridFromMatrix, gridFromRows } from './read-cells.js'
import { type Terrain, type TerrainDefinition, TerrainTable } from './terrain.js'

export interface WorldOptions extends FrameOptions {
  /** Terrains by their symbol in the map, beside the default ones. */
  legend?: Legend
  /** How many meters one world unit is. Default: a cell is one meter. */
  metersPerUnit?: number
}

const WORLD_OPTIONS: ReadonlySet<string> = new Set(['legend', 'cellSize', 'origin', 'yAxis', 'metersPerUnit'])
const TEXT_SYMBOLS = { '.': 'ground', ' ': 'ground', '#': 'wall' }
const NUMBER_SYMBOLS = { 0: 'ground', 1: 'wall' }

/** A map to find routes in. It can be edited at any time, and queries never change it. */
export class World {
  /** What a loader decided or doubted, as sentences for a person. */
  readonly notes: string[] = []
  /** @internal */
  readonly floor: Floor
  private meters: number

  private constructor(grid: CellGrid, terrains: TerrainTable, options: WorldOptions) {
    this.floor = new Floor(grid, new Frame(grid.rows, options), terrains)
    this.meters = checkPositive(options.metersPerUnit ?? 1 / this.cellSize, 'metersPerUnit')
  }

  /** A world from rows of text, one character a cell: `.` and space are ground, `#` is wall, others by the legend. */
  static fromRows(rows: string | readonly string[], options: WorldOptions = {}): World {
    checkOptionNames(options, WORLD_OPTIONS, 'World.fromRows')
    const terrains = new TerrainTable()
    return new World(gridFromRows(rows, new SymbolReader(terrains, TEXT_SYMBOLS, options.legend)), terrains, options)
  }

  /** A world from `matrix[row][column]`: 0 is ground, 1 is wall, others by the legend. Rows may be typed arrays. */
  static fromMatrix(matrix: readonly ArrayLike<CellValue>[], options: WorldOptions = {}): World {
    checkOptionNames(options, WORLD_OPTIONS, 'World.fromMatrix')
    const terrains = new TerrainTable()
    const symbols = new SymbolReader(terrains, NUMBER_SYMBOLS, options.legend)
    return new World(gridFromMatrix(matrix, symbols), terrains, options)
  }

  /** A world from a function that is asked once for each cell. It gives a terrain's name, or what a matrix holds. */
  static fromCallback(size: GridSize, valueAt: (cell: Cell) => CellValue, options: WorldOptions = {}): World {
    checkOptionNames(options, WORLD_OPTIONS, 'World.fromCallback')
    const terrains = new TerrainTable()
    const symbols = new SymbolReader(terrains, NUMBER_SYMBOLS, options.legend)
    for (const { name } of terrains.list()) {
      if (symbols.find(name) === undefined) symbols.add(name, terrains.idOf(name))
    }
    return new World(gridFromCallback(size, valueAt, symbols), terrains, options)
  }

  get size(): GridSize {
    return { columns: this.floor.grid.columns, rows: this.floor.grid.rows }
  }

  /** The side of a cell in world units. */
  get cellSize(): number {
    return this.floor.frame.cellSize
  }

  /** The outer corner of the first cell: top left, or lower left when y points up. */
  get origin(): Point {
    return { ...this.floor.frame.origin }
  }

  get yAxis(): 'down' | 'up' {
    return this.floor.frame.yAxis
  }

  /** How many meters one world unit is. */
  get metersPerUnit(): number {
    return this.meters
  }

  set metersPerUnit(meters: number) {
    this.meters = checkPositive(meters, 'metersPerUnit')
  }

  /** Every terrain that this world knows, `'wall'` and `'ground'` first. */
  get terrains(): Terrain[] {
    return this.floor.terrains.list()
  }

  /** Whether the point lies on the map. */
  contains(point: Point): boolean {
    return this.floor.indexAt(checkPoint(point, 'The point')) >= 0
  }

  /** The cell that holds a point. Off the map, the numbers run on past its edge. */
  cellAt(point: Point): Cell {
    checkPoint(point, 'The point')
    return { column: this.floor.frame.columnAt(point), row: this.floor.frame.rowAt(point) }
  }

  centerOf(cell: Cell): Point {
    if (!isRecord(cell) || !Number.isFinite(cell.column) || !Number.isFinite(cell.row)) {
      throw new WayfolkError('invalid-argument', 'A cell must be { column, row }, both finite numbers.')
    }
    return this.floor.frame.centerOf(cell.column, cell.row)
  }

  /** The name of the terrain at a point. Off the map it is `'wall'`. */
  terrainAt(point: Point): string {
    const { grid, terrains } = this.floor
    const index = this.floor.indexAt(checkPoint(point, 'The point'))
    return index < 0 ? 'wall' : terrains.names[grid.terrain[index]]
  }

  /** Changes the cell that holds a point. Returns whether it changed: `false` off the map, or if it had that terrain. */
  setTerrain(point: Point, terrain: string): boolean {
    return this.fillTerrain(point, point, terrain) > 0
  }

  /** Changes the rectangle of cells between two corners, both included and cut to the map. Returns how many changed. */
  fillTerrain(corner: Point, oppositeCorner: Point, terrain: string): number {
    const { grid, terrains } = this.floor
    const a = this.cellAt(corner)
    const b = this.cellAt(oppositeCorner)
    const id = terrains.idOf(terrain)
    const left = Math.min(a.column, b.column)
    const right = Math.max(a.column, b.column)
    const box = grid.widen({ left, right, top: Math.min(a.row, b.row), bottom: Math.max(a.row, b.row) }, 0)
    return box.left > box.right || box.top > box.bottom ? 0 : grid.fill(box, id)
  }

  /** Adds a terrain, or changes the cost of one that the world has. */
  defineTerrain(definition: TerrainDefinition): void {
    this.floor.terrains.define(definition)
  }
}

export function checkWorld(value: unknown, owner: string): World {
  if (value instanceof World) return value
  throw new WayfolkError('invalid-argument', `${owner} needs a World, not ${describe(value)}.`)
}
