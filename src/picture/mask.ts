import type { Pixels } from './pixels.js'

/** Which pixels of a picture are dark. */
export interface Mask {
  /** For each row, one byte a pixel: 1 is dark, 0 is light. */
  rows: Uint8Array[]
  darkCount: number
  /** How many pixels are far from both black and white, so that the threshold decided them. */
  midtoneCount: number
}

/** In levels of brightness, of 255. Pixels this near to black or white count as such. */
const PURE_RANGE = 32

// Rec. 601 luma, in 256ths.
const RED_WEIGHT = 77
const GREEN_WEIGHT = 150
const BLUE_WEIGHT = 29

/** Lays the picture over white and marks the pixels whose brightness, from 0 to 255, is below the threshold. */
export function maskDarkPixels({ width, height, data }: Pixels, threshold: number): Mask {
  const bits = new Uint8Array(width * height)
  const rows = Array.from({ length: height }, (_, row) => bits.subarray(row * width, (row + 1) * width))
  const mask = { rows, darkCount: 0, midtoneCount: 0 }
  for (let row = 0; row < height; row++) {
    maskRow(new DataView(data.buffer, data.byteOffset + 4 * row * width, 4 * width), threshold, rows[row], mask)
  }
  return mask
}

function maskRow(pixels: DataView, threshold: number, cells: Uint8Array, mask: Mask): void {
  let darkCount = 0
  let midtoneCount = 0
  for (let column = 0; column < cells.length; column++) {
    const level = brightnessOverWhite(pixels.getInt32(4 * column, true))
    // The sign bit in place of a comparison: in a fine maze, a branch on darkness is mispredicted half the time.
    const dark = (level - threshold) >>> 31
    cells[column] = dark
    darkCount += dark
    // Adding the range wraps the levels near white round to lie beside those near black.
    if (((level + PURE_RANGE) & 255) >= 2 * PURE_RANGE) midtoneCount++
  }
  mask.darkCount += darkCount
  mask.midtoneCount += midtoneCount
}

/** Red is the pixel's lowest byte, and alpha its highest. */
function brightnessOverWhite(pixel: number): number {
  const alpha = pixel >>> 24
  const luma =
    (RED_WEIGHT * (pixel & 255) + GREEN_WEIGHT * ((pixel >> 8) & 255) + BLUE_WEIGHT * ((pixel >> 16) & 255)) >> 8
  return alpha === 255 ? luma : 255 - ((((255 - luma) * alpha + 127) / 255) | 0)
}
