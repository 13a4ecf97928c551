/** The outlines of Tiled's objects and of its tiles' collision shapes, in pixels. */
import { boundsOfPoints } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { boxOf, type TileArea } from './area.js'
import type { Fields } from './fields.js'
import type { PixelOutline } from './paint-outline.js'
import type { TilesetTile } from './tile.js'
import type { Projection } from './tiled-projection.js'

const FLIPPED_HORIZONTALLY = 1 << 31
const FLIPPED_VERTICALLY = 1 << 30
/** On a hexagonal map, this turns the tile by 60 degrees instead. */
const FLIPPED_DIAGONALLY = 1 << 29
const TURNED_120_DEGREES = 1 << 28
export const TILE_ID_BITS = TURNED_120_DEGREES - 1

/** With so many corners, a circle of 100 tiles across is a tenth of a tile off at most. */
const CORNERS_PER_QUARTER = 12

/** The outline of an object that is no tile. */
export function outlineOf(object: Fields, toPixel: Projection['toPixel']): PixelOutline {
  const [x, y] = [object.number('x', 0), object.number('y', 0)]
  const [pivot, degrees] = [toPixel({ x, y }), object.number('rotation', 0)]
  const points = cornersOf(object).map((corner) => turn(toPixel({ x: x + corner.x, y: y + corner.y }), pivot, degrees))
  return { points, isClosed: !object.has('polyline') }
}

function cornersOf(object: Fields): Point[] {
  const line = ['polygon', 'polyline'].find((key) => object.has(key))
  if (line !== undefined) {
    const points = object.children(line, 'corner').map((point) => ({ x: point.number('x'), y: point.number('y') }))
    return points.length > 0 ? points : [{ x: 0, y: 0 }]
  }
  if (object.flag('point', false)) return [{ x: 0, y: 0 }]
  const [width, height] = [object.number('width', 0), object.number('height', 0)]
  if (object.flag('ellipse', false)) return roundedBox(width, height, width / 2, height / 2)
  const radius = Math.min(width, height) / 2
  return object.flag('capsule', false) ? roundedBox(width, height, radius, radius) : boxOf(width, height).points
}

function roundedBox(width: number, height: number, radiusX: number, radiusY: number): Point[] {
  const centers = boxOf(width - 2 * radiusX, height - 2 * radiusY, radiusX, radiusY).points
  return centers.flatMap(({ x, y }, quarter) =>
    Array.from({ length: CORNERS_PER_QUARTER + 1 }, (_, step) => {
      const angle = ((quarter + step / CORNERS_PER_QUARTER) * Math.PI) / 2
      return { x: x - radiusX * Math.cos(angle), y: y - radiusY * Math.sin(angle) }
    }),
  )
}

/** A tile's collision shapes as a tile layer draws them, measured from the center of its cell. */
export function shapesInCell(tile: TilesetTile, gid: number, projection: Projection): PixelOutline[] {
  const isHex = projection.orientation === 'hexagonal'
  const isSwapped = !isHex && (gid & FLIPPED_DIAGONALLY) !== 0
  const size = tile.fitsGrid ? { width: projection.tileWidth, height: projection.tileHeight } : tile
  const [width, height] = isSwapped ? [size.height, size.width] : [size.width, size.height]
  // The picture stands on the cell's lower left corner.
  const x = tile.offset.x - projection.tileWidth / 2
  const y = tile.offset.y + projection.tileHeight / 2 - height
  const degrees = isHex ? (gid & FLIPPED_DIAGONALLY ? 60 : 0) + (gid & TURNED_120_DEGREES ? 120 : 0) : 0
  const middle = { x: x + width / 2, y: y + height / 2 }
  return tile.shapes.map((shape) =>
    moved(shape, (point) => turn(intoBox(point, tile, gid, isSwapped, { x, y, width, height }), middle, degrees)),
  )
}

/** The picture's box and the collision shapes of a tile that is placed as an object. */
export function tileObjectOutlines(
  object: Fields,
  tile: TilesetTile,
  gid: number,
  projection: Projection,
): { outline: PixelOutline; shapes: PixelOutline[] } {
  const pivot = projection.toPixel({ x: object.number('x', 0), y: object.number('y', 0) })
  const [width, height] = [object.number('width', 0) || tile.width, object.number('height', 0) || tile.height]
  const alignment = tile.alignment || (projection.orientation === 'isometric' ? 'bottom' : 'bottomleft')
  const shareLeft = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5
  const shareAbove = alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5
  const x = pivot.x + (tile.offset.x / tile.width - shareLeft) * width
  const y = pivot.y + (tile.offset.y / tile.height - shareAbove) * height
  const degrees = object.number('rotation', 0)
  const place = (point: Point): Point => turn(intoBox(point, tile, gid, false, { x, y, width, height }), pivot, degrees)
  return {
    outline: moved(boxOf(tile.width, tile.height), place),
    shapes: tile.shapes.map((shape) => moved(shape, place)),
  }
}

/** From a tile's picture to the box that it is drawn in. The diagonal flip comes before the other two. */
function intoBox(point: Point, tile: TilesetTile, gid: number, isSwapped: boolean, box: TileArea): Point {
  const shares = [point.x / tile.width, point.y / tile.height]
  const [across, down] = isSwapped ? shares.reverse() : shares
  return {
    x: box.x + (gid & FLIPPED_HORIZONTALLY ? 1 - across : across) * box.width,
    y: box.y + (gid & FLIPPED_VERTICALLY ? 1 - down : down) * box.height,
  }
}

function moved({ points, isClosed }: PixelOutline, move: (point: Point) => Point): PixelOutline {
  return { points: points.map(move), isClosed }
}

export function shifted(outline: PixelOutline, by: Point): PixelOutline {
  return moved(outline, ({ x, y }) => ({ x: x + by.x, y: y + by.y }))
}

/** The middle of a shape's bounds, or the start of a line. */
export function anchorOf({ points, isClosed }: PixelOutline): Point {
  if (!isClosed) return points[0]
  const { left, top, right, bottom } = boundsOfPoints(points)
  return { x: (left + right) / 2, y: (top + bottom) / 2 }
}

/** Clockwise on the screen. */
function turn(point: Point, pivot: Point, degrees: number): Point {
  if (degrees === 0) return point
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  const [x, y] = [point.x - pivot.x, point.y - pivot.y]
  return { x: pivot.x + x * cos - y * sin, y: pivot.y + x * sin + y * cos }
}
