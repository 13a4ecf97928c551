// The platform draws an SVG. Here it gets a size in pixels, the same everywhere, and loses all that points outside it.
import { describe } from '../../base/describe.js'
import type { Pixels } from '../../picture/pixels.js'
import type { PictureDecoder } from '../format.js'
import type { Input } from '../input.js'
import { decodeText, withoutDosEnd } from '../text.js'
import { checkPictureSize, damaged, type PictureKind, truncated } from './kind.js'

/** As CSS has them, at 96 pixels an inch. */
const PIXELS_PER_UNIT: Readonly<Record<string, number>> = {
  '': 1,
  px: 1,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  pt: 96 / 72,
  pc: 16,
  em: 16,
  ex: 8,
}
const NAMESPACE = 'http://www.w3.org/2000/svg'

const COMMENT = /<!--.*?(?:-->|$)/gs
const INSTRUCTION = /<\?.*?(?:\?>|$)/gs
const FIRST_TAG = /<([^\s!?<>/]+)/
/** The count of attributes is bounded, since each takes room on the matcher's stack. */
const TAG = /<([^\s!?<>/"']+)((?:\s(?:[^"'<>]*(?:"[^"<]*"|'[^'<]*')){0,999}[^"'<>]*)?)>/g
const ATTRIBUTE = /\s([^\s="']+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g
const OUTER_ENTITY = /<!ENTITY\s+(?:%\s+)?[^\s<]+\s+(?:SYSTEM|PUBLIC)/
const OUTER_DOCTYPE = /(<!DOCTYPE\s+[^\s<]+)\s+(?:SYSTEM|PUBLIC)(?:\s*(?:"[^"<]*"|'[^'<]*')){1,2}/
const STYLE_IMPORT = /@import\s*(?:url\([^()<]*\)|"[^"<]*"|'[^'<]*')[^;<@]*;?/gi
const OUTER_STYLE_URL = /url\((?!\s*(?:["']|&quot;|&apos;)?(?:#|data:))[^()<]*\)/gi
/** Elements whose link is drawn, so that walls would be missing without it. */
const DRAWS_LINK = /(?:^|:)(?:image|use|feImage|include)$/

export const svg: PictureKind = {
  name: 'SVG',

  recognizes({ headText }) {
    if (!headText.trimStart().startsWith('<')) return false
    const opening = headText.replace(COMMENT, '')
    const root = FIRST_TAG.exec(opening)?.[1]
    // A long comment or document type may fill the head.
    return root === undefined ? /<!DOCTYPE\s+svg|<!--(?!.*-->)/s.test(headText) : isSvgName(root)
  },

  decode: (input, decodeOnPlatform) => drawSvg(input, decodeOnPlatform, 1),
}

/** `pixelSize` is the side of a drawn pixel, in the SVG's own pixels. */
export async function drawSvg(input: Input, decodeOnPlatform: PictureDecoder, pixelSize: number): Promise<Pixels> {
  const text = withoutDosEnd(decodeText(await input.bytes()))
    .replace(COMMENT, '')
    .replace(INSTRUCTION, '')
  const drawing = withPixelSize(input, selfContained(input, text), pixelSize).trim()
  if (!/(?:<\/(?:[\w.-]+:)?svg\s*|\/)>$/.test(drawing)) throw truncated(input)
  return decodeOnPlatform(new TextEncoder().encode(drawing), input.name, 'image/svg+xml')
}

function isSvgName(name: string): boolean {
  return name === 'svg' || name.endsWith(':svg')
}

/** The decoders get bytes with no address, and then follow no link. This says so to the user, and is a second guard. */
function selfContained(input: Input, text: string): string {
  const refusal = (what: string): Error =>
    input.error('unsupported', `The SVG refers to ${what}, and nothing is fetched. Embed it, or export a PNG.`)
  if (OUTER_ENTITY.test(text)) throw refusal('an entity in another file')
  for (const [, element, attributes] of text.matchAll(TAG)) {
    if (!DRAWS_LINK.test(element)) continue
    for (const [name, value] of attributesOf(attributes)) {
      if (/(?:^|:)href$/.test(name) && !/^\s*(?:#|data:|$)/.test(value)) throw refusal(describe(value))
    }
  }
  return text.replace(OUTER_DOCTYPE, '$1').replace(STYLE_IMPORT, '').replace(OUTER_STYLE_URL, 'none')
}

function withPixelSize(input: Input, text: string, pixelSize: number): string {
  const [root] = text.matchAll(TAG)
  if (root === undefined) throw truncated(input)
  const [tag, name, attributeText] = root
  if (!isSvgName(name)) throw damaged(input, `it opens with the element ${describe(name)}, not "svg"`)
  const attributes = attributesOf(attributeText)
  const size = sizeOf(input, attributes)
  const [width, height] = size.map((side) => Math.max(Math.sign(side), Math.round(side / pixelSize)))
  checkPictureSize(input, width, height)
  // A size in the style would win over the attributes.
  const others = attributeText
    .replace(ATTRIBUTE, (whole, key: string) => (key === 'width' || key === 'height' ? '' : whole))
    .replace(/(?<=["';]\s{0,9})(?:width|height)\s*:[^;"']*;?/g, '')
  const namespace = attributes.has('xmlns') ? '' : ` xmlns="${NAMESPACE}"`
  const box = attributes.has('viewBox') || pixelSize === 1 ? '' : ` viewBox="0 0 ${size.join(' ')}"`
  const sized = `<${name} width="${width}" height="${height}"${namespace}${box}${others}>`
  return text.slice(0, root.index) + sized + text.slice(root.index + tag.length)
}

/** A side that is missing or a percentage follows from the view box. */
function sizeOf(input: Input, attributes: ReadonlyMap<string, string>): number[] {
  const [width, height] = ['width', 'height'].map((side) => pixelsOf(attributes.get(side)))
  if (width !== undefined && height !== undefined) return [width, height]
  const [, , boxWidth, boxHeight] = (attributes.get('viewBox') ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number)
  if (!(boxWidth > 0 && boxHeight > 0)) {
    throw input.error('broken-file', 'The SVG has no size. Give its first element a width and a height, or a viewBox.')
  }
  const scale = width === undefined ? (height ?? boxHeight) / boxHeight : width / boxWidth
  return [scale * boxWidth, scale * boxHeight]
}

function pixelsOf(length = ''): number | undefined {
  const [, amount, unit] = /^([+-]?[\d.]+(?:e[+-]?\d+)?)([a-z]{2}|)$/.exec(length.trim().toLowerCase()) ?? []
  const pixels = Number(amount) * PIXELS_PER_UNIT[unit]
  return Number.isNaN(pixels) ? undefined : pixels
}

function attributesOf(text: string): Map<string, string> {
  return new Map(Array.from(text.matchAll(ATTRIBUTE), ([, name, double, single]) => [name, double ?? single]))
}
