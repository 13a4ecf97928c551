// A floor's artwork without what its author never saw in it: a camera's position, an editor's notes and file paths.
import { toBase64 } from '@exodus/bytes/base64.js'
import type { XmlElement, XmlText } from '@rgrove/parse-xml'
import { contentOfBytes, Input } from '../formats/input.js'
import { escaped, parseXmlFile } from '../formats/xml.js'
import { withoutMetadata } from './without-metadata.js'

const UNDRAWN_ELEMENT = /^(?:metadata|title|desc)$/
/** Editors keep their own data under a prefix, and draw.io keeps its whole document in `content`. */
const UNDRAWN_ATTRIBUTE = /^(?:content$|data-|aria-)|^(?!xml(?:ns)?:).*:(?!href$)/
const EMBEDDED_PICTURE = /^\s*(data:image\/[^,]*;base64),([\w+/=%\s]*)$/i
const DRAWN_NAMESPACE = /^http:\/\/www\.w3\.org\/(?:2000\/svg|1999\/xhtml)$/

/** What is no PNG, JPEG, WebP, GIF or SVG stays as it is. */
export async function publicPicture(bytes: Uint8Array): Promise<Uint8Array> {
  const bare = withoutMetadata(bytes)
  if (bare !== undefined) return bare
  const input = await Input.open(contentOfBytes(bytes, "A floor's artwork"))
  if (!input.headText.trimStart().startsWith('<')) return bytes
  const root = await parseXmlFile(input)
  // A style sheet may select by any attribute.
  const styles = root.text
  const written = async (element: XmlElement): Promise<string> => {
    let text = `<${element.name}`
    for (const [name, value] of Object.entries(element.attributes)) {
      if (UNDRAWN_ATTRIBUTE.test(name) && !styles.includes(`[${name}`)) continue
      text += ` ${name}="${escaped(await publicLink(value))}"`
    }
    if (element.children.length === 0) return `${text}/>`
    text += '>'
    for (const child of element.children) {
      if (child.type === 'text') text += escaped((child as XmlText).text)
      else if (child.type === 'element' && isDrawn(child as XmlElement)) text += await written(child as XmlElement)
    }
    return `${text}</${element.name}>`
  }
  return new TextEncoder().encode(await written(root))
}

function isDrawn(element: XmlElement): boolean {
  const [name, prefix] = element.name.split(':').reverse()
  return !UNDRAWN_ELEMENT.test(name) && (!prefix || DRAWN_NAMESPACE.test(namespaceOf(element, prefix)))
}

function namespaceOf({ attributes, parent }: XmlElement, prefix: string): string {
  return attributes[`xmlns:${prefix}`] ?? (parent?.type === 'element' ? namespaceOf(parent as XmlElement, prefix) : '')
}

/** A plan is often traced over a photo, which the SVG then holds. */
async function publicLink(link: string): Promise<string> {
  const [, type, data] = EMBEDDED_PICTURE.exec(link) ?? []
  if (data === undefined) return link
  const bytes = Uint8Array.from(atob(data.replace(/%\w\w/g, decodeURIComponent)), (sign) => sign.charCodeAt(0))
  return `${type},${toBase64(await publicPicture(bytes))}`
}
