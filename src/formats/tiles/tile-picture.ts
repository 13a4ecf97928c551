/** Where Tiled draws a tile's picture, as its `CellRenderer` does, and so what the tile and its shapes cover. */
import type { Point } from '../../geometry/point.js'
import { boxOf, type TileArea } from './area.js'
import type { Fields } from './fields.js'
import type { PixelOutline } from './paint-outline.js'
import type { TilesetTile } from './tile.js'
import type { MapTile } from './tile-layout.js'
import type { TileProjection } from './tiled-projection.js'
import { moved, turn } from './tiled-shapes.js'

const FLIPPED_HORIZONTALLY = 1 << 31
const FLIPPED_VERTICALLY = 1 << 30
/** On a hexagonal map, this turns the tile by 60 degrees instead. */
const FLIPPED_DIAGONALLY = 1 << 29
const TURNED_120_DEGREES = 1 << 28
export const TILE_ID_BITS = TURNED_120_DEGREES - 1

/** In tiles. An edge that runs exactly through a cell's center is moved by this, so that the tie always falls one way. */
const NUDGE = 1e-4
/** In tiles: how much smaller than a block of diamonds a picture may be, and still stand for that block. */
const CROPPED = 0.25

/** The ground that a tile of a layer takes, measured from the center of its own cell. */
export interface TileFootprint {
  /** A point in one of its cells. */
  foot: Point
  /** For a tile larger than a cell: it also takes each cell whose center this holds. */
  outline?: PixelOutline
}

export function footprintOf(tile: TilesetTile, gid: number, projection: TileProjection): TileFootprint {
  const { orientation, tileWidth, tileHeight, pictureCorner } = projection
  const { x, y, width, height } = pictureInCell(tile, gid, projection)
  const shift = { x: x + (width - tileWidth) / 2 - pictureCorner.x, y: y + height - pictureCorner.y }
  // An offset that leaves the picture over its cell only lines up art that has a margin.
  const foot = x < 0 && x + width > 0 && y < 0 && y + height > 0 ? { x: 0, y: 0 } : shift
  const nudge = { x: NUDGE * tileWidth, y: 2 * NUDGE * tileHeight }
  if (orientation === 'orthogonal' || orientation === 'oblique') {
    if (width <= tileWidth && height <= tileHeight) return { foot }
    const [across, down] = [Math.max(width, tileWidth), Math.max(height, tileHeight)]
    // The box round a slanted tile can reach the centers of the cells on both sides of it.
    const trim = orientation === 'oblique' ? 2 : 0
    const [left, top] = [x + nudge.x, y + height - down + nudge.y]
    return { foot, outline: boxOf(across - trim * nudge.x, down - trim * nudge.y, left, top) }
  }
  // Among diamonds and hexagons, what a picture has above its base is height, and hides cells without taking them.
  const cells = Math.floor(Math.min(width / tileWidth, height / tileHeight) + CROPPED)
  if (cells < 2) return { foot }
  const front = { x: shift.x + nudge.x, y: foot.y + nudge.y }
  const onDiamonds = ({ x: column, y: row }: Point): Point => ({
    x: front.x + ((column - row) * tileWidth) / 2,
    y: front.y + ((column + row) * tileHeight) / 2,
  })
  return { foot: front, outline: moved(boxOf(cells, cells, 0.5 - cells, 0.5 - cells), onDiamonds) }
}

/** A tile's collision shapes as a tile layer draws them, measured from the center of its cell. */
export function shapesInCell(tile: TilesetTile, gid: number, projection: TileProjection): PixelOutline[] {
  const box = pictureInCell(tile, gid, projection)
  const isHex = projection.orientation === 'hexagonal'
  const degrees = isHex ? (gid & FLIPPED_DIAGONALLY ? 60 : 0) + (gid & TURNED_120_DEGREES ? 120 : 0) : 0
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 }
  const place = (point: Point): Point =>
    turn(intoBox(point, tile, gid, isSwapped(gid, projection), box), middle, degrees)
  return tile.shapes.map((shape) => moved(shape, place))
}

/** The picture's box and the collision shapes of a tile that is placed as an object. */
export function tileObjectOutlines(
  object: Fields,
  tile: TilesetTile,
  gid: number,
  projection: TileProjection,
): { outline: PixelOutline; shapes: PixelOutline[] } {
  const pivot = projection.toPixel({ x: object.number('x', 0), y: object.number('y', 0) })
  const [width, height] = [object.number('width', 0) || tile.width, object.number('height', 0) || tile.height]
  const alignment = tile.alignment || (projection.orientation === 'isometric' ? 'bottom' : 'bottomleft')
  const shareLeft = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5
  const shareAbove = alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5
  const box = pictureIn(
    { x: pivot.x - shareLeft * width, y: pivot.y - shareAbove * height, width, height },
    tile,
    false,
  )
  const degrees = object.number('rotation', 0)
  const place = (point: Point): Point => turn(intoBox(point, tile, gid, false, box), pivot, degrees)
  return {
    outline: moved(boxOf(tile.width, tile.height), place),
    shapes: tile.shapes.map((shape) => moved(shape, place)),
  }
}

function isSwapped(gid: number, { orientation }: TileProjection): boolean {
  return orientation !== 'hexagonal' && (gid & FLIPPED_DIAGONALLY) !== 0
}

export function flipsOf(gid: number, projection: TileProjection): MapTile['flips'] {
  const [horizontal, vertical] = [(gid & FLIPPED_HORIZONTALLY) !== 0, (gid & FLIPPED_VERTICALLY) !== 0]
  return { horizontal, vertical, diagonal: isSwapped(gid, projection) }
}

/** The box that a tile is drawn in, measured from the center of its cell. */
export function pictureInCell(tile: TilesetTile, gid: number, projection: TileProjection): TileArea {
  const { width, height } = tile.fitsGrid ? { width: projection.tileWidth, height: projection.tileHeight } : tile
  const { x, y } = projection.pictureCorner
  return pictureIn({ x, y: y - height, width, height }, tile, isSwapped(gid, projection))
}

/** The box of a picture that is scaled to a frame. Its offset scales with it. A swapped frame keeps its lower left corner. */
function pictureIn(frame: TileArea, tile: TilesetTile, swapsSides: boolean): TileArea {
  const stretch = [frame.width / tile.width, frame.height / tile.height]
  const [scaleX, scaleY] = stretch.map((scale) => (tile.keepsAspect ? Math.min(...stretch) : scale))
  const laid = (across: number, down: number): number[] => (swapsSides ? [down, across] : [across, down])
  const [width, height] = laid(scaleX * tile.width, scaleY * tile.height)
  const [frameWidth, frameHeight] = laid(frame.width, frame.height)
  return {
    x: frame.x + (frameWidth - width) / 2 + tile.offset.x * scaleX,
    y: frame.y + frame.height - (frameHeight + height) / 2 + tile.offset.y * scaleY,
    width,
    height,
  }
}

/** From a tile's picture to the box that it is drawn in. The diagonal flip comes before the other two. */
function intoBox(point: Point, tile: TilesetTile, gid: number, swapsSides: boolean, box: TileArea): Point {
  const shares = [point.x / tile.width, point.y / tile.height]
  const [across, down] = swapsSides ? shares.reverse() : shares
  return {
    x: box.x + (gid & FLIPPED_HORIZONTALLY ? 1 - across : across) * box.width,
    y: box.y + (gid & FLIPPED_VERTICALLY ? 1 - down : down) * box.height,
  }
}
