// The text and the lines of an SVG that was written plain, in its pixels.
import { parseXml, type XmlElement } from '@rgrove/parse-xml'
import { type Bounds, overlapOf } from '../../../geometry/bounds.js'
import { clippedLines } from '../../../picture/linework/clip.js'
import { boundsOfFigures, type Figure } from '../../../picture/linework/linework.js'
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
  const root = parseXml(whole).root as XmlElement
  const clipPaths = new Map(clipPathsIn(root).map((it) => [it.attributes.id, it]))
  const shown: { kind: string; element: XmlElement; style: SvgStyle; clip: Bounds }[] = []
  const visit = (element: XmlElement, inherited: SvgStyle, outer: Bounds): void => {
    const [kind, style] = [localNameOf(element), styleOf(element, inherited)]
    const clip = clipWithin(outer, style.clipId === undefined ? undefined : clipPaths.get(style.clipId), style)
    if (CONTAINERS.includes(kind)) for (const child of elementsIn(element)) visit(child, style, clip)
    else if (!style.isHidden) shown.push({ kind, element, style, clip })
  }
  const [right, bottom] = [root.attributes.width, root.attributes.height].map(Number)
  visit(root, FIRST_STYLE, { left: 0, top: 0, right, bottom })
  const letterings = shown.flatMap(({ kind, element, style }) => (kind === 'text' ? letteringsOf(element, style) : []))
  return {
    labels: labelsOf(textLinesOf(letterings)),
    rest: new TextEncoder().encode(rest),
    figures: () =>
      shown.some(({ kind }) => kind === 'use')
        ? undefined
        : shown.flatMap(({ element, style, clip }) =>
            figuresOf(element, style).map((it) => ({ ...it, lines: clippedLines(it.lines, clip, it.isFilled) })),
          ),
  }
}

function clipPathsIn(element: XmlElement): XmlElement[] {
  return localNameOf(element) === 'clipPath' ? [element] : elementsIn(element).flatMap(clipPathsIn)
}

/** Only the box round a clipping path counts. */
function clipWithin(outer: Bounds, path: XmlElement | undefined, style: SvgStyle): Bounds {
  if (path === undefined || path.attributes.clipPathUnits === 'objectBoundingBox') return outer
  const own = styleOf(path, style)
  const shapes = elementsIn(path).flatMap((it) => figuresOf(it, { ...styleOf(it, own), fill: 'black' }))
  return shapes.length === 0 ? outer : overlapOf(outer, boundsOfFigures(shapes))
}
