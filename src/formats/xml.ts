import type { XmlElement } from '@rgrove/parse-xml'
import { MAX_NESTING } from '../base/limits.js'
import type { Input } from './input.js'
import { decodeText, withoutDosEnd } from './text.js'

const COMMENT = /<!--.*?(?:-->|$)/gs
const CDATA_OR_COMMENT = /<!\[CDATA\[.*?(?:\]\]>|$)|<!--(?:(.*?)-->|.*)/gs
const FIRST_TAG = /<([^\s!?<>/]+)/
const ENTITY = /<!ENTITY\s+(?:%\s+)?([^\s<]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)/g
const REFERENCE = /&([^\s&;]+);/g
/** Editors use entities as short names for styles. These limits stop those that contain themselves, or multiply. */
const MOST_ENTITY_LEVELS = 8
const MOST_ENTITY_CHARACTERS = 1 << 25

/** The name of the first element, if the file is XML and its head holds one. */
export function rootNameOf({ headText }: Input): string | undefined {
  return headText.trimStart().startsWith('<')
    ? FIRST_TAG.exec(headText.replace(COMMENT, '').replace(ENTITY, ''))?.[1]
    : undefined
}

/** Gives the root element. */
export async function parseXmlFile(input: Input): Promise<XmlElement> {
  const { parseXml, XmlError } = await import('@rgrove/parse-xml')
  const text = withEntitiesExpanded(input, withoutComments(withoutDosEnd(decodeText(await input.bytes())).trim()))
  try {
    return parseXml(text).root as XmlElement
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(input)
    if (!(error instanceof XmlError)) throw error
    if (!text.endsWith('>')) {
      throw input.error('truncated-file', 'The XML is truncated: it stops before its end. Copy or save it again.')
    }
    const fault = error.message.split(/ \(line \d|\n/)[0]
    throw input.error(
      'broken-file',
      `The XML is broken: ${fault}. Correct it, or save it again from its editor.`,
      error.line,
    )
  }
}

export function tooDeep(input: Input): Error {
  return input.error('too-large', `It is nested past the limit of ${MAX_NESTING} levels. Flatten its groups.`)
}

export function elementsIn(element: XmlElement): XmlElement[] {
  return element.children.filter((node): node is XmlElement => node.type === 'element')
}

/** People rule them off with dashes, which XML forbids. Their line breaks stay, for the line numbers of errors. */
function withoutComments(text: string): string {
  return text.replace(CDATA_OR_COMMENT, (whole, comment?: string) =>
    comment ? `<!--${comment.replace(/[^\r\n]+/g, '')}-->` : whole,
  )
}

/** The parser skips a document type, where Illustrator declares entities. */
function withEntitiesExpanded(input: Input, text: string): string {
  const entities = new Map(Array.from(text.matchAll(ENTITY), ([, name, double, single]) => [name, double ?? single]))
  let added = 0
  const expand = (part: string, level: number): string =>
    part.replace(REFERENCE, (reference, name: string) => {
      if (!entities.has(name)) return reference
      const value = entities.get(name)
      if (value === undefined) {
        throw input.error('unsupported', 'It refers to an entity in another file, and nothing is fetched. Embed it.')
      }
      added += value.length + 1
      if (level < MOST_ENTITY_LEVELS && added < MOST_ENTITY_CHARACTERS) return expand(value, level + 1)
      throw input.error('too-large', 'Its entities expand too far. Save it without them.')
    })
  return entities.size === 0 ? text : expand(text, 0)
}

/** For an element's text or an attribute in double quotes. */
export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
}
