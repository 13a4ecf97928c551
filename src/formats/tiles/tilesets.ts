import { isRecord } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import { Fields } from './fields.js'
import { withoutBlanks } from './marks.js'
import type { PixelOutline } from './paint-outline.js'
import type { TilesetTile } from './tile.js'
import type { MapTile } from './tile-layout.js'
import { TILE_ID_BITS } from './tile-picture.js'
import type { TiledClasses } from './tiled-classes.js'
import { classOf, mergeProperties, openPart } from './tiled-parts.js'
import { isometric, type TileProjection } from './tiled-projection.js'
import { outlineOf, shifted } from './tiled-shapes.js'

interface Tileset {
  firstGid: number
  fields: Fields
  tiles: Map<number, Fields>
  wangColors: Map<number, string[]>
  missing?: WayfolkError
}

/** The tilesets of a map or a template. */
export class Tilesets {
  private constructor(
    /** Highest `firstGid` first. */
    private readonly tilesets: readonly Tileset[],
    private readonly owner: Fields,
    private readonly projection: TileProjection,
    readonly classes: TiledClasses,
  ) {}

  static async read(
    entries: readonly Fields[],
    owner: Fields,
    projection: TileProjection,
    classes: TiledClasses,
  ): Promise<Tilesets> {
    const tilesets: Tileset[] = []
    for (const entry of entries) {
      const opened = entry.has('source') ? await openPart(entry.input, entry.text('source'), 'tileset') : entry
      const [fields, missing] = opened instanceof WayfolkError ? [entry, opened] : [opened, undefined]
      const tiles = tilesOf(fields)
      const firstGid = entry.whole('firstgid', 1, 1)
      tilesets.push({ firstGid, fields, tiles, wangColors: wangColorsOf(fields, tiles), missing })
    }
    tilesets.sort((a, b) => b.firstGid - a.firstGid)
    return new Tilesets(tilesets, owner, projection, classes)
  }

  /** Where a tile's picture is: in a file of its own, or on its tileset's sheet. */
  artOf(gid: number): MapTile['art'] {
    const { fields, id, tile } = this.find(gid)
    const { width, height } = this.tileOf(gid)
    if (tile.has('image'))
      return { image: tile.text('image'), x: tile.number('x', 0), y: tile.number('y', 0), width, height }
    if (!fields.has('image')) return undefined
    const [margin, spacing] = [fields.number('margin', 0), fields.number('spacing', 0)]
    const fitting = Math.floor((fields.number('imagewidth', 0) - margin + spacing) / (width + spacing))
    const columns = fields.number('columns', 0) || fitting
    if (columns < 1) return undefined
    const [x, y] = [(id % columns) * (width + spacing), Math.floor(id / columns) * (height + spacing)]
    return { image: fields.text('image'), x: margin + x, y: margin + y, width, height }
  }

  /** A tile that no tileset holds has only its number. */
  tileOf(gid: number): TilesetTile {
    const { number, tileset, fields, id, tile } = this.find(gid)
    const sizeOf = (side: string, fallback: number): number =>
      tile.whole(side, 0, 0) || tile.whole(`image${side}`, 0, 0) || fields.whole(`tile${side}`, 0, 0) || fallback
    const height = sizeOf('height', this.projection.tileHeight)
    const { classes } = this
    const oldProperties = classes.propertiesOf(fields.child('tileproperties'), String(id))
    return {
      className: classOf(tile),
      values: withoutBlanks([String(number), classOf(tile), ...(tileset?.wangColors.get(id) ?? [])]),
      properties: mergeProperties(
        classes.withDefaults(fields),
        classes.defaultsOf(classOf(tile)),
        oldProperties,
        classes.propertiesOf(tile),
      ),
      shapes: shapesOf(tile, fields.child('grid'), height),
      width: sizeOf('width', this.projection.tileWidth),
      height,
      offset: { x: fields.child('tileoffset').number('x', 0), y: fields.child('tileoffset').number('y', 0) },
      fitsGrid: fields.text('tilerendersize') === 'grid',
      keepsAspect: fields.text('fillmode') === 'preserve-aspect-fit',
      alignment: fields.text('objectalignment').replace('unspecified', ''),
      missing: tileset?.missing,
    }
  }

  private find(gid: number): { number: number; tileset?: Tileset; fields: Fields; id: number; tile: Fields } {
    const number = gid & TILE_ID_BITS
    const tileset = this.tilesets.find(({ firstGid }) => firstGid <= number)
    const blank = new Fields({}, this.owner.input, 'A tile')
    const id = number - (tileset?.firstGid ?? 0)
    return { number, tileset, fields: tileset?.fields ?? blank, id, tile: tileset?.tiles.get(id) ?? blank }
  }
}

/** Before Tiled 1.2, JSON held the tiles as one object, by id. */
function tilesOf(tileset: Fields): Map<number, Fields> {
  const { tiles } = tileset.values
  if (!isRecord(tiles)) return new Map(tileset.children('tiles', 'tile').map((tile) => [tile.whole('id', 0), tile]))
  return new Map(Object.keys(tiles).map((id) => [Number(id), tileset.child('tiles').child(id)]))
}

/** In a tileset with an isometric grid, shapes are saved along the axes of a diamond at the picture's foot. */
function shapesOf(tile: Fields, grid: Fields, height: number): PixelOutline[] {
  const objects = tile.child('objectgroup').children('objects', 'collision shape')
  const solid = objects.filter((object) => !object.flag('point', false))
  if (grid.text('orientation') !== 'isometric') return solid.map((object) => outlineOf(object, (point) => point))
  const { toPixel, tileHeight } = isometric(grid.whole('width', 1), grid.whole('height', 1), 1)
  return solid.map((object) => shifted(outlineOf(object, toPixel), { x: 0, y: height - tileHeight }))
}

/** The colors that terrain brushes paint with: Wang sets, or the terrains that they replaced in Tiled 1.5. */
function wangColorsOf(tileset: Fields, tiles: ReadonlyMap<number, Fields>): Map<number, string[]> {
  const colors = new Map<number, string[]>()
  const add = (id: number, parts: unknown, names: readonly string[]): void => {
    const indexes: unknown[] = Array.isArray(parts) ? parts : typeof parts === 'string' ? parts.split(',') : []
    const all = indexes
      .slice(0, 8)
      .map((index) => (typeof index === 'object' || index === '' ? '' : names[Number(index)]))
    const painted = all.filter((name) => name)
    const main = painted.filter((name) => 2 * painted.filter((other) => other === name).length >= painted.length)
    colors.set(id, withoutBlanks([...(colors.get(id) ?? []), ...main]))
  }
  const namesIn = (owner: Fields, key: string): string[] => owner.children(key, 'color').map((it) => it.text('name'))
  const terrains = namesIn(tileset, 'terrains')
  for (const [id, tile] of tiles) add(id, tile.values.terrain, terrains)
  for (const set of tileset.children('wangsets', 'Wang set')) {
    const names = ['', ...namesIn(set, 'colors')]
    for (const tile of set.children('wangtiles', 'Wang tile')) add(tile.whole('tileid', 0), tile.values.wangid, names)
  }
  return colors
}
