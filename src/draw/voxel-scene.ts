// A voxel world as three projections, as in an X-ray: the more blocked voxels lie behind a spot, the darker it is.
import type { Point, Where } from '../geometry/point.js'
import type { CellGrid } from '../world/cell-grid.js'
import type { Floor } from '../world/floor.js'
import { GROUND } from '../world/terrain.js'
import type { World } from '../world/world.js'
import { COLORS, mix } from './colors.js'
import { terrainPalette } from './floor-cells.js'
import {
  fittingPixels,
  GAP_PIXELS,
  LABEL_PIXELS,
  routeSizes,
  type Scene,
  type SceneSpot,
  type ShadedSpot,
} from './scene.js'
import { FRONTIER_SHADE, shadeCells } from './shades.js'
import type { CellsShape, Shape } from './shapes.js'
import { label } from './strokes.js'
import { boundaryShapes, linkShapes, nameShapes } from './world-marks.js'

type Axis = 'x' | 'y' | 'z'

interface VoxelProjection {
  /** The axes that run to the right and from top to bottom, and the one that is looked along. */
  across: Axis
  down: Axis
  along: Axis
}

const PROJECTIONS: readonly VoxelProjection[] = [
  { across: 'x', down: 'y', along: 'z' },
  { across: 'x', down: 'z', along: 'y' },
  { across: 'y', down: 'z', along: 'x' },
]

/** In pixels, for the three views together. */
const WANTED_WIDTH = 1100
const THICKNESS_SHADES = 6
/** As shares of the way from ground to wall. The darkest leaves a route and a search plain to see. */
const LIGHTEST = 0.2
const DARKEST = 0.75

export function voxelScene(world: World, givenPixelsPerCell: number | undefined): Scene {
  const [floor] = world.state.floors
  const { grid, frame } = floor
  const size = sizeOf(grid)
  const cellsAcross = PROJECTIONS.reduce((sum, { across }) => sum + size[across], 0)
  const cellsDown = Math.max(size.y, size.z)
  const pixelsPerCell = givenPixelsPerCell ?? fittingPixels(WANTED_WIDTH, Math.max(cellsAcross, cellsDown))
  // The page counts in cells. Row 0 is on top, and so is the highest layer.
  const gap = GAP_PIXELS / pixelsPerCell
  const lefts = [gap, 2 * gap + size.x, 3 * gap + 2 * size.x]
  const bounds = { x: 0, y: 0, width: cellsAcross + 4 * gap, height: cellsDown + 2 * gap }
  const inView = ({ across, down }: VoxelProjection, position: Point): Point => {
    const cell = frame.toGrid(position)
    return { x: cell[across] + 0.5, y: (down === 'z' ? size.z - 1 - cell.z : cell[down]) + 0.5 }
  }
  const views = PROJECTIONS.map((projection, index) => ({ position }: SceneSpot): Point => {
    const { x, y } = inView(projection, position)
    return { x: lefts[index] + x, y: gap + y }
  })
  const viewShape = (projection: VoxelProjection, index: number, shaded: readonly ShadedSpot[]): Shape => {
    const cells = project(floor, projection)
    const shades = new Map<number, number>()
    for (const { position, shade } of shaded) {
      const { x, y } = inView(projection, position)
      const cell = Math.floor(y) * cells.columns + Math.floor(x)
      // The earliest shows, or the frontier would wrap all the rest.
      if (cell >= 0 && cell < cells.indexes.length)
        shades.set(cell, Math.min(shade, shades.get(cell) ?? FRONTIER_SHADE))
    }
    shadeCells(cells, shades)
    return { kind: 'cells', origin: { x: lefts[index], y: gap }, cellSize: 1, ...cells }
  }
  const layout = {
    page: { bounds, yAxis: 'down' as const, pixelsPerUnit: pixelsPerCell },
    views,
    ...routeSizes(1, Math.max(size.x, cellsDown)),
  }
  const titles = PROJECTIONS.map(({ across, down }, index) =>
    label(
      `${across}-${down}`,
      { x: lefts[index] + size[across] / 2, y: gap / 2 },
      LABEL_PIXELS / pixelsPerCell,
      bounds,
    ),
  )
  return {
    ...layout,
    numberRoom: 0,
    labels: [...titles, ...nameShapes(world, layout)],
    locate: (end, name) => ({ position: world.state.locate(end as Where, name) }),
    ground: (shaded) => [
      ...PROJECTIONS.map((projection, index) => viewShape(projection, index, shaded)),
      ...boundaryShapes(world, layout, 1),
      ...linkShapes(world, layout),
    ],
  }
}

function sizeOf({ columns, rows, layers }: CellGrid): Record<Axis, number> {
  return { x: columns, y: rows, z: layers }
}

/** Where nothing blocks, a terrain other than ground shows in its own color. */
function project(
  { grid, terrains }: Floor,
  { across, down, along }: VoxelProjection,
): Omit<CellsShape, 'kind' | 'origin' | 'cellSize'> {
  const size = sizeOf(grid)
  const strides = { x: 1, y: grid.stride, z: grid.layerStride }
  const [columns, rows] = [size[across], size[down]]
  const first = grid.indexOfCell({ column: 0, row: 0, layer: 0 })
  const blocks = Uint8Array.from(terrains.costs, (cost) => Number(cost === Infinity))
  const palette = terrainPalette(terrains, COLORS.wall).slice(0, 256 - THICKNESS_SHADES)
  const thickness = new Int32Array(columns * rows)
  const indexes = new Uint8Array(columns * rows).fill(GROUND)
  const [depth, step] = [size[along], strides[along]]
  for (let cell = 0; cell < indexes.length; cell++) {
    const row = Math.floor(cell / columns)
    const start = first + (cell % columns) * strides[across] + (down === 'z' ? rows - 1 - row : row) * strides[down]
    for (let at = start; at < start + depth * step; at += step) {
      const id = grid.terrain[at]
      if (blocks[id] === 1) thickness[cell]++
      else if (id !== GROUND) indexes[cell] = Math.min(id, palette.length - 1)
    }
  }
  const thickest = thickness.reduce((most, count) => Math.max(most, count), 1)
  thickness.forEach((count, cell) => {
    if (count > 0) indexes[cell] = palette.length + Math.ceil(THICKNESS_SHADES * Math.sqrt(count / thickest)) - 1
  })
  for (let shade = 0; shade < THICKNESS_SHADES; shade++) {
    const darkness = LIGHTEST + ((DARKEST - LIGHTEST) * shade) / (THICKNESS_SHADES - 1)
    palette.push({ color: mix(COLORS.ground, COLORS.wall, darkness), label: 'blocked' })
  }
  return { columns, rows, indexes, palette }
}
