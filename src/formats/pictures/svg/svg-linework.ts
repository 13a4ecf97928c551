// The text and the lines of an SVG that was written plain, in its pixels.
import { parseXml, type XmlElement } from '@rgrove/parse-xml'
import type { Figure } from '../../../picture/linework/linework.js'
import { decodeText } from '../../text.js'
import { elementsIn } from '../../xml.js'
import { labelsOf, type RoomLabel, textLinesOf } from '../labels.js'
import { localNameOf } from './cascade.js'
import { FIRST_STYLE, type SvgStyle, styleOf } from './inherited-style.js'
import { figuresOf } from './svg-shapes.js'
import { letteringsOf } from './svg-text.js'

export interface LetteredSvg {
  readonly labels: RoomLabel[]
  /** The file without its text. */
  readonly rest: Uint8Array
  /** `undefined` if it shows parts by `use`, whose lines would be missing. */
  figures(): Figure[] | undefined
}

const CONTAINERS = ['svg', 'g', 'a', 'switch']
/** The plain writer escapes every angle bracket in text and attributes, and closes every element with a tag. */
const TEXT_ELEMENT = /<((?:[\w.-]+:)?text)[ >].*?<\/\1>/gs

/** `undefined` if it has no text. */
export function letteredSvgOf(plain: Uint8Array): LetteredSvg | undefined {
  const whole = decodeText(plain)
  const rest = whole.replace(TEXT_ELEMENT, '')
  if (rest.length === whole.length) return undefined
  const shown: { kind: string; element: XmlElement; style: SvgStyle }[] = []
  const visit = (element: XmlElement, inherited: SvgStyle): void => {
    const [kind, style] = [localNameOf(element), styleOf(element, inherited)]
    if (CONTAINERS.includes(kind)) for (const child of elementsIn(element)) visit(child, style)
    else if (!style.isHidden) shown.push({ kind, element, style })
  }
  visit(parseXml(whole).root as XmlElement, FIRST_STYLE)
  const letterings = shown.flatMap(({ kind, element, style }) => (kind === 'text' ? letteringsOf(element, style) : []))
  return {
    labels: labelsOf(textLinesOf(letterings)),
    rest: new TextEncoder().encode(rest),
    figures: () =>
      shown.some(({ kind }) => kind === 'use')
        ? undefined
        : shown.flatMap(({ element, style }) => figuresOf(element, style)),
  }
}
