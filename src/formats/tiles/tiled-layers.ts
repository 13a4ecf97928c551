import { describe } from '../../base/describe.js'
import { MAX_FILE_BYTES } from '../../base/limits.js'
import type { Point } from '../../geometry/point.js'
import { boundsOf, type TileArea } from './area.js'
import { blockingStatedBy, mentionsWalls } from './conventions.js'
import type { Fields } from './fields.js'
import { type Properties, withoutBlanks } from './marks.js'
import { BYTES_PER_TILE } from './tile-data.js'
import type { TiledClasses } from './tiled-classes.js'
import { mergeProperties } from './tiled-parts.js'

/** A block of tiles, still encoded. A layer of a finite map is one. */
interface Chunk extends TileArea {
  data: unknown
}

/** A layer of tiles or objects, with all that it takes from the groups that hold it. */
export interface TiledLayer {
  fields: Fields
  /** As in `Marks.layers`. */
  names: string[]
  properties: Properties
  offset: Point
  isHidden: boolean
  chunks: Chunk[]
}

/** The layers from the bottom up, taken out of their groups. */
export function layersOf(map: Fields, classes: TiledClasses): { layers: TiledLayer[]; notes: string[] } {
  const notes: string[] = []
  const layers: TiledLayer[] = []
  const isInfinite = map.flag('infinite', false)
  const visit = (holder: Fields, group: Omit<TiledLayer, 'fields' | 'chunks'>, path: readonly string[]): void => {
    for (const fields of holder.children('layers', 'layer')) {
      const [name, type] = [fields.text('name'), fields.text('type')]
      const layer = {
        names: [name, ...withoutBlanks([[...path, name].join('/'), fields.text('class'), ...group.names])],
        properties: mergeProperties(group.properties, classes.withDefaults(fields)),
        offset: { x: group.offset.x + fields.number('offsetx', 0), y: group.offset.y + fields.number('offsety', 0) },
        isHidden: group.isHidden || !fields.flag('visible', true),
      }
      if (type === 'group') visit(fields, layer, [...path, name])
      else if (type === 'objectgroup') layers.push({ ...layer, fields, chunks: [] })
      else if (type === 'imagelayer') {
        if (layer.names.some(mentionsWalls) || blockingStatedBy(layer.properties)?.blocks)
          notes.push(
            `The image layer ${describe(name)} is marked as walls, but pictures in a map are not read. Draw them as tiles or objects.`,
          )
      } else layers.push({ ...layer, fields, chunks: chunksOf(fields, map, isInfinite) })
    }
  }
  visit(map, { names: [], properties: new Map(), offset: { x: 0, y: 0 }, isHidden: false }, [])
  const tiles = layers.flatMap(({ chunks }) => chunks).reduce((sum, { width, height }) => sum + width * height, 0)
  if (tiles * BYTES_PER_TILE <= MAX_FILE_BYTES) return { layers, notes }
  throw map.input.error(
    'too-large',
    `Its layers hold ${tiles} tiles, past the limit of ${MAX_FILE_BYTES / (1 << 20)} MB. Crop the map or merge layers.`,
  )
}

/** Whether a thing is hidden as a draft is. Layers of walls are often hidden too, so that they do not cover the art. */
export function isDraft({ isHidden, names, properties }: TiledLayer, isVisibleItself = true): boolean {
  return (isHidden || !isVisibleItself) && !names.some(mentionsWalls) && blockingStatedBy(properties) === undefined
}

function chunksOf(layer: Fields, map: Fields, isInfinite: boolean): Chunk[] {
  const chunkOf = (holder: Fields, width?: number, height?: number): Chunk => ({
    x: holder.whole('x', -Infinity, 0),
    y: holder.whole('y', -Infinity, 0),
    width: holder.whole('width', 1, width),
    height: holder.whole('height', 1, height),
    data: holder.values.data,
  })
  if (layer.has('chunks')) return layer.children('chunks', 'chunk').map((chunk) => chunkOf(chunk))
  const { data = '' } = layer.values
  const isEmpty = typeof data === 'string' ? data.trim() === '' : Array.isArray(data) && data.length === 0
  return isInfinite && isEmpty ? [] : [chunkOf(layer, map.whole('width', 0), map.whole('height', 0))]
}

/** The tiles that the map spans. An infinite one spans its chunks. */
export function areaOf(map: Fields, layers: readonly TiledLayer[]): TileArea {
  const chunks = map.flag('infinite', false) ? layers.flatMap((layer) => layer.chunks) : []
  if (chunks.length === 0) return { x: 0, y: 0, width: map.whole('width', 1), height: map.whole('height', 1) }
  return boundsOf(chunks)
}
