/** Turns a Tiled map into a world: reads its layers, chooses what blocks, and paints the layers from the bottom up. */
import { describe } from '../../base/describe.js'
import type { Point } from '../../geometry/point.js'
import type { World, WorldOptions } from '../../world/world.js'
import type { TileArea } from './area.js'
import { blockingStatedBy, mentionsWalls } from './conventions.js'
import type { Fields } from './fields.js'
import { layerMarks, type Marks, propertyOf } from './marks.js'
import type { TileOptions } from './options.js'
import { paintOutline } from './paint-outline.js'
import { GROUND_PAINT, TerrainPalette, WALL_PAINT } from './palette.js'
import { stampOf } from './stamp.js'
import type { TilesetTile } from './tile.js'
import { readTileData } from './tile-data.js'
import { TileGrid } from './tile-grid.js'
import { areaOf, layersOf, type TiledLayer } from './tiled-layers.js'
import { type MapObject, ObjectReader } from './tiled-objects.js'
import { mergeProperties } from './tiled-parts.js'
import { type Projection, projectionOf } from './tiled-projection.js'
import { anchorOf, shapesInCell, shifted, TILE_ID_BITS } from './tiled-shapes.js'
import { Tilesets } from './tilesets.js'
import { chooseWalls, type TileWalls } from './walls.js'

/** What a layer holds. */
interface LayerContents {
  layer: TiledLayer
  /** For each chunk. */
  gids: Uint32Array[]
  /** By global id, flip bits included. */
  tiles: Map<number, { tile: TilesetTile; marks: Marks }>
  objects: MapObject[]
}

interface LayerPainter {
  grid: TileGrid
  projection: Projection
  palette: TerrainPalette
  walls: TileWalls
}

/** Real maps use a few thousand. Random bytes would give millions, each with its own record. */
const MOST_KINDS_OF_TILE = 2 ** 18

export async function readTiledMap(map: Fields, options: WorldOptions, choices: TileOptions): Promise<World> {
  const projection = projectionOf(map)
  const layers = layersOf(map)
  const area = areaOf(map, layers)
  const grid = new TileGrid(projection.layoutOf(area), map.input)
  const tilesets = await Tilesets.read(map.children('tilesets', 'tileset'), map, projection)
  const objectReader = new ObjectReader(tilesets, projection)
  const contents: LayerContents[] = []
  for (const layer of layers) contents.push(await readContents(layer, tilesets, objectReader))

  const walls = chooseWalls(contents.flatMap(marksIn), choices.walls, map.input)
  const painter = { grid, projection, walls, palette: new TerrainPalette(options.legend, map.input) }
  if (projection.orientation === 'staggered') wallOffCorners(painter, area)
  for (const each of contents) {
    paintTiles(painter, each)
    paintObjects(painter, each)
  }

  const named = contents.flatMap(({ objects }) => objects).filter(({ name }) => name !== '')
  const places = named.map(({ name, outline }) => ({ name, position: anchorOf(outline) }))
  const world = grid.toWorld(painter.palette.legend, places, options)
  for (const note of [...walls.notes, ...painter.palette.notes, ...offsetNotes(painter, contents)])
    world.notes.push(note)
  if (projection.orientation === 'staggered') {
    world.notes.push('The staggered tiles became a turned grid: points are as in Tiled, but columns and rows are not.')
  }
  world.state.wallRule = walls.rule
  return world
}

async function readContents(layer: TiledLayer, tilesets: Tilesets, objectReader: ObjectReader): Promise<LayerContents> {
  const contents: LayerContents = { layer, gids: [], tiles: new Map(), objects: [] }
  // Layers of walls are often hidden, so that they do not cover the art.
  const isHidden =
    layer.isHidden && !layer.names.some(mentionsWalls) && blockingStatedBy(layer.properties) === undefined
  const used = new Set<number>()
  for (const { data, width, height } of layer.chunks) {
    const gids = await readTileData(layer.fields, data, width * height)
    contents.gids.push(gids)
    for (let at = 0; at < gids.length; at++) {
      if (gids[at] === gids[at - 1] || (gids[at] & TILE_ID_BITS) === 0) continue
      if (used.add(gids[at]).size > MOST_KINDS_OF_TILE) {
        throw layer.fields.broken(`uses more than ${MOST_KINDS_OF_TILE} different tiles`)
      }
    }
  }
  for (const gid of used) {
    const tile = tilesets.tileOf(gid)
    const { values, missing, shapes } = tile
    const properties = mergeProperties(layer.properties, tile.properties)
    const marks = { ...layerMarks(layer.names, properties), values, missing, isHidden, hasShapes: shapes.length > 0 }
    contents.tiles.set(gid, { tile, marks })
  }
  for (const object of layer.fields.children('objects', 'object')) {
    contents.objects.push(await objectReader.read(object, layer))
  }
  return contents
}

function marksIn({ layer, tiles, objects }: LayerContents): Marks[] {
  const things = [...tiles.values(), ...objects]
  return things.length > 0 ? things.map(({ marks }) => marks) : [layerMarks(layer.names, layer.properties)]
}

/** The turned grid of a staggered map is larger than the map. */
function wallOffCorners({ grid, projection }: LayerPainter, { x, y, width, height }: TileArea): void {
  grid.paints.fill(WALL_PAINT)
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) {
      grid.paints[grid.indexAt(grid.toLattice(projection.centerOf(column, row)))] = GROUND_PAINT
    }
  }
}

function paintTiles({ grid, projection, palette, walls }: LayerPainter, { layer, gids, tiles }: LayerContents): void {
  const brushes = new Map<number, { paint: number | undefined; stamp?: (center: Point) => void }>()
  for (const [gid, { tile, marks }] of tiles) {
    const blocking = walls.blocking.get(marks)
    const name = propertyOf(tile.properties, 'cost') === undefined ? layer.names[0] : tile.className
    const paint = blocking === 'whole' ? WALL_PAINT : (palette.givenPaint(marks) ?? palette.costPaint(marks, name))
    const shapes = blocking === 'shapes' ? shapesInCell(tile, gid, projection) : []
    const drawn = shapes.map((shape) => shifted(shape, layer.offset))
    if (drawn.length > 0) brushes.set(gid, { paint, stamp: stampOf(grid, drawn) })
    else if (paint !== undefined) brushes.set(gid, { paint })
  }
  if (brushes.size === 0) return
  for (const [chunk, { x, y, width }] of layer.chunks.entries()) {
    for (let at = 0; at < gids[chunk].length; at++) {
      const brush = brushes.get(gids[chunk][at])
      if (brush === undefined) continue
      const own = projection.centerOf(x + (at % width), y + Math.floor(at / width))
      const center = { x: own.x + layer.offset.x, y: own.y + layer.offset.y }
      if (brush.paint !== undefined) grid.paint(grid.indexAt(grid.toLattice(center)), brush.paint)
      brush.stamp?.(own)
    }
  }
}

/** An object's own `cost` is more likely a price than a terrain, so only its layer's counts. */
function paintObjects({ grid, palette, walls }: LayerPainter, { layer, objects }: LayerContents): void {
  for (const { marks, outline, shapes, missingTemplate } of objects) {
    const blocking = walls.blocking.get(marks)
    const paint =
      blocking === 'whole' ? WALL_PAINT : (palette.givenPaint(marks) ?? palette.costPaint(layer, layer.names[0]))
    if (paint !== undefined && missingTemplate !== undefined) throw missingTemplate
    if (paint !== undefined) paintOutline(grid, outline, paint)
    if (blocking === 'shapes') for (const shape of shapes) paintOutline(grid, shape, WALL_PAINT)
  }
}

/** In cells: an offset below this is only rounding. */
const ALIGNED = 1e-6

function offsetNotes({ grid, walls }: LayerPainter, contents: readonly LayerContents[]): string[] {
  const { lattice, layout } = grid
  return contents.flatMap(({ layer: { offset, names }, tiles }) => {
    const moved = grid.toLattice({ x: layout.firstCenter.x + offset.x, y: layout.firstCenter.y + offset.y })
    const center = lattice.centerOf(lattice.cellAt(moved))
    if (Math.hypot(moved.x - center.x, moved.y - center.y) < ALIGNED) return []
    if (![...tiles.values()].some(({ marks }) => walls.blocking.get(marks) === 'whole')) return []
    return `The layer ${describe(names[0])} is offset by part of a tile, so its walls went to the nearest cells.`
  })
}
