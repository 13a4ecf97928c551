/** Masks over a labeling, and their pieces. */
import type { Point } from '../../geometry/point.js'
import { type Piece, piecesOf } from '../outside/pieces.js'
import type { Raster } from '../raster.js'

/** 1 where a raster has one of some values, which are below 32. */
export function where({ width, height, data }: Raster, ...values: number[]): Raster {
  const bits = values.reduce((all, value) => all | (1 << value), 0)
  const mask = new Uint8Array(data.length)
  const [from, to] = [new DataView(data.buffer, data.byteOffset), new DataView(mask.buffer)]
  const end = data.length & ~3
  // Four pixels at a time, which are mostly like the four before.
  for (let at = 0, last = -1, ones = 0; at < end; at += 4) {
    const four = from.getInt32(at, true)
    if (four !== last) {
      last = four
      ones = 0
      for (let shift = 0; shift < 32; shift += 8) ones |= ((bits >> (four >> shift)) & 1) << shift
    }
    if (ones !== 0) to.setInt32(at, ones, true)
  }
  for (let at = end; at < data.length; at++) mask[at] = (bits >> data[at]) & 1
  return { width, height, data: mask }
}

export const piecesWhere = (labels: Raster, ...values: number[]): Piece[] => piecesOf(where(labels, ...values))

export function forEachPixel({ runs }: Piece, visit: (pixel: number) => void): void {
  for (let run = 0; run < runs.length; run += 2)
    for (let pixel = runs[run]; pixel < runs[run + 1]; pixel++) visit(pixel)
}

/** By pixel: one more than the index of the piece that holds it, or 0. */
export function numbered({ data }: Raster, pieces: readonly Piece[]): Uint16Array {
  const numbers = new Uint16Array(data.length)
  for (const [index, { runs }] of pieces.entries())
    for (let run = 0; run < runs.length; run += 2) numbers.fill(index + 1, runs[run], runs[run + 1])
  return numbers
}

/** Visits the four neighbors of each pixel, those in the piece too, but for the ones along its own run. */
export function forEachNeighbor({ runs }: Piece, width: number, visit: (pixel: number) => void): void {
  for (let run = 0; run < runs.length; run += 2) {
    visit(runs[run] - 1)
    visit(runs[run + 1])
    for (let pixel = runs[run]; pixel < runs[run + 1]; pixel++) {
      visit(pixel - width)
      visit(pixel + width)
    }
  }
}

/** By label: how many of a piece's pixels have it, or how many of their neighbors. */
export function census({ width, data }: Raster, piece: Piece, of: 'pixels' | 'neighbors'): Int32Array {
  const counts = new Int32Array(8)
  const count = (pixel: number): void => void counts[data[pixel]]++
  if (of === 'pixels') forEachPixel(piece, count)
  else forEachNeighbor(piece, width, count)
  return counts
}

/** The pixel of a piece that is nearest to its center, and its length as that of a bar with the same spread. */
export function measure(piece: Piece, width: number): { middle: Point; length: number } {
  let [x, y, xx, xy, yy] = [0, 0, 0, 0, 0]
  forEachPixel(piece, (pixel) => {
    const [dx, dy] = [(pixel % width) - piece.left, Math.floor(pixel / width) - piece.top]
    x += dx
    y += dy
    xx += dx * dx
    xy += dx * dy
    yy += dy * dy
  })
  const { area } = piece
  const [across, slant, down] = [xx - (x * x) / area, xy - (x * y) / area, yy - (y * y) / area]
  const spread = (across + down + Math.sqrt((across - down) * (across - down) + 4 * slant * slant)) / (2 * area)
  let [middle, least] = [{ x: 0, y: 0 }, Infinity]
  forEachPixel(piece, (pixel) => {
    const [dx, dy] = [(pixel % width) - piece.left - x / area, Math.floor(pixel / width) - piece.top - y / area]
    if (dx * dx + dy * dy < least)
      [middle, least] = [{ x: pixel % width, y: Math.floor(pixel / width) }, dx * dx + dy * dy]
  })
  return { middle, length: Math.sqrt(12 * spread + 1) }
}

/** The pixels of a mask that lie in a square of ones with this side. */
export function thickParts({ width, height, data }: Raster, side: number): Raster {
  const thick = new Uint8Array(data.length)
  /** By column: in how many rows on end a run of `side` ones has ended there. */
  const depths = new Int32Array(width)
  for (let y = 0; y < height; y++)
    for (let x = 0, run = 0, wasSquare = false; x < width; x++) {
      run = data[y * width + x] === 1 ? run + 1 : 0
      const depth = run >= side ? depths[x] + 1 : 0
      depths[x] = depth
      // The squares to the left and above have filled all but a column, or a row, of this one.
      if (depth > side && wasSquare) thick[y * width + x] = 1
      else if (depth >= side)
        for (let row = depth > side ? y : y - side + 1; row <= y; row++)
          for (let column = wasSquare ? x : x - side + 1; column <= x; column++) thick[row * width + column] = 1
      wasSquare = depth >= side
    }
  return { width, height, data: thick }
}

/** A mask with all that is within some pixels of it, across and down. */
export function widenedMask({ width, height, data }: Raster, reach: number): Raster {
  const wide = data.slice()
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const at = y * width + x
      if (data[at] !== 1 || (data[at - 1] & data[at + 1] & data[at - width] & data[at + width]) === 1) continue
      for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++)
        wide.fill(1, row * width + Math.max(0, x - reach), row * width + Math.min(width, x + reach + 1))
    }
  return { width, height, data: wide }
}
