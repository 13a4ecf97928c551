import { WayfolkError } from '../../base/errors.js'
import { getOrAdd } from '../../base/maps.js'
import { Fields } from './fields.js'
import { type Marks, withoutBlanks } from './marks.js'
import type { PixelOutline } from './paint-outline.js'
import { tileObjectOutlines } from './tile-picture.js'
import { isDraft, type TiledLayer } from './tiled-layers.js'
import { classOf, mergeProperties, openPart } from './tiled-parts.js'
import type { TileProjection } from './tiled-projection.js'
import { outlineOf, shifted } from './tiled-shapes.js'
import { Tilesets } from './tilesets.js'

export interface MapObject {
  name: string
  marks: Marks
  outline: PixelOutline
  /** The collision shapes of its tile. */
  shapes: PixelOutline[]
  /** Why its template, and so its shape, is unknown. */
  missingTemplate?: WayfolkError
}

interface Template {
  object: Fields
  tilesets: Tilesets
}

const SHAPE_FIELDS = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text']
/** Tiled takes these from the template if an instance has them empty or 0. */
const INHERITED_IF_BLANK = ['name', 'width', 'height', 'gid']

/** Reads the objects of a map, and each template once. */
export class ObjectReader {
  private readonly templates = new Map<string, Promise<Template | WayfolkError>>()

  constructor(
    private readonly tilesets: Tilesets,
    private readonly projection: TileProjection,
  ) {}

  async read(own: Fields, layer: TiledLayer): Promise<MapObject> {
    const path = own.text('template')
    const opened = own.has('template') ? await getOrAdd(this.templates, path, () => this.open(own, path)) : undefined
    const [template, missingTemplate] = opened instanceof WayfolkError ? [undefined, opened] : [opened, undefined]
    const object = template === undefined ? own : overTemplate(own, template.object)
    const gid = object.whole('gid', -Infinity, 0)
    // A template numbers its tile by a tileset of its own.
    const tilesets = template === undefined || own.whole('gid', -Infinity, 0) !== 0 ? this.tilesets : template.tilesets
    const tile = gid === 0 ? undefined : tilesets.tileOf(gid)
    const { outline, shapes } =
      tile === undefined
        ? { outline: outlineOf(object, this.projection.toPixel), shapes: [] }
        : tileObjectOutlines(object, tile, gid, this.projection)
    const { classes } = tilesets
    // A tile's properties hold the defaults of its class already.
    const defaults = classes.defaultsOf(classOf(object) === tile?.className ? '' : classOf(object))
    const inherited = [defaults, tile?.properties, template && classes.propertiesOf(template.object)]
    const marks: Marks = {
      layers: layer.names,
      properties: mergeProperties(layer.properties, ...inherited.map((it) => new Map(it)), classes.propertiesOf(own)),
      objects: withoutBlanks([object.text('name'), classOf(object) || (tile?.className ?? '')]),
      values: tile?.values ?? [],
      hasShapes: shapes.length > 0,
      isHidden: isDraft(layer, object.flag('visible', true)),
      missing: missingTemplate ?? tile?.missing,
    }
    return {
      name: object.text('name'),
      marks,
      outline: shifted(outline, layer.offset),
      shapes: shapes.map((shape) => shifted(shape, layer.offset)),
      missingTemplate,
    }
  }

  private async open(object: Fields, path: string): Promise<Template | WayfolkError> {
    const file = await openPart(object.input, path, 'template')
    if (file instanceof WayfolkError) return file
    const entries = file.has('tileset') ? [file.child('tileset')] : []
    return {
      object: file.child('object'),
      tilesets: await Tilesets.read(entries, file, this.projection, this.tilesets.classes),
    }
  }
}

/** An instance with all that it leaves to its template. A shape of its own replaces the template's, of whatever kind. */
function overTemplate(own: Fields, template: Fields): Fields {
  const values: Record<string, unknown> = {
    ...template.values,
    ...own.values,
    class: classOf(own) || classOf(template),
  }
  const shaped = SHAPE_FIELDS.some((key) => own.values[key]) ? own : template
  for (const key of SHAPE_FIELDS) values[key] = shaped.values[key]
  for (const key of INHERITED_IF_BLANK) {
    if (own.text(key) === '' || (key !== 'name' && own.number(key) === 0)) values[key] = template.values[key]
  }
  return new Fields(values, own.input, own.owner)
}
