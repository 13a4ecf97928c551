// The cells of one floor as shapes: squares, hexagons or turned cells.

import type { Point } from '../geometry/point.js'
import { ringsOfOutline } from '../picture/trace/rings.js'
import { outlineOfCells } from '../world/cell-outline.js'
import { Floor } from '../world/floor.js'
import type { HexLayout } from '../world/lattice.js'
import { GROUND, OUTSIDE, type TerrainTable, WALL } from '../world/terrain.js'
import { COLORS, terrainColor } from './colors.js'
import { cornersOf } from './hexes.js'
import { shadeCells } from './shades.js'
import type { CellsShape, Color, HexesShape, Shape } from './shapes.js'
import { segments } from './strokes.js'

/** In pixels. Smaller hexagons get no outline, which would hide their color. */
const LEAST_OUTLINED_CELL = 8
/** Sampling more pixels of turned cells takes longer than a drawing should. */
const MOST_SAMPLES = 1 << 22

type CellContent = Omit<HexesShape, 'kind' | 'first' | 'layout'>

/** Cells of one floor that get a color of their own. `cells` holds 1 for each, row by row. */
export interface CellMarks {
  floor: Floor
  cells: Uint8Array
  color: Color
  label: string
}

interface CellStyle {
  /** Where the floor's least corner lies on the page. */
  origin: Point
  toPage: (point: Point) => Point
  /** The side of a pixel, in world units. */
  pixel: number
  wallColor: Color
  /** An index into `SHADES` for some cells. */
  shades: ReadonlyMap<number, number>
  marks: CellMarks | undefined
}

export function cellShapes(floor: Floor, { origin, toPage, pixel, wallColor, shades, marks }: CellStyle): Shape[] {
  const { lattice, cellSize, axes } = floor.frame
  const content = cellsOf(floor, wallColor)
  shadeCells(content, shades)
  if (marks?.floor === floor) markCells(content, marks)
  if (axes !== undefined) return [{ kind: 'cells', origin, ...upright(floor, content, pixel) }]
  if (lattice.hex === undefined) return [{ kind: 'cells', origin, ...content }]
  const centerOf = (column: number, row: number): Point => toPage(floor.frame.centerOf({ column, row }))
  const hexes: Shape = { kind: 'hexes', first: centerOf(0, 0), layout: lattice.hex, ...content }
  if (cellSize / pixel < LEAST_OUTLINED_CELL) return [hexes]
  return [hexes, ...segments(seamsOf(floor, lattice.hex, centerOf), pixel, COLORS.seam)]
}

/** The cells that block, as one polygon for each terrain, to go over shapes that have covered them. */
export function blockedCellShapes(
  { painted, frame, terrains }: Floor,
  toPage: (point: Point) => Point,
  wallColor: Color,
): Shape[] {
  const bare = new Floor(undefined, painted, frame, terrains)
  return terrainPalette(terrains, wallColor).flatMap((paint, id): Shape[] => {
    if (id === OUTSIDE || terrains.costs[id] < Infinity || painted.counts[id] === 0) return []
    const others = Uint8Array.from(terrains.costs, (_, other) => (other === id ? 0 : 1))
    const rings = ringsOfOutline(outlineOfCells(bare, others)).map((ring) => ring.map(toPage))
    return [{ kind: 'polygon', rings, ...paint }]
  })
}

/** No cell of a map holds the border's id, so its color is free to take. */
function markCells({ indexes, palette }: CellContent, { cells, color, label }: CellMarks): void {
  palette[OUTSIDE] = { color, label }
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === 1) indexes[cell] = OUTSIDE
}

/** Each terrain's color, by its id. */
export function terrainPalette(terrains: TerrainTable, wallColor: Color): CellsShape['palette'] {
  const colorOf = (id: number): Color => {
    if (id <= WALL) return wallColor
    return id === GROUND ? COLORS.ground : terrainColor(id - GROUND - 1, terrains.costs[id] === Infinity)
  }
  return terrains.names.map((label, id) => ({ color: colorOf(id), label }))
}

function cellsOf({ painted: grid, frame, terrains }: Floor, wallColor: Color): CellContent {
  const { columns, rows } = grid
  const indexes = new Uint8Array(columns * rows)
  for (let row = 0; row < rows; row++) {
    indexes.set(grid.terrain.subarray(grid.indexOf(0, row), grid.indexOf(columns, row)), row * columns)
  }
  return { cellSize: frame.cellSize, columns, rows, indexes, palette: terrainPalette(terrains, wallColor) }
}

/** Stretched or turned cells, sampled at each pixel of the page. */
function upright({ grid, frame }: Floor, content: CellContent, pixel: number): CellContent {
  const { bounds } = frame
  const cellSize = Math.max(pixel, Math.sqrt((bounds.width * bounds.height) / MOST_SAMPLES))
  const [columns, rows] = [Math.ceil(bounds.width / cellSize), Math.ceil(bounds.height / cellSize)]
  const indexes = new Uint8Array(columns * rows).map((_, at) => {
    const down = (Math.floor(at / columns) + 0.5) * cellSize
    const y = bounds.y + (frame.yAxis === 'up' ? rows * cellSize - down : down)
    const { column, row } = frame.cellAt({ x: bounds.x + ((at % columns) + 0.5) * cellSize, y })
    return grid.contains(column, row) ? content.indexes[row * grid.columns + column] : WALL
  })
  return { ...content, cellSize, columns, rows, indexes }
}

function seamsOf(
  { grid, frame }: Floor,
  layout: HexLayout,
  centerOf: (column: number, row: number) => Point,
): number[] {
  const corners = cornersOf(layout).map(({ x, y }) => ({ x: x * frame.cellSize, y: y * frame.cellSize }))
  const ends: number[] = []
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) {
      const { x, y } = centerOf(column, row)
      const isOnEdge = Math.min(row, column, grid.rows - 1 - row, grid.columns - 1 - column) === 0
      // A cell draws three of its sides, and its neighbors the other three. On the edge a neighbor may be missing.
      for (let side = 0; side < (isOnEdge ? 6 : 3); side++) {
        const [a, b] = [corners[side], corners[(side + 1) % 6]]
        ends.push(x + a.x, y + a.y, x + b.x, y + b.y)
      }
    }
  }
  return ends
}
