import { checkOptionNames, checkPositive, invalidOption } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { MAX_CELLS } from '../base/limits.js'
import { powerOfTwoBelow } from '../base/math.js'
import { largestCoordinateOf } from '../geometry/bounds.js'
import { Polygon } from '../geometry/polygons/polygon.js'
import { checkRings } from '../geometry/polygons/rings.js'
import { CellGrid } from './cell-grid.js'
import { Floor } from './floor.js'
import { FloorShapes } from './floor-shapes.js'
import { Frame } from './frame.js'
import type { PolygonLike } from './obstacles.js'
import { POLYGON_TABLES } from './polygon-tables.js'
import { GROUND, TerrainTable } from './terrain.js'
import { WorldState } from './world-state.js'

/** Options of `World.fromPolygons`. */
export interface PolygonOptions {
  /** Polygons that are wall, and that may overlap. Their ids are their places in this list. Default: none. */
  obstacles?: readonly PolygonLike[]
  /**
   * The side of the cells for grid movement and terrain, which start at the map's least x and y. Default: the largest
   * power of two that gives 64 cells for each corner of the polygons, with that count held between 32,768 and
   * 2,097,152, and with at most 32,768 cells along a side.
   */
  cellSize?: number
  /** Which way y points, for drawings and for left and right. Default `'down'`. */
  yAxis?: 'down' | 'up'
  /** How many meters one world unit is. Default 1. */
  metersPerUnit?: number
}

const POLYGON_OPTIONS: ReadonlySet<string> = new Set(['obstacles', 'cellSize', 'yAxis', 'metersPerUnit'])

/** The default grid has at least this many cells for each corner, within two limits: fine enough, and quick to make. */
const CELLS_PER_CORNER = 64
const FEWEST_CELLS = 1 << 15
const MOST_CELLS = 1 << 21
/** It keeps the default grid of a long, thin area small. */
const LONGEST_SIDE = 1 << 14
/** As a share of the largest coordinate. An overhang this small is rounding, and gets no cell of its own. */
const ROUNDING = 4 * Number.EPSILON
/** In world units. Products of much smaller coordinates would underflow. */
const SMALLEST_MAP = 1e-15

export function readPolygons(rings: PolygonLike, options: PolygonOptions): WorldState {
  checkOptionNames(options, POLYGON_OPTIONS, 'World.fromPolygons')
  const { obstacles = [], yAxis } = options
  if (!Array.isArray(obstacles)) throw invalidOption('obstacles', 'a list of rings', obstacles)
  const area = checkArea(rings)
  const cellSize = options.cellSize === undefined ? standardCellSize(area) : checkPositive(options.cellSize, 'cellSize')
  const grid = gridUnder(area, cellSize)
  const origin = { x: area.bounds.left, y: area.bounds.top }
  const terrains = new TerrainTable()
  const floor = new Floor(undefined, grid, new Frame(grid, { cellSize, origin, yAxis }), terrains)
  floor.shapes = new FloorShapes(floor, area)
  const state = new WorldState([floor], terrains, POLYGON_TABLES)
  for (const obstacle of obstacles) state.obstacles.add(obstacle)
  return state
}

function checkArea(rings: PolygonLike): Polygon {
  const area = new Polygon(checkRings(rings, 'the map'))
  if (!area.isEmpty && largestCoordinateOf(area.bounds) >= SMALLEST_MAP) return area
  throw new WayfolkError(
    'empty-map',
    `The rings of the map enclose nothing: their points lie in one line, cancel in pairs, or are all within ${SMALLEST_MAP} of zero.`,
  )
}

/** A power of two, so that corners at whole numbers lie on the cells' corners. */
function standardCellSize({ bounds, outline }: Polygon): number {
  const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top]
  const cells = Math.max(FEWEST_CELLS, Math.min(MOST_CELLS, CELLS_PER_CORNER * outline.starts.length))
  const size = Math.max(Math.sqrt(width / cells) * Math.sqrt(height), Math.max(width, height) / LONGEST_SIDE)
  return powerOfTwoBelow(size)
}

/** Whether a floor is polygons on the cells that they get by default. A file does not tell who chose them, so the size decides. */
export function hasStandardCells({ shapes, frame, isSquare }: Floor): boolean {
  return shapes?.area !== undefined && isSquare && frame.cellSize === standardCellSize(shapes.area)
}

function gridUnder({ bounds }: Polygon, cellSize: number): CellGrid {
  const slack = ROUNDING * largestCoordinateOf(bounds)
  const [columns, rows] = [bounds.right - bounds.left, bounds.bottom - bounds.top].map((length) =>
    Math.max(1, Math.ceil((length - slack) / cellSize)),
  )
  if (columns * rows > MAX_CELLS) {
    throw new WayfolkError(
      'too-large',
      `A cellSize of ${cellSize} makes ${columns} × ${rows} cells, past the limit of ${MAX_CELLS}. Give a larger one, or none.`,
    )
  }
  const grid = new CellGrid(columns, rows)
  for (let row = 0; row < rows; row++) grid.terrain.fill(GROUND, grid.indexOf(0, row), grid.indexOf(columns, row))
  grid.countTerrains()
  return grid
}
