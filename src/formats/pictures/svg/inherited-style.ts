// What an element of an SVG that was written plain inherits, as far as reading its lines and text needs.
import type { XmlElement } from '@rgrove/parse-xml'
import svgpath from 'svgpath'
import { type Affine, composed, shiftBy, UNMOVED } from '../../drawings/affine.js'
import { localNameOf } from './cascade.js'
import { FONT_SIZE, pixelsOf } from './css-values.js'

export interface SvgStyle {
  readonly toPixels: Affine
  readonly fill: string
  readonly stroke: string
  readonly pen: number
  /** The id of its own clipping path, which is not inherited. */
  readonly clipId?: string | undefined
  readonly isDashed: boolean
  /** The font's. */
  readonly size: number
  /** The share of a text's width that lies before its point. */
  readonly anchor: number
  /** In font sizes: how far a text's middle is above its point. */
  readonly rise: number
  readonly isHidden: boolean
}

const RISE = 0.35
const ANCHORS: Readonly<Record<string, number>> = { start: 0, middle: 0.5, end: 1 }
const RISES: Readonly<Record<string, number>> = { middle: 0, central: 0, hanging: -RISE, alphabetic: RISE }

export const FIRST_STYLE: SvgStyle = {
  toPixels: UNMOVED,
  fill: 'black',
  stroke: 'none',
  pen: 1,
  isDashed: false,
  size: FONT_SIZE,
  anchor: 0,
  rise: RISE,
  isHidden: false,
}

export function styleOf(element: XmlElement, inherited: SvgStyle): SvgStyle {
  const { attributes } = element
  const declared = (attributes.style ?? '').split(';').map((it) => it.split(/:(.*)/s).map((part) => part.trim()))
  const value = (name: string): string => declared.findLast(([key]) => key === name)?.[1] ?? attributes[name] ?? ''
  const size = value('font-size') || (/[\d.]+(?:px|pt|em|%)/.exec(value('font'))?.[0] ?? '')
  const moved = composed(inherited.toPixels, matrixOf(attributes.transform))
  return {
    toPixels: localNameOf(element) === 'svg' ? composed(moved, viewOf(attributes)) : moved,
    size:
      (size.endsWith('%') ? (Number.parseFloat(size) * inherited.size) / 100 : lengthOf(size, inherited.size)) ??
      inherited.size,
    fill: value('fill') || inherited.fill,
    stroke: value('stroke') || inherited.stroke,
    clipId: /#([^"')]+)/.exec(value('clip-path'))?.[1],
    pen: pixelsOf(value('stroke-width')) ?? inherited.pen,
    isDashed: value('stroke-dasharray') ? /[1-9]/.test(value('stroke-dasharray')) : inherited.isDashed,
    anchor: ANCHORS[value('text-anchor')] ?? inherited.anchor,
    rise: RISES[value('dominant-baseline')] ?? inherited.rise,
    isHidden:
      inherited.isHidden || value('display') === 'none' || value('visibility') === 'hidden' || value('opacity') === '0',
  }
}

export function lengthOf(text: string, fontSize: number): number | undefined {
  return /^[-+.\d]+em$/.test(text) ? Number.parseFloat(text) * fontSize : pixelsOf(text)
}

/** By where it takes three points, since the parser keeps its matrix to itself. */
function matrixOf(transform = ''): Affine {
  if (transform === '') return UNMOVED
  const points: number[] = []
  svgpath('M0 0L1 0L0 1')
    .transform(transform)
    .iterate(([, ...xy]) => void points.push(...xy))
  const [x, y, ax, ay, bx, by] = points
  return [ax - x, ay - y, bx - x, by - y, x, y]
}

function viewOf(attributes: XmlElement['attributes']): Affine {
  const corner = shiftBy(pixelsOf(attributes.x) ?? 0, pixelsOf(attributes.y) ?? 0)
  const box = (attributes.viewBox ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number)
  if (!(box[2] > 0 && box[3] > 0)) return corner
  const sides = [attributes.width, attributes.height].map((side, axis) => pixelsOf(side) ?? box[2 + axis])
  const fit = attributes.preserveAspectRatio ?? ''
  const stretches = sides.map((side, axis) => side / box[2 + axis])
  const zooms = stretches.map((zoom) =>
    fit.includes('none') ? zoom : (fit.includes('slice') ? Math.max : Math.min)(...stretches),
  )
  const [x, y] = ['x', 'Y'].map((letter, axis) => {
    const share = fit.includes(`${letter}Min`) ? 0 : fit.includes(`${letter}Max`) ? 1 : 0.5
    return share * (sides[axis] - zooms[axis] * box[2 + axis]) - zooms[axis] * box[axis]
  })
  return composed(corner, [zooms[0], 0, 0, zooms[1], x, y])
}
