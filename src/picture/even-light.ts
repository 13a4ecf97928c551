// Takes uneven light out of a photo. A gray closing wipes out the strokes and leaves the bare paper, with even a hard
// shadow's edge in its place; each pixel is then divided by its paper. The running maximum is van Herk's (1992),
// so the time does not depend on the window.
import { larger } from '../base/bits.js'
import { negate } from './gray.js'
import type { Raster } from './raster.js'

/** The window's half side, as a share of the picture's longer side. What is dark and wider than the window is shadow. */
const RADIUS_SHARE = 1 / 24
/** In pixels. It keeps the walls of a small picture. */
const LEAST_RADIUS = 8
/** How many rows are transposed at once, so that they stay in the processor's cache. */
const BAND_ROWS = 64

/** In pixels: the half side of a window that is wider than any stroke. */
export function widestRadius({ width, height }: Raster): number {
  return Math.max(LEAST_RADIUS, Math.round(RADIUS_SHARE * Math.max(width, height)))
}

/** The picture without the strokes that are narrower than the window. */
export function paperOf(gray: Raster, radius: number): Raster {
  const turned = transposed(spreadBright({ ...gray, data: gray.data.slice() }, radius))
  spreadBright(turned, radius)
  // The minimum is the maximum of the negative.
  negate(turned)
  const paper = spreadBright(transposed(spreadBright(turned, radius)), radius)
  negate(paper)
  return paper
}

/** The picture as it would be in even light, with its paper at 255. */
export function evenLight(gray: Raster, paper = paperOf(gray, widestRadius(gray))): Raster {
  const data = new Uint8Array(gray.data.length)
  for (let index = 0; index < data.length; index++)
    data[index] = (255 * gray.data[index]) / larger(1, paper.data[index])
  return { ...gray, data }
}

/** Gives each pixel, in place, the highest level within the radius along its row. */
function spreadBright(raster: Raster, wantedRadius: number): Raster {
  const { width, data } = raster
  const radius = Math.min(wantedRadius, width)
  const window = 2 * radius + 1
  const padded = new Uint8Array(Math.ceil((width + 2 * radius) / window) * window)
  const [fromLeft, fromRight] = [padded.slice(), padded.slice()]
  for (let first = 0; first < data.length; first += width) {
    padded.set(data.subarray(first, first + width), radius)
    for (let start = 0; start < padded.length; start += window) runMaxima(padded, start, window, fromLeft, fromRight)
    for (let x = 0; x < width; x++) data[first + x] = larger(fromRight[x], fromLeft[x + 2 * radius])
  }
  return raster
}

function runMaxima(row: Uint8Array, start: number, length: number, fromLeft: Uint8Array, fromRight: Uint8Array): void {
  for (let left = start, right = start + length - 1, leftMost = 0, rightMost = 0; right >= start; left++, right--) {
    leftMost = larger(leftMost, row[left])
    rightMost = larger(rightMost, row[right])
    fromLeft[left] = leftMost
    fromRight[right] = rightMost
  }
}

function transposed({ width, height, data }: Raster): Raster {
  const turned = new Uint8Array(data.length)
  for (let top = 0; top < height; top += BAND_ROWS) {
    const bottom = Math.min(height, top + BAND_ROWS)
    for (let x = 0; x < width; x++) {
      for (let y = top; y < bottom; y++) turned[x * height + y] = data[y * width + x]
    }
  }
  return { width: height, height: width, data: turned }
}
