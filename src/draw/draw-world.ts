import { checkOptionNames, checkWholeNumber, invalidOption } from '../base/check.js'
import { GROUND, WALL } from '../world/terrain.js'
import { checkWorld, type World } from '../world/world.js'
import { COLORS, terrainColor } from './colors.js'
import type { CellsShape, Color, Drawing } from './shapes.js'

export interface DrawOptions {
  /** The drawing's title, which an SVG keeps as text. Default: none. */
  title?: string
  /** The side of a cell in pixels, a whole number. Default: what makes the picture about 800 pixels long, from 1 to 64. */
  pixelsPerCell?: number
}

export const DRAW_OPTIONS: readonly string[] = ['title', 'pixelsPerCell']

/** In pixels: a size that fits a screen. */
const WANTED_SIDE = 800
const MOST_PIXELS_PER_CELL = 64

/** A world's cells, each terrain in its own color. Later edits of the world do not change the drawing. */
export function drawWorld(world: World, options: DrawOptions = {}): Drawing {
  checkWorld(world, 'drawWorld')
  checkOptionNames(options, new Set(DRAW_OPTIONS), 'drawWorld')
  const { size, cellSize, origin, yAxis } = world
  const fitting = Math.min(MOST_PIXELS_PER_CELL, Math.ceil(WANTED_SIDE / Math.max(size.columns, size.rows)))
  const { title, pixelsPerCell = fitting } = options
  if (title !== undefined && typeof title !== 'string') throw invalidOption('title', 'some text', title)
  checkWholeNumber(pixelsPerCell, 1, 'pixelsPerCell')
  return {
    bounds: { ...origin, width: size.columns * cellSize, height: size.rows * cellSize },
    yAxis,
    pixelsPerUnit: pixelsPerCell / cellSize,
    title,
    shapes: [terrainCells(world, pixelsPerCell === 1 ? COLORS.fineWall : COLORS.wall)],
  }
}

function terrainCells(world: World, wallColor: Color): CellsShape {
  const { grid, terrains } = world.floor
  const { columns, rows } = grid
  const indexes = new Uint8Array(columns * rows)
  for (let row = 0; row < rows; row++) {
    indexes.set(grid.terrain.subarray(grid.indexOf(0, row), grid.indexOf(columns, row)), row * columns)
  }
  const colorOf = (id: number): Color => {
    if (id <= WALL) return wallColor
    return id === GROUND ? COLORS.ground : terrainColor(id - GROUND - 1, terrains.costs[id] === Infinity)
  }
  const palette = terrains.names.map((label, id) => ({ color: colorOf(id), label }))
  return { kind: 'cells', origin: world.origin, cellSize: world.cellSize, columns, rows, indexes, palette }
}
