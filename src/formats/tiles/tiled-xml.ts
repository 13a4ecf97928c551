/** Brings Tiled's XML files into the shape of its JSON files, so that one reader serves both. */
import type { XmlElement } from '@rgrove/parse-xml'
import { MAX_NESTING } from '../../base/limits.js'
import type { Input } from '../input.js'
import { decodeText, withoutDosEnd } from '../text.js'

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
  const { parseXml, XmlError } = await import('@rgrove/parse-xml')
  const text = withoutDosEnd(decodeText(await input.bytes())).trim()
  let root: XmlElement
  try {
    root = parseXml(text).root as XmlElement
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(input)
    if (!(error instanceof XmlError)) throw error
    const fault = error.message.split(/ \(line \d|\n/)[0]
    throw input.error(
      'broken-file',
      `The XML is broken: ${fault}. Correct it, or save it again from Tiled.`,
      error.line,
    )
  }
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
    else if (name === 'image') Object.assign(json, { imagewidth: attributes.width, imageheight: attributes.height })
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

function elementsIn(element: XmlElement): XmlElement[] {
  return element.children.filter((node): node is XmlElement => node.type === 'element')
}

function tooDeep(input: Input): Error {
  return input.error('too-large', `It is nested past the limit of ${MAX_NESTING} levels. Flatten its groups.`)
}
