// JSON may hold its telling keys anywhere, so it is parsed once and then told apart by its content.
import { isRecord } from '../base/check.js'
import { listChoices } from '../base/describe.js'
import type { Format } from './format.js'
import { isGeoJson } from './geojson/features.js'
import { JsonFile } from './json-file.js'
import { findMatrixPath, readJsonMatrix } from './matrix/json-matrix.js'
import { parseJsonText, textOf } from './parse-json.js'
import { PICTURE_OPTIONS } from './pictures/options.js'
import { readRosFields } from './ros/ros-map.js'
import { TILE_OPTIONS } from './tiles/options.js'

/** Both also take what is nearly JSON, so that a comment or a bare key is refused as such, and not as a text map. */
const OBJECT_OPENING = /^\s*\{\s*(["'}/]|\w+\s*:)|\n[ \t]*\{\s*"[^"]*"\s*:/
const LIST_OPENING =
  /^(\s*(\/\/|```)[^\r\n]*[\r\n])*\s*\[[\s[]*(["'{]|-?\d[\d.e+-]*\s*[,\]]|true|false|null|NaN|-?Infinity|\][\s\]]*$)/

export const json: Format = {
  description: 'JSON (wayfolk, GeoJSON, Tiled, LDtk, a matrix)',
  recognizes: ({ isText, headText }) => isText && (OBJECT_OPENING.test(headText) || LIST_OPENING.test(headText)),

  async read(input, options, reader) {
    const text = await textOf(input)
    const value = parseJsonText(text, input)
    const file = new JsonFile(input, text)
    if (isGeoJson(value)) {
      reader.claim(['walls', 'lonLat'])
      const { readGeoJson } = await import('./geojson/read-geojson.js')
      return readGeoJson(value, file, options, reader.options)
    }
    if (isRecord(value)) {
      if (value.type === 'Topology') throw input.error('unknown-format', 'This is TopoJSON. Convert it to GeoJSON.')
      if (isWorldFile(value)) {
        reader.claim([...PICTURE_OPTIONS, ...TILE_OPTIONS, 'page', 'lonLat', 'unknownGray'])
        const { readWorldFile } = await import('./world-file/read-world-file.js')
        return readWorldFile(value, file, options, reader)
      }
      const [tiled, ldtk] = await Promise.all([import('./tiles/tiled-json.js'), import('./tiles/ldtk.js')])
      if (tiled.isTiledJson(value) || ldtk.isLdtk(value)) reader.claim(TILE_OPTIONS)
      if (tiled.isTiledJson(value)) return tiled.readTiledJson(value, input, options, reader)
      if (ldtk.isLdtk(value)) return ldtk.readLdtk(value, input, options, reader)
      if ('image' in value && 'resolution' in value) return readRosFields(value, input, options, reader)
      if ('nodes' in value) {
        throw input.error('unknown-format', 'This is no map. If it is a graph, read it with readGraph or loadGraph.')
      }
    }
    const path = findMatrixPath(value, file)
    if (path !== undefined) return readJsonMatrix(value, path, file, options)
    throw input.error(
      'unknown-format',
      `The JSON holds no map (its keys: ${listChoices(Object.keys(value as object)) || 'none'}). Give a wayfolk world, GeoJSON, a Tiled map, an LDtk project or a list of rows.`,
    )
  },
}

/** A file written by hand may leave out its "format". */
function isWorldFile({ format, rows, floors, file, cells, layers, rings }: Record<string, unknown>): boolean {
  const isRows = (list: unknown): boolean => Array.isArray(list) && typeof list[0] === 'string'
  if (typeof format === 'string' && /^wayfolk(?!-graph)/.test(format)) return true
  const isPacked = isRecord(cells) && 'deflated' in cells
  const isVoxels = Array.isArray(layers) && isRows(layers[0])
  return isRows(rows) || [floors, rings].some(Array.isArray) || typeof file === 'string' || isPacked || isVoxels
}
