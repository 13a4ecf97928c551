// A world of squares, hexagons or polygons. Several floors lie side by side, in rows if they are many.
import { distanceBetween, type Point, type Where } from '../geometry/point.js'
import type { Floor } from '../world/floor.js'
import type { World } from '../world/world.js'
import { COLORS } from './colors.js'
import { blockedCellShapes, type CellMarks, cellShapes } from './floor-cells.js'
import { polygonShapes } from './polygon-walls.js'
import {
  fittingPixels,
  GAP_PIXELS,
  LABEL_PIXELS,
  routeSizes,
  type Scene,
  type SceneSpot,
  type ShadedSpot,
} from './scene.js'
import { SHADES } from './shades.js'
import type { Color, Drawing, Shape } from './shapes.js'
import { label, segments } from './strokes.js'
import { boundaryShapes, linkShapes, nameShapes } from './world-marks.js'

/** In pixels: sizes that fit a screen. */
const WANTED_SIDE = 800
const WANTED_SIDE_OF_FLOORS = 1200
/** Floors start a new row once the page would be about this many times as wide as high. */
const PAGE_ASPECT = 3
/** In pixels: the wall that is shown round polygons, so that a route along their outer edge stays on the page. */
const RIM_PIXELS = 12
/** In cells a side. A larger map is not doubled for its lines' sake, since viewers are slow past 5,000 pixels. */
const MOST_DOUBLED_CELLS = 2500
/** On polygons the cells say nothing of the corridors, so lines and marks are sized as for this many cells a side. */
const CELLS_ON_POLYGONS = 64
/** In cells. A spot that is further from its cell's center stands for itself, and not for the cell. */
const OFF_CENTER = 1e-6
/** As a share of a marker's radius: the width of the dot for such a spot. */
const DOT_WIDTH = 0.9

interface FloorsStyle {
  wallColor?: Color
  marks?: CellMarks
  /** Whether lines run along the cells' edges. They need a rim, and two pixels a cell to show the walls between them. */
  hasEdgeLines?: boolean
  /** Shapes that lie on a floor's ground, under all that blocks. */
  fillsOn?: (floor: Floor, toPage: (point: Point) => Point, pixel: number) => Shape[]
}

export function floorsScene(world: World, givenPixelsPerCell: number | undefined, style: FloorsStyle = {}): Scene {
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
  const hasArea = floors.some(({ shapes }) => shapes?.hasArea)
  const wanted = hasNames ? WANTED_SIDE_OF_FLOORS : WANTED_SIDE
  const fitting = hasArea ? Math.ceil(wanted / cells) : fittingPixels(wanted, cells)
  const pixelsPerCell =
    givenPixelsPerCell ?? Math.max(fitting, style.hasEdgeLines && cells <= MOST_DOUBLED_CELLS ? 2 : 1)
  const pixel = cellSize / pixelsPerCell
  const rim = hasArea || (style.hasEdgeLines && !hasNames) ? RIM_PIXELS * pixel : 0
  const gap = hasNames ? GAP_PIXELS * pixel + rim : rim
  const up = yAxis === 'up' ? 1 : -1

  // The first floor keeps its own coordinates, and the others are moved next to it.
  const home = floors[0].frame.bounds
  const cornerOf = (index: number): Point => ({
    x: home.x + (index % across) * (slot.width + gap),
    y: home.y - up * Math.floor(index / across) * (slot.height + gap),
  })
  const view = ({ position }: SceneSpot): Point => {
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
    const center = { x: x + frame.bounds.width / 2, y: top + (up * (gap + rim)) / 2 }
    return name === undefined ? [] : label(name, center, LABEL_PIXELS * pixel, bounds)
  })

  const wallColor = style.wallColor ?? (pixelsPerCell === 1 && !hasArea ? COLORS.fineWall : COLORS.wall)
  const side = Math.max(slot.width, slot.height)
  const sizes = routeSizes(hasArea ? side / CELLS_ON_POLYGONS : cellSize, side)
  const floorShapes = (floor: Floor, index: number, shaded: readonly ShadedSpot[]): Shape[] => {
    const toPage = ({ x, y }: Point): Point => view({ position: { x, y, floor: floor.name } })
    const { shades, dots } = shadesOn(floor, shaded, toPage)
    const fills = style.fillsOn?.(floor, toPage, pixel) ?? []
    return [
      ...cellShapes(floor, { origin: cornerOf(index), toPage, pixel, wallColor, shades, marks: style.marks }),
      ...fills,
      ...(fills.length > 0 ? blockedCellShapes(floor, toPage, wallColor) : []),
      ...polygonShapes(world, floor, { toPage, rim, pixel, color: wallColor }),
      ...SHADES.flatMap(({ color, label }, shade) => segments(dots[shade], DOT_WIDTH * sizes.markRadius, color, label)),
    ]
  }
  const panels = floors.map(({ name, frame }, index) => ({
    ...(name !== undefined && { floor: name }),
    bounds: { ...frame.bounds, ...cornerOf(index) },
    offset: view({ position: { x: 0, y: 0, floor: name } }),
    mirrored: frame.yAxis !== yAxis,
  }))
  const layout = {
    page: { bounds, yAxis, pixelsPerUnit: pixelsPerCell / cellSize, panels },
    views: [view],
    ...sizes,
  }
  return {
    ...layout,
    numberRoom: Math.min(...floors.map(({ frame }) => frame.cellSize)),
    labels: [...titles, ...nameShapes(world, layout)],
    locate: (end, name) => ({ position: world.state.locate(end as Where, name) }),
    ground: (shaded) => [
      ...floors.flatMap((floor, index) => floorShapes(floor, index, shaded)),
      ...boundaryShapes(world, layout, cellSize),
      ...linkShapes(world, layout),
    ],
  }
}

/** A spot at a cell's center shades the cell. Any other, such as the corner of a wall, is a dot. */
function shadesOn(
  { name, grid, frame }: Floor,
  shaded: readonly ShadedSpot[],
  toPage: (point: Point) => Point,
): { shades: Map<number, number>; dots: number[][] } {
  const shades = new Map<number, number>()
  const dots = SHADES.map((): number[] => [])
  for (const { position, shade } of shaded) {
    if (position.floor !== name) continue
    const cell = frame.cellAt(position)
    if (distanceBetween(position, frame.centerOf(cell)) > OFF_CENTER * frame.cellSize) {
      const { x, y } = toPage(position)
      dots[shade].push(x, y, x, y)
    } else if (grid.contains(cell.column, cell.row)) shades.set(cell.row * grid.columns + cell.column, shade)
  }
  return { shades, dots }
}
