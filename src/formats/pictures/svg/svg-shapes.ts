// The lines and fills of an SVG's shapes.
import { color, serializeRGB } from '@csstools/css-color-parser'
import type { XmlElement } from '@rgrove/parse-xml'
import svgpath from 'svgpath'
import type { Figure } from '../../../picture/linework/linework.js'
import { zoomOf } from '../../drawings/affine.js'
import { PATTERN_GRAY } from '../../drawings/drawing-file.js'
import { CLOSE, CURVE, LINE, linesOfPath, MOVE } from '../../drawings/path-lines.js'
import { localNameOf } from './cascade.js'
import { parseCss, pixelsOf } from './css-values.js'
import type { SvgStyle } from './inherited-style.js'

export function figuresOf(element: XmlElement, { toPixels, fill, stroke, pen, isDashed }: SvgStyle): Figure[] {
  const steps = stepsOf(pathOf(element))
  const figureOf = (paint: string, isFilled: boolean): Figure[] => {
    if (paint === 'none' || paint === 'transparent' || steps.length === 0) return []
    const lines = linesOfPath(steps, toPixels, isFilled)
    const width = isFilled ? 0 : pen * zoomOf(toPixels)
    return [{ lines, isFilled, width, color: colorOf(paint), isDashed: isDashed && !isFilled, role: undefined }]
  }
  return [...(localNameOf(element) === 'line' ? [] : figureOf(fill, true)), ...figureOf(stroke, false)]
}

function pathOf(element: XmlElement): string {
  const { attributes } = element
  const [x, y, width, height, x1, y1, x2, y2, cx, cy, r, rx, ry] = 'x y width height x1 y1 x2 y2 cx cy r rx ry'
    .split(' ')
    .map((name) => pixelsOf(attributes[name]) ?? 0)
  const ellipse = (a: number, b: number): string =>
    `M${cx - a} ${cy}a${a} ${b} 0 0 0 ${2 * a} 0a${a} ${b} 0 0 0 ${-2 * a} 0z`
  switch (localNameOf(element)) {
    case 'path':
      return attributes.d ?? ''
    case 'line':
      return `M${x1} ${y1}L${x2} ${y2}`
    case 'rect':
      return `M${x} ${y}h${width}v${height}h${-width}z`
    case 'polyline':
      return `M${attributes.points}`
    case 'polygon':
      return `M${attributes.points}z`
    case 'circle':
      return ellipse(r, r)
    case 'ellipse':
      return ellipse(rx, ry)
    default:
      return ''
  }
}

function stepsOf(path: string): number[] {
  const steps: number[] = []
  const plain = svgpath(path).abs().unarc().unshort()
  plain.iterate(([command, ...values], _, x, y) => {
    const [a, b, c, d] = values as number[]
    if (command === 'M' || command === 'L') steps.push(command === 'M' ? MOVE : LINE, a, b)
    else if (command === 'H') steps.push(LINE, a, y)
    else if (command === 'V') steps.push(LINE, x, a)
    else if (command === 'C') steps.push(CURVE, ...values)
    else if (command === 'Q')
      steps.push(CURVE, (x + 2 * a) / 3, (y + 2 * b) / 3, (c + 2 * a) / 3, (d + 2 * b) / 3, c, d)
    else steps.push(CLOSE)
  })
  return steps
}

function colorOf(paint: string): number {
  if (paint.startsWith('url(')) return PATTERN_GRAY
  const [value] = parseCss(paint)
  const parsed = value && color(value)
  const levels = parsed ? (String(serializeRGB(parsed)).match(/[\d.]+/g) ?? []) : []
  return levels.slice(0, 3).reduce((sum, level) => (sum << 8) | Math.round(Number(level)), 0)
}
