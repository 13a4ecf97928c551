// Grids on a canvas. A grid is cut into tiles, and a tile becomes an image when it first comes into view. Where cells are
// smaller than pixels, the tile's pixels are means of squares of cells, so thin walls fade rather than flicker.
import { getOrAdd } from '../base/maps.js'
import { log2, pow } from '../base/math.js'
import { Cache } from '../nav/cache.js'
import type { CanvasView, Context } from './canvas-view.js'
import { rgbOf } from './colors.js'
import { cornersOf, hexAt, hexCenter } from './hexes.js'
import type { CellsShape, HexesShape } from './shapes.js'

/** In pixels a side. */
const TILE = 512
/** A megabyte each, and enough to cover a 4K screen at the finest level. */
const MOST_TILES = 192
/** In pixels. Smaller hexagons are too many for paths, and are sampled at each pixel. */
const LEAST_TRACED_HEX = 8

const tilesByShape = new WeakMap<CellsShape, Cache<OffscreenCanvas>>()

export function paintCells(context: Context, shape: CellsShape, view: CanvasView): void {
  const { origin, columns, rows, cellSize } = shape
  const left = view.x(origin.x)
  const top = Math.min(view.y(origin.y), view.y(origin.y + rows * cellSize))
  const side = cellSize * view.scale
  const stride = Math.min(TILE, pow(2, Math.max(0, Math.floor(-log2(side)))))
  const span = TILE * stride
  const firstInView = (start: number): number => span * Math.max(0, Math.floor(-start / side / span))
  context.imageSmoothingEnabled = side < 2
  for (let row = firstInView(top); row < rows && top + row * side < view.height; row += span) {
    for (let column = firstInView(left); column < columns && left + column * side < view.width; column += span) {
      // Whole pixels leave no seam between tiles.
      const [x, y] = [Math.round(left + column * side), Math.round(top + row * side)]
      const right = Math.round(left + Math.min(columns, column + span) * side)
      const bottom = Math.round(top + Math.min(rows, row + span) * side)
      context.drawImage(cachedTile(shape, column, row, stride), x, y, right - x, bottom - y)
    }
  }
}

function cachedTile(shape: CellsShape, column: number, row: number, stride: number): OffscreenCanvas {
  const tiles = getOrAdd(tilesByShape, shape, () => new Cache<OffscreenCanvas>(MOST_TILES))
  return tiles.get(`${column} ${row} ${stride}`, () => imageOf(tilePixels(shape, column, row, stride)))
}

/** The tile whose top left cell is given. Each pixel is the mean of `stride` by `stride` cells. */
function tilePixels(
  { columns, rows, indexes, palette }: CellsShape,
  left: number,
  top: number,
  stride: number,
): ImageData {
  const [right, bottom] = [Math.min(columns, left + TILE * stride), Math.min(rows, top + TILE * stride)]
  const image = new ImageData(Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride))
  const { data } = image
  const colors = Uint8Array.from(palette.flatMap(({ color }) => rgbOf(color)))
  for (let row = top, at = 0; row < bottom; row += stride) {
    const endRow = Math.min(bottom, row + stride)
    for (let column = left; column < right; column += stride, at += 4) {
      const width = Math.min(right - column, stride)
      let red = 0
      let green = 0
      let blue = 0
      for (let line = row; line < endRow; line++) {
        for (let cell = line * columns + column, end = cell + width; cell < end; cell++) {
          const color = 3 * indexes[cell]
          red += colors[color]
          green += colors[color + 1]
          blue += colors[color + 2]
        }
      }
      const share = 1 / (width * (endRow - row))
      data[at] = red * share
      data[at + 1] = green * share
      data[at + 2] = blue * share
      data[at + 3] = 255
    }
  }
  return image
}

function imageOf(pixels: ImageData): OffscreenCanvas {
  const canvas = new OffscreenCanvas(pixels.width, pixels.height)
  canvas.getContext('2d')?.putImageData(pixels, 0, 0)
  return canvas
}

export function paintHexes(context: Context, shape: HexesShape, view: CanvasView): void {
  const { columns, indexes, palette, layout } = shape
  const [left, top, side] = [view.x(shape.first.x), view.y(shape.first.y), shape.cellSize * view.scale]
  if (side < LEAST_TRACED_HEX) {
    const image = new ImageData(view.width, view.height)
    const colors = new Uint32Array(Uint8Array.from(palette.flatMap(({ color }) => [...rgbOf(color), 255])).buffer)
    const pixels = new Uint32Array(image.data.buffer)
    for (let at = 0; at < pixels.length; at++) {
      const cell = hexAt(
        shape,
        ((at % view.width) + 0.5 - left) / side,
        (Math.floor(at / view.width) + 0.5 - top) / side,
      )
      if (cell >= 0) pixels[at] = colors[indexes[cell]]
    }
    context.drawImage(imageOf(image), 0, 0)
    return
  }
  const corners = cornersOf(layout)
  for (let cell = 0; cell < indexes.length; cell++) {
    const center = hexCenter(layout, cell % columns, Math.floor(cell / columns))
    const [x, y] = [left + center.x * side, top + center.y * side]
    if (!view.shows(x, y, side)) continue
    context.fillStyle = palette[indexes[cell]].color
    context.beginPath()
    // Half a pixel of overlap on each side keeps the background from showing between neighbors.
    for (const corner of corners) context.lineTo(x + corner.x * (side + 1), y + corner.y * (side + 1))
    context.fill()
  }
}
