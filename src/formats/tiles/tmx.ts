import type { Format } from '../format.js'
import { rootNameOf } from '../xml.js'
import { TILE_OPTIONS } from './options.js'
import { readTiledJson } from './tiled-json.js'
import { parseTiledXml } from './tiled-xml.js'

/** Tiled's XML maps. Its tilesets and templates are recognized too, to say what they are. */
export const tmx: Format = {
  description: 'Tiled maps',
  recognizes: (input) => ['map', 'tileset', 'template'].includes(rootNameOf(input) ?? ''),
  async read(input, options, reader) {
    reader.claim(TILE_OPTIONS)
    return readTiledJson(await parseTiledXml(input), input, options, reader)
  },
}
