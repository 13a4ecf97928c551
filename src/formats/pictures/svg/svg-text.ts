// Where the letters of an SVG's text element stand.
import type { XmlElement, XmlText } from '@rgrove/parse-xml'
import type { Lettering } from '../../../picture/linework/linework.js'
import { applied, heightZoomOf } from '../../drawings/affine.js'
import { localNameOf } from './cascade.js'
import { lengthOf, type SvgStyle, styleOf } from './inherited-style.js'

/** In font sizes. No font is measured, so widths are estimates. */
const LETTER_WIDTH = 0.55
const SPANS = ['tspan', 'a']

/** Letters that are set one after another, from a point of their own. */
interface TextChunk {
  text: string
  readonly x: number
  readonly y: number
  readonly style: SvgStyle
}

export function letteringsOf(text: XmlElement, textStyle: SvgStyle): Lettering[] {
  const chunks: TextChunk[] = []
  const widthOf = (chunk: TextChunk): number => LETTER_WIDTH * chunk.style.size * chunk.text.trim().length
  /** For each open element, innermost first: the positions that its letters have yet to take. */
  const open: Record<'x' | 'y' | 'dy', number[]>[] = []
  const addLetter = (letter: string, style: SvgStyle): void => {
    const [x, y, dy] = (['x', 'y', 'dy'] as const).map((name) =>
      open.map((lists) => lists[name].shift()).find((it) => it !== undefined),
    )
    const last = chunks.at(-1)
    if (last !== undefined && (x ?? y ?? dy) === undefined) last.text += letter
    else
      chunks.push({
        text: letter,
        x: x ?? (last ? last.x + widthOf(last) : 0),
        y: (y ?? last?.y ?? 0) + (dy ?? 0),
        style,
      })
  }
  const visit = (element: XmlElement, style: SvgStyle): void => {
    if (style.isHidden) return
    const listOf = (name: string): number[] =>
      (element.attributes[name] ?? '').split(/[\s,]+/).flatMap((it) => lengthOf(it, style.size) ?? [])
    open.unshift({ x: listOf('x'), y: listOf('y'), dy: listOf('dy') })
    for (const child of element.children) {
      if (child.type === 'text') {
        const letters = (child as XmlText).text.replace(/\s+/g, ' ')
        for (const letter of chunks.length === 0 ? letters.trimStart() : letters) addLetter(letter, style)
      } else if (child.type === 'element' && SPANS.includes(localNameOf(child as XmlElement))) {
        visit(child as XmlElement, styleOf(child as XmlElement, style))
      }
    }
    open.shift()
  }
  visit(text, textStyle)
  return chunks.map((chunk, at) => {
    const { x, y, style } = chunk
    const next = chunks[at + 1]
    // A letter that is placed by itself reaches to the next.
    const step = next?.y === y && chunk.text.length === 1 ? next.x - x : 0
    const width = step > 0 && step < 1.05 * style.size ? step : widthOf(chunk)
    const [start, end] = [-style.anchor, 1 - style.anchor].map((share) =>
      applied(style.toPixels, x + share * width, y - style.rise * style.size),
    )
    return { text: next ? chunk.text : `${chunk.text} `, start, end, size: style.size * heightZoomOf(style.toPixels) }
  })
}
