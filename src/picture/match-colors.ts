// A color here is a number with red in its lowest byte, then green and blue.
import { overWhite } from './gray.js'
import type { Pixels } from './pixels.js'
import type { Raster } from './raster.js'

/** In pixels: how wide the blended edge of a colored area gets by smoothing and JPEG. */
const FRINGE_WIDTH = 2
const SHIFTS = [0, 8, 16]

/** For each pixel, the number of the nearest color, counted from 1, or 0 if none is within the tolerance. */
export function matchColors(pixels: Pixels, colors: readonly number[], tolerance: number): Raster {
  const { width, height } = pixels
  const colorAt = colorReader(pixels)
  const matches = new Uint8Array(width * height)
  for (let index = 0, previous = -1, match = 0; index < matches.length; index++) {
    const color = colorAt(index)
    if (color !== previous) match = nearestColor(color, colors, tolerance)
    previous = color
    matches[index] = match
  }
  return { width, height, data: matches }
}

function nearestColor(color: number, colors: readonly number[], tolerance: number): number {
  let match = 0
  let least = Math.floor(tolerance) + 1
  for (let index = 0; index < colors.length; index++) {
    const distance = distanceBetween(color, colors[index])
    if (distance >= least) continue
    least = distance
    match = index + 1
  }
  return match
}

/** The largest difference in any one channel. */
function distanceBetween(a: number, b: number): number {
  return Math.max(
    Math.abs((a & 255) - (b & 255)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs((a >> 16) - (b >> 16)),
  )
}

/**
 * The blended edge of a dark colored area matches no color, and would fence the area in. So a wall pixel that is a
 * blend of a matched pixel on one side and a free pixel on the other is taken out of the mask and joins the match.
 */
export function absorbFringes(pixels: Pixels, mask: Raster, matches: Raster, tolerance: number): void {
  const { width, height, data: walls } = mask
  const colorAt = colorReader(pixels)
  const joined = matches.data.slice()
  const freeBeside = (index: number, step: number, room: number): number => {
    for (let distance = 1; distance <= Math.min(FRINGE_WIDTH, room); distance++) {
      if (walls[index + distance * step] === 0) return index + distance * step
    }
    return -1
  }
  const matchAcross = (index: number, step: number, roomBefore: number, roomAfter: number): number => {
    const before = freeBeside(index, -step, roomBefore)
    const after = before < 0 ? -1 : freeBeside(index, step, roomAfter)
    const match = after < 0 ? 0 : matches.data[before] || matches.data[after]
    return match > 0 && isBlend(colorAt(index), colorAt(before), colorAt(after), tolerance) ? match : 0
  }
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      if (walls[index] === 0 || joined[index] > 0) continue
      joined[index] = matchAcross(index, 1, x, width - 1 - x) || matchAcross(index, width, y, height - 1 - y)
    }
  }
  for (let index = 0; index < walls.length; index++) if (joined[index] !== matches.data[index]) walls[index] = 0
  matches.data.set(joined)
}

/** Whether a color lies within the tolerance of the straight line between two others. */
function isBlend(color: number, from: number, to: number, tolerance: number): boolean {
  const offsetsOf = (other: number): number[] =>
    SHIFTS.map((shift) => ((other >> shift) & 255) - ((from >> shift) & 255))
  const dot = (a: number[], b: number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
  const [offset, span] = [offsetsOf(color), offsetsOf(to)]
  const share = dot(offset, span) / dot(span, span)
  return share > 0 && share < 1 && offset.every((part, channel) => Math.abs(part - share * span[channel]) <= tolerance)
}

function colorReader({ data }: Pixels): (index: number) => number {
  const view = new DataView(data.buffer, data.byteOffset, data.byteLength)
  return (index) => overWhite(view.getInt32(4 * index, true))
}
