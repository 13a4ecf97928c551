/** Turns an LDtk project into a world: reads its levels, chooses what blocks, and paints each floor. */
import { MAX_CELLS } from '../../base/limits.js'
import type { Point } from '../../geometry/point.js'
import { World, type WorldOptions } from '../../world/world.js'
import type { Reader } from '../format.js'
import { boundsOf, boxOf, type TileArea } from './area.js'
import type { Fields } from './fields.js'
import { LayerReader, type LdtkLayer } from './ldtk-layers.js'
import { type LdtkLevel, planLevels } from './ldtk-levels.js'
import type { Marks } from './marks.js'
import { paintOutline } from './paint-outline.js'
import { GROUND_PAINT, TerrainPalette, WALL_PAINT } from './palette.js'
import { type GridLayout, TileGrid } from './tile-grid.js'
import type { MapTile } from './tile-layout.js'
import { chooseWalls, mapTileOf, placesAmong, type TileWalls, tileLayoutOf } from './walls.js'

interface LdtkFloor {
  name: string
  levels: LdtkLevel[]
  layers: LdtkLayer[]
}

/** In pixels: LDtk's own default. */
const STANDARD_GRID_SIZE = 16

export async function readLdtkProject(project: Fields, options: WorldOptions, fileReader: Reader): Promise<World> {
  const { input } = project
  const choices = fileReader.options
  const plan = await planLevels(project, choices)
  const reader = new LayerReader(project.child('defs'))
  const floors = [...plan.floors].map(([name, levels]): LdtkFloor => {
    const layers = levels.flatMap((level) => level.layers.map((layer) => reader.read(layer, level)))
    return { name, levels, layers }
  })

  const walls = chooseWalls(reader.marks, choices.walls, input)
  const palette = new TerrainPalette(options.legend, input)
  const paints = new Map<Marks, number>()
  for (const marks of reader.marks) {
    const name = reader.terrainNames.get(marks)
    const paint = walls.blocking.has(marks) ? WALL_PAINT : (palette.givenPaint(marks) ?? paintForName(name, palette))
    if (paint !== undefined) paints.set(marks, paint)
  }

  const layers = floors.flatMap((floor) => floor.layers)
  const painting = layers.filter(({ used }) => [...used].some((marks) => paints.has(marks)))
  const size = finestGridOf(painting) ?? finestGridOf(layers) ?? STANDARD_GRID_SIZE
  const layouts = floors.map(({ levels }) => layoutOf(boundsOf(levels), size))
  const cells = layouts.reduce((sum, { columns, rows }) => sum + columns * rows, 0)
  if (cells > MAX_CELLS) {
    throw input.error(
      'too-large',
      `Its levels span ${cells} cells, past the limit of ${MAX_CELLS}. Read one with the option level, or crop it.`,
    )
  }
  const grids = floors.map((floor, at) => paintFloor(new TileGrid(layouts[at], input), floor, paints))
  const worlds = floors.map((floor, at) =>
    grids[at].toWorld(palette.legend, placesOn(floor, walls, fileReader), options),
  )
  const world =
    worlds.length === 1
      ? worlds[0]
      : World.fromFloors(Object.fromEntries(floors.map(({ name }, at) => [name, worlds[at]])))

  world.notes.push(...walls.notes, ...plan.notes)
  if (floors.some((floor) => isOffGrid(floor, new Set(painting), size))) {
    world.notes.push(`Some levels or layers lie off the grid of ${size} pixels, so they went to the nearest cells.`)
  }
  world.state.wallRule = walls.rule
  const floorNamed = (name: string | undefined): LdtkFloor => floors.find((floor) => floor.name === name) ?? floors[0]
  choices.onTiles?.(tileLayoutOf(reader.marks, walls, (visit, floor) => showTiles(floorNamed(floor), walls, visit)))
  return world
}

function showTiles(
  { layers }: LdtkFloor,
  walls: TileWalls,
  visit: (tile: MapTile, box: TileArea, center: Point) => void,
): void {
  for (const { forEachSquare, image, gridSize: side } of layers) {
    forEachSquare((marks, x, y, tile) => {
      // Numbers start anew in each IntGrid layer, so a value's name tells more.
      const shown = mapTileOf(marks, (marks.isIntGrid ? marks.values[1] : undefined) ?? marks.values[0], walls)
      if (tile !== undefined && image !== '') {
        const flips = tile.number('f', 0)
        shown.art = { image, ...tile.pair('src', [0, 0]), width: side, height: side }
        shown.flips = { horizontal: (flips & 1) !== 0, vertical: (flips & 2) !== 0, diagonal: false }
      }
      visit(shown, { x, y, width: side, height: side }, { x: x + side / 2, y: y + side / 2 })
    })
  }
}

/** The terrain "wall" always blocks, so a value of that name which was not chosen needs another. */
function paintForName(name: string | undefined, palette: TerrainPalette): number | undefined {
  return name === undefined ? undefined : palette.paintOf(name === 'wall' ? 'open wall' : name)
}

function finestGridOf(layers: readonly LdtkLayer[]): number | undefined {
  return layers.length === 0 ? undefined : layers.reduce((least, { gridSize }) => Math.min(least, gridSize), Infinity)
}

function layoutOf({ x, y, width, height }: TileArea, size: number): GridLayout {
  return {
    columns: Math.ceil(width / size),
    rows: Math.ceil(height / size),
    axes: { column: { x: size, y: 0 }, row: { x: 0, y: size } },
    firstCenter: { x: x + size / 2, y: y + size / 2 },
  }
}

function paintFloor(grid: TileGrid, { levels, layers }: LdtkFloor, paints: ReadonlyMap<Marks, number>): TileGrid {
  const size = grid.layout.axes.column.x
  grid.paints.fill(WALL_PAINT)
  for (const { x, y, width, height } of levels) {
    // A level may end within a cell, and LDtk then keeps that cell.
    const whole = { x, y, width: Math.ceil(width / size) * size, height: Math.ceil(height / size) * size }
    forEachCellIn(grid, whole, (index) => {
      grid.paints[index] = GROUND_PAINT
    })
  }
  for (const layer of layers) {
    layer.forEachSquare((marks, x, y) => {
      const paint = paints.get(marks)
      if (paint === undefined) return
      forEachCellIn(grid, { x, y, width: layer.gridSize, height: layer.gridSize }, (index) => grid.paint(index, paint))
    })
    for (const { marks, area } of layer.entities) {
      const paint = paints.get(marks)
      if (paint !== undefined) paintOutline(grid, boxOf(area.width, area.height, area.x, area.y), paint)
    }
  }
  return grid
}

/** Visits the cells whose center lies in an area. */
function forEachCellIn({ layout }: TileGrid, area: TileArea, visit: (index: number) => void): void {
  const { columns, rows, firstCenter, axes } = layout
  const cellsBefore = (pixels: number, most: number): number =>
    Math.min(most, Math.max(0, Math.ceil(pixels / axes.column.x)))
  const left = cellsBefore(area.x - firstCenter.x, columns)
  const right = cellsBefore(area.x + area.width - firstCenter.x, columns)
  const bottom = cellsBefore(area.y + area.height - firstCenter.y, rows)
  for (let row = cellsBefore(area.y - firstCenter.y, rows); row < bottom; row++) {
    for (let column = left; column < right; column++) visit(row * columns + column)
  }
}

function placesOn({ layers }: LdtkFloor, walls: TileWalls, reader: Reader): World['places'] {
  return placesAmong(
    layers.flatMap(({ entities }) => entities),
    walls,
    reader,
  ).map(({ name, area }) => ({ name, position: { x: area.x + area.width / 2, y: area.y + area.height / 2 } }))
}

function isOffGrid({ levels, layers }: LdtkFloor, painting: ReadonlySet<LdtkLayer>, size: number): boolean {
  const { x, y } = boundsOf(levels)
  return layers.some(
    (layer) =>
      painting.has(layer) && [layer.corner.x - x, layer.corner.y - y, layer.gridSize].some((it) => it % size !== 0),
  )
}
