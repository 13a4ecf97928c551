// A world of squares or hexagons. Several floors lie side by side, in rows if they are many.
import type { Point, Where } from '../geometry/point.js'
import type { Floor } from '../world/floor.js'
import type { HexLayout } from '../world/lattice.js'
import { GROUND, type TerrainTable, WALL } from '../world/terrain.js'
import type { World } from '../world/world.js'
import { COLORS, terrainColor } from './colors.js'
import { cornersOf } from './hexes.js'
import { fittingPixels, GAP_PIXELS, LABEL_PIXELS, routeSizes, type Scene, type ShadedSpot, type Spot } from './scene.js'
import { shadeCells } from './shades.js'
import type { CellsShape, Color, Drawing, HexesShape, Shape } from './shapes.js'
import { label, segments } from './strokes.js'
import { boundaryShapes, linkShapes, nameShapes } from './world-marks.js'

/** In pixels: sizes that fit a screen. */
const WANTED_SIDE = 800
const WANTED_SIDE_OF_FLOORS = 1200
/** Floors start a new row once the page would be about this many times as wide as high. */
const PAGE_ASPECT = 3
/** In pixels. Smaller hexagons get no outline, which would hide their color. */
const LEAST_OUTLINED_CELL = 8

/** Sampling more pixels of turned cells takes longer than a drawing should. */
const MOST_SAMPLES = 2 ** 22

type Content = Omit<HexesShape, 'kind' | 'first' | 'layout'>

export function floorsScene(world: World, givenPixelsPerCell: number | undefined): Scene {
  const { floors } = world.state
  const { cellSize, yAxis } = world
  const hasNames = floors[0].name !== undefined
  const slot = {
    width: Math.max(...floors.map(({ frame }) => frame.bounds.width)),
    height: Math.max(...floors.map(({ frame }) => frame.bounds.height)),
  }
  const across = Math.min(floors.length, Math.ceil(Math.sqrt((PAGE_ASPECT * floors.length * slot.height) / slot.width)))
  const down = Math.ceil(floors.length / across)
  const cells = Math.round(Math.max(across * slot.width, down * slot.height) / cellSize)
  const pixelsPerCell = givenPixelsPerCell ?? fittingPixels(hasNames ? WANTED_SIDE_OF_FLOORS : WANTED_SIDE, cells)
  const pixel = cellSize / pixelsPerCell
  const gap = hasNames ? GAP_PIXELS * pixel : 0
  const up = yAxis === 'up' ? 1 : -1

  // The first floor keeps its own coordinates, and the others are moved next to it.
  const home = floors[0].frame.bounds
  const cornerOf = (index: number): Point => ({
    x: home.x + (index % across) * (slot.width + gap),
    y: home.y - up * Math.floor(index / across) * (slot.height + gap),
  })
  const view = ({ position }: Spot): Point => {
    const floor = world.state.floorOf(position)
    const index = floors.indexOf(floor)
    if (index === 0) return { x: position.x, y: position.y }
    const [corner, { bounds }] = [cornerOf(index), floor.frame]
    const rise = position.y - bounds.y
    return {
      x: corner.x + position.x - bounds.x,
      y: corner.y + (floor.frame.yAxis === yAxis ? rise : bounds.height - rise),
    }
  }
  const bounds: Drawing['bounds'] = {
    x: home.x - gap,
    y: Math.min(home.y, cornerOf(floors.length - 1).y) - gap,
    width: across * (slot.width + gap) + gap,
    height: down * (slot.height + gap) + gap,
  }
  const titles = floors.flatMap(({ name, frame }, index) => {
    const { x, y } = cornerOf(index)
    const top = yAxis === 'up' ? y + frame.bounds.height : y
    const center = { x: x + frame.bounds.width / 2, y: top + (up * gap) / 2 }
    return name === undefined ? [] : label(name, center, LABEL_PIXELS * pixel, bounds)
  })

  const floorShapes = (floor: Floor, shaded: readonly ShadedSpot[]): Shape[] => {
    const { lattice, cellSize: side } = floor.frame
    const centerOf = (column: number, row: number): Point =>
      view({ position: floor.labeled(floor.frame.centerOf({ column, row })) })
    const content = cellsOf(floor, pixelsPerCell === 1 ? COLORS.fineWall : COLORS.wall)
    shadeCells(content, shadesOn(floor, shaded))
    if (floor.frame.axes !== undefined) {
      return [{ kind: 'cells', origin: cornerOf(floors.indexOf(floor)), ...upright(floor, content, pixel) }]
    }
    if (lattice.hex === undefined) return [{ kind: 'cells', origin: cornerOf(floors.indexOf(floor)), ...content }]
    const hexes: Shape = { kind: 'hexes', first: centerOf(0, 0), layout: lattice.hex, ...content }
    if (side / pixel < LEAST_OUTLINED_CELL) return [hexes]
    return [hexes, ...segments(seamsOf(floor, lattice.hex, centerOf), pixel, COLORS.seam)]
  }
  const layout = {
    page: { bounds, yAxis, pixelsPerUnit: pixelsPerCell / cellSize },
    views: [view],
    ...routeSizes(cellSize, Math.max(slot.width, slot.height)),
  }
  return {
    ...layout,
    numberRoom: Math.min(...floors.map(({ frame }) => frame.cellSize)),
    labels: [...titles, ...nameShapes(world, layout)],
    locate: (end, name) => ({ position: world.state.locate(end as Where, name) }),
    ground: (shaded) => [
      ...floors.flatMap((floor) => floorShapes(floor, shaded)),
      ...boundaryShapes(world, layout, cellSize),
      ...linkShapes(world, layout),
    ],
  }
}

/** Each terrain's color, by its id. */
export function terrainPalette(terrains: TerrainTable, wallColor: Color): CellsShape['palette'] {
  const colorOf = (id: number): Color => {
    if (id <= WALL) return wallColor
    return id === GROUND ? COLORS.ground : terrainColor(id - GROUND - 1, terrains.costs[id] === Infinity)
  }
  return terrains.names.map((label, id) => ({ color: colorOf(id), label }))
}

function cellsOf({ grid, frame, terrains }: Floor, wallColor: Color): Content {
  const { columns, rows } = grid
  const indexes = new Uint8Array(columns * rows)
  for (let row = 0; row < rows; row++) {
    indexes.set(grid.terrain.subarray(grid.indexOf(0, row), grid.indexOf(columns, row)), row * columns)
  }
  return { cellSize: frame.cellSize, columns, rows, indexes, palette: terrainPalette(terrains, wallColor) }
}

/** Stretched or turned cells, sampled at each pixel of the page. */
function upright({ grid, frame }: Floor, content: Content, pixel: number): Content {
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

function shadesOn({ name, grid, frame }: Floor, shaded: readonly ShadedSpot[]): Map<number, number> {
  const shades = new Map<number, number>()
  for (const { position, shade } of shaded) {
    if (position.floor !== name) continue
    const { column, row } = frame.cellAt(position)
    if (grid.contains(column, row)) shades.set(row * grid.columns + column, shade)
  }
  return shades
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
