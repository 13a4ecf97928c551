import { encodePng } from '../picture/encode-png.js'
import { checkColor, rgbOf } from './colors.js'
import type { CellsShape, Drawing, Shape } from './shapes.js'
import { deflateQuickly } from './to-png.js'
import { Viewport } from './viewport.js'

/** Past this many runs of equal cells, viewers are slow to show paths, and the cells are embedded as a picture. */
const MOST_RUNS = 40_000
/** Few enough bytes to pass as the arguments of one call. */
const BYTES_PER_CALL = 8192

/** The text of an SVG file that shows the drawing. Titles and labels stay text, whatever they hold. */
export function toSvg(drawing: Drawing): string {
  const view = new Viewport(drawing)
  const { width, height } = view
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${titleOf(drawing.title)}`,
    ...drawing.shapes.map((shape) => elementOf(shape, view)),
    '</svg>\n',
  ].join('\n')
}

function elementOf(shape: Shape, view: Viewport): string {
  if (shape.kind === 'cells') return cellsElement(shape, view)
  const color = checkColor(shape.color)
  if (shape.kind === 'disc') {
    const { x, y } = view.toPixels(shape.center)
    return `<circle cx="${round(x)}" cy="${round(y)}" r="${round(shape.radius * view.scale)}" fill="${color}">${titleOf(shape.label)}</circle>`
  }
  const points = shape.points.map((point) => view.toPixels(point)).map(({ x, y }) => `${round(x)},${round(y)}`)
  const stroke = `stroke="${color}" stroke-width="${round(shape.width * view.scale)}" stroke-linecap="round" stroke-linejoin="round"`
  return `<polyline points="${points.join(' ')}" fill="none" ${stroke}>${titleOf(shape.label)}</polyline>`
}

function cellsElement(shape: CellsShape, view: Viewport): string {
  const { x, y } = view.topLeftOf(shape)
  const transform = `translate(${round(x)} ${round(y)}) scale(${round(shape.cellSize * view.scale)})`
  return `<g transform="${transform}" shape-rendering="crispEdges">\n${pathsOf(shape) ?? imageOf(shape)}\n</g>`
}

/** One path for each color, or `undefined` if that would take too many runs. */
function pathsOf({ columns, rows, indexes, palette }: CellsShape): string | undefined {
  const outlines = palette.map(() => '')
  let runs = 0
  for (let row = 0; row < rows; row++) {
    const cells = indexes.subarray(row * columns, (row + 1) * columns)
    for (let start = 0, end = 1; start < columns; start = end++) {
      while (end < columns && cells[end] === cells[start]) end++
      if (++runs > MOST_RUNS) return undefined
      outlines[cells[start]] += `M${start} ${row}h${end - start}v1H${start}z`
    }
  }
  return palette
    .flatMap(({ color, label }, index) =>
      outlines[index] === '' ? [] : `<path fill="${checkColor(color)}" d="${outlines[index]}">${titleOf(label)}</path>`,
    )
    .join('\n')
}

function imageOf({ columns, rows, indexes, palette }: CellsShape): string {
  const picture = { width: columns, height: rows, indexes, palette: palette.map(({ color }) => rgbOf(color)) }
  const data = base64Of(encodePng(picture, deflateQuickly))
  return `<image width="${columns}" height="${rows}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,${data}"/>`
}

function base64Of(bytes: Uint8Array): string {
  let binary = ''
  for (let at = 0; at < bytes.length; at += BYTES_PER_CALL) {
    binary += String.fromCharCode(...bytes.subarray(at, at + BYTES_PER_CALL))
  }
  return btoa(binary)
}

function titleOf(text: string | undefined): string {
  if (text === undefined) return ''
  // XML forbids most control characters and lone surrogates even when they are escaped.
  const allowed = text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
  return `<title>${allowed.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`)}</title>`
}

/** To a thousandth of a pixel. */
function round(pixels: number): number {
  return Math.round(pixels * 1000) / 1000
}
