// The lines and fills of an SVG's shapes.
import { color, serializeRGB } from '@csstools/css-color-parser'
import type { XmlElement } from '@rgrove/parse-xml'
import type { Figure } from '../../../picture/linework/linework.js'
import { zoomOf } from '../../drawings/affine.js'
import { PATTERN_GRAY } from '../../drawings/drawing-file.js'
import { linesOfPath } from '../../drawings/path-lines.js'
import { localNameOf } from './cascade.js'
import { parseCss } from './css-values.js'
import type { SvgStyle } from './inherited-style.js'
import { pathOfShape, stepsOfPath } from './shape-paths.js'

export function figuresOf(element: XmlElement, { toPixels, fill, stroke, pen, isDashed }: SvgStyle): Figure[] {
  const steps = stepsOfPath(pathOfShape(localNameOf(element), (name) => element.attributes[name], [0, 0]))
  const figureOf = (paint: string, isFilled: boolean): Figure[] => {
    if (paint === 'none' || paint === 'transparent' || steps.length === 0) return []
    const lines = linesOfPath(steps, toPixels, isFilled)
    const width = isFilled ? 0 : pen * zoomOf(toPixels)
    return [{ lines, isFilled, width, color: colorOf(paint), isDashed: isDashed && !isFilled, role: undefined }]
  }
  return [...(localNameOf(element) === 'line' ? [] : figureOf(fill, true)), ...figureOf(stroke, false)]
}

function colorOf(paint: string): number {
  if (paint.startsWith('url(')) return PATTERN_GRAY
  const [value] = parseCss(paint)
  const parsed = value && color(value)
  const levels = parsed ? (String(serializeRGB(parsed)).match(/[\d.]+/g) ?? []) : []
  return levels.slice(0, 3).reduce((sum, level) => (sum << 8) | Math.round(Number(level)), 0)
}
