/** Turns a Tiled map into a world: reads its layers, chooses what blocks, and paints the layers from the bottom up. */
import { describe, listChoices } from '../../base/describe.js'
import { hypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import type { World, WorldOptions } from '../../world/world.js'
import type { Reader } from '../format.js'
import type { TileArea } from './area.js'
import { hasGridEngineMark } from './conventions.js'
import type { Fields } from './fields.js'
import { GridEngineTiles, upperLayersOf, withoutGridEngineMarks } from './grid-engine.js'
import { isSameName, layerMarks, type Marks } from './marks.js'
import { paintOutline } from './paint-outline.js'
import { costStatedBy, GROUND_PAINT, TerrainPalette, WALL_PAINT } from './palette.js'
import { stampOf } from './stamp.js'
import type { TilesetTile } from './tile.js'
import { readTileData } from './tile-data.js'
import { TileGrid } from './tile-grid.js'
import type { MapTile } from './tile-layout.js'
import { flipsOf, footprintOf, pictureInCell, shapesInCell, TILE_ID_BITS, type TileFootprint } from './tile-picture.js'
import { TiledClasses } from './tiled-classes.js'
import { areaOf, isDraft, layersOf, type TiledLayer } from './tiled-layers.js'
import { type MapObject, ObjectReader } from './tiled-objects.js'
import { mergeProperties } from './tiled-parts.js'
import { projectionOf, type TileProjection } from './tiled-projection.js'
import { anchorOf, shifted } from './tiled-shapes.js'
import { Tilesets } from './tilesets.js'
import { chooseWalls, mapTileOf, placesAmong, type TileWalls, tileLayoutOf } from './walls.js'

interface TileKind {
  tile: TilesetTile
  marks: Marks
}

/** Paints for one tile, given the center of its cell. */
type TileBrush = (center: Point) => void

/** What a layer holds. */
interface LayerContents {
  layer: TiledLayer
  /** For each chunk. */
  gids: Uint32Array[]
  /** By global id, flip bits included. */
  tiles: Map<number, TileKind>
  objects: MapObject[]
}

interface LayerPainter {
  grid: TileGrid
  projection: TileProjection
  palette: TerrainPalette
  walls: TileWalls
}

/** Real maps use a few thousand. Random bytes would give millions, each with its own record. */
const MOST_KINDS_OF_TILE = 1 << 18

export async function readTiledMap(map: Fields, options: WorldOptions, reader: Reader): Promise<World> {
  const choices = reader.options
  const projection = projectionOf(map)
  const classes = await TiledClasses.of(map.input)
  const { layers, notes: layerNotes } = layersOf(map, classes)
  const area = areaOf(map, layers)
  const grid = new TileGrid(projection.layoutOf(area), map.input)
  const tilesets = await Tilesets.read(map.children('tilesets', 'tileset'), map, projection, classes)
  const objectReader = new ObjectReader(tilesets, projection)
  const contents: LayerContents[] = []
  for (const layer of layers) contents.push(await readContents(layer, tilesets, objectReader))
  const isByConvention = choices.walls === undefined
  const upperLayers = new Set(isByConvention ? upperLayersOf(layers) : [])
  const lower = contents.filter(({ layer }) => !upperLayers.has(layer))
  const upperNotes = leaveOutUpperMarks(contents.filter(({ layer }) => upperLayers.has(layer)))

  const marks = contents.flatMap(marksIn)
  const walls = chooseWalls(marks, choices.walls, map.input)
  const painter = { grid, projection, walls, palette: new TerrainPalette(options.legend, map.input) }
  if (projection.orientation === 'staggered') wallOffCorners(painter, area)
  for (const each of contents) {
    paintTiles(painter, each)
    paintObjects(painter, each)
  }

  const followsGridEngine = walls.choices.some((choice) => isSameName(choice, 'property:ge_collide'))
  const engineTiles = followsGridEngine ? gridEngineTilesOf(painter, lower) : undefined
  if (isByConvention) engineTiles?.blockEmptyCells(painter.palette)

  const named = placesAmong(
    contents.flatMap(({ objects }) => objects),
    walls,
    reader,
  )
  const places = named.map(({ name, outline }) => ({ name, position: anchorOf(outline) }))
  const world = grid.toWorld(painter.palette.legend, places, options)
  for (const note of [
    walls.notes,
    classes.notes,
    layerNotes,
    upperNotes,
    [...painter.palette.notes],
    offsetNotes(painter, contents),
  ].flat())
    world.notes.push(note)
  engineTiles?.shutSides(world)
  if (projection.orientation === 'staggered') {
    world.notes.push('The staggered tiles became a turned grid: points are as in Tiled, but columns and rows are not.')
  }
  world.state.wallRule = walls.rule
  choices.onTiles?.(tileLayoutOf(marks, walls, (visit) => showTiles(painter, contents, tilesets, visit)))
  return world
}

function showTiles(
  { projection, walls }: LayerPainter,
  contents: readonly LayerContents[],
  tilesets: Tilesets,
  visit: (tile: MapTile, box: TileArea, center: Point) => void,
): void {
  for (const each of contents) {
    const { offset, isHidden } = each.layer
    forEachTile(projection, each, ({ tile, marks }, gid) => {
      const art = isHidden ? undefined : tilesets.artOf(gid)
      const shown = { ...mapTileOf(marks, marks.values[0], walls), art, flips: flipsOf(gid, projection) }
      const box = pictureInCell(tile, gid, projection)
      return [
        ({ x, y }) =>
          visit(
            shown,
            { ...box, x: x + offset.x + box.x, y: y + offset.y + box.y },
            { x: x + offset.x, y: y + offset.y },
          ),
      ]
    })
  }
}

async function readContents(layer: TiledLayer, tilesets: Tilesets, objectReader: ObjectReader): Promise<LayerContents> {
  const contents: LayerContents = { layer, gids: [], tiles: new Map(), objects: [] }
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
    // grid-engine pays no heed to whether a layer is hidden.
    const isHidden = isDraft(layer) && !hasGridEngineMark(properties)
    const marks = { ...layerMarks(layer.names, properties), values, missing, isHidden, hasShapes: shapes.length > 0 }
    contents.tiles.set(gid, { tile, marks })
  }
  for (const object of layer.fields.children('objects', 'object')) {
    contents.objects.push(await objectReader.read(object, layer))
  }
  return contents
}

/** Gives a note if any of grid-engine's upper layers had marks. */
function leaveOutUpperMarks(upper: readonly LayerContents[]): string[] {
  const marked = upper.filter(({ tiles }) =>
    [...tiles.values()].some(({ marks }) => hasGridEngineMark(marks.properties)),
  )
  for (const { tiles } of upper) {
    for (const { marks } of tiles.values()) marks.properties = withoutGridEngineMarks(marks.properties)
  }
  if (marked.length === 0) return []
  const names = listChoices(marked.map(({ layer }) => layer.names[0]))
  return [`The lowest character layer was read, so grid-engine's marks in ${names} were left out.`]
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

function paintTiles(painter: LayerPainter, contents: LayerContents): void {
  const { grid, projection, palette, walls } = painter
  const { layer } = contents
  forEachTile(projection, contents, ({ tile, marks }, gid) => {
    const blocking = walls.blocking.get(marks)
    const name = costStatedBy(tile.properties) === undefined ? layer.names[0] : tile.className
    const paint = blocking === 'whole' ? WALL_PAINT : (palette.givenPaint(marks) ?? palette.costPaint(marks, name))
    const brushes =
      paint === undefined ? [] : footprintBrushes(grid, footprintOf(tile, gid, projection), layer.offset, paint)
    if (blocking !== 'shapes') return brushes
    const shapes = shapesInCell(tile, gid, projection).map((shape) => shifted(shape, layer.offset))
    return [...brushes, stampOf(grid, shapes, WALL_PAINT, paintOutline)]
  })
}

function footprintBrushes(grid: TileGrid, { foot, outline }: TileFootprint, offset: Point, paint: number): TileBrush[] {
  const paintFoot: TileBrush = ({ x, y }) =>
    grid.paint(grid.indexAt(grid.toLattice({ x: x + foot.x + offset.x, y: y + foot.y + offset.y })), paint)
  if (outline === undefined) return [paintFoot]
  return [
    paintFoot,
    stampOf(grid, [shifted(outline, offset)], paint, (on, { points }, it) => on.paintInside(points, it)),
  ]
}

/** Asks once for the brushes of each kind of tile in a layer, and uses them wherever that kind lies. */
function forEachTile(
  projection: TileProjection,
  { layer, gids, tiles }: LayerContents,
  brushesFor: (kind: TileKind, gid: number) => TileBrush[],
): void {
  const brushes = new Map([...tiles].map(([gid, kind]) => [gid, brushesFor(kind, gid)]))
  if ([...brushes.values()].every(({ length }) => length === 0)) return
  for (const [chunk, { x, y, width }] of layer.chunks.entries()) {
    for (let at = 0; at < gids[chunk].length; at++) {
      const own = brushes.get(gids[chunk][at])
      if (own === undefined) continue
      for (const brush of own) brush(projection.centerOf(x + (at % width), y + Math.floor(at / width)))
    }
  }
}

function gridEngineTilesOf({ grid, projection }: LayerPainter, contents: readonly LayerContents[]): GridEngineTiles {
  const tiles = new GridEngineTiles(grid, projection.orientation)
  for (const each of contents) {
    const { offset } = each.layer
    forEachTile(projection, each, ({ marks }) => {
      const lay = tiles.brushFor(marks.properties)
      return [({ x, y }) => lay(grid.indexAt(grid.toLattice({ x: x + offset.x, y: y + offset.y })))]
    })
  }
  return tiles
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
    if (hypot(moved.x - center.x, moved.y - center.y) < ALIGNED) return []
    if (![...tiles.values()].some(({ marks }) => walls.blocking.get(marks) === 'whole')) return []
    return `The layer ${describe(names[0])} is offset by part of a tile, so its walls went to the nearest cells.`
  })
}
