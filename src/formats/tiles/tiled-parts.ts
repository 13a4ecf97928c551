/** What Tiled's maps, tilesets and templates have in common. */
import { WayfolkError } from '../../base/errors.js'
import type { Input } from '../input.js'
import { parseJson } from '../parse-json.js'
import { Fields } from './fields.js'
import type { Properties } from './marks.js'
import { parseTiledXml } from './tiled-xml.js'

/** Reads a tileset or template in either form. If the file is not there, the error is given and not thrown. */
export async function openPart(from: Input, path: string, kind: string): Promise<Fields | WayfolkError> {
  let input: Input
  try {
    input = await from.sibling(path)
  } catch (error) {
    if (error instanceof WayfolkError && error.code === 'cannot-read') return error
    throw error
  }
  const isXml = input.headText.trimStart().startsWith('<')
  const part = new Fields(isXml ? await parseTiledXml(input) : await parseJson(input), input, `The ${kind}`)
  if (part.has('type') && part.text('type') !== kind) throw part.wrong('type', `"${kind}"`)
  return part
}

/** Later ones override earlier ones. */
export function mergeProperties(...all: Properties[]): Properties {
  return new Map(all.flatMap((properties) => [...properties]))
}

/** Tiled 1.9 saves as `class` what other versions save as `type`. */
export function classOf(owner: Fields): string {
  return owner.text('class') || owner.text('type')
}
