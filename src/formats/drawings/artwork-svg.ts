// A drawing as a small SVG, for a floor's artwork.
import { atan2 } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { between } from '../../geometry/vectors.js'
import type { Figure, Lettering, Linework, Polyline } from '../../picture/linework/linework.js'
import { escaped } from '../xml.js'

/** Coordinates are whole numbers, in these parts of a pixel. */
const FINENESS = 4

const fine = (length: number): number => Math.round(FINENESS * length)

/** The linework is in the pixels of a sheet of this size. */
export function svgOf({ figures, letterings }: Linework, width: number, height: number): string {
  // Strokes that follow each other with one pen share a path. Fills would cancel where they overlap.
  const paths: { style: string; steps: string[] }[] = []
  for (const figure of figures) {
    const style = styleOf(figure)
    if (figure.isFilled || paths.at(-1)?.style !== style) paths.push({ style, steps: [] })
    paths[paths.length - 1].steps.push(figure.lines.map(stepsOf).join(''))
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${fine(width)} ${fine(height)}">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    '<g fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">',
    ...paths.map(({ style, steps }) => `<path ${style} d="${steps.join('')}"/>`),
    '</g><g font-family="Arial,Helvetica,sans-serif" text-anchor="middle">',
    ...letterings.map(textOf),
    '</g></svg>',
  ].join('')
}

function styleOf({ isFilled, color, width, isDashed }: Figure): string {
  const paint = `#${color.toString(16).padStart(6, '0')}`
  const pen = fine(Math.max(1, width))
  if (isFilled) return `fill="${paint}"`
  return `stroke="${paint}" stroke-width="${pen}"${isDashed ? ` stroke-dasharray="${4 * pen}"` : ''}`
}

function stepsOf(line: Polyline): string {
  const step = (from: Point, to: Point): string => `${fine(to.x) - fine(from.x)} ${fine(to.y) - fine(from.y)}`
  const steps = line.slice(1).map((point, at) => step(line[at], point))
  return `M${fine(line[0].x)} ${fine(line[0].y)}l${steps.join(' ').replaceAll(' -', '-')}`
}

function textOf({ text, start, end, size }: Lettering): string {
  const { x, y } = between(start, end, 0.5)
  const degrees =
    distanceBetween(start, end) > 0 ? Math.round((180 * atan2(end.y - start.y, end.x - start.x)) / Math.PI) : 0
  const place = `translate(${fine(x)} ${fine(y)})${degrees === 0 ? '' : `rotate(${degrees})`}`
  // XML has no way to write these.
  const plain = text.replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '')
  return `<text transform="${place}" font-size="${fine(size)}" dy=".35em">${escaped(plain)}</text>`
}
