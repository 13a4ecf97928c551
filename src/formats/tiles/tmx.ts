import type { Format } from '../format.js'
import { TILE_OPTIONS } from './options.js'
import { readTiledJson } from './tiled-json.js'
import { parseTiledXml } from './tiled-xml.js'

const COMMENT = /<!--[\s\S]*?(-->|$)/g
const FIRST_ELEMENT = /<([a-z][\w:.-]*)/i

/** Tiled's XML maps. Its tilesets and templates are recognized too, to say what they are. */
export const tmx: Format = {
  description: 'Tiled maps',
  recognizes({ headText }) {
    if (!headText.trimStart().startsWith('<')) return false
    const root = FIRST_ELEMENT.exec(headText.replace(COMMENT, ''))?.[1]
    return root === 'map' || root === 'tileset' || root === 'template'
  },
  async read(input, options, reader) {
    reader.claim(TILE_OPTIONS)
    return readTiledJson(await parseTiledXml(input), input, options, reader)
  },
}
