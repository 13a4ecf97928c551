/** Brings Tiled's XML files into the shape of its JSON files, so that one reader serves both. */
import type { XmlElement } from '@rgrove/parse-xml'
import { MAX_NESTING } from '../../base/limits.js'
import type { Input } from '../input.js'
import { elementsIn, parseXmlFile, tooDeep } from '../xml.js'

type Json = Record<string, unknown>

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
])

/** The JSON list that holds each kind of element. */
const LISTS = new Map([
  ['tileset', 'tilesets'],
  ['tile', 'tiles'],
  ['object', 'objects'],
  ['property', 'properties'],
  ['terrain', 'terrains'],
  ['wangset', 'wangsets'],
  ['wangcolor', 'colors'],
  ['wangtile', 'wangtiles'],
])

/** Elements that only wrap a list. */
const WRAPPERS = ['properties', 'terraintypes', 'wangsets']

/** Reads a map, a tileset or a template. Its `type` is the root element's name. */
export async function parseTiledXml(input: Input): Promise<Json> {
  const root = await parseXmlFile(input)
  return { ...convert(root, input, 1), type: root.name }
}

function convert(element: XmlElement, input: Input, depth: number): Json {
  if (depth > MAX_NESTING) throw tooDeep(input)
  const json: Json = { ...element.attributes }
  if (element.name === 'property') json.value ??= element.text
  const append = (key: string, item: Json): void => {
    const list = json[key]
    if (Array.isArray(list)) list.push(item)
    else json[key] = [item]
  }
  const members = elementsIn(element).flatMap((child) => (WRAPPERS.includes(child.name) ? elementsIn(child) : child))
  for (const child of members) {
    const { name, attributes } = child
    const layerType = element.name === 'tile' ? undefined : LAYER_TYPES.get(name)
    const list = element.name === 'template' ? undefined : LISTS.get(name)
    if (layerType !== undefined) append('layers', { ...convert(child, input, depth + 1), type: layerType })
    else if (list !== undefined) append(list, convert(child, input, depth + 1))
    else if (name === 'data') Object.assign(json, convertData(child))
    else if (name === 'image')
      Object.assign(json, { image: attributes.source, imagewidth: attributes.width, imageheight: attributes.height })
    else if (name === 'polygon' || name === 'polyline') json[name] = convertPoints(attributes.points ?? '')
    else if (name === 'ellipse' || name === 'point' || name === 'capsule') json[name] = true
    else if (name !== '__proto__') json[name] = convert(child, input, depth + 1)
  }
  return json
}

function convertData(element: XmlElement): Json {
  const { encoding, compression } = element.attributes
  const dataOf = (holder: XmlElement): unknown =>
    encoding ? holder.text : elementsIn(holder).map((tile) => tile.attributes.gid ?? 0)
  const chunks = elementsIn(element).filter(({ name }) => name === 'chunk')
  if (chunks.length === 0) return { encoding, compression, data: dataOf(element) }
  return { encoding, compression, chunks: chunks.map((chunk) => ({ ...chunk.attributes, data: dataOf(chunk) })) }
}

function convertPoints(points: string): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',')
    return { x, y }
  })
}
