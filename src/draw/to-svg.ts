import { toBase64 } from '@exodus/bytes/base64.js'
import { encodePng, type IndexedPicture } from '../picture/encode-png.js'
import { COLORS, checkColor, rgbOf } from './colors.js'
import { DIGIT_PER_FONT_SIZE, HALO_PER_HEIGHT } from './font.js'
import { cornersOf, hexBox, hexCenter } from './hexes.js'
import { rasterize } from './rasterize.js'
import type { CellsShape, Drawing, HexesShape, PolygonShape, SegmentsShape, Shape, TextShape } from './shapes.js'
import { deflateQuickly } from './to-png.js'
import { Viewport } from './viewport.js'

/** Past this many runs of equal cells, viewers are slow to show paths, and the cells are embedded as a picture. */
const MOST_RUNS = 40_000
/** Viewers draw many short paths faster than a long one, and some refuse an attribute of several megabytes. */
const SEGMENTS_PER_PATH = 2000

/** The text of an SVG file that shows the drawing. Titles and labels stay text, whatever they hold. */
export function toSvg(drawing: Drawing): string {
  const view = new Viewport(drawing)
  const { width, height } = view
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${titleOf(drawing.title)}`,
    `<rect width="${width}" height="${height}" fill="${COLORS.halo}"/>`,
    ...drawing.shapes.map((shape) => elementOf(shape, view)),
    '</svg>\n',
  ].join('\n')
}

function elementOf(shape: Shape, view: Viewport): string {
  if (shape.kind === 'cells') return cellsElement(shape, view)
  if (shape.kind === 'hexes') return hexesElement(shape, view)
  if (shape.kind === 'text') return textElement(shape, view)
  if (shape.kind === 'segments') return segmentsElement(shape, view)
  if (shape.kind === 'polygon') return polygonElement(shape, view)
  const color = checkColor(shape.color)
  if (shape.kind === 'disc') {
    const { x, y } = view.toPixels(shape.center)
    return `<circle cx="${round(x)}" cy="${round(y)}" r="${round(shape.radius * view.scale)}" fill="${color}">${titleOf(shape.label)}</circle>`
  }
  const points = shape.points.map((point) => view.toPixels(point)).map(({ x, y }) => `${round(x)},${round(y)}`)
  const stroke = `stroke="${color}" stroke-width="${round(shape.width * view.scale)}" stroke-linecap="round" stroke-linejoin="round"`
  return `<polyline points="${points.join(' ')}" fill="none" ${stroke}>${titleOf(shape.label)}</polyline>`
}

function polygonElement({ rings, color, label }: PolygonShape, view: Viewport): string {
  const outlines = rings.map((ring) => {
    const corners = ring.map((point) => view.toPixels(point)).map(({ x, y }) => `${round(x)} ${round(y)}`)
    return corners.length === 0 ? '' : `M${corners.join(' ')}z`
  })
  return `<path fill="${checkColor(color)}" fill-rule="evenodd" d="${outlines.join('')}">${titleOf(label)}</path>`
}

function segmentsElement({ ends, width, color, label }: SegmentsShape, view: Viewport): string {
  const pointAt = (at: number): string => {
    const { x, y } = view.toPixels({ x: ends[at], y: ends[at + 1] })
    return `${Math.round(10 * x) / 10} ${Math.round(10 * y) / 10}`
  }
  const paths: string[] = []
  for (let start = 0; start < ends.length; start += 4 * SEGMENTS_PER_PATH) {
    const end = Math.min(ends.length, start + 4 * SEGMENTS_PER_PATH)
    let outline = ''
    for (let at = start; at < end; at += 4) outline += `M${pointAt(at)} ${pointAt(at + 2)}`
    paths.push(`<path d="${outline}"/>`)
  }
  return `<g fill="none" stroke="${checkColor(color)}" stroke-width="${round(width * view.scale)}" stroke-linecap="round">${titleOf(label)}${paths.join('\n')}</g>`
}

function textElement({ text, center, height, color, halo }: TextShape, view: Viewport): string {
  const { x, y } = view.toPixels(center)
  const size = height * view.scale
  const outline =
    halo === undefined
      ? ''
      : ` stroke="${checkColor(halo)}" stroke-width="${round(HALO_PER_HEIGHT * size)}" stroke-linejoin="round" paint-order="stroke"`
  return `<text x="${round(x)}" y="${round(y + size / 2)}" font-family="sans-serif" font-size="${round(size / DIGIT_PER_FONT_SIZE)}" text-anchor="middle" fill="${checkColor(color)}"${outline}>${escaped(text)}</text>`
}

function hexesElement(shape: HexesShape, view: Viewport): string {
  const { columns, rows, indexes, palette, layout } = shape
  const { x, y } = view.toPixels(shape.first)
  const side = shape.cellSize * view.scale
  const transform = `translate(${round(x)} ${round(y)}) scale(${round(side)})`
  if (columns * rows > MOST_RUNS) return `<g transform="${transform}">${hexesImage(shape, side)}</g>`
  const corners = cornersOf(layout)
  const sides = corners
    .slice(1)
    .map((corner, at) => `${round(corner.x - corners[at].x)} ${round(corner.y - corners[at].y)}`)
  const outlines = palette.map(() => '')
  indexes.forEach((index, cell) => {
    const center = hexCenter(layout, cell % columns, Math.floor(cell / columns))
    outlines[index] += `M${round(center.x + corners[0].x)} ${round(center.y + corners[0].y)}l${sides.join(' ')}z`
  })
  return `<g transform="${transform}" shape-rendering="crispEdges">\n${filledPaths(outlines, palette)}\n</g>`
}

/** In cells from the first center, as the paths are. */
function hexesImage(shape: HexesShape, pixelsPerCell: number): string {
  const box = hexBox(shape)
  const shapes = [{ ...shape, first: { x: 0, y: 0 }, cellSize: 1 }]
  return imageElement(rasterize({ bounds: box, yAxis: 'down', pixelsPerUnit: pixelsPerCell, shapes }), box)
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
  return filledPaths(outlines, palette)
}

function filledPaths(outlines: readonly string[], palette: CellsShape['palette']): string {
  return palette
    .flatMap(({ color, label }, index) =>
      outlines[index] === '' ? [] : `<path fill="${checkColor(color)}" d="${outlines[index]}">${titleOf(label)}</path>`,
    )
    .join('\n')
}

function imageOf({ columns, rows, indexes, palette }: CellsShape): string {
  const picture = { width: columns, height: rows, indexes, palette: palette.map(({ color }) => rgbOf(color)) }
  return imageElement(picture, { x: 0, y: 0, width: columns, height: rows })
}

function imageElement(picture: IndexedPicture, { x, y, width, height }: Drawing['bounds']): string {
  const data = toBase64(encodePng(picture, deflateQuickly))
  return `<image x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,${data}"/>`
}

function titleOf(text: string | undefined): string {
  return text === undefined ? '' : `<title>${escaped(text)}</title>`
}

function escaped(text: string): string {
  // XML forbids most control characters and lone surrogates even when they are escaped.
  const allowed = text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
  return allowed.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

/** To a thousandth of a pixel. */
function round(pixels: number): number {
  return Math.round(pixels * 1000) / 1000
}
